//go:build js

// Command browsergame is a game on package app that prints the input that it gets. A click
// or a tap plays the sound that the page supplied last.
package main

import (
	"fmt"
	"image/color"
	"syscall/js"
	"testing/fstest"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

type game struct {
	app.Scene
	files    fstest.MapFS
	supplied string // a file to load in the next tick
	sound    string
	loading  loading
}

// loading measures the frames that are drawn while a file loads.
type loading struct {
	name             string
	began, lastFrame time.Time
	frames           int
	longest          time.Duration
}

func (g *game) Enter() error {
	g.Clear = color.RGBA{0, 80, 160, 255}
	js.Global().Set("supply", js.FuncOf(func(_ js.Value, args []js.Value) any {
		name, data := args[0].String(), make([]byte, args[1].Length())
		js.CopyBytesToGo(data, args[1])
		g.files[name] = &fstest.MapFile{Data: data}
		g.supplied = name
		return nil
	}))
	fmt.Println("started")
	return nil
}

func (g *game) Tick(evenstep.Tick) error {
	if g.supplied != "" {
		g.App.Load(g.supplied)
		g.loading = loading{name: g.supplied, began: time.Now(), lastFrame: time.Now()}
		g.sound = g.supplied
		g.supplied = ""
	}
	if g.Input.Pressed("point") {
		fmt.Printf("point %.0f,%.0f\n", g.Input.Pointer().X, g.Input.Pointer().Y)
		if g.sound != "" {
			g.Play(g.sound, app.Sound{})
		}
	}
	if g.Input.Released("point") {
		fmt.Println("lift")
	}
	if g.Input.Pressed("key") {
		fmt.Println("key")
	}
	if g.Input.Pressed("quit") {
		g.App.Quit()
	}
	if g.Input.Pressed("panic") {
		panic("asked for")
	}
	if wheel := g.Input.Wheel(); wheel != (motion.Vec{}) {
		fmt.Printf("wheel %.2f,%.2f\n", wheel.X, wheel.Y)
	}
	return nil
}

func (g *game) Draw(c *app.Canvas) {
	l := &g.loading
	if l.name == "" {
		return
	}
	l.longest = max(l.longest, time.Since(l.lastFrame))
	l.lastFrame = time.Now()
	l.frames++
	if c.Progress() == 1 {
		fmt.Printf("loaded %s in %d frames and %v; the longest took %v\n", l.name, l.frames, time.Since(l.began), l.longest)
		l.name = ""
	}
}

func main() {
	g := &game{files: fstest.MapFS{}}
	app.Main(app.Config{
		Title: fmt.Sprint("<b>Game</b> ", 2), // not a constant, so only the running game knows it
		Width: 200, Height: 100, PauseUnfocused: true, Assets: g.files,
		Bindings: input.Bindings{"point": {input.MouseLeft, input.Touch}, "key": {input.KeyR}, "quit": {input.KeyQ}, "panic": {input.KeyP}},
	}, g)
}
