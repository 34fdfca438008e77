package app

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"sync/atomic"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/sim"
	"github.com/evenstep/evenstep/app/internal/touch"
	"github.com/evenstep/evenstep/app/internal/viewer"
	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/fixedtick"
	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/profile"
)

// App is a running game. It is not safe for concurrent use.
type App struct {
	// Rand is the game's random generator. Use it only in ticks, and a seed gives the
	// same game every time.
	Rand *rand.Rand

	// Input is for rebinding, and for pushing a script, whose times are game time.
	// States read their own [Scene.Input].
	Input    *input.Input      `evenstep:"-"`
	Profiler *profile.Profiler `evenstep:"-"`

	sim        sim.Sim[State]
	seededRand *rand.Rand   `steptest:"-"` // Rand, unless the game has replaced it
	seededPCG  *rand.PCG    `steptest:"-"` // its source
	effects    *sim.Effects `steptest:"-"`
	started    bool
	closed     bool
	written    saves  `steptest:"-"` // by the latest WriteSave to each slot
	lastHash   uint64 // from just before it closed

	// A nested app's playback and recording are part of the game around it, and so are
	// restored with that. They are nil in the outermost.
	nestedPlayback  *playback  `steptest:"-"`
	nestedRecording *recording `steptest:"-"`

	_    walk.Unblended
	_    walk.Hooks[App, walkHooks]
	host `evenstep:"-"`
}

// host is all that surrounds a simulation: what drives it, and what watches it.
type host struct {
	config Config
	saving saving
	nest   nest // where the app is nested, if it is

	loop         frameLoop      // gives the frames: the headless loop, or the window
	headless     *evenstep.Loop // for Simulate
	game         evenstep.Game  // what a frame runs
	playback     *playback      // nil when the input is live
	dev          devDriver      // nil unless `evenstep dev` runs the game
	speed        float64        // from -speed; 0 means 1
	quitAt       int64          // the tick count at which to quit; 0 means never
	interrupted  atomic.Bool    // by a signal
	closing      atomic.Bool
	tick         watch.Tick // the latest
	played       int64      // ticks, counting those spent rewinding
	betweenTicks bool       // a frame's Update or Draw may have run since the latest tick
	first        State      // until it is entered
	inTick       bool       // the states are having a tick

	networking
	inPage

	view  view // scratch
	touch touchScreen
	menu  touchMenu

	watchers  []watch.Watcher // of each new tick
	rewinder  rewinder
	rechecker *rechecker       // nil but for -headless and TestReplay
	timeline  *viewer.Timeline // nil unless a viewer can seek
	toWatch   *watchRequest    // nil unless the window is to open the viewer

	blends    bool   // tagged fields are drawn between ticks; only in a window
	muted     bool   // effects are dropped, during a seek
	media     *media // assets, audio and drawing
	recording recording
	untracked bool // the game's fields could not be read

	tickProfile *tickProfile   // nil without -tick-profile
	fileClosers []func() error // for the files of -frame-log and -tick-profile
}

// Run opens a window and plays from the first state, until the window is closed, the
// process is told to end, a state quits or one fails. Every state's Exit is called. Call it
// once, from the main goroutine. F3 shows the overlay.
func Run(config Config, first State) error {
	a, err := newWindowApp(config, first)
	if err != nil {
		return err
	}
	defer a.watchSignals()()
	return a.runWindow(false, nil)
}

// New returns an app with no window and no sound, for a test or a server to play with
// [App.Simulate] or [App.Step]. Like -headless, it plays [Config.Script], and takes a Seed
// of 0 for 1.
func New(config Config, first State) (*App, error) {
	config.Seed = cmp.Or(config.Seed, 1)
	a, err := newApp(config, first, nest{})
	if err != nil {
		return nil, err
	}
	if err := a.pushScript(); err != nil {
		return nil, err
	}
	return a, nil
}

