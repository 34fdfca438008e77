package netplay

import (
	"fmt"
	"slices"
)

// EventKind is what happened to a peer.
type EventKind int

// The kinds of event. Only the host hears of spectators and of refusals.
const (
	Joined   EventKind = iota + 1 // a peer takes part for the first time
	Dropped                       // a peer went silent or restarted
	Returned                      // a player has caught up, and their input counts again
	Left                          // a peer called Close, or ended with an error
	Refused                       // a guest was turned away
)

// Event is a change in who takes part. Peers learn of it at different ticks, so it may change
// what is drawn, and not the game's state.
type Event struct {
	Kind EventKind
	// Peer is a player, or the address of a spectator. It is the local player when the host
	// has dropped that player or taken them back.
	Peer int
	// Reason says why a guest was refused.
	Reason string
}

// String returns a line for a log, such as "peer 1 dropped".
func (e Event) String() string {
	verbs := map[EventKind]string{Joined: "joined", Dropped: "dropped", Returned: "returned", Left: "left", Refused: "was refused: " + e.Reason}
	return fmt.Sprintf("peer %d %s", e.Peer, verbs[e.Kind])
}

// seat is whether a player takes part.
type seat struct{ present, left, joined bool }

func (s *session) report(kind EventKind, peer int, reason string) {
	s.events = append(s.events, Event{Kind: kind, Peer: peer, Reason: reason})
}

// setPresent reports a change. absence is the event for a player who is not present.
func (s *session) setPresent(player int, present bool, absence EventKind) {
	old := s.seats[player]
	if present == old.present {
		return
	}
	s.seats[player] = seat{present: present, left: !present && absence == Left, joined: true}
	switch {
	case !present:
		s.report(absence, player, "")
	case old.joined:
		s.report(Returned, player, "")
	default:
		s.report(Joined, player, "")
	}
}

func (s *session) seatBits() (present, left int64) {
	for player, seat := range s.seats {
		if seat.present {
			present |= 1 << player
		}
		if seat.left {
			left |= 1 << player
		}
	}
	return present, left
}

func absence(left bool) EventKind {
	if left {
		return Left
	}
	return Dropped
}

func (s *session) answers(l *link) bool { return l.active() && s.now-l.heardAt < s.timeout }

func (s *session) updatePresence() {
	if !s.isHost() {
		s.followSeats(s.links[0])
		return
	}
	s.links = slices.DeleteFunc(s.links, func(l *link) bool {
		gone := !s.isPlayer(l) && (l.peer.leaving || s.now-l.heardAt >= s.timeout)
		if gone && l.key != 0 {
			s.report(absence(l.peer.leaving), l.address, "")
		}
		return gone
	})
	if s.stage == playing {
		s.decideSeats()
	}
}

// decideSeats drops the players who are silent, and takes back those who have caught up.
func (s *session) decideSeats() {
	s.seats[host].present = true
	front := max(s.position, float64(s.log.known()))
	for _, l := range s.links[:s.players()-1] {
		behind := front - float64(l.peer.position)/positionsPerTick
		caughtUp := l.peer.stage != connecting && behind <= s.ticksIn(l.roundTrip+farBehind)
		s.setPresent(l.address, s.answers(l) && (caughtUp || s.seats[l.address].present), absence(l.peer.leaving))
	}
}

// followSeats takes over what the host has decided.
func (s *session) followSeats(l *link) {
	if s.stage != playing {
		return
	}
	s.setPresent(host, s.answers(l) && l.peer.stage == playing, absence(l.peer.leaving))
	if l.peer.stage != playing {
		return
	}
	for player := host + 1; player < s.players(); player++ {
		present := l.peer.present>>player&1 != 0
		if player == s.log.local && !s.seats[player].joined {
			s.seats[player] = seat{present: present, joined: present} // a peer is not told that it joined
		}
		s.setPresent(player, present, absence(l.peer.left>>player&1 != 0))
	}
}

// fillAbsent gives the players who are gone the zero input, up to end.
func (s *session) fillAbsent(end int64) {
	for _, l := range s.links[:s.players()-1] {
		if !s.seats[l.address].present {
			s.log.extend(l.address, end, s.log.zero)
			l.ownFrom = s.log.length(l.address)
		}
	}
}
