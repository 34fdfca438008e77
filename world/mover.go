package world

import (
	"slices"

	"github.com/evenstep/evenstep/motion"
)

// mover is a body during one tick, in world space. Time runs from 0 to 1.
type mover struct {
	leg   // the latest of its course
	shape Shape
	id    ID
	layer uint32
	mask  uint32

	turns    int32 // how often its course has changed; an older forecast is void
	kind     Kind
	trigger  bool
	nested   bool // it has a parent
	grounded bool
	moved    bool // it is not where Move left it

	vel     motion.Vec    // at the end of the tick
	gain    motion.Vec    // the part of vel that this tick's acceleration gave
	brace   [2]motion.Vec // normals of the latest things it rests on that do not yield
	pushed  motion.Vec    // the way that it was last pushed out of such a thing
	carrier ID            // what it rode at the start of the tick
	ground  ID            // what it rides at the end

	bounce, friction float64
}

// leg is a straight part of a body's course.
type leg struct {
	from  motion.Vec // where it is at start
	move  motion.Vec // how far it would go in a whole tick
	start float64
	prior int32 // the leg before, in solver.legs, or -1
}

func (l *leg) at(t float64) motion.Vec { return l.from.Add(l.move.Scale(t - l.start)) }

func (m *mover) bounds() motion.Rect { return m.shape.swept(m.from, m.at(1)) }

// free reports whether anything can change the body's course.
func (m *mover) free() bool { return m.kind == Dynamic && !m.trigger && m.turns < maxTurns }

// braced reports whether something keeps the body from going in a direction.
func (m *mover) braced(direction motion.Vec) bool {
	return m.brace[0].Dot(direction) < -level || m.brace[1].Dot(direction) < -level
}

// meets reports whether layers and parentage let two bodies meet.
func (w *World) meets(a, b *mover) bool {
	return a.layer&b.mask != 0 && b.layer&a.mask != 0 &&
		(!a.nested || !w.within(a.id, b.id)) && (!b.nested || !w.within(b.id, a.id))
}

// loadBodies makes a mover of each body that has a shape and a place.
func (w *World) loadBodies() {
	movers := slices.Grow(w.solver.movers[:0], len(w.solver.ids))
	for _, id := range w.solver.ids {
		s, e, p := &w.slots[id.index], w.entity(id.index), w.worldPose(id.index)
		shape := e.shape().scaled(p.scale)
		if shape == (Shape{}) || !finite(p.pos.Add(shape.reach())) {
			s.solid, s.grounded, s.carrier = false, false, ID{}
			continue
		}
		if !s.solid || e.Body.Kind == Static {
			s.at = p.pos
		}
		movers = append(movers, mover{})
		m := &movers[len(movers)-1]
		m.leg = leg{from: s.at, move: p.pos.Sub(s.at), prior: -1}
		m.shape, m.id, m.layer, m.mask = shape, id, orAll(e.Body.Layer), orAll(e.Body.Mask)
		m.kind, m.trigger, m.nested = max(e.Body.Kind, Static), e.Body.Trigger, s.parent != ID{}
		m.bounce, m.friction = e.Body.Bounce, e.Body.Friction
		if m.free() {
			w.loadDynamic(m)
		} else if w.seconds > 0 {
			m.vel = m.move.Scale(1 / w.seconds)
		}
	}
	w.solver.movers = movers
}

func (w *World) loadDynamic(m *mover) {
	s, e := &w.slots[m.id.index], w.entity(m.id.index)
	m.vel, m.gain = e.Vel, w.accel(e).Scale(w.seconds)
	if m.nested {
		parent := w.worldPose(s.parent.index)
		m.vel, m.gain = parent.global(m.vel), parent.global(m.gain)
	}
	// Riding changes the course and not Vel, so that a game may set Vel on every tick.
	if w.alive(s.carrier) {
		carried := w.worldPose(s.carrier.index).pos.Sub(w.slots[s.carrier.index].at)
		if w.slots[s.carrier.index].solid && finite(carried) {
			m.carrier, m.move, m.moved = s.carrier, m.move.Add(carried), true
		}
	}
}

// storeBodies gives the entities what the solver found.
func (w *World) storeBodies() {
	movers := w.solver.movers
	for i := range movers {
		m := &movers[i]
		s := &w.slots[m.id.index]
		s.at, s.solid, s.grounded, s.carrier = m.at(1), true, m.grounded, m.ground
		if m.moved && !m.nested {
			e := w.entity(m.id.index)
			e.Pos, e.Vel, s.after.pos = s.at, m.vel, s.at
		}
	}
	// Children come after, since a parent may have been stopped short.
	for i := range movers {
		if m := &movers[i]; m.nested && m.moved {
			s, e := &w.slots[m.id.index], w.entity(m.id.index)
			parent := w.worldPose(s.parent.index)
			e.Pos, e.Vel = parent.local(s.at.Sub(parent.pos)), parent.local(m.vel)
			s.after.pos = e.Pos
		}
	}
	for i := range movers {
		if m := &movers[i]; m.nested && !m.moved {
			at := w.worldPose(m.id.index).pos
			w.slots[m.id.index].at, m.move = at, at.Sub(m.from)
			w.solver.grid.extend(int32(i), m.bounds())
		}
	}
}
