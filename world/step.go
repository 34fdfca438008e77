package world

import (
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
	w.moveFallingChildren()
}

func (w *World) integrate(tick evenstep.Tick) {
	defer w.Profiler.Scope("movement").End()
	w.recycle()
	w.glide()
	if w.seconds = 0; tick.Seconds > 0 {
		w.seconds = tick.Seconds
	}
	w.anchorFresh()
	w.followers, w.falling, w.adopted, w.edits = w.followers[:0], w.falling[:0], w.adopted[:0], w.edits[:0]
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
	root := e.Parent == ID{} && s.parent == ID{}
	switch accel := w.accel(e); {
	case e.Path != nil:
		w.followers = append(w.followers, id.index)
	case e.Body.Kind == Static:
	case !root && e.GravityScale != 0:
		w.falling = append(w.falling, id.index)
	case e.drifts(accel):
		e.Pos = e.Pos.Add(e.Vel.Scale(w.seconds))
	default:
		e.accelerate(accel, w.seconds)
	}
	e.Angle += mul(e.Spin, w.seconds)
	s.after = e.pose()
	switch {
	case !e.Body.exists():
		s.dropBody()
	case e.Path == nil && root: // its place in the world is known already
		w.load(id, e, s.after)
	default:
		w.solver.ids = append(w.solver.ids, id)
	}
}

func (w *World) accel(e *Entity) motion.Vec { return e.Accel.Add(w.Gravity.Scale(e.GravityScale)) }

// accelIn is accel for a child, whose parent's pose must not turn or scale gravity.
func (w *World) accelIn(parent pose, e *Entity) motion.Vec {
	return e.Accel.Add(parent.local(w.Gravity.Scale(e.GravityScale)))
}

// moveFallingChildren waits until their parents are known and have turned.
func (w *World) moveFallingChildren() {
	if len(w.falling) == 0 {
		return
	}
	defer w.Profiler.Scope("movement").End()
	for _, i := range w.falling {
		s, e, parent := &w.slots[i], w.entity(i), pose{scale: 1}
		if s.parent != (ID{}) {
			parent = w.worldPose(s.parent.index)
		}
		e.accelerate(w.accelIn(parent, e), w.seconds)
		s.after.pos = e.Pos
	}
}

func (w *World) followPaths() {
	defer w.Profiler.Scope("paths").End()
	for _, i := range w.followers {
		s, e := &w.slots[i], w.entity(i)
		jumped := e.Path.Step(w.seconds)
		e.followPath()
		if s.after = e.pose(); jumped {
			s.before = s.after // its children still make their own moves
			w.cut(ID{i, s.generation}, func(w *World, id ID) { w.slots[id.index].at = w.startOf(id) })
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
