package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// One test, so that the patched Ebitengine is built once.
func TestCheckAndDevOnAnUnchangedGame(t *testing.T) {
	source, err := os.ReadFile("testdata/check/main.go")
	must(t, err)
	g := newPlainGame(t)
	g.write("main.go", string(source))
	g.record(t, "short").want(t, 0, "recorded 60 ticks")
	for bug, want := range map[string]struct {
		status int
		text   string
	}{
		"":                       {0, "No field depends on the frame rate"},
		"measured":               {1, "at tick 23, in:\n  x\n"},
		"shared luck":            {1, "at tick 23, in:\n  luck\nDraw or Layout writes these fields"},
		"animation":              {1, "at tick 21, in the picture"},
		"seeded, and only drawn": {0, "Draw takes random numbers from var rand.globalRand,"},
		"crypto":                 {2, "does not repeat"},
		"sync":                   {2, "SyncWithFPS"},
	} {
		runToEnd(t, []string{"EVENSTEP_BUG=" + bug}, g.command, "check", g.recording("short"), ".").want(t, want.status, want.text)
	}
	t.Run("dev", g.testDev)
}

func (g *plainGame) testDev(t *testing.T) {
	cache, err := os.UserCacheDir() // the usual one, in which the patched packages have been built
	must(t, err)
	name := filepath.Base(filepath.Dir(g.dir))
	p := &project{t: t, command: g.command, dir: filepath.Join(t.TempDir(), name), env: g.env}
	t.Cleanup(func() {
		runs, _ := filepath.Glob(filepath.Join(cache, "evenstep", "dev", name+"-*"))
		for _, run := range runs {
			must(t, os.RemoveAll(run))
		}
	})
	must(t, os.CopyFS(p.dir, os.DirFS(g.dir)))
	game := &plainGame{desktop: &desktop{t: t, env: g.env}, dir: p.dir}
	game.write("save.txt", "mine")
	focus := func() *window {
		w := &window{desktop: game.desktop, id: game.xdotool("search", "--sync", "--onlyvisible", "--name", "Checked game")}
		w.xdotool("windowactivate", "--sync", w.id)
		return w
	}
	p.start()
	focus().press("a")
	eventually(t, "the key", func() bool { return p.state().keys > 0 && p.state().tick > 20 })

	p.set("speed", "oops")
	p.expectAt("failed", 0, "undefined: oops")
	var tick int64
	game.checkNextWindow(t, func() {
		p.set("speed", "2")
		p.expectAt("differs", 1, "\n  x")
		tick = p.expect("resumed").Tick
	})
	eventually(t, "the landing", func() bool { return p.state().tick == tick && p.state().x == float64(2*tick) })
	landed := p.state()
	if old := fmt.Sprintf("tick=%d luck=%d keys=%d x=%d\n", tick, landed.luck, landed.keys, tick); !strings.Contains(p.text.String(), old) {
		t.Errorf("the old build never showed %q", old)
	}

	p.set("faulty", "10")
	p.expectAt("failed", 10, "panic: boom")
	p.expectAt("resumed", 10, "")
	must(t, p.cmd.Process.Kill())
	_ = p.cmd.Wait() // it was killed
	p.set("faulty", "-1")
	files := game.files()
	p.start()
	p.expectAt("resumed", tick, "")
	p.expectState(landed)

	w := focus()
	w.press("a")
	eventually(t, "play to go on", func() bool { return p.state().keys > landed.keys })
	if !maps.Equal(game.files(), files) || files[filepath.Join(p.dir, "save.txt")] != "mine" {
		t.Error("dev changed the game's folder")
	}
	w.xdotool("keydown", "ctrl", "sleep", "0.1", "key", "F7", "sleep", "0.1", "keyup", "ctrl")
	t.Chdir(p.dir)
	kept := p.expect("recorded").Message
	if info, err := os.Stat(kept); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the recording is not its owner's alone: %v, %v", info, err)
	}
	runToEnd(t, nil, g.command, "replay", "--headless", kept, ".").want(t, 0, "the same run", "until the recording was stopped")

	w.xdotool("keydown", "ctrl", "sleep", "0.1", "key", "F9", "sleep", "0.3", "key", "F7", "sleep", "0.1")
	p.expect("recorded") // so one F9 has left the run alone
	w.xdotool("key", "F9", "sleep", "0.2", "key", "F9", "sleep", "0.1", "keyup", "ctrl")
	p.expect("started")

	must(t, p.cmd.Process.Kill())
	_ = p.cmd.Wait() // it was killed
	p.set("speed", "1")
	p.launch("-replay", g.recording("short"))
	p.expectAt("failed", 59, "it quits") // as its recorded flag asks, and with no difference before that
	p.expect("started")
	p.expectAt("resumed", 59, "")
}

func TestCheckTakesTheOwnRecordingOfAGameOnApp(t *testing.T) {
	p := newProject(t, build(t, "../cmd/evenstep"))
	p.edit("main.go", `func main\(\) \{`, `func (g *game) Update(evenstep.Frame) error {
	if os.Getenv("EVENSTEP_BUG") == "frames" {
		g.luck++
		g.width = float64(5 + g.luck%7)
	}
	return nil
}

func main() {`)
	t.Chdir(p.dir)
	recording := filepath.Join(t.TempDir(), "run")
	runToEnd(t, p.env, p.command, "record", "-o", recording, ".", "--", "-headless", "-ticks", "120").want(t, 0)
	runToEnd(t, p.env, p.command, "check", recording, ".").want(t, 0, "No field depends")
	runToEnd(t, append(p.env, "EVENSTEP_BUG=frames"), p.command, "check", recording, ".").want(t, 1, "60 and 30 frames", "(main.game).x")
}
