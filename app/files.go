package app

import (
	"errors"
	"fmt"
	"os"
	"sync"
)

// createNew never writes over a file, which may be the only record of a bug.
func createNew(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

// discard closes and removes a file that got nothing, and would stand in the way of a second try.
func discard(file *os.File) error { return errors.Join(file.Close(), os.Remove(file.Name())) }

// startFrameLog makes the file of -frame-log at once, so that a bad path shows before the
// player has played. The log is written when the app ends.
func (a *App) startFrameLog(path string) error {
	file, err := createNew(path)
	if err != nil {
		return fmt.Errorf("app: -frame-log: %w", err)
	}
	a.fileClosers = append(a.fileClosers, sync.OnceValue(func() error {
		if a.Profiler.Frames().Count == 0 {
			return discard(file)
		}
		err := a.Profiler.WriteCSV(file)
		return errors.Join(err, file.Close())
	}))
	return nil
}

// closeFiles ends the recording, and the other files that flags have asked for. It may be
// called again, and from another goroutine while the game hangs.
func (a *App) closeFiles() error {
	err := a.recording.close()
	for _, closeFile := range a.fileClosers {
		err = errors.Join(err, closeFile())
	}
	return err
}
