package evenstep

import (
	"context"
	"time"

	"github.com/evenstep/evenstep/internal/alarm"
)

// waiter blocks until a moment on a Source, in the way that its mode asks.
type waiter struct {
	source Source
	mode   PaceMode
	timer  *time.Timer
	alarm  alarm.Alarm
	margin spinMargin
}

func newWaiter(source Source, mode PaceMode) waiter {
	switch {
	case inBubble():
		mode = PaceTimer // fake time moves only while every goroutine is blocked
	case mode == PaceSpin && source != nil:
		mode = PaceSleep // a user's source may be too coarse to spin on
	}
	if source == nil {
		source = SystemSource()
	}
	return waiter{source: source, mode: mode}
}

// wait blocks from now until deadline, and returns the time at which it woke.
func (w *waiter) wait(ctx context.Context, now, deadline time.Duration) (time.Duration, error) {
	if w.mode != PaceSpin {
		err := w.sleep(ctx, deadline-now)
		return w.source.Now(), err
	}
	if wake := deadline - w.margin.within(deadline-now); wake > now {
		if err := w.sleep(ctx, wake-now); err != nil {
			return now, err
		}
		now = w.source.Now()
		w.margin.learn(now - wake)
	}
	for now < deadline {
		now = w.source.Now()
	}
	return now, nil
}

// sleep always blocks on a Go timer, so it holds no thread and ctx can end it.
// The alarm only makes the runtime notice that timer on time.
func (w *waiter) sleep(ctx context.Context, d time.Duration) error {
	if s, ok := w.source.(sleeper); ok {
		return s.Sleep(ctx, d)
	}
	if w.timer == nil {
		w.timer = time.NewTimer(d)
	} else {
		w.timer.Reset(d)
	}
	if w.mode != PaceTimer {
		w.alarm.Set(d)
	}
	select {
	case <-w.timer.C:
		return nil
	case <-ctx.Done():
		w.timer.Stop()
		return ctx.Err()
	}
}

// spinMargin tracks how late sleeps wake, and so how early to wake and spin.
type spinMargin struct{ late time.Duration }

// within returns the margin for a wait of d; it never spins for long.
func (m *spinMargin) within(d time.Duration) time.Duration { return min(m.late, d/4, time.Millisecond) }

// learn moves up 19 times as fast as down, which settles at the 95th percentile.
func (m *spinMargin) learn(late time.Duration) {
	const step = 2 * time.Microsecond
	if late > m.late {
		m.late = min(m.late+19*step, time.Millisecond)
	} else {
		m.late = max(m.late-step, 0)
	}
}
