// Package gamebuild builds an unchanged Ebitengine game so that it can be recorded and replayed.
// It changes no file of the game, of Go or of the module cache.
package gamebuild

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
	"github.com/evenstep/evenstep/cmd/evenstep/internal/patch"
	"github.com/evenstep/evenstep/internal/rerun/tape"
)

const ownModule = "github.com/evenstep/evenstep"

// AppPackage is the import path of package app.
const AppPackage = ownModule + "/app"

// Game is a main package, as its source was when it was loaded.
type Game struct {
	OnApp    bool // it calls app.Main, and so has a recording of its own and needs no patches
	Identity tape.Build
	Notes    []string // how the build differs from the game's usual one
	Temp     string   // a folder that lasts until Close
	ForDev   bool     // if set, a build has what the window of `evenstep dev` needs

	tool           gotool.Command
	plain          gotool.Command // before any change for the patches
	env            gotool.Env
	cache          string
	ebitengine     string // its folder
	language       string // of the main module, if its go line has been raised
	packages       []ownPackage
	libraryHazards []string
}

// ownPackage is a package of the game, in a folder that its author edits. The main package is last.
type ownPackage struct {
	gotool.Package
	findings
}

// Load finds the game that is the command's target. It refuses a Go or an Ebitengine that cannot be recorded.
func Load(ctx context.Context, tool gotool.Command) (*Game, error) {
	g := &Game{tool: tool, plain: tool}
	var err error
	g.cache, err = cacheDir()
	if err != nil {
		return nil, err
	}
	g.Temp, err = os.MkdirTemp("", "evenstep-build-")
	if err != nil {
		return nil, err
	}
	if err := g.load(ctx); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

// Close removes the game's temporary files. What it has built remains.
func (g *Game) Close() { _ = os.RemoveAll(g.Temp) } // they are only temporary

func (g *Game) load(ctx context.Context) (err error) {
	g.env, err = g.tool.Settings(ctx)
	if err != nil {
		return err
	}
	if !g.env.InWorkspace() && (g.env.GOMOD == "" || g.env.GOMOD == os.DevNull) {
		return errors.New("there is no go.mod here or above; run this in the game's module, or give the game's folder")
	}
	g.tool.Flags = append(slices.Clone(g.tool.Flags), "-tags="+g.recordingTags())
	unsupported := checkGo(g.env)
	if unsupported == nil {
		unsupported = g.useOwnEbitengine(ctx)
	}
	if unsupported != nil {
		g.tool = g.plain // a game on app may still do
	}
	err = g.list(ctx)
	if g.OnApp {
		g.tool, g.Notes, g.language = g.plain, nil, ""
		return err
	}
	if errors.Is(unsupported, errNoEbitengine) {
		return cmp.Or(err, unsupported) // a broken import may be the one that would bring Ebitengine
	}
	return cmp.Or(unsupported, err)
}

// recordingTags adds the tag under which Evenstep's own loop does only what can be repeated.
func (g *Game) recordingTags() string {
	var inherited string // a flag on the command line hides the one in GOFLAGS
	for flag := range strings.FieldsSeq(g.env.GOFLAGS) {
		if tags, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok {
			inherited = tags
		}
	}
	tags := strings.Fields(strings.ReplaceAll(cmp.Or(g.tool.Tags, inherited), ",", " "))
	return strings.Join(append(tags, "evensteprecord"), ",")
}

func checkGo(env gotool.Env) error {
	release, _, _ := strings.Cut(env.GOVERSION, " ")
	if version.Lang(release) != patch.GoSeries {
		return fmt.Errorf("the go command here is %s, and this evenstep can record only with %s; set GOTOOLCHAIN=%[2]s.0 to use that", env.GOVERSION, patch.GoSeries)
	}
	if !slices.Contains([]string{"amd64", "arm64"}, env.GOARCH) || env.GOOS == "android" || env.GOOS == "ios" {
		return fmt.Errorf("cannot record on %s/%s; it needs a desktop with amd64 or arm64", env.GOOS, env.GOARCH)
	}
	return nil
}

func (g *Game) list(ctx context.Context) error {
	listed, err := g.tool.List(ctx)
	if err != nil {
		return err
	}
	main := listed.Main()
	if !g.isOwn(main) {
		return fmt.Errorf("%s is not a package in a folder of your own; give the game's folder", g.tool.Target)
	}
	var hashes strings.Builder
	for _, p := range listed {
		if !g.isOwn(p) {
			g.libraryHazards = append(g.libraryHazards, libraryHazards(p)...)
			continue
		}
		found, err := scan(p)
		if err != nil {
			return err
		}
		g.packages = append(g.packages, ownPackage{p, found})
		g.OnApp = g.OnApp || found.callsMain
		hashes.WriteString(found.hash)
	}
	g.Identity.Package, g.Identity.Source = main.ImportPath, shortHash(hashes.String())
	g.Identity.Go, g.Identity.Platform = g.env.GOVERSION, g.env.GOOS+"/"+g.env.GOARCH
	switch {
	case !g.OnApp && listed.Has(AppPackage):
		return fmt.Errorf("%s uses package app but does not call app.Main, which has the flags for recordings; call that, or set Config.Record", main.ImportPath)
	case !g.OnApp && !listed.Has(patch.EbitengineModule):
		return fmt.Errorf("%s does not import %s; %w", main.ImportPath, patch.EbitengineModule, errNoEbitengine)
	}
	return nil
}

// isOwn reports whether a package belongs to the game, and not to a library.
func (g *Game) isOwn(p gotool.Package) bool {
	switch {
	case p.Module == nil || p.Module.Path == patch.EbitengineModule || within(p.Dir, g.env.GOMODCACHE):
		return false
	case p.Module.Path == ownModule:
		return !p.DepOnly || strings.HasPrefix(p.ImportPath, ownModule+"/examples/")
	}
	return true
}

func (g *Game) main() ownPackage { return g.packages[len(g.packages)-1] }

// Program returns a path in the user's cache at which to build the game. The go command does not
// link again if the program there is up to date.
func (g *Game) Program() string {
	name := shortHash(fmt.Sprint(g.main().Dir, g.plain.Flags, g.Identity.Platform))
	return filepath.Join(g.cache, "game-"+name, filepath.Base(g.main().Dir)+g.env.GOEXE)
}
