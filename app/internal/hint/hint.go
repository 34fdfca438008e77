// Package hint finds a place in a window for a game's hints, and draws them.
package hint

import (
	"image/color"
	"math"

	"github.com/evenstep/evenstep/app/internal/rect"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/motion"
)

// Room is a window, and what is in it.
type Room struct {
	Window  motion.Vec // its size
	Picture motion.Rect
	Taken   []motion.Rect // by touch controls and widgets
}

// Box is text on a backing. The zero Box is ready for [Box.Place].
type Box struct {
	label ui.Label
	ui    ui.UI
	area  motion.Rect
}

// Place wraps a text, and puts it in the first of these places that is free: below the picture,
// above it, inside its bottom edge, inside its top edge, and at the window's bottom and top. If
// none is free, it takes the one that covers least.
func (b *Box) Place(text string, theme ui.Theme, textSize float64, room Room) motion.Rect {
	b.ui.Theme = theme
	b.ui.Widgets = append(b.ui.Widgets[:0], &b.label)
	b.label = ui.Label{Box: ui.Box{Anchor: motion.V(-1, -1)}, Text: text, TextSize: textSize}
	padding := motion.V(math.Ceil(textSize/2), math.Ceil(textSize/4))
	margin := padding.Y
	unwrapped := math.Ceil(b.layOut(0).X) + 1

	least, bestWrap := math.Inf(1), 0.0
	// A narrower box may fit between the touch controls.
	for _, share := range []float64{1, 0.75, 0.55} {
		wrap := max(min(unwrapped, math.Floor(share*room.Window.X-2*(padding.X+margin))), 1)
		size := b.layOut(wrap).Add(padding.Scale(2))
		left := max(min(room.Picture.Center().X-size.X/2, room.Window.X-margin-size.X), margin)
		for _, top := range room.tops(size.Y, margin) {
			corner := motion.V(math.Round(left), math.Round(top))
			area := motion.Rect{Min: corner, Max: corner.Add(size)}
			if covered := room.covered(area); covered < least {
				least, bestWrap, b.area = covered, wrap, area
			}
		}
	}
	b.label.Offset = b.area.Min.Add(padding)
	b.layOut(bestWrap)
	return b.area
}

// layOut returns the size of the text at a width, or unwrapped for 0.
func (b *Box) layOut(wrap float64) motion.Vec {
	b.label.Wrap = wrap
	b.ui.Layout(motion.Vec{})
	return b.label.Area().Size()
}

// tops returns where the top of a box may go, from the best place to the worst.
func (r Room) tops(height, margin float64) []float64 {
	return []float64{
		r.Picture.Max.Y + margin, r.Picture.Min.Y - margin - height,
		r.Picture.Max.Y - margin - height, r.Picture.Min.Y + margin,
		r.Window.Y - margin - height, margin,
	}
}

// covered returns how many square pixels of an area are taken. One that leaves the window counts
// as worse than any that does not.
func (r Room) covered(area motion.Rect) float64 {
	outside := max(-area.Min.Y, 0) + max(area.Max.Y-r.Window.Y, 0)
	sum := outside * r.Window.X * r.Window.Y
	for _, taken := range r.Taken {
		shared := rect.SharedSize(area, taken)
		sum += shared.X * shared.Y
	}
	return sum
}

// Draw paints the box where Place put it.
func (b *Box) Draw(p ui.Painter) {
	p.Rect(b.area, backing(b.ui.Theme.Text))
	b.ui.Draw(p)
}

// backing is dark unless the text is. The zero colour stands for nearly white.
func backing(text color.RGBA) color.RGBA {
	if text.A > 0 && color.GrayModel.Convert(text).(color.Gray).Y < 128 {
		return color.RGBA{220, 220, 220, 225}
	}
	return color.RGBA{12, 15, 24, 225}
}
