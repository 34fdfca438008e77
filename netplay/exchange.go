package netplay

import (
	"math"
	"time"
)

// Every status carries all the input that its receiver is not known to have, so a lost packet
// is never asked for. Headers cost more than input does, so a packet goes in every frame only
// while input changes. Input that is held is what the receiver guesses anyway.
const (
	changeInterval = 12 * time.Millisecond
	steadyInterval = 30 * time.Millisecond
	silentInterval = 95 * time.Millisecond // to a peer that has been silent for silentAfter
	silentAfter    = 500 * time.Millisecond

	maxBurst = 4 // packets at once, to a peer that lacks more than fits in one

	// blockOverhead is the most bytes in a block with no runs.
	blockOverhead = 10
)

func (s *session) sendIfDue(l *link) {
	changes := s.log.pendingChanges
	if s.isHost() {
		changes = s.log.changesWithout(l.address)
	}
	silent := s.now-l.heardAt > silentAfter
	urgent := changes != l.sentChanges && s.isPlayer(l) && !silent && s.now-l.sentAt >= changeInterval
	if s.now < l.sendAt && !urgent {
		return
	}
	interval, burst := steadyInterval, maxBurst
	if silent {
		interval, burst = silentInterval, 1
	}
	l.sendAt = s.now + interval
	l.sentAt = s.now
	l.sentChanges = changes
	s.sendStatus(l, burst)
}

func (s *session) statusFor(l *link) status {
	l.stamp = max(l.stamp+1, s.now.Milliseconds())
	ours := status{
		stamp:    l.stamp,
		echo:     l.peer.stamp,
		held:     min((s.now - l.receivedAt).Milliseconds(), maxHeld),
		stage:    s.stage,
		leaving:  s.err != nil,
		position: int64(s.position * positionsPerTick),
		ownFrom:  l.ownFrom,
	}
	ours.present, ours.left = s.seatBits()
	for player := range s.players() {
		ours.have[player] = s.finalFor(l, player)
	}
	ours.checkpoint, ours.hash = s.game.latestCheckpoint()
	return ours
}

// finalFor returns how many ticks of a player's input a peer may take as final. A host that restarts
// has only what its guests had, so a spectator gets no more than that while any of them plays.
func (s *session) finalFor(l *link, player int) int64 {
	length := s.log.length(player)
	if s.isPlayer(l) || s.err != nil {
		return length
	}
	mostKept := int64(-1)
	for _, guest := range s.links[:s.players()-1] {
		if s.seats[guest.address].present {
			mostKept = max(mostKept, guest.peer.have[player])
		}
	}
	if mostKept < 0 {
		return length
	}
	return min(length, mostKept)
}

// sendEnd returns the tick up to which a peer should be sent a player's input.
func (s *session) sendEnd(l *link, player int) int64 {
	switch {
	case l.peer.stamp == 0: // what it has is not known yet
		return 0
	case s.isHost() && player == l.address:
		return l.ownFrom
	case s.isHost(), l.peer.stage != playing && s.log.local != nobody:
		return s.finalFor(l, player)
	case player == s.log.local:
		return s.log.localEnd()
	}
	return 0
}

// sendStatus sends up to burst packets. A guest that must hear of a desync is sent only that.
func (s *session) sendStatus(l *link, burst int) {
	if l.desync != nil {
		s.sendOn(l, appendJSON(s.newPacket(kindDesync), l.desync))
		return
	}
	next := l.peer.have
	for range burst {
		ours := s.statusFor(l)
		packet := ours.appendTo(s.newPacket(kindStatus), s.players(), s.isHost())
		packet = append(packet, byte(l.firstBlock))
		more := false
		for i := range s.players() {
			player, blocksLeft := (l.firstBlock+i)%s.players(), s.players()-i
			// A block builds on the tick before it, so that tick must be final.
			start, end := min(next[player], s.log.length(player)), s.sendEnd(l, player)
			limit := MaxPacket - checksumSize - blocksLeft*blockOverhead
			packet = appendTick(packet, start, ours.position)
			share := len(packet) + (limit-len(packet))/blocksLeft
			packet, next[player] = appendBlock(packet, s.log, player, start, end, share, limit)
			more = more || next[player] < min(end, s.log.length(player))
		}
		l.firstBlock = (l.firstBlock + 1) % s.players()
		s.sendOn(l, packet)
		if !more {
			return
		}
	}
}

func (s *session) receiveStatus(l *link, body []byte) {
	r := reader{rest: body}
	peer := r.status(s.players(), !s.isHost())
	first := int(r.upTo(int64(s.players() - 1)))
	var blocks [MaxPlayers]block
	for i := range s.players() {
		blocks[(first+i)%s.players()] = block{start: r.tick(peer.position), runs: r.runs(s.scratch)}
	}
	if !r.done() {
		return
	}
	if peer.stamp > l.peer.stamp {
		l.update(peer, s.now)
		s.measureLead(l)
		if s.isHost() {
			s.compareHash(l)
		}
	}
	for player, b := range blocks[:s.players()] {
		b.addTo(s.log, player, s.receiveEnd(l, player), s.scratch)
	}
	if own := s.log.local; own > host && peer.stage == playing && s.log.length(own) >= peer.ownFrom {
		s.log.accept(peer.have[own])
	}
}

// receiveEnd returns the tick up to which a peer may give a player's input.
func (s *session) receiveEnd(l *link, player int) int64 {
	switch {
	case !s.isHost(), s.stage != playing && l.hasStart:
		return math.MaxInt64
	case player == l.address && s.seats[player].present:
		return max(int64(s.position), s.log.known()) + s.horizon
	}
	return 0
}
