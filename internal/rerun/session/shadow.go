package session

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/evenstep/evenstep/internal/rerun/tape"
)

// shadow gives a replay the files that its recording had, and keeps its writes from the player's
// files. Each path has a twin in a scratch folder. The game gets the twin of every path but a
// file that it has only read.
type shadow struct {
	keyer
	scratch string
	notes   map[string]tape.File

	mu      sync.Mutex
	twinned map[string]bool // for each absolute path so far, whether the game gets its twin
	changed []string
}

func newShadow(scratch string, notes map[string]tape.File) (*shadow, error) {
	var err error
	if scratch == "" {
		scratch, err = os.MkdirTemp("", "evenstep-replay-")
	}
	return &shadow{keyer: newKeyer(), scratch: absolute(scratch), notes: notes, twinned: map[string]bool{}}, err
}

func (s *shadow) twin(path string) string {
	volume := filepath.VolumeName(path)
	return filepath.Join(s.scratch, strings.NewReplacer(":", "", "?", "").Replace(volume), path[len(volume):])
}

func (s *shadow) resolve(name string, access Access, byGame bool) string {
	path := absolute(name)
	if path == s.scratch || strings.HasPrefix(path, s.scratch+string(filepath.Separator)) {
		return name
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.twinned[path]; !known && (!byGame && access != Write || isSpecial(path)) {
		return name
	}
	s.settle(path, true)
	if access == Write {
		s.own(path)
	}
	if !s.twinned[path] {
		return name
	}
	return s.twin(path)
}

// settle makes a path's twin, the first time that it or a path below it is used. A path that the
// recording never touched is taken as it is now.
func (s *shadow) settle(path string, used bool) {
	if _, known := s.twinned[path]; known {
		return
	}
	if parent := filepath.Dir(path); parent != path {
		s.settle(parent, false)
	}
	note, noted := s.notes[s.key(path)]
	if !noted {
		note = describeFile(path)
		if note.Mode.IsDir() && used {
			note.Entries = listFolder(path)
		}
	}
	twin := s.twin(path)
	s.twinned[path] = true
	var err error
	switch {
	case note.Missing:
	case note.Mode.IsDir():
		err = s.makeFolder(path, note.Entries)
	case note.Kept:
		err = errors.Join(os.WriteFile(twin, note.Content, note.Mode.Perm()|0o600), setModified(twin, note))
	case noted && note.Hash == "": // only its size and its time were used
		err = makeStandIn(twin, note)
	default:
		s.twinned[path] = false
		err = makeStandIn(twin, note)
		if noted && hashFile(path) != note.Hash {
			s.changed = append(s.changed, note.Path)
		}
	}
	s.check(path, err)
}

// makeFolder makes a twin with a stand-in for each entry, so that a listing is as it was.
func (s *shadow) makeFolder(path string, entries []tape.File) error {
	err := os.MkdirAll(s.twin(path), 0o700)
	for _, entry := range entries {
		if filepath.IsLocal(entry.Path) && !s.notes[s.key(filepath.Join(path, entry.Path))].Missing {
			err = errors.Join(err, makeStandIn(filepath.Join(s.twin(path), entry.Path), entry))
		}
	}
	return err
}

// makeStandIn makes an empty folder, or a file of the right size that holds no data.
func makeStandIn(twin string, note tape.File) error {
	if note.Mode.IsDir() {
		return os.MkdirAll(twin, 0o700)
	}
	return errors.Join(os.WriteFile(twin, nil, note.Mode.Perm()|0o600), os.Truncate(twin, note.Size), setModified(twin, note))
}

func setModified(path string, note tape.File) error {
	return os.Chtimes(path, time.Time{}, time.Unix(0, note.Modified))
}

// own copies a file that is about to be written to its twin, or those below a folder.
func (s *shadow) own(path string) {
	for other, twinned := range s.twinned {
		if !twinned && (other == path || strings.HasPrefix(other, path+string(filepath.Separator))) {
			s.twinned[other] = true
			s.check(other, copyFile(s.twin(other), other))
		}
	}
}

func copyFile(to, from string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close() //nolint:errcheck // It was only read.
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}

func (s *shadow) check(path string, err error) {
	if err != nil {
		s.changed = append(s.changed, s.key(path)+", which could not be set up: "+err.Error())
	}
}

func (s *shadow) changedFiles() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.changed)
}
