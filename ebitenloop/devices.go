package ebitenloop

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// devices turns Ebitengine's snapshots of the devices into events. Ebitengine has
// no timestamps, so each event is for the next tick.
type devices struct {
	input   *input.Input
	mirror  *input.Input // may be nil
	keys    []key
	values  map[input.Control]float64 // as last sent
	events  []input.Event
	blurred bool

	correction ebiten.GeoM // for each point that Ebitengine reports; see pointerCorrection

	cursor        motion.Vec
	uncorrected   motion.Vec // the cursor as Ebitengine gave it
	fingerPoints  bool       // a finger has been down since the mouse moved
	pads          padSlots
	plugged       []pad // scratch
	touchIDs      []ebiten.TouchID
	padIDs        []ebiten.GamepadID
	touchAndWheel touchAndWheel
}

type key struct {
	key     ebiten.Key
	control input.Control
}

func newDevices(in *input.Input) devices {
	return devices{input: in, keys: keyTable(), values: map[input.Control]float64{}}
}

// keyTable pairs Ebitengine's keys with the controls that have the same names.
func keyTable() (keys []key) {
	for k := range ebiten.KeyMax + 1 {
		var control input.Control
		if control.UnmarshalText([]byte("Key"+k.String())) == nil {
			keys = append(keys, key{k, control})
		}
	}
	return keys
}

// watch listens for what the snapshots lack, until stop is called.
func (d *devices) watch() (stop func()) {
	if d.input == nil {
		return func() {}
	}
	return d.touchAndWheel.watch()
}

// poll sends what has changed. Call it once in each of Ebitengine's ticks.
func (d *devices) poll(focusLost bool) error {
	if d.input == nil {
		return nil
	}
	d.events = d.events[:0]
	// The last tick with the focus may still hold a tap, so read it before the blur.
	if !focusLost || !d.blurred {
		d.pollPointer()
		for _, k := range d.keys {
			d.button(k.control, ebiten.IsKeyPressed(k.key), inpututil.IsKeyJustPressed(k.key), inpututil.IsKeyJustReleased(k.key))
		}
		d.pollPads()
	} else {
		d.touchAndWheel.discard()
	}
	if focusLost && !d.blurred {
		d.events = append(d.events, input.Blur(0))
		clear(d.values)
	}
	d.blurred = focusLost
	if d.mirror != nil {
		if err := d.mirror.Push(d.events...); err != nil {
			return err
		}
	}
	return d.input.Push(d.events...)
}

// MirrorInput gives a second Input each later event that [Config.Input] gets, for a tool that has
// bindings of its own. Nil stops that. It does nothing if Config.Input is nil.
func (l *Loop) MirrorInput(to *input.Input) {
	l.devices.mirror = to
	if to != nil {
		_ = to.Push(input.Move(0, l.devices.cursor)) // the cursor is finite
	}
}

func (d *devices) set(c input.Control, value float64) {
	if !(value > 0) { // a driver may give NaN
		value = 0
	}
	value = min(value, 1)
	if d.values[c] != value {
		d.values[c] = value
		d.events = append(d.events, input.Analog(0, c, value))
	}
}

// button keeps both edges of a tap, or of a release and a new press, that fell within one frame.
func (d *devices) button(c input.Control, down, pressed, released bool) {
	if released {
		d.set(c, 0)
	}
	if pressed || down && !released {
		d.set(c, 1)
	}
	if !down {
		d.set(c, 0)
	}
}

func (d *devices) pollPointer() {
	d.moveCursor(motion.V(ebiten.CursorPositionF()))
	for b := range ebiten.MouseButtonMax + 1 {
		d.button(input.MouseLeft+input.Control(b), ebiten.IsMouseButtonPressed(b),
			inpututil.IsMouseButtonJustPressed(b), inpututil.IsMouseButtonJustReleased(b))
	}
	d.events = d.touchAndWheel.appendEvents(d.events, d.correction)
	d.touchIDs = ebiten.AppendTouchIDs(d.touchIDs[:0])
	d.fingerPoints = d.fingerPoints || len(d.touchIDs) > 0
}

// moveCursor follows the mouse. One that lies still does not take the pointer from a finger when
// the viewport moves under it.
func (d *devices) moveCursor(uncorrected motion.Vec) {
	cursor := motion.V(d.correction.Apply(uncorrected.X, uncorrected.Y))
	if !isFinite(cursor) { // the screen has no size yet
		return
	}
	d.fingerPoints = d.fingerPoints && uncorrected == d.uncorrected
	d.uncorrected = uncorrected
	if cursor != d.cursor && !d.fingerPoints {
		d.cursor = cursor
		d.events = append(d.events, input.Move(0, cursor))
	}
}

func isFinite(v motion.Vec) bool { return v.Sub(v) == motion.Vec{} }

// pollPads reads the gamepads whose layout Ebitengine knows. The controls of
// package input are in the order of its standard buttons and axes.
func (d *devices) pollPads() {
	d.assignPadSlots()
	for slot, p := range d.pads {
		for b := range ebiten.StandardGamepadButtonMax + 1 {
			value := 0.0
			if p.used {
				value = ebiten.StandardGamepadButtonValue(p.id, b)
			}
			d.set((input.PadSouth + input.Control(b)).OnPad(slot), value)
		}
		for axis := range ebiten.StandardGamepadAxisMax + 1 {
			value := 0.0
			if p.used {
				value = ebiten.StandardGamepadAxisValue(p.id, axis)
			}
			negative := (input.LeftStickLeft + 2*input.Control(axis)).OnPad(slot)
			d.set(negative, -value)
			d.set(negative+1, value)
		}
	}
}

func (d *devices) assignPadSlots() {
	d.padIDs = ebiten.AppendGamepadIDs(d.padIDs[:0])
	d.plugged = d.plugged[:0]
	for _, id := range d.padIDs {
		if ebiten.IsStandardGamepadLayoutAvailable(id) {
			d.plugged = append(d.plugged, pad{id: id, model: padModel{ebiten.GamepadSDLID(id), ebiten.GamepadName(id)}, used: true})
		}
	}
	d.events = d.pads.update(d.events, d.plugged)
}
