package dev

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/devlink"
	"github.com/evenstep/evenstep/internal/rerun/session"
	"github.com/evenstep/evenstep/internal/rerun/tape"
)

func newRecording(t *testing.T, name, game string, seed uint64) *recording {
	t.Helper()
	r := &recording{filepath.Join(t.TempDir(), name), tape.Header{Seed: seed, Args: []string{"-hard"}, Build: tape.Build{Package: game}}}
	if err := tape.Create(r.path, r.header); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAReplayFlagIsNeverIgnoredInSilence(t *testing.T) {
	bug, other := newRecording(t, "bug.rec", "game", 1).path, newRecording(t, "other.rec", "other", 2).path
	own := write(t, filepath.Join(t.TempDir(), "own.txt"), "the game's own format")
	for _, c := range []struct {
		args         []string
		onApp, found bool
		said         string
	}{
		{args: []string{"-hard"}},
		{args: []string{"-replay", bug}, found: true},
		{args: []string{"--replay=" + bug}, found: true},
		{args: []string{"-easy", "-replay", bug}, said: "give no others"},
		{args: []string{"-replay", other}, said: "a recording of other, and not of game"},
		{args: []string{"-replay", own}, said: "passes -replay on to the game"},
		{args: []string{"-replay", bug + "s"}, said: "passes -replay on to the game"},
		{args: []string{"-replay", own}, onApp: true},
		{args: []string{"-replay", bug}, onApp: true, said: "before the game was on app"},
	} {
		var said string
		b := &builder{Config: Config{Args: c.args, Note: func(lines ...string) { said = fmt.Sprint(lines) }}, importPath: "game", onApp: c.onApp}
		found, err := b.findRecording()
		if err != nil {
			said = err.Error()
		}
		if (found != nil) != c.found || !strings.Contains(said, c.said) || c.said == "" && said != "" {
			t.Errorf("%+v: found %v, and said %q", c, found, said)
		}
	}
}

func TestARecordingReplacesOnlyARunThatIsNotWanted(t *testing.T) {
	s := &store{dir: t.TempDir()}
	write(t, filepath.Join(s.runDir(), "mark"), "5")
	first, second := newRecording(t, "bug.rec", "game", 1), newRecording(t, "bug.rec", "game", 2)
	for _, c := range []struct {
		given *recording
		goOn  bool
		seed  uint64
	}{{first, false, 1}, {second, true, 1}, {second, false, 2}} {
		from, err := firstOrigin(s, c.given, func() bool { return c.goOn })
		_, header, _ := session.KeptTape(s.runDir())
		if err != nil || from != devlink.KeptRun || header.Seed != c.seed {
			t.Errorf("%+v: got %v, %v and the seed %d", c, from, err, header.Seed)
		}
	}
	if marks, _ := filepath.Glob(filepath.Join(s.runDir(), "mark")); len(marks) > 0 {
		t.Error("the old run's mark is left")
	}
	if slices.Equal(first.storeKey(), second.storeKey()) {
		t.Error("two recordings of one name share a run")
	}
}
