package app

import (
	"cmp"
	"math"

	"github.com/evenstep/evenstep/app/internal/touch"
	"github.com/evenstep/evenstep/motion"
)

// grid is pixels that cover the whole window, and may be larger than the screen's.
type grid struct {
	window touch.Window
	zoom   float64 // the device-independent pixels to each of its own
}

// readableGrid has the screen's pixels if the theme's text can be read in them, and otherwise
// larger ones.
func (a *App) readableGrid() grid {
	const leastText, enlargedText = 14, 16 // in device-independent pixels
	window := a.touch.window
	if window.Zoom*a.textSize() >= leastText {
		return grid{window, window.Zoom}
	}
	// A multiple of a half is a whole number of device pixels on most phones.
	return grid{window, math.Ceil(2*enlargedText/a.textSize()) / 2}
}

func (a *App) textSize() float64 { return cmp.Or(a.config.Theme.TextSize, 18) }

// scale returns the screen's pixels to each of the grid's.
func (g grid) scale() float64 { return g.zoom / g.window.Zoom }

func (g grid) size() motion.Vec { return g.point(g.window.Area.Max) }

// point converts from the screen's coordinates.
func (g grid) point(p motion.Vec) motion.Vec { return p.Sub(g.window.Area.Min).Scale(1 / g.scale()) }

// rect converts from the screen's coordinates.
func (g grid) rect(r motion.Rect) motion.Rect {
	return motion.Rect{Min: g.point(r.Min), Max: g.point(r.Max)}
}
