package main

import (
	"bytes"
	"fmt"
	"image/color"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/motion"
)

// flight is the player at the controls of a voyage, which is a simulation of its own.
type flight struct {
	app.Scene
	game      *game
	voyage    *voyage
	recording bytes.Buffer
	scored    bool
}

func newFlight(g *game) *flight { return &flight{game: g, voyage: new(voyage)} }

func (f *flight) Enter() error {
	_, err := f.Nest(f.voyage, app.Nested{Settings: fmt.Sprint(f.game.gravity), Record: &f.recording})
	return err
}

func (f *flight) Tick(evenstep.Tick) error {
	if err := f.voyage.App.Step(f.Input.Sample()); err != nil {
		return err
	}
	switch {
	case f.scored: // the result is showing, over the last of the sparks
	case f.voyage.done():
		return f.score()
	case f.Input.Pressed("pause"):
		f.App.Push(&pause{menu: menu{game: f.game}})
	}
	return nil
}

func (f *flight) Draw(canvas *app.Canvas) {
	canvas.DrawApp(f.voyage.App)
	if f.game.guide && !f.voyage.over {
		f.drawGuide(canvas)
	}
	if f.voyage.fuel == fullTank && !f.voyage.over { // until the player has found the engine
		canvas.Hint(controlsHint(canvas))
	}
}

func controlsHint(c *app.Canvas) string {
	return fmt.Sprintf("%s to fire the engine · %s and %s to turn · %s to pause",
		c.ControlName("thrust"), c.ControlName("left"), c.ControlName("right"), c.ControlName("pause"))
}

// drawGuide shows where the ship would fall. A closed form makes it exact at any step.
func (f *flight) drawGuide(canvas *app.Canvas) {
	v := f.voyage
	ship, _ := v.World.Copy(v.ship)
	fall := motion.Body{Pos: ship.Pos, Vel: ship.Vel, Accel: v.World.Gravity}
	fall.Step(0.3 + canvas.Frame.Alpha/60)
	for fall.Pos.Y < v.terrain.groundAt(fall.Pos.X) {
		canvas.Rect(motion.Rect{Min: fall.Pos.Sub(motion.V(1, 1)), Max: fall.Pos.Add(motion.V(1, 1))}, color.RGBA{40, 110, 90, 255})
		fall.Step(0.15)
	}
}

func (f *flight) score() error {
	err := f.voyage.App.StopRecording()
	f.scored = true
	f.game.last = f.recording.Bytes()
	f.game.score += f.voyage.points
	if f.voyage.points == 0 {
		f.game.score = 0
	}
	f.App.Push(&result{menu: menu{game: f.game}, points: f.voyage.points, reason: f.voyage.reason})
	return err
}
