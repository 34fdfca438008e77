package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/testutil/needs"
)

// enterGame copies the module in testdata/vet, adds files to it, and works there.
func enterGame(t *testing.T, files map[string]string) {
	t.Helper()
	needs.Go(t)
	root, _ := filepath.Abs("../..")
	dir := t.TempDir()
	sums, err := os.ReadFile("../../go.sum")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, os.DirFS("testdata/vet")); err != nil {
		t.Fatal(err)
	}
	files["go.sum"] = string(sums)
	files["go.mod"] = fmt.Sprintf("module example.com/game\ngo 1.26.0\nrequire github.com/evenstep/evenstep v0.0.0\n"+
		"replace github.com/evenstep/evenstep => %q\nreplace github.com/hajimehoshi/ebiten/v2 => %q\n",
		root, filepath.Join(root, "vet/testdata/src/github.com/hajimehoshi/ebiten/v2"))
	buildCache, err := exec.CommandContext(t.Context(), "go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOCACHE", strings.TrimSpace(string(buildCache)))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Chdir(dir)
	t.Setenv("GOFLAGS", "-mod=mod")
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func vetRules(t *testing.T, args ...string) []string {
	t.Helper()
	out, log, _ := invoke(t, append([]string{"vet", "--json"}, args...)...)
	var report vetReport
	if err := json.Unmarshal([]byte(out), &report); err != nil || len(report.Errors) > 0 {
		t.Fatal(err, out, log)
	}
	var found []string
	for _, finding := range report.Findings {
		found = append(found, finding.Rule)
	}
	return found
}

func TestVetPrintsWhatTheManualShows(t *testing.T) {
	for _, path := range []string{"README.md", "docs/vet.md"} {
		t.Run(path, func(t *testing.T) {
			text, err := os.ReadFile("../../" + path)
			if err != nil {
				t.Fatal(err)
			}
			page := strings.ReplaceAll(string(text), "\r\n", "\n")
			files := map[string]string{}
			if path == "docs/vet.md" { // it lists the game that it checks
				_, listing, _ := strings.Cut(page, "```go\n")
				files["manual/main.go"], _, _ = strings.Cut(listing, "```")
			}
			enterGame(t, files)
			if files["manual/main.go"] != "" {
				t.Chdir("manual")
			}
			if out, log, status := invoke(t, "vet", "."); status != 1 || out == "" || !strings.Contains(page, out+"```") {
				t.Errorf("status %d, and output that the page lacks:\n%s%s", status, out, log)
			}
		})
	}
}

func TestVetSaysWhatItCouldNotCheck(t *testing.T) {
	enterGame(t, map[string]string{"broken/broken.go": "package broken\nvar x int = \"\"\n"})
	if _, log, status := invoke(t, "vet", "./fx"); status != 2 || !strings.Contains(log, "No game loop was found") {
		t.Errorf("with no loop: status %d, %s", status, log)
	}
	if _, log, status := invoke(t, "vet", "./broken"); status != 2 || !strings.Contains(log, "not analysed") || strings.Contains(log, "No game loop") {
		t.Errorf("with only a broken package: status %d, %s", status, log)
	}
	out, log, status := invoke(t, "vet", ".", "./broken")
	if status != 1 || !strings.Contains(out, "fx/spark.go:8") || !strings.Contains(log, "game/broken was not analysed") {
		t.Errorf("with a broken package: status %d, %s%s", status, out, log)
	}
}

func TestVetSeesAChangeToACommentAlone(t *testing.T) {
	enterGame(t, map[string]string{})
	first, cached := vetRules(t, "."), vetRules(t, ".")
	source, err := os.ReadFile("fx/spark.go")
	if err != nil {
		t.Fatal(err)
	}
	silenced := strings.Replace(string(source), "s.age++", "s.age++ //evenstep:ignore it counts frames", 1)
	if err := os.WriteFile("fx/spark.go", []byte(silenced), 0o600); err != nil {
		t.Fatal(err)
	}
	if after := vetRules(t, "."); len(first) != 1 || len(cached) != 1 || len(after) != 0 {
		t.Errorf("first %v, then %v, and with the comment %v", first, cached, after)
	}
}

