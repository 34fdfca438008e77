package world

import "github.com/evenstep/evenstep/motion"

// fastPath moves the entities that only the world can change, such as particles;
// see canUseFastPath. It keeps their motion in packed lists, so that a step reads
// an eighth of the memory. The results have the same bits as on the slow path.
//
// A list holds each motion as it was at the start of the latest step, since drawing
// needs that too. The end of the step is worked out on demand, by sync.
type fastPath struct {
	linear      packedList[linearMotion]
	accelerated packedList[motion.Body]
	seconds     float64 // the length of the latest step
}

// fastList says which list of the fast path an entity is in.
type fastList uint8

const (
	notFast fastList = iota
	linearList
	acceleratedList
)

// canUseFastPath is false for an entity that the game has a pointer to, since that stays touched.
func canUseFastPath(s *slot, e *Entity) bool {
	return !s.touched && !e.Body.exists() && e.Path == nil && e.Animation == nil && e.Lifetime == 0 &&
		s.parent == ID{} && s.firstChild == ID{}
}

func (f *fastPath) add(slots []slot, i int32, e *Entity, gravity motion.Vec) {
	accel := e.totalAccel(gravity)
	if e.hasConstantVel(accel) {
		slots[i].fastList = linearList
		f.linear.add(slots, i, linearMotion{e.Pos, e.Vel, e.Angle, e.Spin})
	} else {
		slots[i].fastList = acceleratedList
		f.accelerated.add(slots, i, e.motion(accel))
	}
}

func (f *fastPath) remove(slots []slot, i int32) {
	if slots[i].fastList == linearList {
		f.linear.remove(slots, i)
	} else {
		f.accelerated.remove(slots, i)
	}
	slots[i].fastList = notFast
}

// beginStep advances every motion through the previous step, to the start of this
// one. If gravity has changed, the lists must be empty.
func (f *fastPath) beginStep(seconds float64) {
	previous := f.seconds
	linear := f.linear.motions
	for i := range linear {
		linear[i].step(previous)
	}
	accelerated := f.accelerated.motions
	for i := range accelerated {
		accelerated[i].Step(previous)
	}
	f.seconds = seconds
}

// sync writes the result of the latest step into an entity and its slot.
func (f *fastPath) sync(s *slot, e *Entity) {
	if s.fastList == linearList {
		m := f.linear.motions[s.fastIndex]
		s.before.pos, s.before.angle = m.pos, m.angle
		m.step(f.seconds)
		e.Pos, e.Angle = m.pos, m.angle
	} else {
		m := f.accelerated.motions[s.fastIndex]
		s.before.pos, s.before.angle = m.Pos, m.Angle
		m.Step(f.seconds)
		e.Pos, e.Vel, e.Angle = m.Pos, m.Vel, m.Angle
	}
	s.after.pos, s.after.angle = e.Pos, e.Angle
}

// linearMotion is motion with no acceleration, drag or speed limit.
type linearMotion struct {
	pos, vel    motion.Vec
	angle, spin float64
}

func (m *linearMotion) step(seconds float64) {
	m.pos = m.pos.Add(m.vel.Scale(seconds))
	m.angle += mul(m.spin, seconds)
}

// packedList holds the motions of some entities, in no order and with no gaps. It
// keeps slot.fastIndex up to date.
type packedList[T any] struct {
	motions []T
	owners  []int32 // the slot of each motion
}

func (l *packedList[T]) add(slots []slot, owner int32, m T) {
	slots[owner].fastIndex = int32(len(l.owners))
	l.motions = append(l.motions, m)
	l.owners = append(l.owners, owner)
}

// remove fills the gap with the last motion.
func (l *packedList[T]) remove(slots []slot, owner int32) {
	gap := slots[owner].fastIndex
	last := len(l.owners) - 1
	slots[l.owners[last]].fastIndex = gap
	l.motions[gap] = l.motions[last]
	l.owners[gap] = l.owners[last]
	l.motions = l.motions[:last]
	l.owners = l.owners[:last]
}
