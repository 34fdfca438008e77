//go:build !nographics

package app

import (
	"cmp"
	"slices"

	"github.com/evenstep/evenstep/app/internal/controlname"
	"github.com/evenstep/evenstep/input"
)

// ControlName returns what the player presses for an action, on the device that they used last:
// "Space", "Left" or "Esc", a gamepad's "A" or "Start", or the text of a [TouchButton]. It follows
// rebinding and the keyboard's layout. It is "" if the action has no control on that device.
func (c *Canvas) ControlName(action input.Action) string {
	if c.Touchscreen() {
		return c.app.touchName(action)
	}
	return c.nameOf(c.app.Input.InUse(action))
}

// PlayerControlName is [Canvas.ControlName] for one of [Config.Players], counting from 0. It names
// a control of that player's own gamepad or half of the keyboard. It is "" for a player who has
// not joined, and for one at another machine.
func (c *Canvas) PlayerControlName(player int, action input.Action) string {
	a := c.app
	if only, alone := a.onlyLocalPlayer(); alone {
		if player != only {
			return ""
		}
		return c.ControlName(action)
	}
	control, ok := a.Input.InUseBy(player, action)
	_, pressed := a.Input.Touched()
	if control == input.Touch || player == 0 && !pressed && c.Touchscreen() {
		return a.touchName(action)
	}
	return c.nameOf(control, ok)
}

// onlyLocalPlayer returns the player who has all of this machine's devices, if one has.
func (a *App) onlyLocalPlayer() (player int, ok bool) {
	if a.matchDrives() {
		return a.match.seat.Local, true
	}
	return 0, a.config.Players == 1
}

func (c *Canvas) nameOf(control input.Control, ok bool) string {
	if !ok {
		return ""
	}
	return cmp.Or(c.KeyName(control), controlname.Of(control))
}

// touchName returns what works an action on a touch screen, or "".
func (a *App) touchName(action input.Action) string {
	t := a.config.TouchControls
	pad := []TouchButton{{"Left", t.Left}, {"Right", t.Right}, {"Up", t.Up}, {"Down", t.Down}}
	for _, button := range slices.Concat(t.Buttons, t.TopButtons, pad) {
		if button.Action == action && action != "" {
			return button.Text
		}
	}
	if slices.Contains(a.Input.Bindings()[action], input.Touch) {
		return controlname.Of(input.Touch)
	}
	return ""
}
