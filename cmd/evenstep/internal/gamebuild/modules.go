package gamebuild

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
	"github.com/evenstep/evenstep/cmd/evenstep/internal/patch"
)

// useOwnEbitengine has the go command take Ebitengine from a folder that can be patched. It
// gives the command a copy of go.mod or go.work, so that the game's own files do not change.
func (g *Game) useOwnEbitengine(ctx context.Context) error {
	wanted, err := g.wantedEbitengine(ctx)
	if err != nil {
		return err
	}
	source := *cmp.Or(wanted.Replace, &wanted)
	g.Identity.Ebitengine = wanted.Version
	switch order := semver.Compare(semver.MajorMinor(wanted.Version), patch.EbitengineSeries); {
	case wanted.Main:
		return errors.New("cannot record a game that is in one module or workspace with Ebitengine itself; give it a go.mod of its own")
	case order > 0:
		return fmt.Errorf("the game uses Ebitengine %s, and this evenstep can record only up to %s; install a newer evenstep", wanted.Version, patch.EbitengineSeries)
	case source.Path != patch.EbitengineModule || source.Version == "":
		// A fork has changes that the game may need, so it is used or refused as its insides allow.
	case order < 0 || semver.Prerelease(wanted.Version) != "":
		source = gotool.Module{Path: patch.EbitengineModule, Version: patch.EbitengineVersion}
		g.Identity.Ebitengine = source.Version
		g.Notes = append(g.Notes, fmt.Sprintf("this build uses Ebitengine %s in place of the game's %s, since recording needs it; go.mod is unchanged",
			source.Version, wanted.Version))
	}
	dir, err := g.download(ctx, source)
	if err == nil {
		g.ebitengine, err = g.patchable(dir)
	}
	switch {
	case err != nil:
		return err
	case g.env.InWorkspace():
		return g.copyWorkspace()
	}
	return g.copyModule()
}

var errNoEbitengine = errors.New("only a game on Ebitengine 2 can be recorded")

// wantedEbitengine reads go.mod itself if it can, since the go command would fetch a version that may not be used.
func (g *Game) wantedEbitengine(ctx context.Context) (gotool.Module, error) {
	if !g.env.InWorkspace() {
		file, err := readModule(g.env.GOMOD)
		if err != nil {
			return gotool.Module{}, err
		}
		required := slices.IndexFunc(file.Require, func(r *modfile.Require) bool { return r.Mod.Path == patch.EbitengineModule })
		replaced := slices.ContainsFunc(file.Replace, func(r *modfile.Replace) bool { return r.Old.Path == patch.EbitengineModule })
		if required >= 0 && !replaced {
			return gotool.Module{Path: patch.EbitengineModule, Version: file.Require[required].Mod.Version}, nil
		}
	}
	modules, err := gotool.JSON[gotool.Module](ctx, g.tool, "list", "-mod=readonly", "-m", "-json", patch.EbitengineModule)
	if err != nil {
		return gotool.Module{}, fmt.Errorf("%w: %w", errNoEbitengine, err)
	}
	return modules[0], nil
}

func (g *Game) download(ctx context.Context, module gotool.Module) (string, error) {
	if module.Dir != "" {
		return module.Dir, nil
	}
	// Outside any module, so that no go.sum changes.
	outside := g.tool
	outside.Dir, outside.Env = g.Temp, []string{"GOWORK=off", "GOFLAGS="}
	if err := os.WriteFile(filepath.Join(g.Temp, "go.mod"), []byte("module download\n"), 0o600); err != nil {
		return "", err
	}
	modules, err := gotool.JSON[gotool.Module](ctx, outside, "mod", "download", "-json", module.Path+"@"+module.Version)
	if err != nil {
		return "", fmt.Errorf("cannot download %s@%s: %w", module.Path, module.Version, err)
	}
	return modules[0].Dir, nil
}

func readModule(path string) (*modfile.File, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return modfile.Parse(path, data, nil)
}

