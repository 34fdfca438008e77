package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/testutil/needs"
)

func TestRecordAndReplayRefuseBeforeAnythingRuns(t *testing.T) {
	needs.Go(t)
	dir := t.TempDir()
	for name, text := range map[string]string{
		"kept.rec":      "precious",
		"newer/go.mod":  "module newer\n\ngo 1.26\n\nrequire github.com/hajimehoshi/ebiten/v2 v2.99.0\n",
		"newer/main.go": "package main\n\nfunc main() {}\n",
		"plain/go.mod":  "module plain\n\ngo 1.26\n",
		"plain/main.go": "package main\n\nfunc main() {}\n",
		"typo/go.mod":   "module typo\n\ngo 1.26\n",
		"typo/main.go":  "package main\n\nimport _ \"typo/levles\"\n\nfunc main() {}\n",
		"loose/main.go": "package main\n\nfunc main() {}\n",
	} {
		path := filepath.Join(dir, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	t.Setenv("GOPROXY", "off")
	for args, want := range map[string]string{
		"record -o kept.rec plain": "kept.rec exists",
		"record -o new.rec newer":  "uses Ebitengine v2.99.0",
		"record -o new.rec plain":  "only a game on Ebitengine 2",
		"record -o new.rec typo":   "typo/levles",
		"record -o new.rec loose":  "no go.mod",
		"replay missing.rec plain": "missing.rec",
	} {
		if _, log, status := invoke(t, strings.Fields(args)...); status != statusFailed || !strings.Contains(log, want) {
			t.Errorf("%s: status %d and %q, want %q", args, status, log, want)
		}
	}
	if text, _ := os.ReadFile("kept.rec"); string(text) != "precious" {
		t.Errorf("the file is now %q", text)
	}
	if _, err := os.Stat("new.rec"); err == nil {
		t.Error("a refusal left a file")
	}
}
