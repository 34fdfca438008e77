package netplay

import (
	"slices"
	"time"
)

const (
	partSize        = 1024
	partsPerRequest = 4
	requestInterval = 45 * time.Millisecond // about 80 KB a second
	maxDocumentSize = maxStartSize + matchIDSize
)

const (
	startDocument = iota // the match's ID, then Config.Start
	traceDocument
)

// document names data that may be too large for one packet.
type document struct {
	kind        int64
	first, last int64 // the checkpoints of a trace
}

// download collects a document. It asks for the missing parts in turn, so the sender keeps no
// state, and loss and reordering need no handling of their own.
type download struct {
	document
	data       []byte
	received   []bool // by part; nil until the size is known
	next       int    // the part to ask for next
	requestAt  time.Duration
	progressAt time.Duration
}

func (d *download) complete() bool { return d.received != nil && !slices.Contains(d.received, false) }

// request asks for more of a download, if it is time to.
func (s *session) request(l *link, d *download) {
	if s.now < d.requestAt {
		return
	}
	d.requestAt = s.now + requestInterval
	packet := appendNumbers(s.newPacket(kindRequest), d.kind, d.first, d.last)
	if d.received == nil {
		packet = appendNumbers(packet, 0)
	}
	for seen, asked := 0, 0; seen < len(d.received) && asked < partsPerRequest; seen++ {
		if !d.received[d.next] {
			packet = appendNumbers(packet, int64(d.next))
			asked++
		}
		d.next = (d.next + 1) % len(d.received)
	}
	s.sendOn(l, packet)
}

func (s *session) receiveRequest(l *link, body []byte) {
	r := reader{rest: body}
	wanted := document{kind: r.upTo(traceDocument), first: r.number(), last: r.number()}
	if r.failed || s.stage == connecting || wanted.kind == traceDocument && s.isHost() {
		return
	}
	data := s.start
	if wanted.kind == traceDocument {
		data = s.encodedTrace(wanted)
	}
	for range partsPerRequest {
		part := r.upTo(int64(len(data)-1) / partSize)
		if r.failed {
			return
		}
		packet := appendNumbers(s.newPacket(kindPart), wanted.kind, int64(len(data)), part)
		rest := data[part*partSize:]
		s.sendOn(l, append(packet, rest[:min(len(rest), partSize)]...))
	}
}

func (s *session) receivePart(l *link, body []byte) {
	r := reader{rest: body}
	kind, size, part := r.upTo(traceDocument), r.upTo(maxDocumentSize), r.number()
	parts := (size + partSize - 1) / partSize
	if r.failed || part >= parts || int64(len(r.rest)) != min(size-part*partSize, partSize) {
		return
	}
	var d *download
	switch {
	case kind == traceDocument && l.inquiry != nil:
		d = &l.inquiry.theirs
	case kind == startDocument && l.hasStart && s.stage == connecting && size >= matchIDSize:
		d = &l.start
	default:
		return
	}
	if d.received == nil {
		d.data = make([]byte, size)
		d.received = make([]bool, parts)
	}
	if size == int64(len(d.data)) && !d.received[part] {
		copy(d.data[part*partSize:], r.rest)
		d.received[part] = true
		d.progressAt = s.now
	}
}
