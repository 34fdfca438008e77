//go:build !js

package app

import (
	"errors"
	"maps"
	"slices"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/dev"
	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// devGame is an app as a [dev.Game], and the app's [devDriver].
type devGame struct {
	*App
	*dev.Session
	host *dev.Host

	headless    bool
	scriptTicks int64 // of Config.Script that have been played, by any build
	mark        walk.Snapshot
	noted       saves // by NewSave
}

func (g *devGame) guard(part func() error) error {
	return g.Guard(func() error { return g.endOnFailure(part) })
}

func (g *devGame) Start() error    { return g.start() }
func (g *devGame) Position() int64 { return g.sim.Ticks() }
func (g *devGame) State() any      { return g.App }
func (g *devGame) Warn(err error)  { g.config.Warn(err) }

// tickOf gives a step the same tick in every build.
func (g *devGame) tickOf(step dev.Step) evenstep.Tick {
	if g.config.VariableStep {
		return evenstep.Tick{Index: g.Position(), Seconds: step.Delta.Seconds(), Delta: step.Delta}
	}
	return g.sim.Config.Rate.Tick(g.Position())
}

func (g *devGame) scriptTick(index int64) evenstep.Tick {
	tick := g.sim.Config.Rate.Tick(index)
	tick.RealElapsed = tick.Elapsed
	return tick
}

func (g *devGame) PlayKept(step dev.Step) error {
	g.showLastPressed(step.Sample)
	return g.step(g.tickOf(step), step.Sample)
}

func (g *devGame) Undo() error {
	r := &g.rewinder
	r.followPause(g.played, g.Top().scene().Rewind)
	if r.history.Len() == 0 {
		return errors.New("the input rewinds over a pause, and the game now has nothing to undo there")
	}
	return r.stepBack(new(watch.Tick))
}

func (g *devGame) playDue(tick evenstep.Tick) error {
	return g.Tick(func(takesOver bool) error {
		played := g.tickOf(dev.Step{Delta: tick.Delta})
		if g.headless {
			tick = g.scriptTick(g.scriptTicks)
			g.scriptTicks++
		}
		if err := g.bindTouchControls(); err != nil {
			return err
		}
		state, sample := g.readInput(tick)
		if takesOver {
			g.rewinder.handTo(state)
		}
		return g.step(played, sample)
	})
}

// followed returns the entity whose path is the ghost, in the uppermost world that has one. It looks
// in nested simulations too, but not in one that plays a recording, as a game's own ghost does.
func (a *App) followed() (_ *world.World, none world.ID) {
	if a.playback != nil {
		return nil, none
	}
	for _, state := range slices.Backward(a.sim.Stack()) {
		s := state.scene()
		if id, ok := heroOf(&s.World); ok {
			return &s.World, id
		}
		for _, nested := range s.nested {
			if w, id := nested.followed(); w != nil {
				return w, id
			}
		}
	}
	return nil, none
}

// heroOf returns the camera's target. Where the camera stands still, the hero is most likely the
// oldest dynamic body.
func heroOf(w *world.World) (hero world.ID, ok bool) {
	const mostSearched = 64 // since this runs in every tick
	if _, alive := w.Copy(w.Camera.Target); alive {
		return w.Camera.Target, true
	}
	searched := 0
	for id, e := range w.Copies() {
		if e.Body.Kind == world.Dynamic {
			return id, true
		}
		searched++
		if searched == mostSearched {
			break
		}
	}
	return hero, false
}

func (g *devGame) Followed() (motion.Vec, bool) {
	w, id := g.followed()
	if w == nil {
		return motion.Vec{}, false
	}
	return w.WorldPos(id), true
}

func (g *devGame) NewSave() ([]byte, bool) {
	if maps.Equal(g.written, g.noted) {
		return nil, false
	}
	g.noted = g.written
	return g.saving.initial.with(g.written).encode(), true
}

func (g *devGame) TakeSnapshot() error { return g.mark.Take(g.App) }

func (g *devGame) RestoreSnapshot() error {
	if err := g.mark.Restore(g.App); err != nil {
		return err
	}
	g.rewinder.forget()
	return g.showLanding()
}

// showLanding makes the sound and the picture those of a state that no live tick has led to.
func (g *devGame) showLanding() error {
	g.media.follow(g.effects)
	if err := g.showState(); err != nil {
		return err
	}
	return g.showState() // a second time, so that nothing slides in
}
