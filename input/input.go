package input

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/motion"
)

// Input queues events, and hands each to one tick and to one frame. The zero
// Input has no bindings. It is not safe for concurrent use. Do not copy one that
// is in use.
type Input struct {
	bindings []binding `walk:"unchecked"` // sorted, so that changes come in a fixed order
	defaults Bindings  `evenstep:"-"`     // from New
	deadZone float64
	zoneSet  bool

	queue            []Event // in time order
	ticked, framed   view
	gathered         State // for the next tick
	tick, frame      State
	lastPressed      Control
	frameEnd         time.Duration // the RealElapsed of the latest frame
	capture          capture
	seats            seats
	reserved         func(motion.Vec) bool // see ReserveFingers
	touched, pressed bool                  // see Touched
	usedPad          Control               // the latest press, if it was a gamepad's; see InUse
}

const (
	defaultDeadZone = 0.2 // above the drift of a worn stick

	// maxLag bounds the queue when a game reads only ticks or only frames. It is
	// over 15 s of a gaming mouse.
	maxLag = 1 << 14
)

// New returns an Input with those bindings, or an error that names a bad one.
func New(bindings Bindings) (*Input, error) {
	in := new(Input)
	for _, action := range slices.Sorted(maps.Keys(bindings)) {
		if err := in.Bind(action, bindings[action]...); err != nil {
			return nil, err
		}
	}
	in.defaults = in.Bindings()
	return in, nil
}

// SetDeadZone sets how much of a stick's or a trigger's travel counts as rest,
// from 0 to 0.9. It starts at 0.2.
func (in *Input) SetDeadZone(share float64) error {
	if err := check.Range("input: the dead zone", share, 0, 0.9); err != nil {
		return err
	}
	in.deadZone, in.zoneSet = share, true
	in.ticked.stale, in.framed.stale = true, true
	return nil
}

// Push queues events. They may be for any time to come, so a test can push its
// whole script at the start. If one is bad, none is queued.
func (in *Input) Push(events ...Event) error {
	var err error
	for _, e := range events {
		err = errors.Join(err, e.check())
	}
	if err != nil {
		return err
	}
	for _, e := range events {
		i := len(in.queue)
		for i > max(in.ticked.read, in.framed.read) && in.queue[i-1].at > e.at {
			i--
		}
		in.queue = slices.Insert(in.queue, i, e)
	}
	return nil
}

// Tick returns the input of a tick. Call it once in every tick; the State is
// valid until the next call.
func (in *Input) Tick(t evenstep.Tick) *State {
	in.gather(t.RealElapsed, len(in.queue))
	in.ticked.finishTick(&in.gathered.InputState.sample)
	in.tick.Apply(in.gathered.Sample(), t.Delta)
	in.gathered.InputState.begin(0, nil)
	// A loop that reads each frame before its ticks keeps the frame's control.
	if t.RealElapsed > in.frameEnd {
		in.lastPressed = in.tick.InputState.sample.LastPressed
	}
	in.trim()
	return &in.tick
}

// gather adds to the next tick's input the events that are due, up to an index.
func (in *Input) gather(now time.Duration, end int) {
	if in.ticked.stale {
		in.resolve(&in.ticked, &in.gathered, 0)
	}
	for v := &in.ticked; v.read < end && in.queue[v.read].at <= now; v.read++ {
		event := in.queue[v.read]
		in.seats.notePlug(event)
		in.seat(event)
		in.noteUse(event)
		v.apply(event, in.roleInTicks(event), &in.gathered.InputState.sample)
		in.captureIfClicked(event)
		in.resolve(v, &in.gathered, 0)
	}
}

// Frame returns the input of a frame, on real time. Call it once in every frame;
// the State is valid until the next call.
//
// What is pressed in a paused frame is for the frame alone. Ticks never see it,
// even if it is still down when play resumes. They do see what was released.
// A scale of 0, as in a hit-stop, is not a pause: it keeps presses for the next tick.
func (in *Input) Frame(f evenstep.Frame) *State {
	in.frame.InputState.begin(f.RealDelta, nil)
	if in.framed.stale {
		in.resolve(&in.framed, &in.frame, 0)
	}
	if f.Paused && in.ticked.read < in.framed.read {
		in.gather(f.RealElapsed, in.framed.read) // what came before the pause
	}
	for ; in.framed.read < len(in.queue) && in.queue[in.framed.read].at <= f.RealElapsed; in.framed.read++ {
		e := in.queue[in.framed.read]
		in.framed.apply(e, in.roleInFrames(e), &in.frame.InputState.sample)
		in.noteDevice(e)
		in.noteUse(e)
		var ago time.Duration
		if e.at > 0 {
			ago = min(f.RealElapsed-e.at, f.RealDelta)
		}
		in.resolve(&in.framed, &in.frame, ago)
	}
	if f.Paused {
		in.skipTo(&in.ticked, in.framed.read)
	}
	in.lastPressed = in.frame.InputState.sample.LastPressed
	in.frameEnd = f.RealElapsed
	in.trim()
	return &in.frame
}

// LastPressed returns the control that went down last, bound or not, for a screen that
// rebinds actions. After [Input.Tick] it is that of the tick, and after [Input.Frame] that
// of the frame. In a loop that calls Frame before the frame's ticks it is always the
// frame's, and a tick should read [Sample.LastPressed].
func (in *Input) LastPressed() (c Control, ok bool) { return in.lastPressed, in.lastPressed != 0 }

// SetLastPressed sets what [Input.LastPressed] returns, for a tick whose sample came from elsewhere.
func (in *Input) SetLastPressed(c Control) { in.lastPressed = c }

// skipTo passes a view over the events before an index, and presses nothing.
func (in *Input) skipTo(v *view, end int) {
	for ; v.read < end; v.read++ {
		if v == &in.ticked {
			in.seats.notePlug(in.queue[v.read])
		}
		v.applyQuietly(in.queue[v.read])
		v.stale = true
	}
}

func (in *Input) resolve(v *view, s *State, ago time.Duration) {
	deadZone := defaultDeadZone
	if in.zoneSet {
		deadZone = in.deadZone
	}
	if in.seats.count > 1 && v == &in.ticked {
		in.resolvePlayers(s, deadZone)
		return
	}
	v.resolve(s, in.bindings, in.capture.action, deadZone, ago, v == &in.ticked)
}

// views returns the view that has had fewer events, and then the other.
func (in *Input) views() (behind, ahead *view) {
	if in.ticked.read > in.framed.read {
		return &in.framed, &in.ticked
	}
	return &in.ticked, &in.framed
}

// trim forgets the events that both views have had.
func (in *Input) trim() {
	behind, ahead := in.views()
	if ahead.read-behind.read > maxLag {
		in.skipTo(behind, ahead.read-maxLag/2)
	}
	// Waiting until half can go keeps a long script from being copied each frame.
	if done := behind.read; done > 0 && done >= len(in.queue)/2 {
		in.queue = slices.Delete(in.queue, 0, done)
		behind.read, ahead.read = 0, ahead.read-done
	}
}
