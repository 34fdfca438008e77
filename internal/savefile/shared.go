package savefile

import "sync"

// sharedWriters holds a *sharedWriter for each Slot, by its full name.
var sharedWriters sync.Map //nolint:gochecknoglobals // save.Load and save.Write have no value in which to keep what this process has read.

type sharedWriter struct {
	sync.Mutex
	Writer
}

// Shared returns the Writer that stands for this whole process. Other callers wait until release.
func Shared(slot Slot) (w *Writer, release func()) {
	entry, _ := sharedWriters.LoadOrStore(slot.named(), &sharedWriter{Writer: Writer{slot: slot, shared: true}})
	shared := entry.(*sharedWriter)
	shared.Lock()
	return &shared.Writer, shared.Unlock
}
