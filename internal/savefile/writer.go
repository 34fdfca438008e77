package savefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
)

// ErrConflict is in the error for a write that would undo what another copy of the game saved.
var ErrConflict = errors.New("another copy of the game has saved since this one read")

// maxKept is the most saves that one Writer sets aside. After that it reuses its last slot.
const maxKept = 3

// Writer is one running game's hold on a slot. It never drops what another copy has written.
//
// Changes to different parts of the value are merged. The first write that changes the same
// part is set aside and refused, so closing an old window does no harm. Later ones go through,
// so the player is not stuck, and the other copy's save is set aside.
type Writer struct {
	slot    Slot
	shared  bool   // it comes from Shared
	started bool   // it has read or written the slot; until then, a write replaces whatever is there
	base    string // the value as this game last knew it
	stored  string // what this game last saw in the slot; it differs from base after a merge
	foreign bool   // the slot holds changes of another copy that have not been set aside
	refused bool
	unread  bool
	kept    []Slot
}

// Open returns the best save that a slot has, if any, and what was wrong with the latest.
func Open(slot Slot) (w *Writer, saved Save, problem error) {
	w = &Writer{slot: slot}
	saved, problem = w.Read()
	switch {
	case errors.Is(problem, fs.ErrNotExist):
		problem = nil
	case errors.Is(problem, ErrDamaged):
		saved, _ = slot.LoadPrevious() // the first error is the one to tell
		w.base = saved.Data
		w.stored = saved.Data
	}
	return w, saved, problem
}

// Read returns the latest save, which later writes are taken to be changes of. The error
// wraps [fs.ErrNotExist] if there is none.
func (w *Writer) Read() (Save, error) {
	saved, err := w.slot.load(current)
	*w = Writer{slot: w.slot, shared: w.shared, started: true, base: saved.Data, stored: saved.Data, kept: w.kept}
	return saved, err
}

// SetDefaults gives the value that the game starts with, for a slot that has no save. What the
// game leaves at its default then gives way to another copy's change.
func (w *Writer) SetDefaults(data string) { w.base = cmp.Or(w.base, data) }

// MarkUnread says that the game could not read the save. The next write sets it aside.
func (w *Writer) MarkUnread() { w.unread = true }

// Write stores a save. The note tells of another save that it merged or set aside.
func (w *Writer) Write(ours Save) (note string, err error) {
	next := ours
	err = w.slot.update(func(old Save) (_ Save, err error) {
		next, note, err = w.reconcile(ours, old)
		return next, err
	})
	if err != nil {
		return "", err
	}
	if !w.shared {
		sharedWriters.Delete(w.slot.named()) // it would take this write for another copy's
	}
	w.started = true
	w.base = ours.Data
	w.stored = next.Data
	return note, nil
}

// reconcile returns what to store in place of the slot's old save.
func (w *Writer) reconcile(ours, old Save) (next Save, note string, err error) {
	if old.Data == "" || !w.started {
		return ours, "", nil
	}
	if old.Data != w.stored {
		w.foreign = true
		note = "merged with the save of another copy of the game"
	}
	merged, conflict := merge(w.base, ours.Data, old.Data)
	if conflict && !w.refused {
		w.refused = true
		name, err := w.setAside(ours)
		if err != nil {
			return Save{}, "", errors.Join(ErrConflict, err)
		}
		return Save{}, "", fmt.Errorf("%w; this copy's save is kept in the slot %q, and its next write will go through", ErrConflict, name)
	}
	if conflict && w.foreign || w.unread {
		name, err := w.setAside(old)
		if err != nil {
			return Save{}, "", err
		}
		w.foreign = false
		w.unread = false
		note = fmt.Sprintf("the save that it replaced is kept in the slot %q", name)
	}
	if merged == old.Data && merged != ours.Data {
		return old, note, nil
	}
	return Save{Data: merged, Run: ours.Run}, note, nil
}

// setAside stores a save in a slot of its own, and returns that slot's name.
func (w *Writer) setAside(s Save) (string, error) {
	for number := 1; len(w.kept) < maxKept; number++ {
		free := w.slot
		free.Name = fmt.Sprintf("%.48s-kept-%d", w.slot.FullName(), number)
		_, err := free.load(current)
		if errors.Is(err, fs.ErrNotExist) {
			w.kept = append(w.kept, free)
			break
		}
		if err != nil && !errors.Is(err, ErrDamaged) {
			return "", err
		}
	}
	slot := w.kept[len(w.kept)-1]
	return slot.Name, slot.update(func(Save) (Save, error) { return s, nil })
}
