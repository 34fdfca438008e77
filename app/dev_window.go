//go:build !js && !nographics

package app

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/dev"
	"github.com/evenstep/evenstep/ebitenloop"
	"github.com/evenstep/evenstep/internal/devwindow"
)

// devWindow joins a dev session to the window's keys, place, sound and canvas.
type devWindow struct {
	*devGame
	window     *devwindow.Window
	frames     int // that have been drawn
	landed     bool
	focusedFor int // frames
}

// adjustWindow keeps a new build from taking the focus from the editor.
func (g *devGame) adjustWindow(config *ebitenloop.Config) {
	config.PauseUnfocused = false // a loop is watched from the editor, so only live play pauses
	if last := g.host.Plan.Window; last != nil {
		config.Options = &ebiten.RunGameOptions{InitUnfocused: !last.Focused}
	}
	ebiten.SetWindowClosingHandled(true)
}

func (g *devGame) isPaused() bool { return !g.Running() }

func (g *devGame) wrapGame(game ebitenloop.Game) ebitenloop.Game {
	w := &devWindow{devGame: g, window: devwindow.Prepare(g.host.Host)}
	painter := &devPainter{game: g}
	return ebitenloop.Game{
		Input: func() error {
			if err := w.guard(w.beginFrame); err != nil {
				return err
			}
			return w.Guard(game.Input)
		},
		Tick: func(tick evenstep.Tick) error { return w.Guard(func() error { return game.Tick(tick) }) },
		Update: func(frame evenstep.Frame) error {
			defer w.EndFrame()
			return w.Guard(func() error { return game.Update(frame) })
		},
		Draw: func(screen *ebiten.Image, frame evenstep.Frame) {
			_ = w.Guard(func() error {
				game.Draw(screen, frame)
				return nil
			})
			w.frames++
		},
		Viewport: game.Viewport,
		DrawWindow: func(window ebiten.FinalScreen, place ebiten.GeoM) {
			game.DrawWindow(window, place)
			painter.draw(window, place)
		},
	}
}

func (w *devWindow) beginFrame() error {
	const catchUpPerFrame = 50 * time.Millisecond
	if ebiten.IsWindowBeingClosed() {
		return evenstep.ErrQuit
	}
	w.window.Frame()
	w.Poll()
	for _, command := range w.commands() {
		if err := w.Do(command); err != nil {
			return err
		}
	}
	if err := w.CatchUp(catchUpPerFrame); err != nil || w.CatchingUp() {
		return err
	}
	if w.muted {
		w.muted = false
		w.watchers = w.listWatchers() // now with blending
		if err := w.showLanding(); err != nil {
			return err
		}
	}
	if w.started && w.landed && w.media.assets.Progress() == 1 {
		w.Ready() // a frame has been drawn, so the window is there and Draw works
	}
	w.landed = w.started && w.frames > 0
	if audio := &w.media.audio; audio.Paused != !w.Running() {
		audio.Paused = !w.Running()
		w.media.endTick()
	}
	return nil
}

// commands returns what the player has asked for in this frame. The keys and the click that switch
// windows ask for nothing.
func (w *devWindow) commands() (commands []dev.Command) {
	const settled = 5 // frames
	focused := ebiten.IsFocused()
	if !focused && w.focusedFor > settled {
		commands = append(commands, dev.Leave)
	}
	w.focusedFor++
	if !focused {
		w.focusedFor = 0
	}
	switching := ebiten.IsKeyPressed(ebiten.KeyAlt) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if command, ok := commandOf(key, ebiten.IsKeyPressed(ebiten.KeyShift)); ok && !switching {
			commands = append(commands, command)
		}
	}
	pressed := w.focusedFor > settled && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	for _, pad := range ebiten.AppendGamepadIDs(nil) {
		pressed = pressed || len(inpututil.AppendJustPressedGamepadButtons(pad, nil)) > 0
	}
	if pressed || len(inpututil.AppendJustPressedTouchIDs(nil)) > 0 {
		commands = append(commands, dev.GoOn)
	}
	return commands
}

func commandOf(key ebiten.Key, shift bool) (dev.Command, bool) {
	switch key {
	case ebiten.KeyEscape:
		return dev.CutShort, true
	case ebiten.KeyF5:
		if shift {
			return dev.ClearMark, true
		}
		return dev.SetMark, true
	case ebiten.KeyF6:
		return dev.ToggleLoop, true
	case ebiten.KeyF7:
		return dev.KeepRecording, true
	case ebiten.KeyF8:
		return dev.FromLastSave, true
	case ebiten.KeyF9:
		return dev.StartAfresh, true
	case ebiten.KeyF2, ebiten.KeyF3, ebiten.KeyF4, ebiten.KeyF11, ebiten.KeyPrintScreen, // the overlay's and the window's
		ebiten.KeyShift, ebiten.KeyShiftLeft, ebiten.KeyShiftRight, ebiten.KeyControl, ebiten.KeyControlLeft, ebiten.KeyControlRight:
		return 0, false
	}
	return dev.GoOn, true
}
