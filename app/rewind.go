package app

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/evenstep/evenstep/app/internal/rewind"
	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/internal/walk"
)

// Rewind is the action that runs the game backwards while it is held, as far as
// [Scene.Rewind] allows. It has no control until [Config.Bindings] gives it one.
//
// Sounds from the undone time stop, and loops that were playing earlier come back. Fields that are
// tagged to blend are drawn one tick behind the world. [Config.Warn] is told of a field that depends
// on state which a snapshot cannot reach.
//
// If a pause menu changed the save or a volume, that change stays, with the fields that the menu set.
// A rewind stops rather than lose such a setting: at a tick that changed one of those fields, and at
// a pause that replaced the level, or that saved and also changed a world, a map or a slice's length.
//
// The history has a snapshot of every twentieth tick, and of each tick before which Update changed
// the game. It has one of every tick, and so takes far more memory, if a field tagged `evenstep:"-"`
// holds a pointer, a slice, a map or a string, lies in a map, or is over 1 KB. Images and functions
// do not count.
const Rewind input.Action = "app.rewind"

const longestRewind = 10 * time.Minute

// rewinder keeps the game's latest steps, and undoes them. Whether a tick steps
// or rewinds depends on the samples alone, so a recording needs nothing else.
type rewinder struct {
	app     *App        `evenstep:"-"`
	game    rewind.Game `evenstep:"-"`
	history rewind.History
	top     State           `evenstep:"-"` // before the latest step in the history
	left    fingerprint     // of the game, as the latest step left it
	pause   *pause          // nil unless a state with no Rewind has stopped one that has it
	last    watch.Direction // of the last tick that was played
	values  []input.Change  // of each action, as the player has it now
	changes []input.Change  // scratch

	settings []settings    // from each pause that the history reaches over, oldest first
	warned   []string      `evenstep:"-"` // the fields that came out differently
	present  walk.Snapshot `evenstep:"-"` // scratch
}

// fingerprint differs once the game has changed a field, or has asked for a sound or a save.
type fingerprint struct{ hash, effects uint64 }

func (a *App) fingerprint() fingerprint {
	hash, _ := walk.Hash(a) // it fails only for what is not a pointer
	return fingerprint{hash, a.effects.Added()}
}

// Before undoes the step that the last tick drew in reverse, and chooses this tick's direction.
func (r *rewinder) Before(tick *watch.Tick) error {
	a := r.app
	if r.last == watch.Backwards {
		if err := r.stepBack(tick); err != nil {
			return err
		}
	}
	given := tick.Sample
	if r.last != watch.Forwards {
		tick.Sample = r.withMissedInput(given)
	}
	r.noteValues(given.Changes)

	length := a.Top().scene().Rewind
	r.followPause(tick.Number, length)
	switch {
	case !r.isHeld() || length == 0:
		r.last = watch.Forwards
	case r.history.Len() > 0:
		r.last = watch.Backwards
	default:
		r.last = watch.Standing
	}
	tick.Direction = r.last
	if r.last != watch.Forwards {
		return nil
	}
	return r.remember(tick, length)
}

// stepBack undoes the latest step, and notes that in the tick.
func (r *rewinder) stepBack(tick *watch.Tick) error {
	a := r.app
	steps := a.sim.Ticks()
	if a.Top() != r.top {
		r.history.Cut()
	}
	if err := r.undo(tick); err != nil {
		return fmt.Errorf("app: cannot rewind: %w", err)
	}
	tick.Undone = steps - a.sim.Ticks()
	r.top = a.Top()
	a.media.follow(a.effects)
	return nil
}

func (r *rewinder) After(tick *watch.Tick) error {
	if r.pause != nil {
		r.pause.baseline.AfterTick()
	} else if tick.Direction == watch.Forwards && r.history.Len() > 0 {
		r.left = r.app.fingerprint()
	}
	return nil
}