func (g *Game) copyModule() error {
	file, err := readModule(g.env.GOMOD)
	if err != nil {
		return err
	}
	// A newer Ebitengine raises the go line. The game keeps the language and the defaults of its own.
	line := "1.16" // what the go command assumes
	if file.Go != nil {
		line = file.Go.Version
	}
	g.language = version.Lang("go" + line)
	copied := filepath.Join(g.Temp, "game.mod")
	err = errors.Join(
		file.AddGoStmt(strings.TrimPrefix(patch.GoSeries, "go")+".0"),
		keepDefaults(file.Godebug, file.AddGodebug, g.language),
		file.AddRequire(patch.EbitengineModule, g.Identity.Ebitengine),
		file.AddReplace(patch.EbitengineModule, "", g.ebitengine, ""),
		os.WriteFile(copied, modfile.Format(file.Syntax), 0o600),
		copyIfExists(filepath.Join(g.Temp, "game.sum"), strings.TrimSuffix(g.env.GOMOD, ".mod")+".sum"),
	)
	g.tool.Flags = append(g.tool.Flags, "-modfile="+copied, "-mod=mod")
	g.noteVendor(g.env.GOMOD)
	return err
}

func (g *Game) copyWorkspace() error {
	data, err := os.ReadFile(g.env.GOWORK)
	if err != nil {
		return err
	}
	old, err := modfile.ParseWork(g.env.GOWORK, data, nil)
	if err != nil {
		return err
	}
	whole := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(filepath.Dir(g.env.GOWORK), path)
	}
	file := &modfile.WorkFile{Syntax: new(modfile.FileSyntax)}
	errs := []error{file.AddGoStmt(strings.TrimPrefix(version.Lang(g.env.GOVERSION), "go") + ".0")}
	if old.Go != nil && version.Compare("go"+old.Go.Version, patch.GoSeries+".0") > 0 {
		errs = append(errs, file.AddGoStmt(old.Go.Version))
	}
	for _, use := range old.Use {
		errs = append(errs, file.AddUse(whole(use.Path), ""))
	}
	for _, r := range old.Replace {
		if r.New.Version == "" {
			r.New.Path = whole(r.New.Path)
		}
		errs = append(errs, file.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, r.New.Version))
	}
	for _, setting := range old.Godebug {
		errs = append(errs, file.AddGodebug(setting.Key, setting.Value))
	}
	if old.Go != nil {
		errs = append(errs, keepDefaults(old.Godebug, file.AddGodebug, version.Lang("go"+old.Go.Version)))
	}
	copied := filepath.Join(g.Temp, "go.work")
	errs = append(errs, file.AddReplace(patch.EbitengineModule, "", g.ebitengine, ""),
		os.WriteFile(copied, modfile.Format(file.Syntax), 0o600), copyIfExists(copied+".sum", g.env.GOWORK+".sum"))
	g.tool.Env = append(g.tool.Env, "GOWORK="+copied)
	g.tool.Flags = append(g.tool.Flags, "-mod=readonly")
	g.noteVendor(g.env.GOWORK)
	return errors.Join(errs...)
}

// keepDefaults holds the GODEBUG settings at those of a version. They decide whether rand.Seed works.
func keepDefaults(settings []*modfile.Godebug, add func(key, value string) error, language string) error {
	if slices.ContainsFunc(settings, func(s *modfile.Godebug) bool { return s.Key == "default" }) {
		return nil
	}
	const oldest = "go1.20" // the go command gives older modules these
	if version.Compare(language, oldest) < 0 {
		language = oldest
	}
	return add("default", language)
}

func (g *Game) noteVendor(beside string) {
	if _, err := os.Stat(filepath.Join(filepath.Dir(beside), "vendor", "modules.txt")); err == nil {
		g.Notes = append(g.Notes, "this build takes its modules from the module cache, and not from the vendor folder")
	}
}

func copyIfExists(to, from string) error {
	data, err := os.ReadFile(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o600)
}
