package schedule_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep/schedule"
)

const ms = time.Millisecond

func first(n int, s schedule.Schedule) (frames []time.Duration) {
	for next := s.Start(); next != nil && len(frames) < n; {
		frames = append(frames, next())
	}
	return frames
}

func TestFramesAreWhatTheirNamesSay(t *testing.T) {
	tens := schedule.Constant(100)
	for want, s := range map[string]schedule.Schedule{
		"100 FPS, 50ms hitches [10ms 10ms 50ms 10ms 10ms]": tens.Hitches(50*ms, 20*ms),
		"100 FPS, then 50 FPS [10ms 10ms 20ms 20ms 20ms]":  tens.Then(15*ms, schedule.Constant(50)),
		"2500 FPS, whole ms [0s 0s 1ms 0s 1ms]":            schedule.Constant(2500).Milliseconds(),
		"log [1ms 0s 5ms 1ms 0s]":                          schedule.List("x", []time.Duration{ms, 0, 9 * ms}).Limit(5 * ms).Named("log"),
	} {
		if got := fmt.Sprint(s, " ", first(5, s)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestMeanFrameTimes(t *testing.T) {
	for _, c := range []struct {
		schedule.Schedule
		total, within time.Duration
	}{
		{schedule.Constant(59.94), 100 * time.Second, 0},
		{schedule.Constant(59.94).Jitter(0.5, 1), 100 * time.Second, 2 * time.Second},
		{schedule.Constant(59.94).Skip(0.75, 1), 400 * time.Second, 15 * time.Second},
	} {
		var total time.Duration
		for _, d := range first(5994, c.Schedule) {
			total += d
		}
		if (total - c.total).Abs() > c.within {
			t.Errorf("%v: 5,994 frames take %v, want %v", c.Schedule, total, c.total)
		}
	}
}

func TestDefaultsAreSeededAndHaveNoStalls(t *testing.T) {
	other, differ := schedule.Defaults(time.Second, 2), 0
	for i, s := range schedule.Defaults(time.Second, 1) {
		frames := first(2000, s)
		if !slices.Equal(frames, first(2000, s)) || slices.Max(frames) > 100*ms {
			t.Errorf("%v does not repeat, or has a frame of %v", s, slices.Max(frames))
		}
		if !slices.Equal(frames, first(2000, other[i])) {
			differ++
		}
	}
	if differ != 3 {
		t.Errorf("the seed changes %d schedules, want 3", differ)
	}
}

func TestBadArgumentsGiveAnErrorAndNoFrames(t *testing.T) {
	good := schedule.Constant(60)
	for i, s := range []schedule.Schedule{
		{}, schedule.Constant(math.NaN()), schedule.Constant(0).Milliseconds(), good.Jitter(2, 0), good.Skip(1, 0),
		good.Hitches(0, ms), good.Limit(0), good.Then(ms, schedule.Schedule{}), schedule.List("", nil),
		schedule.List("", []time.Duration{0}), schedule.List("", []time.Duration{ms, -ms}),
	} {
		if s.Err() == nil || first(1, s) != nil {
			t.Errorf("case %d, %q, was accepted", i, s)
		}
	}
}
