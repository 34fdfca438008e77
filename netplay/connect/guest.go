package connect

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/evenstep/evenstep/netplay"
)

// guest asks the host for a seat, and asks again whenever it loses touch.
type guest struct {
	events       events
	secret       secret
	handshakeKey []byte

	hello        message
	asking       bool
	attemptStart time.Duration

	host *link // nil until the first welcome
}

// newGuest returns a guest whose time starts at zero. Device names the machine, and is sent only as a keyed hash.
func newGuest(e events, s secret, watch bool, device string) *guest {
	g := &guest{events: e, secret: s, handshakeKey: s.key("handshake")}
	g.hello = message{Kind: hello, Guest: randomID(), Watch: watch, Device: binary.BigEndian.Uint64(s.key("device", []byte(device)...))}
	g.startAttempt(0)
	return g
}

func (g *guest) startAttempt(now time.Duration) {
	g.asking = true
	g.attemptStart = now
	g.hello.Attempt = randomID()
	g.hello.Cookie = cookie{}
}

func (g *guest) sayHello() {
	g.events.transmit(address{}, g.hello.seal(g.handshakeKey))
}

func (g *guest) connected() { g.sayHello() }

func (g *guest) send(now time.Duration, to int, payload []byte) {
	if g.host != nil && to == hostSeat {
		g.host.send(now, payload)
	}
}

func (g *guest) tick(now time.Duration) {
	if g.host == nil && now >= joinTimeout {
		g.events.fail(fmt.Errorf("connect: the host did not answer in %v: it has stopped, it cannot be reached from here, or the invitation is an old one", joinTimeout))
		return
	}
	if g.asking && now-g.attemptStart >= attemptLife || !g.asking && now-g.host.heard >= reconnectAfter {
		g.startAttempt(now)
	}
	if g.asking {
		g.sayHello()
	}
	if g.host != nil {
		g.host.keepAlive(now)
	}
}

func (g *guest) receive(now time.Duration, _ address, packet []byte) {
	if isHandshake(packet) {
		if m, ok := openMessage(g.handshakeKey, packet); ok && g.asking && m.Attempt == g.hello.Attempt {
			g.takeAnswer(now, m)
		}
		return
	}
	if _, ok := claimedSeat(packet); ok && g.host != nil {
		g.host.receive(now, packet)
	}
}

func (g *guest) takeAnswer(now time.Duration, m message) {
	switch m.Kind {
	case challenge:
		if m.Cookie != g.hello.Cookie && m.Cookie.Issued >= g.hello.Cookie.Issued {
			g.hello.Cookie = m.Cookie
			g.sayHello()
		}
	case welcome:
		g.takeSeat(now, m)
	case refusedFull:
		if m.Watch {
			g.events.fail(fmt.Errorf("connect: the match already has its %d spectators", netplay.MaxSpectators))
		} else {
			g.events.fail(fmt.Errorf("connect: the match already has its %d players", m.Players))
		}
	case refusedSeatTaken:
		g.events.fail(errors.New("connect: someone else took the seat while this game was out of touch"))
	}
}

func (g *guest) takeSeat(now time.Duration, m message) {
	if m.Seat == hostSeat || m.Seat >= maxSeats {
		return
	}
	g.asking = false
	g.hello.Seat = m.Seat
	g.host = newLink(now, g.events, g.secret, int(m.Seat), hostSeat, m.Session)
	g.events.seated(Seat{Local: int(m.Seat), Players: int(m.Players)})
}
