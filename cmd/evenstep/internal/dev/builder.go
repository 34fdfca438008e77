package dev

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gamebuild"
	"github.com/evenstep/evenstep/cmd/evenstep/internal/gamerun"
	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
	"github.com/evenstep/evenstep/cmd/evenstep/internal/patch"
	"github.com/evenstep/evenstep/internal/devlink"
	"github.com/evenstep/evenstep/internal/rerun/session"
	"github.com/evenstep/evenstep/internal/rerun/tape"
)

// builder makes a game into a program that speaks the protocol of package devlink. It builds a
// game on app as it is, and any other as `evenstep record` does. One build runs at a time.
type builder struct {
	Config
	tool       gotool.Command
	importPath string
	onApp      bool
	patched    atomic.Pointer[tape.Build] // nil until the game is known not to be on app
}

// newBuilder also returns the game's sources. It refuses a program that is no game.
func newBuilder(ctx context.Context, config Config) (*builder, sources, error) {
	b := &builder{Config: config, tool: gotool.For(config.Package, config.Tags)}
	b.tool.NewCmd = command
	packages, err := b.list(ctx)
	if err != nil {
		return nil, sources{}, err
	}
	b.importPath = packages.Main().ImportPath
	b.onApp = packages.Has(gamebuild.AppPackage)
	broken := slices.ContainsFunc(packages, func(p gotool.Package) bool { return p.Error != nil })
	if !broken && !b.onApp && !packages.Has(patch.EbitengineModule) {
		err = fmt.Errorf("%s does not import %s or Ebitengine 2; dev runs only games that do", config.Package, gamebuild.AppPackage)
	}
	return b, sourcesOf(packages), err
}

// list lists what it can of a game that does not compile.
func (b *builder) list(ctx context.Context) (gotool.Packages, error) {
	packages, err := b.tool.List(ctx, "-e")
	if err == nil && packages.Main().Error != nil && !hasGoFiles(packages.Main().Dir) {
		return nil, errors.New(packages.Main().Error.Err)
	}
	return packages, err
}

func hasGoFiles(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" })
}

// build writes the program. It saves time by leaving out the tables for a debugger, unless GOFLAGS has -ldflags.
func (b *builder) build(ctx context.Context, program string) error {
	tool := b.tool
	tool.Env = []string{"GOTMPDIR=" + filepath.Dir(program)} // a build that is stopped does not clean up
	if !strings.Contains(os.Getenv("GOFLAGS"), "-ldflags") {
		tool.Flags = slices.Concat(tool.Flags, []string{"-ldflags=-w"})
	}
	if !b.onApp && b.patched.Load() == nil { // broken imports may have hidden app
		packages, _ := b.list(ctx) // the build reports any error
		b.onApp = packages.Has(gamebuild.AppPackage)
	}
	if b.onApp {
		_, err := tool.Run(ctx, tool.OnTarget("build", "-o", program)...)
		return err
	}
	game, err := gamebuild.Load(ctx, tool)
	if err != nil {
		return err
	}
	defer game.Close()
	if b.patched.Swap(&game.Identity) == nil {
		b.Note(game.Notes...)
	}
	game.Notes = nil // and so are no part of a compiler's message
	game.ForDev = true
	return game.Build(ctx, program, nil)
}

// environ gives a patched process the luck of the kept run, or fresh luck. Its runtime needs that before it can ask.
func (b *builder) environ(from devlink.Origin, runDir, scratch string) []string {
	build := b.patched.Load()
	if build == nil {
		return nil
	}
	_, header, err := session.KeptTape(runDir)
	if err != nil || from != devlink.KeptRun {
		header = gamerun.NewHeader(*build, b.Args)
	}
	header.Build = *build
	job := session.Job{Dev: &header, Scratch: filepath.Join(scratch, "files"), Report: filepath.Join(scratch, "outcome.json")}
	return gamebuild.Launch{Header: header, Job: job}.Env()
}

// sources is the files that a game is built from, by their absolute paths.
type sources struct {
	dir      string   // of the main package
	root     string   // of its module, in which a package that is still missing may turn up
	packages []string // the folders of the local packages
	files    []string // go.mod and the like, and the embedded files
	trees    []string // folders that hold embedded files, and may get more
}

func sourcesOf(packages gotool.Packages) sources {
	game := packages.Main()
	s := sources{dir: game.Dir, root: game.Dir}
	if isLocal(game) {
		s.root = cmp.Or(game.Module.Dir, game.Dir)
	}
	for _, p := range packages {
		if !isLocal(p) && p.DepOnly {
			continue
		}
		s.packages = append(s.packages, p.Dir)
		if isLocal(p) {
			s.files = append(s.files, p.Module.GoMod, strings.TrimSuffix(p.Module.GoMod, ".mod")+".sum")
		}
		for _, file := range p.EmbedFiles {
			s.files = append(s.files, filepath.Join(p.Dir, file))
			if top, _, inFolder := strings.Cut(file, "/"); inFolder {
				s.trees = append(s.trees, filepath.Join(p.Dir, top))
			}
		}
	}
	s.trees = slices.Compact(s.trees)
	return s
}

// isLocal reports whether a package is in a folder that the user edits.
func isLocal(p gotool.Package) bool {
	return p.Module != nil && (p.Module.Main || p.Module.Replace != nil && p.Module.Replace.Version == "")
}
