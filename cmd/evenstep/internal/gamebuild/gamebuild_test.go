package gamebuild

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
)

func TestScanFindsVariablesAndWhatCannotRepeat(t *testing.T) {
	t.Chdir(t.TempDir())
	const source = `package main

import (
	secure "crypto/rand"
	"math/rand"
	"time"
)

var score, _, lives = 0, 0, 3

//go:embed a.png
var picture []byte

func main() {
	go load(rand.Int(), time.Now())
	select {
	case <-time.After(1):
	}
	secure.Text()
}
`
	if err := os.WriteFile("main.go", []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	found, err := scan(gotool.Package{GoFiles: []string{"main.go"}})
	want := []string{
		"main.go:15: starts a goroutine", "main.go:16: has a select", "main.go:17: waits on a real timer",
		"main.go:19: uses crypto/rand, whose random numbers are not recorded",
	}
	if err != nil || !slices.Equal(found.variables, []string{"score", "lives"}) || !slices.Equal(found.hazards, want) {
		t.Errorf("%v, %q, %q", err, found.variables, found.hazards)
	}
	library := gotool.Package{GoFiles: []string{"main.go"}, Imports: []string{"crypto/rand"}, Module: &gotool.Module{Path: "library"}}
	if got := libraryHazards(library); !slices.Equal(got, want[3:]) {
		t.Errorf("as a library: %q", got)
	}
}

func TestOnlyTheKnownGoIsAccepted(t *testing.T) {
	for env, ok := range map[gotool.Env]bool{
		{GOVERSION: "go1.26.3 X:nodwarf5", GOARCH: "arm64"}: true,
		{GOVERSION: "go1.25.9", GOARCH: "amd64"}:            false,
		{GOVERSION: "go1.27rc1", GOARCH: "amd64"}:           false,
		{GOVERSION: "go1.26.0", GOARCH: "386"}:              false,
	} {
		if err := checkGo(env); (err == nil) != ok {
			t.Errorf("%+v: %v", env, err)
		}
	}
}

func TestAnOldGameKeepsItsLanguageAndItsDefaults(t *testing.T) {
	g := &Game{Temp: t.TempDir(), ebitengine: t.TempDir()}
	g.Identity.Ebitengine = "v2.10.6"
	g.env.GOMOD = filepath.Join(t.TempDir(), "go.mod")
	_ = os.WriteFile(g.env.GOMOD, []byte("module old\n\ngo 1.18\n\nrequire github.com/hajimehoshi/ebiten/v2 v2.3.7\n"), 0o600)
	g.packages = []ownPackage{{Package: gotool.Package{ImportPath: "old", Module: &gotool.Module{Main: true}}}}
	err := g.copyModule()
	copied, _ := os.ReadFile(filepath.Join(g.Temp, "game.mod"))
	if err != nil || !strings.Contains(string(copied), "godebug default=go1.20") || strings.Contains(string(copied), "v2.3.7") {
		t.Errorf("%v, and the copy is:\n%s", err, copied)
	}
	if got := g.compilerFlags(false); !slices.Equal(got, []string{"-gcflags=old=-lang=go1.18"}) {
		t.Errorf("the flags are %q", got)
	}
}
