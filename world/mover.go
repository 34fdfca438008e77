package world

import "github.com/evenstep/evenstep/motion"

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
	weight  float64       // the length of gain, before any impact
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

// loadBodies takes each body through its parents into world space, as a mover.
func (w *World) loadBodies() {
	defer w.Profiler.Scope("transforms").End()
	s := &w.solver
	s.movers, s.grid.boxes = s.movers[:0], s.grid.boxes[:0]
	s.free, s.fixed, s.triggers, s.nested = s.free[:0], s.fixed[:0], s.triggers[:0], s.nested[:0]
	for _, id := range s.ids {
		i := int32(len(s.movers))
		s.movers = append(s.movers, mover{})
		m := &s.movers[i]
		if !w.alive(id) || !w.load(m, id) {
			s.movers = s.movers[:i]
			continue
		}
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
	s.ids = s.ids[:0]
}

// load fills in a mover, unless the body has no shape or no finite place.
func (w *World) load(m *mover, id ID) bool {
	s, e, p := &w.slots[id.index], w.entity(id.index), w.worldPose(id.index)
	s.after = e.pose()
	m.shape = e.shape().scaled(p.scale)
	if !e.Body.exists() || m.shape == (Shape{}) || !finite(p.pos.Add(m.shape.reach())) {
		s.dropBody()
		return false
	}
	if !s.solid || e.Body.Kind == Static || !finite(s.at) {
		s.at = p.pos
	}
	m.leg = leg{from: s.at, move: p.pos.Sub(s.at), prior: -1}
	m.id, m.layer, m.mask = id, orAll(e.Body.Layer), orAll(e.Body.Mask)
	m.kind, m.trigger, m.nested = max(e.Body.Kind, Static), e.Body.Trigger, s.parent != ID{}
	m.bounce, m.friction = e.Body.Bounce, e.Body.Friction
	if m.free() {
		w.loadDynamic(m)
	} else if w.seconds > 0 {
		m.vel = m.move.Scale(1 / w.seconds)
	}
	return true
}

func (w *World) loadDynamic(m *mover) {
	s, e := &w.slots[m.id.index], w.entity(m.id.index)
	m.vel, m.gain = e.Vel, w.accel(e).Scale(w.seconds)
	if m.nested {
		parent := w.worldPose(s.parent.index)
		m.vel, m.gain = parent.global(m.vel), parent.global(m.gain)
	}
	m.weight = m.gain.Len()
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
		s.at, s.solid, s.grounded, s.carrier, s.mover = m.at(1), true, m.grounded, m.ground, int32(i)
		if m.moved && !m.nested {
			e := w.entity(m.id.index)
			e.Pos, e.Vel, s.after.pos = s.at, m.vel, s.at
		}
	}
	// Children come after, since a parent may have been stopped short.
	for _, i := range w.solver.nested {
		if m := &movers[i]; m.moved {
			s, e := &w.slots[m.id.index], w.entity(m.id.index)
			parent := w.worldPose(s.parent.index)
			e.Pos, e.Vel = parent.local(s.at.Sub(parent.pos)), parent.local(m.vel)
			s.after.pos = e.Pos
		}
	}
	for _, i := range w.solver.nested {
		if m := &movers[i]; !m.moved {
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
		above := &w.slots[up.index]
		if !above.solid || !s.movers[above.mover].moved {
			continue
		}
		last, first := s.movers[above.mover].leg, s.movers[above.mover].leg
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
