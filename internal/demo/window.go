package demo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/ebitenloop"
)

// window is the race with its keys and its picture.
type window struct {
	loop     *ebitenloop.Loop
	race     *race
	picture  *picture
	controls []control
	lag      bool
	watch    time.Duration // the lap timers' stopwatch, which stops in a pause
}

// control is a key, and how it is listed on screen.
type control struct {
	key   ebiten.Key
	label string
	value func() string // nil if it has no state to show
	press func() error
}

// Window shows the race until the player quits or ctx ends.
func Window(ctx context.Context) error {
	loop, err := ebitenloop.New(ebitenloop.Config{
		Clock: evenstep.Config{MaxFrame: frameLimit},
		Title: "Evenstep demo", Width: pictureWidth, Height: pictureHeight,
	})
	if err != nil {
		return err
	}
	picture, err := newPicture()
	if err != nil {
		return err
	}
	w := &window{loop: loop, race: newRace(), picture: picture}
	w.controls = w.newControls()
	return loop.Run(ebitenloop.Game{
		Input:  func() error { return errors.Join(ctx.Err(), w.readKeys()) },
		Tick:   func(t evenstep.Tick) error { return w.race.tick(t) },
		Update: w.update,
		Draw: func(screen *ebiten.Image, f evenstep.Frame) {
			picture.draw(screen, w.race, f.Alpha, loop.Clock(), w.controls)
		},
	})
}

func (w *window) readKeys() error {
	for _, c := range w.controls {
		if inpututil.IsKeyJustPressed(c.key) {
			if err := c.press(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *window) update(f evenstep.Frame) error {
	if f.Delta > 0 {
		w.watch += f.Measured
	}
	err := w.race.update(f)
	w.race.timeLaps(w.watch, f.Alpha)
	return err
}

func (w *window) newControls() []control {
	clock := w.loop.Clock()
	return []control{
		{ebiten.KeyF, "cap", w.capName, func() error { return w.loop.SetFPS(after(w.loop.FPS(), 0, 15, 30, 60, 144, 240)) }},
		{ebiten.KeyV, "vsync", onOff(ebiten.IsVsyncEnabled), func() error {
			ebiten.SetVsyncEnabled(!ebiten.IsVsyncEnabled())
			return nil
		}},
		{
			ebiten.KeyS, "scale", func() string { return fmt.Sprintf("×%v", clock.Scale()) },
			func() error { return clock.SetScale(after(clock.Scale(), 1, 0.5, 0.1, 2)) },
		},
		{ebiten.KeyL, "lag", onOff(func() bool { return w.lag }), w.toggleLag},
		{ebiten.KeyP, "pause", onOff(clock.Paused), func() error { clock.SetPaused(!clock.Paused()); return nil }},
		{ebiten.KeyN, "step", nil, func() error { clock.SetPaused(true); clock.StepTick(); return nil }},
		{ebiten.KeyR, "restart", nil, func() error { w.race = newRace(); return nil }},
		{ebiten.KeyQ, "quit", nil, func() error { return evenstep.ErrQuit }},
	}
}

func (w *window) capName() string {
	if w.loop.FPS() == 0 {
		return "off"
	}
	return fmt.Sprint(w.loop.FPS())
}

func (w *window) toggleLag() error {
	if w.lag = !w.lag; w.lag {
		return w.loop.SetLag(lagShare)
	}
	return w.loop.SetLag(0)
}

// after returns the choice that follows value, going round at the end.
func after(value float64, choices ...float64) float64 {
	return choices[(slices.Index(choices, value)+1)%len(choices)]
}

func onOff(on func() bool) func() string {
	return func() string {
		if on() {
			return "on"
		}
		return "off"
	}
}
