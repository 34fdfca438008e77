package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image/color"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// project is a copy of testdata/dev in a module of its own, with `evenstep dev` running it.
type project struct {
	t                  *testing.T
	command, dir, home string
	env                []string

	cmd          *exec.Cmd
	events, text *transcript
	seen         int // events
}

type devEvent struct {
	Event, Message string
	Tick           int64
}

func newProject(t *testing.T, command string) *project {
	p := &project{t: t, command: command, dir: t.TempDir(), home: t.TempDir()}
	must(t, os.CopyFS(p.dir, os.DirFS("testdata/dev")))
	root, err := filepath.Abs("..")
	must(t, err)
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(root, name))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(p.dir, name), data, 0o600))
	}
	const module = "github.com/evenstep/evenstep"
	output(t, nil, "go", "mod", "edit", "-module=edited", "-require="+module+"@v0.0.0", "-replace="+module+"="+root, filepath.Join(p.dir, "go.mod"))
	goEnv := strings.Split(string(output(t, nil, "go", "env", "GOCACHE", "GOENV")), "\n")
	must(t, os.Mkdir(filepath.Join(p.home, "tmp"), 0o700))
	p.env = []string{
		"CGO_ENABLED=0", "GOCACHE=" + goEnv[0], "GOENV=" + goEnv[1],
		"XDG_CACHE_HOME=" + p.home + "/cache", "XDG_CONFIG_HOME=" + p.home + "/config", "TMPDIR=" + p.home + "/tmp",
	}
	return p
}

func (p *project) start(flags ...string) {
	p.launch(flags...)
	p.expect("started")
}

func (p *project) launch(flags ...string) {
	cmd := exec.Command(p.command, append([]string{"dev", "--json", ".", "--"}, flags...)...)
	p.cmd, p.events, p.text, p.seen = cmd, new(transcript), new(transcript), 0
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = p.dir, append(os.Environ(), p.env...), p.events, p.text
	must(p.t, cmd.Start())
	events, text := p.events, p.text
	p.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
		if p.t.Failed() {
			printed := text.String()
			p.t.Logf("dev printed:\n%s%s", events, printed[max(len(printed)-1500, 0):])
		}
	})
}

// expect returns the next event, which must be of that kind.
func (p *project) expect(kind string) (event devEvent) {
	p.t.Helper()
	eventuallyWithin(p.t, 4*patience, "the event "+kind, func() bool { return strings.Count(p.events.String(), "\n") > p.seen })
	must(p.t, json.Unmarshal([]byte(strings.Split(p.events.String(), "\n")[p.seen]), &event))
	p.seen++
	if event.Event != kind {
		p.t.Fatalf("got %+v, want the event %s", event, kind)
	}
	return event
}

func (p *project) expectAt(kind string, tick int64, part string) {
	p.t.Helper()
	if event := p.expect(kind); event.Tick != tick || !strings.Contains(event.Message, part) {
		p.t.Fatalf("got %+v, want tick %d and %q", event, tick, part)
	}
}

// edit replaces what a pattern matches, and saves by renaming, as many editors do.
func (p *project) edit(name, pattern, text string) {
	p.t.Helper()
	path := filepath.Join(p.dir, name)
	data, err := os.ReadFile(path)
	must(p.t, err)
	must(p.t, os.WriteFile(path+"~", regexp.MustCompile(pattern).ReplaceAll(data, []byte(text)), 0o600))
	must(p.t, os.Rename(path+"~", path))
}

func (p *project) set(constant, value string) {
	p.t.Helper()
	p.edit("main.go", `(?m)^\t`+constant+` +=.*`, "\t"+constant+" = "+value)
}

type devState struct {
	tick, keys int64
	luck       uint64
	x          float64
}

// state returns what the game drew last.
func (p *project) state() (s devState) {
	text := p.text.String()
	if at := strings.LastIndex(text, "state tick="); at >= 0 {
		_, _ = fmt.Sscanf(text[at:], "state tick=%d luck=%d keys=%d x=%v", &s.tick, &s.luck, &s.keys, &s.x)
	}
	return s
}

// expectState waits, since the game's output and dev's events come by different pipes.
func (p *project) expectState(want devState) {
	p.t.Helper()
	eventually(p.t, fmt.Sprintf("the state %+v", want), func() bool { return p.state() == want })
}

