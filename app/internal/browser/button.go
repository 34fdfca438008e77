package browser

import (
	"cmp"
	"slices"

	"github.com/evenstep/evenstep/app/internal/rect"
	"github.com/evenstep/evenstep/motion"
)

// In CSS pixels. The button's size is in page.js too.
const (
	buttonWidth, buttonHeight = 60, 44
	clearance                 = 12 // from a control, so that a finger that slips does not hit it
)

// maxShare is the most of a window that the button may cover. In a smaller one it stays off the picture.
const maxShare = 0.05

// Button is the one that offers the recording.
type Button struct {
	Area  motion.Rect
	Shown bool
}

// Room is what the button has to fit among, in CSS pixels.
type Room struct {
	Window   motion.Vec // its size
	Picture  motion.Rect
	Controls []motion.Rect // touch controls and widgets
	Resting  bool          // the player is not in the midst of play
}

// Button returns a button at an edge of the window, clear of the controls if it can be. Outside the
// picture it is always shown. If it has to lie over the picture, it is shown only while the player rests.
func (r Room) Button() Button {
	size := motion.V(buttonWidth, buttonHeight)
	last := r.Window.Sub(size)
	var overPicture motion.Rect
	for _, y := range [...]float64{0, last.Y, min(r.Picture.Max.Y, last.Y), last.Y / 2} {
		for _, x := range [...]float64{0, last.X, last.X / 2} {
			area := motion.Rect{Min: motion.V(x, y), Max: motion.V(x, y).Add(size)}
			switch {
			case slices.ContainsFunc(r.Controls, func(control motion.Rect) bool { return rect.Near(area, control, clearance) }):
			case !rect.Overlap(area, r.Picture):
				return Button{Area: area, Shown: true}
			default:
				overPicture = cmp.Or(overPicture, area)
			}
		}
	}
	small := buttonWidth*buttonHeight <= maxShare*r.Window.X*r.Window.Y
	return Button{Area: cmp.Or(overPicture, motion.Rect{Max: size}), Shown: r.Resting && small}
}
