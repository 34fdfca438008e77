package input

import (
	"time"

	"github.com/evenstep/evenstep/motion"
)

// Action is a game's own name for something that the player can do.
type Action string

// Sample is all the input of one step. It names actions and no devices, so it
// means the same under any bindings: it is what to record, or to send to a server.
type Sample struct {
	Changes []Change // in order
	Pointer motion.Vec
	Motion  motion.Vec
	Wheel   motion.Vec
}

// Change is an action taking a new value, from 0 to 1.
type Change struct {
	Action Action
	Value  float64
}

// State is the input as one step sees it: a tick, or a frame. An action that it
// has never heard of is at rest. The zero State is ready for [State.Apply].
type State struct {
	sample      Sample
	actions     []actionState
	before, now time.Duration // the step's two ends
}

type actionState struct {
	name              Action
	value             float64
	held              bool
	presses, releases int // in this step
	pressedAt         time.Duration
	releasedAt        time.Duration
	buffered          bool // the last press has not been taken
}

// An analog action is held from one threshold down to a lower one, so that a
// stick resting near the line does not chatter.
const pressAbove, releaseBelow = 0.5, 0.4

// Apply makes s the state after one more step, of length delta, with that input.
// [Input] does this itself; call it for samples that were recorded or received.
func (s *State) Apply(sample Sample, delta time.Duration) {
	s.begin(delta)
	s.sample.Pointer, s.sample.Motion, s.sample.Wheel = sample.Pointer, sample.Motion, sample.Wheel
	for _, c := range sample.Changes {
		s.change(c, 0)
	}
}

// Sample returns this step's input. Its Changes are valid until the next step.
func (s *State) Sample() Sample { return s.sample }

func (s *State) begin(delta time.Duration) {
	s.before, s.now = s.now, s.now+max(delta, 0)
	s.sample = Sample{Changes: s.sample.Changes[:0], Pointer: s.sample.Pointer}
	for i := range s.actions {
		s.actions[i].presses, s.actions[i].releases = 0, 0
	}
}

// change applies what happened some time ago, within this step.
func (s *State) change(c Change, ago time.Duration) {
	a := s.find(c.Action)
	if a == nil {
		s.actions = append(s.actions, actionState{name: c.Action})
		a = &s.actions[len(s.actions)-1]
	}
	s.sample.Changes = append(s.sample.Changes, c)
	switch a.value = c.Value; {
	case !a.held && a.value >= pressAbove:
		a.held, a.buffered, a.pressedAt = true, true, s.now-ago
		a.presses++
	case a.held && a.value < releaseBelow:
		a.held, a.releasedAt = false, s.now-ago
		a.releases++
	}
}

func (s *State) find(action Action) *actionState {
	for i := range s.actions {
		if s.actions[i].name == action {
			return &s.actions[i]
		}
	}
	return nil
}

func (s *State) get(action Action) actionState {
	if a := s.find(action); a != nil {
		return *a
	}
	return actionState{}
}

// Held reports whether the action is down at the end of this step.
func (s *State) Held(action Action) bool { return s.get(action).held }

// Pressed reports whether the action went down in this step.
func (s *State) Pressed(action Action) bool { return s.get(action).presses > 0 }

// Released reports whether the action came up in this step.
func (s *State) Released(action Action) bool { return s.get(action).releases > 0 }

// Presses returns how many times the action went down in this step.
func (s *State) Presses(action Action) int { return s.get(action).presses }

// Value returns how far the action is pushed, from 0 to 1, past the dead zone.
func (s *State) Value(action Action) float64 { return s.get(action).value }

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
	a := s.get(action)
	if interval <= 0 || !a.held && a.releases == 0 {
		return a.presses
	}
	repeatsBy := func(t time.Duration) int {
		if past := t - a.pressedAt - max(delay, 1); past >= 0 {
			return 1 + int(past/interval)
		}
		return 0
	}
	end := s.now
	if !a.held {
		end = a.releasedAt
	}
	return a.presses + repeatsBy(end) - repeatsBy(s.before)
}

// Take uses up the action's last press, if that was no longer ago than window,
// and reports whether it did. It makes a jump buffer:
//
//	if onGround && s.Take("jump", 100*time.Millisecond) {
func (s *State) Take(action Action, window time.Duration) bool {
	a := s.find(action)
	if a == nil || !a.buffered || a.presses == 0 && s.now-a.pressedAt > window {
		return false
	}
	a.buffered = false
	return true
}

// Pointer returns where the mouse or the first finger is, or last was.
func (s *State) Pointer() motion.Vec { return s.sample.Pointer }

// Motion returns how far the pointer moved in this step.
func (s *State) Motion() motion.Vec { return s.sample.Motion }

// Wheel returns how far the wheel turned in this step.
func (s *State) Wheel() motion.Vec { return s.sample.Wheel }
