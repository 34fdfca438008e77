// Package check words the errors for bad settings, so that each one names the
// field, the value and the range in the same way.
package check

import (
	"fmt"
	"math"
	"time"
)

// Range reports an error unless lo <= value <= hi. NaN is never in range.
// The field is given with its package, as in "evenstep: TickRate".
func Range(field string, value, lo, hi float64) error {
	if value >= lo && value <= hi {
		return nil
	}
	return fmt.Errorf("%s is %v; want %v to %v", field, value, lo, hi)
}

// Duration reports an error unless lo <= value <= hi.
func Duration(field string, value, lo, hi time.Duration) error {
	if value >= lo && value <= hi {
		return nil
	}
	return fmt.Errorf("%s is %v; want %v to %v", field, value, lo, hi)
}

// Finite reports an error if value is NaN or infinite.
func Finite(field string, value float64) error {
	if math.Abs(value) <= math.MaxFloat64 {
		return nil
	}
	return fmt.Errorf("%s is %v; want a finite number", field, value)
}

// Positive reports an error unless value is finite and above zero.
func Positive[T ~float64 | ~int64 | ~int](field string, value T) error {
	if value > 0 && float64(value) <= math.MaxFloat64 {
		return nil
	}
	return fmt.Errorf("%s is %v; want a finite value above 0", field, value)
}

// NotNegative reports an error unless value is finite and zero or more.
func NotNegative[T ~float64 | ~int64 | ~int](field string, value T) error {
	if value >= 0 && float64(value) <= math.MaxFloat64 {
		return nil
	}
	return fmt.Errorf("%s is %v; want a finite value of 0 or more", field, value)
}
