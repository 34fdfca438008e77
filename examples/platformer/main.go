// Platformer is a whole game: take a fox through three Tiled levels, against the ghost of
// your best run. The arrows run, Space jumps, Down drops through planks, R rewinds and
// Escape pauses. A phone gets buttons on its screen.
package main

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/save"
	"github.com/evenstep/evenstep/tiled"
)

//go:embed assets
var assets embed.FS

const (
	ms            = time.Millisecond
	width, height = 320, 180
	levelCount    = 3
	sprites       = "assets/images/sprites.png"
)

func white() color.RGBA { return color.RGBA{255, 244, 224, 255} }
func gold() color.RGBA  { return color.RGBA{255, 217, 74, 255} }
func shade() color.RGBA { return color.RGBA{28, 21, 42, 210} }

// game is what every screen shares.
type game struct {
	maps [levelCount]*tiled.Map
	progress
}

// progress is what a save holds, beside the player's keys.
type progress struct {
	Best          [levelCount]run
	Music, Sounds float64
	Ghost         bool
}

// run is one finished play of a level. The zero run stands for none.
type run struct {
	Time      time.Duration
	Coins     int
	Recording string // in base64
}

type saveFile struct {
	*progress
	Keys input.Bindings
}

func (g *game) load(a *app.App) error {
	g.progress = progress{Music: 0.6, Sounds: 0.8, Ghost: true}
	file := saveFile{&g.progress, a.Input.Bindings()}
	err := a.ReadSave(&file)
	for action, controls := range file.Keys {
		err = errors.Join(err, a.Input.Bind(action, controls...))
	}
	a.FadeGroup("music", g.Music, 0)
	a.FadeGroup("sounds", g.Sounds, 0)
	return err
}

func (g *game) store(a *app.App) { a.WriteSave(saveFile{&g.progress, a.Input.Bindings()}) }

// script plays all three levels.
func script() (events []input.Event, err error) {
	var holds []struct {
		Key      input.Control
		Down, Up int // milliseconds
	}
	err = json.Unmarshal(evenstep.Must(assets.ReadFile("assets/script.json")), &holds)
	for _, h := range holds {
		events = append(events, input.Press(time.Duration(h.Down)*ms, h.Key), input.Release(time.Duration(h.Up)*ms, h.Key))
	}
	return events, err
}

func newGame() (app.Config, app.State) {
	g := new(game)
	config := app.Config{
		Title: "Foxtrot", Width: width, Height: height, PixelArt: true, WholePixels: true, PauseUnfocused: true,
		Save: save.Slot{Game: "evenstep-platformer"}, Script: evenstep.Must(script()),
		Assets: assets, Sheets: map[string]image.Point{sprites: {16, 16}},
		Theme: ui.Theme{Font: evenstep.Must(assets.ReadFile("assets/font.ttf")), TextSize: 8, Text: white(), Accent: gold(), Face: color.RGBA{67, 58, 107, 255}},
		Bindings: input.Bindings{
			"left":     {input.KeyArrowLeft, input.KeyA, input.LeftStickLeft, input.PadLeft},
			"right":    {input.KeyArrowRight, input.KeyD, input.LeftStickRight, input.PadRight},
			"drop":     {input.KeyArrowDown, input.KeyS, input.LeftStickDown, input.PadDown},
			"jump":     {input.KeySpace, input.KeyArrowUp, input.KeyW, input.PadSouth},
			"pause":    {input.KeyEscape, input.PadStart},
			app.Rewind: {input.KeyR, input.PadWest},
		},
		TouchControls: app.TouchControls{
			Left: "left", Right: "right",
			Buttons:    []app.TouchButton{{Text: "Jump", Action: "jump"}, {Text: "Drop", Action: "drop"}},
			TopButtons: []app.TouchButton{{Text: "Menu", Action: "pause"}, {Text: "Rewind", Action: app.Rewind}},
		},
	}
	for i := range g.maps {
		g.maps[i] = evenstep.Must(tiled.Load(assets, fmt.Sprintf("assets/level%d.tmx", i+1)))
		config.Preload = append(config.Preload, g.maps[i].Images()...)
	}
	return config, &title{game: g}
}

func main() { app.Main(newGame()) }
