// Package controlname names keys and buttons as a player would.
package controlname

import (
	"strings"

	"github.com/evenstep/evenstep/input"
)

// Of returns a control's name. A key has that of a US keyboard, and a gamepad's button that of
// an Xbox pad.
func Of(c input.Control) string {
	if name := usualName(c.OnPad(0)); name != "" {
		return name
	}
	name := strings.TrimPrefix(c.String(), "Key")
	if digit, ok := strings.CutPrefix(name, "Numpad"); ok {
		return "Num " + digit
	}
	return strings.TrimPrefix(strings.TrimPrefix(name, "Arrow"), "Digit")
}

// usualName returns "" for a key that its constant names well.
func usualName(c input.Control) string {
	names := [...]string{
		input.KeyEscape:         "Esc",
		input.KeyPageUp:         "Page Up",
		input.KeyPageDown:       "Page Down",
		input.KeyShiftLeft:      "Left Shift",
		input.KeyShiftRight:     "Right Shift",
		input.KeyControlLeft:    "Left Ctrl",
		input.KeyControlRight:   "Right Ctrl",
		input.KeyAltLeft:        "Left Alt",
		input.KeyAltRight:       "Right Alt",
		input.KeyMetaLeft:       "Left Meta",
		input.KeyMetaRight:      "Right Meta",
		input.KeyCapsLock:       "Caps Lock",
		input.KeyNumLock:        "Num Lock",
		input.KeyScrollLock:     "Scroll Lock",
		input.KeyPrintScreen:    "Print Screen",
		input.KeyContextMenu:    "Menu",
		input.KeyBackquote:      "`",
		input.KeyMinus:          "-",
		input.KeyEqual:          "=",
		input.KeyBracketLeft:    "[",
		input.KeyBracketRight:   "]",
		input.KeyBackslash:      "\\",
		input.KeyIntlBackslash:  "<",
		input.KeySemicolon:      ";",
		input.KeyQuote:          "'",
		input.KeyComma:          ",",
		input.KeyPeriod:         ".",
		input.KeySlash:          "/",
		input.KeyNumpadAdd:      "Num +",
		input.KeyNumpadSubtract: "Num -",
		input.KeyNumpadMultiply: "Num *",
		input.KeyNumpadDivide:   "Num /",
		input.KeyNumpadDecimal:  "Num .",
		input.KeyNumpadEqual:    "Num =",
		input.MouseLeft:         "Click",
		input.MouseMiddle:       "Middle click",
		input.MouseRight:        "Right click",
		input.MouseBack:         "Mouse 4",
		input.MouseForward:      "Mouse 5",
		input.Touch:             "Tap",
		input.PadSouth:          "A",
		input.PadEast:           "B",
		input.PadWest:           "X",
		input.PadNorth:          "Y",
		input.PadLeftBumper:     "LB",
		input.PadRightBumper:    "RB",
		input.PadLeftTrigger:    "LT",
		input.PadRightTrigger:   "RT",
		input.PadSelect:         "Select",
		input.PadStart:          "Start",
		input.PadLeftStick:      "LS",
		input.PadRightStick:     "RS",
		input.PadUp:             "D-pad up",
		input.PadDown:           "D-pad down",
		input.PadLeft:           "D-pad left",
		input.PadRight:          "D-pad right",
		input.PadHome:           "Home",
		input.LeftStickLeft:     "Stick left",
		input.LeftStickRight:    "Stick right",
		input.LeftStickUp:       "Stick up",
		input.LeftStickDown:     "Stick down",
		input.RightStickLeft:    "R stick left",
		input.RightStickRight:   "R stick right",
		input.RightStickUp:      "R stick up",
		input.RightStickDown:    "R stick down",
	}
	if c < 0 || int(c) >= len(names) {
		return ""
	}
	return names[c]
}
