package world_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// BenchmarkColliding steps a gas of boxes and circles that fill a tenth of a room.
// They are spawned in no order of place.
func BenchmarkColliding(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var w world.World
			r, size := rand.New(rand.NewPCG(1, 2)), 24*math.Sqrt(float64(n))
			room(&w, size)
			for i := range n {
				e := body(world.Dynamic, []world.Shape{world.Circle(4), world.Box(8, 8)}[i%2], scatter(r, 5, int(size)-5))
				e.Vel, e.Body.Bounce = scatter(r, -100, 100), 1
				spawn(&w, e)
			}
			run(&w, 30)
			b.ReportAllocs()
			hits := 0
			for b.Loop() {
				run(&w, 1)
				hits += len(w.Events())
			}
			b.ReportMetric(float64(hits)/float64(b.N), "hits/op")
		})
	}
}

// BenchmarkMovers sets 100,000 entities with no body beside plain loops over slices.
func BenchmarkMovers(b *testing.B) {
	const n, dt = 100_000, 1.0 / 60
	b.Run("world", func(b *testing.B) {
		w := flakes(n)
		b.ReportAllocs()
		for b.Loop() {
			run(w, 1)
		}
	})
	b.Run("slice of entities", func(b *testing.B) {
		all := slices.Repeat([]world.Entity{{Vel: v(1, 2)}}, n)
		for b.Loop() {
			for i := range all {
				all[i].Pos = all[i].Pos.Add(all[i].Vel.Scale(dt))
			}
		}
	})
	b.Run("slice of motion.Body", func(b *testing.B) {
		all := slices.Repeat([]motion.Body{{Vel: v(1, 2)}}, n)
		for b.Loop() {
			for i := range all {
				all[i].Step(dt)
			}
		}
	})
	b.Run("slice of points", func(b *testing.B) {
		all := slices.Repeat([]struct{ pos, vel motion.Vec }{{vel: v(1, 2)}}, n)
		for b.Loop() {
			for i := range all {
				all[i].pos = all[i].pos.Add(all[i].vel.Scale(dt))
			}
		}
	})
}

func BenchmarkAppendSprites(b *testing.B) {
	w := flakes(10_000)
	sprites := w.AppendSprites(nil, 0)
	b.ReportAllocs()
	for b.Loop() {
		sprites = w.AppendSprites(sprites[:0], 0.5)
	}
}

func flakes(n int) *world.World {
	w, r := new(world.World), rand.New(rand.NewPCG(1, 2))
	for i := range n {
		spawn(w, world.Entity{Vel: scatter(r, -100, 100), Look: world.Look{Image: "flake", Layer: i % 3}})
	}
	run(w, 1)
	return w
}
