package main

import (
	"bytes"
	"fmt"
	"image/color"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/motion"
)

// cockpit is what flying and watching share: a voyage, which is a simulation of its own.
type cockpit struct {
	app.Scene
	game   *game
	voyage *voyage
}

func (c *cockpit) begin(how app.Nested) error {
	c.voyage = new(voyage)
	_, err := c.Nest(c.voyage, how)
	return err
}

func (c *cockpit) Draw(canvas *app.Canvas) {
	canvas.DrawApp(c.voyage.App)
	if c.game.guide && !c.voyage.over {
		c.drawGuide(canvas)
	}
}

// drawGuide shows where the ship would fall. A closed form makes it exact at any step.
func (c *cockpit) drawGuide(canvas *app.Canvas) {
	v := c.voyage
	ship, _ := v.World.Copy(v.ship)
	fall := motion.Body{Pos: ship.Pos, Vel: ship.Vel, Accel: v.World.Gravity}
	fall.Step(0.3 + canvas.Frame.Alpha/60)
	for fall.Pos.Y < v.terrain.groundAt(fall.Pos.X) {
		canvas.Rect(motion.Rect{Min: fall.Pos.Sub(motion.V(1, 1)), Max: fall.Pos.Add(motion.V(1, 1))}, color.RGBA{40, 110, 90, 255})
		fall.Step(0.15)
	}
}

// flight is the player at the controls.
type flight struct {
	cockpit
	recording bytes.Buffer
	scored    bool
}

func newFlight(g *game) *flight { return &flight{cockpit: cockpit{game: g}} }

func (f *flight) Enter() error {
	return f.begin(app.Nested{Settings: fmt.Sprint(f.game.gravity), Record: &f.recording})
}

func (f *flight) Tick(evenstep.Tick) error {
	if err := f.voyage.App.Step(f.Input.Sample()); err != nil {
		return err
	}
	switch {
	case f.scored: // the result is showing, over the last of the sparks
	case f.voyage.done():
		return f.score()
	case f.Input.Pressed("pause") || f.Input.Pressed("menu"):
		f.App.Push(&pause{menu: menu{game: f.game}})
	}
	return nil
}

func (f *flight) Draw(canvas *app.Canvas) {
	f.cockpit.Draw(canvas)
	if !f.voyage.over && !canvas.Touchscreen() {
		canvas.AlignedText("Esc pauses", motion.V(width-12, 24), ui.AlignRight, 15, grey())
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
