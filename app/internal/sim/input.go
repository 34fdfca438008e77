package sim

import (
	"slices"
	"time"

	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// A tick's input is a list of changes, such as "jump went to 1". This file decides which state
// gets each change:
//
//   - Only the top state gets input. Its UI looks first, and the state gets what is left.
//   - A state that is covered sees all its actions released.
//   - A state that comes to the top by Pop or Replace is given the actions that are still down.
//     Such an action is called carried. It is held, but it was not pressed, so the hero walks on
//     and does not jump again.
//   - A state that is pushed starts with nothing held.

// inbox collects one state's input until that state's next tick. The wait is longer than a tick
// while the state is covered or in a hit-stop.
type inbox struct {
	// These become the sample of the state's next tick.
	changes []input.Change
	carried int // the first this many of changes are carried
	pointer motion.Vec
	target  input.Target
	second  input.SecondFinger
	delayed delayedInput

	held      []input.Action // the actions that are down, as far as this state has been told
	notForUI  []input.Action // carried actions, which work no widget until they are pressed again
	uiInput   input.State    // the UI's own input; unlike the state's, it has the clicks on widgets
	uiChanges []input.Change `evenstep:"-"` // scratch
}

// releaseAll makes the state's next tick see each of its held actions released.
func (in *inbox) releaseAll() {
	in.changes = slices.Delete(in.changes, 0, in.carried)
	in.carried = 0
	for _, action := range in.held {
		in.changes = append(in.changes, input.Change{Action: action})
	}
	in.held = in.held[:0]
	in.delayed = delayedInput{}
	in.second = input.SecondFinger{}
}

// carry makes the state's next tick see these actions as held, and not as pressed. It drops
// other changes of them that are waiting, such as the release from when the state was covered.
func (in *inbox) carry(changes []input.Change) {
	for _, c := range changes {
		later := slices.DeleteFunc(in.changes[in.carried:], func(other input.Change) bool { return other.Action == c.Action })
		in.changes = slices.Insert(in.changes[:in.carried+len(later)], in.carried, c)
		in.carried++
		in.noteValue(c)
		in.notForUI = append(without(in.notForUI, c.Action), c.Action)
	}
}

// noteValue keeps the list of held actions up to date.
func (in *inbox) noteValue(c input.Change) {
	in.held = without(in.held, c.Action)
	if c.Value != 0 {
		in.held = append(in.held, c.Action)
	}
}

func without(actions []input.Action, action input.Action) []input.Action {
	return slices.DeleteFunc(actions, func(a input.Action) bool { return a == action })
}

// add puts a tick's input in the inbox. The parameter down is the player's input from before
// the tick, whichever state got it.
func (in *inbox) add(sample input.Sample, down *input.State) {
	carried := min(max(sample.Carried, 0), len(sample.Changes))
	in.carry(sample.Changes[:carried])
	changes := sample.Changes[carried:]
	for i, c := range changes {
		// Skip an action that went down before this state was pushed. Otherwise a trigger that
		// eases from 1 to 0.9 would look like a new press.
		released := slices.Contains(changes[:i], input.Change{Action: c.Action})
		if down.Held(c.Action) && !released && !slices.Contains(in.held, c.Action) {
			continue
		}
		in.noteValue(c)
		in.changes = append(in.changes, c)
	}
	in.pointer = sample.Pointer
	in.target = sample.Target
	if !in.second.Lifted { // do not overwrite a finished tap that is waiting for a hit-stop to end
		sample.Second.Landed = sample.Second.Landed || in.second.Landed
		in.second = sample.Second
	}
}

// take empties the inbox into the sample for the state's tick.
func (in *inbox) take(sample input.Sample) input.Sample {
	sample.Changes = in.changes
	sample.Carried = in.carried
	sample.Pointer = in.pointer
	sample.Target = in.target
	sample.Second = in.second
	sample = in.delayed.addTo(sample)
	in.delayed = delayedInput{}
	in.changes = in.changes[:0]
	in.carried = 0
	in.second = input.SecondFinger{}
	return sample
}

// applyToUI gives a sample to the UI's input. There, a carried action counts as up.
func (in *inbox) applyToUI(sample input.Sample, delta time.Duration) {
	in.uiChanges = in.uiChanges[:0]
	for _, c := range sample.Changes {
		if c.Value == 0 {
			in.notForUI = without(in.notForUI, c.Action)
		}
		if !slices.Contains(in.notForUI, c.Action) {
			in.uiChanges = append(in.uiChanges, c)
		} else if in.uiInput.Value(c.Action) > 0 { // since before the state was covered
			in.uiChanges = append(in.uiChanges, input.Change{Action: c.Action})
		}
	}
	sample.Changes = in.uiChanges
	sample.Carried = 0
	in.uiInput.Apply(sample, delta)
}

// receive gives a tick's input to the top state's UI, and what is left of it to the state.
func (s *Sim[S]) receive(top Scene, sample input.Sample, delta time.Duration) {
	in := &top.Run.inbox
	in.add(sample, &s.down)
	sample = in.take(sample)
	sample = s.click.filter(sample, top, s.Config.Screen, delta)
	in.applyToUI(sample, delta)
	waiting := top.UI.Waiting()
	clicked := top.UI.Interact(&in.uiInput)
	switch {
	case waiting: // a Rebind takes every press
		sample = withoutChanges(sample, func(c input.Change) bool { return c.Value > 0 })
		sample.LastPressed = 0
	case clicked:
		// The click was on a widget, so the state must not see it. Only ui.Click needs removing:
		// input.Input.Capture has kept that button from working any other action.
		sample = withoutChanges(sample, func(c input.Change) bool {
			return c.Value > 0 && in.uiInput.Pressed(c.Action) && c.Action == ui.Click
		})
	}
	sample.Second = input.SecondFinger{}
	sample.Target = input.Target{}
	top.Input.Apply(sample, delta)
}

// onWidget reports whether a sample's pointer is on a widget.
func onWidget(u *ui.UI, sample input.Sample) bool {
	if sample.Target.Enlarged {
		return sample.Target.Widget != 0
	}
	return u.Covers(sample.Pointer)
}

// withoutChanges deletes the unwanted changes from a sample, in place. It never deletes a carried one.
func withoutChanges(sample input.Sample, unwanted func(input.Change) bool) input.Sample {
	rest := slices.DeleteFunc(sample.Changes[sample.Carried:], unwanted)
	sample.Changes = sample.Changes[:sample.Carried+len(rest)]
	return sample
}

// receiveNothing gives an empty tick of input to a state that is running under another.
func (s Scene) receiveNothing(delta time.Duration) {
	in := &s.Run.inbox
	in.releaseAll()
	sample := in.take(input.Sample{})
	in.applyToUI(sample, delta)
	s.Input.Apply(sample, delta)
}

// noteDown records the player's input of a tick, whichever state got it.
func (s *Sim[S]) noteDown(sample input.Sample, delta time.Duration) {
	s.down.Apply(sample, delta)
	for _, c := range sample.Changes {
		s.downActions = without(s.downActions, c.Action)
		if s.down.Value(c.Action) > 0 {
			s.downActions = append(s.downActions, c.Action)
		}
	}
}

// actionsToCarry returns the actions that stay held when a state leaves the top. They are those
// that are down, except for the key that has just chosen from a menu: the Space that picks
// "Resume" must not also hold "jump".
func (s *Sim[S]) actionsToCarry(leaving Scene) (held []input.Change) {
	choseFromMenu := leaving.Input.Pressed(ui.Accept) && len(leaving.UI.Widgets) > 0
	if choseFromMenu && leaving.Run.Stepped {
		// Deleting them keeps them from the states of any further change in this tick too.
		s.downActions = slices.DeleteFunc(s.downActions, leaving.Input.Pressed)
	}
	for _, action := range s.downActions {
		held = append(held, input.Change{Action: action, Value: s.down.Value(action)})
	}
	return held
}
