package site

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
	"github.com/evenstep/evenstep/internal/testutil/needs"
)

func TestMethodLookupIsDroppedOnlyWhereNothingCanNeedIt(t *testing.T) {
	needs.Go(t)
	out, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	root := strings.TrimSpace(string(out))
	const engine = "github.com/hajimehoshi/ebiten/v2/internal/builtinshader"
	for name, c := range map[string]struct {
		users, settings string
		dropped         bool
	}{
		"only Ebitengine has templates": {engine, "cache", true},
		"the game has templates":        {engine + "\ngame", "cache", false},
		"the game has HTML templates":   {engine + "\nhtml/template", "cache", false},
		"nothing has templates":         {"", "cache", false},
		"the user has an overlay":       {engine, "cache\n-overlay=mine.json", false},
		"Go is in the module cache":     {engine, strings.TrimSuffix(filepath.Dir(root), string(filepath.Separator)) + "\n-p=1", false},
	} {
		var packages gotool.Packages
		for user := range strings.FieldsSeq(c.users) {
			packages = append(packages, gotool.Package{ImportPath: "text/template"}, gotool.Package{ImportPath: user, Imports: []string{"text/template"}})
		}
		env := gotool.Env{GOROOT: root}
		env.GOMODCACHE, env.GOFLAGS, _ = strings.Cut(c.settings, "\n")
		dir := t.TempDir()
		flags, err := pruningFlags(packages, env, dir)
		if err != nil || (flags != nil) != c.dropped {
			t.Errorf("%s: got the flags %v, %v", name, flags, err)
		}
		if source, err := os.ReadFile(filepath.Join(dir, "0-exec.go")); c.dropped && (err != nil || strings.Contains(string(source), ".MethodByName(")) {
			t.Errorf("%s: text/template still looks up methods, %v", name, err)
		}
	}
}
