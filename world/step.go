package world

import (
	"math"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/motion"
)

// Step runs one tick: [World.Move] and then [World.Collide].
func (w *World) Step(tick evenstep.Tick) {
	w.Move(tick)
	w.Collide()
}

// Move is the first half of a tick: gravity, movement, animation and path
// following, with nothing in the way. Call [World.Collide] once after it, or the
// move is not swept.
func (w *World) Move(tick evenstep.Tick) {
	w.integrate(tick)
	w.followPaths()
	for _, id := range w.adopted {
		w.reparent(id)
	}
}

func (w *World) integrate(tick evenstep.Tick) {
	defer w.Profiler.Scope("movement").End()
	w.recycle()
	w.glide()
	if w.seconds = 0; tick.Seconds > 0 {
		w.seconds = tick.Seconds
	}
	for _, id := range w.fresh {
		if !w.alive(id) {
			continue
		}
		// The game may have set it up further since.
		if e := w.entity(id.index); e.Path != nil {
			e.followPath()
		}
		w.anchor(id)
	}
	w.followers, w.adopted, w.edits = w.followers[:0], w.adopted[:0], w.edits[:0]
	w.solver.clear()
	// Memory is what limits this loop, so it is the only one over these entities.
	for i := range w.active.all() {
		if s, e := &w.slots[i], w.entity(i); s.canGlide(e) {
			w.launch(i)
		} else {
			w.advance(ID{i, s.generation}, e, tick.Delta)
		}
	}
}

// advance moves one entity, and hands its body on to the solver.
func (w *World) advance(id ID, e *Entity, delta time.Duration) {
	s := &w.slots[id.index]
	if s.before = s.after; e.pose() != s.before {
		w.edits = append(w.edits, edit{id.index, e.pose()})
	}
	if e.Parent != s.parent {
		w.adopted = append(w.adopted, id)
	}
	if e.Animation != nil {
		e.Animation.Advance(delta)
	}
	switch accel := w.accel(id.index, e); {
	case e.Path != nil:
		w.followers = append(w.followers, id.index)
	case e.Body.Kind == Static:
	case e.drifts(accel):
		e.Pos = e.Pos.Add(e.Vel.Scale(w.seconds))
	default:
		b := e.motion(accel)
		b.Step(w.seconds)
		e.Pos, e.Vel = b.Pos, b.Vel
	}
	e.Angle += mul(e.Spin, w.seconds)
	s.after = e.pose()
	switch {
	case !e.Body.exists():
		s.dropBody()
	case e.Path == nil && e.Parent == ID{} && s.parent == ID{}: // its place in the world is known already
		w.load(id, e, s.after)
	default:
		w.solver.ids = append(w.solver.ids, id)
	}
}

// accel returns an entity's whole acceleration, in its parent's space.
func (w *World) accel(i int32, e *Entity) motion.Vec {
	gravity := w.Gravity.Scale(e.GravityScale)
	if e.Parent != (ID{}) && e.GravityScale != 0 {
		gravity = w.intoParent(i, gravity)
	}
	return e.Accel.Add(gravity)
}

func (w *World) followPaths() {
	defer w.Profiler.Scope("paths").End()
	for _, i := range w.followers {
		s, e := &w.slots[i], w.entity(i)
		from, follower := e.Pos, *e.Path
		e.Path.Step(w.seconds)
		e.followPath()
		// Further than its speed could take it, it has gone from an open path's end to
		// its start, unless the game moved it. Twice the way is room for rounding.
		reach := mul(2*math.Abs(follower.Speed), w.seconds) + slop
		if s.after = e.pose(); e.Pos.Dist(from) > reach && e.Pos.Dist(follower.Pos()) > reach {
			w.cut(ID{i, s.generation}, (*World).anchor)
		}
	}
}

// Collide is the second half of a tick. It sweeps each body from where the last
// tick left it to where it is now, resolves what it meets, makes the
// [World.Events] and moves the camera.
//
// Between the halves, a game may spawn, remove and teleport. It must leave any
// other change until after.
func (w *World) Collide() {
	if w.solver.done { // with no Move before it, there is nothing to do
		return
	}
	w.events = w.events[:0]
	w.loadBodies()
	w.resolve()
	w.sense()
	w.moveCamera()
	for _, id := range w.fresh {
		w.slots[id.index].fresh = false
	}
	w.fresh, w.solver.done = w.fresh[:0], true
}
