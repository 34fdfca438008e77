package netplay

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"reflect"
	"time"

	"github.com/evenstep/evenstep/internal/version"
	"github.com/evenstep/evenstep/internal/walk"
)

// maxFrame is the most time that one Advance counts, as in a Clock. So a peer that was paused
// does not take its own pause for the silence of the others.
const maxFrame = 250 * time.Millisecond

// Match is one peer's part in a networked game. It comes from [New], and is not safe for
// concurrent use.
type Match[G, I any] struct {
	_ walk.IsHandle // a match is no part of a state that holds it

	config   Config[G, I]
	log      *inputLog
	sim      *simulation[G, I]
	session  *session
	degraded *degraded // nil with no Conditions

	due        float64 // ticks that time has made due, and that are not played yet
	delay      int64   // in ticks
	catchingUp bool
	local      I
	encoded    []byte // local
}

// Stats says how a match is going. The counts are from its beginning.
type Stats struct {
	RoundTrip  time.Duration // to the host, or the host's longest to a player; it includes waits for frames
	InputDelay int           // in ticks
	Predicted  int           // ticks that are played and not confirmed
	Speed      float64       // of time, from 0.9 to 1.1
	Waiting    bool          // the latest frame could not play a tick that was due
	CatchingUp bool

	Frames        int64 // since play began
	WaitedFrames  int64
	Rollbacks     int64
	ReplayedTicks int64

	PacketsSent int64
	BytesSent   int64 // without what a transport adds
	SendError   error // from the latest Send
}

// New returns a match that begins when all its players have connected, or that joins one in
// progress. I is plain data of at most 1,000 bytes: numbers, bools, and structs and arrays of them.
func New[G, I any](config Config[G, I]) (*Match[G, I], error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	codec, err := newCodec[I]()
	if err != nil {
		return nil, err
	}
	m := &Match[G, I]{config: config, due: 0.5, catchingUp: true, encoded: make([]byte, codec.size)}
	m.delay = int64(max(cmp.Or(config.InputDelay, 1), 0))
	local := config.Local
	if config.Spectator {
		local = nobody
	}
	maxDelay := max(config.InputDelay, int(math.Ceil(maxAdaptiveDelay.Seconds()*config.TickRate)))
	maxUnconfirmed := 2*config.MaxPrediction + maxSnapshotGap
	m.log = newInputLog(config.Players, local, codec.size, maxUnconfirmed+maxDelay+1)
	m.sim = newSimulation(&m.config, codec, m.log, maxUnconfirmed)
	m.session = &session{
		transport: config.Transport,
		identity: identity{
			Protocol:   protocol,
			Name:       cmp.Or(config.Name, fmt.Sprintf("%.*s", maxNameLength, reflect.TypeFor[G]())),
			Build:      cmp.Or(config.Build, version.Commit()),
			Simulation: version.Simulation,
			TickRate:   config.TickRate,
			Players:    config.Players,
			Input:      codec.layout,
		},
		timeout: config.Timeout,
		scale:   1,
		horizon: int64(maxUnconfirmed + maxDelay + 1),
		game:    m.sim,
		log:     m.log,
		nonce:   newKey(),
		packet:  make([]byte, 0, 2*MaxPacket),
		scratch: make([]byte, codec.size),
	}
	if config.Conditions != (Conditions{}) {
		m.degraded = &degraded{inner: config.Transport, medium: newMedium(config.Conditions)}
		m.session.transport = m.degraded
	}
	if local != host {
		m.session.links = []*link{{address: host}}
		return m, nil
	}
	m.session.start = append(newMatchID(), config.Start...)
	for player := host + 1; player < config.Players; player++ {
		m.session.links = append(m.session.links, &link{address: player})
	}
	return m, nil
}

// Advance runs a frame, given the real time since the last one and the local player's input. It
// reads packets, rolls back if a guess was wrong, plays the ticks that are due and sends input.
// Time beyond 250 ms is dropped.
//
// An error ends the match, and each later call returns it again. It wraps [ErrDesync],
// [ErrRefused] or [ErrEnded], or comes from [Config.OnStart] or from a snapshot.
func (m *Match[G, I]) Advance(elapsed time.Duration, local I) error {
	s := m.session
	s.events = s.events[:0]
	if s.err != nil {
		return s.err
	}
	m.local = local
	elapsed = min(max(elapsed, 0), maxFrame)
	s.now += elapsed
	if m.degraded != nil {
		m.degraded.advance(elapsed)
	}
	if s.stage == playing {
		m.due += s.ticksIn(elapsed) * s.speed() * s.scale
	}
	s.position = float64(m.sim.tick) + m.due
	s.receive()
	if s.err == nil {
		s.prepare()
		s.updatePresence()
	}
	if s.err == nil && s.stage == playing {
		if err := m.play(); err != nil {
			s.fail(err)
		}
	}
	if s.err == nil && m.hostLeft() && (s.stage != playing || m.sim.tick >= m.log.known()) {
		s.fail(cmp.Or(m.sim.finish(), fmt.Errorf("%w: the host left", ErrEnded)))
	}
	if s.err == nil {
		s.position = float64(m.sim.tick) + m.due
		s.transmit()
	}
	return s.err
}

func (m *Match[G, I]) hostLeft() bool { return !m.session.isHost() && m.session.links[0].peer.leaving }