func TestVetReadsAModuleThatIsReplacedByAFolder(t *testing.T) {
	enterGame(t, map[string]string{
		"lib/go.mod": "module example.com/lib\ngo 1.26.0\n",
		"lib/lib.go": "package lib\nfunc Move(x *float64) { *x += 2 }\n",
		"loop/loop.go": "package loop\nimport (\"time\"; \"example.com/lib\")\n" +
			"func Run(x *float64, last time.Time) { for { _ = time.Since(last); last = time.Now(); lib.Move(x) } }\n",
	})
	edit := exec.CommandContext(t.Context(), "go", "mod", "edit", "-require=example.com/lib@v0.0.0", "-replace=example.com/lib=./lib")
	if out, err := edit.CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	if found := vetRules(t, "./loop"); len(found) != 1 || found[0] != "constant-step" {
		t.Errorf("found %v, want the step in the other module", found)
	}
}

func TestVetHonoursBuildTags(t *testing.T) {
	enterGame(t, map[string]string{
		"fx/loop.go": "//go:build loop\npackage fx\nimport \"time\"\n" +
			"func Run(x float64, last time.Time) { for { _ = time.Since(last); last = time.Now(); x += 2 } }\n",
	})
	if with, without := vetRules(t, "--tags=loop", "."), vetRules(t, "."); len(with) != 2 || len(without) != 1 {
		t.Errorf("with the tag %v, and without it %v", with, without)
	}
}

func TestVetAndSteptestAgreeBeforeAndAfterAFix(t *testing.T) {
	enterGame(t, map[string]string{})
	expect := func(found []string, want string) {
		t.Helper()
		slices.Sort(found)
		if got := strings.Join(found, " "); got != want {
			t.Errorf("found %s, want %s", got, want)
		}
	}
	differing := func() []string {
		out, err := exec.CommandContext(t.Context(), "go", "run", "./steps").CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return strings.Fields(string(out))
	}
	expect(vetRules(t, "--strict", "./bugs"), "constant-step draw-state frame-friction measured-rate timer-reset whole-milliseconds")
	expect(differing(), "Ball.Angle Ball.Cut Ball.Shots Ball.Speed Ball.Timer Game.Drawn Game.Rated")
	expect(vetRules(t, "--fix", "./bugs"), "constant-step draw-state frame-friction")
	expect(differing(), "Ball.Angle Ball.Shots Ball.Speed Ball.Timer Game.Drawn")
}

// loopWith returns a package with a loop that measures its delta, and then runs body.
func loopWith(body string) string {
	return "package loop\n\nimport \"time\"\n\nvar größe float64\nvar named map[string]float64\n\n" +
		"func Run(last time.Time) {\n\tfor {\n\t\tdelta := time.Since(last)\n\t\tlast = time.Now()\n" + body + "\n\t}\n}\n"
}

func TestVetFixChangesNothingButTheExpression(t *testing.T) {
	const bug, fix = "float64(delta.Milliseconds()) / 1000", "delta.Seconds()"
	source := loopWith("\t\tgröße += " + bug + " // née")
	files := map[string]string{
		"saved/lf/loop.go":        source,
		"saved/windows/loop.go":   "\ufeff" + strings.ReplaceAll(source, "\n", "\r\n"),
		"saved/mixed/loop.go":     strings.TrimSpace(strings.Replace(source, "\n", "\r\n", 5)),
		"saved/oneline/loop.go":   "\ufeff" + strings.NewReplacer("{\n", "{", "\n\n", ";", " // née", "", "\n", ";").Replace(source),
		"saved/comment/loop.go":   loopWith("größe += float64(delta.Milliseconds( /* whole */ )) / 1000"),
		"saved/directive/loop.go": loopWith("//line loop.go:1:1\ngröße += " + bug),
	}
	enterGame(t, maps.Clone(files))
	if left := vetRules(t, "--fix", "./saved/..."); len(left) != 2 {
		t.Errorf("left %v, want the one with a comment and the one under a directive", left)
	}
	for name, want := range files {
		if !strings.Contains(want, "//line") {
			want = strings.Replace(want, bug, fix, 1)
		}
		if got, err := os.ReadFile(name); err != nil || string(got) != want {
			t.Errorf("%s: %v\n got %q\nwant %q", name, err, got, want)
		}
	}
}

func TestVetPrintsTheSourceAsText(t *testing.T) {
	enterGame(t, map[string]string{"loop/loop.go": loopWith("named[`\x1b[2J\nfake.go:1:`] += 2; _ = delta")})
	out, log, _ := invoke(t, "vet", "./loop")
	if !strings.Contains(out, `\x1b[2J\nfake.go`) || strings.Count(out, "\n") != 3 {
		t.Errorf("%q\n%s", out, log)
	}
}
