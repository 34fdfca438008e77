package world

import (
	"cmp"
	"math"

	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/geom"
)

// Shape is a box, a circle or a ramp about a centre. The zero Shape is none.
type Shape struct {
	// ShapeState is exported only for encoding/json and encoding/gob.
	ShapeState shapeState `evenstep:"inline"`
}

type shapeState struct {
	half    motion.Vec // half the size of a box or a ramp; zero for a circle
	radius  float64    // zero for a box
	rise    int8       // of a ramp: 1 if it rises to the right, and -1 if to the left
	ceiling bool       // the ramp is upside down
}

func roundedBox(half motion.Vec, radius float64) Shape {
	return Shape{shapeState{half: half, radius: radius}}
}

func (s Shape) half() motion.Vec { return s.ShapeState.half }
func (s Shape) radius() float64  { return s.ShapeState.radius }

// Box returns an upright rectangle of a width and a height.
func Box(w, h float64) Shape { return roundedBox(motion.V(w, h).Scale(0.5), 0) }

// Circle returns a circle of a radius.
func Circle(r float64) Shape { return roundedBox(motion.Vec{}, r) }

// Ramp returns the half of a box that rises to the right, or to the left if w is negative.
// A negative h turns it upside down, to make the slope of a ceiling. Its centre is that of the box.
// A ramp is never pushed: as a Dynamic body, it behaves as a Kinematic one.
func Ramp(w, h float64) Shape {
	s := Box(math.Abs(w), math.Abs(h))
	s.ShapeState.rise = int8(geom.Sign(w))
	s.ShapeState.ceiling = h < 0
	return s
}

// Rise returns 1 for a ramp that rises to the right, -1 for one that rises to the left, and
// 0 for any other shape. Turning a ramp upside down does not change it.
func (s Shape) Rise() int { return int(s.ShapeState.rise) }

// IsCeiling reports whether s is a ramp that is upside down.
func (s Shape) IsCeiling() bool { return s.ShapeState.ceiling }

func (s Shape) isRamp() bool { return s.ShapeState.rise != 0 }

func (s Shape) geometry() geom.Shape {
	shape := geom.Shape{RoundedBox: geom.RoundedBox{Half: s.half(), Radius: s.radius()}}
	if s.isRamp() && min(s.half().X, s.half().Y) > 0 {
		shape.Cut = motion.V(mul(s.half().X, 2*float64(s.Rise())), mul(s.half().Y, 2))
		if s.IsCeiling() {
			shape.Cut.Y = -shape.Cut.Y
		}
	}
	return shape
}

// Size returns the width and the height.
func (s Shape) Size() motion.Vec { return s.halfSize().Scale(2) }

// IsCircle reports whether s is a circle.
func (s Shape) IsCircle() bool { return s.radius() != 0 }

func (s Shape) halfSize() motion.Vec { return motion.V(s.half().X+s.radius(), s.half().Y+s.radius()) }

func (s Shape) scaled(k float64) Shape {
	return Shape{shapeState{s.half().Scale(k), mul(s.radius(), k), s.ShapeState.rise, s.ShapeState.ceiling}}
}

func (s Shape) validate(field string) error {
	size := s.half().Scale(2)
	return cmp.Or(check.NotNegative(field, size.X), check.NotNegative(field, size.Y), check.NotNegative(field, s.radius()))
}

// finite relies on an infinity times 0 being NaN, which equals nothing.
func finite(v motion.Vec) bool { return mul(v.X, 0) == mul(v.Y, 0) }

func hasNaN(v motion.Vec) bool { return math.IsNaN(v.X) || math.IsNaN(v.Y) }

// mul is a product that the compiler cannot fuse with a later sum.
func mul(a, b float64) float64 { return float64(a * b) }
