package engine

import (
	"cmp"
	"errors"
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/internal/devlink"
	"github.com/evenstep/evenstep/internal/devwindow"
	"github.com/evenstep/evenstep/internal/rerun/session"
	"github.com/evenstep/evenstep/internal/rerun/tape"
)

// devWindow runs a game under `evenstep dev`. It catches up, pauses, and then lets the player go on.
// Catching up takes place in the window, since the game's images must be drawn.
type devWindow struct {
	playback
	devControls
	dev    *session.Resumer
	window *devwindow.Window

	target        int64
	landed, ready bool
	running       bool // the steps of this frame are the player's
	committed     bool
}

// runDev returns only if the player has made the game quit, or the window has failed.
func (e *Engine) runDev(dev *session.Resumer, options *ebiten.RunGameOptions) error {
	w := &devWindow{playback: playback{Engine: e}, dev: dev, target: dev.Landing()}
	w.devControls = newDevControls(e.insides, dev.Plan.Why)
	w.paused = !dev.Fresh()
	own := *cmp.Or(options, new(ebiten.RunGameOptions))
	if last := dev.Plan.Window; last != nil {
		own.InitUnfocused = !last.Focused
	}
	w.window = devwindow.Prepare(dev.Host)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetRunnableOnUnfocused(true) // so that it answers dev
	e.session.SetSound(true, true)
	err := e.insides.RunWindow(w, &own)
	if e.err == nil {
		return err
	}
	dev.Quit()
	return nil
}

func (w *devWindow) Layout(int, int) (int, int) { return 0, 0 } // LayoutF takes its place

// LayoutF begins a frame. Only here does the game start or stop, so that a tape has whole frames.
func (w *devWindow) LayoutF(width, height float64) (float64, float64) {
	w.hear()
	running := w.ready && !w.paused && !w.held
	if running && !w.running {
		w.dev.GoOn()
	}
	w.running = running
	w.session.SetSound(!running, !w.landed)
	if running {
		w.dev.Guard(func() { width, height = w.layout(width, height) })
		w.offscreen = resized(w.offscreen, ceil(width, height))
	} else if w.offscreen != nil {
		size := w.offscreen.Bounds().Size()
		width, height = float64(size.X), float64(size.Y)
	}
	return width, height
}

func (w *devWindow) Update() error {
	w.readControls()
	if !w.running {
		return nil
	}
	w.dev.Guard(func() { _ = w.update() }) // it is kept in w.err
	if w.err != nil && !errors.Is(w.err, ebiten.Termination) {
		w.fail(w.err.Error())
	}
	if w.err == nil && !w.committed {
		w.committed = true
		w.why = ""
		w.check(w.dev.Commit())
	}
	return w.err
}

func (w *devWindow) fail(cause string) {
	w.dev.Fail(cause)
	w.session.Stop(session.Outcome{})
}

func (w *devWindow) Draw(screen *ebiten.Image) {
	screen.Fill(color.Black) // Ebitengine passes over the final screen of a frame that draws nothing
	w.window.Frame()
	switch {
	case w.running:
		w.dev.Guard(func() { w.run(tape.Draw) })
	case !w.landed:
		w.catchUp()
	case !w.ready: // the landing is on the screen
		w.ready = true
		w.check(w.dev.Land())
		w.dev.Send(devlink.Message{Kind: devlink.Ready, Tick: w.session.Tick(), Fresh: w.dev.Fresh()})
	}
}

// catchUp plays kept steps for one of the window's frames.
func (w *devWindow) catchUp() {
	const shownTicks = 8 // before the landing; earlier frames do not reach the screen
	start := time.Now()
	for frames := 0; !w.landed && frames < 10*maxFrames && time.Since(start) < maxPlayTime; {
		if w.arrived() {
			w.landed, w.target = true, w.session.Tick()
			break
		}
		switch kind, _ := w.session.Next(); {
		case kind == tape.Update && w.dev.Plan.EachTick:
			w.reportProgress()
		case kind == tape.Draw:
			frames++
			w.insides.Discard(w.offscreen, ebiten.IsScreenClearedEveryFrame() && w.session.Tick() < w.target-shownTicks)
		}
		w.dev.Guard(w.step)
		if errors.Is(w.err, ebiten.Termination) {
			w.fail("it quits in that tick")
		} else if w.err != nil {
			w.fail(w.err.Error())
		}
	}
	if w.offscreen != nil {
		w.insides.Discard(w.offscreen, false)
	}
	if !w.dev.Fresh() {
		w.reportProgress()
	}
}

func (w *devWindow) arrived() bool {
	if w.dev.Fresh() || w.ended() {
		return true
	}
	kind, _ := w.session.Next()
	return w.session.Tick() >= w.target && (kind == tape.Layout || kind == tape.Update)
}

func (w *devWindow) reportProgress() {
	w.dev.Send(devlink.Message{Kind: devlink.Progress, Tick: w.session.Tick(), Total: w.target})
}

func (w *devWindow) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, geoM ebiten.GeoM) {
	_, hasFinal := w.game.(ebiten.FinalScreenDrawer)
	if hasFinal && w.running {
		w.dev.Guard(func() { w.drawFinal(screen.Bounds().Size(), w.finalScreen, w.offscreen, geoM) })
	}
	if w.final != nil {
		screen.DrawImage(w.final, nil)
	} else if w.offscreen != nil {
		ebiten.DefaultDrawFinalScreen(screen, w.offscreen, geoM)
	}
	w.drawPanel(screen)
}
