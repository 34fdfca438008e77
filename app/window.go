//go:build !nographics

package app

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/ebitenloop"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/profile"
	"github.com/evenstep/evenstep/schedule"
)

// Wrap is [Run] for a program that starts Ebitengine itself, as on Android and iOS. Hand
// the result to mobile.SetGame or ebiten.RunGame. The states' Exit hooks run when the game
// quits or fails, but not when the system ends it, so save as you go.
func Wrap(config Config, first State) (ebiten.Game, error) {
	a, err := newWindowApp(config, first)
	if err != nil {
		return nil, err
	}
	window, game, err := a.prepareWindow(false, nil)
	if err != nil {
		return nil, a.end(err)
	}
	return window.Wrap(game)
}

// runWindow plays in a window, under a schedule if that is not nil.
func (a *App) runWindow(overlay bool, frames *schedule.Schedule) error {
	if monitor := ebiten.Monitor(); monitor != nil && a.config.WindowScale == 0 {
		a.config.WindowScale = a.config.windowScaleFor(image.Pt(monitor.Size()))
	}
	window, game, err := a.prepareWindow(overlay, frames)
	if err != nil {
		return a.end(err)
	}
	err = a.end(window.Run(game))
	failed := err != nil && !errors.Is(err, evenstep.ErrQuit)
	if a.page != nil {
		a.page.End(failed)
	}
	if !failed {
		return cmp.Or(a.SaveError(), err) // no window is left to tell of a write in an Exit hook
	}
	return err
}

// windowScaleFor returns the largest scale at which the window takes up to three quarters of
// a monitor's width and height. Smooth art gains less from its size, and gets half.
func (c *Config) windowScaleFor(monitor image.Point) int {
	room := monitor.Div(2)
	if c.PixelArt {
		room = monitor.Mul(3).Div(4)
	}
	return max(min(room.X/c.Width, room.Y/c.Height, maxWindowScale), 1)
}

// prepareWindow makes a window the app's driver, and returns the game for it to run.
func (a *App) prepareWindow(overlay bool, frames *schedule.Schedule) (*ebitenloop.Loop, ebitenloop.Game, error) {
	devices := a.Input
	var viewer *viewerControls
	if a.playback != nil {
		viewer = newViewer(a)
		devices = viewer.input
	}
	window, err := a.newWindow(devices, overlay, frames)
	if err != nil {
		return nil, ebitenloop.Game{}, err
	}
	a.loop = window
	a.blends = true
	a.media.audio.Enabled = true
	a.media.windowed = true
	if a.config.Fullscreen && runtime.GOOS != "js" { // a browser would refuse
		a.media.setFullscreen(true)
	}

	dev, _ := a.dev.(devWindowDriver)

	// Ebitengine calls the game on a goroutine of its own, where a panic ends the process
	// and runs none of the caller's deferred calls. So each callback closes the app itself.
	game := ebitenloop.Game{
		Input: func() error {
			return a.endOnFailure(func() error {
				a.pollFullscreenKey()
				err := a.startOnceLoaded(viewer.isPaused() || a.isCovered() || dev != nil && dev.isPaused())
				a.keepStep()
				return err
			})
		},
		Tick: func(tick evenstep.Tick) error {
			return a.endOnFailure(func() error { return a.fixedTick(tick) })
		},
		Update: func(frame evenstep.Frame) error {
			return a.endOnFailure(func() error {
				if err := viewer.update(frame); err != nil {
					return err
				}
				return a.update(frame)
			})
		},
		Draw: func(screen *ebiten.Image, frame evenstep.Frame) {
			_ = a.endOnFailure(func() error {
				a.draw(screen, frame)
				return nil
			})
		},
		Viewport:   a.viewport,
		DrawWindow: a.media.canvas.drawWindow,
	}
	if viewer != nil {
		game.Viewport, game.DrawWindow = viewer.viewportIn, viewer.drawWindow
	} else {
		game = (&watchHost{app: a, window: window}).wrap(game)
	}
	if a.page != nil {
		game = (&pageHost{app: a}).wrap(game)
	}
	if dev != nil {
		game = dev.wrapGame(game)
	}
	return window, game, nil
}

// viewport returns the part of the window that is left for the screen, in device-independent
// pixels. It does not depend on the top state, so the picture stays put when a menu opens.
func (a *App) viewport(window motion.Rect) motion.Rect {
	if canvas := &a.media.canvas; canvas.app == nil || !canvas.Touchscreen() {
		return window
	}
	return a.touch.viewportIn(window, &a.config)
}

// devWindowDriver is a [devDriver] in a build that has a window.
type devWindowDriver interface {
	adjustWindow(*ebitenloop.Config)
	wrapGame(ebitenloop.Game) ebitenloop.Game
	isPaused() bool
}

func (a *App) newWindow(devices *input.Input, overlay bool, frames *schedule.Schedule) (*ebitenloop.Loop, error) {
	a.Profiler = profile.New(nil)
	c := a.config
	a.media.canvas.overlay = &ebitenloop.Overlay{Shown: overlay, Collision: &a.media.canvas.showsCollision}
	config := ebitenloop.Config{
		Clock: c.Clock, FPS: c.FPS, NoVsync: c.NoVsync, PauseUnfocused: c.PauseUnfocused,
		Title: c.Title, Width: c.Width, Height: c.Height, WindowScale: c.WindowScale, WholePixels: c.WholePixels,
		Input: devices, Profiler: a.Profiler, Overlay: a.media.canvas.overlay,
	}
	if runtime.GOOS == "js" && c.Title == defaultTitle {
		config.Title = "" // the page's own title, which is the folder's name, says more
	}
	if dev, ok := a.dev.(devWindowDriver); ok {
		dev.adjustWindow(&config)
	}
	window, err := ebitenloop.New(config)
	if err != nil || frames == nil {
		return window, err
	}
	return window, window.SetSchedule(*frames)
}

// startOnceLoaded holds the clock until [Config.Preload] has loaded.
func (a *App) startOnceLoaded(paused bool) error {
	loading := !a.started && a.media.assets.Progress() < 1
	a.loop.Clock().SetPaused(loading || paused)
	if loading {
		return nil
	}
	return a.start()
}

// setFullscreen does nothing with no window.
func (m *media) setFullscreen(on bool) {
	if m.windowed && canGoFullscreen() {
		ebiten.SetFullscreen(on)
	}
}

// pollFullscreenKey lets F11 switch fullscreen, unless a browser or the game has a use for it.
func (a *App) pollFullscreenKey() {
	if runtime.GOOS == "js" || !inpututil.IsKeyJustPressed(ebiten.KeyF11) {
		return
	}
	for _, controls := range a.Input.Bindings() {
		if slices.Contains(controls, input.KeyF11) {
			return
		}
	}
	a.media.setFullscreen(!ebiten.IsFullscreen())
}

// withHeadlessHint tells a user of the flags what to do when there is no display.
func withHeadlessHint(err error) error {
	if errors.Is(err, ebitenloop.ErrNoWindow) {
		return fmt.Errorf("%w\nwith no display, use -headless", err)
	}
	return err
}