// play corrects the ticks that were guessed wrong, and plays those that are due.
func (m *Match[G, I]) play() error {
	s := m.session
	m.fillAbsent()
	replayed, err := m.sim.correct()
	if err != nil {
		return err
	}
	if replayed > 0 {
		s.stats.Rollbacks++
		s.stats.ReplayedTicks += replayed
	}
	if err := m.sim.confirm(); err != nil {
		return err
	}

	for extra := m.extraTicks(); (m.due >= 1 || extra > 0) && m.canStep(); {
		if m.due >= 1 {
			m.due--
		} else {
			extra--
			s.skipAhead()
		}
		m.addLocalInput()
		if err := m.sim.step(); err != nil {
			return err
		}
		m.fillAbsent()
		if err := m.sim.confirm(); err != nil {
			return err
		}
	}
	s.stats.Frames++
	s.stats.Waiting = m.due >= 1
	if s.stats.Waiting {
		s.stats.WaitedFrames++
		m.due = math.Nextafter(1, 0)
	}
	return nil
}

// fillAbsent keeps the input of the players who are gone as far ahead as the host's own.
func (m *Match[G, I]) fillAbsent() {
	if m.session.isHost() {
		m.session.fillAbsent(m.sim.tick + m.delay)
	}
}

// extraTicks returns how many ticks to play beyond those that are due.
func (m *Match[G, I]) extraTicks() int {
	backlog := m.session.backlog()
	if m.hostLeft() {
		backlog = float64(m.log.known() - m.sim.tick)
	}
	m.catchingUp = backlog > m.session.ticksIn(farBehind) || m.catchingUp && backlog >= 1
	if !m.catchingUp {
		return 0
	}
	return int(min(backlog, maxExtraTicks))
}

// canStep reports whether the next tick is within the bounds of prediction.
func (m *Match[G, I]) canStep() bool {
	s, tick, bound := m.session, m.sim.tick, int64(m.config.MaxPrediction)
	if s.halted() {
		return false
	}
	if m.config.Spectator || !s.isHost() && s.links[0].peer.known(s.players()) > tick+bound {
		return tick < m.log.known() // what is missing is on its way
	}
	// A guest's own input takes a whole round trip to become final, and is hardly ever wrong.
	return tick < m.log.knownWithout(m.log.local)+bound && tick < m.log.known()+2*bound
}

// addLocalInput gives the local player input up to the delay past the next tick.
func (m *Match[G, I]) addLocalInput() {
	if m.config.Spectator {
		return
	}
	m.sim.codec.encode(m.encoded, &m.local)
	// A shorter delay passes over one input, which must not be a new one.
	held := m.config.Sample != nil || bytes.Equal(m.encoded, m.log.at(m.log.local, m.log.localEnd()-1))
	if delay := m.session.adaptedDelay(m.delay); m.config.InputDelay == 0 && (held || delay > m.delay) {
		m.delay = delay
	}
	for m.log.localEnd() <= m.sim.tick+m.delay {
		if m.config.Sample != nil {
			m.local = m.config.Sample()
			m.sim.codec.encode(m.encoded, &m.local)
		}
		m.log.propose(m.encoded)
	}
	if m.session.isHost() {
		m.log.accept(m.log.localEnd())
	}
}

// SetScale makes ticks come that many times as fast, for slow motion. Take it from the game's
// state, so that all peers have the same. One that is not from 0.0001 to 1,000 counts as the nearer of those.
func (m *Match[G, I]) SetScale(scale float64) {
	if !math.IsNaN(scale) {
		m.session.scale = min(max(scale, 0.0001), 1000)
	}
}

// UndoGuesses takes the game back to the last tick whose input is known, and confirms that. Call
// it before [Match.Close] to end on a state that really happened. It does nothing after an error.
func (m *Match[G, I]) UndoGuesses() error {
	if m.session.err != nil {
		return nil
	}
	return m.sim.finish()
}

// Close tells the other peers that this one is leaving, so that they do not wait for it. If it
// is the host, they confirm every tick whose input they have, undo the rest, and end with
// [ErrEnded]. Close leaves the transport open.
func (m *Match[G, I]) Close() {
	m.session.fail(ErrEnded)
	if m.degraded != nil {
		m.degraded.advance(time.Hour) // sends the goodbyes
	}
}

// Confirmed returns how many ticks can no longer be undone.
func (m *Match[G, I]) Confirmed() int64 { return m.sim.confirmed }

// Ticks returns how many ticks the game's state has been through, confirmed or not.
func (m *Match[G, I]) Ticks() int64 { return m.sim.tick }

// Playing reports whether play has begun on this peer. It stays true while the game waits.
func (m *Match[G, I]) Playing() bool { return m.session.stage == playing }

// Replaying reports, within [Config.Tick], whether the tick has been played before. That is so
// in a rollback, and when confirmed ticks are repeated to find the cause of a desync.
func (m *Match[G, I]) Replaying() bool { return m.sim.replaying }

// Alpha returns the progress towards the next tick, in [0, 1), for drawing between ticks.
func (m *Match[G, I]) Alpha() float64 { return min(m.due, math.Nextafter(1, 0)) }

// Present reports whether a player takes part now. Like an [Event], it is not for the game's state.
func (m *Match[G, I]) Present(player int) bool {
	return player >= 0 && player < m.config.Players && m.session.seats[player].present
}

// Events returns what happened in the latest Advance. The slice lasts until the next one.
func (m *Match[G, I]) Events() []Event { return m.session.events }

// Stats returns the figures of the match so far.
func (m *Match[G, I]) Stats() Stats {
	stats := m.session.stats
	stats.RoundTrip = m.session.roundTrip()
	stats.InputDelay = int(m.delay)
	stats.Predicted = int(m.sim.tick - m.sim.confirmed)
	stats.Speed = m.session.speed()
	stats.CatchingUp = m.catchingUp && m.Playing()
	return stats
}
