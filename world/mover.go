package world

import (
	"slices"

	"github.com/evenstep/evenstep/motion"
)

// mover is a body during one tick, in world space. Time runs from 0 to 1. It holds
// only what finding an impact needs; the few bodies that have one get a contact.
type mover struct {
	leg   // the latest of its course
	shape Shape
	id    ID
	layer uint32
	mask  uint32

	contact int32 // its place in solver.contacts, or -1
	turns   uint8 // how often an impact has changed its course
	kind    Kind
	trigger bool
	nested  bool // it has a parent
}

// leg is a straight part of a body's course.
type leg struct {
	from  motion.Vec // where it is at start
	move  motion.Vec // how far it would go in a whole tick
	start float64
	prior int32 // the leg before, in solver.legs, or -1

	serial int32 // goes up with each change of course, which voids older forecasts
}

func (l *leg) at(t float64) motion.Vec { return l.from.Add(l.move.Scale(t - l.start)) }

func (m *mover) bounds() box { return m.shape.swept(m.from, m.at(1)) }

// free reports whether anything can change the body's course.
func (m *mover) free() bool { return m.kind == Dynamic && !m.trigger && m.turns < maxTurns }

// meets reports whether layers and parentage let two bodies meet.
func (w *World) meets(a, b *mover) bool {
	return a.layer&b.mask != 0 && b.layer&a.mask != 0 &&
		(!a.nested || !w.within(a.id, b.id)) && (!b.nested || !w.within(b.id, a.id))
}

// moverOf returns an entity's mover in this tick, or nil if it has none.
func (w *World) moverOf(id ID) *mover {
	if i := w.slots[id.index].place; int(i) < len(w.solver.movers) && w.solver.movers[i].id == id {
		return &w.solver.movers[i]
	}
	return nil
}

// dropMover takes a body that is removed or teleported out of what is left of this tick.
func (w *World) dropMover(id ID) {
	if m := w.moverOf(id); m != nil {
		m.id, m.layer = ID{}, 0
	}
}

// loadBodies takes the bodies that Move has left through their parents into world space.
func (w *World) loadBodies() {
	defer w.Profiler.Scope("transforms").End()
	for _, ids := range [...][]ID{w.solver.ids, w.fresh} {
		for _, id := range ids {
			if e := w.entity(id.index); w.alive(id) && e.Body.exists() && w.moverOf(id) == nil {
				w.load(id, e, w.worldPose(id.index))
			}
		}
	}
	w.carryRiders()
}

// load makes a mover of a body at a pose in the world, unless it has no shape or
// no finite place. It leaves the slot where it should be if the body meets nothing.
func (w *World) load(id ID, e *Entity, p pose) {
	s, shape := &w.slots[id.index], e.shape().scaled(p.scale)
	if shape == (Shape{}) || !finite(p.pos.Add(shape.reach())) {
		s.dropBody()
		return
	}
	kind, swept := max(e.Body.Kind, Static), e.Body.Kind != Static
	if !swept && w.bearer(id) != (ID{}) { // where Move left it may be behind what stops its parent
		if swept = true; !e.Body.Trigger {
			kind = Kinematic
		}
	}
	if !s.solid || !swept || !finite(s.at) {
		s.at = p.pos
	}
	solver := &w.solver
	i := int32(len(solver.movers))
	solver.movers = slices.Grow(solver.movers, 1)[:i+1]
	m := &solver.movers[i]
	m.leg, m.shape, m.contact, m.turns = leg{from: s.at, move: p.pos.Sub(s.at), prior: -1}, shape, -1, 0
	m.id, m.layer, m.mask = id, orAll(e.Body.Layer), orAll(e.Body.Mask)
	m.kind, m.trigger, m.nested = kind, e.Body.Trigger, s.parent != ID{}
	solver.list(i)
	if s.grounded {
		solver.stood = append(solver.stood, i)
	}
	s.at, s.solid, s.place = p.pos, true, i
}

// list enters a new mover in the lists that it belongs in.
func (s *solver) list(i int32) {
	m := &s.movers[i]
	s.grid.boxes = append(s.grid.boxes, m.bounds())
	if m.free() {
		s.free = append(s.free, i)
	} else {
		s.fixed = append(s.fixed, i)
	}
	if m.trigger {
		s.triggers = append(s.triggers, i)
	}
	if m.nested {
		s.nested = append(s.nested, i)
	}
}
