// Package save keeps a game's save so that a crash while writing cannot lose it. On a
// desktop it is a file, and in a browser an item of localStorage. It imports no graphics.
//
// A save holds any value that encoding/json takes, which includes timers, animations and
// whole worlds. [Write] stores one, [Load] returns it, and [LoadPrevious] returns the one
// before it. Under package app, Config.Save, App.ReadSave and App.WriteSave make these calls
// for a game. See docs/saves.md.
package save

import (
	"fmt"

	"github.com/evenstep/evenstep/internal/savefile"
	"github.com/evenstep/evenstep/internal/savevalue"
)

// ErrDamaged is in the error for a save that was cut short or altered, or is over 64 MiB.
var ErrDamaged = savefile.ErrDamaged

// ErrConflict is in the error for a write that would have undone what another copy of the game saved.
var ErrConflict = savefile.ErrConflict

// Slot says where one save is kept. Game and Name are made of up to 64 ASCII letters,
// digits, hyphens and underscores. Some systems do not tell upper case from lower.
type Slot struct {
	Game string // names the game's folder within [os.UserConfigDir]
	Name string // tells the game's saves apart; "" means "save"
	Dir  string // if set, the folder to use in place of that one; a browser ignores it
}

// Write stores a value as JSON, of up to 64 MiB. A field whose state JSON would lose is an error.
// The save that it replaces is kept for [LoadPrevious], unless that one is damaged or there is no
// room. On a desktop, Write waits for the disk.
//
// If another copy of the game has saved since this program last loaded or wrote the slot, Write
// keeps that copy's changes as [File.Write] does.
func Write(slot Slot, value any) error {
	writer, release := savefile.Shared(savefile.Slot(slot))
	defer release()
	return (&File{writer}).Write(value)
}

// Load returns what [Write] last stored, in a new value, so that a failure changes nothing
// in the running game. The error wraps [io/fs.ErrNotExist] if there is no save.
func Load[T any](slot Slot) (T, error) {
	writer, release := savefile.Shared(savefile.Slot(slot))
	defer release()
	return decode[T](writer.Read())
}

// LoadPrevious is [Load] for the good save before the latest. Use it after [ErrDamaged].
func LoadPrevious[T any](slot Slot) (T, error) { return decode[T](savefile.Slot(slot).LoadPrevious()) }

func decode[T any](saved savefile.Save, err error) (T, error) {
	var value T
	if err == nil {
		err = savevalue.Decode([]byte(saved.Data), &value)
	}
	return value, wrap(err)
}

// File is a slot that a running game has read. It never drops what another copy of the game has saved since.
type File struct{ writer *savefile.Writer }

// Open fills a value from a slot. With no save it leaves the value alone. The File works even
// after an error. If that wraps [ErrDamaged], the value has the good save before, if there is one.
func Open(slot Slot, pointer any) (*File, error) {
	writer, saved, problem := savefile.Open(savefile.Slot(slot))
	if saved.Data != "" {
		if err := savevalue.Decode([]byte(saved.Data), pointer); err != nil {
			writer.MarkUnread()
			problem = err
		}
	} else if defaults, err := savevalue.Encode(pointer); err == nil {
		writer.SetDefaults(string(defaults))
	}
	return &File{writer}, wrap(problem)
}

// Write stores a value, and keeps the fields that only another copy has changed. The first write
// that changes the same field as that copy returns [ErrConflict], and a later one goes through.
// Each time, the save that gives way is kept in a slot of its own.
func (f *File) Write(value any) error {
	data, err := savevalue.Encode(value)
	if err == nil {
		_, err = f.writer.Write(savefile.Save{Data: string(data)})
	}
	return wrap(err)
}

func wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("save: %w", err)
}
