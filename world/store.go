package world

import (
	"iter"
	"slices"

	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/motion"
)

const (
	pageSize        = walk.BlockLen // entities, in about 12 KB, so that a world with only a few is small
	maxPagesAtATime = 32            // see addPages
)

// store holds the entities. Each lives in a numbered slot, which is used again
// after the entity is removed. Every int32 that names an entity is a slot's number.
type store struct {
	_ walk.Hooks[store, storeHooks]

	pages []*[pageSize]Entity `walk:"tracked"` // never moved, so that the game's pointers stay valid
	slots []slot              `walk:"tracked"` // one for each place in pages that has been used
	order []ID                `walk:"tracked"` // in order of spawning; may include some that have been removed

	changes storeChanges

	removed []int32 `walk:"length"` // since the latest Move
	unused  []int32 `walk:"length"` // ready to be used again
	jumped  []ID    `walk:"length"` // spawned, teleported or reparented since the latest Collide

	// A living entity is in exactly one of these three.
	fast     fastPath
	slowPath bitset
	resting  restingSet

	freeBodies bitset // a part of slowPath; see freebody.go

	kept *keptPointers // nil until there is a page

	// cancelledMoves has the entities that jumped or were removed since the latest
	// Move began. The solver does not sweep the moves that it was given for them.
	cancelledMoves bitset
}

// slot is what the store keeps about an entity besides the entity's own fields.
type slot struct {
	generation  uint32 // goes up on Spawn and on Remove
	jumped      bool   // it is in store.jumped
	startedAsIs bool   // its latest jump set sweepStart from the poses as they were then
	resting     bool
	pushLater   bool // its body is pushed in Collide, since its place is not known before
	touched     bool // it is in restingSet.touched
	fastList    fastList
	fastIndex   int32 // its place in that list
	parent      ID    // Entity.Parent as last accepted

	body        int32 // in physics.World.Bodies, counted from 1
	restingHash uint64

	// The local poses at the two ends of the latest step. Drawing blends them.
	before, after pose

	zeros zeroHistory

	sweepStart pose // in world space, where its body begins after a jump within a step

	// Children form a doubly linked list, with the latest added first.
	firstChild, nextSibling, prevSibling ID
}

func (s *slot) alive() bool { return s.generation&1 == 1 }

func (st *store) alive(id ID) bool {
	return id != ID{} && int(id.index()) < len(st.slots) && st.slots[id.index()].generation == id.generation()
}

func (st *store) count() int { return len(st.slots) - len(st.unused) - len(st.removed) }

// entity returns an entity as it is stored. On the fast path its Pos, Vel and
// Angle are out of date; use synced to read those.
func (st *store) entity(i int32) *Entity { return &st.pages[uint32(i)/pageSize][uint32(i)%pageSize] }

// synced returns an entity with its fields, and its slot's poses, up to date.
func (st *store) synced(i int32) *Entity {
	e := st.entity(i)
	if s := &st.slots[i]; s.fastList != notFast {
		st.fast.sync(s, e)
	}
	return e
}

// all yields the living entities as they are stored, in order of spawning.
func (st *store) all() iter.Seq2[ID, *Entity] {
	return func(yield func(ID, *Entity) bool) {
		for _, id := range st.order {
			if st.alive(id) && !yield(id, st.entity(id.index())) {
				return
			}
		}
	}
}

// edit returns an entity for a change that the next step will read.
func (st *store) edit(i int32) *Entity {
	st.moveToSlowPath(i)
	st.touch(i)
	return st.entity(i)
}

// add stores a copy of a valid entity.
func (st *store) add(e *Entity) ID {
	i := st.allocateSlot()
	id := newID(i, st.slots[i].generation+1)
	st.slots[i] = slot{generation: id.generation(), touched: st.slots[i].touched}
	st.slots[i].zeros.observe(e)
	*st.entity(i) = *e
	st.changes.order.Mark(int32(len(st.order)))
	st.order = append(st.order, id)
	st.link(id, e.Parent)
	st.slowPath.add(i)
	st.markJump(id, st.startFromCurrentPose)
	return id
}

