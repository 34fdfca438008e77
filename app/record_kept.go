package app

import (
	"io"
	"time"

	"github.com/evenstep/evenstep"
)

const (
	keptLimit = 32 << 20 // bytes; about ten hours of the platformer

	// hashAllowance is the mean time in a tick that a kept run may spend on hashes.
	hashAllowance = 500 * time.Microsecond
	// fieldsPatience is how far it may overspend on those of fields, as while its code warms up.
	fieldsPatience = 250 * time.Millisecond
)

// keptRun is a recording that is made unasked, in case the player wants it. So its size and its
// time are bounded. In a game that is slow to hash it gives up the hashes of fields, and then
// hashes only some of the ticks. All of the input is kept either way.
type keptRun struct {
	store keptStore
	size  int
	limit int // bytes; the file is cut short there

	clock     evenstep.Source
	overspent time.Duration
	noFields  bool
}

type keptStore interface {
	io.Writer
	Reset()
}

// newKeepingApp is newApp for a game whose run is kept.
func newKeepingApp(config Config, first State, kept *keptRun) (*App, error) {
	own := config.Record
	config.Record = kept.begin(own)
	a, err := newApp(config, first, nest{})
	if err != nil {
		return nil, err
	}
	a.config.Record = own
	a.kept = kept
	return a, nil
}

// begin drops what has been kept. It returns the writer for a new recording, which also goes to
// the game's own writer if there is one.
func (k *keptRun) begin(own io.Writer) io.Writer {
	k.store.Reset()
	k.size = 0
	if own == nil {
		return k
	}
	return io.MultiWriter(k, own)
}

func (k *keptRun) Write(block []byte) (int, error) {
	k.size = min(k.size+len(block), k.limit)
	if k.isFull() {
		return len(block), nil
	}
	return k.store.Write(block)
}

func (k *keptRun) isFull() bool { return k.size == k.limit }

// spend counts the time since a reading of the clock against the allowance.
func (k *keptRun) spend(since time.Duration) { k.overspent += k.clock.Now() - since }

// keepsOnly reports whether the app records for no other reason than to keep its run.
func (a *App) keepsOnly() bool { return a.kept != nil && a.config.Record == nil }

// endKeptTick ends a tick of a recording that is only kept.
func (a *App) endKeptTick() error {
	k := a.kept
	if k.isFull() {
		return a.recording.close()
	}
	k.overspent = max(k.overspent-hashAllowance, 0)
	if !k.noFields && k.overspent > fieldsPatience {
		k.noFields = true
		k.overspent = 0
		a.untracked = true
		_ = a.recording.track(nil) // stopping cannot fail
	}
	if k.noFields && k.overspent > 0 {
		return a.recording.endTickUnhashed()
	}
	defer k.spend(k.clock.Now())
	return a.recording.endTick(a.Hash())
}

// keptEnding brings the kept run up to date, and returns the bytes that make it a whole file.
func (a *App) keptEnding() []byte {
	ending := a.recording.ending()
	if a.kept != nil && !a.kept.isFull() {
		return ending
	}
	return nil
}
