package app_test

import (
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/schedule"
	"github.com/evenstep/evenstep/world"
)

// churn makes and drops entities, sounds and states for as long as it runs.
type churn struct {
	app.Scene
	ball world.ID
}

func (c *churn) Tick(t evenstep.Tick) (err error) {
	if t.Index%60 == 0 {
		c.World.Remove(c.ball)
		c.ball, err = c.World.Spawn(world.Entity{Vel: motion.V(1, 2), Body: world.Body{Kind: world.Dynamic, Shape: world.Circle(1)}})
		c.Play("beep.wav", app.Sound{})
		evenstep.Must(c, c.App.Input.Push(input.Press(0, input.KeyJ), input.Move(0, motion.V(t.Elapsed.Seconds(), 0)), input.Release(0, input.KeyJ)))
	}
	if t.Index%3600 == 0 {
		menu := new(spy)
		menu.onTick = func(evenstep.Tick) error { menu.App.Pop(); return nil }
		c.App.Push(menu)
	}
	return err
}

// It plays ten minutes at 240 FPS or, with EVENSTEP_WEEK set, a week.
func TestALongPlayHasFlatMemoryAndAnExactTickCount(t *testing.T) {
	length := 10 * time.Minute
	if os.Getenv("EVENSTEP_WEEK") != "" {
		length = 7 * 24 * time.Hour
	}
	a, next := evenstep.Must(app.New(busyConfig(), new(churn))), schedule.Constant(240).Start()
	var heap [7]int64
	var played time.Duration
	for part := range heap {
		for played < length*time.Duration(part+1)/7 {
			frame := next()
			played += frame
			evenstep.Must(a, a.Simulate(frame))
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		heap[part] = int64(memory.HeapAlloc >> 10)
	}
	t.Logf("%d ticks in %v; the heap after each seventh, in KiB: %v", a.TickCount(), played, heap)
	if a.TickCount() != int64(60*length.Seconds()) || heap[6]-heap[0] > 64 {
		t.Error("want 60 ticks a second, and no growth")
	}
}