func (p *project) lastHash() string {
	text := p.text.String()
	return lastLine(text[max(strings.LastIndex(text, "\ntick="), 0):])
}

// plainHash runs the game as it is now, with no dev.
func (p *project) plainHash(flags ...string) string {
	return lastLine(string(output(p.t, p.env, "go", append([]string{"run", "-C", p.dir, ".", "-headless"}, flags...)...)))
}

// games counts the processes that were built for this project.
func (p *project) games() (count int) {
	programs, _ := filepath.Glob("/proc/[0-9]*/exe")
	for _, link := range programs {
		if program, _ := os.Readlink(link); strings.HasPrefix(program, p.home) {
			count++
		}
	}
	return count
}

func (p *project) files(folder string) (paths []string) {
	_ = filepath.WalkDir(filepath.Join(p.home, folder), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func TestDev(t *testing.T) {
	command := build(t, "../cmd/evenstep")
	for name, test := range map[string]func(*testing.T, *project){
		"AnEditLandsOnTheSameTickSeedAndInput": devInAWindow,
		"AChangedMapIsPlayedAgain":             devWithAMap,
		"AFailureCostsNoInput":                 devWithFailures,
		"ManyEditsEndAsAPlainRunDoes":          devWithManyEdits,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newProject(t, command))
		})
	}
}

func devInAWindow(t *testing.T, p *project) {
	d := newDesktop(t)
	p.env = append(p.env, d.env...)
	p.start()
	find := func() *window {
		return &window{desktop: d, id: d.xdotool("search", "--sync", "--onlyvisible", "--name", "Edited")}
	}
	w := find()
	d.xdotool("windowsize", "--sync", w.id, "480", "300", "windowmove", "--sync", w.id, "70", "90", "windowactivate", "--sync", w.id)
	place := func() string {
		_, geometry, _ := strings.Cut(d.xdotool("getwindowgeometry", find().id), "\n")
		return geometry
	}
	holdUntil := func(key string, done func(before devState) bool) {
		before := p.state()
		d.xdotool("keydown", key)
		eventually(t, "the key "+key, func() bool { return done(before) })
		d.xdotool("keyup", key)
	}
	holdUntil("Right", func(before devState) bool { return p.state().x > before.x+40 })
	holdUntil("r", func(before devState) bool { return p.state().x < before.x-10 })
	holdUntil("Right", func(before devState) bool { return p.state().x > before.x+10 })
	eventually(t, "the effect", func() bool { return strings.Contains(p.text.String(), "effect") })

	p.set("speed", "oops")
	p.expectAt("failed", 0, "undefined: oops")
	eventually(t, "the compiler's message", func() bool {
		screen := w.screenshot("dev-broken")
		return !extent(screen, screen.Bounds(), color.RGBA{110, 16, 20, 255}).Empty()
	})
	broken := p.state()
	eventually(t, "play to go on", func() bool { return p.state().tick > broken.tick })

	before, effects := place(), strings.Count(p.text.String(), "effect")
	p.set("speed", "2")
	if differs := p.expect("differs"); !strings.Contains(differs.Message, "(main.game).x") {
		t.Errorf("got %+v, want the field x", differs)
	}
	landed := devState{tick: p.expect("resumed").Tick, keys: broken.keys, luck: broken.luck, x: 2 * broken.x}
	p.expectState(landed)
	if old := fmt.Sprintf("tick=%d luck=%d keys=%d x=%v\n", landed.tick, broken.luck, broken.keys, broken.x); !strings.Contains(p.text.String(), old) {
		t.Errorf("the old build never showed %q", old)
	}
	if after := place(); after != before || strings.Count(p.text.String(), "effect") != effects {
		t.Errorf("the window went from %q to %q, or an effect ran again", before, after)
	}
	find().screenshot("dev-paused")

	d.xdotool("key", "F7")
	if hash := p.plainHash("-replay", p.expect("recorded").Message); !strings.HasPrefix(hash, fmt.Sprintf("tick=%d ", landed.tick)) {
		t.Errorf("the recording ends on %q, want tick %d", hash, landed.tick)
	}
	p.expectState(landed) // it is still paused

	d.xdotool("key", "F5")
	holdUntil("Right", func(before devState) bool { return p.state().x > before.x+10 })
	must(t, p.cmd.Process.Kill())
	eventually(t, "the game to end with dev", func() bool { return p.games() == 0 })
	p.start()
	p.expectAt("resumed", landed.tick, "")
	p.expectState(landed)
	d.xdotool("windowactivate", "--sync", find().id, "key", "F6")
	eventually(t, "the loop to play the later input", func() bool { return p.state().x > landed.x })

	d.xdotool("key", "alt+F4")
	must(t, p.cmd.Wait())
	if saves := p.files("config/dev"); len(saves) > 0 || p.games() > 0 {
		t.Errorf("dev left the saves %q and %d games", saves, p.games())
	}
}

