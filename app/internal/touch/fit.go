package touch

import (
	"cmp"
	"math"
	"slices"

	"github.com/evenstep/evenstep/app/internal/enlarge"
	"github.com/evenstep/evenstep/app/internal/rect"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// Controls are a game's pad and buttons, before they have a place.
type Controls struct {
	Screen                motion.Vec // the picture's size
	Theme                 ui.Theme
	Left, Right, Up, Down input.Action
	Buttons, TopButtons   []Button
}

// Button is one of the [Controls].
type Button struct {
	Text   string
	Action input.Action
}

const (
	leastTouchSize = enlarge.LeastTarget // in device-independent pixels, which are a browser's CSS pixels

	// leastPercent is how much of its full width the picture keeps. A picture that would have to
	// be smaller serves the player less than a full one with translucent controls in its corners.
	leastPercent = 75
)

// Viewport returns the largest place for the picture that leaves room for the controls, as near
// the window's centre as it can be. It returns the whole window if there is no such place of
// leastPercent or more. Both rectangles are in device-independent pixels.
func (c *Controls) Viewport(window motion.Rect) motion.Rect {
	fullZoom := min(window.Size().X/c.Screen.X, window.Size().Y/c.Screen.Y)
	for percent := 100.0; percent >= leastPercent && fullZoom > 0; percent-- {
		zoom := fullZoom * percent / 100
		area := motion.Rect{Max: window.Size().Scale(1 / zoom)}
		var places []motion.Rect
		for _, layout := range c.arrangements(area, leastSide(zoom)) {
			places = append(places, layout.clearPlaces(c.Screen)...)
		}
		if len(places) == 0 {
			continue
		}
		best := slices.MinFunc(places, func(a, b motion.Rect) int {
			return cmp.Compare(a.Center().Dist(area.Center()), b.Center().Dist(area.Center()))
		})
		if percent == 100 && best.Center().Dist(area.Center()) < 0.5 {
			break // the picture is clear where it is
		}
		return motion.Rect{Min: window.Min.Add(best.Min.Scale(zoom)), Max: window.Min.Add(best.Max.Scale(zoom))}
	}
	return window
}

// Layout returns the largest controls that are clear of the picture. If none are, it returns
// the arrangement that covers the least of it.
func (c *Controls) Layout(window Window) Layout {
	picture := motion.Rect{Max: c.Screen}
	least := leastSide(window.Zoom)
	largest := max(math.Ceil(min(c.Screen.X, c.Screen.Y)/7), least)
	for side := largest; ; side = max(math.Floor(0.9*side), least) {
		for _, layout := range c.arrangements(window.Area, side) {
			if layout.covered(picture) == 0 {
				return layout
			}
		}
		if !(side > least) {
			break
		}
	}
	return slices.MinFunc(c.arrangements(window.Area, largest), func(a, b Layout) int {
		return cmp.Compare(a.covered(picture), b.covered(picture))
	})
}

// leastSide returns leastTouchSize in the screen's pixels.
func leastSide(zoom float64) float64 { return math.Ceil(leastTouchSize / zoom) }

// arrangements returns the layouts that have each group of buttons as a row or as a column, rows
// first. It leaves out those whose keys collide or leave the window, unless all of them do.
func (c *Controls) arrangements(window motion.Rect, side float64) []Layout {
	var all []Layout
	for _, column := range []struct{ bottom, top bool }{{false, false}, {false, true}, {true, false}, {true, true}} {
		l := Layout{window: window, theme: c.Theme, side: side, gap: math.Ceil(side / 8)}
		l.addPad(c.Left, c.Right, c.Up, c.Down)
		l.addButtons(c.Buttons, false, column.bottom)
		l.addButtons(c.TopButtons, true, column.top)
		all = append(all, l)
	}
	if roomy := slices.DeleteFunc(slices.Clone(all), func(l Layout) bool { return l.isCramped() }); len(roomy) > 0 {
		return roomy
	}
	return all
}

func (l *Layout) isCramped() bool {
	for i, key := range l.Keys {
		collides := slices.ContainsFunc(l.Keys[:i], func(other Key) bool { return overlap(key.face, other.face) > 0 })
		if collides || !encloses(l.window, key.face) {
			return true
		}
	}
	return false
}

// clearPlaces returns places in the window for a picture that are a gap away from every key.
// Along each axis it tries the centre, and each place that is just clear of a key.
func (l *Layout) clearPlaces(size motion.Vec) []motion.Rect {
	centred := l.window.Center().Sub(size.Scale(0.5))
	corners := []motion.Vec{centred}
	gap := motion.V(l.gap, l.gap)
	for _, key := range l.Keys {
		corners = append(corners, key.face.Max.Add(gap), key.face.Min.Sub(gap).Sub(size))
	}
	var places []motion.Rect
	for _, across := range corners {
		for _, down := range corners {
			place := box(motion.V(across.X, down.Y), size.X, size.Y)
			if encloses(l.window, place) && l.covered(motion.Rect{Min: place.Min.Sub(gap), Max: place.Max.Add(gap)}) == 0 {
				places = append(places, place)
			}
		}
	}
	return places
}

// covered returns how much of an area is under the keys' faces, in square pixels.
func (l *Layout) covered(area motion.Rect) float64 {
	total := 0.0
	for _, key := range l.Keys {
		total += overlap(key.face, area)
	}
	return total
}

// tolerance keeps a rounding error from parting or joining two edges that meet.
const tolerance = 1e-6

// overlap returns the area that two rectangles share.
func overlap(a, b motion.Rect) float64 {
	shared := rect.SharedSize(a, b)
	if min(shared.X, shared.Y) < tolerance {
		return 0
	}
	return shared.X * shared.Y
}

func encloses(outer, inner motion.Rect) bool {
	return min(inner.Min.X-outer.Min.X, inner.Min.Y-outer.Min.Y, outer.Max.X-inner.Max.X, outer.Max.Y-inner.Max.Y) > -tolerance
}
