// Package geom has the shapes of package world, and the two tests that its solver and its
// queries make of them: how deep a point is, and where a moving point goes in.
//
// Recordings depend on the exact bits of every result, so the order of floating-point
// operations must not change.
package geom

import (
	"math"

	"github.com/evenstep/evenstep/motion"
)

// Slop is how deep two shapes must overlap to count. Shapes that only touch slide past each
// other, which is why a body does not catch on the seams of a floor. It is far above the
// rounding of coordinates up to 1e8, and far below a pixel.
const Slop = 1e-6

// RoundedBox is an inner box, grown by a radius. The Minkowski sum of two is one too, so a
// test of two shapes is a test of a point against their sum.
type RoundedBox struct {
	Half   motion.Vec // half the size of the inner box; zero for a circle
	Radius float64    // zero for a box
}

// Extent returns half the size of the bounds.
func (s RoundedBox) Extent() motion.Vec { return motion.V(s.Half.X+s.Radius, s.Half.Y+s.Radius) }

// Depth returns how far inside s a point is, below 0 if it is outside, and the shortest
// way out.
func (s RoundedBox) Depth(p motion.Vec) (depth float64, normal motion.Vec) {
	x, y := math.Abs(p.X)-s.Half.X, math.Abs(p.Y)-s.Half.Y
	switch {
	case x > 0 && y > 0:
		out := motion.V(math.Copysign(x, p.X), math.Copysign(y, p.Y))
		return s.Radius - out.Len(), out.Unit()
	case x > y:
		return s.Radius - x, motion.V(Sign(p.X), 0)
	default:
		return s.Radius - y, motion.V(0, Sign(p.Y))
	}
}

// ContactPoint returns the middle of where two shapes touch or overlap.
func ContactPoint(a, b RoundedBox, atA, atB motion.Vec) motion.Vec {
	if a.Half == (motion.Vec{}) && b.Half == (motion.Vec{}) && a.Radius+b.Radius != 0 { // two circles
		return Lerp(atA, atB, a.Radius/(a.Radius+b.Radius))
	}
	lowA, highA := atA.Sub(a.Half), atA.Add(a.Half)
	lowB, highB := atB.Sub(b.Half), atB.Add(b.Half)
	middle := Lerp(Max(lowA, lowB), Min(highA, highB), 0.5)
	if a.Radius+b.Radius == 0 {
		return middle
	}
	// Divide the line between the inner boxes' nearest points in the ratio of the radii.
	nearestA := Min(Max(middle, lowA), highA)
	nearestB := Min(Max(middle, lowB), highB)
	return Lerp(nearestA, nearestB, a.Radius/(a.Radius+b.Radius))
}

// Lerp is [motion.Lerp] in a form that the compiler inlines.
func Lerp(a, b motion.Vec, t float64) motion.Vec {
	if t == 1 {
		return b
	}
	return motion.Vec{X: a.X + float64((b.X-a.X)*t), Y: a.Y + float64((b.Y-a.Y)*t)}
}

// Min returns the lesser X and the lesser Y.
func Min(a, b motion.Vec) motion.Vec { return motion.V(min(a.X, b.X), min(a.Y, b.Y)) }

// Max returns the greater X and the greater Y.
func Max(a, b motion.Vec) motion.Vec { return motion.V(max(a.X, b.X), max(a.Y, b.Y)) }

// Sign returns 1 or -1. Zero gives -1, so that a tie pushes a body up or left.
func Sign(x float64) float64 {
	if x > 0 {
		return 1
	}
	return -1
}

// mul is a product that the compiler cannot fuse with a later sum.
func mul(a, b float64) float64 { return float64(a * b) }
