package connect

import (
	"net/netip"
	"time"

	"github.com/evenstep/evenstep/netplay/internal/relaywire"
)

const (
	// tickPeriod is how often a peer repeats what has had no answer.
	tickPeriod = 100 * time.Millisecond
	// keepaliveAfter is the silence that a peer fills. A running match leaves none.
	keepaliveAfter = 200 * time.Millisecond
	// reconnectAfter is the host's silence after which a guest says hello again, as its own address may have changed.
	reconnectAfter = 1500 * time.Millisecond
	// awayAfter is a guest's silence after which its seat can be taken.
	awayAfter = 2 * time.Second
	// attemptLife is how long a handshake may take. It includes the wait for a seat's holder to be away.
	attemptLife = 5 * time.Second
	// joinTimeout is how long a guest tries for its first seat. After that it tries without end.
	joinTimeout = 15 * time.Second
)

// peer is the protocol of a host or of a guest. Its caller gives it the time, and carries its packets.
type peer interface {
	connected() // packets can now be carried
	send(now time.Duration, to int, payload []byte)
	receive(now time.Duration, from address, packet []byte)
	tick(now time.Duration)
}

// events is what a peer does to the outside. No method waits.
type events interface {
	transmit(to address, packet []byte) // keeps packet
	deliver(from int, payload []byte)   // does not keep payload
	seated(Seat)
	fail(error)
}

// address is where a packet comes from or goes. To a guest, the zero value is the host.
type address struct {
	udp    netip.AddrPort
	member relaywire.Member
}

// link is one end of a session between the host and a guest.
type link struct {
	events      events
	remote      int // the seat at the other end
	address     address
	out, in     *channel
	sent, heard time.Duration
}

func newLink(now time.Duration, e events, s secret, local, remote int, session uint64) *link {
	return &link{
		events: e, remote: remote, sent: now, heard: now,
		out: newChannel(s, local, remote, session), in: newChannel(s, remote, local, session),
	}
}

func (l *link) send(now time.Duration, payload []byte) {
	l.sent = now
	l.events.transmit(l.address, l.out.seal(payload, false))
}

func (l *link) keepAlive(now time.Duration) {
	if now-l.sent >= keepaliveAfter {
		l.sent = now
		l.events.transmit(l.address, l.out.seal(nil, true))
	}
}

func (l *link) receive(now time.Duration, packet []byte) {
	payload, keepalive, ok := l.in.open(packet)
	if !ok {
		return
	}
	l.heard = now
	if !keepalive {
		l.events.deliver(l.remote, payload)
	}
}
