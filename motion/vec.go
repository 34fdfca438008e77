package motion

import (
	"errors"
	"fmt"
	"math"

	"github.com/evenstep/evenstep/detmath"
	"github.com/evenstep/evenstep/internal/check"
)

// Vec is a point or a direction in the plane.
type Vec struct{ X, Y float64 }

// V returns Vec{X: x, Y: y}.
func V(x, y float64) Vec { return Vec{x, y} }

// Heading returns the vector of length 1 that points at an angle.
func Heading(angle float64) Vec {
	sin, cos := detmath.Sincos(angle)
	return Vec{cos, sin}
}

// mul is a product that the compiler cannot fuse with a later sum.
func mul(a, b float64) float64 { return float64(a * b) }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{mul(v.X, k), mul(v.Y, k)} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return mul(v.X, w.X) + mul(v.Y, w.Y) }

// Cross returns the cross product, which is above 0 if w is at a greater angle.
func (v Vec) Cross(w Vec) float64 { return mul(v.X, w.Y) - mul(v.Y, w.X) }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance from v to w.
func (v Vec) Dist(w Vec) float64 { return v.Sub(w).Len() }

// Angle returns the direction of v, from -π to π.
func (v Vec) Angle() float64 { return detmath.Atan2(v.Y, v.X) }

// Unit returns v at length 1, or the zero Vec if it has no length.
func (v Vec) Unit() Vec {
	if length := v.Len(); length > 0 {
		return Vec{v.X / length, v.Y / length}
	}
	return Vec{}
}

// Limit returns v, shortened to a length if it is longer.
func (v Vec) Limit(length float64) Vec {
	if v.Len() > length {
		return v.Unit().Scale(length)
	}
	return v
}

// Rotate returns v turned by an angle.
func (v Vec) Rotate(angle float64) Vec { return v.turn(Heading(angle)) }

// turn rotates v by the angle of a unit vector.
func (v Vec) turn(by Vec) Vec {
	return Vec{mul(v.X, by.X) - mul(v.Y, by.Y), mul(v.X, by.Y) + mul(v.Y, by.X)}
}

func (v Vec) check(field string) error {
	return errors.Join(check.Finite(field+".X", v.X), check.Finite(field+".Y", v.Y))
}

// Rect is the rectangle from Min to Max, with its sides along the axes.
type Rect struct{ Min, Max Vec }

// Size returns the width and the height.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Center returns the middle of r.
func (r Rect) Center() Vec { return r.Min.Add(r.Max).Scale(0.5) }

// Contains reports whether p is in r or on its edge.
func (r Rect) Contains(p Vec) bool {
	return p.X >= r.Min.X && p.X <= r.Max.X && p.Y >= r.Min.Y && p.Y <= r.Max.Y
}

// Validate reports an error unless r is finite, with Min at or below Max.
func (r Rect) Validate() error {
	if err := errors.Join(r.Min.check("motion: Rect.Min"), r.Max.check("motion: Rect.Max")); err != nil {
		return err
	}
	if !r.Contains(r.Min) {
		return fmt.Errorf("motion: Rect.Min is %v; want it at or below Max, %v", r.Min, r.Max)
	}
	return nil
}
