// Package save keeps a game's save so that a crash while writing cannot lose it. On a
// desktop it is a file, and in a browser an item of localStorage. It imports no graphics.
//
// A save holds any value that encoding/json takes, which includes timers, animations and
// whole worlds. [Write] stores one, [Load] returns it, and [LoadPrevious] returns the one
// before it. Under package app, Config.Save, App.ReadSave and App.WriteSave make these calls
// for a game. See docs/saves.md.
//
// # What JSON would lose
//
// A write fails, and names the field, for the private state of another module's type, for text
// that is not UTF-8, and for two embedded fields of one name. A field that is tagged omitempty is
// saved even when it is empty. On loading, a saved map replaces the entries of its field.
//
// # Other encoders
//
// The library's types also go through encoding/json and encoding/gob directly, with none of
// those checks. A decoder that fails then keeps the fields that it has set.
//
//   - Private state and a world's entities keep -0, NaN and the infinities. An exported field
//     follows its encoder: JSON refuses NaN and the infinities, and gob turns -0 into 0.
//   - Decode a gob into a new value, since gob leaves out the fields that are zero.
//   - JSON refuses a map keyed by world.ID. Use a world.Data or a slice of pairs.
//   - JSON drops a name that two embedded types share, such as Pos of an Entity and of a Spring.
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
// Outside Unix a rename is not atomic, so a crash in [Write] may leave only this save.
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
// Each time, the save that gives way is kept in a slot of its own: NAME-kept-1 and so on, which
// [Load] reads. So is a save that the game could not read. A File keeps up to three, and then
// reuses the third. A save in a later format is never replaced.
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
