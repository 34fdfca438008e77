package input

import (
	"math"
	"time"

	"github.com/evenstep/evenstep/internal/ratio"
	"github.com/evenstep/evenstep/motion"
)

// Action is a game's own name for something that the player can do.
type Action string

// Sample is all the input of one step. It names actions, so it means the same under
// any bindings: it is what to record, or to send to a server.
type Sample struct {
	Changes []Change // in order
	Pointer motion.Vec
	Motion  motion.Vec
	Wheel   motion.Vec

	// Carried is how many of Changes, from the first, are actions that were down before
	// this step, such as a key that is held from one level into the next. They become
	// held, but do not count as presses.
	Carried int

	// LastPressed is the control that went down last in this step, bound or not, or 0.
	LastPressed Control

	// Second is a finger that landed on a widget while another had the pointer.
	Second SecondFinger `walk:"unchecked"`

	// Target says what the pointer is on, where a phone shows a menu enlarged. Package app sets it.
	Target Target `json:",omitzero" walk:"unchecked"`
}

// Target names the widget under a finger, since an enlarged menu is laid out otherwise than the
// screen's. It is zero where widgets are shown as they are.
type Target struct {
	Enlarged  bool   // so the pointer's place chooses no widget
	Tentative bool   // the press is on the menu, and may yet scroll it
	Widget    uint16 `walk:"unchecked"` // counts those that can take the focus, from 1; 0 means none
}

// SecondFinger is a finger that works a widget, and neither an action nor the pointer. See
// [Input.Capture]. It is zero in a step with no such finger.
type SecondFinger struct {
	Pos            motion.Vec
	Down           bool // at the end of this step
	Landed, Lifted bool `walk:"unchecked"` // in this step
}

// Change is an action taking a new value, from 0 to 1.
type Change struct {
	Action Action
	Value  float64 `walk:"unchecked"`
}

// State is the input as one step sees it: a tick, or a frame. An action that it
// has never heard of is at rest. The zero State is ready for [State.Apply].
//
// A copy of a State is independent of the original. Neither copying nor stepping
// allocates, except in a step with over 64 changes, and when an action after the
// first 64 is pressed, moved or released.
type State struct {
	// InputState is exported only for encoding/json and encoding/gob.
	InputState stepState `evenstep:"inline" walk:"unchecked"`
}

type stepState struct {
	sample      Sample // without its Changes
	changes     changeList
	actions     actionTable
	before, now time.Duration // the step's two ends
}

type actionState struct {
	name              Action
	value             float64
	presses, releases int // in this step
	pressedAt         time.Duration
	releasedAt        time.Duration
	held              bool
	buffered          bool // the last press has not been taken
}

// An analog action is held from one threshold down to a lower one, so that a
// stick resting near the line does not chatter.
const pressAbove, releaseBelow = 0.5, 0.4

// Apply makes s the state after one more step, of length delta, with that input.
// [Input] does this itself; call it for samples that were recorded or received.
//
// A sample from a network may hold anything. A value outside 0 to 1 counts as the
// nearer of those, and NaN as 0. A Pointer that is not finite stays where it was,
// and such a Motion or Wheel counts as none. [State.Sample] gives what was applied.
func (s *State) Apply(sample Sample, delta time.Duration) {
	state := &s.InputState
	state.begin(delta, sample.Changes)
	state.sample.Pointer = finiteOr(sample.Pointer, state.sample.Pointer)
	state.sample.Motion = finiteOr(sample.Motion, motion.Vec{})
	state.sample.Wheel = finiteOr(sample.Wheel, motion.Vec{})
	if sample.LastPressed.valid() {
		state.sample.LastPressed = sample.LastPressed
	}
	state.sample.Target = sample.Target
	state.sample.Second = sample.Second
	state.sample.Second.Pos = finiteOr(sample.Second.Pos, motion.Vec{})
	changes := state.changes.all()
	state.sample.Carried = min(max(sample.Carried, 0), len(changes))
	for i := range changes {
		changes[i].Value = clampValue(changes[i].Value)
		a := state.update(changes[i], 0)
		if i < state.sample.Carried && a.presses > 0 {
			a.presses, a.buffered = 0, false
		}
	}
}

func clampValue(value float64) float64 {
	switch {
	case value < 0 || math.IsNaN(value):
		return 0
	case value > 1:
		return 1
	}
	return value
}

func finiteOr(v, fallback motion.Vec) motion.Vec {
	if math.Abs(v.X) <= math.MaxFloat64 && math.Abs(v.Y) <= math.MaxFloat64 {
		return v
	}
	return fallback
}

