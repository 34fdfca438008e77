// Package savefile keeps saves in slots: files on a desktop, and items of localStorage in a
// browser. Packages save and app are built on it.
package savefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
)

// Slot is save.Slot.
type Slot struct{ Game, Name, Dir string }

// The endings of a slot's two files.
const (
	current  = ".json"
	previous = ".previous.json"
)

// LoadPrevious returns the good save before the latest.
func (s Slot) LoadPrevious() (Save, error) { return s.load(previous) }

func (s Slot) load(ending string) (Save, error) {
	place, err := s.place()
	if err != nil {
		return Save{}, err
	}
	defer lockToRead(place)()
	saved, err := readSave(place + ending)
	if errors.Is(err, fs.ErrNotExist) && ending == current && wasBeingReplaced(place) {
		err = fmt.Errorf("%w: it was lost while it was being replaced", ErrDamaged)
	}
	if err != nil {
		return Save{}, fmt.Errorf("loading %s: %w", place+ending, err)
	}
	return saved, nil
}

func readSave(path string) (Save, error) {
	file, err := readItem(path)
	if err != nil {
		return Save{}, err
	}
	return Decode(file)
}

// update replaces the save with what change makes of it, while other writers wait. A save that
// is missing or damaged comes to change as the zero Save.
func (s Slot) update(change func(old Save) (Save, error)) error {
	place, err := s.place()
	if err != nil {
		return err
	}
	unlock, err := lockToWrite(place)
	if err != nil {
		return err
	}
	defer unlock()

	var old Save
	oldFile, err := readItem(place + current)
	if err == nil {
		old, err = Decode(oldFile)
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrDamaged) {
		oldFile = nil
	} else if err != nil {
		return fmt.Errorf("not replacing %s: %w", place+current, err)
	}
	next, err := change(old)
	if err != nil {
		return err
	}
	file, err := encode(next)
	if err != nil {
		return err
	}
	return replace(place, oldFile, file)
}

// replace writes a slot's file, and keeps the old one, if that is not nil, as the backup. Where
// there is no room for both, the backup gives way.
func replace(place string, old, file []byte) error {
	if old != nil {
		_ = writeItem(place+previous, old) // a copy, since a rename would leave a moment with no save
	}
	err := writeItem(place+current, file)
	if err == nil {
		return nil
	}
	backup, readErr := readItem(place + previous)
	if readErr != nil || removeItem(place+previous) != nil {
		return err
	}
	err = writeItem(place+current, file)
	if err != nil {
		_ = writeItem(place+previous, backup) // it fitted before
	}
	return err
}

// Validate reports a name that a slot cannot have.
func (s Slot) Validate() error {
	return errors.Join(checkName("Game", s.Game), checkName("Name", s.FullName()))
}

// FullName returns Name, or its default.
func (s Slot) FullName() string { return cmp.Or(s.Name, "save") }

func (s Slot) named() Slot { return Slot{Game: s.Game, Name: s.FullName(), Dir: s.Dir} }

// place checks the slot, and returns its path or its key, with no ending.
func (s Slot) place() (string, error) {
	if err := s.Validate(); err != nil {
		return "", err
	}
	return placeOf(s.named())
}

func checkName(field, name string) error {
	if regexp.MustCompile(`^[\w-]{1,64}$`).MatchString(name) {
		return nil
	}
	return fmt.Errorf("the slot's %s is %q; want 1 to 64 letters, digits, hyphens and underscores", field, name)
}
