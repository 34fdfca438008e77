package physics

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/motion"
)

const (
	// timeToSleep is how long a body must be still, in seconds.
	timeToSleep = 0.5

	// stillShare is how far a body may creep in that time, as a share of its size, if it
	// touches other dynamic bodies. A body on its own must not move at all.
	stillShare       = 0.05
	buriedStillShare = 0.2 // in a pile
)

// Wake makes the next step work on a body, and starts its time to sleep afresh.
func (w *World) Wake(i int32) {
	b := w.edit(i)
	b.StillFor = 0
	b.BuriedFor = 0
	b.StillAt = b.Pos
	if b.Awake {
		return
	}
	b.Awake = true
	w.awake = append(w.awake, i)
	if b.Accel != (motion.Vec{}) {
		w.scratch.unpushed = append(w.scratch.unpushed, i)
	}
	if b.kept != nil {
		b.firstContact, b.contactCount = int32(len(w.Contacts)), int32(len(b.kept.list))
		w.Contacts = append(w.Contacts, b.kept.list...)
		b.kept = nil
	}
}

// Woken returns the bodies that have woken since the latest step, which the caller must push.
// Some may have no Owner. The step itself accelerates any body that wakes after this call.
func (w *World) Woken() []int32 {
	w.scratch.unpushed = w.scratch.unpushed[:0]
	return w.awake[w.stayedAwake:]
}

// wakeInStep wakes a body, if it sleeps, as it would be by now had it never slept.
func (w *World) wakeInStep(i int32) {
	b := &w.Bodies[i]
	if b.Awake {
		return
	}
	w.Wake(i)
	if w.scratch.solved { // its supports would have cancelled its acceleration
		b.weight = b.Accel.Scale(w.seconds).Len()
		b.standing, b.onRamp = b.Supported, b.WasOnRamp
	} else {
		w.pushUnpushed()
	}
	w.refit(i)
}

// pushUnpushed accelerates the bodies that woke too late for their Push. Without its weight,
// a body would neither ride a lift that starts down nor fall when its ground goes.
func (w *World) pushUnpushed() {
	s := &w.scratch
	for len(s.unpushed) > 0 {
		last := len(s.unpushed) - 1
		i := s.unpushed[last]
		s.unpushed = s.unpushed[:last]
		b := &w.Bodies[i]
		if b.Kind != Dynamic { // it has been removed or changed
			continue
		}
		gain := b.Accel.Scale(w.seconds)
		fall := gain.Scale(w.seconds / 2)
		w.Push(i, b.move.Add(fall), b.drift, b.Vel.Add(gain), gain)
		w.carry(i, 0, motion.Vec{}, fall)
	}
}

// wakeTouching wakes the bodies that a body may be holding up or holding back.
func (w *World) wakeTouching(b *Body) {
	switch {
	case b.Tiles != nil:
		size := motion.V(mul(float64(b.Tiles.Columns), b.Tiles.Size.X), mul(float64(b.Tiles.Rows), b.Tiles.Size.Y))
		w.wakeWithin(box{b.Pos, b.Pos.Add(size)})
	case !b.Trigger:
		w.wakeWithin(boxAlong(b.Pos, b.Pos, b.Shape.Extent()))
	}
}

// wakeWithin wakes the sleepers at a box, and the triggers that could detect a tile there.
func (w *World) wakeWithin(bounds box) {
	for _, i := range w.near(bounds) {
		b := &w.Bodies[i]
		if reach := b.reach(); !b.Awake && (b.Kind == Dynamic || b.Kind == Kinematic && b.Trigger) && reach.touches(&bounds) {
			w.Wake(i)
		}
	}
}

// endMove puts a body at the end of its move, and counts the time that it has been still.
func (w *World) endMove(b *Body) {
	origin := w.origin(b)
	b.Pos = b.at(1)
	b.Travel = b.Pos.Sub(origin)
	b.Rising = b.Vel.Dot(w.up) > still
	b.WasOnRamp = b.onRamp || b.WasOnRamp && b.weight == 0
	if b.Kind != Dynamic {
		b.Awake = b.Travel != motion.Vec{}
		if !b.Awake {
			b.Vel = motion.Vec{}
		}
		return
	}
	tolerance := slop
	if b.buried {
		tolerance = mul(buriedStillShare, b.size)
	} else if b.crowded {
		tolerance = mul(stillShare, b.size)
	}
	creep := b.Pos.Sub(b.StillAt)
	b.StillFor += w.seconds
	if !(math.Abs(creep.X) <= tolerance && math.Abs(creep.Y) <= tolerance) || b.disturbed {
		b.StillAt = b.Pos
		b.StillFor = 0
	}
	if b.StillFor >= timeToSleep && b.rank == 0 && !b.crowded && !b.hasSpeed() {
		w.sleep(b)
	}
}

func (b *Body) hasSpeed() bool { return b.Vel.Dot(b.Vel) > still*still }

// keptContacts are those of a sleeper in a stack, from which the solver starts again when it
// wakes. They never change, so a snapshot copies one pointer.
type keptContacts struct {
	_    walk.IsConstant
	list []Contact
}

func (w *World) sleep(b *Body) {
	if b.crowded && !b.buried && b.contactCount > 0 {
		b.kept = &keptContacts{list: slices.Clone(w.contactsOf(b))}
	}
	b.Awake = false
	b.Vel = motion.Vec{}
	b.Travel = motion.Vec{}
	b.Rising = false
	b.Overruled = 0
	b.contactCount = 0
}

// sleepIslands puts to sleep each group of touching bodies in which all are still. Only a heap
// may fall asleep while some of it has speed, since a heap never quite stops.
func (w *World) sleepIslands() {
	s := &w.scratch
	anyReady := false
	for _, i := range s.ranked {
		anyReady = anyReady || w.Bodies[i].StillFor >= timeToSleep
	}
	if !anyReady {
		return
	}
	// This is a union-find over ranks. Rank 0 is the root of every island that stays awake.
	islands := resized(s.islands, len(s.ranked)+1)
	s.islands = islands
	islands[0] = 0
	for k, i := range s.ranked {
		islands[k+1] = int32(k+1) * int32(bit(w.Bodies[i].StillFor >= timeToSleep))
	}
	constraints := s.solver.constraints[:s.solver.dynamic]
	for k := range constraints {
		if c := &constraints[k]; islands[c.a] != islands[c.b] {
			unite(islands, c.a, c.b)
		}
	}
	if !flatten(islands) {
		return
	}
	s.heaps = zeroed(s.heaps, len(islands))
	for _, i := range s.ranked {
		if b := &w.Bodies[i]; b.buried {
			s.heaps[islands[b.rank]] = true
		}
	}
	for _, i := range s.ranked {
		b := &w.Bodies[i]
		if root := findRoot(islands, b.rank); b.hasSpeed() && !s.heaps[root] {
			islands[root] = 0
		}
	}
	for _, i := range s.ranked {
		if b := &w.Bodies[i]; findRoot(islands, b.rank) != 0 {
			w.sleep(b)
		}
	}
}
