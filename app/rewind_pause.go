package app

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/evenstep/evenstep/app/internal/rewind"
	"github.com/evenstep/evenstep/app/internal/sim"
	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
)

// pause is the game as a menu began to cover it. A rewind over the pause undoes all that the menu
// did, unless the menu changed the save or a volume. Its changes are then settings, which stay.
type pause struct {
	depth    int   // of the paused state, in the stack
	ticks    int64 // that it has had
	saved    saves
	volumes  map[string]float64
	baseline rewind.Baseline
}

// settings is what a menu has changed.
type settings struct {
	since   int64 // the number of the first tick after the pause
	saved   saves
	volumes map[string]float64
	edits   []rewind.Edit
}

func (a *App) beginPause(depth int) *pause {
	stack := a.sim.Stack()
	p := &pause{depth: depth, ticks: stack[depth].scene().run.Ticks, saved: a.saving.initial.with(a.written), volumes: a.volumes()}
	p.baseline.Ignores = isOfRuntime
	for _, state := range stack[:depth+1] {
		p.baseline.Add(state)
	}
	return p
}

// isOfRuntime tells the types that change in every pause, whatever its menu does.
func isOfRuntime(t reflect.Type) bool {
	return t == reflect.TypeFor[App]() || t == reflect.TypeFor[sim.Run]() || t == reflect.TypeFor[sim.Effects]() ||
		t == reflect.TypeFor[input.State]() || t == reflect.TypeFor[input.Input]() ||
		t.PkgPath() == reflect.TypeFor[ui.UI]().PkgPath()
}

func (a *App) volumes() map[string]float64 {
	volumes := map[string]float64{}
	for _, group := range a.effects.Groups {
		volumes[group.Group] = group.Volume
	}
	return volumes
}

// followPause keeps the history through a pause, and clears it for any other tick that cannot be
// undone. Length is the top state's Rewind.
func (r *rewinder) followPause(number int64, length time.Duration) {
	a := r.app
	stack := a.sim.Stack()
	if r.pause != nil {
		r.pause.baseline.BeforeTick()
	}
	if length != 0 {
		if r.pause != nil {
			r.endPause(number)
		}
		r.settings = slices.DeleteFunc(r.settings, func(s settings) bool { return !r.history.ReachesBefore(s.since) })
		return
	}
	depth := len(stack) - 1
	for depth >= 0 && stack[depth].scene().Rewind == 0 {
		depth--
	}
	r.top = nil // the next step needs a keyframe
	switch {
	case depth < 0 || !stack[depth].scene().run.Stopped:
		r.history.Clear()
		r.pause = nil
	case r.pause == nil:
		r.pause = a.beginPause(depth)
	}
}

func (r *rewinder) endPause(number int64) {
	a, p := r.app, r.pause
	r.pause = nil
	if len(a.sim.Stack())-1 != p.depth || a.Top().scene().run.Ticks != p.ticks {
		r.history.Clear()
		return
	}
	changed := settings{since: number, saved: maps.Clone(a.written), volumes: a.volumes()}
	for slot, save := range changed.saved {
		if save.Data == p.saved[slot].Data {
			delete(changed.saved, slot)
		}
	}
	maps.DeleteFunc(changed.volumes, func(group string, volume float64) bool {
		old, known := p.volumes[group]
		return known && volume == old
	})
	if len(changed.saved) == 0 && len(changed.volumes) == 0 {
		return
	}
	edits, complete := p.baseline.Edits()
	if !complete {
		r.history.Clear()
		return
	}
	changed.edits = edits
	r.settings = append(r.settings, changed)
}

// undo takes back the latest step, and keeps the settings that menus have changed since. If the
// step changed one of those variables too, it stays, and the rewind ends there.
func (r *rewinder) undo(tick *watch.Tick) error {
	a := r.app
	pop := func() error { return r.history.Pop(r.game) }
	later := slices.IndexFunc(r.settings, func(s settings) bool { return s.since > r.history.LatestNumber() })
	if later < 0 {
		return a.withStandInInput(pop)
	}
	present := &r.present
	if err := present.Take(a); err != nil {
		return err
	}
	if err := a.withStandInInput(pop); err != nil {
		return err
	}
	r.history.Cut() // the steps before do not lead to these settings
	fits := true
	for _, s := range r.settings[later:] {
		fits = rewind.Redo(s.edits) && fits
		a.written = a.written.with(s.saved)
		for _, group := range slices.Sorted(maps.Keys(s.volumes)) {
			a.effects.NoteVolume(sim.Effect{Kind: sim.FadeGroup, Group: group, Volume: s.volumes[group]})
		}
	}
	if fits {
		tick.Amended = true
		return nil
	}
	r.history.Clear()
	return present.Restore(a)
}
