package app

import (
	"errors"
	"fmt"
	"slices"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/sim"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/suspects"
	"github.com/evenstep/evenstep/internal/walk"
)

// listUnrestorable lists fields that came out differently when ticks were played again, with the likely causes.
func listUnrestorable(paths []string) string {
	var fields []suspects.Field
	for _, path := range paths {
		fields = append(fields, suspects.Field{Path: path})
	}
	return suspects.List(suspects.Order(fields)) + "\nlook at the lines that set them, for a package-level variable, " +
		"the global random generator, a closure's variable, a coroutine, the order of a map or the time of day\n" +
		"keep such state in a field; if a field is only drawn, tag it `steptest:\"-\"`"
}

// check plays the stretches again with no effects, and puts the game back as it had ended.
// Outcome is what ended it; a game that failed or was interrupted is not checked. The
// rechecker may be nil.
func (r *rechecker) check(outcome error) error {
	if r == nil || r.app.interrupted.Load() || !errors.Is(outcome, evenstep.ErrQuit) && !r.app.onlyDiffers(outcome) {
		return nil
	}
	a := r.app
	var ended checkpoint
	var exited walk.Snapshot // the app no longer leads to its states
	if err := errors.Join(ended.take(a), exited.Take(&r.states)); err != nil {
		return err
	}

	warn := a.config.Warn
	a.config.Warn = func(error) {}
	a.muted = true
	a.showLastPressed(input.Sample{}) // which uses up what is left of a script
	harmful, harmless := r.playStretches()
	a.config.Warn = warn

	if harmless != nil {
		warn(harmless)
	}
	if r.obstacle != nil {
		warn(fmt.Errorf("app: not all of the run was checked for state that a snapshot cannot restore: %w", r.obstacle))
	}
	return errors.Join(harmful, exited.Restore(&r.states), ended.restore(a))
}

// playStretches returns the first difference that matters, and the first that a state's own
// Hash leaves out.
func (r *rechecker) playStretches() (harmful, harmless error) {
	for _, s := range r.stretches {
		if err := s.start.restore(r.app); err != nil {
			return err, harmless
		}
		var first error
		for _, noted := range s.ticks {
			if err := r.playAgain(noted); err != nil {
				r.obstacle = fmt.Errorf("tick %d failed when it was played again after the game had ended: %w", noted.number, err)
				break
			}
			if first == nil {
				first = r.compare(noted)
			}
			if first != nil && (!noted.ownHash || r.app.Hash() != noted.hash) {
				return first, nil
			}
		}
		if harmless == nil {
			harmless = first
		}
	}
	return nil, harmless
}

func (r *rechecker) playAgain(noted notedTick) (err error) {
	a := r.app
	defer func() {
		if value := recover(); value != nil { // it may use what an Exit has released
			err = fmt.Errorf("panic: %v", value)
		}
		a.effects.Drain(func(sim.Effect) {})
	}()
	for _, frame := range noted.frames {
		if err := a.updateStates(frame); err != nil {
			return err
		}
	}
	if err := a.playSilently(noted.tick, noted.sample); !errors.Is(err, evenstep.ErrQuit) {
		return err
	}
	return nil
}

func (r *rechecker) compare(noted notedTick) error {
	differing, err := r.fields.Differing(r.app, noted.sums)
	differing = slices.DeleteFunc(differing, func(path string) bool { return r.perFrame[path] })
	if len(differing) == 0 {
		return err
	}
	return fmt.Errorf("app: tick %d went differently when it was played again from a snapshot, so a rewind or a seek would go wrong; these fields differ:%s",
		noted.number, listUnrestorable(differing))
}
