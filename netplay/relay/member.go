package relay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/coder/websocket"

	"github.com/evenstep/evenstep/netplay/internal/relaywire"
)

const (
	// queueLength is how many frames wait for a slow member. Later ones are lost, as on a network.
	queueLength = 128
	// burstSeconds is how much of its rate a member may use at once, as after a stall.
	burstSeconds = 2
)

// member is one client in a room.
type member struct {
	conn   *websocket.Conn
	number relaywire.Member
	queue  chan []byte
}

// send queues a packet for the member, and never waits.
func (m *member) send(from relaywire.Member, packet []byte) {
	select {
	case m.queue <- relaywire.Frame(from, packet):
	default:
	}
}

// forward passes the member's packets on. It returns the limit that the member passed, or nil if it left.
func (m *member) forward(r *room, limits Limits) error {
	done := make(chan struct{})
	defer close(done)
	go m.writeQueue(done)

	idle := time.AfterFunc(limits.Idle, func() {
		refuse(m.conn, fmt.Errorf("the game sent nothing for %v, which is the limit on idle time", limits.Idle))
	})
	defer idle.Stop()

	rate := tokenBucket{rate: float64(limits.Rate)}
	var buffer bytes.Buffer
	m.conn.SetReadLimit(-1) // readMessage has the limit, so that the member can be told of it
	for {
		frame, err := readMessage(context.Background(), m.conn, &buffer, relaywire.HeaderSize+limits.PacketSize)
		if err != nil {
			return nil
		}
		idle.Reset(limits.Idle)
		to, packet, ok := relaywire.Split(frame)
		switch {
		case !ok:
			return errors.New("a packet has no receiver")
		case len(packet) > limits.PacketSize:
			return fmt.Errorf("a packet is over the limit of %d bytes", limits.PacketSize)
		case !rate.take(time.Now()):
			return fmt.Errorf("the game passed the limit of %d packets a second", limits.Rate)
		}
		if to == relaywire.Echo {
			m.send(relaywire.Echo, nil)
		} else if receiver := r.find(to); receiver != nil {
			receiver.send(m.number, packet)
		}
	}
}

// writeQueue is the only place that waits for the member to read. Closing the connection ends that wait.
func (m *member) writeQueue(done <-chan struct{}) {
	for {
		select {
		case frame := <-m.queue:
			if err := m.conn.Write(context.Background(), websocket.MessageBinary, frame); err != nil {
				return
			}
		case <-done:
			return
		}
	}
}

// readMessage reads the next message into buffer. It cuts a long one at one byte past the limit.
func readMessage(ctx context.Context, conn *websocket.Conn, buffer *bytes.Buffer, limit int) ([]byte, error) {
	_, message, err := conn.Reader(ctx)
	if err != nil {
		return nil, err
	}
	buffer.Reset()
	_, err = buffer.ReadFrom(io.LimitReader(message, int64(limit)+1))
	return buffer.Bytes(), err
}

// tokenBucket limits a rate. It starts full.
type tokenBucket struct {
	rate  float64 // tokens a second
	spent float64
	last  time.Time
}

func (b *tokenBucket) take(now time.Time) bool {
	b.spent = max(0, b.spent-now.Sub(b.last).Seconds()*b.rate) + 1
	b.last = now
	return b.spent <= burstSeconds*b.rate
}
