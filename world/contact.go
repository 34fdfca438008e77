package world

import "github.com/evenstep/evenstep/motion"

// contact is a mover that something has touched or carried in this tick.
type contact struct {
	*mover
	vel     motion.Vec    // at the end of the tick
	gain    motion.Vec    // the part of vel that this tick's acceleration gave
	weight  float64       // the length of gain, before any impact
	brace   [2]motion.Vec // normals of the latest things it rests on that do not yield
	pushed  motion.Vec    // the way that it was last pushed out of such a thing
	carrier ID            // what it rode at the start of the tick
	ground  ID            // what it rides at the end

	bounce, friction float64

	grounded bool
	moved    bool // it is not where Move left it
}

// braced reports whether something keeps the body from going in a direction.
func (c *contact) braced(direction motion.Vec) bool {
	return c.brace[0].Dot(direction) < -level || c.brace[1].Dot(direction) < -level
}

func (s *solver) moved(m *mover) bool { return m.contact >= 0 && s.contacts[m.contact].moved }

// contactOf returns the place of a mover's contact, which it makes if need be.
func (w *World) contactOf(i int32) int32 {
	m := &w.solver.movers[i]
	if m.contact >= 0 {
		return m.contact
	}
	e := w.entity(m.id.index)
	c := contact{mover: m, bounce: e.Body.Bounce, friction: e.Body.Friction}
	if m.free() {
		c.vel, c.gain = e.Vel, w.accel(e).Scale(w.seconds)
		if m.nested {
			parent := w.worldPose(w.slots[m.id.index].parent.index)
			c.vel, c.gain = parent.global(c.vel), parent.global(c.gain)
		}
		c.weight = c.gain.Len()
	} else if w.seconds > 0 {
		c.vel = m.move.Scale(1 / w.seconds)
	}
	m.contact = int32(len(w.solver.contacts))
	w.solver.contacts = append(w.solver.contacts, c)
	return m.contact
}

// contacts returns those of two movers. They are valid until another is made.
func (w *World) contacts(i, j int32) (a, b *contact) {
	i, j = w.contactOf(i), w.contactOf(j)
	return &w.solver.contacts[i], &w.solver.contacts[j]
}

// storeContacts gives the entities what the solver found.
func (w *World) storeContacts() {
	movers, contacts := w.solver.movers, w.solver.contacts
	for i := range contacts {
		c := &contacts[i]
		s := &w.slots[c.id.index]
		if s.grounded, s.carrier = c.grounded, c.ground; !c.moved {
			continue
		}
		if s.at = c.at(1); !c.nested {
			e := w.entity(c.id.index)
			e.Pos, e.Vel, s.after.pos = s.at, c.vel, s.at
		}
	}
	// Children come after, since a parent may have been stopped short.
	for _, i := range w.solver.nested {
		if m := &movers[i]; w.solver.moved(m) {
			s, e := &w.slots[m.id.index], w.entity(m.id.index)
			parent := w.worldPose(s.parent.index)
			e.Pos, e.Vel = parent.local(s.at.Sub(parent.pos)), parent.local(contacts[m.contact].vel)
			s.after.pos = e.Pos
		}
	}
	for _, i := range w.solver.nested {
		if m := &movers[i]; !w.solver.moved(m) {
			at := w.worldPose(m.id.index).pos
			w.slots[m.id.index].at, m.move = at, at.Sub(m.from)
			w.solver.grid.extend(i, m.bounds())
			w.followBounces(i)
		}
	}
}

// followBounces gives a child the bent course of the nearest body above it that was
// deflected, so that triggers see where it really went.
func (w *World) followBounces(i int32) {
	s := &w.solver
	child := &s.movers[i]
	for up := w.slots[child.id.index].parent; up != (ID{}); up = w.slots[up.index].parent {
		above := w.moverOf(up)
		if above == nil || !s.moved(above) {
			continue
		}
		last, first := above.leg, above.leg
		for first.prior >= 0 {
			first = s.legs[first.prior]
		}
		offset := child.from.Sub(first.from)
		drift := child.at(1).Sub(last.at(1)).Sub(offset)
		for from, to := last, &child.leg; ; from = s.legs[from.prior] {
			*to = leg{from: from.from.Add(offset).Add(drift.Scale(from.start)), move: from.move.Add(drift), start: from.start, prior: -1}
			if s.grid.extend(i, child.shape.swept(to.from, to.from)); from.prior < 0 {
				return
			}
			to.prior = int32(len(s.legs))
			s.legs = append(s.legs, leg{})
			to = &s.legs[len(s.legs)-1]
		}
	}
}
