//go:build !nographics

package app

import (
	"bytes"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/ebitenloop"
	"github.com/evenstep/evenstep/motion"
)

// watching is a playback that has the window, the assets and the sound of a game, while that
// game stands still. Its failures do not end the game.
type watching struct {
	game, shown *App
	controls    *viewerControls
	frame       evenstep.Frame // the playback's latest
	failure     error          // that it cannot go on from
	onClose     func(failed bool)

	ownMedia    *media // silent; the playback has it back when it closes
	resumeAudio func()
}

func (a *App) startWatching(request *watchRequest) (*watching, error) {
	config := a.config
	config.Network, config.Record, config.Preload, config.VariableStep = Network{}, nil, nil, false
	config.Replay = bytes.NewReader(request.recording)
	shown, err := newSeekableApp(config, request.first)
	if err != nil {
		return nil, err
	}
	w := &watching{game: a, shown: shown, controls: newViewer(shown), onClose: request.onClose, ownMedia: shown.media}
	shown.timeline.StayOpen = true
	shown.blends = true
	shown.effects.Groups = slices.Clone(a.effects.Groups) // the player's volumes
	shown.media = a.media
	w.resumeAudio = a.media.audio.SetAside()
	a.media.transition.end()
	a.media.canvas.app = shown
	return w, nil
}

// update plays a frame on the playback's own clock, whose tick rate is the recording's. It
// reports whether the viewer is still open.
func (w *watching) update(frame evenstep.Frame) (open bool) {
	if w.failure != nil {
		return false
	}
	err := catchPanic(func() error { return w.play(frame) })
	if err != nil && !errors.Is(err, evenstep.ErrQuit) {
		w.game.config.Warn(fmt.Errorf("app: the playback in the viewer failed: %w", err))
		w.failure = catchPanic(func() error { return w.shown.timeline.EndAtFailure(err) })
		return w.failure == nil
	}
	return err == nil
}

func (w *watching) play(frame evenstep.Frame) error {
	shown := w.shown
	if err := shown.start(); err != nil {
		return err
	}
	shown.loop.Clock().SetPaused(w.controls.isPaused())
	shown.keepStep()
	return shown.headless.Simulate(evenstep.Game{Tick: shown.fixedTick, Update: func(frame evenstep.Frame) error {
		w.frame = frame
		if err := w.controls.update(frame); err != nil {
			return err
		}
		return shown.update(frame)
	}}, frame.RealDelta)
}

func (w *watching) draw(screen *ebiten.Image) {
	w.failure = catchPanic(func() error {
		w.shown.draw(screen, w.frame)
		return nil
	})
}

func (w *watching) close() {
	a := w.game
	w.shown.media = w.ownMedia
	a.media.canvas.app = a
	w.resumeAudio()
	a.media.follow(a.effects)
	if err := errors.Join(w.failure, catchPanic(w.shown.Close)); err != nil {
		a.config.Warn(fmt.Errorf("app: in the viewer: %w", err))
	}
	w.onClose(w.failure != nil)
}

// catchPanic turns a panic into an error, with the stack trace after its first line.
func catchPanic(part func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n\n%s", cause, debug.Stack())
		}
	}()
	return part()
}

// watchHost gives a game's window to the viewer whenever [App.Watch] asks for that.
type watchHost struct {
	app      *App
	window   *ebitenloop.Loop
	watching *watching // nil while the game has the window
}

func (h *watchHost) wrap(game ebitenloop.Game) ebitenloop.Game {
	wrapped := game
	wrapped.Input = func() error {
		h.openIfAsked()
		if h.watching == nil {
			return game.Input()
		}
		h.window.Clock().SetPaused(true)
		h.app.pollFullscreenKey()
		return nil
	}
	wrapped.Update = func(frame evenstep.Frame) error {
		if h.watching != nil {
			return h.update(frame)
		}
		return game.Update(frame)
	}
	wrapped.Draw = func(screen *ebiten.Image, frame evenstep.Frame) {
		if h.watching == nil {
			game.Draw(screen, frame)
		} else {
			h.watching.draw(screen)
		}
	}
	wrapped.Viewport = func(window motion.Rect) motion.Rect {
		if h.watching == nil {
			return game.Viewport(window)
		}
		return h.watching.controls.viewportIn(window)
	}
	wrapped.DrawWindow = func(window ebiten.FinalScreen, place ebiten.GeoM) {
		if h.watching == nil {
			game.DrawWindow(window, place)
		} else {
			h.watching.controls.drawWindow(window, place)
		}
	}
	return wrapped
}

// openIfAsked waits until the game has been drawn once, since the two share a canvas.
func (h *watchHost) openIfAsked() {
	a := h.app
	request := a.toWatch
	if request == nil || !a.started || a.media.canvas.app == nil {
		return
	}
	a.toWatch = nil
	w, err := a.startWatching(request)
	if err != nil {
		a.config.Warn(fmt.Errorf("app: cannot open the viewer: %w", err))
		request.onClose(true)
		return
	}
	w.controls.viewer.NoteDevice(a.Input)
	h.watching = w
	h.window.MirrorInput(w.controls.input)
}

func (h *watchHost) update(frame evenstep.Frame) error {
	a := h.app
	a.readFrameInput(frame) // in a paused frame, so the game's ticks learn only of what is released
	if h.watching.update(frame) && !a.interrupted.Load() {
		return nil
	}
	h.window.MirrorInput(nil)
	h.watching.close()
	h.watching = nil
	return nil
}
