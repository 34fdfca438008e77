package evenstep_test

import (
	"testing"
	"time"

	"github.com/evenstep/evenstep"
)

// BenchmarkAdvance sets a frame of the clock beside one read of the OS clock.
func BenchmarkAdvance(b *testing.B) {
	b.Run("os-clock", func(b *testing.B) {
		source := evenstep.SystemSource()
		for b.Loop() {
			source.Now()
		}
	})
	for _, name := range []string{"plain", "scaled", "smoothed"} {
		b.Run(name, func(b *testing.B) {
			clock := newClock(b, evenstep.Config{Smooth: name == "smoothed"})
			if name == "scaled" {
				must(b, clock.SetScale(0.3))
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				clock.Advance(16*ms + time.Duration(i*7919%1_000_000))
			}
		})
	}
}
