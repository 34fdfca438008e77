package ui

import (
	"image/color"
	"math"

	"github.com/evenstep/evenstep/internal/fade"
	"github.com/evenstep/evenstep/motion"
)

// List is a column of widgets that scrolls, by the wheel, by a drag, and to show the widget
// that keys give the focus. Size.Y is its height; 0 means that of five buttons. If none of
// its children takes the focus, the list does, and Up and Down scroll it.
type List struct {
	Box
	Children []Widget
	Gap      float64
	Scroll   float64 // pixels hidden above its top; the layout keeps it in range

	column      Panel      // of Children, at its full height
	first, last *Box       // of the controls in it, or nil
	heightFade  fade.Watch `steptest:"-"`
	pressable
}

func (l *List) preferredSize(u *UI) motion.Vec {
	t := &u.Theme
	l.column.Children = l.Children
	l.column.Gap = l.Gap
	l.column.Padding = t.border() // room for the outline of the focus
	content := measure(&l.column, u)
	standard := min(content.Y, 5*t.controlHeight())
	l.heightFade.Note(l.Size.Y, standard)
	return motion.V(content.X+gutter(t), fade.Or(l.heightFade, l.Size.Y, standard))
}

// gutter returns the width that is kept for the scroll bar.
func gutter(t *Theme) float64 { return t.scaled(10) }

func (l *List) maxScroll() float64 { return max(l.column.size.Y-l.area.Size().Y, 0) }

// scrollBy reports whether the list moved.
func (l *List) scrollBy(pixels float64) bool {
	before := l.Scroll
	l.Scroll += pixels
	if !(l.Scroll > 0) {
		l.Scroll = 0
	}
	l.Scroll = min(l.Scroll, l.maxScroll())
	return l.Scroll != before
}

func (l *List) arrange(u *UI) {
	l.scrollBy(0)
	u.lists = append(u.lists, l)
	before := len(u.controls)
	u.placingIn = l
	place(&l.column, l.area.Min.Sub(motion.V(0, math.Round(l.Scroll))), motion.V(l.area.Size().X-gutter(&u.Theme), l.column.size.Y), u)
	u.placingIn = l.list

	l.first, l.last = nil, nil
	if inside := u.controls[before:]; len(inside) > 0 {
		l.first = inside[0].box()
		l.last = inside[len(inside)-1].box()
	}
}

func (l *List) enabled() bool { return l.first == nil && l.maxScroll() > 0 }

func (*List) activate(*UI) {}

// reveal scrolls the lists around a widget as little as shows it. For the first and the last
// control of a list, it shows as much as it can of what lies beyond them, such as a heading.
func reveal(b *Box, t *Theme) {
	area := inset(b.area, -t.border())
	for l := b.list; l != nil; l = l.list {
		var wanted float64
		switch b {
		case l.first:
			wanted = -l.maxScroll()
		case l.last:
			wanted = l.maxScroll()
		}
		before := l.Scroll
		l.scrollBy(min(max(wanted, area.Max.Y-l.area.Max.Y), area.Min.Y-l.area.Min.Y))
		area.Min.Y -= l.Scroll - before
		area.Max.Y -= l.Scroll - before
	}
}

// dragRatio returns how far the list scrolls for each pixel that a drag from a point goes
// down. The content follows the pointer, and so does the scroll bar's thumb.
func (l *List) dragRatio(from motion.Vec, t *Theme) float64 {
	if from.X >= l.area.Max.X-gutter(t) {
		return l.column.size.Y / l.area.Size().Y
	}
	return -1
}

// clipper is a Painter that can cut off what lies outside an area.
type clipper interface{ Clip(motion.Rect, func()) }

func (l *List) draw(p Painter, u *UI) {
	if c, ok := p.(clipper); ok {
		c.Clip(l.area, func() { l.drawChildren(p, u, false) })
	} else {
		l.drawChildren(p, u, true)
	}
	if l.maxScroll() > 0 {
		l.drawScrollBar(p, u)
	}
}

func (l *List) drawChildren(p Painter, u *UI, wholeOnly bool) {
	for _, child := range l.Children {
		if !shown(child) {
			continue
		}
		area := child.box().area
		whole := area.Min.Y >= l.area.Min.Y && area.Max.Y <= l.area.Max.Y
		partly := area.Max.Y > l.area.Min.Y && area.Min.Y < l.area.Max.Y
		if whole || partly && !wholeOnly {
			child.draw(p, u)
		}
	}
}

func (l *List) drawScrollBar(p Painter, u *UI) {
	t := &u.Theme
	bar := l.area
	bar.Min.X = bar.Max.X - t.scaled(6)
	ink := shade(t.text(), 0.65)
	if is(u.focus, &l.Box) {
		ink = t.accent()
	}
	drawScrollBar(p, bar, l.Scroll, l.maxScroll(), ink, t)
}

func drawScrollBar(p Painter, bar motion.Rect, scroll, maxScroll float64, ink color.RGBA, t *Theme) {
	p.Rect(bar, t.track())
	height := bar.Size().Y
	length := max(math.Round(height*height/(height+maxScroll)), t.knobRadius())
	bar.Min.Y += math.Round((height - length) * scroll / maxScroll)
	bar.Max.Y = bar.Min.Y + length
	p.Rect(bar, ink)
}
