//go:build !nographics

package app

import (
	"image/color"

	"github.com/evenstep/evenstep/app/internal/enlarge"
	"github.com/evenstep/evenstep/app/internal/touch"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// shownTouchKeys returns the touch controls that the player sees.
func (c *Canvas) shownTouchKeys() []touch.Key {
	if t := &c.app.touch; t.bound != (touch.Window{}) && c.Touchscreen() {
		return t.layout.Keys
	}
	return nil
}

func (c *Canvas) paintTouchControls() {
	if len(c.shownTouchKeys()) == 0 {
		return
	}
	a := c.app
	window := a.touch.window
	c.touchLayer.paint(c, enlarge.Grid{Window: window.Area, ScreenZoom: window.Zoom, Zoom: window.Zoom}, func() {
		a.touch.layout.Draw(shiftedPainter{c, window.Area.Min}, func(action input.Action) bool { return a.rewinder.value(action) > 0 })
	})
}

// shiftedPainter draws on a canvas whose top left is at origin.
type shiftedPainter struct {
	canvas *Canvas
	origin motion.Vec
}

func (p shiftedPainter) Rect(area motion.Rect, ink color.RGBA) {
	p.canvas.Rect(motion.Rect{Min: area.Min.Sub(p.origin), Max: area.Max.Sub(p.origin)}, ink)
}

func (p shiftedPainter) Text(line string, center motion.Vec, size float64, ink color.RGBA) {
	p.canvas.Text(line, center.Sub(p.origin), size, ink)
}
