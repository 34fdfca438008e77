package e2e

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// reading is a line that the probe printed.
type reading struct{ seconds, frames, ticks, presses, acts, held float64 }

func latest(probe *transcript) (r reading) {
	for _, line := range slices.Backward(strings.SplitAfter(probe.String(), "\n")) {
		if _, err := fmt.Sscanf(line, "probe %f %f %f %f %f %f\n", &r.seconds, &r.frames, &r.ticks, &r.presses, &r.acts, &r.held); err == nil {
			return r
		}
	}
	return reading{}
}

// after returns the probe's first reading that is some seconds on from now.
func after(t *testing.T, probe *transcript, seconds float64) reading {
	t.Helper()
	from := latest(probe).seconds
	eventually(t, "the probe", func() bool { return latest(probe).seconds > from+seconds })
	return latest(probe)
}

// checkRates holds a probe to its cap and its tick rate. A busy machine may fall
// short of a cap, but may never pass it.
func checkRates(t *testing.T, probe *transcript, fps, tickRate float64) {
	t.Helper()
	after(t, probe, 0)
	a, b := after(t, probe, 1), after(t, probe, 2)
	gotFPS, gotTicks := (b.frames-a.frames)/(b.seconds-a.seconds), (b.ticks-a.ticks)/(b.seconds-a.seconds)
	t.Logf("%.2f FPS, %.2f ticks a second", gotFPS, gotTicks)
	if gotFPS > fps*1.03 || gotFPS < fps*0.75 || math.Abs(gotTicks-tickRate) > 1+0.05*tickRate {
		t.Errorf("want %v FPS and %v ticks a second", fps, tickRate)
	}
}

func TestTheCapHoldsAndEachPressIsSeenOnce(t *testing.T) {
	program := build(t, "probe")
	for _, c := range []struct {
		flags         string
		fps, tickRate float64
	}{
		{"-fps 30", 30, 60},
		{"-fps 144 -no-vsync -scale 0.5", 144, 30},
		{"-fps 45 -single-thread", 45, 60},
		{"-existing -fps 15", 15, 60},
		{"-existing -fps 10 -tps 120", 10, 120},
		{"-existing -fps 144 -no-vsync -scale 0.25", 144, 15},
		{"-existing -fps 45 -scale 3 -single-thread", 45, 180},
	} {
		t.Run(c.flags, func(t *testing.T) {
			w := newDesktop(t).open("probe", program, strings.Fields(c.flags)...)
			checkRates(t, w.transcript, c.fps, c.tickRate)
			for i := range 8 {
				// A resize makes Ebitengine run a tick of its own accord.
				w.xdotool("key", "a", "windowsize", w.id, fmt.Sprint(170+i), "90", "sleep", "0.25")
			}
			if got := after(t, w.transcript, 0.3).presses; got != 8 {
				t.Errorf("8 presses were seen as %v", got)
			}
			w.press("q")
			w.endsCleanly(t)
		})
	}
}

func TestRealDevicesReachTicksOnce(t *testing.T) {
	program := build(t, "probe")
	for _, flags := range []string{"-fps 10", "-fps 144 -no-vsync -scale 0.2"} {
		w := newDesktop(t).open("probe", program, strings.Fields(flags)...)
		after(t, w.transcript, 0.3)
		w.xdotool("mousemove", "--window", w.id, "50", "40", "key", "a", "sleep", "0.4", "key", "Shift_L", "sleep", "0.4",
			"click", "3", "sleep", "0.4", "keydown", "a")
		if r := after(t, w.transcript, 0.5); r.acts != 4 || r.held == 0 {
			t.Errorf("%s: four presses gave %+v", flags, r)
		}
		w.xdotool("windowminimize", "--sync", w.id)
		if a, b := after(t, w.transcript, 0.5), after(t, w.transcript, 0.5); a.held != b.held || a.ticks == b.ticks {
			t.Errorf("%s: without the focus, %+v became %+v", flags, a, b)
		}
	}
}

func TestAResizedWindowKeepsTheAspectRatio(t *testing.T) {
	w := newDesktop(t).open("probe", build(t, "probe"), "-fps", "30")
	w.xdotool("windowsize", "--sync", w.id, "400", "400")
	eventually(t, "a screen of 400 by 200 in the middle", func() bool {
		return extent(w.screenshot("resized"), image.Rect(0, 0, 400, 400), color.RGBA{G: 200}) == image.Rect(0, 100, 400, 300)
	})
}