// Sample returns this step's input. Its Changes are only to be read, and are valid
// until the next step.
func (s *State) Sample() Sample {
	sample := s.InputState.sample
	sample.Changes = s.InputState.changes.all()
	return sample
}

// begin starts a step. It lists the changes, but does not apply them.
func (s *stepState) begin(delta time.Duration, changes []Change) {
	s.before, s.now = s.now, ratio.Add(s.now, max(delta, 0))
	s.sample = Sample{Pointer: s.sample.Pointer}
	s.changes.set(changes)
	s.actions.markShared()
	for i := range s.actions.count {
		if a := s.actions.read(i); a.presses > 0 || a.releases > 0 {
			a = s.actions.write(i)
			a.presses, a.releases = 0, 0
		}
	}
}

// change lists and applies what happened some time ago, within this step.
func (s *stepState) change(c Change, ago time.Duration) {
	s.changes.add(c)
	s.update(c, ago)
}

// update applies a change, and returns its action.
func (s *stepState) update(c Change, ago time.Duration) *actionState {
	i := s.actions.index(c.Action)
	if i < 0 {
		i = s.actions.add(c.Action)
	}
	a := s.actions.write(i)
	a.value = c.Value
	switch {
	case !a.held && a.value >= pressAbove:
		a.held, a.buffered, a.pressedAt = true, true, s.now-ago
		a.presses++
	case a.held && a.value < releaseBelow:
		a.held, a.releasedAt = false, s.now-ago
		a.releases++
	}
	return a
}

func (s *stepState) get(action Action) actionState {
	if i := s.actions.index(action); i >= 0 {
		return *s.actions.read(i)
	}
	return actionState{}
}

// Held reports whether the action is down at the end of this step.
func (s *State) Held(action Action) bool { return s.InputState.get(action).held }

// Pressed reports whether the action went down in this step.
func (s *State) Pressed(action Action) bool { return s.InputState.get(action).presses > 0 }

// Released reports whether the action came up in this step.
func (s *State) Released(action Action) bool { return s.InputState.get(action).releases > 0 }

// Presses returns how many times the action went down in this step.
func (s *State) Presses(action Action) int { return s.InputState.get(action).presses }

// Value returns how far the action is pushed, from 0 to 1, past the dead zone.
func (s *State) Value(action Action) float64 { return s.InputState.get(action).value }

// Axis returns two opposed actions as one number, from -1 to 1.
func (s *State) Axis(negative, positive Action) float64 { return s.Value(positive) - s.Value(negative) }

// Vector returns four actions as a direction on the screen. Its length is at
// most 1, so a diagonal is no faster than straight.
func (s *State) Vector(left, right, up, down Action) motion.Vec {
	return motion.V(s.Axis(left, right), s.Axis(up, down)).Limit(1)
}

// Repeats returns the presses in this step, plus those of key repeat: one when
// the action has been held for delay, and one in every interval after. An interval
// of 0 or less gives no repeats.
func (s *State) Repeats(action Action, delay, interval time.Duration) int {
	state := &s.InputState
	a := state.get(action)
	if interval <= 0 || !a.held && a.releases == 0 {
		return a.presses
	}
	repeatsBy := func(t time.Duration) int {
		if past := t - a.pressedAt - max(delay, 1); past >= 0 {
			return 1 + int(past/interval)
		}
		return 0
	}
	end := state.now
	if !a.held {
		end = a.releasedAt
	}
	return a.presses + repeatsBy(end) - repeatsBy(state.before)
}

// Take uses up the action's last press, if that was no longer ago than window,
// and reports whether it did. It makes a jump buffer:
//
//	if onGround && s.Take("jump", 100*time.Millisecond) {
func (s *State) Take(action Action, window time.Duration) bool {
	state := &s.InputState
	a := state.get(action)
	if !a.buffered || a.presses == 0 && state.now-a.pressedAt > window {
		return false
	}
	state.actions.markShared()
	state.actions.write(state.actions.index(action)).buffered = false
	return true
}

// Pointer returns where the mouse or the first finger is, or last was.
func (s *State) Pointer() motion.Vec { return s.InputState.sample.Pointer }

// Motion returns how far the pointer moved in this step.
func (s *State) Motion() motion.Vec { return s.InputState.sample.Motion }

// Wheel returns how far the wheel turned in this step.
func (s *State) Wheel() motion.Vec { return s.InputState.sample.Wheel }
