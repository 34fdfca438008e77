package gamebuild

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
	"github.com/evenstep/evenstep/cmd/evenstep/internal/patch"
	"github.com/evenstep/evenstep/internal/rerun/session"
	"github.com/evenstep/evenstep/internal/rerun/tape"
)

// addedFile is the name of the file that a build adds to each of the game's packages.
const addedFile = "zz_evenstep.go"

// Launch is what a build needs to be told as it starts.
type Launch struct {
	Header tape.Header // for a game on app, only Args
	Job    session.Job
}

func (l Launch) luck() string { return fmt.Sprintf("%d %d", l.Header.Seed, l.Header.Start) }

func (l Launch) job() string {
	data, _ := json.Marshal(l.Job)                         // plain data cannot fail
	return strings.ReplaceAll(string(data), "'", `\u0027`) // it may go between quotes
}

// Env returns the environment variables that pass a launch to a build.
func (l Launch) Env() []string {
	return []string{patch.LuckVariable + "=" + l.luck(), session.JobVariable + "=" + l.job()}
}

// devSource is added to the main package in a build for dev.
const devSource = `package main

import (
	evenstepAttach "` + patch.Attach + `"
	evenstepUtil "` + patch.EbitengineModule + `/ebitenutil"
)

func init() { evenstepAttach.Print = evenstepUtil.DebugPrintAt }
`

// Build writes a program that takes its launch from the environment. If a launch is given, that is
// built in, and the program is fit for a debugger.
func (g *Game) Build(ctx context.Context, program string, launch *Launch) error {
	program, err := filepath.Abs(program)
	if err != nil {
		return err
	}
	command := g.tool
	overlay := patch.Overlay{}
	command.Flags = slices.Concat(command.Flags, g.compilerFlags(launch != nil))
	switch {
	case !g.OnApp:
		if err := g.patch(&command, overlay); err != nil {
			return err
		}
		if launch != nil {
			command.Flags = append(command.Flags, fmt.Sprintf("-ldflags=-X '%s=%s' -X '%s=%s'", patch.LuckSymbol, launch.luck(), patch.JobSymbol, launch.job()))
		}
	case launch != nil:
		overlay[filepath.Join(g.main().Dir, addedFile)] = fmt.Sprintf(
			"package main\n\nimport evenstepOS \"os\"\n\nfunc init() { evenstepOS.Args = append(evenstepOS.Args, %#v...) }\n", launch.Header.Args)
	}
	overlayFlag, err := gotool.WriteOverlay(g.Temp, overlay)
	if err != nil {
		return err
	}
	_, err = command.Run(ctx, command.OnTarget("build", "-o", program, overlayFlag)...)
	if err != nil && ctx.Err() == nil && len(g.Notes) > 0 {
		return fmt.Errorf("%w\n%s", err, strings.Join(g.Notes, "\n"))
	}
	return err
}

func (g *Game) compilerFlags(forDebugger bool) []string {
	var flags []string
	for _, p := range g.packages {
		var own []string
		if g.language != "" && p.Module.Main {
			own = append(own, "-lang="+g.language)
		}
		// Where the compiler fuses multiplications and additions, optimisation changes results.
		if forDebugger && g.env.GOARCH == "amd64" && g.env.GOAMD64 < "v3" {
			own = append(own, "-N", "-l")
		}
		if len(own) > 0 {
			flags = append(flags, "-gcflags="+p.ImportPath+"="+strings.Join(own, " "))
		}
	}
	return flags
}

func (g *Game) patch(command *gotool.Command, overlay patch.Overlay) error {
	goroot, err := g.patchable(g.env.GOROOT)
	if err != nil {
		return err
	}
	if goroot != g.env.GOROOT {
		command.Program = filepath.Join(goroot, "bin", "go")
		command.Env = slices.Concat(command.Env, []string{"GOROOT=" + goroot, "GOTOOLCHAIN=local"})
	}
	if err := overlay.Go(goroot); err != nil {
		return err
	}
	for _, p := range g.packages {
		overlay[filepath.Join(p.Dir, addedFile)] = g.addedSource(p)
	}
	if g.ForDev {
		overlay[filepath.Join(g.main().Dir, "zz_evenstep_dev.go")] = devSource
	}
	return overlay.Ebitengine(g.ebitengine)
}

// addedSource shows the session a package's variables. Its import also starts the session before the package.
func (g *Game) addedSource(p ownPackage) string {
	var text strings.Builder
	fmt.Fprintf(&text, "package %s\n\nimport evenstepHooks %q\n", p.Name, patch.Hooks)
	if p.Name == "main" {
		var hazards []string
		for _, p := range slices.Backward(g.packages) {
			hazards = append(hazards, p.hazards...)
		}
		id := g.Identity
		// A variable is set before the init functions run, and one of those may panic.
		fmt.Fprintf(&text, "import _ %q\n\nvar _ = func() bool { evenstepHooks.Session.Describe(%q, %q, %q, %q, %#v...); return true }()\n",
			patch.Attach, id.Source, id.Go, id.Ebitengine, id.Platform, append(hazards, g.libraryHazards...))
	}
	name := p.Name
	if slices.ContainsFunc(g.packages, func(other ownPackage) bool { return other.Name == p.Name && other.Dir != p.Dir }) {
		name = p.ImportPath
	}
	text.WriteString("\nfunc init() {\n\t_ = evenstepHooks.Session\n")
	for _, variable := range p.variables {
		fmt.Fprintf(&text, "\tevenstepHooks.Session.Watch(%q, &%s)\n", name+"."+variable, variable)
	}
	return text.String() + "}\n"
}
