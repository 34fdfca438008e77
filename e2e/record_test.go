package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// plainGame is a copy of testdata/record, in a module that does not require Evenstep.
type plainGame struct {
	*desktop
	command, dir, recordings string
}

func newPlainGame(t *testing.T) *plainGame {
	g := &plainGame{desktop: newDesktop(t), command: build(t, "../cmd/evenstep"), dir: t.TempDir(), recordings: t.TempDir()}
	must(t, os.CopyFS(g.dir, os.DirFS("testdata/record")))
	sums, err := os.ReadFile("../go.sum")
	must(t, err)
	g.write("go.sum", string(sums))
	// The requirements are ours, so that nothing more is downloaded.
	ours, err := os.ReadFile("../go.mod")
	must(t, err)
	g.write("go.mod", strings.Replace(string(ours), "github.com/evenstep/evenstep", "game", 1))
	t.Chdir(g.dir)
	return g
}

func (g *plainGame) write(name, text string) {
	must(g.t, os.WriteFile(filepath.Join(g.dir, name), []byte(text), 0o600))
}

// files returns the text of each file in the game's folder.
func (g *plainGame) files() map[string]string {
	texts := map[string]string{}
	must(g.t, filepath.WalkDir(g.dir, func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path) // a folder has none
		texts[path] = string(text)
		return err
	}))
	return texts
}

func (g *plainGame) recording(mode string) string { return filepath.Join(g.recordings, mode) }

type ended struct {
	out, log string
	status   int
}

func runToEnd(t *testing.T, env []string, program string, args ...string) ended {
	t.Helper()
	var out, log bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = slices.Concat(os.Environ(), []string{"DISPLAY="}, env), &out, &log
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return ended{out.String(), log.String(), cmd.ProcessState.ExitCode()}
}

func (e ended) want(t *testing.T, status int, parts ...string) ended {
	t.Helper()
	if e.status != status || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(e.out+e.log, part) }) {
		t.Fatalf("got status %d, want %d and %q in:\n%s%s", e.status, status, parts, e.out, e.log)
	}
	return e
}

func (g *plainGame) record(t *testing.T, mode string) ended {
	t.Helper()
	return runToEnd(t, g.env, g.command, "record", "-o", g.recording(mode), ".", "--", mode)
}

func (g *plainGame) replay(t *testing.T, mode string, env ...string) ended {
	t.Helper()
	return runToEnd(t, env, g.command, "replay", "--headless", g.recording(mode), ".")
}

// One test, so that the game is built once.
func TestRecordAndReplayAnUnchangedGame(t *testing.T) {
	g := newPlainGame(t)
	source := g.files()
	quiet := g.record(t, "quiet").want(t, 0, "recorded 90 ticks")
	if !maps.Equal(g.files(), source) {
		t.Error("recording changed the game's folder")
	}

	t.Run("input, luck, clocks, maps, sound and pixels", func(t *testing.T) { g.testPlay(t, quiet) })
	t.Run("the viewer", g.testViewer)
	t.Run("files", g.testFiles)
	t.Run("a hang and a kill", g.testHang)
	t.Run("a panic", func(t *testing.T) {
		message := regexp.MustCompile(`panic: the bug, with luck \d+`).FindString(g.record(t, "panic").want(t, 1, "panic: the bug").log)
		g.replay(t, "panic").want(t, 1, message, "the same run, which ends in the same panic after 29 ticks")
	})
	t.Run("a goroutine that loads", func(t *testing.T) {
		g.record(t, "loader").want(t, 0)
		g.replay(t, "loader").want(t, 0, "the same run")
	})
	t.Run("what cannot repeat", func(t *testing.T) {
		g.record(t, "racer").want(t, 0)
		g.replay(t, "racer").want(t, 1, "differs", "secret", "starts a goroutine")
		g.record(t, "crypto").want(t, 0)
		g.replay(t, "crypto").want(t, 1, "state first differs at tick 3", "differ:\n  secret\n", "uses crypto/rand")
	})
	t.Run("a program for a debugger", func(t *testing.T) {
		program := filepath.Join(t.TempDir(), "it's a game")
		runToEnd(t, nil, g.command, "replay", "--headless", "--build", program, g.recording("quiet"), ".").want(t, 0)
		runToEnd(t, nil, program).want(t, 0, quiet.out, "the same run")
	})
	t.Run("a workspace and an edit", func(t *testing.T) {
		g.write("go.work", "go 1.26.0\n\nuse .\n")
		g.write("main.go", strings.Replace(source[filepath.Join(g.dir, "main.go")], "score++", "score += 1 + g.ticks/50", 1))
		g.replay(t, "quiet").want(t, 1, "first differs at tick 5", "var main.score", "source has changed")
	})
}

