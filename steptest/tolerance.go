package steptest

import (
	"math"
	"time"
)

// span is the range of the finite values that a node has had.
type span struct{ lo, hi float64 }

func emptySpan() span { return span{math.Inf(1), math.Inf(-1)} }

func (s *span) include(v float64) {
	if math.Abs(v) <= math.MaxFloat64 {
		s.lo, s.hi = min(s.lo, v), max(s.hi, v)
	}
}

func (s span) width() float64 { return max(s.hi-s.lo, 0) }

func (s span) magnitude() float64 { return max(-s.lo, s.hi, 0) }

// share sizes a difference, so that those of unlike nodes can be ranked. A value
// that is not a number ranks last, since it is more often an effect than a cause.
func (s span) share(n *node, gap float64) float64 {
	if !n.kind.numeric() || n.kind == truth {
		return 0
	}
	return gap / max(s.width(), gap)
}

func identical(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

// distance returns how far apart two values are. NaN equals NaN, and is as far as
// can be from all else.
func distance(n *node, a, b float64) float64 {
	switch gap := math.Abs(a - b); {
	case a == b || math.IsNaN(a) && math.IsNaN(b):
		return 0
	case !n.kind.numeric():
		return 1
	case gap < 1e300:
		return gap
	}
	return 1e300
}

// negligible is within every default allowance. It is a nanosecond, in seconds.
const negligible = 1e-9

// allowance returns the difference that rounding alone could have made after some
// frames. It goes by the largest value that the node has had, not its current one,
// which may be decaying to zero.
func (t *tree) allowance(n *node, values span, a, b float64, frames int, at time.Duration) float64 {
	if n.tolerance >= 0 && (n.kind.numeric() || n.tolerance >= 1) {
		return n.tolerance
	}
	// A float32 sum can be off by 6e-8 of itself in every frame, always the same
	// way, and whatever is computed from it can magnify that.
	drift := 1e-6 * float64(frames+10)
	if values.magnitude() <= 1 {
		// It may be an accumulator or its alpha, which round in every tick as well.
		drift = max(drift, 3e-3*at.Seconds())
	}
	single := t.hasFloat32 || float64(float32(a)) == a && float64(float32(b)) == b
	switch {
	case n.kind.continuous() && single:
		return 1e-6 + min(drift, 0.05)*values.magnitude()
	case n.kind.continuous():
		return negligible*float64(frames+1) + 1e-7*values.magnitude() + 1e-6*values.width()
	case n.kind == whole && t.hasFloat32 && values.width() >= 20:
		return 1 + min(drift, 0.05)*values.width() // it may be a float32, rounded
	}
	return 0
}

// repeatAllowance is for two runs of one schedule, in which only the order of a sum
// may differ.
func (t *tree) repeatAllowance(n *node, values span) float64 {
	switch {
	case n.tolerance >= 0:
		return n.tolerance
	case !n.kind.continuous():
		return 0
	case n.kind == real32:
		return 1e-5 * values.magnitude()
	}
	return 1e-12 + 1e-10*values.magnitude()
}
