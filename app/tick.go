package app

import (
	"cmp"
	"slices"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/check"
)

func (a *App) fixedTick(t evenstep.Tick) error {
	if a.config.VariableStep {
		return nil
	}
	return a.tick(t)
}

func (a *App) tick(t evenstep.Tick) error {
	sample, err := a.sample(t)
	if err != nil {
		return err
	}
	a.ticks++
	a.pending = pendingTick{t, sample, true}
	return a.finishTick(a.runSystems(t, sample))
}

// runSystems is the whole simulation, in its fixed order.
func (a *App) runSystems(t evenstep.Tick, sample input.Sample) error {
	lowest := a.lowestRunning()
	for i, state := range a.stack {
		if state.scene().moving = i >= lowest; i < lowest {
			state.scene().release()
		} else if err := a.tickState(state, t, sample); err != nil {
			return err
		}
	}
	a.down.Apply(sample, t.Delta)
	err := a.applyChanges()
	scope := a.Profiler.Scope("audio")
	a.audio.sync(a)
	if scope.End(); err != nil {
		return err
	}
	return a.applyScale()
}

func (a *App) tickState(state State, t evenstep.Tick, sample input.Sample) error {
	s := state.scene()
	s.elapsed += t.Delta
	t.Index, t.Elapsed, t.RealElapsed = s.ticks, s.elapsed, s.elapsed
	s.ticks++

	scope := a.Profiler.Scope("ui")
	if state == a.top() {
		s.receive(sample, t, &a.down)
	} else {
		s.release()
		s.deliver(t)
	}
	scope.End()

	scope = a.Profiler.Scope("state")
	err := state.Tick(t)
	if scope.End(); err != nil {
		return err
	}
	s.World.Move(t)
	scope = a.Profiler.Scope("layout")
	s.UI.Layout(a.size())
	scope.End()
	s.World.Collide()
	return nil
}

// receive gives a tick's input to the UI, and what is left of it to the state. Down
// is the actions that were down before this tick, whichever state had them.
func (s *Scene) receive(sample input.Sample, t evenstep.Tick, down *input.State) {
	changes := s.sample.Changes // releases from when it was covered come first
	for i, c := range sample.Changes {
		// A trigger that was pulled on another state must not count as a press as it eases.
		letGo := slices.Contains(sample.Changes[:i], input.Change{Action: c.Action})
		if down.Held(c.Action) && !letGo && !slices.Contains(s.held, c.Action) {
			continue
		}
		if s.held = slices.DeleteFunc(s.held, func(a input.Action) bool { return a == c.Action }); c.Value != 0 {
			s.held = append(s.held, c.Action)
		}
		changes = append(changes, c)
	}
	s.sample = sample
	s.sample.Changes = changes
	// A replay knows no bindings, so a click on a widget takes every press of its tick.
	if s.forUI.Apply(s.sample, t.Delta); s.UI.Interact(&s.forUI) {
		s.sample.Changes = slices.DeleteFunc(changes, func(c input.Change) bool { return c.Value > 0 && s.forUI.Pressed(c.Action) })
	}
	s.Input.Apply(s.sample, t.Delta)
	s.sample = input.Sample{Changes: changes[:0], Pointer: sample.Pointer}
}

// release arranges for all that is held to be let go in the scene's next tick.
func (s *Scene) release() {
	for _, action := range s.held {
		s.sample.Changes = append(s.sample.Changes, input.Change{Action: action})
	}
	s.held = s.held[:0]
}

// deliver is receive for a state that is running under another.
func (s *Scene) deliver(t evenstep.Tick) {
	s.forUI.Apply(s.sample, t.Delta)
	s.Input.Apply(s.sample, t.Delta)
	s.sample.Changes = s.sample.Changes[:0]
}

func (a *App) update(f evenstep.Frame) error {
	if a.interrupted != nil && a.interrupted() != nil {
		return evenstep.ErrQuit
	}
	if a.config.VariableStep && f.Delta > 0 {
		if err := a.tick(evenstep.Tick{Index: a.ticks, Seconds: f.Delta.Seconds(), Delta: f.Delta, Elapsed: f.Elapsed}); err != nil {
			return err
		}
	}
	inGameTime := f
	inGameTime.RealElapsed = f.Elapsed
	if a.Input.Frame(inGameTime); len(a.stack) == 0 {
		return nil // it is still loading
	}
	for _, state := range a.stack[a.lowestRunning():] {
		if err := state.Update(f); err != nil {
			return err
		}
	}
	return a.applyScale()
}

func (a *App) applyScale() error {
	scale := cmp.Or(a.stack[a.lowestRunning()].scene().TimeScale, 1)
	// With -speed at its most, this stays within what the clock takes.
	if err := check.Range("app: TimeScale", scale, 0.01, 100); err != nil {
		return err
	}
	return a.clock().SetScale(scale * cmp.Or(a.speed, 1))
}
