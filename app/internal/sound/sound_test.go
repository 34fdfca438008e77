package sound

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// tones returns the test files. Each is 0.2 s of 440 Hz at half of full scale.
func tones(t testing.TB) map[string][]byte {
	paths, _ := filepath.Glob("testdata/tone*")
	all := map[string][]byte{}
	for _, path := range paths {
		all[path], _ = os.ReadFile(path)
	}
	if len(all) != 8 {
		t.Fatalf("there are %d tones", len(all))
	}
	return all
}

// listen returns the left channel of some time of the mix.
func listen(m *Mixer, d time.Duration) []float64 {
	out := make([]byte, 8*Rate*d/time.Second)
	for part := range slices.Chunk(out, 8*333) {
		m.Mix(part, 0)
	}
	left := make([]float64, len(out)/8)
	for i := range left {
		left[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(out[8*i:])))
	}
	return left
}

func TestEveryFormatPlaysItsTone(t *testing.T) {
	for path, data := range tones(t) {
		clip, err := Decode(data, noProgress)
		if err != nil {
			t.Fatal(path, err)
		}
		var m Mixer
		v := m.NewVoice("", 1, 1, false)
		v.Begin(clip)
		heard := listen(&m, 400*time.Millisecond)[Rate*8/100 : Rate*18/100] // an MP3 starts late
		cycles := 0
		for i := 1; i < len(heard); i++ {
			if heard[i-1] < 0 && heard[i] >= 0 {
				cycles++
			}
		}
		if peak := slices.Max(heard); cycles < 43 || cycles > 45 || math.Abs(peak-0.5) > 0.06 || !v.Ended() {
			t.Errorf("%s: %d cycles in 0.1 s, with a peak of %v", path, cycles, peak)
		}
	}
}

func TestALoopHasNoGap(t *testing.T) {
	clip := &Clip{rate: 44_100}
	for i := range 100 {
		clip.add(0.5*math.Sin(2*math.Pi*float64(i)/100), 0)
	}
	var m Mixer
	m.NewVoice("", 1, 1, true).Begin(clip)
	for i, got := range listen(&m, 100*time.Millisecond) {
		if want := 0.5 * math.Sin(2*math.Pi*441*float64(i)/Rate); i > filterRadius && math.Abs(got-want) > 1e-4 { // before that, the filter reads the silence before the clip
			t.Fatalf("sample %d is %v, want %v", i, got, want)
		}
	}
}

func TestVolumesFadesAndPauses(t *testing.T) {
	clip := &Clip{rate: Rate}
	clip.add(0.5, 0.5)
	var m Mixer
	v := m.NewVoice("music", 0.8, 1, true)
	v.Begin(clip)
	level := func(after time.Duration, want float64) {
		t.Helper()
		if heard := listen(&m, after); math.Abs(heard[len(heard)-1]-want) > 0.003 {
			t.Errorf("the level is %v, want %v", heard[len(heard)-1], want)
		}
	}
	level(time.Millisecond, 0.4)
	m.FadeGroup("music", 0.5, time.Second)
	m.FadeGroup("effects", 0, 0)
	level(500*time.Millisecond, 0.3)
	m.FadeGroup("", 0.5, 0)
	level(time.Second, 0.1)
	v.Fade(0, time.Second, false)
	v.SetPaused(true)
	level(2*time.Second, 0)
	v.SetPaused(false)
	level(500*time.Millisecond, 0.05)
	v.Fade(0, 100*time.Millisecond, true)
	level(101*time.Millisecond, 0)
	if !v.Ended() || len(m.voices) != 0 {
		t.Error("the voice did not end")
	}
}

func TestAGroupMutedBeforeItsFirstSoundIsSilent(t *testing.T) {
	var m Mixer
	m.FadeGroup("music", 0, 0)
	m.NewVoice("music", 1, 1, true).Begin(&Clip{rate: Rate, frames: [][2]int16{{9000, 9000}}})
	if peak := slices.Max(listen(&m, 10*time.Millisecond)); peak != 0 {
		t.Errorf("it peaks at %v", peak)
	}
}

func FuzzDecode(f *testing.F) {
	for path, data := range tones(f) {
		if filepath.Ext(path) != ".ogg" {
			f.Add(data)
			f.Add(data[:60])
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if clip, err := Decode(data, noProgress); (err == nil) != (clip != nil && len(clip.frames) > 0) {
			t.Fatal(clip, err)
		}
	})
}
