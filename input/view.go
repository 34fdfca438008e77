package input

import (
	"slices"
	"time"

	"github.com/evenstep/evenstep/motion"
)

// view is the devices as one reader has seen them so far.
type view struct {
	values  [afterAll]float64
	hidden  [afterAll]bool // pressed in a pause, and not let go since
	fingers []finger
	pointer motion.Vec
	pointed bool // the pointer has a place, so it can move from there
	read    int  // events at the head of the queue that this view has had
	stale   bool // the actions may not match the devices
}

type finger struct {
	id     int
	pos    motion.Vec
	hidden bool // it landed in a pause, and counts for nothing until it is lifted
}

// apply changes the devices, and adds the pointer's part to a step's sample.
func (v *view) apply(e Event, sample *Sample) {
	switch e.kind {
	case controlChanged:
		if v.hidden[e.control] = v.hidden[e.control] && e.value >= releaseBelow; !v.hidden[e.control] {
			v.values[e.control] = e.value
		}
	case pointerMoved:
		v.point(e.vec, sample)
	case wheelTurned:
		sample.Wheel = sample.Wheel.Add(e.vec)
	case fingerChanged:
		v.touch(e, sample)
	case focusLost:
		clear(v.values[:])
		clear(v.hidden[:])
		v.fingers = v.fingers[:0]
	}
}

// applyQuietly is apply for what was not meant for this view. It lets go of what
// was let go, and follows the sticks and the pointer, but presses nothing.
func (v *view) applyQuietly(e Event) {
	if _, isStick := e.control.stick(); e.kind == controlChanged && !isStick {
		was := v.values[e.control]
		v.values[e.control], v.hidden[e.control] = min(e.value, was), e.value >= releaseBelow && was < releaseBelow
		return
	}
	fingers := len(v.fingers)
	if v.apply(e, new(Sample)); len(v.fingers) > fingers {
		v.fingers[fingers].hidden = true
	}
}

func (v *view) point(to motion.Vec, sample *Sample) {
	if v.pointed {
		sample.Motion = sample.Motion.Add(to.Sub(v.pointer))
	}
	v.pointer, v.pointed = to, true
}

func (v *view) touch(e Event, sample *Sample) {
	i := slices.IndexFunc(v.fingers, func(f finger) bool { return f.id == e.finger })
	if e.value == 0 {
		if i >= 0 {
			v.fingers = slices.Delete(v.fingers, i, i+1)
			v.pointed = v.pointed && i > 0 // the next finger is elsewhere, and has not moved there
		}
		return
	}
	if i < 0 {
		i, v.fingers = len(v.fingers), append(v.fingers, finger{id: e.finger})
		v.pointed = v.pointed && i > 0
	}
	if v.fingers[i].pos = e.vec; i == 0 {
		v.point(e.vec, sample)
	}
}

// value returns how far a control is pushed, past the dead zone. A stick's dead
// zone is round, so that it does not snap to the axes.
func (v *view) value(c Control, deadZone float64) float64 {
	if c == Touch && slices.ContainsFunc(v.fingers, func(f finger) bool { return !f.hidden }) {
		return 1
	}
	raw := v.values[c]
	length := raw
	if left, ok := c.stick(); ok {
		length = motion.V(max(v.values[left], v.values[left+1]), max(v.values[left+2], v.values[left+3])).Len()
	}
	if length <= deadZone {
		return 0
	}
	return float64(raw / length * min((length-deadZone)/(1-deadZone), 1))
}

// resolve brings the actions of a state into line with the devices.
func (v *view) resolve(s *State, bindings []binding, deadZone float64, ago time.Duration) {
	s.sample.Pointer, v.stale = v.pointer, false
	for _, b := range bindings {
		value := 0.0
		for _, c := range b.controls {
			value = max(value, v.value(c, deadZone))
		}
		for _, f := range v.fingers {
			if b.area != (motion.Rect{}) && !f.hidden && b.area.Contains(f.pos) {
				value = 1
			}
		}
		if value != s.Value(b.action) {
			s.change(Change{b.action, value}, ago)
		}
	}
}