func TestMinimisingStopsTimeWithNoJump(t *testing.T) {
	program := build(t, "probe")
	for _, existing := range []string{"-existing=false", "-existing"} {
		w := newDesktop(t).open("probe", program, "-fps", "60", "-pause-unfocused", existing)
		after(t, w.transcript, 0.5)
		w.xdotool("windowminimize", "--sync", w.id)
		away := after(t, w.transcript, 0.5)
		still := after(t, w.transcript, 1)
		w.xdotool("windowactivate", "--sync", w.id)
		back := after(t, w.transcript, 0.5)
		if most := 60*(back.seconds-still.seconds) + 2; still.ticks != away.ticks || back.ticks == still.ticks || back.ticks-still.ticks > most {
			t.Errorf("%s: minimised %+v, later %+v, restored %+v", existing, away, still, back)
		}
	}
}

func TestTheCapHoldsInABrowser(t *testing.T) {
	program := build(t, "probe", "GOOS=js", "GOARCH=wasm")
	for _, flags := range []string{"-fps=25", "-fps=25 -existing", "-fps=25 -no-vsync"} {
		t.Run(flags, func(t *testing.T) {
			checkRates(t, runInBrowser(t, program, strings.Fields(flags)...).transcript, 25, 60)
		})
	}
}

func TestTheDemoInItsWindow(t *testing.T) {
	w := newDesktop(t).open("Evenstep demo", build(t, "../cmd/evenstep"), "demo")
	// angles finds each wheel by its colour, in degrees clockwise from the top.
	angles := func(name string) (degrees [3]float64) {
		screen := w.screenshot(name)
		for i, ink := range []color.RGBA{{255, 107, 107, 255}, {255, 200, 87, 255}, {78, 222, 170, 255}} {
			degrees[i] = angleOfWheel(screen, image.Pt(180+360*i, 262), ink)
		}
		return degrees
	}
	eventually(t, "the first frame", func() bool { return !math.IsNaN(angles("")[0]) })
	w.press("f", "p", "r") // cap 15, paused at the start
	time.Sleep(300 * time.Millisecond)
	from := angles("")
	time.Sleep(300 * time.Millisecond)
	if again := angles(""); again != from {
		t.Fatalf("paused wheels moved from %v to %v", from, again)
	}
	w.press("p")
	time.Sleep(2500 * time.Millisecond)
	w.press("p")
	time.Sleep(300 * time.Millisecond)
	to := angles("demo-paused")
	turned := func(i int) float64 { return math.Mod(to[i]-from[i]+360, 360) }
	// The first wheel counts frames and the others time, so their ratio is the cap.
	if fps := 60 * turned(0) / turned(1); fps < 12 || fps > 16 || turned(1) < 140 || math.Abs(turned(1)-turned(2)) > 3 {
		t.Errorf("the wheels went from %v to %v, which is %.1f FPS under a cap of 15", from, to, fps)
	}
	w.press("f", "r", "p") // cap 30
	if os.Getenv("EVENSTEP_SHOTS") != "" {
		time.Sleep(13500 * time.Millisecond) // so that the picture has each wheel's lap
		angles("demo")
	}
	w.press("l", "r")
	time.Sleep(3 * time.Second)
	if lagged := angles("demo-lag"); math.Abs(lagged[1]-lagged[2]) > 3 || math.Abs(lagged[0]-lagged[1]) < 10 {
		t.Errorf("under lag the wheels are at %v", lagged)
	}
	overlay := func(name string) bool {
		return extent(w.screenshot(name), image.Rect(0, 0, 300, 130), color.RGBA{R: 255, G: 90, B: 90}).Dy() > 50
	}
	w.press("F3", "l")
	eventually(t, "the overlay, with the lag's stutters in red", func() bool { return overlay("") })
	time.Sleep(5 * time.Second)
	overlay("overlay")
	w.press("F3")
	eventually(t, "the overlay to go", func() bool { return !overlay("") })
	w.press("q")
	w.endsCleanly(t)
}

// angleOfWheel returns the mean angle of a colour on the ring where a wheel
// rolls, or NaN if it is not there.
func angleOfWheel(screen image.Image, centre image.Point, ink color.RGBA) float64 {
	var sum image.Point
	for y := -165; y <= 165; y++ {
		for x := -165; x <= 165; x++ {
			at := centre.Add(image.Pt(x, y))
			if r := math.Hypot(float64(x), float64(y)); r > 134 && r < 165 && !extent(screen, image.Rectangle{at, at.Add(image.Pt(1, 1))}, ink).Empty() {
				sum = sum.Add(image.Pt(x, y))
			}
		}
	}
	if sum == (image.Point{}) {
		return math.NaN()
	}
	return math.Atan2(float64(sum.X), float64(-sum.Y)) * 180 / math.Pi
}
