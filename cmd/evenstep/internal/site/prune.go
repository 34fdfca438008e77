package site

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
)

// methodLookup is where text/template looks for a method by its name. While a program has that
// call, the linker keeps every exported method of every type in use, which is an eighth of a game.
const methodLookup = "ptr.MethodByName(fieldName)"

// templateUsers makes go list print each package that imports text/template.
const templateUsers = `{{range .Imports}}{{if eq . "text/template"}}{{$.ImportPath}}{{end}}{{end}}`

// pruningFlags returns the flags that build a game without [methodLookup], or none if the game may
// need it. Ebitengine makes its shaders from templates, and those read only fields.
func pruningFlags(goTool func(args ...string) (string, error), target, goRoot, tempDir string) ([]string, error) {
	users, err := goTool("list", "-deps", "-f", templateUsers, "--", target)
	if err != nil || !onlyEbitengine(strings.Fields(users)) {
		return nil, err
	}
	settings, err := goTool("env", "GOMODCACHE", "GOFLAGS")
	if err != nil {
		return nil, err
	}
	// Go takes one overlay, and none over a toolchain that it has downloaded.
	moduleCache, flags, _ := strings.Cut(settings, "\n")
	if strings.Contains(flags, "-overlay") || strings.HasPrefix(goRoot, moduleCache+string(filepath.Separator)) {
		return nil, nil
	}
	path := filepath.Join(goRoot, "src", "text", "template", "exec.go")
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	findsNothing := strings.Replace(string(source), methodLookup, "(reflect.Value{})", 1)
	flag, err := gotool.WriteOverlay(tempDir, map[string]string{path: findsNothing})
	return []string{flag}, err
}

func onlyEbitengine(packages []string) bool {
	for _, name := range packages {
		if !strings.HasPrefix(name, "github.com/hajimehoshi/ebiten/v2/internal/") {
			return false
		}
	}
	return len(packages) > 0
}
