package connect

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/evenstep/evenstep/netplay"
)

const (
	// queueLength bounds the packets that wait in each direction. Past it some are lost, as on a network.
	queueLength = 512
	// closeTimeout is how long Close waits for the last packets to leave.
	closeTimeout = time.Second
)

// ErrClosed is the error of a [Conn] after Close.
var ErrClosed = errors.New("connect: the connection is closed")

var _ netplay.Transport = (*Conn)(nil)

// Seat is a peer's place in a match, for [netplay.Config].
type Seat struct {
	Local   int // 0 for the host; spectators count on from Players
	Players int
}

// Spectator reports whether the seat is a spectator's.
func (s Seat) Spectator() bool { return s.Local >= s.Players }

// Conn is one peer's connection to a match, and a [netplay.Transport]. It stays in touch in the background,
// and finds its way back after a break in the network. It is safe for concurrent use.
type Conn struct {
	invitation string
	started    time.Time
	outbox     chan datagram
	inbox      chan delivery

	ctx     context.Context // its cause is the Conn's error
	cancel  context.CancelCauseFunc
	stopped chan struct{} // closed when the carrier has returned
	hasSeat chan struct{} // closed when seat is set, which is once
	seat    Seat

	mu       sync.Mutex
	peer     peer
	lastTick time.Duration
}

type datagram struct {
	to     address
	packet []byte
}

type delivery struct {
	from    int
	payload []byte
}

// carrier moves a Conn's packets until that ends or the carrier fails for good. It sends what is left in the outbox
// before it returns.
type carrier func(*Conn) error

func newConn(invite invitation) *Conn {
	c := &Conn{
		invitation: invite.text(), started: time.Now(),
		outbox: make(chan datagram, queueLength), inbox: make(chan delivery, queueLength),
		stopped: make(chan struct{}), hasSeat: make(chan struct{}),
	}
	c.ctx, c.cancel = context.WithCancelCause(context.Background())
	return c
}

// Invitation returns the line that lets others in. Treat it as a password. It can follow the "#" of a page's address.
func (c *Conn) Invitation() string { return c.invitation }

// Seat returns this peer's seat, or false while it is still connecting. A seat never changes.
func (c *Conn) Seat() (seat Seat, ok bool) {
	select {
	case <-c.hasSeat:
		return c.seat, true
	default:
		return Seat{}, false
	}
}

// Err returns what ended the connection, in words for the player, or nil. A refusal by the host or by the relay
// ends it, as does a first attempt that gets no answer. A break in the network after that does not.
func (c *Conn) Err() error { return context.Cause(c.ctx) }

// Wait waits for a seat. It does not wait for the other players.
func (c *Conn) Wait(ctx context.Context) (Seat, error) {
	select {
	case <-c.hasSeat:
	case <-c.ctx.Done():
	case <-ctx.Done():
		return Seat{}, ctx.Err()
	}
	seat, _ := c.Seat()
	return seat, c.Err()
}

// Send sends a copy of a packet to a seat, and never blocks. Packets go between the host and a guest, as
// netplay's do; one for an empty seat, or from guest to guest, is lost.
// A packet grows by 11 bytes on its way. Once the connection has ended, Send returns [Conn.Err].
func (c *Conn) Send(to int, packet []byte) error {
	if to < 0 || to >= maxSeats {
		return fmt.Errorf("connect: there is no seat %d", to)
	}
	if len(packet) > netplay.MaxPacket {
		return fmt.Errorf("connect: a packet has %d bytes; the limit is %d", len(packet), netplay.MaxPacket)
	}
	c.withPeer(func(now time.Duration) { c.peer.send(now, to, packet) })
	return c.Err()
}

// Receive returns the next packet and its sender's seat, and never blocks. The caller may keep the packet.
func (c *Conn) Receive() (from int, packet []byte, ok bool) {
	select {
	case d := <-c.inbox:
		return d.from, d.payload, true
	default:
		return 0, nil, false
	}
}

// Close ends the connection. It waits up to a second for packets that have yet to leave, and returns nil.
func (c *Conn) Close() error {
	c.cancel(ErrClosed)
	select {
	case <-c.stopped:
	case <-time.After(closeTimeout):
	}
	return nil
}

// start runs a peer on a carrier.
func (c *Conn) start(p peer, carry carrier) {
	c.peer = p
	go func() {
		defer close(c.stopped)
		c.cancel(carry(c))
	}()
	go repeat(c.ctx, tickPeriod, func() { c.withPeer(c.tick) })
}

// repeat calls f once in each period, until ctx ends.
func repeat(ctx context.Context, period time.Duration, f func()) {
	ticks := time.Tick(period)
	for {
		select {
		case <-ticks:
			f()
		case <-ctx.Done():
			return
		}
	}
}

// connected is called each time that the carrier becomes ready.
func (c *Conn) connected() { c.withPeer(func(time.Duration) { c.peer.connected() }) }

// arrived takes a packet from the carrier, and does not keep it.
func (c *Conn) arrived(from address, packet []byte) {
	c.withPeer(func(now time.Duration) {
		c.peer.receive(now, from, packet)
		if now-c.lastTick >= keepaliveAfter { // a browser slows a hidden page's timers, but not its packets
			c.tick(now)
		}
	})
}

// withPeer calls f with the peer locked, unless the connection has ended.
func (c *Conn) withPeer(f func(now time.Duration)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() == nil {
		f(time.Since(c.started))
	}
}

func (c *Conn) tick(now time.Duration) {
	c.lastTick = now
	c.peer.tick(now)
}

func (c *Conn) transmit(to address, packet []byte) { pushNewest(c.outbox, datagram{to, packet}) }

func (c *Conn) deliver(from int, payload []byte) {
	pushNewest(c.inbox, delivery{from, bytes.Clone(payload)})
}

func (c *Conn) seated(seat Seat) {
	if _, ok := c.Seat(); !ok {
		c.seat = seat
		close(c.hasSeat)
	}
}

func (c *Conn) fail(err error) { c.cancel(err) }

// pushNewest adds to a queue without waiting. If it is full, the oldest item goes.
func pushNewest[T any](queue chan T, item T) {
	for {
		select {
		case queue <- item:
			return
		default:
		}
		select {
		case <-queue:
		default:
		}
	}
}

// next waits for a packet to send. After ctx has ended, it returns those that are left, and then false.
func (c *Conn) next(ctx context.Context) (datagram, bool) {
	select {
	case d := <-c.outbox:
		return d, true
	case <-ctx.Done():
	}
	select {
	case d := <-c.outbox:
		return d, true
	default:
		return datagram{}, false
	}
}
