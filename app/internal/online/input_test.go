package online

import (
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

func TestEachPressAndTurnArrivesOnce(t *testing.T) {
	const delta = time.Second / 60
	actions := []input.Action{"fire", ui.Click}
	local := evenstep.Must(input.New(input.Bindings{"fire": {input.KeyF}}))
	press, release := input.Press(0, input.KeyF), input.Release(0, input.KeyF)
	var s sampler
	var m mixer
	if err := m.bind(actions); err != nil {
		t.Fatal(err)
	}
	var got input.State
	var presses, keys int
	var wheel motion.Vec
	for _, events := range [][]input.Event{nil, {press, release}, {press}, nil, nil, {release, press}, {input.Scroll(0, motion.V(0, -1.5))}, nil} {
		if err := local.Push(events...); err != nil {
			t.Fatal(err)
		}
		state := local.Tick(evenstep.Tick{Delta: delta})
		sent := s.next(state.Sample(), state.AnyPlayer(), actions)
		for range 2 { // the second is a guess
			got.Apply(m.mix([]Input{{}, sent}, delta), delta)
			presses += got.Player(1).Presses("fire")
			wheel = wheel.Add(got.Wheel())
			if got.Sample().LastPressed == input.KeyF {
				keys++
			}
		}
	}
	if presses != 3 || keys != 3 || wheel != motion.V(0, -1.5) || !got.Held("fire") {
		t.Errorf("got %d presses, %d keys and a turn of %v; held: %v", presses, keys, wheel, got.Held("fire"))
	}
}
