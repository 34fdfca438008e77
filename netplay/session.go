package netplay

import (
	"encoding/json"
	"errors"
	"time"
)

// ErrEnded means that the host has left, or that this peer has called [Match.Close].
var ErrEnded = errors.New("netplay: the match has ended")

const (
	// maxReceived bounds the packets that one Advance reads.
	maxReceived = 1024
	// goodbyes is how many copies of its last packet a peer sends, since it waits for no answer.
	goodbyes = 5
)

// game is what a session needs of a simulation.
type game interface {
	start(data []byte) error
	latestCheckpoint() (number int64, hash uint32)
	checkpointHash(number int64) (hash uint32, ok bool)
	trace(from, to int64) (trace, error)
}

// session is a peer's side of the protocol. It fills an inputLog, and knows no type of the game.
type session struct {
	transport Transport
	identity  identity
	timeout   time.Duration
	horizon   int64 // how many ticks ahead of the host a guest's input can be
	game      game
	log       *inputLog

	now      time.Duration
	position float64 // in ticks
	scale    float64 // of game time
	stage    stage
	start    []byte  // the start document
	links    []*link // the host's are its players in order, then its spectators
	err      error

	nonce       uint32
	helloAt     time.Duration
	lastRefusal string

	seats  [MaxPlayers]seat
	events []Event

	desync   *DesyncError
	desyncAt time.Duration
	trace    []byte

	stats   Stats
	packet  []byte
	scratch []byte // one input
}

func (s *session) players() int          { return s.identity.Players }
func (s *session) isHost() bool          { return s.log.local == host }
func (s *session) isPlayer(l *link) bool { return l.address < s.players() }

func (s *session) ticksIn(d time.Duration) float64 { return d.Seconds() * s.identity.TickRate }

func (s *session) linkTo(address int) *link {
	for _, l := range s.links {
		if l.address == address {
			return l
		}
	}
	return nil
}

// fail ends the match with its first error, and says goodbye.
func (s *session) fail(err error) {
	if s.err != nil {
		return
	}
	s.err = err
	for _, l := range s.links {
		for i := 0; i < goodbyes && l.active(); i++ {
			s.sendStatus(l, 1)
		}
	}
}

func (s *session) newPacket(kind byte) []byte { return append(s.packet[:0], kind) }

// directed gives each direction its own key, so that a packet that comes back is foreign.
func directed(key uint32, fromHost bool) uint32 {
	if fromHost {
		return ^key
	}
	return key
}

func (s *session) sendOn(l *link, packet []byte) {
	s.send(l.address, packet, directed(l.key, s.isHost()))
}

func (s *session) send(to int, packet []byte, key uint32) {
	s.packet = seal(packet, key)
	s.stats.PacketsSent++
	s.stats.BytesSent += int64(len(s.packet))
	s.stats.SendError = s.transport.Send(to, s.packet)
}

func (s *session) receive() {
	for i := 0; i < maxReceived && s.err == nil; i++ {
		from, packet, ok := s.transport.Receive()
		if !ok {
			return
		}
		if from >= 0 && (from == host) != s.isHost() && len(packet) > 0 {
			s.dispatch(from, packet)
		}
	}
}

func (s *session) dispatch(from int, packet []byte) {
	kind, l := packet[0], s.linkTo(from)
	if kind == kindHello || kind == kindAnswer {
		var g greeting
		body, ok := unseal(packet, greetingKey)
		switch {
		case !ok || json.Unmarshal(body, &g) != nil:
		case kind == kindHello && s.isHost():
			s.receiveHello(from, g)
		case kind == kindAnswer && !s.isHost():
			s.receiveAnswer(l, g)
		}
		return
	}
	if l == nil {
		return
	}
	if _, ok := unseal(packet, l.offer.key); ok && l.offer.key != 0 {
		s.takeOffer(l)
	}
	body, ok := unseal(packet, directed(l.key, !s.isHost()))
	switch {
	case !ok || l.key == 0:
	case kind == kindStatus:
		s.receiveStatus(l, body)
	case kind == kindRequest:
		s.receiveRequest(l, body)
	case kind == kindPart:
		s.receivePart(l, body)
	case kind == kindDesync && !s.isHost():
		s.receiveDesync(body)
	}
}

// transmit sends all that is due.
func (s *session) transmit() {
	for _, l := range s.links {
		if l.inquiry != nil {
			s.inquire(l)
		}
		if !s.isHost() {
			s.greet(l)
		}
		if l.active() {
			s.sendIfDue(l)
		}
	}
	if s.desync != nil {
		s.finishDesync()
	}
}