func newApp(config Config, first State, nest nest) (*App, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	a := &App{Profiler: new(profile.Profiler), host: host{config: config, nest: nest}}
	a.rewinder.app = a
	if err := a.openPlayback(); err != nil {
		return nil, err
	}
	a.saving.initial, err = decodeSaves(a.config.Saved)
	if err != nil {
		return nil, err
	}
	a.seededPCG = rand.NewPCG(a.config.Seed, 0)
	a.seededRand = rand.New(a.seededPCG)
	a.Rand = a.seededRand
	a.sim.Config = sim.Config[State]{
		Rate: fixedtick.NewRate(a.config.Clock.TickRate), VariableStep: config.VariableStep, Screen: a.screenSize(),
		Theme: config.Theme, SceneOf: sceneOf, Ticked: a.ticked, Entering: a.entering, Exited: a.exited,
	}
	if parent := nest.parent; parent != nil {
		a.joinParent(parent)
	} else {
		a.effects = new(sim.Effects)
		a.media = newMedia(a.config)
	}

	a.Input, err = input.New(config.Bindings)
	if err != nil {
		return nil, err
	}
	if err := a.Input.SetPlayers(config.Players); err != nil {
		return nil, err
	}
	a.Input.Capture(ui.Click, a.widgetAt)
	a.Input.ReserveFingers(a.touch.covers)
	a.touch.window = touch.Window{Area: motion.Rect{Max: a.screenSize()}, Zoom: 1}
	a.headless, err = evenstep.NewLoop(evenstep.LoopConfig{Clock: a.config.Clock, Profiler: a.Profiler})
	if err != nil {
		return nil, err
	}
	a.loop = a.headless
	a.game = evenstep.Game{Tick: a.fixedTick, Update: a.update}
	if id := a.recordedState(); id != "" {
		first = a.State(id)
	}
	if config.Network.isSet() {
		err = a.openMatch(config.Network)
	} else {
		err = a.startRecording(a.recordedState())
	}
	if err != nil {
		return nil, err
	}
	a.first = first
	a.Push(first)
	a.Load(config.Preload...)
	return a, nil
}

func (a *App) pushScript() error {
	if a.playback != nil {
		return nil
	}
	return a.Input.Push(a.config.Script...)
}

// start enters the first state, the first time that it is called. A match does so once every
// player is there.
func (a *App) start() error {
	if a.started || a.match != nil && !a.match.begun {
		return nil
	}
	a.watchers = a.listWatchers()
	fieldTracker{a}.track()
	a.started = true
	a.first = nil
	a.sim.Profiler = a.Profiler
	err := a.sim.Start()
	if err == nil && a.timeline != nil {
		err = a.timeline.Start()
	}
	if err != nil {
		return err
	}
	return a.showState()
}

// Close calls the Exit of every state, from the top, and ends the recording. An app that
// has ended by itself has done so already.
func (a *App) Close() error { return a.end(nil) }

// end closes the app. It returns the cause, unless that is only a quit and closing fails or a
// playback has differed.
func (a *App) end(cause error) error {
	if a.closed {
		return cause
	}
	a.closing.Store(true)
	left := a.leaveMatch()
	difference, err := a.endPlayback()
	err = errors.Join(left, err, a.closeFiles()) // first, in case a hook below panics
	a.lastHash = a.Hash()
	a.closed = true
	a.sim.Close()
	a.deliverEffects()
	if a.nest.parent == nil {
		a.media.close()
	}
	if cause != nil && !errors.Is(cause, evenstep.ErrQuit) {
		err = cause
	}
	if difference != nil && err != nil {
		return errors.Join(difference, err)
	}
	return cmp.Or(difference, err, cause)
}

// endOnFailure runs a part of the game, and ends the app if that fails or panics. The
// panic goes on, with its stack trace.
func (a *App) endOnFailure(part func() error) (err error) {
	returned := false
	defer func() {
		if !returned || err != nil {
			err = a.end(err)
		}
		if !returned && err != nil { // such as a playback's difference, which may explain the panic
			a.config.Warn(err)
		}
	}()
	err = part()
	returned = true
	return err
}

func (a *App) screenSize() motion.Vec {
	return motion.V(float64(a.config.Width), float64(a.config.Height))
}

// TickCount returns the ticks so far, with the one under way. A rewind takes it back.
func (a *App) TickCount() int64 { return a.sim.Ticks() }

// Settings returns [Config.Settings] or, in a playback, those that were recorded.
func (a *App) Settings() string { return a.config.Settings }
