package e2e

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func lastLine(text string) string { return regexp.MustCompile(`tick=\d+ hash=\w+`).FindString(text) }

// onEveryCPU runs a game with no window on amd64, arm64 and wasm, and returns its last lines.
func onEveryCPU(t *testing.T, game string, args ...string) (lines []string) {
	dir := "../examples/" + game
	browser := runInBrowser(t, build(t, dir, "GOOS=js", "GOARCH=wasm"), args...)
	arm64 := append([]string{"-L", "/usr/aarch64-linux-gnu", build(t, dir, "GOARCH=arm64")}, args...)
	lines = []string{lastLine(string(output(t, nil, build(t, dir), args...))), lastLine(string(output(t, nil, "qemu-aarch64", arm64...)))}
	eventually(t, "the browser's last line", func() bool { return lastLine(browser.String()) != "" })
	return append(lines, lastLine(browser.String()))
}

func allAre(t *testing.T, want string, got []string) {
	t.Helper()
	for _, line := range got {
		if line != want || want == "" {
			t.Errorf("got %q, want each to be %q", got, want)
			return
		}
	}
}

func TestEachGameEndsOnOneHash(t *testing.T) {
	schedules := []string{"15", "60", "144", "1000", "lag"}
	if dir := os.Getenv("EVENSTEP_CAPTURES"); dir != "" {
		schedules = append(schedules, filepath.Join(dir, "presentmon-2019-farcry-hitches.csv"))
	}
	for game, ticks := range map[string]string{"runner": "700", "walker": "700", "snow": "700", "lander": "700", "platformer": "1200", "arena": "1200"} {
		t.Run(game, func(t *testing.T) {
			lines, program := onEveryCPU(t, game, "-headless", "-ticks", ticks), build(t, "../examples/"+game)
			for _, frames := range schedules {
				lines = append(lines, lastLine(string(output(t, nil, program, "-headless", "-frames", frames, "-ticks", ticks))))
			}
			allAre(t, lines[0], lines)
			if !strings.HasPrefix(lines[0], "tick="+ticks+" ") {
				t.Errorf("it ended on %q", lines[0])
			}
		})
	}
}

// silent keeps a game from any sound server that the machine has.
func silent(t *testing.T, d *desktop) *desktop {
	d.env = append(d.env, "PULSE_SERVER=unix:"+filepath.Join(t.TempDir(), "nothing"), "ALSA_CONFIG_PATH="+os.DevNull)
	return d
}

func TestTheSmallerGamesAnswerTheirKeys(t *testing.T) {
	for game, keys := range map[string]string{
		"Walker": "keydown Right sleep 0.62 key space sleep 0.3 key space sleep 0.75 key space sleep 0.3 key space sleep 0.1",
		"Snow":   "key --delay 100 Left Left Left Left Left Left sleep 2",
	} {
		t.Run(game, func(t *testing.T) {
			name := strings.ToLower(game)
			program, file := build(t, "../examples/"+name), filepath.Join(t.TempDir(), "play")
			w := silent(t, newDesktop(t)).open(game, program, "-seed", "1", "-fps", "30", "-record", file)
			w.xdotool(strings.Fields("sleep 0.7 " + keys)...)
			w.screenshot(name)
			w.press("alt+F4")
			w.endsCleanly(t)
			played := lastLine(w.String())
			allAre(t, played, []string{lastLine(string(output(t, nil, program, "-headless", "-replay", file)))})
			if data, _ := os.ReadFile(file); !regexp.MustCompile("jump|ui.left").Match(data) {
				t.Error("no key reached the game")
			}
		})
	}
}

// gold finds the lander by the colour of its tank.
func gold(screen image.Image) image.Rectangle {
	return extent(screen, screen.Bounds(), color.RGBA{255, 200, 87, 255})
}

// flying reports whether the fuel gauge is on the screen.
func flying(screen image.Image, gauge image.Rectangle) bool {
	return !extent(screen, gauge, color.RGBA{78, 222, 170, 255}).Empty()
}

