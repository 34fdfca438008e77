package app

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"log"
	"maps"
	"math/rand/v2"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/ebitenloop"
	"github.com/evenstep/evenstep/input"
)

// Config sets up an [App]. The zero value works.
type Config struct {
	Title         string // of the window; it also tells this game's recordings from others'
	Width, Height int    // of the picture; 0 means 640 by 480
	PixelArt      bool   // draw images with hard pixels

	FPS     float64 // the cap; 0 means none
	NoVsync bool
	Clock   evenstep.Config

	// VariableStep gives each frame one tick, as long as the frame. Constant speeds
	// stay right, but collisions differ between machines.
	VariableStep bool

	// PauseUnfocused stops time while the window does not have the focus.
	PauseUnfocused bool

	Bindings input.Bindings          // added to those of package ui, or in their place
	States   map[string]func() State // for [App.State]
	Seed     uint64                  // of [App.Rand]; 0 means a new one in each run

	// Settings is whatever else a run starts from, such as a difficulty. It is recorded,
	// so read it through [App.Settings].
	Settings string

	// Script is the input that -headless and [New] play. Its times are game time.
	Script []input.Event

	// Assets holds images, fonts and sounds, which are named by their paths in it and
	// loaded in the background when first used.
	Assets  fs.FS
	Sheets  map[string]image.Point // the size of a cel, for each image that is a sprite sheet
	Preload []string               // loaded behind a progress bar, before the first tick

	// Warn is told, once, of each thing that the game goes on without: an asset that
	// cannot be loaded, or sound. Nil means log.Print.
	Warn func(error)
}

const defaultTitle = "Evenstep"

func (c Config) withDefaults() (Config, error) {
	c.Title, c.Width, c.Height = cmp.Or(c.Title, defaultTitle), cmp.Or(c.Width, 640), cmp.Or(c.Height, 480)
	c.Clock.TickRate = cmp.Or(c.Clock.TickRate, 60)
	c.Seed = cmp.Or(c.Seed, rand.Uint64())
	bindings := ui.Bindings()
	maps.Copy(bindings, c.Bindings)
	c.Bindings = bindings
	if c.Warn == nil {
		c.Warn = func(err error) { log.Print(err) }
	}
	_, err := ebitenloop.New(c.window())
	for path, cel := range c.Sheets {
		if cel.X <= 0 || cel.Y <= 0 {
			err = errors.Join(err, fmt.Errorf("app: Sheets[%q] is %v; want a size above 0", path, cel))
		}
	}
	return c, err
}

func (c Config) window() ebitenloop.Config {
	return ebitenloop.Config{
		Clock: c.Clock, FPS: c.FPS, NoVsync: c.NoVsync, PauseUnfocused: c.PauseUnfocused,
		Title: c.Title, Width: c.Width, Height: c.Height,
	}
}
