package netplay

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/evenstep/evenstep/internal/check"
)

// Conditions is what a simulated network does to packets. The zero value is a perfect network.
type Conditions struct {
	Delay   time.Duration // one way, so half of the round trip
	Jitter  time.Duration // each packet is later by up to this much
	Loss    float64       // the chance that a packet is lost, from 0 to 1
	Repeat  float64       // the chance that it arrives twice
	Reorder float64       // the chance that it is 50 ms later still, so that others pass it
	Seed    uint64
}

const (
	reorderDelay = 50 * time.Millisecond
	// maxQueued bounds the packets on their way to one peer. More are lost, as at a full socket.
	maxQueued = 4096
)

func (c Conditions) check() error {
	return errors.Join(
		check.Duration("netplay: Delay", c.Delay, 0, time.Minute),
		check.Duration("netplay: Jitter", c.Jitter, 0, time.Minute),
		check.Range("netplay: Loss", c.Loss, 0, 1),
		check.Range("netplay: Repeat", c.Repeat, 0, 1),
		check.Range("netplay: Reorder", c.Reorder, 0, 1),
	)
}

// medium decides when each packet arrives.
type medium struct {
	conditions Conditions
	random     *rand.Rand
	now        time.Duration
}

func newMedium(c Conditions) medium {
	return medium{conditions: c, random: rand.New(rand.NewPCG(c.Seed, 0))}
}

func (m *medium) carry(q *queue, peer int, packet []byte) {
	c := m.conditions
	if m.random.Float64() < c.Loss {
		return
	}
	copies := 1
	if m.random.Float64() < c.Repeat {
		copies++
	}
	for range copies {
		due := m.now + c.Delay + time.Duration(m.random.Int64N(int64(c.Jitter)+1))
		if m.random.Float64() < c.Reorder {
			due += reorderDelay
		}
		q.push(due, peer, packet)
	}
}

type queued struct {
	due  time.Duration
	peer int
	data []byte
}

// queue holds packets in the order of their arrival. It uses their memory again.
type queue struct {
	packets []queued
	spare   [][]byte
	lent    []byte // what pop returned last
}

func (q *queue) push(due time.Duration, peer int, packet []byte) {
	if len(q.packets) >= maxQueued {
		return
	}
	var data []byte
	if n := len(q.spare); n > 0 {
		data = q.spare[n-1]
		q.spare = q.spare[:n-1]
	}
	i := len(q.packets)
	for i > 0 && q.packets[i-1].due > due {
		i--
	}
	q.packets = slices.Insert(q.packets, i, queued{due: due, peer: peer, data: append(data[:0], packet...)})
}

func (q *queue) pop(now time.Duration) (peer int, packet []byte, ok bool) {
	if len(q.packets) == 0 || q.packets[0].due > now {
		return 0, nil, false
	}
	first := q.packets[0]
	q.packets = slices.Delete(q.packets, 0, 1)
	q.spare = append(q.spare, q.lent)
	q.lent = first.data
	return first.peer, first.data, true
}

// Network is a simulated network between peers in one goroutine. It reads no clock, so the
// same seed and the same calls give the same match.
type Network struct {
	medium  medium
	inboxes map[int]*queue
}

// NewNetwork returns a network, or an error that names a bad field.
func NewNetwork(conditions Conditions) (*Network, error) {
	if err := conditions.check(); err != nil {
		return nil, err
	}
	return &Network{medium: newMedium(conditions), inboxes: map[int]*queue{}}, nil
}

// Transport returns the transport of the peer with an address.
func (n *Network) Transport(address int) Transport {
	if n.inboxes[address] == nil {
		n.inboxes[address] = new(queue)
	}
	return endpoint{network: n, address: address}
}

// Advance lets time pass on the network.
func (n *Network) Advance(elapsed time.Duration) { n.medium.now += max(elapsed, 0) }

type endpoint struct {
	network *Network
	address int
}

func (e endpoint) Send(to int, packet []byte) error {
	if inbox := e.network.inboxes[to]; inbox != nil {
		e.network.medium.carry(inbox, e.address, packet)
	}
	return nil
}

func (e endpoint) Receive() (from int, packet []byte, ok bool) {
	return e.network.inboxes[e.address].pop(e.network.medium.now)
}

// degraded is a transport with [Config.Conditions] on top of another.
type degraded struct {
	inner   Transport
	medium  medium
	out, in queue
	sendErr error
}

// advance lets time pass, and sends the packets whose delay is over.
func (d *degraded) advance(elapsed time.Duration) {
	d.medium.now += elapsed
	for to, packet, ok := d.out.pop(d.medium.now); ok; to, packet, ok = d.out.pop(d.medium.now) {
		d.sendErr = d.inner.Send(to, packet)
	}
}

// Send queues a packet. It returns the error of the latest packet that was really sent.
func (d *degraded) Send(to int, packet []byte) error {
	d.medium.carry(&d.out, to, packet)
	d.advance(0)
	return d.sendErr
}

// Receive returns the next packet whose delay is over.
func (d *degraded) Receive() (from int, packet []byte, ok bool) {
	for range maxReceived {
		from, packet, ok := d.inner.Receive()
		if !ok {
			break
		}
		d.medium.carry(&d.in, from, packet)
	}
	return d.in.pop(d.medium.now)
}
