package site

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
)

// methodLookup is where text/template looks for a method by its name. While a program has that
// call, the linker keeps every exported method of every type in use, which is an eighth of a game.
const methodLookup = "ptr.MethodByName(fieldName)"

// pruningFlags returns the flags that build a game without [methodLookup], or none if the game may
// need it. Ebitengine makes its shaders from templates, and those read only fields.
func pruningFlags(packages gotool.Packages, env gotool.Env, tempDir string) ([]string, error) {
	usedByOthers := slices.ContainsFunc(packages, func(p gotool.Package) bool {
		return slices.Contains(p.Imports, "text/template") && !strings.HasPrefix(p.ImportPath, "github.com/hajimehoshi/ebiten/v2/internal/")
	})
	if usedByOthers || !packages.Has("text/template") {
		return nil, nil
	}
	// Go takes one overlay, and none over a toolchain that it has downloaded.
	if strings.Contains(env.GOFLAGS, "-overlay") || strings.HasPrefix(env.GOROOT, env.GOMODCACHE+string(filepath.Separator)) {
		return nil, nil
	}
	path := filepath.Join(env.GOROOT, "src", "text", "template", "exec.go")
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	findsNothing := strings.Replace(string(source), methodLookup, "(reflect.Value{})", 1)
	flag, err := gotool.WriteOverlay(tempDir, map[string]string{path: findsNothing})
	return []string{flag}, err
}
