// Command menu is a small game on package app that prints what its widgets do. Its
// one argument is its folder of assets.
package main

import (
	"fmt"
	"image/color"
	"log"
	"os"

	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

type title struct{ app.Scene }

func (t *title) Enter() error {
	t.Clear = color.RGBA{16, 20, 30, 255}
	progress := new(ui.ProgressBar)
	t.UI.Add(&ui.Panel{Gap: 10, Padding: 20, Color: color.RGBA{25, 31, 46, 255}, Children: []ui.Widget{
		&ui.Button{Text: "Tone", OnClick: func() { t.Play("tone.wav", app.Sound{Loop: true}); fmt.Println("tone") }},
		&ui.Checkbox{Text: "Check", OnChange: func(on bool) { fmt.Println("check", on) }},
		&ui.Slider{Step: 0.25, OnChange: func(v float64) { progress.Value = v; fmt.Println("slider", v) }},
		progress,
		&ui.Button{Text: "Pause", OnClick: func() { t.App.Push(new(pause)) }},
	}})
	_, err := t.World.Spawn(world.Entity{Pos: motion.V(40, 60), Look: world.Look{Image: "missing.png", Label: "missing"}})
	return err
}

func (*title) Exit() { fmt.Println("exit") }

type pause struct{ app.Scene }

func (p *pause) Enter() error {
	p.DrawBelow, p.Clear = true, color.RGBA{A: 200}
	p.UI.Add(&ui.Button{Text: "Resume", OnClick: p.App.Pop})
	fmt.Println("paused")
	return nil
}

func main() {
	config := app.Config{Title: "menu", Width: 400, Height: 300, FPS: 60, Assets: os.DirFS(os.Args[1]), Preload: []string{"tone.wav"}}
	if err := app.Run(config, new(title)); err != nil {
		log.Fatal(err)
	}
}
