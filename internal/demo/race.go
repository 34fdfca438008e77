// Package demo is the race that `evenstep demo` shows: three wheels, each moved
// in a different way, that should all lap in 6 seconds.
package demo

import (
	"time"

	"github.com/evenstep/evenstep"
)

const (
	trackRadius = 250
	wheelRadius = 25
	lapSeconds  = 6
	speed       = 360 / lapSeconds // degrees a second

	// start is behind the line, so that even the first lap is timed at speed.
	start = -15.0

	// lagShare of the frames are skipped under lag. A run of skips as long as
	// frameLimit comes once in 10^7 frames at 30 FPS.
	lagShare   = 0.75
	frameLimit = 2 * time.Second
)

// mover is a way to move a wheel.
type mover int

const (
	perFrame mover = iota
	byDelta
	byTicks
	movers
)

func (m mover) String() string { return [movers]string{"frame", "delta", "fixed"}[m] }

// race is the state of the three wheels, as degrees round the track.
type race struct {
	perFrame, byDelta float64
	previous, current float64 // of the wheel moved by ticks
	laps              [movers]lapTimer
}

func newRace() *race {
	return &race{perFrame: start, byDelta: start, previous: start, current: start}
}

func (r *race) tick(t evenstep.Tick) error {
	r.previous = r.current
	r.current += speed * t.Seconds
	return nil
}

// update moves the two wheels that have no use for ticks.
func (r *race) update(f evenstep.Frame) error {
	if f.Delta > 0 {
		r.perFrame++
	}
	r.byDelta += speed * f.Delta.Seconds()
	return nil
}

// angles returns where each wheel is drawn.
func (r *race) angles(alpha float64) [movers]float64 {
	return [movers]float64{r.perFrame, r.byDelta, r.previous + (r.current-r.previous)*alpha}
}

// timeLaps shows each wheel's place to its timer.
func (r *race) timeLaps(now time.Duration, alpha float64) {
	for m, angle := range r.angles(alpha) {
		r.laps[m].see(sighting{now.Seconds(), angle})
	}
}
