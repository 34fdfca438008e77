package connect

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/evenstep/evenstep/internal/plain"
	"github.com/evenstep/evenstep/netplay/internal/relaywire"
)

const (
	// echoPeriod is how often a client asks the relay for a sign of life, which is also its own.
	echoPeriod = 2 * time.Second
	// relayTimeout is the relay's silence after which its connection is given up.
	relayTimeout = 10 * time.Second
	// redialPause is the wait before connecting again.
	redialPause = 500 * time.Millisecond
	// maxFrame bounds a message from the relay.
	maxFrame = 4096
)

// refusal is the reason that a relay gave for closing a connection.
type refusal string

func (r refusal) Error() string { return "connect: the relay refused: " + plain.Text(string(r)) }

// throughRelay carries packets through the invitation's relay. Once it has been let in, only a refusal stops it.
func throughRelay(invite invitation, host bool) carrier {
	return func(c *Conn) error {
		everAdmitted := false
		for {
			admitted, err := visitRelay(c, invite, host)
			everAdmitted = everAdmitted || admitted
			if errors.As(err, new(refusal)) {
				return err
			}
			if !everAdmitted && errors.Is(err, context.Canceled) {
				err = fmt.Errorf("no answer in %v", relayTimeout)
			}
			if !everAdmitted {
				return fmt.Errorf("connect: cannot reach a relay at %s: %s", plain.Text(invite.place.String()), plain.Text(err.Error()))
			}
			select {
			case <-time.After(redialPause):
			case <-c.ctx.Done():
				return nil
			}
		}
	}
}

// visitRelay makes one connection to the relay, and returns the error that ended it.
func visitRelay(c *Conn, invite invitation, host bool) (admitted bool, err error) {
	// The socket outlives the Conn once it is admitted, so that the last packets can leave.
	alive, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	watchdog := time.AfterFunc(relayTimeout, hangUp)
	defer watchdog.Stop()
	detach := context.AfterFunc(c.ctx, hangUp)
	defer detach()

	s, err := dialSocket(alive, invite.place.String())
	if err != nil {
		return false, err
	}
	defer s.close()
	if err := enterRoom(s, invite, host); err != nil {
		return false, err
	}
	detach()
	c.connected()

	sending, stopSending := context.WithCancel(c.ctx)
	defer stopSending()
	go sendFrames(sending, c, s)
	go repeat(sending, echoPeriod, func() { s.write(relaywire.Frame(relaywire.Echo, nil)) })
	for {
		frame, err := s.read()
		if err != nil {
			return true, err
		}
		watchdog.Reset(relayTimeout)
		if from, packet, ok := relaywire.Split(frame); ok && from != relaywire.Echo {
			c.arrived(address{member: from}, packet)
		}
	}
}

func enterRoom(s *socket, invite invitation, host bool) error {
	challenge, err := s.read()
	if err != nil {
		return err
	}
	if len(challenge) != relaywire.ChallengeSize {
		return errors.New("the server is something else")
	}
	s.write(relaywire.Entry(invite.secret.roomKey(), host, challenge))
	_, err = s.read()
	return err
}

func sendFrames(ctx context.Context, c *Conn, s *socket) {
	defer s.close()
	for {
		d, ok := c.next(ctx)
		if !ok {
			return
		}
		s.write(relaywire.Frame(d.to.member, d.packet))
	}
}
