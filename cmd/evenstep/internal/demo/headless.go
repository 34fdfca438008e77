package demo

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/internal/ratio"
	"github.com/evenstep/evenstep/schedule"
)

// Result is one wheel's lap in one scenario. Its fields are the JSON output, and are kept.
type Result struct {
	Schedule   string  `json:"schedule"`
	Mover      string  `json:"mover"`
	LapSeconds float64 `json:"lap_seconds"`
	Finished   bool    `json:"finished"` // false: LapSeconds is projected from part of a lap
	FPS        float64 `json:"fps"`      // as measured
}

// Scenario says how frames are timed in one race: by a cap, or by a schedule.
type Scenario struct {
	name   string
	fps    float64
	frames schedule.Schedule
}

// StandardScenarios returns caps of 30, 60, 144 and 240 FPS, and 60 FPS with lag.
func StandardScenarios() []Scenario {
	return []Scenario{
		{name: "30", fps: 30},
		{name: "60", fps: 60},
		{name: "144", fps: 144},
		{name: "240", fps: 240},
		FromSchedule(lagSchedule(60)),
	}
}

// FromSchedule returns the scenario whose frame times come from a schedule.
func FromSchedule(frames schedule.Schedule) Scenario {
	return Scenario{name: frames.String(), frames: frames}
}

// lagSchedule returns a frame rate at which most frames are skipped, at random.
func lagSchedule(fps float64) schedule.Schedule {
	const seed = 6
	return schedule.Constant(fps).Skip(lagShare, seed).Named("lag")
}

// HeadlessDuration is about how long [RunHeadless] takes.
const HeadlessDuration = (lapSeconds - startDegrees/degreesPerSecond) * 1000 * time.Millisecond

// RunHeadless runs a race for each scenario, all at once and in real time.
// It returns a result for each wheel of each scenario, in the scenarios' order.
func RunHeadless(ctx context.Context, scenarios []Scenario) ([]Result, error) {
	results := make([][]Result, len(scenarios))
	errs := make([]error, len(scenarios))
	var races sync.WaitGroup
	for i, scenario := range scenarios {
		races.Go(func() { results[i], errs[i] = scenario.run(ctx) })
	}
	races.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return slices.Concat(results...), errors.Join(errs...)
}

// run plays until both wheels that go by time have finished a lap.
func (s Scenario) run(ctx context.Context) ([]Result, error) {
	loop, err := evenstep.NewLoop(evenstep.LoopConfig{Clock: evenstep.Config{MaxFrame: frameLimit}})
	if err != nil {
		return nil, err
	}
	pacer, err := evenstep.NewPacer(evenstep.PacerConfig{FPS: s.fps})
	if err != nil {
		return nil, err
	}
	r := newRace()
	realTime := evenstep.SystemSource()
	game := evenstep.Game{Tick: r.tick, Update: r.update, Draw: func(f evenstep.Frame) error {
		r.timeLaps(realTime.Now(), f.Alpha)
		return nil
	}}
	nextFrame := s.frames.Start() // nil under a cap
	for r.laps[byDelta].lastLap == 0 || r.laps[byTicks].lastLap == 0 {
		if nextFrame != nil {
			if err := pacer.SetFPS(ratio.FPS(min(nextFrame(), frameLimit))); err != nil {
				return nil, err
			}
		}
		if err := pacer.Wait(ctx); err != nil {
			return nil, err
		}
		if err := loop.Step(game); err != nil {
			return nil, err
		}
	}
	last := loop.Clock().Frame()
	fps := float64(last.Index) / last.RealElapsed.Seconds()
	results := make([]Result, moverCount)
	for m, name := range [moverCount]string{perFrame: "frame", byDelta: "delta", byTicks: "fixed"} {
		seconds, finished := r.laps[m].result()
		results[m] = Result{Schedule: s.name, Mover: name, LapSeconds: seconds, Finished: finished, FPS: fps}
	}
	return results, nil
}
