package world

import (
	"math"
	"time"

	"github.com/evenstep/evenstep/detmath"
	"github.com/evenstep/evenstep/motion"
)

// shake is a wave that dies away. It is a function of game time, so every frame rate samples
// the same one. The zero shake is none.
type shake struct {
	pixels   float64
	duration float64 // in seconds, like the two below
	now, end float64 // since the view was last still
}

// ShakeCamera shakes the view by up to some pixels each way, dying away over a duration. It is
// seen only in [World.Viewport], and is in no hash and no save. It does nothing while a stronger
// shake lasts, or unless both arguments are above 0 and finite.
// A shake may show what lies just outside Camera.Bounds.
func (w *World) ShakeCamera(pixels float64, duration time.Duration) {
	s := &w.WorldState.shake
	if pixels > s.strength(s.now) && !math.IsInf(pixels, 0) && duration > 0 {
		s.pixels = pixels
		s.duration = duration.Seconds()
		s.end = s.now + s.duration
	}
}

func (s *shake) advance(seconds float64) {
	if s.now >= s.end {
		*s = shake{}
		return
	}
	s.now += seconds
}

func (s *shake) strength(at float64) float64 {
	if s.pixels == 0 || at >= s.end {
		return 0
	}
	left := min((s.end-at)/s.duration, 1)
	return mul(s.pixels, mul(left, left))
}

// offset returns the shake in pixels, some seconds before the end of the latest step.
func (s *shake) offset(ago float64) motion.Vec {
	at := max(s.now-ago, 0)
	// The frequencies are unrelated, so that no pattern shows. They are below 15 Hz, so that 30
	// frames a second can show them.
	wave := func(hertz float64) float64 { return detmath.Sin(mul(2*math.Pi*hertz, at)) }
	return motion.V(wave(13.7)+wave(8.3), wave(11.9)-wave(6.1)).Scale(s.strength(at) / 2)
}
