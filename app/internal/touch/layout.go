// Package touch places and draws the controls of a touch screen.
package touch

import (
	"math"

	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// Key is a button, or one direction of the pad, in its place.
type Key struct {
	Action input.Action
	Area   motion.Rect // what a finger works; larger than the face
	text   string
	arrow  motion.Vec  // a direction of the pad
	face   motion.Rect // what is drawn
}

// Window is what the screen is shown in.
type Window struct {
	Area motion.Rect // in the screen's coordinates, so a border left of the picture is below 0
	Zoom float64     // the device-independent pixels to each of the screen's
}

// NewWindow rounds a window's area to the screen's pixels, in which the controls are drawn.
func NewWindow(area motion.Rect, screen motion.Vec, zoom float64) Window {
	const widest = 2048 // a border, which keeps the layer of a very narrow window within a texture
	area.Min = motion.V(max(math.Round(area.Min.X), -widest), max(math.Round(area.Min.Y), -widest))
	area.Max = motion.V(min(math.Round(area.Max.X), screen.X+widest), min(math.Round(area.Max.Y), screen.Y+widest))
	return Window{Area: area, Zoom: zoom}
}

// Layout is the controls, placed in the corners of a window.
type Layout struct {
	Keys      []Key
	window    motion.Rect
	theme     ui.Theme
	side, gap float64 // of a face, and between two
}

// addPad adds the directions that have an action, at the bottom left.
func (l *Layout) addPad(left, right, up, down input.Action) {
	if up == "" && down == "" {
		l.addLeftAndRight(left, right)
		return
	}
	middle := motion.V(l.window.Min.X+l.gap+l.side, l.window.Max.Y-l.gap-2*l.side)
	actions := []input.Action{left, right, up, down}
	for i, arrow := range []motion.Vec{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
		overCorners := motion.V(math.Abs(arrow.Y), math.Abs(arrow.X)).Scale(l.side)
		l.addArrow(actions[i], arrow, box(middle.Add(arrow.Scale(l.side)), l.side, l.side), overCorners)
	}
}

func (l *Layout) addLeftAndRight(left, right input.Action) {
	corner := motion.V(l.window.Min.X+l.gap, l.window.Max.Y-l.gap-l.side)
	reach := motion.V(0, l.side/2)
	l.addArrow(left, motion.V(-1, 0), box(corner, l.side, l.side), reach)
	l.addArrow(right, motion.V(1, 0), box(corner.Add(motion.V(l.side+l.gap, 0)), l.side, l.side), reach)
}

func box(corner motion.Vec, width, height float64) motion.Rect {
	return motion.Rect{Min: corner, Max: corner.Add(motion.V(width, height))}
}

// addArrow adds a direction of the pad, whose area is larger by reach on each side.
func (l *Layout) addArrow(action input.Action, arrow motion.Vec, face motion.Rect, reach motion.Vec) {
	if action != "" {
		l.add(Key{Action: action, arrow: arrow, face: face}, reach)
	}
}

// addButtons adds a row or a column of buttons, from the top or the bottom right corner.
func (l *Layout) addButtons(buttons []Button, atTop, inColumn bool) {
	right, top, inwards := l.window.Max.X-l.gap, l.window.Max.Y-l.gap-l.side, -1.0
	if atTop {
		top, inwards = l.window.Min.Y+l.gap, 1
	}
	for _, button := range buttons {
		width := max(l.side, math.Ceil(l.textWidth(button.Text)+l.textSize()))
		key := Key{Action: button.Action, text: button.Text, face: box(motion.V(right-width, top), width, l.side)}
		if inColumn {
			l.add(key, motion.Vec{})
			top += inwards * (l.side + l.gap)
		} else {
			l.add(key, motion.V(0, l.gap))
			right -= width + l.gap
		}
	}
}

// add gives a key an area that meets its neighbours', so that a finger slides from one to
// the next. At an edge of the window the area goes on, for a thumb that slides off.
func (l *Layout) add(key Key, reach motion.Vec) {
	reach = reach.Add(motion.V(l.gap, l.gap).Scale(0.5))
	key.Area = motion.Rect{Min: key.face.Min.Sub(reach), Max: key.face.Max.Add(reach)}
	beyond := 2 * l.side
	if key.Area.Min.X < l.window.Min.X+l.gap {
		key.Area.Min.X = l.window.Min.X - beyond
	}
	if key.Area.Max.X > l.window.Max.X-l.gap {
		key.Area.Max.X = l.window.Max.X + beyond
	}
	if key.Area.Max.Y > l.window.Max.Y-l.gap {
		key.Area.Max.Y = l.window.Max.Y + beyond
	}
	l.Keys = append(l.Keys, key)
}

// textSize is about a quarter of a button's side. A game's own font gets the next whole multiple of
// its size, at which a pixel font is crisp.
func (l *Layout) textSize() float64 {
	if size := l.theme.TextSize; l.theme.Font != nil && size > 0 {
		return size * math.Ceil(l.side/4/size)
	}
	return math.Round(l.side / 4)
}

func (l *Layout) textWidth(text string) float64 {
	label := &ui.Label{Text: text, TextSize: l.textSize()}
	ruler := ui.UI{Theme: l.theme, Widgets: []ui.Widget{label}}
	ruler.Layout(l.window.Size())
	return label.Area().Size().X
}
