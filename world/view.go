package world

import (
	"image"
	"maps"

	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/physics"
)

// walkHooks tells snapshots, hashes and the checker about a World.
type walkHooks struct{}

// View returns the world as the game sees it.
func (walkHooks) View(w *World) any { return w.viewer().update() }

// Lent returns an entity that Get or All has given out.
func (walkHooks) Lent(w *World, i int) (entity any, slot int) {
	st := &w.WorldState.entities
	if st.kept == nil || i >= len(st.kept.given) {
		return nil, 0
	}
	given := st.kept.given[i].slot
	if int(given) >= len(st.slots) { // a Restore has taken it away, so return one that nothing points to
		return &st.kept.atRest[i], int(given)
	}
	return st.entity(given), int(given)
}

func (w *World) viewer() *viewer {
	// A world that was copied by assignment must not share its view with the original.
	if w.scratch.viewer == nil || w.scratch.viewer.world != w {
		w.scratch.viewer = &viewer{world: w, view: view{Entities: map[string][]Entity{}}}
	}
	return w.scratch.viewer
}

// view is what is compared of a world. How the world stores an entity depends on when the
// game looked at it, which may differ between runs and changes nothing. The names of the
// fields are in users' paths.
type view struct {
	Gravity  motion.Vec
	Camera   Camera
	Entities map[string][]Entity `walk:"named"` // by name, in the order of spawning

	IDs           []ID          `walk:"exact"` // in the order of spawning
	ScaledToZero  []ID          `walk:"exact"` // those whose Scale of 0 does not mean 1, in that order too
	DynamicBodies []dynamicView `walk:"exact"` // in that order too
	Overlaps      []triggerPair `walk:"exact"`
	Events        []Event       `walk:"exact"`
}

// triggerPair is a trigger and a body in it.
type triggerPair struct{ trigger, body ID }

// dynamicView is what a dynamic body carries to the next step besides its entity's fields.
type dynamicView struct {
	ID     ID
	Asleep bool

	OnGround   bool
	Ground     ID
	GroundTile image.Point
	Supported  bool // it stands on something immovable, or on a stack that does
}

// viewer builds a world's view or its summary, and keeps the memory for the next.
type viewer struct {
	world *World
	view  view

	summary    summary
	pageHashes walk.PageSum
	links      []entityLinks // of one page
}

func (v *viewer) update() *view {
	w := v.world
	v.view.Gravity = w.Gravity
	v.view.Camera = w.Camera
	v.view.Events = w.WorldState.events
	v.listEntities(&w.WorldState.entities)
	v.listOverlaps(w.WorldState.physics.Overlaps)
	v.listDynamicBodies()
	return &v.view
}

func (v *viewer) listOverlaps(overlaps []physics.Overlap) {
	v.view.Overlaps = v.view.Overlaps[:0]
	for _, o := range overlaps {
		v.view.Overlaps = append(v.view.Overlaps, triggerPair{trigger: idOf(o.Trigger), body: idOf(o.Body)})
	}
}

func (v *viewer) listDynamicBodies() {
	state := &v.world.WorldState
	v.view.DynamicBodies = v.view.DynamicBodies[:0]
	for _, id := range v.view.IDs {
		s := &state.entities.slots[id.index()]
		if s.body == 0 || state.physics.Bodies[s.body-1].Kind != physics.Dynamic {
			continue
		}
		body, touching := &state.physics.Bodies[s.body-1], v.world.Touching(id)
		v.view.DynamicBodies = append(v.view.DynamicBodies, dynamicView{
			ID: id, Asleep: !body.Awake, Supported: body.Supported,
			OnGround: touching.Ground != ID{}, Ground: touching.Ground, GroundTile: touching.GroundTile,
		})
	}
}

// listEntities uses the memory of each name's list again, while there are entities of that name.
func (v *viewer) listEntities(entities *store) {
	byName := v.view.Entities
	for name, list := range byName {
		byName[name] = list[:0]
	}
	v.view.IDs = v.view.IDs[:0]
	v.view.ScaledToZero = v.view.ScaledToZero[:0]
	for id := range entities.all() {
		e := entities.synced(id.index())
		byName[e.Name] = append(byName[e.Name], *e)
		v.view.IDs = append(v.view.IDs, id)
		if entities.slots[id.index()].isScaledToZero(e) {
			v.view.ScaledToZero = append(v.view.ScaledToZero, id)
		}
	}
	maps.DeleteFunc(byName, func(_ string, list []Entity) bool { return len(list) == 0 })
}
