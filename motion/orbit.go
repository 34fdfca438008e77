package motion

import (
	"errors"

	"github.com/evenstep/evenstep/internal/check"
)

// Orbit is a wheel that rolls round a circle without slipping. Its fields may be
// changed between steps.
type Orbit struct {
	Center Vec
	Radius float64 // of the circle

	// Wheel is the wheel's radius. Above 0 it rolls outside the circle, below 0
	// inside, and at 0 it is a point on the circle that turns once a lap.
	Wheel float64

	Speed float64 // radians a second round the circle
	Angle float64 // round the circle; it does not wrap, so it counts laps
}

// NewOrbit returns o, or an error if a field is not finite or Radius is negative.
// A literal Orbit works as it is.
func NewOrbit(o Orbit) (Orbit, error) {
	if err := errors.Join(
		o.Center.check("motion: Center"), check.NotNegative("motion: Radius", o.Radius),
		check.Finite("motion: Wheel", o.Wheel), check.Finite("motion: Speed", o.Speed), check.Finite("motion: Angle", o.Angle),
	); err != nil {
		return Orbit{}, err
	}
	return o, nil
}

// Step moves the wheel on by dt seconds.
func (o *Orbit) Step(dt float64) {
	if dt > 0 {
		o.Angle += mul(o.Speed, dt)
	}
}

// Pos returns the centre of the wheel.
func (o Orbit) Pos() Vec { return o.Center.Add(Heading(o.Angle).Scale(o.Radius + o.Wheel)) }

// Roll returns the wheel's own angle.
func (o Orbit) Roll() float64 {
	if o.Wheel == 0 {
		return o.Angle
	}
	return mul(o.Angle, (o.Radius+o.Wheel)/o.Wheel)
}
