package app

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/schedule"
)

// frameLoop is what the headless loop and the window's have in common.
type frameLoop interface {
	Clock() *evenstep.Clock
	SetFPS(fps float64) error
}

// Simulate plays one frame that took elapsed, and draws nothing. Once the game has quit it
// returns [evenstep.ErrQuit].
func (a *App) Simulate(elapsed time.Duration) error {
	if a.closed {
		return evenstep.ErrQuit
	}
	return a.endOnFailure(func() error {
		a.media.pollAssets() // drawing does this when there is a window
		if err := a.start(); err != nil {
			return err
		}
		return a.headless.Simulate(a.game, elapsed)
	})
}

// runHeadless plays to the end on simulated time, or on real time in a match.
func (a *App) runHeadless(frames schedule.Schedule) error {
	err := cmp.Or(frames.Err(), a.pushScript())
	if err != nil {
		return a.end(err)
	}
	nextFrame := frames.Start()
	last := time.Now()
	for err == nil {
		elapsed := nextFrame()
		if a.match != nil { // the other players are on real time
			time.Sleep(elapsed - time.Since(last))
			elapsed = time.Since(last)
		}
		last = time.Now()
		err = a.Simulate(elapsed)
	}
	return err
}

// SetFPS changes the cap on frames a second; 0 means none.
func (a *App) SetFPS(fps float64) error { return a.loop.SetFPS(fps) }

func (a *App) fixedTick(tick evenstep.Tick) error {
	if a.config.VariableStep || a.matchDrives() {
		return nil
	}
	return a.frameTick(tick)
}

// frameTick plays a tick that a frame has found due.
func (a *App) frameTick(tick evenstep.Tick) error {
	if a.interrupted.Load() {
		return evenstep.ErrQuit
	}
	// Scripts go by game time, which slow motion and dropped time cannot shift.
	tick.RealElapsed = tick.Elapsed
	if a.dev != nil {
		return a.dev.playDue(tick)
	}
	if a.timeline != nil {
		return a.timeline.PlayNext()
	}
	if a.playback != nil {
		return a.stepRecorded(tick)
	}
	if err := a.bindTouchControls(); err != nil {
		return err
	}
	_, sample := a.readInput(tick)
	return a.step(tick, sample)
}

// update runs once a frame, after its ticks.
func (a *App) update(frame evenstep.Frame) error {
	if a.interrupted.Load() {
		return evenstep.ErrQuit
	}
	if a.config.VariableStep && frame.Delta > 0 {
		wholeFrame := evenstep.Tick{Index: a.sim.Ticks(), Seconds: frame.Delta.Seconds(), Delta: frame.Delta, Elapsed: frame.Elapsed}
		if err := a.frameTick(wholeFrame); err != nil {
			return err
		}
	}
	a.betweenTicks = true
	if err := a.bindTouchControls(); err != nil {
		return err
	}
	if err := a.advanceMatch(frame); err != nil {
		return err
	}
	frame.Alpha = a.alphaIn(frame)
	a.readFrameInput(frame)
	a.rechecker.noteFrame(frame)
	if err := a.updateStates(frame); err != nil {
		return err
	}
	a.effects.Drain(a.deliver)
	return a.applyTimeScale()
}

// readFrameInput goes by game time, as the ticks do.
func (a *App) readFrameInput(frame evenstep.Frame) {
	frame.RealElapsed = frame.Elapsed
	a.Input.Frame(frame)
}

func (a *App) updateStates(frame evenstep.Frame) error {
	for _, state := range a.sim.Running() {
		if err := state.Update(frame); err != nil {
			return err
		}
		for _, nested := range state.scene().nested {
			if err := nested.updateStates(frame); err != nil {
				return err
			}
		}
	}
	return nil
}

// applyTimeScale gives the clock the speed that the game asks for. With -speed at its
// most, that stays within what the clock takes.
func (a *App) applyTimeScale() error {
	scale, err := a.sim.TimeScale()
	if err != nil {
		return err
	}
	return a.loop.Clock().SetScale(scale * cmp.Or(a.speed, 1))
}
