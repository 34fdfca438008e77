package ui

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// fingers is what is being done to an enlarged menu.
type fingers struct {
	// Of the pointer's press. Its places are in device-independent pixels, since the picture may
	// move under a finger, and the grid with it.
	held       control
	mayScroll  bool // it has not gone sideways
	scrolling  bool
	from, at   motion.Vec
	scrolledAt motion.Vec

	// What samples say. They last until the next press, since a match may send a release late.
	target     input.Target
	pointer    motion.Vec // on the control, in the screen's layout
	hasPointer bool

	second control // that a second finger holds
}

func (e *enlarged) Covers(point motion.Vec) bool {
	at := e.grid.Point(point)
	onPanel := slices.ContainsFunc(e.areas, func(area motion.Rect) bool { return area.Contains(at) })
	return e.ui.Waiting() || e.controlAt(at) != nil || e.maxScroll > 0 && onPanel && e.room.Contains(at)
}

func (e *enlarged) controlAt(at motion.Vec) control {
	for i := range e.items {
		if it := &e.items[i]; it.target.Contains(at) && e.room.Contains(at) {
			c, _ := it.widget.(control)
			return c
		}
	}
	return nil
}

// itemOf returns nil for a control that is not in the menu.
func (e *enlarged) itemOf(c control) *item {
	i := slices.IndexFunc(e.items, func(it item) bool { return it.widget != nil && is(c, it.widget.box()) })
	if i < 0 {
		return nil
	}
	return &e.items[i]
}

func (e *enlarged) Translate(s *input.State) input.Sample {
	sample := s.Sample()
	if s.Pressed(Click) || sample.Motion != (motion.Vec{}) {
		e.at = e.grid.Point(sample.Pointer).Scale(e.grid.Zoom)
	}
	if s.Pressed(Click) {
		e.press(e.Covers(sample.Pointer))
	}
	if e.held != nil || e.mayScroll {
		e.follow(s.Held(Click))
	} else if sample.Motion != (motion.Vec{}) {
		e.hasPointer = false
	}
	if e.maxScroll > 0 {
		e.scrollBy(float64(-sample.Wheel.Y * e.leastTarget()))
		sample.Wheel = motion.Vec{}
	}
	e.showFocus()

	sample.Target = e.target
	sample.Target.Enlarged = true
	if e.hasPointer {
		sample.Pointer = e.pointer
		sample.Motion = motion.Vec{}
	}
	sample.Second = e.translateSecond(sample.Second)
	return sample
}

func (e *enlarged) press(onMenu bool) {
	e.held = e.controlAt(e.at.Scale(1 / e.grid.Zoom))
	e.mayScroll = e.maxScroll > 0 && (onMenu || e.ui.IsMenu()) // a thumb beside a menu scrolls it too
	e.scrolling = false
	e.from, e.scrolledAt = e.at, e.at
	e.target = input.Target{Widget: uint16(slices.Index(e.ui.controls, e.held) + 1), Tentative: onMenu && e.mayScroll}
	e.hasPointer = false
}

// follow moves the press, and ends it if it is no longer down. As in a [List], a press that goes
// up or down scrolls, and one that goes sideways or ends is the control's.
func (e *enlarged) follow(down bool) {
	if e.mayScroll && !e.scrolling {
		across, along := math.Abs(e.at.X-e.from.X), math.Abs(e.at.Y-e.from.Y)
		const slop = 10
		e.scrolling = along > max(across, slop)
		if !e.scrolling && e.held != nil && (across > slop || !down) {
			e.mayScroll = false
			e.target.Tentative = false
		}
	}
	if e.scrolling {
		e.scrollBy((e.scrolledAt.Y - e.at.Y) / e.grid.Zoom)
		e.scrolledAt = e.at
	}
	at := e.at.Scale(1 / e.grid.Zoom)
	if it := e.itemOf(e.held); it != nil && !e.scrolling && (down || it.target.Contains(at)) {
		e.pointer = e.toScreen(at, it)
		e.hasPointer = true
	} else {
		e.held = nil
		e.target.Widget = 0
	}
	if !down {
		e.held = nil
		e.mayScroll = false
	}
}

// toScreen returns the point of a control's own area that stands for a point of its item.
func (e *enlarged) toScreen(at motion.Vec, it *item) motion.Vec {
	from, to := it.area, it.widget.box().area
	if _, ok := it.widget.(sliderLike); ok { // its track has the same margins in both
		margin := motion.V(e.ui.Theme.margin(), 0)
		from = motion.Rect{Min: from.Min.Add(margin), Max: from.Max.Sub(margin)}
		to = motion.Rect{Min: to.Min.Add(margin), Max: to.Max.Sub(margin)}
	}
	share := motion.V((at.X-from.Min.X)/max(from.Size().X, 1), (at.Y-from.Min.Y)/max(from.Size().Y, 1))
	if it.target.Contains(at) {
		const nearEnd = 1 - 1e-9 // an area does not contain its far edges
		share = motion.V(min(max(share.X, 0), nearEnd), min(max(share.Y, 0), nearEnd))
	}
	return to.Min.Add(motion.V(float64(share.X*to.Size().X), float64(share.Y*to.Size().Y)))
}

// translateSecond moves a second finger to its control's place on the screen. It drops one whose
// control cannot be reached there.
func (e *enlarged) translateSecond(finger input.SecondFinger) input.SecondFinger {
	at := e.grid.Point(finger.Pos)
	if finger.Landed {
		e.second = e.controlAt(at)
	}
	it := e.itemOf(e.second)
	if it == nil || finger == (input.SecondFinger{}) || finger.Landed && e.ui.controlAt(e.toScreen(at, it)) != e.second {
		e.second = nil
		return input.SecondFinger{}
	}
	finger.Pos = e.toScreen(at, it)
	return finger
}

func (e *enlarged) scrollBy(pixels float64) { e.scroll = max(min(e.scroll+pixels, e.maxScroll), 0) }

// showFocus scrolls to a control that keys have given the focus.
func (e *enlarged) showFocus() {
	if e.focus == e.ui.focus {
		return
	}
	e.focus = e.ui.focus
	byFinger := slices.Index(e.ui.controls, e.focus)+1 == int(e.target.Widget) || e.scrolling && e.mayScroll
	if it := e.itemOf(e.focus); it != nil && !byFinger {
		area := inset(it.target, -e.leastTarget()) // with a little of its neighbours
		e.scrollBy(min(max(0, area.Max.Y-e.room.Max.Y), area.Min.Y-e.room.Min.Y))
	}
}
