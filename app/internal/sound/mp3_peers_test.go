//go:build mp3peers

// These tests need sox, lame and mpg123. Run them with -tags mp3peers.

package sound_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/app/internal/sound"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// output runs a program to its end and returns what it printed.
func output(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return out
}

// mp3Source makes a WAV file of a sweep on the left and noise on the right. A fast tremolo
// gives it the attacks for which an encoder uses short blocks and its bit reservoir.
func mp3Source(t *testing.T, rate int, seconds string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "source.wav")
	output(t, "sox", "-R", "-r", fmt.Sprint(rate), "-c", "2", "-n", "-b", "16", path,
		"synth", seconds, "sine", "200-7000", "pinknoise", "synth", seconds, "square", "amod", "7", "gain", "-6")
	return path
}

// compareWithMpg123 encodes a WAV file with lame, and checks every decoded sample.
func compareWithMpg123(t *testing.T, source string, rate int, options string) {
	t.Helper()
	const tolerance = 4 // of 32,768; the decoders round differently
	path := filepath.Join(t.TempDir(), "sound.mp3")
	kilohertz := fmt.Sprint(float64(rate) / 1000)
	output(t, "lame", slices.Concat([]string{"--quiet", "--resample", kilohertz}, strings.Fields(options), []string{source, path})...)
	reference := output(t, "mpg123", "--quiet", "--no-gapless", "--stereo", "--encoding", "s16", "--stdout", path)
	data, err := os.ReadFile(path)
	must(t, err)
	if rate == 24_000 && strings.HasPrefix(options, "-b 8 ") && !strings.HasSuffix(options, "-m m") {
		// These frames hold three bytes of sound, and mpg123 and libmad disagree on some of them.
		// go-mp3 agrees with libmad, which sox uses, and which needs some bytes after the last frame.
		must(t, os.WriteFile(path, slices.Concat(data, make([]byte, 8)), 0o600))
		reference = output(t, "sox", path, "--type", "s16", "-")
	}
	clip, err := sound.Decode(data, func(*sound.Clip) {})
	if err != nil {
		t.Errorf("lame %s: %v", options, err)
		return
	}

	// At this speed the mixer gives each sample of the clip once.
	var mixer sound.Mixer
	voice := mixer.NewVoice("", 1, sound.Rate/float64(rate), false)
	voice.Begin(clip)
	mixed := make([]byte, 2*len(reference))
	mixer.Mix(mixed, 0)

	var worst, peak float64
	for i := range len(reference) / 2 {
		want := float64(int16(binary.NativeEndian.Uint16(reference[2*i:])))
		got := 32768 * float64(math.Float32frombits(binary.LittleEndian.Uint32(mixed[4*i:])))
		worst, peak = max(worst, math.Abs(got-want)), max(peak, want)
	}
	mixer.Mix(make([]byte, 8), 0) // in case the position was rounded down
	if worst > tolerance || peak < 1000 || !voice.Ended() {
		t.Errorf("lame %s: a sample is off by %.0f at a peak of %.0f; ended with the reference: %v", options, worst, peak, voice.Ended())
	}
}

func TestEveryMP3RateAndBitrateDecodesAsMpg123Does(t *testing.T) {
	for _, rate := range []int{16_000, 22_050, 24_000, 32_000, 44_100, 48_000} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) {
			t.Parallel()
			bitrates := []int{8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
			if rate >= 32_000 {
				bitrates = []int{32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
			}
			settings := []string{"-V 0", "-V 5", "-V 9", "--abr 56", "-b 64 -p", "-V 2 -p", "-b 96 -t", "-V 4 --tt Title --add-id3v2 --pad-id3v2"}
			for _, bitrate := range bitrates {
				settings = append(settings, fmt.Sprint("-b ", bitrate))
			}
			source := mp3Source(t, rate, "0.5")
			for _, setting := range settings {
				for _, mode := range []string{"m", "s", "j", "f"} { // mono, stereo, joint stereo and forced mid/side
					compareWithMpg123(t, source, rate, setting+" -m "+mode)
				}
			}
		})
	}
}

// These frames have the least room to spare when they are repacked.
func TestALongMP3AtTheHighestMPEG2BitrateDecodesAsMpg123Does(t *testing.T) {
	source := mp3Source(t, 22_050, "30")
	for _, options := range []string{"-b 160 -m m", "-b 160 -m s"} {
		compareWithMpg123(t, source, 22_050, options)
	}
}
