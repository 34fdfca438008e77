package ui

import (
	"cmp"

	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// ResetKeys is a button that undoes every [Rebind]; see [input.Input.ResetBindings]. Under
// package app, the actions get the controls of its Config.Bindings again.
type ResetKeys struct {
	Box
	Text     string       // "" means "Reset keys"
	Input    *input.Input `evenstep:"-"` // whose bindings it changes, such as App.Input
	OnChange func()       // called after that; save [input.Input.Bindings] here
	pressable
}

func (r *ResetKeys) button() *Button { return &Button{Text: cmp.Or(r.Text, "Reset keys")} }

func (r *ResetKeys) preferredSize(u *UI) motion.Vec { return r.button().preferredSize(u) }

func (r *ResetKeys) activate(u *UI) {
	if r.Input != nil && !u.Remote {
		r.Input.ResetBindings()
	}
	if r.OnChange != nil {
		r.OnChange()
	}
}

func (r *ResetKeys) draw(p Painter, u *UI) { u.drawButton(p, &r.Box, r.button().Text) }
