package ebitenloop

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

func TestEveryKeyOfPackageInputIsFed(t *testing.T) {
	keys := newDevices(new(input.Input)).keys
	for c := input.KeyA; c < input.MouseLeft; c++ {
		if !slices.ContainsFunc(keys, func(k key) bool { return k.control == c }) {
			t.Errorf("%v has no key in Ebitengine", c)
		}
	}
}

func TestButtonsAreInEbitenginesOrder(t *testing.T) {
	for control, button := range map[input.Control]ebiten.StandardGamepadButton{
		input.PadWest: ebiten.StandardGamepadButtonRightLeft, input.PadRightTrigger: ebiten.StandardGamepadButtonFrontBottomRight,
		input.PadStart: ebiten.StandardGamepadButtonCenterRight, input.PadLeft: ebiten.StandardGamepadButtonLeftLeft,
		input.PadHome: ebiten.StandardGamepadButtonMax,
	} {
		if input.PadSouth+input.Control(button) != control {
			t.Errorf("%v is not button %d", control, button)
		}
	}
	if input.MouseLeft+input.Control(ebiten.MouseButtonRight) != input.MouseRight {
		t.Error("the mouse buttons are out of order")
	}
}

func TestBothEdgesWithinAFrameAreKept(t *testing.T) {
	press, release := input.Press(0, input.KeyA), input.Release(0, input.KeyA)
	d := newDevices(nil)
	for _, frame := range []struct {
		down, pressed, released bool
		want                    []input.Event
	}{
		{false, true, true, []input.Event{press, release}},
		{true, true, false, []input.Event{press}},
		{true, true, true, []input.Event{release, press}},
		{true, false, true, []input.Event{release}}, // Ebitengine holds a modifier for one more tick
		{false, false, false, nil},
	} {
		d.events = nil
		d.button(input.KeyA, frame.down, frame.pressed, frame.released)
		if !slices.Equal(d.events, frame.want) {
			t.Errorf("%+v gave %v", frame, d.events)
		}
	}
}

func TestAStillMouseLeavesThePointerWithAFinger(t *testing.T) {
	var d devices
	d.moveCursor(motion.V(5, 5))
	d.fingerPoints = true
	d.correction.Translate(20, 0)
	d.moveCursor(motion.V(5, 5))
	if len(d.events) != 1 {
		t.Errorf("the viewport moved, and the events are %v", d.events)
	}
	d.moveCursor(motion.V(6, 5))
	if last := d.events[len(d.events)-1]; last != input.Move(0, motion.V(26, 5)) {
		t.Errorf("the mouse moved, and the last event is %v", last)
	}
}
