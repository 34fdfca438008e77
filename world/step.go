package world

import (
	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/motion"
)

// Step runs one tick: [World.Move] and then [World.Collide].
func (w *World) Step(tick evenstep.Tick) {
	w.Move(tick)
	w.Collide()
}

// Move is the first half of a tick: gravity, movement, animation and path
// following, with nothing in the way. Call [World.Collide] once after it.
func (w *World) Move(tick evenstep.Tick) {
	w.seconds = 0
	if tick.Seconds > 0 {
		w.seconds = tick.Seconds
	}
	w.integrate(tick)
	w.followPaths()
}

func (w *World) integrate(tick evenstep.Tick) {
	defer w.Profiler.Scope("movement").End()
	w.recycle()
	for _, id := range w.fresh {
		if w.alive(id) {
			w.anchor(id.index) // the game may have set it up further since
		}
	}
	w.followers, w.solver.ids = w.followers[:0], w.solver.ids[:0]
	// Memory is what limits this loop, so it is the only one over all entities.
	for i := range int32(len(w.slots)) {
		s, e := &w.slots[i], w.entity(i)
		if !s.alive() {
			continue
		}
		if e.Parent != s.parent {
			w.reparent(ID{i, s.generation})
		}
		if e.Animation != nil {
			e.Animation.Advance(tick.Delta)
		}
		e.Angle += mul(e.Spin, w.seconds)
		switch accel := w.accel(e); {
		case e.Path != nil:
			w.followers = append(w.followers, i)
		case e.Body.Kind == Static:
		case accel == motion.Vec{} && e.Drag == 0 && e.MaxSpeed == 0:
			e.Pos = e.Pos.Add(e.Vel.Scale(w.seconds))
		default:
			b := motion.Body{Pos: e.Pos, Vel: e.Vel, Accel: accel, Drag: e.Drag, MaxSpeed: e.MaxSpeed}
			b.Step(w.seconds)
			e.Pos, e.Vel = b.Pos, b.Vel
		}
		s.before = s.after
		s.after = e.pose()
		if e.Body.exists() {
			w.solver.ids = append(w.solver.ids, ID{i, s.generation})
		} else if s.solid {
			s.dropBody()
		}
	}
}

func (w *World) accel(e *Entity) motion.Vec { return e.Accel.Add(w.Gravity.Scale(e.Gravity)) }

func (w *World) followPaths() {
	defer w.Profiler.Scope("paths").End()
	for _, i := range w.followers {
		e := w.entity(i)
		e.Path.Step(w.seconds)
		e.followPath()
		w.slots[i].after = e.pose()
	}
}

// Collide is the second half of a tick. It sweeps each body from where the last
// tick left it to where it is now, resolves what it meets, makes the
// [World.Events] and moves the camera.
//
// Between the halves, a game may spawn, remove and teleport, and may change a body.
// Any other change counts from the next tick.
func (w *World) Collide() {
	w.events = w.events[:0]
	w.loadBodies()
	w.resolve()
	w.sense()
	w.moveCamera()
	for _, id := range w.fresh {
		w.slots[id.index].fresh = false
	}
	w.fresh = w.fresh[:0]
}
