// Package doctor measures how well this machine keeps time, and says what to set.
package doctor

import (
	"context"
	"runtime"
	"slices"
	"time"

	"github.com/evenstep/evenstep"
)

// Report is what was measured.
type Report struct {
	System string `json:"system"`
	Cores  int    `json:"cores"`

	ClockStep   time.Duration `json:"clock_step_ns"`    // of evenstep.SystemSource; 0 if it never moved
	TimeNowStep time.Duration `json:"time_now_step_ns"` // likewise, of time.Now

	Sleep Pacing `json:"pace_sleep"`
	Spin  Pacing `json:"pace_spin"`
	Timer Pacing `json:"pace_timer"`

	Display   *Display `json:"display"`              // nil if it was not measured
	NoDisplay string   `json:"no_display,omitempty"` // why not
}

// Pacing describes a run of frames.
type Pacing struct {
	FPS float64 `json:"fps"`

	// Percentiles of how far a frame's length was from the period.
	Median time.Duration `json:"median_error_ns"`
	P90    time.Duration `json:"p90_error_ns"`
	Worst  time.Duration `json:"worst_error_ns"`
}

// Each mode of the pacer runs for a second, in turns, so that a busy moment hits them alike.
const (
	testFPS       = 144
	turns         = 3
	framesPerTurn = testFPS / turns
)

// MeasureTiming measures the clocks and the pacer, which takes about four seconds.
func MeasureTiming(ctx context.Context) (Report, error) {
	source := evenstep.SystemSource()
	start := time.Now()
	report := Report{
		System: runtime.GOOS + "/" + runtime.GOARCH + ", " + runtime.Version(), Cores: runtime.NumCPU(),
		ClockStep:   clockStep(source.Now),
		TimeNowStep: clockStep(func() time.Duration { return time.Since(start) }),
	}
	modes := [...]evenstep.PaceMode{evenstep.PaceSleep, evenstep.PaceSpin, evenstep.PaceTimer}
	var pacers [len(modes)]*evenstep.Pacer
	var lengths [len(modes)][]time.Duration
	for i, mode := range modes {
		pacers[i] = evenstep.Must(evenstep.NewPacer(evenstep.PacerConfig{FPS: testFPS, Mode: mode}))
	}
	for range turns + 1 {
		for i, pacer := range pacers {
			turn, err := pace(ctx, pacer, source)
			if err != nil {
				return Report{}, err
			}
			lengths[i] = append(lengths[i], turn...)
		}
	}
	for i, result := range []*Pacing{&report.Sleep, &report.Spin, &report.Timer} {
		*result = summarize(lengths[i][framesPerTurn:], time.Second/testFPS) // in the first turn, PaceSpin learns its margin
	}
	return report, nil
}

// clockStep returns the median change between two readings that differ, or 0 if none do.
func clockStep(now func() time.Duration) time.Duration {
	const wanted, mostReadings = 9, 200_000_000
	var steps []time.Duration
	last := now()
	for i := 0; i < mostReadings && len(steps) < wanted; i++ {
		if reading := now(); reading != last {
			steps = append(steps, reading-last)
			last = now()
		}
	}
	if len(steps) == 0 {
		return 0
	}
	return percentile(steps, 50)
}

// pace returns the lengths of one turn's frames.
func pace(ctx context.Context, pacer *evenstep.Pacer, source evenstep.Source) ([]time.Duration, error) {
	ends := make([]time.Duration, framesPerTurn+1)
	pacer.Reset()
	for i := range ends {
		if err := pacer.Wait(ctx); err != nil {
			return nil, err
		}
		ends[i] = source.Now()
	}
	lengths := make([]time.Duration, framesPerTurn)
	for i := range lengths {
		lengths[i] = ends[i+1] - ends[i]
	}
	return lengths, nil
}

func summarize(lengths []time.Duration, period time.Duration) Pacing {
	var total time.Duration
	errors := make([]time.Duration, len(lengths))
	for i, length := range lengths {
		total += length
		errors[i] = (length - period).Abs()
	}
	return Pacing{
		FPS:    float64(len(lengths)) / total.Seconds(),
		Median: percentile(errors, 50), P90: percentile(errors, 90), Worst: percentile(errors, 100),
	}
}

func percentile(values []time.Duration, percent int) time.Duration {
	return slices.Sorted(slices.Values(values))[(len(values)-1)*percent/100]
}
