// Package gotool runs the go command on a game, and reads what it prints.
package gotool

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Command is the go command, with the settings for one package.
type Command struct {
	Program     string
	Dir, Target string
	Tags        string   // the user's own
	Env         []string // added to ours
	Flags       []string // for go list and go build
	NewCmd      func(ctx context.Context, program string, args ...string) *exec.Cmd
}

// For takes a folder or an import path. A folder is built from within, so that it may be in any module.
// Like go run, the command saves time by leaving out the stamp of version control.
func For(pkg, tags string) Command {
	c := Command{Program: "go", Target: pkg, Tags: tags, Flags: []string{"-buildvcs=false"}, NewCmd: exec.CommandContext}
	if info, err := os.Stat(pkg); err == nil && info.IsDir() {
		c.Dir, c.Target = pkg, "."
	}
	if tags != "" {
		c.Flags = append(c.Flags, "-tags="+tags)
	}
	return c
}

// OnTarget adds the flags and the package to the arguments of go list or go build.
func (c Command) OnTarget(args ...string) []string {
	return slices.Concat(args, c.Flags, []string{"--", c.Target})
}

// Run returns the command's output. If it fails, the error is its own messages, such as the compiler's.
func (c Command) Run(ctx context.Context, args ...string) ([]byte, error) {
	var messages strings.Builder
	cmd := c.NewCmd(ctx, c.Program, args...)
	cmd.Dir = c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	cmd.Stderr = &messages
	out, err := cmd.Output()
	switch {
	case err == nil:
		return out, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case messages.Len() > 0:
		text := strings.ReplaceAll(messages.String(), "\n\t", "\n    ") // a tab would be printed as an escape
		return nil, errors.New(withPathsFrom(c.Dir, strings.TrimSpace(text)))
	}
	return nil, fmt.Errorf("go %s: %w", args[0], err)
}

// withPathsFrom makes the places in the messages of a command that ran in a folder lead there from here.
func withPathsFrom(dir, messages string) string {
	return regexp.MustCompile(`(?m)^\S+\.go:`).ReplaceAllStringFunc(messages, func(place string) string {
		if filepath.IsAbs(place) {
			return place
		}
		return filepath.Join(dir, place)
	})
}

// JSON runs a command that prints one or more JSON values.
func JSON[T any](ctx context.Context, c Command, args ...string) (values []T, err error) {
	out, err := c.Run(ctx, args...)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var value T
		if err := decoder.Decode(&value); err != nil {
			return nil, fmt.Errorf("reading the output of go %s: %w", args[0], err)
		}
		values = append(values, value)
	}
	if len(values) == 0 {
		return nil, fmt.Errorf("go %s found nothing", strings.Join(args, " "))
	}
	return values, nil
}

// Env is the settings of the toolchain that the target's module has chosen.
type Env struct{ GOROOT, GOVERSION, GOMODCACHE, GOMOD, GOWORK, GOOS, GOARCH, GOAMD64, GOEXE, GOFLAGS string }

// InWorkspace reports whether there is a go.work file.
func (e Env) InWorkspace() bool { return e.GOWORK != "" && e.GOWORK != "off" }

// Settings asks go env.
func (c Command) Settings(ctx context.Context) (Env, error) {
	envs, err := JSON[Env](ctx, c, strings.Fields("env -json GOROOT GOVERSION GOMODCACHE GOMOD GOWORK GOOS GOARCH GOAMD64 GOEXE GOFLAGS")...)
	if err != nil {
		return Env{}, err
	}
	return envs[0], nil
}

// Module is a module as go list prints it.
type Module struct {
	Path, Version, Dir, GoMod string
	Main                      bool
	Replace                   *Module
}

// Package is a package as go list prints it.
type Package struct {
	Dir, Name, ImportPath         string
	GoFiles, CgoFiles, EmbedFiles []string
	Imports                       []string
	DepOnly                       bool
	Module                        *Module
	Error                         *struct{ Err string } // only with the flag -e
}

// Packages is all that a main package imports, directly or not, and last that package itself.
type Packages []Package

// List lists the target, which must be one main package.
func (c Command) List(ctx context.Context, flags ...string) (Packages, error) {
	const fields = "-json=Dir,Name,ImportPath,GoFiles,CgoFiles,EmbedFiles,Imports,DepOnly,Module,Error"
	listed, err := JSON[Package](ctx, c, c.OnTarget(append([]string{"list", "-deps", fields}, flags...)...)...)
	if err != nil {
		return nil, err
	}
	named := slices.IndexFunc(listed, func(p Package) bool { return !p.DepOnly })
	if main := listed[len(listed)-1]; named != len(listed)-1 || main.Error == nil && main.Name != "main" {
		return nil, fmt.Errorf("%s is not one main package; name the folder of the game's main function", cmp.Or(c.Dir, c.Target))
	}
	return listed, nil
}

// Main returns the main package.
func (all Packages) Main() Package { return all[len(all)-1] }

// Has reports whether the program has a package.
func (all Packages) Has(importPath string) bool {
	return slices.ContainsFunc(all, func(p Package) bool { return p.ImportPath == importPath })
}

// WriteOverlay takes the new text of files, by their absolute paths. It writes them to a folder,
// and returns the flag with which go build uses them.
func WriteOverlay(dir string, files map[string]string) (flag string, err error) {
	replace := map[string]string{}
	for path, text := range files {
		replace[path] = filepath.Join(dir, strconv.Itoa(len(replace))+"-"+filepath.Base(path))
		if err := os.WriteFile(replace[path], []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	data, _ := json.Marshal(struct{ Replace map[string]string }{replace}) // plain data cannot fail
	list := filepath.Join(dir, "overlay.json")
	return "-overlay=" + list, os.WriteFile(list, data, 0o600)
}
