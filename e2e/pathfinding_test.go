package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	_ "codeberg.org/anaseto/gruid/paths" // keeps in go.mod what the manual's program imports
)

// The docs test passes over this program, since the library's go.mod does not have gruid.
func TestTheManualsPathfindingArrivesAndReplays(t *testing.T) {
	page, err := os.ReadFile("../docs/crowds.md")
	must(t, err)
	block := regexp.MustCompile("(?s)\n## Finding a path on a tile map\n.*?```go\n(.*?)```").FindSubmatch(page)
	if block == nil {
		t.Fatal("crowds.md has no program that finds a path")
	}
	tests, err := os.ReadFile("testdata/pathfinding/main_test.go")
	must(t, err)
	dir := t.TempDir()
	programPath, testsPath := filepath.Join(dir, "main.go"), filepath.Join(dir, "main_test.go")
	must(t, os.WriteFile(programPath, block[1], 0o600))
	must(t, os.WriteFile(testsPath, tests, 0o600))

	out := string(output(t, []string{"CGO_ENABLED=0"}, "go", "test", "-v", "-vet=off", programPath, testsPath))
	if passed := strings.Count(out, "--- PASS"); passed != 3 {
		t.Errorf("%d tests passed; want 3:\n%s", passed, out)
	}
}
