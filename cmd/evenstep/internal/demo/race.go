// Package demo is the race that `evenstep demo` shows: three wheels, each moved
// in a different way, that should all lap in 6 seconds.
package demo

import (
	"math"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/motion"
)

const (
	degree = math.Pi / 180

	trackRadius      = 250
	wheelRadius      = 25
	lapSeconds       = 6
	degreesPerSecond = 360 / lapSeconds

	// startDegrees is behind the line, so that even the first lap is timed at speed.
	startDegrees = -15.0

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
	moverCount
)

// race is the state of the three wheels.
type race struct {
	wheels    [moverCount]motion.Orbit
	tickAngle motion.Interpolated[float64] // the angle of the wheel moved by ticks
	laps      [moverCount]lapTimer
}

func newRace() *race {
	r := new(race)
	for m := range moverCount {
		r.wheels[m] = motion.Orbit{Radius: trackRadius, Wheel: wheelRadius, Speed: degreesPerSecond * degree, Angle: startDegrees * degree}
	}
	r.tickAngle.Set(startDegrees * degree)
	return r
}

func (r *race) tick(t evenstep.Tick) error {
	r.wheels[byTicks].Step(t.Seconds)
	r.tickAngle.Set(r.wheels[byTicks].Angle)
	return nil
}

// update moves the two wheels that move once a frame.
func (r *race) update(f evenstep.Frame) error {
	if f.Delta > 0 {
		r.wheels[perFrame].Angle += degree //evenstep:ignore this wheel shows the bug
	}
	r.wheels[byDelta].Step(f.Delta.Seconds())
	return nil
}

// drawn returns the wheels as they are shown.
func (r *race) drawn(alpha float64) [moverCount]motion.Orbit {
	wheels := r.wheels
	wheels[byTicks].Angle = r.tickAngle.At(alpha)
	return wheels
}

// timeLaps gives each wheel's drawn angle to its lap timer.
func (r *race) timeLaps(now time.Duration, alpha float64) {
	for m, wheel := range r.drawn(alpha) {
		r.laps[m].add(sample{now.Seconds(), wheel.Angle / degree})
	}
}
