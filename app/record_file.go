package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// recordFile is the file of -record.
type recordFile struct {
	*os.File
	replaces string // the file of -replay, if -record names that too
}

// createRecordFile refuses a path that exists, unless it is the recording that is played. It
// then writes beside that one, until [recordFile.replace].
func createRecordFile(path, played string) (*recordFile, error) {
	old, oldErr := os.Stat(played)
	existing, err := os.Stat(path)
	if oldErr != nil || err != nil || !os.SameFile(old, existing) {
		file, err := createNew(path)
		return &recordFile{File: file}, err
	}
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp")
	if err != nil {
		return nil, err
	}
	_ = file.Chmod(old.Mode().Perm()) // not every file system has modes
	return &recordFile{File: file, replaces: path}, nil
}

// close removes the file if it got no ticks.
func (f *recordFile) close(ticks int64) error {
	if ticks == 0 {
		return discard(f.File)
	}
	if f.replaces != "" {
		return errors.Join(f.Sync(), f.Close())
	}
	return f.Close()
}

// replace puts the closed file in the place of the one that was played, if it is meant to.
func (f *recordFile) replace(playedToEnd bool) error {
	switch {
	case f.replaces == "":
		return nil
	case !playedToEnd:
		return fmt.Errorf("app: the playback stopped before its end, so %s is left as it was", f.replaces)
	}
	return os.Rename(f.Name(), f.replaces)
}

// cleanUp removes a file that was meant to replace another, and has not.
func (f *recordFile) cleanUp() {
	if f.replaces != "" {
		_ = os.Remove(f.Name()) // it is gone if it has been renamed
	}
}
