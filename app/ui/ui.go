// Package ui has the widgets of package app: labels, buttons, checkboxes, sliders,
// progress bars, panels, scrolling lists and rows that rebind a key. They are plain
// structs, whose fields may be changed at any time. Mouse, touch, keyboard and gamepad
// all work them. A [Theme] sets their look. See docs/ui.md.
//
// It runs on ticks and draws through a [Painter], so menus replay exactly and are
// tested with no window. Package app runs each state's UI. On another loop, call
// [UI.Interact] and then [UI.Layout] in each tick, and [UI.Draw] in each frame. Give
// [UI.Covers] to [input.Input.Capture] once, so that a click on a widget works no other action.
package ui

import (
	"image/color"
	"slices"
	"time"

	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// The actions that work the widgets. Back is for the game's own use.
const (
	Click  input.Action = "ui.click"
	Accept input.Action = "ui.accept"
	Back   input.Action = "ui.back"
	Left   input.Action = "ui.left"
	Right  input.Action = "ui.right"
	Up     input.Action = "ui.up"
	Down   input.Action = "ui.down"
)

// Bindings returns the usual controls for the actions above. Every gamepad works them.
func Bindings() input.Bindings {
	bindings := input.Bindings{
		Click:  {input.MouseLeft, input.Touch},
		Accept: {input.KeyEnter, input.KeyNumpadEnter, input.KeySpace, input.PadSouth},
		Back:   {input.KeyEscape, input.PadEast},
		Left:   {input.KeyArrowLeft, input.PadLeft, input.LeftStickLeft},
		Right:  {input.KeyArrowRight, input.PadRight, input.LeftStickRight},
		Up:     {input.KeyArrowUp, input.PadUp, input.LeftStickUp},
		Down:   {input.KeyArrowDown, input.KeyTab, input.PadDown, input.LeftStickDown},
	}
	for action, controls := range bindings {
		for pad := 1; pad < input.Pads; pad++ {
			for _, c := range controls {
				if onPad(c) {
					bindings[action] = append(bindings[action], c.OnPad(pad))
				}
			}
		}
	}
	return bindings
}

// Painter draws the two things that widgets are made of. If it also has the Clip method of
// app.Canvas, a [List] can show part of a child; otherwise the list leaves that child out.
type Painter interface {
	Rect(area motion.Rect, ink color.RGBA)
	// Text draws in the theme's font, centred on a point, with lines 1.3 sizes apart.
	Text(line string, center motion.Vec, size float64, ink color.RGBA)
}

// UI is the widgets of one screen. The zero UI is empty.
type UI struct {
	// Widgets are each placed on the screen by their Anchor.
	Widgets []Widget

	// PointerOnly keeps keys and pads from the widgets, as buttons over a game need.
	PointerOnly bool

	// Suspended widgets take no input, and are drawn dim. Package app sets it on a menu that opens
	// under a player who is tapping, until the taps stop.
	Suspended bool `steptest:"-"`

	// Remote says that this step's input is from another machine, so it changes none of this
	// one's keys. Package app sets it in a match.
	Remote bool `evenstep:"-"`

	// Theme is the widgets' look. Package app keeps it at that of its Config.
	Theme Theme `evenstep:"-"`

	focus           control
	pointer, second press
	waiting         *Rebind
	keysMuted       bool // a key from a wait or a suspension may still be down, and must not move the focus

	// From the last layout.
	controls  []control // those that are shown, in order
	lists     []*List
	placingIn *List // during it

	measurer measurer `evenstep:"-"`
}

// Add appends widgets.
func (u *UI) Add(widgets ...Widget) { u.Widgets = append(u.Widgets, widgets...) }

// Layout places the widgets on a screen of that size.
func (u *UI) Layout(size motion.Vec) {
	u.controls = u.controls[:0]
	u.lists = u.lists[:0]
	for _, w := range u.Widgets {
		if shown(w) {
			measure(w, u)
			anchor(w, motion.Rect{Max: size}, u)
		}
	}
	u.pointer.forgetHidden(u)
	u.second.forgetHidden(u)
	if u.Waiting() && !slices.ContainsFunc(u.controls, func(c control) bool { return is(c, &u.waiting.Box) }) {
		u.waiting = nil
	}
	if !slices.Contains(u.controls, u.focus) {
		u.focus = nil
		if len(u.controls) > 0 && !u.PointerOnly {
			u.focus = u.controls[0]
		}
	}
}

// Interact gives a step's input to the widgets, and reports whether a click began
// on one.
func (u *UI) Interact(s *input.State) (clicked bool) {
	target := s.Sample().Target
	if u.Suspended {
		u.Cancel()
		u.keysMuted = pushesDirection(s)
		return s.Pressed(Click) && (onEnlarged(target) || !target.Enlarged && u.Covers(s.Pointer()))
	}
	if u.Waiting() {
		u.waitForControl(s)
		return s.Pressed(Click)
	}
	var holding bool
	if target.Enlarged {
		clicked, holding = u.followTarget(s)
	} else {
		clicked, holding = u.followPointer(s)
	}
	if !holding && u.IsMenu() {
		u.navigate(s)
	}
	u.followSecondFinger(s.Sample().Second)
	return clicked
}

// followPointer reports whether a click began on a widget, and whether the pointer held one in this step.
func (u *UI) followPointer(s *input.State) (clicked, holding bool) {
	at := s.Pointer()
	if under := u.controlAt(at); s.Motion() != (motion.Vec{}) && !u.pointer.active() && (under != nil || u.PointerOnly) {
		u.focus = under
	}
	if list := u.listAt(at); list != nil {
		list.scrollBy(float64(-s.Wheel().Y * u.Theme.controlHeight()))
	}
	clicked = s.Pressed(Click) && u.pointer.begin(at, u)
	holding = u.pointer.active()
	if holding {
		u.pointer.follow(at, s.Held(Click), u)
	}
	return clicked, holding
}

func (u *UI) followSecondFinger(finger input.SecondFinger) {
	if finger.Landed {
		u.second.begin(finger.Pos, u)
	}
	switch {
	case !finger.Down && !finger.Lifted: // the window lost the focus
		u.second = press{}
	case u.second.active():
		u.second.follow(finger.Pos, finger.Down, u)
	}
}

func (u *UI) navigate(s *input.State) {
	if u.keysMuted {
		u.keysMuted = pushesDirection(s)
	} else {
		u.moveFocus(s)
	}
	if s.Pressed(Accept) {
		reveal(u.focus.box(), &u.Theme)
		u.focus.activate(u)
	}
}

func pushesDirection(s *input.State) bool {
	return max(s.Value(Left), s.Value(Right), s.Value(Up), s.Value(Down)) > 0
}

func (u *UI) moveFocus(s *input.State) {
	const delay, interval = 400 * time.Millisecond, 80 * time.Millisecond
	along := func(less, more input.Action) int {
		return s.Repeats(more, delay, interval) - s.Repeats(less, delay, interval)
	}
	steps := along(Up, Down)
	if list, ok := u.focus.(*List); ok && list.scrollBy(float64(float64(steps)*u.Theme.controlHeight())) {
		return
	}
	if sideways := along(Left, Right); sideways != 0 && !u.focus.adjust(sideways) {
		steps += sideways
	}
	if steps != 0 {
		count := len(u.controls)
		u.focus = u.controls[((slices.Index(u.controls, u.focus)+steps)%count+count)%count]
		reveal(u.focus.box(), &u.Theme)
	}
}

// IsMenu reports whether keys and pads work the widgets: one of them can take the focus,
// and PointerOnly is not set.
func (u *UI) IsMenu() bool { return u.focus != nil && !u.PointerOnly }

// Waiting reports whether a [Rebind] waits for a key. The game should then ignore its input,
// and package app gives the state no presses.
func (u *UI) Waiting() bool { return u.waiting != nil }

// Cancel lets go of a widget that the pointer holds, and does not click it. It also ends
// the wait of a [Rebind].
func (u *UI) Cancel() {
	u.pointer = press{}
	u.second = press{}
	u.waiting = nil
}

// Draw paints the widgets where Layout put them.
func (u *UI) Draw(p Painter) {
	for _, w := range u.Widgets {
		if shown(w) {
			w.draw(p, u)
		}
	}
}
