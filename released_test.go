package evenstep_test

import (
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/internal/testutil/pintest"
)

// The pins depend on every random draw in this file, so new cases belong in a new
// test with pins of its own.

func pinnedDelta(r *pintest.Rand) time.Duration {
	return pintest.Pick(r, 10*time.Millisecond, time.Second/60, r.Duration(0, 40*time.Millisecond), r.Duration(0, 600*time.Millisecond), 0, -1)
}

func pinnedPeriod(r *pintest.Rand) time.Duration {
	return pintest.Pick(r, 10*time.Millisecond, 100*time.Millisecond, r.Duration(time.Millisecond, time.Second))
}

func TestReleasedTimersKeepTheirBits(t *testing.T) {
	pintest.Check(t, "testdata/released/timers.txt", 200, func(r *pintest.Rand, h *pintest.Hash) {
		timer := pintest.Pick(r, evenstep.Timer{}, evenstep.Must(evenstep.NewTimer(pinnedPeriod(r))),
			evenstep.Must(evenstep.NewRepeatingTimer(pinnedPeriod(r))))
		cooldown := pintest.Pick(r, evenstep.Cooldown{}, evenstep.Must(evenstep.NewCooldown(pinnedPeriod(r))))
		var watch evenstep.Stopwatch
		for range 100 {
			switch r.Int(20) {
			case 0:
				timer.Reset()
				watch.Reset()
			case 1, 2:
				timer.SetPaused(r.OneIn(3))
				watch.SetPaused(r.OneIn(3))
			}
			delta := pinnedDelta(r)
			watch.Advance(delta)
			h.Ints(timer.Advance(delta))
			if r.OneIn(2) {
				h.Ints(cooldown.Hold(delta))
			} else {
				cooldown.Advance(delta)
				h.Bools(r.OneIn(2) && cooldown.Use())
			}
			h.Word(uint64(timer.Firings()))
			h.Floats(timer.Progress())
			h.Durations(timer.Remaining(), cooldown.Remaining(), watch.Elapsed())
		}
	})
}

func TestReleasedSchedulersKeepTheirBits(t *testing.T) {
	pintest.Check(t, "testdata/released/schedulers.txt", 200, func(r *pintest.Rand, h *pintest.Hash) {
		p := pinnedTasks{r: r, h: h, tasks: []evenstep.Task{{}}}
		if r.OneIn(10) {
			p.chain(250)
		}
		for range 40 {
			p.change()
			p.scheduler.Advance(pinnedDelta(r))
			h.Ints(p.scheduler.Len())
		}
	})
}

// pinnedTasks adds and cancels tasks at random, from their callbacks too.
type pinnedTasks struct {
	r         *pintest.Rand
	h         *pintest.Hash
	scheduler evenstep.Scheduler
	tasks     []evenstep.Task
}

func (p *pinnedTasks) change() {
	r, number := p.r, len(p.tasks)
	call := func(late time.Duration) {
		p.h.Ints(number)
		p.h.Durations(late)
		if len(p.tasks) < 60 && r.OneIn(3) {
			p.change()
		}
	}
	switch r.Int(8) {
	case 0, 1, 2:
		p.tasks = append(p.tasks, evenstep.Must(p.scheduler.After(pintest.Pick(r, 0, pinnedPeriod(r)), call)))
	case 3:
		p.tasks = append(p.tasks, evenstep.Must(p.scheduler.Every(pinnedPeriod(r), call)))
	case 4:
		p.scheduler.Advance(r.Duration(0, 5*time.Millisecond))
	default:
		p.h.Bools(p.scheduler.Cancel(pintest.Pick(r, p.tasks...)))
	}
}

// chain adds tasks of which each adds the next with no delay.
func (p *pinnedTasks) chain(length int) {
	evenstep.Must(p.scheduler.After(0, func(late time.Duration) {
		p.h.Durations(late)
		if length > 1 {
			p.chain(length - 1)
		}
	}))
}

// The pins cover TickCount between frames only.
func TestReleasedClocksKeepTheirBits(t *testing.T) {
	pintest.Check(t, "testdata/released/clocks.txt", 200, func(r *pintest.Rand, h *pintest.Hash) {
		rate := func() float64 { return pintest.Pick(r, 60, 50, 59.94, 60000.0/1001, 144, r.Float(1, 300)) }
		clock := evenstep.Must(evenstep.NewClock(evenstep.Config{
			TickRate: rate(), MaxFrame: pintest.Pick(r, 0, 100*time.Millisecond), CatchUp: r.Sometimes(3, 1.1, 4),
		}))
		for range 100 {
			var err error
			switch r.Int(25) {
			case 0:
				err = clock.SetTickRate(rate())
			case 1:
				err = clock.SetScale(pintest.Pick(r, 0, 0.1, 1, r.Float(0, 4)))
			case 2, 3:
				clock.SetPaused(r.OneIn(3))
			case 4, 5, 6:
				clock.StepTick()
			}
			if err != nil {
				t.Fatal(err)
			}
			f := clock.Advance(pinnedDelta(r))
			for tick := range clock.Ticks() {
				h.Word(uint64(tick.Index))
				h.Floats(tick.Seconds)
				h.Durations(tick.Delta, tick.Elapsed, tick.RealElapsed)
			}
			h.Ints(int(f.Index), f.Ticks, int(clock.TickCount()))
			h.Bools(f.Paused)
			h.Floats(f.Alpha, f.SpeedFactor(30))
			h.Durations(f.Delta, f.Elapsed, f.RealDelta, f.RealElapsed, f.Measured, f.Dropped, f.Backlog)
		}
	})
}
