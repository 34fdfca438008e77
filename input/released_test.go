package input_test

import (
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/testutil/pintest"
	"github.com/evenstep/evenstep/motion"
)

// The pins depend on every random draw in this file, so new cases belong in a new
// test with pins of its own. They do not cover binding a
// control that is down, values outside 0 to 1, copies of a State, or LastPressed
// inside a tick.

func TestReleasedInputKeepsItsBits(t *testing.T) {
	pintest.Check(t, "testdata/released/devices.txt", 200, func(r *pintest.Rand, h *pintest.Hash) {
		p := pinnedPlayer{t: t, r: r, h: h, tickLength: pintest.Pick(r, time.Second/60, time.Second/25)}
		for range 3 {
			p.rebind()
			for range 30 {
				p.act()
				p.frame(r.Duration(time.Millisecond, 50*time.Millisecond))
			}
			// Let go of everything, and let both ticks and frames see that.
			p.paused = false
			p.must(p.in.Push(input.Blur(p.now + 100*time.Millisecond)))
			p.frame(200 * time.Millisecond)
		}
	})
}

func TestReleasedSamplesKeepTheirBits(t *testing.T) {
	pintest.Check(t, "testdata/released/samples.txt", 100, func(r *pintest.Rand, h *pintest.Hash) {
		var s input.State
		for range 80 {
			sample := input.Sample{Pointer: r.Vec(500), Motion: r.Vec(20), Wheel: r.Vec(3)}
			for range pintest.Pick(r, 0, 0, 1, 2, 6) {
				sample.Changes = append(sample.Changes, input.Change{
					Action: pintest.Pick(r, pinnedActions()...), Value: pintest.Pick(r, 0, 1, 0.4, 0.5, r.Float(0, 1)),
				})
			}
			s.Apply(sample, pintest.Pick(r, 10*time.Millisecond, r.Duration(0, 60*time.Millisecond), -1))
			hashPinnedState(r, h, &s)
		}
	})
}

func pinnedActions() []input.Action { return []input.Action{"left", "right", "up", "down", "jump"} }

func hashPinnedState(r *pintest.Rand, h *pintest.Hash, s *input.State) {
	for _, action := range pinnedActions() {
		h.Bools(s.Held(action), s.Pressed(action), s.Released(action))
		h.Ints(s.Presses(action), s.Repeats(action, 50*time.Millisecond, 20*time.Millisecond))
		h.Floats(s.Value(action))
		if r.OneIn(6) {
			h.Bools(s.Take(action, pintest.Pick(r, 0, 30*time.Millisecond, 100*time.Millisecond)))
		}
	}
	h.Floats(s.Axis("left", "right"))
	h.Vecs(s.Vector("left", "right", "up", "down"), s.Pointer(), s.Motion(), s.Wheel())
	sample := s.Sample()
	h.Vecs(sample.Pointer, sample.Motion, sample.Wheel)
	for _, c := range sample.Changes {
		h.Text(string(c.Action))
		h.Floats(c.Value)
	}
}

// pinnedPlayer works the devices at random, and hashes each tick and frame.
type pinnedPlayer struct {
	t  *testing.T
	r  *pintest.Rand
	h  *pintest.Hash
	in input.Input

	now, tickLength time.Duration
	sinceTick       time.Duration
	paused          bool
}

func (p *pinnedPlayer) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *pinnedPlayer) button() input.Control {
	return pintest.Pick(p.r, input.KeyA, input.KeySpace, input.MouseLeft, input.PadSouth, input.PadSouth.OnPad(2))
}

func (p *pinnedPlayer) analog() input.Control {
	return pintest.Pick(p.r, input.LeftStickLeft, input.LeftStickRight, input.LeftStickUp, input.LeftStickDown,
		input.RightStickUp.OnPad(1), input.PadLeftTrigger)
}

func (p *pinnedPlayer) rebind() {
	r := p.r
	for _, action := range pinnedActions() {
		controls := []input.Control{p.button(), p.analog(), pintest.Pick(r, input.Touch, p.button(), p.analog())}
		p.must(p.in.Bind(action, controls[r.Int(3):]...))
		if r.OneIn(4) {
			corner := r.Vec(50)
			p.must(p.in.BindArea(action, pintest.Pick(r, motion.Rect{}, motion.Rect{Min: corner, Max: corner.Add(motion.V(80, 80))})))
		}
	}
	if r.OneIn(2) {
		p.must(p.in.SetDeadZone(r.Sometimes(2, 0, 0.9)))
	}
}

func (p *pinnedPlayer) act() {
	r := p.r
	for range r.Int(5) {
		at := pintest.Pick(r, 0, p.now+r.Duration(0, 30*time.Millisecond), p.now+r.Duration(0, 80*time.Millisecond))
		p.must(p.in.Push(pintest.Pick(r,
			input.Press(at, p.button()), input.Press(at, p.button()), input.Release(at, p.button()), input.Release(at, p.button()),
			input.Analog(at, p.analog(), r.Float(0, 1)), input.Analog(at, p.analog(), r.Sometimes(2, 0.3, 1)),
			input.Move(at, r.Vec(100)), input.Scroll(at, r.Vec(3)), input.Finger(at, r.Int(3), r.Vec(100)), input.Lift(at, r.Int(3)),
		)))
	}
	switch r.Int(40) {
	case 0, 1, 2:
		p.paused = !p.paused
	case 3:
		p.must(p.in.Push(input.Blur(p.now)))
	case 4: // take a control away, which may be down
		action := pintest.Pick(r, pinnedActions()...)
		if controls := p.in.Bindings()[action]; len(controls) > 0 {
			p.must(p.in.Bind(action, controls[1:]...))
		}
	}
}

func (p *pinnedPlayer) frame(length time.Duration) {
	p.now += length
	if !p.paused {
		p.sinceTick += length
	}
	for p.sinceTick >= p.tickLength {
		p.sinceTick -= p.tickLength
		hashPinnedState(p.r, p.h, p.in.Tick(evenstep.Tick{Delta: p.tickLength, RealElapsed: p.now - p.sinceTick}))
	}
	hashPinnedState(p.r, p.h, p.in.Frame(evenstep.Frame{Paused: p.paused, RealDelta: length, RealElapsed: p.now}))
	if control, ok := p.in.LastPressed(); ok {
		p.h.Text(control.String())
	}
}
