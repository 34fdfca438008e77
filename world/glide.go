package world

import "github.com/evenstep/evenstep/motion"

// gliders are the entities that only the world can change: they have no body,
// path, animation or family, and the game has never had a pointer to them. Their
// motion is kept apart, packed, so that a step reads an eighth of the memory. The
// bits that come out are those of any other entity.
//
// Each holds its motion at the start of the latest step, which is the first end
// of what drawing blends. The other end is worked out when it is asked for.
type gliders struct {
	straight lane[drift]
	curved   lane[motion.Body]
	gravity  motion.Vec // World.Gravity, as it is in their accelerations
}

// drift is motion with no force or limit.
type drift struct {
	pos, vel    motion.Vec
	angle, spin float64
}

func (d *drift) step(seconds float64) {
	d.pos = d.pos.Add(d.vel.Scale(seconds))
	d.angle += mul(d.spin, seconds)
}

// lane is a packed list, in no order, of the motions of some entities.
type lane[T any] struct {
	motions []T
	owners  []int32 // their slots
}

func (l *lane[T]) add(slots []slot, owner int32, m T) {
	slots[owner].place = int32(len(l.owners))
	l.motions, l.owners = append(l.motions, m), append(l.owners, owner)
}

func (l *lane[T]) remove(slots []slot, owner int32) {
	place, last := slots[owner].place, len(l.owners)-1
	slots[l.owners[last]].place = place
	l.motions[place], l.owners[place] = l.motions[last], l.owners[last]
	l.motions, l.owners = l.motions[:last], l.owners[:last]
}

// gliding says which lane an entity is in.
type gliding uint8

const (
	notGliding gliding = iota
	straight
	curved
)

func (s *slot) canGlide(e *Entity) bool {
	return !s.held && !e.Body.exists() && e.Path == nil && e.Animation == nil && s.parent == ID{} && s.child == ID{}
}

// launch makes an entity a glider, in place of moving it in this step.
func (w *World) launch(i int32) {
	s, e := &w.slots[i], w.entity(i)
	if accel := w.accel(e); e.drifts(accel) {
		s.gliding = straight
		w.gliders.straight.add(w.slots, i, drift{e.Pos, e.Vel, e.Angle, e.Spin})
	} else {
		s.gliding = curved
		w.gliders.curved.add(w.slots, i, e.motion(accel))
	}
	w.active.remove(i)
}

// glide takes the gliders through the latest step, to the start of the next.
func (w *World) glide() {
	g, seconds := &w.gliders, w.seconds
	if g.gravity != w.Gravity {
		g.gravity = w.Gravity
		for _, owners := range [...][]int32{g.straight.owners, g.curved.owners} {
			for i := len(owners) - 1; i >= 0; i-- {
				w.land(owners[i])
			}
		}
	}
	drifts := g.straight.motions
	for i := range drifts {
		drifts[i].step(seconds)
	}
	bodies := g.curved.motions
	for i := range bodies {
		bodies[i].Step(seconds)
	}
}

// current returns an entity with its fields, and its slot's poses, up to date.
func (w *World) current(i int32) *Entity {
	if w.slots[i].gliding != notGliding {
		w.catchUp(i)
	}
	return w.entity(i)
}

func (w *World) catchUp(i int32) {
	s, e := &w.slots[i], w.entity(i)
	if s.gliding == straight {
		d := w.gliders.straight.motions[s.place]
		s.before.pos, s.before.angle = d.pos, d.angle
		d.step(w.seconds)
		e.Pos, e.Angle = d.pos, d.angle
	} else {
		b := w.gliders.curved.motions[s.place]
		s.before.pos, s.before.angle = b.Pos, b.Angle
		b.Step(w.seconds)
		e.Pos, e.Vel, e.Angle = b.Pos, b.Vel, b.Angle
	}
	s.after.pos, s.after.angle = e.Pos, e.Angle
}

// land gives a glider its motion back. It does nothing to another entity.
func (w *World) land(i int32) {
	s := &w.slots[i]
	if s.gliding == notGliding {
		return
	}
	w.catchUp(i)
	if s.gliding == straight {
		w.gliders.straight.remove(w.slots, i)
	} else {
		w.gliders.curved.remove(w.slots, i)
	}
	s.gliding = notGliding
	w.active.add(i)
}

// hold returns an entity for the game to keep and change, so it never glides again.
func (w *World) hold(i int32) *Entity {
	if s := &w.slots[i]; !s.held {
		s.held = true
		w.loose.add(i)
		w.land(i)
	}
	return w.entity(i)
}
