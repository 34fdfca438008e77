package ui

import (
	"cmp"
	"slices"

	"github.com/evenstep/evenstep/app/internal/controlname"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// Rebind is a row of a settings screen that shows an action's first control on the device in use.
// A click makes it wait for a key or a button. Escape, a gamepad's Start or another click cancels that.
//
// The new control replaces the action's first on the same device, and the others stay. The keyboard
// and the mouse count as one device. An action that belongs to another gamepad stays there, and
// gets the same button of its own pad. Any other Rebind on the screen loses the new control, and
// gets the old one if it would be left with none for that device. See also [ResetKeys].
//
// In a match it changes only the keys of the player who clicked it, and only by a key of theirs.
// OnChange is still called on every peer. Bindings differ between peers, so keep them out of a state's fields.
type Rebind struct {
	Box
	Text   string // the action's name, for the player
	Action input.Action
	Input  *input.Input `evenstep:"-"` // whose bindings it shows and changes, such as App.Input

	Prompt   string // shown while it waits; "" means "Press a key"
	OnChange func() // called when the player has chosen; save [input.Input.Bindings] here
	pressable

	remote bool `evenstep:"-"` // a player at another machine began its wait
}

func (r *Rebind) prompt() string { return cmp.Or(r.Prompt, "Press a key") }

// preferredSize does not depend on the bindings, which differ between a recording's player
// and its viewer.
func (r *Rebind) preferredSize(u *UI) motion.Vec {
	value := max(u.textWidth(r.prompt()), u.textWidth(input.PadRightTrigger.String())) // room for any name
	return motion.V(u.textWidth(r.Text)+value+float64(3*u.Theme.margin()), u.Theme.controlHeight())
}

func (r *Rebind) activate(u *UI) {
	u.Cancel() // another finger's press, whose end the wait would miss
	u.waiting = r
	r.remote = u.Remote
}

// rebinder is a Rebind, or a type that embeds one.
type rebinder interface{ rebind() *Rebind }

func (r *Rebind) rebind() *Rebind { return r }

func (r *Rebind) controls() []input.Control {
	if r.Input == nil {
		return nil
	}
	return r.Input.Bindings()[r.Action]
}

func (r *Rebind) bind(controls []input.Control) {
	if r.Input != nil {
		_ = r.Input.Bind(r.Action, controls...) // they come from an Input or a State, so are valid
	}
}

// waitForControl gives a step's input to the Rebind that is waiting.
func (u *UI) waitForControl(s *input.State) {
	sample := s.Sample()
	pressed := sample.LastPressed
	cancelled := pressed == input.KeyEscape || pressed.OnPad(0) == input.PadStart || s.Pressed(Click) || sample.Second.Landed
	if !cancelled && pressed == 0 {
		return
	}
	r := u.waiting
	u.waiting = nil
	u.keysMuted = true
	if cancelled {
		return
	}
	if !r.remote && !u.Remote {
		r.choose(pressed, u.controls)
	}
	if r.OnChange != nil {
		r.OnChange()
	}
}

func (r *Rebind) choose(chosen input.Control, onScreen []control) {
	old := r.controls()
	sameDevice := func(c input.Control) bool { return c != input.Touch && padOf(c) == padOf(chosen) }
	if own := slices.IndexFunc(old, onPad); own >= 0 && !slices.ContainsFunc(old, sameDevice) {
		chosen = chosen.OnPad(padOf(old[own]))
	}
	for _, c := range onScreen {
		row, ok := c.(rebinder)
		if !ok || row.rebind().Action == r.Action {
			continue
		}
		theirs := row.rebind().controls()
		at := slices.Index(theirs, chosen)
		if at < 0 {
			continue
		}
		theirs = slices.Delete(theirs, at, at+1)
		if spare := slices.IndexFunc(old, sameDevice); spare >= 0 && !slices.ContainsFunc(theirs, sameDevice) {
			theirs = slices.Insert(theirs, at, old[spare])
		}
		row.rebind().bind(theirs)
	}
	shown := slices.IndexFunc(old, sameDevice)
	if shown < 0 {
		r.bind(append(old, chosen))
		return
	}
	if had := slices.Index(old, chosen); had >= 0 {
		old[had] = old[shown] // the two change places
	}
	old[shown] = chosen
	r.bind(old)
}

func onPad(c input.Control) bool { return c >= input.PadSouth }

// padOf returns the number of a control's gamepad, or -1 for a key or a mouse button.
func padOf(c input.Control) int {
	for pad := range input.Pads {
		if onPad(c) && c == c.OnPad(pad) {
			return pad
		}
	}
	return -1
}

// keyNamer is a Painter that knows the layout of the player's keyboard, as app.Canvas does.
type keyNamer interface{ KeyName(input.Control) string }

func (r *Rebind) value(p Painter, u *UI) string {
	const none = "-"
	if u.waiting == r {
		return r.prompt()
	}
	if r.Input == nil {
		return none
	}
	shown, ok := r.Input.InUse(r.Action)
	if !ok {
		return none
	}
	if keyboard, ok := p.(keyNamer); ok {
		return cmp.Or(keyboard.KeyName(shown), controlname.Of(shown))
	}
	return controlname.Of(shown)
}

func (r *Rebind) draw(p Painter, u *UI) {
	u.drawFace(p, &r.Box)
	u.drawNameAndValue(p, r.Text, r.value(p, u), r.area)
}
