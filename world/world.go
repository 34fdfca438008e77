package world

import (
	"fmt"
	"iter"
	"time"

	"github.com/evenstep/evenstep/internal/fade"
	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/profile"
	"github.com/evenstep/evenstep/world/internal/physics"
)

// World is a set of entities. The zero World is empty and ready to use. Do not
// copy one that is in use.
type World struct {
	_ walk.Hooks[World, walkHooks]

	// WorldState is exported only for encoding/json and encoding/gob. It comes first, so
	// that a save which it refuses has changed no other field.
	WorldState state `evenstep:"inline"`

	Gravity  motion.Vec // units a second squared; see Entity.GravityScale
	Camera   Camera
	Profiler *profile.Profiler `evenstep:"-" json:",omitempty"` // may be nil

	scratch scratch `evenstep:"-"`
}

// state is all that a world carries from one step to the next, besides its
// exported fields.
type state struct {
	entities  store
	physics   physics.World
	gravity   motion.Vec // of the latest step
	events    []Event    // of the latest step
	camera    cameraHistory
	zoom      fade.Watch // of Camera.Zoom
	shake     shake
	particles particles
	flashes   flashes
	seconds   float64       // the length of the latest step
	elapsed   time.Duration // of all steps; it is only drawn
	collided  bool          // Collide has run since the latest Move

	sortedLayers []int // in rising order; see World.SortByY

	// unswept is set from Move to Collide, while the scratch holds moves that a save would lose.
	unswept bool
}

// scratch is working memory, kept so that a step allocates nothing. Between steps
// it can be zeroed with no change to any result. From Move to Collide it holds
// the moves that are still to be swept.
type scratch struct {
	step       bodyStep
	querySlots []int32
	layers     spriteLayers
	families   familyDraw
	ySorter    ySorter
	viewer     *viewer // nil until the world is hashed or compared
}

// ID names an entity. It is safe to keep: once the entity is removed, it names
// nothing, as the zero ID does.
type ID struct {
	// IDState is exported only for encoding/json and encoding/gob.
	IDState idState `evenstep:"inline"`
}

type idState struct {
	index      int32  // of its slot
	generation uint32 // odd, like that of a slot in use
}

func newID(index int32, generation uint32) ID { return ID{idState{index, generation}} }

func (id ID) index() int32       { return id.IDState.index }
func (id ID) generation() uint32 { return id.IDState.generation }

// String makes an ID print as its two numbers in one pair of braces.
func (s idState) String() string { return fmt.Sprint(s.index, s.generation) }

// Spawn adds an entity, or reports which of its fields is bad. An entity with a
// Path begins on that path.
// To grow an entity from nothing, spawn it with a Scale of 1 and then set that to 0.
func (w *World) Spawn(e Entity) (ID, error) {
	if e.Path != nil {
		e.followPath()
	}
	if err := e.validate(); err != nil {
		return ID{}, err
	}
	if e.Parent != (ID{}) && !w.WorldState.entities.alive(e.Parent) {
		return ID{}, fmt.Errorf("world: Parent is %v; want a live entity or the zero ID", e.Parent)
	}
	return w.WorldState.entities.add(&e), nil
}

// Get returns an entity, or nil if it is dead. The pointer may be kept and written through until
// the first step after the entity's removal. After a save is loaded into the world, it means the
// loaded entity in the same place. To find such writes, each step, query and hash compares the
// entity for the rest of its life; in a large level, [World.Copy] and [World.Set] avoid that cost.
func (w *World) Get(id ID) *Entity {
	if !w.WorldState.entities.alive(id) {
		return nil
	}
	return w.WorldState.entities.takePointer(id.index())
}

// Copy is [World.Get] for reading, and reports whether the entity is alive. A copy has a Path
// and an Animation of its own, which are allocated, so it can be changed or spawned.
func (w *World) Copy(id ID) (Entity, bool) {
	if !w.WorldState.entities.alive(id) {
		return Entity{}, false
	}
	return w.copyOf(id), true
}

// Set replaces an entity's fields, as a write through [World.Get] would, or reports which of
// them is bad. It does nothing to a dead ID.
func (w *World) Set(id ID, e Entity) error {
	if !w.WorldState.entities.alive(id) {
		return nil
	}
	if err := e.validate(); err != nil {
		return err
	}
	entities := &w.WorldState.entities
	*entities.edit(id.index()) = e
	if w.WorldState.unswept {
		entities.resting.setLate = append(entities.resting.setLate, id)
	}
	return nil
}

func (w *World) copyOf(id ID) Entity {
	e := *w.WorldState.entities.synced(id.index())
	if e.Path != nil {
		e.Path = new(*e.Path)
	}
	if e.Animation != nil {
		e.Animation = new(*e.Animation)
	}
	return e
}

// Remove removes an entity and its descendants. It is safe at any time, and does
// nothing to a dead ID.
func (w *World) Remove(id ID) {
	state := &w.WorldState
	if !state.entities.alive(id) {
		return
	}
	before := len(state.entities.removed)
	state.entities.remove(id)
	step := w.bodyStep()
	for _, i := range state.entities.removed[before:] {
		step.removeBody(&state.entities.slots[i])
	}
}

// All yields the entities in the order of their spawning. The loop may remove
// any of them, and may spawn more, which it will not see. It must not step.
func (w *World) All() iter.Seq2[ID, *Entity] {
	return func(yield func(ID, *Entity) bool) {
		for id := range w.WorldState.entities.all() {
			if !yield(id, w.WorldState.entities.takePointer(id.index())) {
				return
			}
		}
	}
}

// Has reports whether an entity is alive.
func (w *World) Has(id ID) bool { return w.WorldState.entities.alive(id) }

// IDs is [World.All] without the entities. It copies nothing.
func (w *World) IDs() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for id := range w.WorldState.entities.all() {
			if !yield(id) {
				return
			}
		}
	}
}

// Copies is [World.All] with a [World.Copy] of each entity in place of a pointer. Prefer it in
// a large world.
func (w *World) Copies() iter.Seq2[ID, Entity] {
	return func(yield func(ID, Entity) bool) {
		for id := range w.WorldState.entities.all() {
			if !yield(id, w.copyOf(id)) {
				return
			}
		}
	}
}

// Len returns the number of entities.
func (w *World) Len() int { return w.WorldState.entities.count() }

// OnGround reports whether, in the latest step, a dynamic body rested on a surface
// within about 45° of level. Down is the direction of World.Gravity, or +Y if that is zero.
func (w *World) OnGround(id ID) bool { return w.Touching(id).Ground != ID{} }

// WorldPos returns an entity's centre in the world, through all its parents, or
// the zero Vec if it is dead.
func (w *World) WorldPos(id ID) motion.Vec {
	if !w.WorldState.entities.alive(id) {
		return motion.Vec{}
	}
	return w.WorldState.entities.worldPose(id.index()).pos
}

// Teleport sets an entity's Pos in one jump: neither the entity nor its children
// hit anything on the way, or are drawn on the way. It does nothing if the entity
// is dead or pos is not finite. An entity with a Path is back on that path at the
// start of the next step, wherever pos is.
//
// After a spawn or a teleport, setting Pos is a teleport too, until the next step. To teleport along
// a path, set the path's Travelled, and then teleport to the path's Pos.
func (w *World) Teleport(id ID, pos motion.Vec) {
	if entities := &w.WorldState.entities; entities.alive(id) && finite(pos) {
		entities.edit(id.index()).Pos = pos
		entities.markJump(id, entities.startFromCurrentPose)
	}
}
