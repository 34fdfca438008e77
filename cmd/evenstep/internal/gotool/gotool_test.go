package gotool

import (
	"path/filepath"
	"testing"
)

func TestACompilersPlaceLeadsFromTheWorkingFolder(t *testing.T) {
	got := withPathsFrom("game", "# game\n./boss.go:3:1: bad\n../lib/lib.go:4:2: worse")
	if want := "# game\n" + filepath.Join("game", "boss.go") + ":3:1: bad\n" + filepath.Join("lib", "lib.go") + ":4:2: worse"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
