package connect

import (
	"crypto/hmac"
	"fmt"
	"time"

	"github.com/evenstep/evenstep/netplay"
)

// host gives out seats.
type host struct {
	events       events
	secret       secret
	handshakeKey []byte
	cookieKey    []byte // known to this host alone
	players      int

	seats      [maxSeats]*occupant
	admissions int
}

// occupant is the guest that last took a seat.
type occupant struct {
	*link
	welcome message
}

func (o *occupant) away(now time.Duration) bool { return now-o.heard >= awayAfter }

func newHost(e events, s secret, players int) *host {
	return &host{events: e, secret: s, handshakeKey: s.key("handshake"), cookieKey: newSecret().key("cookie"), players: players}
}

// present returns the guest in a seat, or nil. Nothing is sent to one who is away, as the address may now be another's.
func (h *host) present(now time.Duration, seat int) *occupant {
	if o := h.seats[seat]; o != nil && !o.away(now) {
		return o
	}
	return nil
}

func (h *host) connected() { h.events.seated(Seat{Local: hostSeat, Players: h.players}) }

func (h *host) send(now time.Duration, to int, payload []byte) {
	if o := h.present(now, to); o != nil {
		o.send(now, payload)
	}
}

func (h *host) tick(now time.Duration) {
	for seat := range h.seats {
		if o := h.present(now, seat); o != nil {
			o.keepAlive(now)
		}
	}
}

func (h *host) receive(now time.Duration, at address, packet []byte) {
	if isHandshake(packet) {
		if m, ok := openMessage(h.handshakeKey, packet); ok && m.Kind == hello {
			h.answer(now, at, m)
		}
		return
	}
	// Only a handshake moves a seat, so a copy of a packet from elsewhere redirects nothing.
	if seat, ok := claimedSeat(packet); ok && h.seats[seat] != nil && h.seats[seat].address == at {
		h.seats[seat].receive(now, packet)
	}
}

// answer answers a hello, unless it is too soon to know which seat is free.
func (h *host) answer(now time.Duration, at address, m message) {
	for _, o := range h.seats {
		if o != nil && o.welcome.Attempt == m.Attempt && o.address == at { // the welcome was lost
			h.events.transmit(at, o.welcome.seal(h.handshakeKey))
			return
		}
	}
	genuine := h.cookie(m.Cookie.Issued, at, m.Attempt)
	if !hmac.Equal(genuine.Tag[:], m.Cookie.Tag[:]) || now-m.Cookie.Issued > attemptLife {
		m.Kind = challenge
		m.Cookie = h.cookie(now, at, m.Attempt)
		h.events.transmit(at, m.seal(h.handshakeKey))
		return
	}
	seat, verdict, decided := h.chooseSeat(now, m)
	if !decided {
		return
	}
	m.Kind = verdict
	m.Players = uint8(h.players)
	if verdict == welcome {
		h.admit(now, at, m, seat)
	} else {
		h.events.transmit(at, m.seal(h.handshakeKey))
	}
}

// cookie holds for one address and one attempt, until the next admission. So it admits once at most.
func (h *host) cookie(issued time.Duration, at address, attempt uint64) cookie {
	text := fmt.Appendf(nil, "%d %s %d %d %d", issued, at.udp, at.member, attempt, h.admissions)
	return cookie{Issued: issued, Tag: messageTag(h.cookieKey, text)}
}

func (h *host) chooseSeat(now time.Duration, m message) (seat int, verdict messageKind, decided bool) {
	for seat, o := range h.seats {
		if o != nil && o.welcome.Guest == m.Guest {
			return seat, welcome, true
		}
	}
	first, end := hostSeat+1, h.players
	if m.Watch {
		first, end = h.players, h.players+netplay.MaxSpectators
	}
	if had := int(m.Seat); had != 0 { // another guest took the seat, or the host has started again
		if had < first || had >= end || h.present(now, had) != nil {
			return 0, refusedSeatTaken, true
		}
		return had, welcome, true
	}

	// A guest who has not been heard since this hello's challenge may be its sender, killed a moment ago.
	unsure := false
	var own, unused, others []int
	for seat := first; seat < end; seat++ {
		switch o := h.seats[seat]; {
		case o == nil:
			unused = append(unused, seat)
		case o.away(now) && o.welcome.Device == m.Device:
			own = append(own, seat)
		case o.away(now):
			others = append(others, seat)
		case o.heard <= m.Cookie.Issued:
			unsure = true
		}
	}
	if unsure && (!m.Watch || len(unused) == 0) { // any seat will do for a spectator
		return 0, 0, false
	}
	for _, free := range [][]int{own, unused, others} {
		if len(free) > 0 {
			return free[0], welcome, true
		}
	}
	return 0, refusedFull, true
}

func (h *host) admit(now time.Duration, at address, m message, seat int) {
	m.Seat = uint8(seat)
	m.Session = randomID()
	l := newLink(now, h.events, h.secret, hostSeat, seat, m.Session)
	l.address = at
	h.seats[seat] = &occupant{link: l, welcome: m}
	h.admissions++
	h.events.transmit(at, m.seal(h.handshakeKey))
}
