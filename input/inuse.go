package input

import "slices"

// InUse returns an action's first control on the device that was pressed last, for a hint or a
// settings screen. The keyboard and the mouse count as one device, which is in use unless a
// gamepad is. An action that belongs to another gamepad gives its button there.
//
// Use it only in drawing, since a recording does not hold it.
func (in *Input) InUse(action Action) (c Control, ok bool) {
	if in.usedPad == 0 {
		return in.firstControl(action, device.isKeyboardOrMouse)
	}
	return in.padControl(action, in.usedPad.device())
}

// InUseBy is [Input.InUse] for one player's own gamepad or half of the keyboard; see
// [Input.SetPlayers]. It gives [Touch], whatever the action, for one of several who is on the touch screen.
func (in *Input) InUseBy(player int, action Action) (c Control, ok bool) {
	s := &in.seats
	if s.count <= 1 && player == 0 {
		return in.InUse(action)
	}
	own := s.deviceOf(player)
	switch {
	case own < 0:
		return 0, false
	case own == touchScreen:
		return Touch, true
	case own < Pads:
		return in.padControl(action, own)
	case player > 0:
		return in.firstControl(action, func(d device) bool { return d == own })
	}
	// Player 0 may have both halves. Another player can take the one that is used less.
	half := leftKeys
	if s.presses[rightKeys] > s.presses[leftKeys] {
		half = rightKeys
	}
	if c, ok := in.firstControl(action, func(d device) bool { return d == half && s.owner[d] == 0 }); ok {
		return c, true
	}
	return in.firstControl(action, func(d device) bool { return d.isKeyboardOrMouse() && s.owner[d] == 0 })
}

func (d device) isKeyboardOrMouse() bool { return d == leftKeys || d == rightKeys || d == mouse }

func (in *Input) padControl(action Action, pad device) (Control, bool) {
	if c, ok := in.firstControl(action, func(d device) bool { return d == pad }); ok {
		return c, true
	}
	return in.firstControl(action, func(d device) bool { return d < Pads })
}

func (in *Input) firstControl(action Action, on func(device) bool) (Control, bool) {
	i := slices.IndexFunc(in.bindings, func(b binding) bool { return b.action == action })
	if i < 0 {
		return 0, false
	}
	for _, c := range in.bindings[i].controls {
		if on(c.device()) {
			return c, true
		}
	}
	return 0, false
}

// noteUse follows which device is in use.
func (in *Input) noteUse(e Event) {
	switch {
	case e.kind == padUnplugged && e.control.device() == in.usedPad.device():
		in.usedPad = 0
	case e.value < pressAbove:
	case e.control >= PadSouth:
		in.usedPad = e.control
	default:
		in.usedPad = 0
	}
}
