// Command wrapped hands a game on package app to ebiten.RunGame, as a phone's binding hands
// one to mobile.SetGame. A square crosses the screen in slow motion. Q quits.
package main

import (
	"fmt"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

type crossing struct {
	app.Scene
	x float64 `evenstep:"blend,wrap=400"`
}

func (c *crossing) Enter() error {
	c.Clear = color.RGBA{16, 20, 30, 255}
	c.TimeScale = 1.0 / 60
	return nil
}

func (c *crossing) Tick(tick evenstep.Tick) error {
	c.x = float64((tick.Index + 1) % 10 * 40)
	if c.Input.Pressed("quit") {
		c.App.Quit()
	}
	return nil
}

func (c *crossing) Draw(canvas *app.Canvas) {
	canvas.Rect(motion.Rect{Min: motion.V(c.x, 260), Max: motion.V(c.x+20, 280)}, color.RGBA{0, 255, 0, 255})
}

func (*crossing) Exit() { fmt.Println("exit") }

func main() {
	config := app.Config{Title: "wrapped", Width: 400, Height: 300, FPS: 60, Bindings: input.Bindings{"quit": {input.KeyQ}}}
	game := evenstep.Must(app.Wrap(config, new(crossing)))
	ebiten.SetWindowSize(config.Width, config.Height)
	if err := ebiten.RunGame(game); err != nil {
		log.Fatal(err)
	}
}