func devWithAMap(t *testing.T, p *project) {
	p.start("-headless")
	eventually(t, "the script to end", func() bool { return p.lastHash() != "" })
	wide := p.lastHash()
	p.edit("maps/level.tmx", `<map `, `<map <`)
	p.expectAt("failed", 0, "level.tmx")
	p.edit("maps/level.tmx", `<map <(.*) width="1000"`, `<map $1 width="2"`)
	p.expectAt("differs", 90, "(main.game).x") // the key goes down in tick 59, and its 32nd tick wraps x
	p.expectAt("resumed", 600, "")
	narrow := p.plainHash()
	eventually(t, "the state under the new map", func() bool { return p.lastHash() == narrow && narrow != wide })
	if builds := strings.Count(p.text.String(), "Building"); builds != 3 {
		t.Errorf("there were %d builds, want 3; the game's own files must start none", builds)
	}
}

func devWithFailures(t *testing.T, p *project) {
	p.start("-headless")
	eventually(t, "the script to end", func() bool { return p.lastHash() != "" })
	whole := p.lastHash()
	p.set("faulty", "200")
	p.expectAt("failed", 200, "panic: boom\n"+p.dir+"/main.go:")
	p.expectAt("resumed", 200, "")
	p.edit("main.go", `(?s)faulty = 200(.*)panic\("boom"\)`, "faulty = 300${1}os.Exit(7)")
	p.expectAt("failed", 300, "exit status 7")
	p.expectAt("resumed", 300, "")
	p.set("faulty", "-1")
	p.expectAt("resumed", 600, "")
	eventually(t, "the first state again", func() bool { return p.lastHash() == whole })
}

// devWithManyEdits makes as many edits as EVENSTEP_EDITS says.
func devWithManyEdits(t *testing.T, p *project) {
	edits, err := strconv.Atoi(cmp.Or(os.Getenv("EVENSTEP_EDITS"), "6"))
	must(t, err)
	p.start("-headless")
	random := rand.New(rand.NewPCG(1, 2))
	mostFiles, mostGames := 0, 0
	for i := range edits {
		outcomes := func() int {
			return strings.Count(p.events.String(), `"resumed"`) + strings.Count(p.events.String(), `"failed"`)
		}
		builds, before := strings.Count(p.text.String(), "Building"), outcomes()
		value := strconv.Itoa(i + 2)
		if i%5 == 1 {
			value += " +"
		}
		p.set("speed", value+" // edited")
		eventually(t, "a build", func() bool { return strings.Count(p.text.String(), "Building") > builds })
		if i%3 == 2 || i == edits-1 {
			eventuallyWithin(t, 4*patience, "the build to end", func() bool { return outcomes() > before })
		} else {
			time.Sleep(time.Duration(random.IntN(1200)) * time.Millisecond) // the next save comes in the build or the handover
		}
		mostFiles = max(mostFiles, len(p.files("cache/evenstep")))
		mostGames = max(mostGames, p.games())
	}
	want := p.plainHash()
	eventually(t, "the last build's state", func() bool { return p.lastHash() == want })
	const kept = 5 // the lock, the list of loaded files, the input, the trace, the last save
	eventually(t, "one game and one program", func() bool { return p.games() == 1 && len(p.files("cache/evenstep")) <= kept+1 })
	t.Logf("after %d edits: %s; at most %d games and %d files", edits, want, mostGames, mostFiles)
	must(t, p.cmd.Process.Signal(os.Interrupt))
	_ = p.cmd.Wait() // it exits with 130
	if left := p.files("tmp"); p.games() > 0 || len(left) > 0 || len(p.files("cache/evenstep")) >= kept {
		t.Errorf("dev left %d games, %q and %q", p.games(), left, p.files("cache/evenstep"))
	}
}