func (st *store) allocateSlot() int32 {
	if last := len(st.unused) - 1; last >= 0 {
		i := st.unused[last]
		st.unused = st.unused[:last]
		st.changes.mark(i)
		return i
	}
	if len(st.slots) == len(st.pages)*pageSize {
		st.addPages()
	}
	st.changes.mark(int32(len(st.slots)))
	st.slots = append(st.slots, slot{})
	return int32(len(st.slots) - 1)
}

// addPages doubles the number of pages, up to a limit, in one block of memory. With
// pages allocated singly, a step over 100,000 entities takes twice as long.
func (st *store) addPages() {
	if st.kept == nil {
		st.kept = new(keptPointers)
	}
	block := make([][pageSize]Entity, min(max(len(st.pages), 1), maxPagesAtATime))
	for i := range block {
		st.changes.pages.Mark(int32(len(st.pages)))
		st.pages = append(st.pages, &block[i])
	}
}

// remove removes a living entity and its descendants.
func (st *store) remove(id ID) {
	s := &st.slots[id.index()]
	for s.firstChild != (ID{}) {
		child := s.firstChild
		if st.entity(child.index()).Parent == id {
			st.remove(child)
		} else { // the game gave it another parent since the latest step
			st.unlink(child)
			st.markJump(child, st.startFromCurrentPose)
		}
	}
	st.unlink(id)
	st.moveToSlowPath(id.index())
	st.activateOne(id.index())
	st.slowPath.remove(id.index())
	st.freeBodies.remove(id.index())
	st.cancelledMoves.add(id.index())
	s.generation++
	st.removed = append(st.removed, id.index())
}

// beginStep recycles slots, moves the fast path's entities, and readies the others to be moved.
func (st *store) beginStep(seconds float64) {
	st.touchWritten()
	st.recycleSlots()
	st.fast.beginStep(seconds)
	st.restartJumped()
	st.cancelledMoves.clear()
}

// recycleSlots frees the slots of removed entities. That waits for a step, so that a
// pointer to an entity that was just removed does not come to mean another.
func (st *store) recycleSlots() {
	if len(st.removed) == 0 {
		return
	}
	for _, i := range st.removed {
		*st.entity(i) = Entity{}
		st.changes.mark(i)
	}
	st.unused = append(st.unused, st.removed...)
	st.removed = st.removed[:0]
	// Waiting until a quarter are dead keeps one removal from costing as much as the world.
	if 4*st.count() < 3*len(st.order) {
		st.order = slices.DeleteFunc(st.order, func(id ID) bool { return !st.alive(id) })
		st.changes.order.MarkAll()
	}
}

// moveToFastPath hands an entity to the fast path, from the start of this step.
func (st *store) moveToFastPath(i int32, gravity motion.Vec) {
	st.slots[i].before = st.slots[i].after
	st.fast.add(st.slots, i, st.entity(i), gravity)
	st.slowPath.remove(i)
}

// moveToSlowPath takes an entity off the fast path, if it is on it.
func (st *store) moveToSlowPath(i int32) {
	s := &st.slots[i]
	if s.fastList == notFast {
		return
	}
	st.fast.sync(s, st.entity(i))
	st.fast.remove(st.slots, i)
	st.slowPath.add(i)
}

// noteNewGravity empties the fast path, whose accelerations include the old gravity, and makes
// the next step read each entity that falls.
func (st *store) noteNewGravity() {
	for _, owners := range [...][]int32{st.fast.linear.owners, st.fast.accelerated.owners} {
		for _, i := range slices.Backward(owners) {
			st.moveToSlowPath(i)
		}
	}
	for id, e := range st.all() {
		if e.GravityScale != 0 {
			st.touch(id.index())
		}
	}
}
