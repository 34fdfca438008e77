package sim

import (
	"slices"
	"time"

	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// doubleClickTime runs from the end of one click to the start of the next. Desktops allow
// 500 ms from start to start.
const doubleClickTime = 400 * time.Millisecond

// lastClick keeps the second half of a double click from the widgets of a screen that the
// first half opened.
type lastClick struct {
	on   *Run // the state that got it
	at   motion.Vec
	down bool
	left time.Duration // until another click is no longer its second half
}

// filter takes such a click out of the top state's sample, in place.
func (c *lastClick) filter(sample input.Sample, top Scene, screen motion.Vec, delta time.Duration) input.Sample {
	isPress := func(change input.Change) bool { return change.Action == ui.Click && change.Value > 0 }
	if slices.ContainsFunc(sample.Changes[sample.Carried:], isPress) && !c.allow(sample, top, screen) {
		sample = withoutChanges(sample, isPress)
	}
	if sample.Second.Landed && !c.allow(input.Sample{Pointer: sample.Second.Pos}, top, screen) {
		sample.Second = input.SecondFinger{}
	}

	if c.down && c.on == top.Run {
		c.left = doubleClickTime
	} else {
		c.left = max(c.left-delta, 0)
	}
	released := slices.Contains(sample.Changes, input.Change{Action: ui.Click}) || sample.Second.Lifted
	c.down = c.down && !released
	return sample
}

// allow reports whether a click that begins at a sample's pointer counts, and notes it if so.
func (c *lastClick) allow(click input.Sample, top Scene, screen motion.Vec) bool {
	reach := min(screen.X, screen.Y) / 16 // a finger does not land twice on one pixel
	// On an enlarged menu, the pointer does not say where the finger is.
	near := click.Target.Enlarged || click.Pointer.Sub(c.at).Len() <= reach
	if c.left > 0 && c.on != top.Run && near && onWidget(top.UI, click) {
		return false
	}
	*c = lastClick{on: top.Run, at: click.Pointer, down: true}
	return true
}
