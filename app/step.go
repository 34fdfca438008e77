package app

import (
	"errors"
	"math"
	"slices"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/input"
)

// Step plays one tick with that input, and reads no clock. It is for a server, which gets
// its samples from the network, and for a simulation from [Scene.Nest]. A playback ignores
// the sample and plays the recorded one. Once the game has quit, or the recording is over,
// Step returns [evenstep.ErrQuit]. A playback that has differed returns the difference first.
func (a *App) Step(sample input.Sample) error {
	if a.closed {
		return evenstep.ErrQuit
	}
	if a.matchDrives() {
		return errors.New("app: a match plays its own ticks; call Simulate in place of Step")
	}
	return a.endOnFailure(func() error {
		if err := a.start(); err != nil {
			return err
		}
		tick := a.sim.Config.Rate.Tick(a.ticksPlayed())
		if a.playback != nil {
			return a.stepRecorded(tick)
		}
		a.showLastPressed(sample)
		return a.step(tick, sample)
	})
}

// ticksPlayed counts the ticks that the app has been given, with those spent rewinding. A
// nested app does not rewind by itself, but goes back with the game around it.
func (a *App) ticksPlayed() int64 {
	if a.nest.parent != nil {
		return a.sim.Ticks()
	}
	return a.played
}

// showLastPressed is for a sample that did not come from a.Input. It passes the sample's
// key on to a.Input, where the game looks for it.
func (a *App) showLastPressed(sample input.Sample) {
	if control := sample.LastPressed; control != 0 {
		_ = a.Input.Push(input.Press(0, control), input.Release(0, control)) // one that does not exist is no press
	}
	a.Input.Tick(evenstep.Tick{RealElapsed: math.MaxInt64})
}

// step plays a new tick for any driver. The watchers see it begin in their order, and end in
// the reverse order.
func (a *App) step(tick evenstep.Tick, sample input.Sample) error {
	a.tick = watch.Tick{Tick: tick, Number: a.played, Sample: sample}
	a.played++
	for _, w := range a.watchers {
		if err := w.Before(&a.tick); err != nil {
			return err
		}
	}

	var err error
	if a.tick.Direction == watch.Forwards {
		err = a.simulate(tick, a.tick.Sample)
	}
	a.deliverEffects()
	if err == nil {
		err = a.applyTimeScale()
	}
	a.tick.Quit = errors.Is(err, evenstep.ErrQuit)
	if err != nil && !a.tick.Quit {
		return err
	}

	for _, w := range slices.Backward(a.watchers) {
		if err := w.After(&a.tick); err != nil {
			return err
		}
	}
	if a.played == a.quitAt {
		return evenstep.ErrQuit
	}
	return err
}

// listWatchers returns the watchers that the app has been set up for.
func (a *App) listWatchers() (watchers []watch.Watcher) {
	add := func(wanted bool, w watch.Watcher) {
		if wanted {
			watchers = append(watchers, w)
		}
	}
	add(a.blends, blender{a})
	add(a.timeline != nil, a.timeline)
	add(a.playback != nil, checker{a})
	add(a.recording.active(), recorder{a})
	add(a.playback != nil || a.recording.active(), fieldTracker{a})
	add(a.tickProfile != nil, a.tickProfile) // late, so that it does not time those above
	add(a.nest.parent == nil, &a.rewinder)   // so that those above see the player's own sample
	add(a.rechecker != nil, a.rechecker)
	add(a.dev != nil, a.dev)
	return watchers
}

// simulate is the one way into the simulation.
func (a *App) simulate(tick evenstep.Tick, sample input.Sample) error {
	a.sim.Profiler = a.Profiler
	if a.nest.parent == nil {
		a.effects.PassTime(tick.Delta)
	}
	a.inTick = true
	defer a.ticked() // for a tick that fails or panics, since the Exit hooks may save
	if err := a.sim.Step(tick, sample); err != nil {
		return err
	}
	_, err := a.sim.TimeScale() // it follows a fade from tick to tick
	return err
}

// ticked reads the tick's save before a state is entered, which might start the progress afresh.
func (a *App) ticked() {
	a.inTick = false
	clear(a.saving.scenes)
	a.saving.scenes = a.appendScenes(a.saving.scenes[:0])
	a.encodeSaves()
}
