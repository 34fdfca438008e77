package app

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/evenstep/evenstep/internal/savefile"
	"github.com/evenstep/evenstep/internal/savevalue"
)

const (
	mainSlot  = ""     // the name of Config.Save among an app's slots
	emptySave = "null" // what WriteSave(nil) stores; decoding it would set a map or a slice to nil
)

// saving is an app's saves, apart from those that it has written, which are state.
type saving struct {
	initial saves // that the run began with
	pending []pendingSave
	scenes  []*Scene // of the latest tick, and those entered since; a hook's own is among them
	slots   slotWriters
}

// pendingSave is what WriteSlot was given in this tick.
type pendingSave struct {
	slot  string
	value any
}

// ReadSave fills a value, as json.Unmarshal does, from the latest [App.WriteSave] or else from
// the save that the run began with. With no save, or after an error, it has changed nothing, so
// set the defaults first.
//
// It puts [App.Rand] back as it was saved. If the value holds a state's World, that state's
// ticks go on from the saved Index and Elapsed, and each [Player] who had joined is still in.
func (a *App) ReadSave(pointer any) error { return a.ReadSlot(mainSlot, pointer) }

// WriteSave stores a value as JSON in [Config.Save]. Pass a pointer: in a Tick, the value is
// read once the worlds have moved, so a saved world does not hold the events that this tick has
// handled. That is before any state is entered or exited. In other hooks it is read at once.
//
// Nil empties the save. A failure leaves the old save as it was; see [App.SaveError]. If the game
// ends before a later write works, [Run] returns the error. A rewind does not undo a write to the
// slot, but [App.ReadSave] then gives the save as it was at the tick that the game went back to.
func (a *App) WriteSave(value any) { a.WriteSlot(mainSlot, value) }

// ReadSlot is [App.ReadSave] for one of [Config.Slots]. It puts [App.Rand] back only if the value
// holds a state's World, so reading the options does not change the game's luck.
func (a *App) ReadSlot(name string, pointer any) error {
	a.encodeSaves()
	if err := a.checkSlotName(name); err != nil {
		return fmt.Errorf("app: %w", err)
	}
	saved := cmp.Or(a.written[name], a.saving.initial[name])
	if saved.Data == "" || saved.Data == emptySave {
		a.saving.slots.noteDefaults(name, pointer)
		return nil
	}
	a.noteSaveRead()
	run, err := decodeRun(saved.Run)
	if err == nil {
		err = savevalue.Decode([]byte(saved.Data), pointer)
	}
	if err != nil {
		a.saving.slots.noteUnread(name)
		return fmt.Errorf("app: reading the save: %w", err)
	}
	resumed := a.resumeScenes(run, pointer)
	if resumed {
		a.resumePlayers(run)
	}
	if resumed || name == mainSlot {
		a.resumeRand(run)
	}
	return nil
}

// WriteSlot is [App.WriteSave] for one of [Config.Slots].
func (a *App) WriteSlot(name string, value any) {
	if a.nest.parent != nil {
		a.Effect(func() error {
			return errors.New("a nested simulation cannot write the save; call WriteSave in the outer state")
		})
		return
	}
	a.saving.pending = slices.DeleteFunc(a.saving.pending, func(p pendingSave) bool { return p.slot == name })
	a.saving.pending = append(a.saving.pending, pendingSave{name, value})
	if !a.inTick {
		a.encodeSaves()
	}
}

// Saved returns the latest [App.WriteSave], with that of each other slot, in the form that
// [Config.Saved] takes. It is nil if there is no save.
func (a *App) Saved() []byte {
	a.encodeSaves()
	return a.saving.initial.with(a.written).encode()
}

// SaveError returns why the latest write to a slot failed, until a later one to that slot works.
// [Config.Warn] is told too. It differs between machines, so read it in Update or Draw.
func (a *App) SaveError() error { return a.saving.slots.failure() }

func (a *App) checkSlotName(name string) error {
	if name != mainSlot && !slices.Contains(a.config.Slots, name) {
		return fmt.Errorf("there is no slot %q; Config.Slots has %q", name, a.config.Slots)
	}
	return nil
}

// encodeSaves carries out the writes that are waiting.
func (a *App) encodeSaves() {
	pending := a.saving.pending
	a.saving.pending = nil
	for _, p := range pending {
		saved, err := a.encodeSave(p)
		if err == nil {
			a.written = a.written.with(saves{p.slot: saved})
		}
		a.Effect(func() error {
			a.saving.slots.write(p.slot, saved, err, a.config.Warn)
			return nil
		})
	}
}

func (a *App) encodeSave(p pendingSave) (savefile.Save, error) {
	if err := a.checkSlotName(p.slot); err != nil {
		return savefile.Save{}, err
	}
	data, err := savevalue.Encode(p.value)
	if err != nil {
		return savefile.Save{}, err
	}
	run, err := a.encodeRun(p.value)
	return savefile.Save{Data: string(data), Run: run}, err
}
