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
	ride    motion.Vec    // how far that takes it
	ground  ID            // what it rides at the end

	bounce, friction float64

	firstRider, nextRider int32 // in solver.movers, or -1: the riders of a body with a parent
	lastTow               int32 // the latest that reached it, counted like solver.tows

	grounded bool
	moved    bool // it is not where Move left it
}

// braced reports whether something keeps the body from going in a direction.
func (c *contact) braced(direction motion.Vec) bool {
	return c.brace[0].Dot(direction) < -level || c.brace[1].Dot(direction) < -level
}

// contactOf returns the place of a mover's contact, which it makes if need be.
func (w *World) contactOf(i int32) int32 {
	m := &w.solver.movers[i]
	if m.contact >= 0 {
		return m.contact
	}
	e := w.entity(m.id.index)
	c := contact{mover: m, bounce: e.Body.Bounce, friction: e.Body.Friction, firstRider: -1, nextRider: -1}
	if m.free() {
		c.vel, c.gain = e.Vel, w.accel(e).Scale(w.seconds)
		if m.nested {
			parent := w.worldPose(w.slots[m.id.index].parent.index)
			c.vel, c.gain = parent.global(c.vel), parent.global(w.accelIn(parent, e)).Scale(w.seconds)
		}
		c.weight = c.gain.Len()
	} else if w.seconds > 0 {
		own := m.move
		// A bearer loses no energy to what its child hits, so it may give none.
		if bearer := w.bearer(m.id); bearer != (ID{}) {
			if above := w.moverOf(bearer); above != nil {
				own = own.Sub(above.move)
			}
		}
		c.vel = own.Scale(1 / w.seconds)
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
	contacts := w.solver.contacts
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
	for _, i := range w.solver.nested {
		w.storeChild(w.solver.movers[i].id)
	}
}

// storeChild settles an entity's place after those of its ancestors, which may have
// been stopped short. Doing it twice changes nothing.
func (w *World) storeChild(id ID) {
	s := &w.slots[id.index]
	if s.parent == (ID{}) {
		return
	}
	w.storeChild(s.parent)
	switch m := w.moverOf(id); {
	case m == nil:
	case m.contact >= 0 && w.solver.contacts[m.contact].moved:
		e, parent := w.entity(id.index), w.worldPose(s.parent.index)
		e.Pos, e.Vel = parent.local(s.at.Sub(parent.pos)), parent.local(w.solver.contacts[m.contact].vel)
		s.after.pos = e.Pos
	default:
		s.at = w.worldPose(id.index).pos
	}
}
