package world

import (
	"slices"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/physics"
)

// A free body is an awake dynamic body with no family, which only physics changes. Most bodies
// of a busy scene are. A step moves each one, and has nothing else to check about it. Whether a
// body counts as free has no effect on any result.

func (st *store) isFreeBody(i int32, body *physics.Body) bool {
	s := &st.slots[i]
	return !s.touched && !s.pushLater && body.Kind == physics.Dynamic && !s.inFamily() &&
		!st.entity(i).changesItself() && !st.hasPointer(i)
}

// moveFreeBodies is what moveEntities comes to for free bodies.
func (r *bodyStep) moveFreeBodies() {
	st := r.entities
	r.free = slices.AppendSeq(r.free[:0], st.freeBodies.all())
	for _, i := range r.free {
		s, e := &st.slots[i], st.entity(i)
		pos, vel := e.Pos, e.Vel
		r.starts[s.body-1] = moveStart{pos, vel}
		s.before = s.after
		if accel := e.totalAccel(r.gravity); e.hasConstantVel(accel) {
			e.Pos = pos.Add(vel.Scale(r.seconds))
		} else {
			e.accelerate(accel, r.seconds)
		}
		s.after.pos = e.Pos
		if !finite(e.Pos) {
			st.freeBodies.remove(i)
			r.removeBody(s)
			continue
		}
		r.physics.Push(s.body-1, e.Pos.Sub(pos), motion.Vec{}, e.Vel, e.Vel.Sub(vel))
	}
}
