package connect

import (
	"errors"
	"net/url"
)

var errNoUDP = errors.New("connect: a browser cannot use UDP; the match must be hosted through a relay")

func listenUDP(_, _ string) (*url.URL, carrier, error) { return nil, nil, errNoUDP }

func dialUDP(string) carrier {
	return func(*Conn) error { return errNoUDP }
}
