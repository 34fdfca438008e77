package world

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/profile"
)

// World is a set of entities. The zero World is empty and ready to use. Do not
// copy one that is in use.
type World struct {
	Gravity  motion.Vec // units a second squared; see Entity.GravityScale
	Camera   Camera
	Profiler *profile.Profiler `steptest:"-"` // may be nil

	pages []*[pageSize]Entity // never moved, so that pointers stay valid
	slots []slot              // one for each place in pages
	order []ID                // in order of spawning; holds the dead until Move
	dead  []int32             // slots removed since Move
	free  []int32             // slots to use again
	fresh []ID                // spawned or teleported since the latest step

	active  bitset // the slots that are alive and not gliding
	loose   bitset // those that can move between steps: held, or with a parent
	gliders gliders

	seconds  float64 // the length of the latest tick
	view     view
	overlaps []overlap // of triggers, sorted
	events   []Event

	followers []int32      `steptest:"-"`
	falling   []int32      `steptest:"-"`
	adopted   []ID         `steptest:"-"`
	found     bitset       `steptest:"-"`
	edits     []edit       `steptest:"-"` // by slot
	touched   []overlap    `steptest:"-"`
	crossings []crossing   `steptest:"-"`
	solver    solver       `steptest:"-"`
	layers    []layerCount `steptest:"-"`
}

const pageSize = 256

// ID names an entity. It is safe to keep: once the entity is removed, it names
// nothing, as the zero ID does.
type ID struct {
	index      int32
	generation uint32 // odd, like that of a slot in use
}

func (id ID) compare(other ID) int {
	return cmp.Or(cmp.Compare(id.index, other.index), cmp.Compare(id.generation, other.generation))
}

// slot is what the world keeps about an entity besides its fields.
type slot struct {
	generation uint32 // goes up on Spawn and on Remove
	fresh      bool   // in World.fresh
	solid      bool   // it had a body in the latest step
	grounded   bool
	held       bool // the game has had a pointer to it
	gliding    gliding
	place      int32 // in its lane if it glides, or among the solver's movers
	parent     ID    // Entity.Parent as last accepted
	before     pose  // local, at the end of the last tick but one
	after      pose  // local, at the end of the last tick

	at                    motion.Vec // in the world, where its body's next sweep begins
	carrier               ID         // the kinematic body that it rides
	child, elder, younger ID         // its youngest child, and its siblings
}

func (s *slot) alive() bool { return s.generation&1 == 1 }

func (s *slot) dropBody() { s.solid, s.grounded, s.carrier = false, false, ID{} }

func (w *World) entity(i int32) *Entity { return &w.pages[uint32(i)/pageSize][uint32(i)%pageSize] }

func (w *World) alive(id ID) bool {
	return id != ID{} && int(id.index) < len(w.slots) && w.slots[id.index].generation == id.generation
}

// Spawn adds an entity, or reports which of its fields is bad. One with a Path
// begins on it.
func (w *World) Spawn(e Entity) (ID, error) {
	if e.Path != nil {
		e.followPath()
	}
	if err := e.validate(); err != nil {
		return ID{}, err
	}
	if e.Parent != (ID{}) && !w.alive(e.Parent) {
		return ID{}, fmt.Errorf("world: Parent is %v; want a live entity or the zero ID", e.Parent)
	}
	i := w.takeSlot()
	id := ID{i, w.slots[i].generation + 1}
	w.slots[i] = slot{generation: id.generation}
	*w.entity(i) = e
	w.order = append(w.order, id)
	w.link(id, e.Parent)
	if w.active.add(i); e.Parent != (ID{}) {
		w.loose.add(i)
	}
	w.cut(id, (*World).anchor)
	return id, nil
}

func (w *World) takeSlot() int32 {
	if last := len(w.free) - 1; last >= 0 {
		i := w.free[last]
		w.free = w.free[:last]
		return i
	}
	if len(w.slots)%pageSize == 0 {
		w.pages = append(w.pages, new([pageSize]Entity))
	}
	w.slots = append(w.slots, slot{})
	return int32(len(w.slots) - 1)
}

// Get returns an entity, or nil if it is dead. The pointer is valid until the
// first step after the entity's removal.
func (w *World) Get(id ID) *Entity {
	if !w.alive(id) {
		return nil
	}
	return w.hold(id.index)
}

// Copy is [World.Get] for reading, and reports whether the entity is alive. See
// [World.Copies] for when to prefer it.
func (w *World) Copy(id ID) (Entity, bool) {
	if !w.alive(id) {
		return Entity{}, false
	}
	return *w.current(id.index), true
}

// Remove removes an entity and all below it. It is safe at any time, and does
// nothing to a dead ID.
func (w *World) Remove(id ID) {
	if !w.alive(id) {
		return
	}
	s := &w.slots[id.index]
	for s.child != (ID{}) {
		if child := s.child; w.entity(child.index).Parent == id {
			w.Remove(child)
		} else { // it was given another parent since the latest step
			w.unlink(child)
			w.cut(child, (*World).anchor)
		}
	}
	w.unlink(id)
	w.land(id.index)
	w.active.remove(id.index)
	w.loose.remove(id.index)
	w.dropMover(id)
	s.generation++
	w.dead = append(w.dead, id.index)
}

// recycle frees the slots of the dead. It waits for a step so that a pointer to
// an entity that was just removed does not come to mean another.
func (w *World) recycle() {
	if len(w.dead) == 0 {
		return
	}
	for _, i := range w.dead {
		*w.entity(i) = Entity{}
	}
	w.free, w.dead = append(w.free, w.dead...), w.dead[:0]
	w.order = slices.DeleteFunc(w.order, func(id ID) bool { return !w.alive(id) })
}

// All yields the entities in the order of their spawning. The loop may remove
// any of them, and may spawn more, which it will not see. It must not step.
func (w *World) All() iter.Seq2[ID, *Entity] {
	return func(yield func(ID, *Entity) bool) {
		for id := range w.living() {
			if !yield(id, w.hold(id.index)) {
				return
			}
		}
	}
}

// Copies is [World.All] for a loop that only reads, removes or teleports. Prefer it
// in a large world. Once Get or All has given out a pointer to an entity, every step
// and every query has to look at it for changes.
func (w *World) Copies() iter.Seq2[ID, Entity] {
	return func(yield func(ID, Entity) bool) {
		for id := range w.living() {
			if !yield(id, *w.current(id.index)) {
				return
			}
		}
	}
}

// living yields the entities as they are stored, so a glider's motion may be out of date.
func (w *World) living() iter.Seq2[ID, *Entity] {
	return func(yield func(ID, *Entity) bool) {
		for _, id := range w.order {
			if w.alive(id) && !yield(id, w.entity(id.index)) {
				return
			}
		}
	}
}

// Len returns the number of entities.
func (w *World) Len() int { return len(w.slots) - len(w.free) - len(w.dead) }

// OnGround reports whether, in the latest step, a dynamic body rested on a surface
// within about 45° of level. Down is the way of World.Gravity, or +Y if that is zero.
func (w *World) OnGround(id ID) bool { return w.alive(id) && w.slots[id.index].grounded }
