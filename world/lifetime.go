package world

import "time"

// expire counts a step against each Lifetime, and removes the entities whose time has run out.
func (w *World) expire(delta time.Duration) {
	entities := &w.WorldState.entities
	for _, id := range w.scratch.step.integrator.withLifetime {
		if !entities.alive(id) { // it went with its parent
			continue
		}
		e := entities.entity(id.index())
		if e.Lifetime > delta {
			e.Lifetime -= delta
			continue
		}
		e.Lifetime = 0
		w.Remove(id)
	}
}
