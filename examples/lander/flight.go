package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"io"
	"strconv"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/replay"
)

const recordingName = "lander flight"

// cockpit is what flying and watching share: a voyage, with its gauges and sounds.
type cockpit struct {
	app.Scene
	voyage
	game   *game
	gauge  ui.ProgressBar
	speed  ui.Label
	engine app.Voice
	linger evenstep.Timer // from the end of the voyage to the next screen
}

func (c *cockpit) board(h replay.Header) error {
	gravity, err := strconv.ParseFloat(h.Settings, 64)
	if err != nil {
		return err
	}
	c.Clear, c.speed.Size = night(), motion.V(110, 0)
	c.gauge.Size = motion.V(150, 0)
	c.UI.Add(&ui.Panel{Box: ui.Box{Anchor: motion.V(-1, -1)}, Flow: ui.Row, Gap: 10, Padding: 12, Children: []ui.Widget{
		&ui.Label{Text: "Fuel"}, &ui.Panel{Flow: ui.Anchored, Children: []ui.Widget{&c.gauge}}, &c.speed,
	}})
	c.engine = c.Play("assets/engine.wav", app.Sound{Loop: true})
	c.engine.Fade(0, 0)
	c.linger, err = evenstep.NewTimer(1200 * ms)
	return errors.Join(err, c.begin(&c.World, h.Seed, gravity))
}

// fly plays a tick, and reports whether it is time for the next screen.
func (c *cockpit) fly(t evenstep.Tick, in *input.State) (done bool, err error) {
	wasOver, wasBurning := c.over, c.burning
	err = c.tick(t, in)
	switch {
	case c.burning && !wasBurning:
		c.engine.Fade(1, 60*ms)
	case wasBurning && !c.burning:
		c.engine.Fade(0, 150*ms)
	}
	switch {
	case wasOver:
		return c.linger.Advance(t.Delta) > 0, err
	case c.over && c.points > 0:
		c.Play("assets/win.wav", app.Sound{})
	case c.over:
		c.Play("assets/crash.wav", app.Sound{})
	default:
		speed := c.World.Get(c.ship).Vel.Len()
		if c.gauge.Value, c.speed.Text, c.speed.Color = c.fuel/fullTank, fmt.Sprintf("Speed %.0f", speed), green(); speed > safeSpeed {
			c.speed.Color = red()
		}
	}
	return false, err
}

func (c *cockpit) Hash() uint64 { return replay.Hash(c.fuel, float64(c.points)) }

func (c *cockpit) Draw(canvas *app.Canvas) {
	if ship := c.World.Get(c.ship); c.game.guide && !c.over {
		// Closed forms make the guide exact, whatever its step.
		ghost := motion.Body{Pos: ship.Pos, Vel: ship.Vel, Accel: c.World.Gravity}
		ghost.Step(0.3 + canvas.Frame.Alpha/60)
		for ; ghost.Pos.Y < height; ghost.Step(0.15) {
			canvas.Rect(motion.Rect{Min: ghost.Pos.Sub(motion.V(1, 1)), Max: ghost.Pos.Add(motion.V(1, 1))}, color.RGBA{40, 110, 90, 255})
		}
	}
	c.terrain.draw(canvas)
}

// flight is the player at the controls.
type flight struct {
	cockpit
	tape     bytes.Buffer
	recorder *replay.Recorder
}

func newFlight(g *game) *flight { return &flight{cockpit: cockpit{game: g}} }

func (f *flight) Enter() (err error) {
	h := replay.Header{Game: recordingName, Seed: f.App.Rand.Uint64(), Settings: fmt.Sprint(f.game.gravity)}
	f.recorder, err = replay.NewRecorder(&f.tape, h)
	return errors.Join(err, f.board(h))
}

func (f *flight) Tick(t evenstep.Tick) error {
	done, err := f.fly(t, &f.Input)
	if f.recorder == nil {
		return err // the result is showing, over the last of the sparks
	}
	err = errors.Join(err, f.recorder.Record(t, f.Input.Sample(), f.World.Hash()))
	if done {
		err = errors.Join(err, f.recorder.Close())
		if f.recorder, f.game.last, f.game.score = nil, f.tape.Bytes(), f.game.score+f.points; f.points == 0 {
			f.game.score = 0
		}
		f.App.Push(&result{menu: menu{game: f.game}, points: f.points, reason: f.reason})
	} else if f.Input.Pressed("pause") {
		f.App.Push(&pause{menu: menu{game: f.game}})
	}
	return err
}

// watch is the last flight again, flown by its recording.
type watch struct {
	cockpit
	player *replay.Player
}

func (w *watch) Enter() (err error) {
	if w.player, err = replay.NewPlayer(bytes.NewReader(w.game.last), recordingName); err != nil {
		return err
	}
	w.UI.Add(&ui.Label{Box: ui.Box{Anchor: motion.V(1, -1), Offset: motion.V(-12, 12)}, Text: "Replay  ·  hold Right to hurry", Color: red()})
	return w.board(w.player.Header)
}

func (w *watch) Tick(t evenstep.Tick) error {
	recorded, err := w.player.Next(t)
	if errors.Is(err, io.EOF) || w.Input.Pressed(ui.Back) {
		w.App.Pop()
		return nil
	} else if err != nil {
		return err
	}
	if w.TimeScale = 1; w.Input.Held("right") {
		w.TimeScale = 4
	}
	_, err = w.fly(t, recorded)
	return errors.Join(err, w.player.Check(w.World.Hash()))
}
