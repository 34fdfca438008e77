package app_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// drifting returns a game of bodies that move and never touch, so its ticks are as cheap as can be.
func drifting(bodies int) *app.App {
	game := new(spy)
	for i := range bodies {
		body := world.Body{Kind: world.Dynamic, Shape: world.Circle(4)}
		evenstep.Must(game.World.Spawn(world.Entity{Pos: motion.V(float64(i)*20, 0), Vel: motion.V(20, 30), Body: body}))
	}
	return evenstep.Must(app.New(app.Config{}, game))
}

func liveMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// tickTimes are the times of ticks, by their place in a cycle as long as that of the keyframes.
// The median of each place leaves out the machine's noise, and keeps the cost of the keyframes.
type tickTimes [20][]time.Duration

func (times *tickTimes) play(a *app.App, ticks int, rewind float64) {
	sample := input.Sample{Changes: []input.Change{{Action: app.Rewind, Value: rewind}}}
	for i := range ticks {
		began := time.Now()
		evenstep.Must(a, a.Step(sample))
		times[i%len(times)] = append(times[i%len(times)], time.Since(began))
	}
}

func (times *tickTimes) summary() (mean, worst float64) {
	for _, place := range times {
		slices.Sort(place)
		median := place[len(place)/2].Seconds()
		mean += median / float64(len(times))
		worst = max(worst, median)
	}
	return mean, worst
}

// BenchmarkRewind gives the memory of five seconds of history, and its times in plain ticks.
// The bodies move and never touch. Most of what is added to a tick is two hashes, which notice a
// change between ticks.
func BenchmarkRewind(b *testing.B) {
	for _, bodies := range []int{376, 3760} {
		b.Run(fmt.Sprint(bodies), func(b *testing.B) {
			var plain, keeping, rewinding, unused tickTimes
			without, with := drifting(bodies), drifting(bodies)
			unused.play(with, 1, 0)
			with.Top().(*spy).Rewind = 5 * time.Second
			for b.Loop() {
				unused.play(with, 320, 0)
				for range 15 {
					plain.play(without, 20, 0)
					keeping.play(with, 20, 0)
				}
				rewinding.play(with, 280, 1)
			}
			unused.play(with, 320, 0)
			full := liveMegabytes()
			with.Top().(*spy).Rewind = 0
			unused.play(with, 1, 0) // which frees the history
			b.ReportMetric(full-liveMegabytes(), "MB")
			runtime.KeepAlive([]*app.App{without, with})

			tick, _ := plain.summary()
			forwards, _ := keeping.summary()
			backwards, worst := rewinding.summary()
			b.ReportMetric(tick*1e6, "µs/plain-tick")
			b.ReportMetric(forwards/tick-1, "ticks-added")
			b.ReportMetric(backwards/tick, "ticks/undo")
			b.ReportMetric(worst/tick, "ticks/worst-undo")
		})
	}
}
