package netplay

import (
	"math"
	"time"
)

// Guests follow the host's clock by running slightly faster or slower. The host keeps to real
// time unless it is well out of step, as after a pause. If both always steered, a bias in their
// estimates would change the speed of the whole match.
const (
	guestTolerance = 10 * time.Millisecond
	hostTolerance  = 50 * time.Millisecond
	settleTime     = 800 * time.Millisecond // in which a lead falls to about a third
	maxSpeedChange = 0.1

	// farBehind is the lead that is made up with extra ticks, since speed would take seconds.
	farBehind = 200 * time.Millisecond
	// maxExtraTicks bounds those of one frame. At 60 FPS it repeats a minute of play in two seconds.
	maxExtraTicks = 32
	// spectatorLag is the input that a spectator keeps in hand against jitter and loss.
	spectatorLag = 100 * time.Millisecond

	maxAdaptiveDelay = 67 * time.Millisecond
)

// measureLead updates how far ahead a peer is, from a status that has just come.
func (s *session) measureLead(l *link) {
	if l.peer.stage != playing {
		l.lead = 0
		return
	}
	theirs := float64(l.peer.position)/positionsPerTick + s.ticksIn(l.roundTrip/2)*s.scale
	if s.log.local == nobody {
		theirs = float64(l.peer.known(s.players())) - s.ticksIn(spectatorLag)
	}
	sample := theirs - s.position
	if s.stage != playing || math.Abs(sample-l.lead) > s.ticksIn(farBehind) {
		l.lead = sample
	}
	l.lead += (sample - l.lead) / 8
}

// lead returns how many ticks the other players are ahead, on average.
func (s *session) lead() float64 {
	sum, count := 0.0, 0.0
	for _, l := range s.links {
		if s.isPlayer(l) && s.seats[l.address].present {
			sum += l.lead
			count++
		}
	}
	return sum / max(count, 1)
}

// speed returns the factor by which time should run.
func (s *session) speed() float64 {
	tolerance := guestTolerance
	if s.isHost() {
		tolerance = hostTolerance
	}
	lead := s.lead()
	excess := max(math.Abs(lead)-s.ticksIn(tolerance), 0)
	return 1 + math.Copysign(min(excess/s.ticksIn(settleTime), maxSpeedChange), lead)
}

// backlog returns the ticks that this peer would have to play at once to be in step.
func (s *session) backlog() float64 {
	if s.isHost() {
		return min(float64(s.log.known())-s.position, s.lead())
	}
	return s.lead()
}

// skipAhead notes a tick that was played beyond those that time made due.
func (s *session) skipAhead() {
	for _, l := range s.links {
		l.lead--
	}
}

// roundTrip returns the longest to another player.
func (s *session) roundTrip() time.Duration {
	var longest time.Duration
	for _, l := range s.links {
		if s.isPlayer(l) && s.answers(l) {
			longest = max(longest, l.roundTrip)
		}
	}
	return longest
}

// adaptedDelay returns an input delay that hides about half of the way to another player. It
// moves by one tick, and only when it is well out, so that jitter does not shake it.
func (s *session) adaptedDelay(delay int64) int64 {
	way := s.roundTrip() / 2
	if !s.isHost() && s.players() > 2 {
		way *= 2 // through the host
	}
	wanted := s.ticksIn(min(way/2, maxAdaptiveDelay))
	switch {
	case wanted > float64(delay)+0.6:
		return delay + 1
	case wanted < float64(delay)-0.9 && delay > 1:
		return delay - 1
	}
	return delay
}