// remember adds the step that a tick is about to take.
func (r *rewinder) remember(tick *watch.Tick, length time.Duration) error {
	if length == 0 {
		return nil
	}
	if err := check.Duration("app: Rewind", length, 0, longestRewind); err != nil {
		return err
	}
	a := r.app
	if r.game.Root == nil {
		r.game = rewind.Game{Root: a, PlayAgain: a.playAgain, Differs: r.warnOfDifference}
	}
	if a.Top() != r.top { // so that no Enter or Exit runs twice, and no state is made twice
		r.history.Cut()
		r.top = a.Top()
	}
	step := rewind.Step{Number: tick.Number, Tick: tick.Tick, Sample: tick.Sample, Voices: a.effects.Issued()}
	limit := int(math.Ceil(length.Seconds() * a.config.Clock.TickRate))
	if a.dev != nil && a.dev.StepsToUndo() > int64(limit) { // no rewind will reach this step
		r.history.Clear()
		return nil
	}
	if a.fingerprint() != r.left { // it has changed between the ticks, which no input would do again
		r.history.WantKeyframe()
	}
	if err := r.history.Push(r.game, step, limit); err != nil {
		return fmt.Errorf("app: cannot rewind: %w", err)
	}
	if r.top.scene().UI.Waiting() { // a Rebind reads the bindings, which no snapshot holds
		r.history.Cut()
	}
	return nil
}

// warnOfDifference tells the author, once for each field, that an undo has not given an earlier state.
func (r *rewinder) warnOfDifference(paths []string) {
	paths = slices.DeleteFunc(paths, func(path string) bool { return slices.Contains(r.warned, path) })
	if len(paths) > 0 {
		r.warned = append(r.warned, paths...)
		r.app.config.Warn(fmt.Errorf("app: a rewind played some ticks again, and these fields came out differently:%s", listUnrestorable(paths)))
	}
}

func (r *rewinder) noteValues(changes []input.Change) {
	for _, c := range changes {
		if i := r.index(c.Action); i >= 0 {
			r.values[i] = c
		} else {
			r.values = append(r.values, c)
		}
	}
}

func (r *rewinder) index(action input.Action) int {
	return slices.IndexFunc(r.values, func(c input.Change) bool { return c.Action == action })
}

// value returns how far the player pushes an action now, even in a rewind.
func (r *rewinder) value(action input.Action) float64 {
	if i := r.index(action); i >= 0 {
		return r.values[i].Value
	}
	return 0
}

func (r *rewinder) isHeld() bool { return r.value(Rewind) >= 0.5 }

// handTo makes the next tick release each action that was down in other input, and is not in the player's.
func (r *rewinder) handTo(player *input.State) {
	for i, c := range r.values {
		var joined input.Roster // a player stays in the game, though their device has yet to join again
		joined.Apply(input.Sample{Changes: r.values[i : i+1]})
		if player.Value(c.Action) == 0 && joined == (input.Roster{}) {
			r.values[i].Value = 0
		}
	}
	r.last = watch.Standing
}

// forget is for a game that has been restored by other means than a rewind.
func (r *rewinder) forget() {
	r.history.Clear()
	r.top = nil
	r.pause = nil
	r.last = watch.Forwards
	for i, c := range r.values {
		r.values[i].Value = r.app.sim.Value(c.Action)
	}
}

// withMissedInput puts in front of a sample the difference between what the restored game
// holds and what the player holds now. None of that counts as a press.
func (r *rewinder) withMissedInput(sample input.Sample) input.Sample {
	r.changes = r.changes[:0]
	for _, c := range r.values {
		if c.Value > 0 && c.Value != r.app.sim.Value(c.Action) {
			r.changes = append(r.changes, c)
		}
	}
	sample.Carried = len(r.changes)
	for _, c := range r.values {
		if c.Value == 0 && r.app.sim.Value(c.Action) != 0 {
			r.changes = append(r.changes, c)
		}
	}
	r.changes = append(r.changes, sample.Changes...)
	sample.Changes = r.changes
	return sample
}
