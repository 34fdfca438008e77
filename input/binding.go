package input

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/evenstep/evenstep/motion"
)

// Bindings gives each action its controls. Any one of them works it.
type Bindings map[Action][]Control

// binding is what works an action. A control or a finger that went down before it was
// bound does not count. "Before" goes by the numbers of events, since ticks and frames
// read the same events at different times.
type binding struct {
	action   Action
	parts    [MaxPlayers]Action // its name for each player
	controls []Control
	after    []int64 // for each control, the last event that had been read when it was bound
	area     boundArea
	reserved boundArea // of a control that is drawn on the screen
}

type boundArea struct {
	rect  motion.Rect
	after int64 // the last event that had been read when it was bound

	// The fingers that it was put under. Ticks and frames have a list each, so that how far
	// the frames have read cannot change what a tick gets.
	ignoredByTicks, ignoredByFrames []int
}

func (a *boundArea) contains(pos motion.Vec) bool {
	return a.rect != motion.Rect{} && a.rect.Contains(pos)
}

func (a *boundArea) counts(f finger, inTicks bool) bool {
	return a.contains(f.pos) && !a.ignores(f, inTicks)
}

func (a *boundArea) ignores(f finger, inTicks bool) bool {
	ignored := a.ignoredByFrames
	if inTicks {
		ignored = a.ignoredByTicks
	}
	return f.landed <= a.after && slices.Contains(ignored, f.id)
}

// Bind replaces an action's controls. If it was held by one that goes, it is
// released in the next step. A new control that is already down works the action
// only once it is let go and pressed again.
func (in *Input) Bind(action Action, controls ...Control) error {
	for _, c := range controls {
		if !c.valid() {
			return fmt.Errorf("input: a control of %q is %v; want one of the constants", action, c)
		}
	}
	if err := in.checkRoomFor(action); err != nil {
		return err
	}
	b := in.binding(action)
	after := make([]int64, len(controls))
	for i, c := range controls {
		after[i] = in.lastRead()
		if kept := slices.Index(b.controls, c); kept >= 0 {
			after[i] = b.after[kept]
		}
	}
	b.controls, b.after = slices.Clone(controls), after
	return nil
}

// ResetBindings gives each action that [New] bound the controls that it had then.
func (in *Input) ResetBindings() {
	for action, controls := range in.defaults {
		_ = in.Bind(action, controls...) // New has bound the same
	}
}

// BindArea makes an action held while a finger is in part of the screen, as well
// as by its controls. The zero Rect ends that. A finger that the area is put under
// does not count until it is lifted.
func (in *Input) BindArea(action Action, area motion.Rect) error {
	if err := cmp.Or(area.Validate(), in.checkRoomFor(action)); err != nil {
		return fmt.Errorf("input: the area of %q: %w", action, err)
	}
	in.moveArea(&in.binding(action).area, area)
	return nil
}

// BindReservedArea is [Input.BindArea] for a control that is drawn on the screen; see
// [Input.ReserveFingers]. An action may have an area of each kind, and either works it.
// Package app calls it for its TouchControls.
func (in *Input) BindReservedArea(action Action, area motion.Rect) error {
	if err := cmp.Or(area.Validate(), in.checkRoomFor(action)); err != nil {
		return fmt.Errorf("input: the reserved area of %q: %w", action, err)
	}
	in.moveArea(&in.binding(action).reserved, area)
	return nil
}

func (in *Input) moveArea(bound *boundArea, area motion.Rect) {
	next := boundArea{rect: area, after: in.lastRead()}
	covers := func(pos motion.Vec) bool { return next.contains(pos) && !bound.contains(pos) }
	next.ignoredByTicks = in.fingersToIgnore(&in.ticked, bound, covers)
	next.ignoredByFrames = in.fingersToIgnore(&in.framed, bound, covers)
	*bound = next
}

// fingersToIgnore returns the fingers that a view must not count for an area that replaces old.
// A view that is behind has yet to read events from before the change, so those count too.
func (in *Input) fingersToIgnore(v *view, old *boundArea, newlyCovers func(motion.Vec) bool) (ids []int) {
	_, ahead := in.views()
	if ahead.read == v.read {
		ahead = v
	}
	for _, f := range slices.Concat(v.fingers, ahead.fingers) {
		if newlyCovers(f.pos) || old.ignores(f, v == &in.ticked) {
			ids = append(ids, f.id)
		}
	}
	for _, e := range in.queue[v.read:ahead.read] {
		if e.kind == fingerChanged && e.value > 0 && newlyCovers(e.vec) {
			ids = append(ids, e.finger)
		}
	}
	return ids
}

func (in *Input) checkRoomFor(action Action) error {
	if in.seats.count <= 1 || slices.ContainsFunc(in.bindings, func(b binding) bool { return b.action == action }) {
		return nil
	}
	return checkActionCount(in.seats.count, len(in.bindings)+1)
}

// lastRead returns the number of the last event that a tick or a frame has had.
func (in *Input) lastRead() int64 { return max(in.ticked.events, in.framed.events) }

func (in *Input) binding(action Action) *binding {
	in.ticked.stale, in.framed.stale = true, true
	i, found := slices.BinarySearchFunc(in.bindings, action, func(b binding, a Action) int { return cmp.Compare(b.action, a) })
	if !found {
		in.bindings = slices.Insert(in.bindings, i, binding{action: action})
		for player := range MaxPlayers {
			in.bindings[i].parts[player] = action.Of(player)
		}
	}
	return &in.bindings[i]
}

// Bindings returns a copy of every action's controls, to show or to save.
func (in *Input) Bindings() Bindings {
	all := Bindings{}
	for _, b := range in.bindings {
		all[b.action] = slices.Clone(b.controls)
	}
	return all
}
