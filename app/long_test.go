//go:build !nographics

package app

import (
	"encoding/binary"
	"math"
	"os"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/sound"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/schedule"
	"github.com/evenstep/evenstep/world"
)

// churn makes and drops entities, sounds and states for as long as it runs.
type churn struct {
	Scene
	ball world.ID
}

func (c *churn) Tick(t evenstep.Tick) (err error) {
	tick := c.App.TickCount() - 1 // t.Index falls behind by a tick for each menu
	if tick%60 == 0 {
		c.World.Remove(c.ball)
		c.ball, err = c.World.Spawn(world.Entity{Vel: motion.V(1, 2), Body: world.Body{Kind: world.Dynamic, Shape: world.Circle(1)}})
		c.Play("beep.wav", Sound{})
		evenstep.Must(c, c.App.Input.Push(input.Press(0, input.KeyJ), input.Move(0, motion.V(t.Elapsed.Seconds(), 0)), input.Release(0, input.KeyJ)))
	}
	if tick%3600 == 0 {
		c.App.Push(new(oneTickMenu))
	}
	return err
}

type oneTickMenu struct{ Scene }

func (m *oneTickMenu) Tick(evenstep.Tick) error {
	m.App.Pop()
	return nil
}

// beepFile returns a WAV file of 5 ms at half of full scale.
func beepFile(t *testing.T) []byte {
	t.Helper()
	const header = "RIFF\x14\x01\x00\x00WAVE" +
		"fmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\xbb\x00\x00\x80\xbb\x00\x00\x01\x00\x08\x00" + // 8-bit mono PCM at 48 kHz
		"data\xf0\x00\x00\x00"
	return append([]byte(header), slices.Repeat([]byte{192}, 240)...)
}

// hearsOneBeep mixes enough to fill the buffer. It reports whether that began at the level
// of one beep, and ended in silence.
func hearsOneBeep(mixer *sound.Mixer, buffer []byte) bool {
	mixer.Mix(buffer, 0)
	level := func(offset int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(buffer[offset:])) }
	return level(0) == 0.5 && level(len(buffer)-4) == 0
}

// It plays ten minutes at 240 FPS or, with EVENSTEP_WEEK set, a week at 75. Either way, the
// profiler has reached its full size within the first seventh.
func TestALongPlayHasFlatMemoryAndAnExactTickCount(t *testing.T) {
	length, fps := 10*time.Minute, 240.0
	if os.Getenv("EVENSTEP_WEEK") != "" {
		length, fps = 7*24*time.Hour, 75
	}
	a := evenstep.Must(New(Config{
		Seed:     7,
		Bindings: input.Bindings{"jump": {input.KeyJ}},
		Assets:   fstest.MapFS{"beep.wav": {Data: beepFile(t)}},
		Preload:  []string{"beep.wav"},
		Warn:     func(err error) { t.Error(err) },
	}, new(churn)))
	evenstep.Must(a, a.WaitForAssets())
	a.media.audio.Enabled, a.media.audio.Device = true, sound.Null()

	// Mixing every sample would take too long, so the test mixes 10 ms in the middle of each second.
	buffer := make([]byte, 8*sound.Rate/100)
	nextMix, beeps := time.Second/2, 0

	nextFrame := schedule.Constant(fps).Start()
	var heap [7]int64
	var played time.Duration
	for part := range heap {
		for played < length*time.Duration(part+1)/7 {
			frame := nextFrame()
			played += frame
			evenstep.Must(a, a.Simulate(frame))
			if played >= nextMix {
				nextMix += time.Second
				if hearsOneBeep(&a.media.audio.Mixer, buffer) {
					beeps++
				}
			}
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		heap[part] = int64(memory.HeapAlloc >> 10)
	}
	t.Logf("%d ticks and %d beeps in %v; the heap after each seventh, in KiB: %v", a.TickCount(), beeps, played, heap)
	if a.TickCount() != int64(60*length.Seconds()) || heap[6]-heap[0] > 64 {
		t.Error("want 60 ticks a second, and no growth")
	}
	if beeps != int(length.Seconds()) || len(a.media.audio.Voices()) != 0 {
		t.Errorf("%d beeps were heard and %d voices are left; want a beep a second, and none left", beeps, len(a.media.audio.Voices()))
	}
}
