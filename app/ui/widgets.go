package ui

import "github.com/evenstep/evenstep/motion"

// control is a widget that can have the focus.
type control interface {
	Widget
	enabled() bool              // it takes input at present
	activate(*UI)               // by a click, or by Accept
	drag(motion.Vec, *UI)       // in each step while the pointer holds it
	adjust(steps int) (ok bool) // by Left and Right
}

// pressable has the methods of a control that needs only activate.
type pressable struct{}

func (pressable) enabled() bool        { return true }
func (pressable) drag(motion.Vec, *UI) {}
func (pressable) adjust(int) bool      { return false }

// is compares by the Box, since c may be a type of the game's that embeds the widget.
func is(c control, b *Box) bool { return c != nil && c.box() == b }

func (u *UI) isHeld(b *Box) bool { return is(u.pointer.held, b) || is(u.second.held, b) }

// dimmed is the brightness of a widget while [UI.Suspended] is set.
const dimmed = 0.55

func (u *UI) drawFace(p Painter, b *Box) {
	t := &u.Theme
	if u.Suspended {
		p.Rect(b.area, shade(t.face(), dimmed))
		return
	}
	fill := t.face()
	if is(u.focus, b) {
		p.Rect(inset(b.area, -t.border()), t.accent())
		fill = shade(t.face(), 1.32)
	}
	if u.isHeld(b) {
		fill = shade(t.face(), 0.73)
	}
	p.Rect(b.area, fill)
}

// Button calls a function when it is clicked.
type Button struct {
	Box
	Text    string
	OnClick func()
	pressable
}

func (b *Button) preferredSize(u *UI) motion.Vec {
	return motion.V(u.textWidth(b.Text)+float64(2*u.Theme.margin()), u.Theme.controlHeight())
}

func (b *Button) activate(*UI) {
	if b.OnClick != nil {
		b.OnClick()
	}
}

func (b *Button) draw(p Painter, u *UI) { u.drawButton(p, &b.Box, b.Text) }

func (u *UI) drawButton(p Painter, b *Box, text string) {
	ink := u.Theme.text()
	if u.Suspended {
		ink = shade(ink, dimmed)
	}
	u.drawFace(p, b)
	p.Text(text, b.area.Center(), u.Theme.textSize(), ink)
}

// Checkbox is on or off.
type Checkbox struct {
	Box
	Text     string
	Checked  bool
	OnChange func(checked bool) // called when the player changes it

	// Follows, if set, says whether the box is drawn ticked, in place of Checked. Only drawing
	// calls it, so it may read what differs between machines, such as the window.
	Follows func() bool `evenstep:"-"`
	pressable
}

func (c *Checkbox) preferredSize(u *UI) motion.Vec {
	t := &u.Theme
	return motion.V(u.textWidth(c.Text)+float64(2*t.knobRadius())+float64(3*t.margin()), t.controlHeight())
}

func (c *Checkbox) activate(*UI) {
	c.Checked = !c.Checked
	if c.OnChange != nil {
		c.OnChange(c.Checked)
	}
}

func (c *Checkbox) draw(p Painter, u *UI) {
	t := &u.Theme
	u.drawFace(p, &c.Box)
	mark := square(motion.V(c.area.Min.X+t.margin()+t.knobRadius(), c.area.Center().Y), t.knobRadius())
	p.Rect(inset(mark, -1), t.track())
	ticked := c.Checked
	if c.Follows != nil {
		ticked = c.Follows()
	}
	if ticked {
		p.Rect(inset(mark, t.border()), t.accent())
	}
	rest := c.area
	rest.Min.X = mark.Max.X + t.margin()
	u.drawText(p, c.Text, rest, AlignLeft, t.textSize(), t.text())
}

// Custom is a widget of the game's own. Its Size is its size. It takes the focus if it has
// an OnClick, an OnAdjust or an OnDrag.
type Custom struct {
	Box

	// Draw paints the widget in its Area. Under package app, the painter is the *app.Canvas.
	Draw func(p Painter, focused, held bool)

	OnClick  func()                   // by a click, or by Accept
	OnAdjust func(steps int)          // by Left, which is -1, and Right
	OnDrag   func(pointer motion.Vec) // in each tick while the pointer holds it
}

func (*Custom) preferredSize(*UI) motion.Vec { return motion.Vec{} }

func (c *Custom) enabled() bool { return c.OnClick != nil || c.OnAdjust != nil || c.OnDrag != nil }

func (c *Custom) activate(*UI) {
	if c.OnClick != nil {
		c.OnClick()
	}
}

func (c *Custom) drag(pointer motion.Vec, _ *UI) {
	if c.OnDrag != nil {
		c.OnDrag(pointer)
	}
}

func (c *Custom) adjust(steps int) bool {
	if c.OnAdjust == nil {
		return false
	}
	c.OnAdjust(steps)
	return true
}

func (c *Custom) draw(p Painter, u *UI) {
	if c.Draw != nil {
		c.Draw(p, is(u.focus, &c.Box) && !u.Suspended, u.isHeld(&c.Box))
	}
}