func TestTheLanderPlayedWithRealKeysVerifiesOnEveryCPU(t *testing.T) {
	file := filepath.Join(t.TempDir(), "play.replay")
	w := silent(t, newDesktop(t)).open("Lander", build(t, "../examples/lander"), "-fps", "30", "-record", file)
	eventually(t, "the title", func() bool { return !gold(w.screenshot("")).Empty() })
	time.Sleep(600 * time.Millisecond)
	w.screenshot("lander-title")
	w.press("Down", "Return", "Left", "Down", "Right") // the settings
	w.screenshot("lander-settings")
	w.press("Escape")
	w.click(320, 232) // Fly
	eventually(t, "the flight", func() bool { return flying(w.screenshot(""), image.Rect(50, 10, 200, 40)) })
	w.xdotool(strings.Fields("sleep 1.5 keydown Left sleep 0.12 keyup Left keydown Up sleep 0.6")...)
	w.screenshot("lander")
	w.xdotool("keyup", "Up", "key", "Escape", "sleep", "0.6")
	before, later := w.screenshot("lander-pause"), w.screenshot("")
	if ring := image.Rect(100, 100, 160, 380); extent(before, ring, color.RGBA{78, 222, 170, 255}) == extent(later, ring, color.RGBA{78, 222, 170, 255}) {
		t.Error("the pause menu does not move")
	}
	w.press("Return")
	w.xdotool("windowsize", "--sync", w.id, "1000", "480")
	eventually(t, "the gauge, on a screen that is centred", func() bool { return flying(w.screenshot(""), image.Rect(240, 10, 380, 40)) })
	eventually(t, "the crash", func() bool { return gold(w.screenshot("")).Dx() < 3 })
	time.Sleep(3 * time.Second)
	w.screenshot("lander-result")
	w.press("Down", "Return") // watch the replay
	eventually(t, "the ship again", func() bool { return gold(w.screenshot("")).Dx() > 10 })
	w.press("alt+F4")
	w.endsCleanly(t)
	allAre(t, lastLine(w.String()), onEveryCPU(t, "lander", "-headless", "-replay", file))
	if dir := os.Getenv("EVENSTEP_SHOTS"); dir != "" {
		output(t, nil, "cp", file, dir)
	}
}

func TestTheLanderInABrowser(t *testing.T) {
	server := start(t, nil, build(t, "../cmd/evenstep"), "web", "../examples/lander", "--port", "0")
	address := regexp.MustCompile(`http://\S+`)
	for range 10 { // a first build for wasm is slow
		if !address.MatchString(server.String()) {
			time.Sleep(6 * time.Second)
		}
	}
	eventually(t, "the server", func() bool { return address.MatchString(server.String()) })
	b := openTab(t, address.FindString(server.String())+"?seed=1&fps=20", 320, 240)
	shot := func(name string) image.Image {
		data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		must(t, err)
		return decodeShot(t, name, data)
	}
	holds := func(expression string) func() bool {
		return func() bool {
			ok, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](expression))
			return err == nil && ok
		}
	}
	eventually(t, "the page to load, with the finer clock", holds(`crossOriginIsolated && document.getElementById("status").hidden`))
	eventually(t, "the title", func() bool { return !gold(shot("")).Empty() })

	b.do(chromedp.EmulateViewport(600, 240))
	eventually(t, "a screen of 320 by 240 in the middle", func() bool {
		return extent(shot("browser-title"), image.Rect(0, 50, 600, 150), color.RGBA{10, 13, 24, 255}) == image.Rect(140, 50, 460, 150)
	})
	b.do(chromedp.KeyEvent("\r"))
	eventually(t, "the flight", func() bool { return flying(shot(""), image.Rect(165, 5, 240, 20)) })
	before := gold(shot(""))

	// Five seconds are more than the ship takes to fall and crash.
	show := b.hide()
	eventually(t, "the tab to be hidden", holds(`document.hidden`))
	time.Sleep(5 * time.Second)
	show()
	eventually(t, "the tab to be shown", holds(`!document.hidden`))
	after := gold(shot("browser"))
	if after.Empty() || after.Min.Y-before.Min.Y > 60 {
		t.Errorf("the ship was at %v, and came back at %v", before, after)
	}
	eventually(t, "the fall to go on", func() bool { return gold(shot("")) != after })
	testDownloadAndDrop(t, b)
}