func (g *plainGame) testPlay(t *testing.T, other ended) {
	sound := slices.DeleteFunc(startSoundServer(t), func(v string) bool { return !strings.HasPrefix(v, "PULSE_SERVER=") })
	d := &desktop{t: t, env: slices.Concat(g.env, sound, []string{"PULSE_COOKIE=" + filepath.Join(t.TempDir(), "cookie")})}
	w := d.open("Recorded game", g.command, "record", "-o", g.recording("play"), ".", "--", "play")
	w.press("a", "b", "a")
	w.xdotool("windowsize", "--sync", w.id, "240", "120")
	w.xdotool("mousemove", "--window", w.id, "20", "30", "sleep", "0.2", "click", "1", "sleep", "0.2", "click", "4", "sleep", "0.2")
	w.press("q")
	w.endsCleanly(t)
	out, _, _ := strings.Cut(w.String(), "evenstep:")
	if !strings.HasPrefix(out, "typed=abaq taps=2 clicks=1 wheel=1 at=20,30 green=200 sound=true\n") {
		t.Fatalf("the game saw %s", out)
	}
	if luck := regexp.MustCompile(`luck=\d+`); luck.FindString(out) == luck.FindString(other.out) {
		t.Error("two recordings have the same luck")
	}
	for _, env := range [][]string{{"GOMAXPROCS=1"}, {"GOMAXPROCS=8", "GOGC=20", "TZ=Asia/Tokyo"}} {
		g.replay(t, "play", env...).want(t, 0, out, "the same run")
	}
}

func (g *plainGame) testViewer(t *testing.T) {
	d := &desktop{t: t, env: g.env}
	w := d.open("Replay: tick", g.command, "replay", g.recording("quiet"), ".")
	pausedAt := func() int {
		var tick int
		eventually(t, "a pause", func() bool {
			w.id = w.xdotool("search", "--sync", "--onlyvisible", "--name", "Replay: tick.*paused")
			_, err := fmt.Sscanf(w.xdotool("getwindowname", w.id), "Replay: tick %d of 90", &tick)
			return err == nil
		})
		return tick
	}
	await := func(tick int) {
		w.id = w.xdotool("search", "--sync", "--onlyvisible", "--name", "Replay: tick "+strconv.Itoa(tick)+" of 90.*paused")
		w.xdotool("windowactivate", "--sync", w.id)
	}
	w.press("space")
	tick := pausedAt()
	w.press("period", "period")
	await(tick + 2)
	w.press("comma")
	await(tick + 1)
	w.press("End")
	await(89)
	// The picture is shrunk to clear the bar, so it begins a few pixels from the left.
	if r, green, _, _ := w.screenshot("replay").At(12, 8).RGBA(); r>>8 != 89 || green>>8 != 200 {
		t.Errorf("the game's square has red %d and green %d, want 89 and 200", r>>8, green>>8)
	}
	w.press("Up", "space")
	await(90)
	w.press("Escape")
	w.endsCleanly(t)
}

func (g *plainGame) testFiles(t *testing.T) {
	g.write("save.txt", "3")
	g.write("level.txt", "cave")
	g.write("junk.txt", "old")
	out := g.record(t, "save").want(t, 0).out
	if text, _ := os.ReadFile("save.txt"); string(text) != "3+" {
		t.Errorf("while recording, the game saved %q", text)
	}
	g.write("save.txt", "later")
	g.write("junk.txt", "new")
	before := g.files()
	g.replay(t, "save").want(t, 0, out)
	if !maps.Equal(g.files(), before) {
		t.Error("the replay changed the player's files")
	}
	g.write("level.txt", "lake")
	g.replay(t, "save").want(t, 1, "recorded:\n  level.txt")
}

func (g *plainGame) testHang(t *testing.T) {
	p := start(t, g.env, g.command, "record", "-o", g.recording("hang"), ".", "--", "hang")
	eventually(t, "the hang", func() bool { return strings.Contains(p.String(), "hanging") })
	time.Sleep(time.Second) // the most that a kill may lose
	lists, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", p.cmd.Process.Pid))
	must(t, err)
	game, err := strconv.Atoi(strings.TrimSpace(string(output(t, nil, "cat", lists...))))
	must(t, err)
	must(t, syscall.Kill(game, syscall.SIGKILL))
	<-p.ended
	g.replay(t, "hang").want(t, 1, "hanging", "main.(*game).special", "the same hang after 29 ticks")
}
