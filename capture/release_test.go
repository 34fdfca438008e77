package capture_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/capture"
	"github.com/evenstep/evenstep/profile"
)

// These files are pinnedRun in version 1 of each format. Never write them again.
const (
	pinnedLog   = "testdata/version-1.csv"
	pinnedTrace = "testdata/version-1.trace.json"
)

// pinnedRun profiles 300 seeded frames, two of them slow.
func pinnedRun() (*profile.Profiler, []time.Duration) {
	var (
		source evenstep.ManualSource
		clock  evenstep.Clock
		times  []time.Duration
	)
	profiler := profile.New(&source)
	random := rand.New(rand.NewPCG(1, 2))
	delays := map[int]time.Duration{100: 40 * time.Millisecond, 200: 1200 * time.Millisecond}
	for i := range 300 {
		took := 4*time.Millisecond + time.Duration(random.Int64N(int64(8*time.Millisecond))) + delays[i]
		frame := profiler.Scope("frame")
		source.Advance(took / 2)
		if i%10 == 0 {
			decode := profiler.Track("loader").Scope("decode")
			physics := profiler.Scope("physics")
			source.Advance(took - took/2)
			physics.End()
			decode.End()
		} else {
			source.Advance(took - took/2)
		}
		frame.End()
		profiler.EndFrame(clock.Advance(took), took)
		times = append(times, took)
	}
	return profiler, times
}

func TestAFrameLogOfVersion1OpensWhole(t *testing.T) {
	c, err := capture.ReadFile(pinnedLog)
	if err != nil {
		t.Fatal(err)
	}
	_, times := pinnedRun()
	s := c.Streams[0]
	if c.Format != "Evenstep" || len(c.Streams) != 1 || len(c.Skipped) > 0 || s.Sampled || !slices.Equal(s.Frames, times) {
		t.Fatalf("got %+v", c)
	}
	stats := s.Stats()
	got := fmt.Sprintf("%.9f s, %.4f FPS, low %.4f, %v %v %v %v, stutters %v",
		stats.Seconds, stats.FPS, stats.Low1, stats.Median, stats.P95, stats.P99, stats.Max, stats.Stutters)
	const want = "3.657641861 s, 82.0201 FPS, low 3.1282, 8.103211ms 11.642603ms 11.966167ms 1.207484159s, stutters [100 200]"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestATraceHasTheEventsOfVersion1(t *testing.T) {
	type event struct {
		Ph, Name string
		Ts, Dur  float64
		Pid, Tid int
		Args     struct{ Name string }
	}
	events := func(text []byte) []event {
		var trace struct{ TraceEvents []event }
		if err := json.Unmarshal(text, &trace); err != nil {
			t.Fatal(err)
		}
		return trace.TraceEvents
	}
	released, err := os.ReadFile(pinnedTrace)
	if err != nil {
		t.Fatal(err)
	}
	profiler, _ := pinnedRun()
	var today bytes.Buffer
	if err := profiler.WriteTrace(&today); err != nil {
		t.Fatal(err)
	}
	const tracks, scopes = 2, 300 + 2*30
	if got, want := events(today.Bytes()), events(released); len(want) != tracks+scopes || !slices.Equal(got, want) {
		t.Errorf("the %d events differ from the stored trace's %d", len(got), len(want))
	}
}
