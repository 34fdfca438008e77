package demo

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/evenstep/evenstep"
)

// Run is one wheel's lap under one schedule.
type Run struct {
	Schedule   string  `json:"schedule"`
	Mover      string  `json:"mover"`
	LapSeconds float64 `json:"lap_seconds"`
	Finished   bool    `json:"finished"` // false: LapSeconds is projected from part of a lap
	FPS        float64 `json:"fps"`      // as measured
}

// Heat is a way for frames to come.
type Heat struct {
	name string
	fps  float64
	skip float64 // the share of frames skipped at random
}

// Heats returns the five standard schedules.
func Heats() []Heat {
	return []Heat{{"30", 30, 0}, {"60", 60, 0}, {"144", 144, 0}, {"240", 240, 0}, {"lag", 60, lagShare}}
}

// Length is about how long [Headless] takes.
const Length = (lapSeconds - start/speed) * 1000 * time.Millisecond

// Headless runs the race under each schedule at once, in real time.
func Headless(ctx context.Context, heats []Heat) ([]Run, error) {
	runs := make([]Run, len(heats)*int(movers))
	errs := make([]error, len(heats))
	var all sync.WaitGroup
	for i, heat := range heats {
		all.Go(func() { errs[i] = heat.run(ctx, runs[i*int(movers):]) })
	}
	all.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return runs, errors.Join(errs...)
}

// run plays until both wheels that go by time have lapped, and fills in runs.
func (h Heat) run(ctx context.Context, runs []Run) error {
	loop, err := evenstep.NewLoop(evenstep.LoopConfig{Clock: evenstep.Config{MaxFrame: frameLimit}, FPS: h.fps})
	if err != nil {
		return err
	}
	r, stopwatch := newRace(), evenstep.SystemSource()
	game := evenstep.Game{Tick: r.tick, Update: r.update, Draw: func(f evenstep.Frame) error {
		r.timeLaps(stopwatch.Now(), f.Alpha)
		return nil
	}}
	random := rand.New(rand.NewPCG(6, 6))
	for r.laps[byDelta].lap == 0 || r.laps[byTicks].lap == 0 {
		if random.Float64() >= h.skip {
			if err := loop.Step(game); err != nil {
				return err
			}
		}
		if err := loop.Wait(ctx, game); err != nil {
			return err
		}
	}
	last := loop.Clock().Frame()
	for m := range movers {
		seconds, finished := r.laps[m].result()
		runs[m] = Run{h.name, m.String(), seconds, finished, float64(last.Index) / last.RealElapsed.Seconds()}
	}
	return nil
}
