package sim

import (
	"cmp"
	"slices"

	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// passHitStop passes a tick of a hit-stop. The input waits for the state's next tick.
func (s *Sim[S]) passHitStop(state S, sample input.Sample) {
	run := s.Config.SceneOf(state).Run
	run.HitStop--
	if state != s.Top() {
		run.inbox.releaseAll()
		return
	}
	run.inbox.add(sample, &s.down)
	run.inbox.delayed.add(sample)
}

// delayedInput is the parts of a sample that last for one tick, summed over a hit-stop.
type delayedInput struct {
	motion, wheel motion.Vec
	lastPressed   input.Control

	clicked   bool // a click has ended
	clickedAt motion.Vec
	clickedOn input.Target
}

func (d *delayedInput) add(sample input.Sample) {
	d.motion = d.motion.Add(sample.Motion)
	d.wheel = d.wheel.Add(sample.Wheel)
	d.lastPressed = cmp.Or(sample.LastPressed, d.lastPressed)
	if !d.clicked && slices.Contains(sample.Changes, input.Change{Action: ui.Click}) {
		d.clicked = true
		d.clickedAt = sample.Pointer
		d.clickedOn = sample.Target
	}
}

// addTo returns the sample of the first tick after the hit-stop, with the delayed input in it.
func (d *delayedInput) addTo(sample input.Sample) input.Sample {
	if *d == (delayedInput{}) {
		return sample
	}
	sample.Motion = d.motion.Add(sample.Motion)
	sample.Wheel = d.wheel.Add(sample.Wheel)
	sample.LastPressed = cmp.Or(sample.LastPressed, d.lastPressed)
	if d.clicked {
		sample.Pointer = d.clickedAt // or the click would land wherever the pointer has gone since
		sample.Target = d.clickedOn
	}
	return sample
}
