package world

import (
	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/motion"
)

// stepInput is what the stages of a step read besides the entities.
type stepInput struct {
	gravity motion.Vec
	seconds float64 // the step's length; never negative or NaN
}

// Step runs one tick: [World.Move] and then [World.Collide].
func (w *World) Step(tick evenstep.Tick) {
	w.Move(tick)
	w.Collide()
}

// Move is the first half of a tick: gravity, movement, animation, path following
// and lifetimes, with nothing in the way. Call [World.Collide] once after it, or the
// move is not swept.
// The profiler has this work under "movement" and "paths".
func (w *World) Move(tick evenstep.Tick) {
	state, delta := &w.WorldState, max(tick.Delta, 0)
	state.seconds = 0
	if tick.Seconds > 0 {
		state.seconds = tick.Seconds
	}
	state.flashes.dropEnded(state.elapsed)
	state.elapsed += delta
	state.collided = false
	state.unswept = true
	state.shake.advance(state.seconds)
	if state.gravity != w.Gravity {
		state.gravity = w.Gravity
		state.entities.noteNewGravity()
	}

	step := w.bodyStep()
	entities, integrator := &state.entities, &step.integrator
	w.profile("movement", func() { step.moveEntities(delta) })
	w.profile("paths", func() { integrator.followPaths(entities, &step.stepInput) })
	integrator.applyParentChanges(entities)
	if len(integrator.fallingChildren) > 0 {
		w.profile("movement", func() { integrator.moveFallingChildren(entities, &step.stepInput) })
	}
	w.expire(delta)
	state.particles.advance(delta)
}

// Collide is the second half of a tick. It sweeps each body from where the last
// tick left it to where it is now, resolves what it meets, makes the
// [World.Events] and moves the camera.
//
// Between the halves, a game may spawn, remove and teleport. Any other change
// takes effect in this step or the next.
//
// The profiler has this work under "transforms", "collision" and "triggers".
func (w *World) Collide() {
	state := &w.WorldState
	if state.collided {
		return
	}
	step := w.bodyStep()
	w.profile("transforms", step.pushLater)
	w.profile("collision", func() { state.physics.Solve(step.gravity, step.seconds) })
	w.profile("triggers", func() {
		events := state.physics.Finish(step.writeBack)
		step.writeBackFamilies()
		state.events = step.appendEvents(state.events[:0], events)
	})
	step.restIdle()
	state.entities.endTouches()
	w.moveCamera()
	state.entities.clearJumps()
	state.collided = true
	state.unswept = false
}

// profile runs a stage inside a scope of the profiler.
func (w *World) profile(scope string, stage func()) {
	defer w.Profiler.Scope(scope).End()
	stage()
}
