// Package ratio does the exact integer arithmetic behind rates and scales.
package ratio

import (
	"math"
	"math/bits"
	"time"
)

// Of returns the simple fraction that x stands for: 2997/50 for 59.94, and
// 60000/1001 for the float nearest to that. If none has a denominator of at
// most maxDen it returns a close one that has. x must be finite and not
// negative, and x*maxDen must fit in 63 bits.
func Of(x float64, maxDen uint64) (num, den uint64) {
	// Continued-fraction convergents. Mod is exact, so the terms are too.
	num, den = uint64(x), 1
	prevNum, prevDen := uint64(1), uint64(0)
	a, b := 1.0, math.Mod(x, 1)
	for b != 0 && float64(num)/float64(den) != x {
		rest := math.Mod(a, b)
		term := math.Round((a - rest) / b)
		if term > float64((maxDen-prevDen)/den) {
			break
		}
		num, prevNum = uint64(term)*num+prevNum, num
		den, prevDen = uint64(term)*den+prevDen, den
		a, b = b, rest
	}
	return num, den
}

// MulAddDiv returns the quotient and remainder of (a*b + c) / d, computed in
// 128 bits. A quotient past math.MaxInt64 is held there.
func MulAddDiv(a, b, c, d uint64) (quo int64, rem uint64) {
	hi, lo := bits.Mul64(a, b)
	lo, carry := bits.Add64(lo, c, 0)
	hi += carry
	if hi >= d {
		return math.MaxInt64, 0
	}
	q, rem := bits.Div64(hi, lo, d)
	return int64(min(q, math.MaxInt64)), rem
}

// Add returns a+b for durations that are not negative, held at the largest
// duration instead of overflowing.
func Add(a, b time.Duration) time.Duration {
	return a + min(b, math.MaxInt64-a)
}

// Rate is a frequency, held exactly: count events in every span nanoseconds.
type Rate struct{ count, span uint64 }

// Hertz returns the Rate of hz events a second, for hz from 1e-9 to 1e9.
func Hertz(hz float64) Rate {
	num, den := Of(hz, 1e9)
	return Rate{count: num, span: den * uint64(time.Second)}
}

// Count returns floor(t * rate), and the progress to the next event in [0, 1).
func (r Rate) Count(t time.Duration) (n int64, progress float64) {
	const belowOne = 1 - 1.0/(1<<53)
	n, rem := MulAddDiv(uint64(t), r.count, 0, r.span)
	progress = float64(int64(rem)) / float64(int64(r.span))
	if progress > belowOne {
		progress = belowOne
	}
	return n, progress
}

// Time returns the first whole nanosecond at which Count reaches n.
func (r Rate) Time(n int64) time.Duration {
	t, _ := MulAddDiv(uint64(n), r.span, r.count-1, r.count)
	return time.Duration(t)
}

// FPS returns the rate at which frames have a length, held to what a pacer takes.
func FPS(frame time.Duration) float64 {
	return 1 / min(max(frame, 20*time.Microsecond), 15*time.Minute).Seconds()
}
