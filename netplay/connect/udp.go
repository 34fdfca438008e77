//go:build !js

package connect

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// maxDatagram is the most that UDP carries. Windows reports an error for a datagram that the buffer cannot hold.
const maxDatagram = 1 << 16

// listenUDP opens a host's socket, and returns the address for its invitation.
func listenUDP(listen, public string) (*url.URL, carrier, error) {
	opened, err := net.ListenPacket("udp", listen)
	if err != nil {
		return nil, nil, fmt.Errorf("connect: Listen is %q: %w", listen, err)
	}
	socket := opened.(*net.UDPConn)
	place, err := publicPlace(socket.LocalAddr().(*net.UDPAddr), public)
	if err != nil {
		return nil, nil, errors.Join(err, socket.Close())
	}
	return place, func(c *Conn) error { return carryUDP(c, socket) }, nil
}

func publicPlace(local *net.UDPAddr, public string) (*url.URL, error) {
	hostPort := public
	if _, _, err := net.SplitHostPort(public); err != nil {
		name := strings.Trim(public, "[]")
		if name == "" {
			name = local.IP.String()
		}
		if public == "" && local.IP.IsUnspecified() {
			name = localNetworkAddress()
		}
		hostPort = net.JoinHostPort(name, strconv.Itoa(local.Port))
	}
	place, ok := parsePlace("udp://" + hostPort)
	if !ok {
		return nil, fmt.Errorf("connect: Public is %q; it must be the address that guests can reach, like 192.0.2.1 or example.com:7777", public)
	}
	return place, nil
}

// localNetworkAddress returns the IPv4 address of the first interface that is connected, or "" if none is.
func localNetworkAddress() string {
	interfaces, _ := net.Interfaces() // with none, the caller asks for Public
	for _, i := range interfaces {
		addresses, err := i.Addrs()
		if err != nil || i.Flags&net.FlagRunning == 0 {
			continue
		}
		for _, a := range addresses {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
				return prefix.Addr().String()
			}
		}
	}
	return ""
}

// dialUDP carries a guest's packets. Its socket hears from the host alone.
func dialUDP(host string) carrier {
	return func(c *Conn) error {
		socket, err := new(net.Dialer).DialContext(c.ctx, "udp", host)
		if err != nil {
			return fmt.Errorf("connect: cannot reach the host: %w", err)
		}
		return carryUDP(c, socket.(*net.UDPConn))
	}
}

// carryUDP takes any error in sending or receiving for a lost packet, as the network or the peer may come back.
func carryUDP(c *Conn, socket *net.UDPConn) error {
	go readUDP(c, socket)
	c.connected()
	for {
		d, ok := c.next(c.ctx)
		if !ok {
			return socket.Close()
		}
		if d.to.udp.IsValid() {
			_, _ = socket.WriteToUDPAddrPort(d.packet, d.to.udp)
		} else {
			_, _ = socket.Write(d.packet)
		}
	}
}

func readUDP(c *Conn, socket *net.UDPConn) {
	buffer := make([]byte, maxDatagram)
	for {
		n, from, err := socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			time.Sleep(time.Millisecond) // an error that lasts must not take a whole core
			continue
		}
		c.arrived(address{udp: from}, buffer[:n])
	}
}
