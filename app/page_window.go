//go:build !nographics

package app

import (
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/browser"
	"github.com/evenstep/evenstep/app/internal/touch"
	"github.com/evenstep/evenstep/ebitenloop"
	"github.com/evenstep/evenstep/motion"
)

// restTime is how long a player must press nothing to count as resting.
const restTime = 4 * time.Second

// pageHost keeps the page's button out of the game's way, and the game's sound paused while the
// page's tools cover it.
type pageHost struct {
	app       *App
	untilRest time.Duration
	covered   bool

	keysFor  touch.Window
	keys     []touch.Key   // where the touch controls are in that window, shown or not
	controls []motion.Rect // scratch
}

func (h *pageHost) wrap(game ebitenloop.Game) ebitenloop.Game {
	update := game.Update
	game.Update = func(frame evenstep.Frame) error {
		if err := update(frame); err != nil {
			return err
		}
		h.update(frame)
		return nil
	}
	return game
}

// isCovered reports whether the game should stand still for the page's tools. A match cannot.
func (a *App) isCovered() bool { return a.page != nil && a.match == nil && a.page.CoversGame() }

func (h *pageHost) update(frame evenstep.Frame) {
	a := h.app
	if covered := a.isCovered(); covered != h.covered {
		h.covered = covered
		a.media.audio.Paused = covered
		a.media.endTick()
	}
	h.untilRest -= frame.RealDelta
	if _, pressed := a.Input.LastPressed(); pressed {
		h.untilRest = restTime
	}
	if a.config.offersRecording() && a.started {
		h.placeButton()
	}
}

func (h *pageHost) placeButton() {
	a := h.app
	window := a.touch.window
	toPage := func(area motion.Rect) motion.Rect {
		return motion.Rect{Min: area.Min.Sub(window.Area.Min).Scale(window.Zoom), Max: area.Max.Sub(window.Area.Min).Scale(window.Zoom)}
	}
	h.controls = h.controls[:0]
	if a.media.canvas.app != nil && a.media.canvas.Touchscreen() {
		if h.keysFor != window {
			h.keysFor = window
			h.keys = a.config.touchControls().Layout(window).Keys
		}
		for _, key := range h.keys {
			h.controls = append(h.controls, toPage(key.Area))
		}
	}
	for _, area := range a.widgetAreas() {
		h.controls = append(h.controls, toPage(area))
	}
	inMenu := a.Top() != nil && a.Top().scene().UI.IsMenu()
	button := browser.Room{
		Window: toPage(window.Area).Max, Picture: toPage(motion.Rect{Max: a.screenSize()}),
		Controls: h.controls, Resting: inMenu || h.untilRest <= 0,
	}.Button()
	button.Shown = button.Shown && a.media.canvas.app == a // and not a viewer's game
	a.page.PlaceButton(button)
	toScreen := func(point motion.Vec) motion.Vec { return point.Scale(1 / window.Zoom).Add(window.Area.Min) }
	a.pageButton = motion.Rect{Min: toScreen(button.Area.Min), Max: toScreen(button.Area.Max)}
}
