package viewer

import (
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
)

// The actions beside those of package ui, whose arrows step and change the speed.
const (
	pause    input.Action = "pause"
	jumpBack input.Action = "jump back"
	jumpOn   input.Action = "jump on"
	toStart  input.Action = "start"
	hide     input.Action = "hide"
)

// Bindings returns the controls of the input that [Viewer.Update] takes.
func Bindings() input.Bindings {
	bindings := ui.Bindings()
	bind := func(action input.Action, key, button input.Control) {
		bindings[action] = []input.Control{key}
		for pad := range input.Pads {
			bindings[action] = append(bindings[action], button.OnPad(pad))
		}
	}
	bind(pause, input.KeySpace, input.PadSouth)
	bind(jumpBack, input.KeyPageUp, input.PadLeftBumper)
	bind(jumpOn, input.KeyPageDown, input.PadRightBumper)
	bind(ui.Up, input.KeyArrowUp, input.PadUp)
	bind(ui.Down, input.KeyArrowDown, input.PadDown) // not Tab, which switches windows
	bindings[toStart] = []input.Control{input.KeyHome}
	bindings[hide] = []input.Control{input.KeyH}
	return bindings
}

// Device is what the user works the viewer with.
type Device int

// The devices. A mouse counts as the keyboard.
const (
	Keyboard Device = iota
	Gamepad
	Touchscreen
	deviceCount
)

// NoteDevice makes the bar name the controls of the device that an input has had last, if it has had any.
func (v *Viewer) NoteDevice(in *input.Input) {
	control, _ := in.InUse(ui.Back)
	switch touched, known := in.Touched(); {
	case !known:
	case touched:
		v.Device = Touchscreen
	case control >= input.PadSouth:
		v.Device = Gamepad
	default:
		v.Device = Keyboard
	}
}

// button is one of the bar's.
type button struct {
	action  input.Action
	label   string
	control [deviceCount]string // the name of what else works it
}

const buttonCount = 6

func (v *Viewer) buttons() [buttonCount]button {
	pauseLabel := "Pause"
	if v.paused {
		pauseLabel = "Play"
	}
	return [...]button{
		{pause, pauseLabel, [deviceCount]string{"Space", "A"}},
		{ui.Left, "‹ Step", [deviceCount]string{"Left", "Left"}},
		{ui.Right, "Step ›", [deviceCount]string{"Right", "Right"}},
		{ui.Down, "Slower", [deviceCount]string{"Down", "Down"}},
		{ui.Up, "Faster", [deviceCount]string{"Up", "Up"}},
		{ui.Back, "Close", [deviceCount]string{"Esc", "B"}},
	}
}

func (v *Viewer) timelineHint() string {
	return [deviceCount]string{"Drag, or PgUp and PgDn  ·  H hides", "LB and RB jump", "Drag to any moment"}[v.Device]
}
