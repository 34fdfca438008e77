package evenstep

import (
	"context"
	"sync/atomic"
	"time"
)

// Source tells real time to a [Pacer] or a [Loop].
//
// A Source that keeps a time of its own, as [ManualSource] does, also has the
// method Sleep(context.Context, time.Duration) error. A pacer then calls that
// in place of the OS's sleep.
type Source interface {
	// Now returns the time since some fixed moment.
	Now() time.Duration
}

type sleeper interface {
	Sleep(ctx context.Context, d time.Duration) error
}

// SystemSource returns the OS's monotonic clock at its full resolution, counting
// from this call. Made inside a testing/synctest bubble, it tells the bubble's
// time. It is safe for concurrent use.
//
// On Linux and macOS it stops while the machine is suspended. On Windows it runs on,
// and [Config.MaxFrame] limits the frame after a suspend.
func SystemSource() Source {
	if inBubble() {
		return goSource{start: time.Now()}
	}
	return newSystemSource()
}

// goSource is the time package's monotonic clock.
type goSource struct {
	start time.Time `walk:"unchecked"`
}

func (s goSource) Now() time.Duration { return time.Since(s.start) }

// inBubble reports whether time is faked by testing/synctest, where time.Now
// has no monotonic reading for Round(0) to strip.
func inBubble() bool {
	now := time.Now()
	return now == now.Round(0) //nolint:staticcheck // Equal would ignore the monotonic reading.
}

// ManualSource is a [Source] for tests. Its time starts at 0 and moves only when
// told to, so a loop on it never waits. It is safe for concurrent use.
type ManualSource struct {
	now atomic.Int64 `walk:"unchecked"`
}

// Now returns the sum of all that was given to Advance and Sleep.
func (s *ManualSource) Now() time.Duration { return time.Duration(s.now.Load()) }

// Advance moves the time by d, backwards if d is negative.
func (s *ManualSource) Advance(d time.Duration) { s.now.Add(int64(d)) }

// Sleep moves the time on by d and returns at once, unless ctx has ended.
func (s *ManualSource) Sleep(ctx context.Context, d time.Duration) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.Advance(max(d, 0))
	return nil
}

// MillisecondSource returns a [Source] that reads a wrapping 32-bit millisecond
// counter, such as SDL_GetTicks. It must be read at least every 24 days, and
// takes a larger change for a step back, over which no time passes. Above
// 1,000 FPS some frames have a delta of 0. It is not safe for concurrent use.
func MillisecondSource(counter func() uint32) Source {
	return &millisecondSource{counter: counter, last: counter()}
}

type millisecondSource struct {
	counter func() uint32 `walk:"unchecked"`
	last    uint32
	now     time.Duration
}

func (s *millisecondSource) Now() time.Duration {
	count := s.counter()
	s.now += time.Duration(max(int32(count-s.last), 0)) * time.Millisecond
	s.last = count
	return s.now
}
