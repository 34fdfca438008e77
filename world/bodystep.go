package world

import (
	"slices"
	"time"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/physics"
)

// moveStart is where an entity was, and how fast, before a step moved it.
type moveStart struct{ pos, vel motion.Vec }

// bodyStep joins the entities to their bodies for one step. Package physics does the rest.
type bodyStep struct {
	stepInput
	entities   *store
	physics    *physics.World
	integrator integrator

	starts []moveStart // by body
	free   []int32     // the slots in store.freeBodies
}

func (w *World) bodyStep() *bodyStep {
	r, state := &w.scratch.step, &w.WorldState
	r.stepInput = stepInput{gravity: w.Gravity, seconds: state.seconds}
	r.entities = &state.entities
	r.physics = &state.physics
	return r
}

// bodyOf returns the body of a slot, or nil.
func (r *bodyStep) bodyOf(s *slot) *physics.Body {
	if s.body == 0 {
		return nil
	}
	return &r.physics.Bodies[s.body-1]
}

// moveEntities integrates each active entity, and pushes the bodies of those with no family.
func (r *bodyStep) moveEntities(delta time.Duration) {
	st := r.entities
	st.beginStep(r.seconds)
	r.physics.BeginStep()
	r.readEdits()
	r.integrator.reset()
	r.starts = grown(r.starts, len(r.physics.Bodies))
	for i := range st.slowPath.except(&st.freeBodies) {
		s, e := &st.slots[i], st.entity(i)
		if canUseFastPath(s, e) && !e.isIdle(r.gravity) {
			st.moveToFastPath(i, r.gravity)
			continue
		}
		if e.Animation != nil {
			e.Animation.Advance(delta)
		}
		body := r.bodyOf(s)
		asleep := isAsleep(body)
		pos, vel := e.Pos, e.Vel
		r.integrator.moveEntity(newID(i, s.generation), s, e, &r.stepInput, asleep)

		s.pushLater = !isRoot(s, e) || s.inFamily() || e.Path != nil
		if body == nil {
			continue
		}
		r.starts[s.body-1] = moveStart{pos, vel}
		switch {
		case s.pushLater || asleep:
		case !finite(e.Pos):
			r.removeBody(s)
		case body.Kind == physics.Dynamic:
			r.physics.Push(s.body-1, e.Pos.Sub(body.Pos), pos.Sub(body.Pos), e.Vel, e.Vel.Sub(vel))
		default:
			r.moveImmovable(s, e.Pos, motion.Vec{})
		}
	}
	r.moveFreeBodies()
}

// grown returns a slice of a length, with the same contents.
func grown[T any](s []T, length int) []T { return slices.Grow(s, max(length-len(s), 0))[:length] }

// moveImmovable takes a static or kinematic body to a place. Carried is the part of its move
// that a dynamic ancestor makes, which is not passed on to what it hits.
func (r *bodyStep) moveImmovable(s *slot, to, carried motion.Vec) {
	move := to.Sub(r.bodyOf(s).Pos)
	if move == (motion.Vec{}) {
		return
	}
	var vel motion.Vec
	if r.seconds > 0 {
		vel = move.Sub(carried).Scale(1 / r.seconds)
	}
	r.physics.Push(s.body-1, move, move, vel, motion.Vec{})
}

// writeBack gives an entity with no parent its body's results.
func (r *bodyStep) writeBack(body *physics.Body) {
	i := body.Owner.Index
	s, e := &r.entities.slots[i], r.entities.entity(i)
	if !body.Awake {
		r.entities.freeBodies.remove(i)
	}
	if s.resting {
		r.entities.activate(i)
		if e.Pos != s.after.pos || body.Kind == physics.Dynamic && e.Vel != (motion.Vec{}) {
			return // the game has written to it since Move
		}
	}
	if s.parent != (ID{}) {
		return
	}
	if body.Kind == physics.Dynamic {
		e.Pos, e.Vel = body.Pos, body.Vel
		s.after.pos = e.Pos
	}
	body.Pos = e.Pos // a move that is added to a place is rounded
}

func (r *bodyStep) appendEvents(to []Event, events []physics.Event) []Event {
	for k := range events {
		e := &events[k]
		event := Event{Kind: EventKind(e.Kind), A: idOf(e.A), B: idOf(e.B), Pos: e.Pos, Normal: e.Normal, Speed: e.Speed}
		if e.Tile != physics.None && r.entities.alive(event.B) {
			event.Tile = tilePlace(r.entities.entity(event.B.index()).Tiles.grid(), e.Tile)
		}
		to = append(to, event)
	}
	return to
}

func (id ID) owner() physics.Owner {
	return physics.Owner{Index: id.index(), Generation: id.generation()}
}

func idOf(owner physics.Owner) ID { return newID(owner.Index, owner.Generation) }

// restIdle takes out of the step's loop each entity that has not changed, and will not.
func (r *bodyStep) restIdle() {
	for i := range r.entities.slowPath.except(&r.entities.freeBodies) {
		s := &r.entities.slots[i]
		if body := r.bodyOf(s); body != nil && body.Awake {
			if r.entities.isFreeBody(i, body) {
				r.entities.freeBodies.add(i)
			}
			continue
		}
		if !s.resting && s.before == s.after && r.entities.isActivityRoot(s) {
			r.restIfIdle(i, r.ancestryOf(s))
		}
	}
}

func (r *bodyStep) restIfIdle(i int32, above ancestry) {
	s, e := &r.entities.slots[i], r.entities.entity(i)
	sleeps := isAsleep(r.bodyOf(s)) && !e.changesItself()
	if !sleeps && !e.isIdle(r.gravity) || s.before != s.after || s.poseOf(e) != s.after || e.Parent != s.parent {
		return
	}
	below := r.readEdit(i, above) // the game may have written to it since Move
	if body := r.bodyOf(s); body != nil && body.Awake {
		return
	}
	r.entities.rest(i)
	for child := s.firstChild; child != (ID{}); child = r.entities.slots[child.index()].nextSibling {
		r.restIfIdle(child.index(), below)
	}
}
