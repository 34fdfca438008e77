//go:build nographics

package app

import (
	"errors"
	"image/color"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/sim"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/schedule"
	"github.com/evenstep/evenstep/world"
)

// This file takes the place of the window, the assets, the audio and the drawing in a
// build for a server.

func (a *App) runWindow(bool, *schedule.Schedule) error {
	return a.end(errors.New("app: a build with the tag nographics cannot open a window"))
}

func withHeadlessHint(err error) error { return errors.Join(err, errors.New("use -headless")) }

type media struct{}

func newMedia(Config) *media { return new(media) }

func (*media) load(string)                {}
func (*media) pollAssets()                {}
func (*media) play(sim.Effect)            {}
func (*media) follow(*sim.Effects)        {}
func (*media) endTick()                   {}
func (*media) setFullscreen(bool)         {}
func (*media) isFullscreen() bool         { return false }
func (*media) beginTransition(Transition) {}
func (*media) close()                     {}

func (*media) waitForAssets() error {
	return errors.New("app: a build with the tag nographics loads no assets")
}

// Canvas has the parts of the usual one that name no type of Ebitengine, so that a Draw
// method which uses only those still compiles. Draw is never called.
type Canvas struct {
	Frame     evenstep.Frame
	Rewinding bool
	noDrawing
}

type noDrawing struct{}

func (noDrawing) Progress() float64                                             { return 1 }
func (noDrawing) Rect(motion.Rect, color.RGBA)                                  {}
func (noDrawing) Text(string, motion.Vec, float64, color.RGBA)                  {}
func (noDrawing) AlignedText(string, motion.Vec, ui.Align, float64, color.RGBA) {}
func (noDrawing) Label(ui.Label, motion.Vec)                                    {}
func (noDrawing) Hint(string)                                                   {}
func (noDrawing) Clip(motion.Rect, func())                                      {}
func (noDrawing) Touchscreen() bool                                             { return false }
func (noDrawing) KeyName(input.Control) string                                  { return "" }
func (noDrawing) ControlName(input.Action) string                               { return "" }
func (noDrawing) PlayerControlName(int, input.Action) string                    { return "" }
func (noDrawing) Sprite(world.Look, motion.Vec)                                 {}
func (noDrawing) ScreenPos(world.ID) motion.Vec                                 { return motion.Vec{} }
func (noDrawing) DrawLayers(int, int)                                           {}
func (noDrawing) DrawGhost(*App, float64, func(world.Sprite) bool)              {}
func (noDrawing) DrawApp(*App)                                                  {}
