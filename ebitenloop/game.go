package ebitenloop

import (
	"errors"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/motion"
)

// Game holds the parts of a game, in the order in which a frame calls them. Any
// of them may be nil. They mean what they do in [evenstep.Game], and end the game
// cleanly by returning [evenstep.ErrQuit].
//
// Ebitengine's inpututil is right in Input and Update, which run once a frame.
// It is wrong in Tick, which may run twice in a frame or not at all: there, read
// the actions of [Config.Input].
type Game struct {
	Input  func() error
	Tick   func(evenstep.Tick) error
	Update func(evenstep.Frame) error
	Draw   func(screen *ebiten.Image, frame evenstep.Frame)

	// Viewport returns the part of the window that the screen is fitted into, which leaves the
	// rest free for DrawWindow. Both rectangles are in device-independent pixels. If it is nil,
	// or returns an empty rectangle, the screen has the whole window. Read the pointer from
	// [Config.Input], since ebiten.CursorPosition does not allow for a viewport.
	Viewport func(window motion.Rect) motion.Rect `walk:"unchecked"`

	// DrawWindow draws on the window once the screen is on it, and so can reach the border round
	// the screen. Place takes the screen's coordinates to the window's pixels.
	DrawWindow func(window ebiten.FinalScreen, place ebiten.GeoM) `walk:"unchecked"`

	// State, if not nil, points to the game's state. Draw sees the fields in it that
	// have the tags of package blend between their last two ticks.
	State any `walk:"unchecked"`
}

// accept checks a game, sets up its blending, and asks Ebitengine for one Update a frame.
func (l *Loop) accept(g Game) error {
	if g.Input == nil && g.Tick == nil && g.Update == nil && g.Draw == nil {
		return errors.New("ebitenloop: the Game has no parts; set at least one of its functions")
	}
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return l.blendState(g.State)
}

// Run opens the window and plays the game until it quits, it fails or the window
// is closed. Call it once, from the main goroutine.
func (l *Loop) Run(game Game) error {
	if err := l.accept(game); err != nil {
		return err
	}
	ebiten.SetWindowSize(l.config.windowSize(monitorDensity()))
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return l.open(newRunner(l, game))
}

// runner is the ebiten.Game that plays a [Game], with one Update a frame.
type runner struct {
	loop       *Loop
	step       evenstep.Game
	draw       func(*ebiten.Image, evenstep.Frame)
	viewport   func(motion.Rect) motion.Rect
	drawWindow func(ebiten.FinalScreen, ebiten.GeoM)

	outsideWidth float64 // of the window, in device-independent pixels
}

func newRunner(l *Loop, game Game) *runner {
	return &runner{loop: l, draw: game.Draw, viewport: game.Viewport, drawWindow: game.DrawWindow, step: evenstep.Game{
		Input: game.Input,
		Tick:  l.withBlendTick(game.Tick),
		Update: func(frame evenstep.Frame) error {
			l.frame = frame
			if game.Update == nil {
				return nil
			}
			return game.Update(frame)
		},
	}}
}

func (r *runner) Update() error {
	l := r.loop
	l.opened = true
	l.cap.waitForFrame()
	if err := l.devices.poll(l.focus.lost()); err != nil {
		return err
	}
	if l.beginFrame() {
		return l.core.Step(r.step)
	}
	l.core.DiscardElapsed()
	return l.core.Simulate(r.step, 0)
}

func (r *runner) Draw(screen *ebiten.Image) {
	r.loop.cap.waitForFrame()
	if r.draw != nil {
		scope := r.loop.config.Profiler.Scope("draw")
		r.loop.drawBlended(func() { r.draw(screen, r.loop.frame) })
		scope.End()
	}
	r.loop.cap.frameDrawn()
}

func (r *runner) Layout(outsideWidth, _ int) (width, height int) {
	r.outsideWidth = float64(outsideWidth)
	return r.loop.config.Width, r.loop.config.Height
}
