package enlarge

import (
	"math"

	"github.com/evenstep/evenstep/motion"
)

// Sizes in device-independent pixels, which are a browser's CSS pixels.
const (
	LeastTarget = 44 // the side of what a finger works
	LeastText   = 14
	usualText   = 16
)

// DefaultTextSize is that of a ui.Theme which sets none, in the screen's pixels.
const DefaultTextSize = 18

// Grid is pixels that cover the whole window, and may be larger than the screen's.
type Grid struct {
	Window     motion.Rect // in the screen's coordinates
	ScreenZoom float64     // the device-independent pixels to each of the screen's
	Zoom       float64     // and to each of the grid's
}

// ReadableGrid has the screen's pixels if text of that size can be read in them, and otherwise
// larger ones.
func ReadableGrid(window motion.Rect, screenZoom, textSize float64) Grid {
	g := Grid{Window: window, ScreenZoom: screenZoom, Zoom: screenZoom}
	if screenZoom*textSize < LeastText {
		// A multiple of a half is a whole number of device pixels on many phones.
		g.Zoom = math.Ceil(2*usualText/textSize) / 2
	}
	return g
}

// Scale returns the screen's pixels to each of the grid's.
func (g Grid) Scale() float64 { return g.Zoom / g.ScreenZoom }

// Size returns the window's size, in the grid's pixels.
func (g Grid) Size() motion.Vec { return g.Point(g.Window.Max) }

// Point converts from the screen's coordinates.
func (g Grid) Point(p motion.Vec) motion.Vec { return p.Sub(g.Window.Min).Scale(1 / g.Scale()) }

// Rect converts from the screen's coordinates.
func (g Grid) Rect(r motion.Rect) motion.Rect {
	return motion.Rect{Min: g.Point(r.Min), Max: g.Point(r.Max)}
}

// ScreenRect converts to the screen's coordinates.
func (g Grid) ScreenRect(r motion.Rect) motion.Rect {
	return motion.Rect{Min: r.Min.Scale(g.Scale()).Add(g.Window.Min), Max: r.Max.Scale(g.Scale()).Add(g.Window.Min)}
}
