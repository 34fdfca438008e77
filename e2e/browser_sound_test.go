package e2e

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// supply hands the game a file of the site, and waits until it has loaded.
func (p *page) supply(name string) {
	p.t.Helper()
	p.run(fmt.Sprintf(`supply(%[1]q, new Uint8Array(await (await fetch("/" + %[1]q)).arrayBuffer()))`, name))
	eventuallyWithin(p.t, 5*patience, name+" to load", func() bool { return strings.Contains(p.console(), "loaded "+name) })
}

// loudest440 returns the greatest amplitude of 440 Hz in any 25 ms of a recording, which has
// mono 16-bit samples at 48 kHz.
func loudest440(recording string) (amplitude float64) {
	const samples = 1200 // 11 whole cycles
	for part := range slices.Chunk([]byte(recording), 2*samples) {
		var re, im float64
		for i := range len(part) / 2 {
			value := float64(int16(binary.LittleEndian.Uint16(part[2*i:]))) / 32768
			sin, cos := math.Sincos(2 * math.Pi * 440 * float64(i) / 48000)
			re, im = re+value*cos, im+value*sin
		}
		amplitude = max(amplitude, 2*math.Hypot(re, im)/samples)
	}
	return amplitude
}

func (s *staticSite) recordSound(t *testing.T) *process {
	return start(t, s.soundEnv, "parec", "-d", "null.monitor", "--format=s16le", "--channels=1", "--rate=48000", "--latency-msec=30")
}

func (s *staticSite) testFirstSound(t *testing.T, origin string, gesture func(p *page, x, y float64)) {
	tone, err := os.ReadFile("../app/internal/sound/testdata/tone-16-bit.wav")
	must(t, err)
	s.write(t, "click.wav", tone)
	p := s.play(t, origin+"/game/?fps=20")
	recorder := s.recordSound(t)
	p.supply("click.wav")
	if p.holds(`isSecureContext`) != (origin == s.secure) {
		t.Fatal("the origin is not of the kind that the test is for")
	}
	if p.holds(`Promise.race([new AudioContext().resume().then(() => true), new Promise(done => setTimeout(done, 500, false))])`) {
		t.Fatal("the browser allows sound before any gesture")
	}
	eventually(t, "the recorder", func() bool { return recorder.String() != "" })
	if amplitude := loudest440(recorder.String()); amplitude > 0.001 {
		t.Fatalf("the tone is at %v before the gesture", amplitude)
	}
	gesture(p, 50, 50)
	eventually(t, "the tone, at half of full scale", func() bool { return math.Abs(loudest440(recorder.String())-0.5) < 0.02 })
}

// testHiddenSound plays a tone that lasts longer than the test will wait for silence.
func (s *staticSite) testHiddenSound(t *testing.T) {
	output(t, nil, "sox", "-r", "8000", "-n", "-b", "16", filepath.Join(s.root, "long.wav"), "synth", "300", "sine", "440", "vol", "0.5")
	p := s.play(t, s.secure+"/game/?fps=20")
	recorder := s.recordSound(t)
	p.supply("long.wav")
	lately := func() float64 {
		const halfSecond = 48000 // bytes
		all := recorder.String()
		return loudest440(all[max(len(all)-halfSecond, 0)&^1:])
	}
	p.click(50, 50)
	eventually(t, "the tone", func() bool { return lately() > 0.4 })
	show := p.hide()
	eventually(t, "silence", func() bool { return lately() < 0.001 })
	show()
	eventually(t, "the tone again", func() bool { return lately() > 0.4 })
}

// testLongSounds counts frames. A sound that is decoded in one go takes at most three: the one
// that asks for it, the one that waits, and the one that finds it.
// With EVENSTEP_LONG_MUSIC set, each sound is three minutes long.
func (s *staticSite) testLongSounds(t *testing.T) {
	p := s.play(t, s.secure+"/game/")
	for name, seconds := range map[string]int{"music.wav": 180, "music.ogg": 30, "music.mp3": 15} {
		if os.Getenv("EVENSTEP_LONG_MUSIC") != "" {
			seconds = 180
		}
		output(t, nil, "sox", "-R", "-r", "44100", "-c", "2", "-n", "-b", "16", filepath.Join(s.root, name),
			"synth", "1", "square", "200", "whitenoise", "gain", "-12", "repeat", strconv.Itoa(seconds-1))
		p.clearConsole()
		p.supply(name)
		t.Log(strings.TrimSpace(p.console()))
		frames, err := strconv.Atoi(regexp.MustCompile(`in (\d+) frames`).FindStringSubmatch(p.console())[1])
		must(t, err)
		if frames <= 3 || strings.Contains(p.console(), "app: asset") {
			t.Errorf("%s stopped the game, or did not load", name)
		}
	}
}
