package netplay

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/evenstep/evenstep/internal/plain"
)

const (
	// desyncLinger is how long the host repeats a desync to guests that have not answered.
	desyncLinger = time.Second
	// maxFieldLength keeps a desync within one packet, with every character escaped.
	maxFieldLength = 160
	// tracedCheckpoints is how far back a trace may begin.
	tracedCheckpoints = keptCheckpoints / 2
)

// inquiry is the host's search for the cause of a desync with one guest.
type inquiry struct {
	ours   trace
	theirs download
}

// compareHash begins an inquiry if a guest's checkpoint differs from the host's.
func (s *session) compareHash(l *link) {
	number := l.peer.checkpoint
	hash, ok := s.game.checkpointHash(number)
	if !ok || l.inquiry != nil || l.desync != nil || s.desync != nil {
		return
	}
	if hash == l.peer.hash {
		l.agreed = number
		return
	}
	first := max(l.agreed, number-tracedCheckpoints)
	ours, err := s.game.trace(first, number)
	if err != nil {
		s.fail(err)
		return
	}
	wanted := document{kind: traceDocument, first: first, last: number}
	l.inquiry = &inquiry{ours: ours, theirs: download{document: wanted, progressAt: s.now}}
}

// inquire fetches the guest's trace, and then names the cause. A desync of a player ends the
// match, and that of a spectator ends only their own.
func (s *session) inquire(l *link) {
	theirs := &l.inquiry.theirs
	var guest trace
	if !theirs.complete() {
		if s.now-theirs.progressAt < s.timeout {
			s.request(l, theirs)
			return
		}
	} else if json.Unmarshal(theirs.data, &guest) != nil {
		guest = trace{}
	}
	found := l.inquiry.ours.compare(guest)
	found.Peer = l.address
	found.Field = fmt.Sprintf("%.*s", maxFieldLength, plain.Text(found.Field))
	l.inquiry = nil
	if !s.isPlayer(l) {
		l.desync = &found
		s.report(Refused, l.address, found.Error())
		return
	}
	if s.desync != nil {
		return
	}
	s.desync = &found
	s.desyncAt = s.now
	for _, other := range s.links {
		other.desync = &found
	}
}

// halted reports whether the game must stop for a desync.
func (s *session) halted() bool {
	return s.desync != nil || slices.ContainsFunc(s.links, func(l *link) bool { return l.inquiry != nil && s.isPlayer(l) })
}

// finishDesync gives the host its own error, once the guests have had theirs.
func (s *session) finishDesync() {
	if !slices.ContainsFunc(s.links, (*link).active) || s.now-s.desyncAt >= desyncLinger {
		s.fail(s.desync)
	}
}

func (s *session) receiveDesync(body []byte) {
	var found DesyncError
	if json.Unmarshal(body, &found) == nil {
		found.Field = plain.Text(found.Field)
		s.fail(&found)
	}
}

// encodedTrace returns a guest's trace. It is made once, since all parts must be of the same one.
func (s *session) encodedTrace(wanted document) []byte {
	if s.trace != nil {
		return s.trace
	}
	t, err := s.game.trace(wanted.first, wanted.last)
	if err != nil {
		s.fail(err)
	}
	s.trace = appendJSON(nil, t)
	if len(s.trace) > maxDocumentSize {
		t.States = t.States[len(t.States)-1:]
		s.trace = appendJSON(nil, t)
	}
	return s.trace
}
