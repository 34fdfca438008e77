// Lander is a whole game: put the ship down gently on a pad, before the fuel runs out.
// The arrows turn it, Up or Space fires the engine, and Escape pauses.
//
// It shows menus, settings, sound, a pause, and a replay within the game.
package main

import (
	"embed"
	"time"

	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/input"
)

//go:embed assets
var assets embed.FS

const (
	ms            = time.Millisecond
	width, height = 640, 480
)

// game is what outlasts a flight.
type game struct {
	gravity float64 // pixels a second squared
	volume  float64
	guide   bool // show where the ship would fall
	score   int
	last    []byte // the recording of the last flight that ended
}

func newTitle() app.State {
	return &title{menu: menu{game: &game{gravity: 40, volume: 0.8, guide: true}}}
}

func config() app.Config {
	return app.Config{
		Title: "Lander", Width: width, Height: height, PauseUnfocused: true, Assets: assets, Script: script(),
		Preload: []string{"assets/ship.png", "assets/engine.wav", "assets/crash.wav", "assets/win.wav", "assets/click.wav"},
		Bindings: input.Bindings{
			"left":   {input.KeyArrowLeft, input.KeyA, input.LeftStickLeft},
			"right":  {input.KeyArrowRight, input.KeyD, input.LeftStickRight},
			"thrust": {input.KeyArrowUp, input.KeyW, input.KeySpace, input.PadSouth, input.PadRightTrigger},
			"pause":  {input.KeyEscape, input.KeyP, input.PadStart},
		},
		TouchControls: app.TouchControls{
			Left: "left", Right: "right",
			Buttons:    []app.TouchButton{{Text: "Burn", Action: "thrust"}},
			TopButtons: []app.TouchButton{{Text: "Menu", Action: "pause"}},
		},
	}
}

// script flies, pauses, lands on the pad below, and watches the replay.
func script() (events []input.Event) {
	hold := func(c input.Control, from, length time.Duration) {
		events = append(events, input.Press(from, c), input.Release(from+length, c))
	}
	hold(input.KeyEnter, 500*ms, 50*ms)
	hold(input.KeyEscape, 1500*ms, 50*ms)
	hold(input.KeyEnter, 2500*ms, 50*ms)
	hold(input.KeyArrowUp, 4850*ms, 2000*ms)
	hold(input.KeyArrowDown, 9000*ms, 50*ms)
	hold(input.KeyEnter, 9300*ms, 50*ms)
	return events
}

func main() { app.Main(config(), newTitle()) }
