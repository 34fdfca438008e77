package evenstep

import (
	"time"

	"github.com/evenstep/evenstep/internal/ratio"
)

// timeline maps game time to ticks and back. It holds no running sum: the tick
// count is a function of the game time since the rate last changed.
type timeline struct {
	hz        float64
	rate      ratio.Rate
	origin    time.Duration // game time at which this rate began
	ticksThen int64         // ticks done by then
}

func newTimeline(hz float64, origin time.Duration, ticksThen int64) timeline {
	return timeline{hz: hz, rate: ratio.Hertz(hz), origin: origin, ticksThen: ticksThen}
}

// ticksAt returns the ticks due by a game time, and the progress to the next.
func (t *timeline) ticksAt(gameTime time.Duration) (ticks int64, alpha float64) {
	n, alpha := t.rate.Count(gameTime - t.origin)
	return t.ticksThen + n, alpha
}

// timeOf returns the game time at which the tick count reaches ticks.
func (t *timeline) timeOf(ticks int64) time.Duration {
	return ratio.Add(t.origin, t.rate.Time(ticks-t.ticksThen))
}

// scaler turns real time into game time. It carries the fraction of a
// nanosecond from frame to frame, so a small scale loses nothing.
type scaler struct {
	factor   float64
	num, den uint64
	carry    uint64 // in units of 1/den ns
}

// scaleResolution is the largest denominator; times maxScale it fits in 63 bits.
const scaleResolution = 1 << 52

func (s *scaler) set(factor float64) {
	num, den := ratio.Of(factor, scaleResolution)
	// A wide denominator keeps the carry fine even for a scale of 1 or 2.
	widen := scaleResolution / den
	num, den = num*widen, den*widen
	carry, _ := ratio.MulAddDiv(s.carry, den, 0, max(s.den, 1))
	*s = scaler{factor: factor, num: num, den: den, carry: uint64(carry)}
}

func (s *scaler) toGame(realTime time.Duration) time.Duration {
	if s.num == s.den {
		return realTime
	}
	game, carry := ratio.MulAddDiv(uint64(realTime), s.num, s.carry, s.den)
	s.carry = carry
	return time.Duration(game)
}

// toReal returns the real time in which toGame gave its last gameTime. Counting the
// carry makes that the same however the time was cut into frames. At scale 0 it is 0.
func (s *scaler) toReal(gameTime time.Duration) time.Duration {
	switch s.num {
	case 0:
		return 0
	case s.den:
		return gameTime
	}
	realTime, _ := ratio.MulAddDiv(uint64(gameTime), s.den, s.carry, s.num)
	return time.Duration(realTime)
}
