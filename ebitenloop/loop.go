package ebitenloop

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/blend"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/blendtag"
	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/profile"
	"github.com/evenstep/evenstep/schedule"
)

// Config sets up a [Loop]. The zero value runs 60 ticks a second under vsync.
type Config struct {
	// Clock sets the tick rate and the frame limit. A TickRate of 0 means
	// ebiten.TPS(), which is 60 unless the game has set it. [Loop.RunEbiten] also
	// takes up a call of ebiten.SetTPS that comes after New.
	Clock evenstep.Config

	FPS  float64           // the cap on frames a second; 0 means none
	Mode evenstep.PaceMode // how the cap waits

	NoVsync  bool // start with vsync off
	NoSmooth bool // do not smooth frame times under vsync

	// PauseUnfocused stops time while the window is minimised or has lost the
	// focus. By default the game plays on, at its right speed. A hidden browser
	// tab always stops time. Play resumes with no jump.
	PauseUnfocused bool

	// Width and Height are the size of the screen in [Loop.Run]; 0 means 640 by
	// 480. The window opens at that size. When it is resized the screen is
	// scaled to fit, and keeps its aspect ratio.
	Width, Height int

	// Title is that of the window, or of a browser's tab. A page of your own keeps its title, if it has one.
	Title string

	// WindowScale opens the window of [Loop.Run] at that many times Width and Height; 0 means 1.
	WindowScale int

	// WholePixels scales the screen of [Loop.Run] by a whole number of the monitor's pixels, with a
	// border round it. Where that would waste much of a dense display, it fills the display.
	// Read the pointer from Input, since ebiten.CursorPosition does not allow for the border.
	WholePixels bool

	// Input, if not nil, is fed from the keyboard, the mouse, gamepads and touches.
	// Ebitengine gives no timestamps, so several taps of one key in a frame count as one.
	Input *input.Input

	// Profiler, if not nil, times the loop's phases and frames. Overlay, if not nil,
	// shows it, and brings a profiler of its own if there is none.
	Profiler *profile.Profiler
	Overlay  *Overlay

	Options *ebiten.RunGameOptions `walk:"unchecked"` // passed on to Ebitengine; may be nil
}

// Loop runs one game in Ebitengine's window. Call its methods before it runs, or
// from the game's own functions.
type Loop struct {
	_ walk.IsHandle

	config  Config
	core    *evenstep.Loop
	source  evenstep.Source
	cap     frameCap
	focus   focus
	devices devices
	frame   evenstep.Frame
	opened  bool // Ebitengine has called the game
	atNew   startingRates
	blender *blend.Blender // nil if the game has given no state
}

// startingRates are the rates as New found them, to tell which one was set after it.
type startingRates struct {
	tps         int
	tickRate    float64
	rateFromTPS bool // the Config gave no tick rate
}

// maxSide is the largest texture that common GPUs have, in pixels.
const maxSide = 16384

const maxWindowScale = 64

// New returns a loop, or an error that names a bad field. It opens no window.
func New(config Config) (*Loop, error) { return newLoop(config, nil) }

// newLoop takes the source of time; nil means the system's.
func newLoop(config Config, source evenstep.Source) (*Loop, error) {
	config.Width = cmp.Or(config.Width, 640)
	config.Height = cmp.Or(config.Height, 480)
	atNew := startingRates{tps: ebiten.TPS(), rateFromTPS: config.Clock.TickRate == 0}
	if atNew.rateFromTPS {
		config.Clock.TickRate = float64(max(ebiten.TPS(), 0))
	}
	if config.Overlay != nil && config.Profiler == nil {
		config.Profiler = profile.New(source)
	}
	core, err := evenstep.NewLoop(evenstep.LoopConfig{Clock: config.Clock, FPS: config.FPS, Source: source, Profiler: config.Profiler})
	err = errors.Join(err,
		check.Range("ebitenloop: Width", float64(config.Width), 1, maxSide),
		check.Range("ebitenloop: Height", float64(config.Height), 1, maxSide),
		check.Range("ebitenloop: WindowScale", float64(config.WindowScale), 0, maxWindowScale))
	if err != nil {
		return nil, err
	}
	pacer, err := evenstep.NewPacer(evenstep.PacerConfig{FPS: config.FPS, Mode: config.Mode, Source: source})
	if err != nil {
		return nil, err
	}
	if source == nil {
		source = evenstep.SystemSource()
	}
	atNew.tickRate = core.Clock().TickRate()
	return &Loop{
		config: config, core: core, source: source, atNew: atNew,
		cap: frameCap{pacer: pacer}, devices: newDevices(config.Input),
	}, nil
}

// Clock returns the loop's clock, to scale, pause or read. The loop advances it.
func (l *Loop) Clock() *evenstep.Clock { return l.core.Clock() }

// Frame returns the frame being played. Its Alpha is for drawing.
func (l *Loop) Frame() evenstep.Frame { return l.frame }

// SetFPS changes [Config.FPS]. It refuses a cap so low that every frame would be
// longer than the clock's MaxFrame.
func (l *Loop) SetFPS(fps float64) error {
	if err := l.core.SetFPS(fps); err != nil {
		return err
	}
	l.cap.scheduled = nil
	return l.cap.pacer.SetFPS(fps)
}

// FPS returns the cap, or 0 if there is none.
func (l *Loop) FPS() float64 { return l.core.FPS() }

// SetSchedule makes frames come as a schedule says, in place of the cap, to show how
// the game plays on another machine: under lag, or under a player's log. The next
// call of SetFPS ends that.
func (l *Loop) SetSchedule(s schedule.Schedule) error {
	if err := s.Err(); err != nil {
		return err
	}
	l.cap.scheduled = s.Start()
	return nil
}

// DiscardElapsed forgets the real time since the frame began. Call it after loading a
// level, so that play goes on with no jump.
func (l *Loop) DiscardElapsed() { l.focus.returned.Store(true) }

// prepare applies the Config to Ebitengine, and returns game with the overlay on top.
func (l *Loop) prepare(game ebiten.Game) ebiten.Game {
	if l.config.Title != "" {
		setTitle(l.config.Title)
	}
	if l.config.NoVsync {
		ebiten.SetVsyncEnabled(false)
	}
	if l.config.Overlay != nil {
		game = l.config.Overlay.over(game, l.config.Profiler, l.FPS, blendtag.InProgram())
	}
	l.DiscardElapsed()
	return l.devices.touchAndWheel.locate(game)
}

// open gives the window to game until it ends.
func (l *Loop) open(game ebiten.Game) error {
	stopWatching := l.focus.watch()
	defer stopWatching()
	stopDevices := l.devices.watch()
	defer stopDevices()
	stopCap := l.cap.start()
	defer stopCap()
	err := ebiten.RunGameWithOptions(l.prepare(game), l.config.Options)
	if err == nil || errors.Is(err, evenstep.ErrQuit) {
		return nil
	}
	if !l.opened {
		return fmt.Errorf("%w: %w", ErrNoWindow, err)
	}
	return err
}

// ErrNoWindow is wrapped in the error of a loop that could not open its window,
// as on a machine with no display.
var ErrNoWindow = errors.New("ebitenloop: cannot open a window")

// beginFrame comes before the clock advances. It reports whether the time since
// the last frame should count.
func (l *Loop) beginFrame() (counts bool) {
	l.Clock().SetSmooth(l.config.Clock.Smooth || !l.config.NoSmooth && ebiten.IsVsyncEnabled())
	return l.focus.timeCounts(l.source.Now(), l.config.PauseUnfocused)
}
