package ui

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// press follows a mouse button or a finger, from when it goes down on a widget.
type press struct {
	held control // nil once the press has become a drag of its list
	list *List   // that it may scroll; nil once it has become a drag of the control
	from motion.Vec
	last motion.Vec // where it last scrolled to
}

// begin reports whether there is a widget at the point.
func (p *press) begin(at motion.Vec, u *UI) bool {
	next := press{held: u.controlAt(at), list: u.listAt(at), from: at, last: at}
	if next.held == nil && next.list == nil {
		return false
	}
	*p = next
	if p.held != nil {
		u.focus = p.held
	}
	return true
}

func (p *press) active() bool { return p.held != nil || p.list != nil }

// follow moves the press, and ends it if it is no longer down.
func (p *press) follow(at motion.Vec, down bool, u *UI) {
	if p.held != nil && p.list != nil {
		p.chooseDrag(at, down, &u.Theme)
	}
	held := p.held
	switch {
	case p.list == nil:
		held.drag(at, u)
	case held == nil:
		p.list.scrollBy(float64((at.Y - p.last.Y) * p.list.dragRatio(p.from, &u.Theme)))
		p.last = at
	}
	if down {
		return
	}
	*p = press{}
	if held != nil && held == u.controlAt(at) {
		held.activate(u)
	}
}

// chooseDrag gives a press on a control in a list to the list if it goes up or down, and to
// the control if it goes sideways or ends.
func (p *press) chooseDrag(at motion.Vec, down bool, t *Theme) {
	across, along := math.Abs(at.X-p.from.X), math.Abs(at.Y-p.from.Y)
	slop := t.scaled(10)
	switch {
	case along > max(across, slop):
		p.held = nil
	case across > slop || !down:
		p.list = nil
	}
}

// forgetHidden ends the press if the layout no longer has its widgets.
func (p *press) forgetHidden(u *UI) {
	if p.held != nil && !slices.Contains(u.controls, p.held) || p.list != nil && !slices.Contains(u.lists, p.list) {
		*p = press{}
	}
}

// followTarget is followPointer for a menu that the player sees enlarged.
func (u *UI) followTarget(s *input.State) (clicked, holding bool) {
	target := s.Sample().Target
	var c control
	if target.Widget > 0 && int(target.Widget) <= len(u.controls) {
		c = u.controls[target.Widget-1]
	}
	if s.Pressed(Click) && c != nil {
		u.pointer = press{held: c}
		u.focus = c
		reveal(c.box(), &u.Theme) // for whoever watches the screen's layout
	}
	holding = c != nil && c == u.pointer.held
	if !holding || !s.Held(Click) {
		u.pointer = press{}
	}
	if holding && !target.Tentative {
		c.drag(s.Pointer(), u)
		if !s.Held(Click) {
			c.activate(u)
		}
	}
	return s.Pressed(Click) && onEnlarged(target), holding
}

func onEnlarged(target input.Target) bool { return target.Widget != 0 || target.Tentative }

// Covers reports whether a click at a point would land on a widget. See [input.Input.Capture].
func (u *UI) Covers(point motion.Vec) bool {
	return u.Waiting() || u.controlAt(point) != nil || u.listAt(point) != nil
}

// controlAt returns the topmost control at a point, or nil.
func (u *UI) controlAt(point motion.Vec) control {
	for _, c := range slices.Backward(u.controls) {
		if c.box().shows(point) {
			return c
		}
	}
	return nil
}

// listAt returns the topmost list at a point that has more than it can show, or nil.
func (u *UI) listAt(point motion.Vec) *List {
	for _, l := range slices.Backward(u.lists) {
		if l.shows(point) && l.maxScroll() > 0 {
			return l
		}
	}
	return nil
}

// shows reports whether a point is in the part of the widget that its lists leave in view.
func (b *Box) shows(point motion.Vec) bool {
	return b.area.Contains(point) && (b.list == nil || b.list.shows(point))
}
