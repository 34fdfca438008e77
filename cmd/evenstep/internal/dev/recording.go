package dev

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/evenstep/evenstep/internal/rerun/session"
	"github.com/evenstep/evenstep/internal/rerun/tape"
)

// recording is a file from `evenstep record` that a run starts from. A game on app reads its own kind by itself.
type recording struct {
	path   string
	header tape.Header
}

// findRecording returns the recording that -replay names among the game's flags. It returns nil if
// there is none, and the flags are then the game's own.
func (b *builder) findRecording() (*recording, error) {
	path, count := replayFlag(b.Args)
	if path == "" {
		return nil, nil
	}
	summary, err := tape.Summarize(path)
	switch {
	case errors.Is(err, tape.ErrNotTape) || errors.As(err, new(*fs.PathError)):
		if !b.onApp { // it may have a -replay of its own
			b.Note(fmt.Sprintf("%v; so dev plays no recording, and passes -replay on to the game", err))
		}
		return nil, nil
	case err != nil:
		return nil, err
	case summary.Header.Build.Package != b.importPath:
		return nil, fmt.Errorf("%s is a recording of %s, and not of %s", path, summary.Header.Build.Package, b.importPath)
	case b.onApp:
		return nil, fmt.Errorf("%s was recorded before the game was on app; record it again", path)
	case count < len(b.Args):
		return nil, fmt.Errorf("%s holds the game's flags, so give no others beside -replay", path)
	}
	return &recording{path, summary.Header}, nil
}

// replayFlag returns the value of -replay, in any form that package flag takes, and how many arguments it fills.
func replayFlag(args []string) (path string, count int) {
	for i, arg := range args {
		name, value, joined := strings.Cut(arg, "=")
		switch {
		case name != "-replay" && name != "--replay":
		case joined:
			return value, 1
		case i+1 < len(args):
			return args[i+1], 2
		}
	}
	return "", 0
}

// storeKey tells the run from one that began with another recording, even under the same name.
func (r *recording) storeKey() []string {
	return []string{"-replay", strconv.FormatUint(r.header.Seed, 16), strconv.FormatInt(r.header.Start, 16)}
}

// keepIn makes a copy of the recording the store's run.
func (r *recording) keepIn(s *store) error { return session.SetKeptTape(s.runDir(), r.path) }
