package app

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"log"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/internal/savefile"
	"github.com/evenstep/evenstep/save"
)

// Config sets up an [App]. The zero value works.
type Config struct {
	Title         string // of the window or the tab; it also tells this game's recordings from others'
	Width, Height int    // of the screen; 0 means 640 by 480
	PixelArt      bool   // draw images with hard pixels

	// WholePixels scales the screen by a whole number, with a black border, so that its pixels
	// are all one size. Read the pointer from [Scene.Input], which allows for the border.
	// On a dense display, such as a phone's, the scale is whole only if that is within a tenth
	// of the largest that fits.
	WholePixels bool

	// WindowScale opens the window at that many times Width and Height, up to 64. 0 chooses
	// by the monitor's size.
	WindowScale int

	// Fullscreen starts the game so on a desktop, where F11 switches it unless the game binds
	// that key. See [App.SetFullscreen].
	Fullscreen bool

	FPS     float64 // the cap; 0 means none
	NoVsync bool
	Clock   evenstep.Config

	// VariableStep gives each frame one tick, as long as the frame. Constant speeds
	// stay right, but collisions differ between machines.
	VariableStep bool

	// PauseUnfocused stops time while the window does not have the focus.
	PauseUnfocused bool

	// Players is how many can play at one machine, up to 4; 0 means 1. See [Scene.Player]. They
	// join by the action [input.Join], which is Start and each Shift unless Bindings has it.
	Players int

	// Network, if set, plays the game as a match, with one player at each machine. [Main] sets it from its flags.
	Network Network

	Bindings input.Bindings          // added to those of package ui, or in their place
	States   map[string]func() State // for [App.State]
	Seed     uint64                  // of [App.Rand]; 0 means a new one in each run

	Theme         ui.Theme      // of every widget; its font is that of [Canvas.Text] too
	TouchControls TouchControls // drawn over the game on a touch screen

	// Settings is whatever else a run starts from, such as a difficulty. It is recorded,
	// so read it through [App.Settings].
	Settings string

	// Save is where [App.WriteSave] keeps the player's save, which [App.ReadSave] reads. A
	// playback, -headless and [New] never touch the slot.
	Save save.Slot

	// Slots names more slots beside Save, such as "options", for [App.ReadSlot] and [App.WriteSlot].
	Slots []string

	// Saved is a save to start from in place of the slots', as a test or a server needs. It is
	// what [App.Saved] returned, a slot's file, or the JSON of a value. It is recorded.
	Saved []byte

	// NoSaveNotice stops the window from telling the player of trouble with a save. Set it if
	// the game shows [App.SaveError] itself.
	NoSaveNotice bool

	// NoReportButton stops a browser's page from showing its button for the run's recording. Set it
	// if the game's own menu has [App.DownloadRecording]. A failure still offers the recording.
	NoReportButton bool

	// Script is the input that -headless and [New] play. Its times are game time.
	Script []input.Event

	// Assets holds images, fonts and sounds, which are named by their paths in it and
	// loaded in the background when first used.
	Assets  fs.FS
	Sheets  map[string]image.Point // the size of a frame, for each image that is a sprite sheet
	Preload []string               // loaded behind a progress bar, before the first tick

	// SheetGaps is for those of the Sheets that have room round their frames.
	SheetGaps map[string]SheetGap

	// Warn is told, once, of each thing that the game goes on without: an asset that
	// cannot be loaded, sound, or a save or an [App.Effect] that failed. It is also told the first
	// error of a state's World. Nil means log.Print.
	Warn func(error)

	// Record, if not nil, gets a recording of the run, as the file of -record does. The
	// recording is whole once the app has ended, or after [App.StopRecording].
	Record io.Writer

	// Replay, if not nil, is a recording to play back and check, as -replay does. It gives
	// the seed, the settings, the saves, the tick rate and the input.
	Replay io.Reader
}

// SheetGap is the room round the frames of a sprite sheet, in pixels.
type SheetGap struct {
	Margin  int // above the first row, and to the left of the first column
	Spacing int // between frames
}

const defaultTitle = "Evenstep"

func (c Config) withDefaults() (Config, error) {
	c.Title = cmp.Or(c.Title, defaultTitle)
	c.Width = cmp.Or(c.Width, 640)
	c.Height = cmp.Or(c.Height, 480)
	c.Clock.TickRate = cmp.Or(c.Clock.TickRate, 60)
	c.Seed = cmp.Or(c.Seed, rand.Uint64())
	bindings := input.Bindings{}
	for _, action := range c.TouchControls.actions() {
		bindings[action] = nil // so that a playback, which has no touch controls, lists the same actions
	}
	c.Players = cmp.Or(c.Players, 1)
	if c.Players > 1 {
		bindings[input.Join] = []input.Control{input.PadStart, input.KeyShiftLeft, input.KeyShiftRight}
	}
	maps.Copy(bindings, ui.Bindings())
	maps.Copy(bindings, c.Bindings)
	c.Bindings = bindings
	if c.Warn == nil {
		c.Warn = func(err error) { log.Print(err) }
	}
	return c, c.validate()
}

const maxWindowScale = 64

func (c Config) validate() error {
	const maxSide = 16384 // pixels, of the largest texture that common GPUs have
	_, err := evenstep.NewLoop(evenstep.LoopConfig{Clock: c.Clock, FPS: c.FPS})
	err = errors.Join(err, check.Range("app: Width", float64(c.Width), 1, maxSide), check.Range("app: Height", float64(c.Height), 1, maxSide))
	err = errors.Join(err, c.Theme.Validate(), c.TouchControls.validate(), c.validateSlots())
	err = errors.Join(err, check.Range("app: WindowScale", float64(c.WindowScale), 0, maxWindowScale))
	err = errors.Join(err, check.Range("app: Players", float64(c.Players), 1, input.MaxPlayers))
	if c.VariableStep && (c.Record != nil || c.Replay != nil) {
		err = errors.Join(err, errors.New("app: a game with VariableStep cannot be recorded or played back, since its ticks differ in every run"))
	}
	for path, gap := range c.SheetGaps {
		field := fmt.Sprintf("app: SheetGaps[%q]", path)
		err = errors.Join(err, check.Range(field+".Margin", float64(gap.Margin), 0, maxSide), check.Range(field+".Spacing", float64(gap.Spacing), 0, maxSide))
		if _, ok := c.Sheets[path]; !ok {
			err = errors.Join(err, fmt.Errorf("%s is set, and Sheets lacks that image; want the size of its frames there", field))
		}
	}
	for path, frame := range c.Sheets {
		if frame.X <= 0 || frame.Y <= 0 {
			err = errors.Join(err, fmt.Errorf("app: Sheets[%q] is %v; want a size above 0", path, frame))
		}
	}
	return err
}

// slot returns where the slot with that name is kept.
func (c Config) slot(name string) savefile.Slot {
	slot := savefile.Slot(c.Save)
	slot.Name = cmp.Or(name, slot.Name)
	return slot
}

func (c Config) validateSlots() error {
	taken := []string{strings.ToLower(c.slot(mainSlot).FullName())} // some systems ignore case
	for _, name := range c.Slots {
		if name == mainSlot || slices.Contains(taken, strings.ToLower(name)) {
			return fmt.Errorf("app: Slots has %q; want names that differ from each other and from that of Save", name)
		}
		if err := (savefile.Slot{Game: "any", Name: name}).Validate(); err != nil {
			return fmt.Errorf("app: Slots: %w", err)
		}
		taken = append(taken, strings.ToLower(name))
	}
	return nil
}
