package app

import (
	"cmp"
	"io"
	"slices"

	"github.com/evenstep/evenstep/app/internal/sim"
)

// Nested sets up a simulation that runs inside a state. All else, such as the tick rate,
// the screen's size and the assets, is that of the game around it.
type Nested struct {
	Seed     uint64 // of its own [App.Rand]; 0 means one drawn from the game's
	Settings string // for its own [App.Settings]
	Saved    []byte // for its own [App.ReadSave], as in [Config]

	// Record and Replay are as in [Config]. Record to a bytes.Buffer in the state, and a
	// rewind of the game takes the recording back too.
	Record io.Writer
	Replay io.Reader

	Silent bool // its sounds are not played, as for a ghost
}

// nest is an app's place inside another. It is zero for the outermost.
type nest struct {
	parent *App
	owner  *sim.Run // of the state that it is nested in
	silent bool
}

// Nest starts a second simulation inside this state, for a replay, an attract mode or a
// ghost. It has its own states and its own random generator, and has entered the first
// state when Nest returns.
//
// Call its [App.Step] from this state's Tick, and [Canvas.DrawApp] from Draw to show it.
// Step returns [evenstep.ErrQuit] when it is over; do not pass that on, or the whole game
// ends. It is closed when this state exits. Its TimeScale and Rewind have no effect, and its
// WriteSave only warns.
//
// To let the player play it, pass this state's Input.Sample to Step. Give its states no pointer to the
// outer game: anything that they read through one is not in their recording.
func (s *Scene) Nest(first State, how Nested) (*App, error) {
	parent := s.App
	config := parent.config
	config.Seed, config.Settings = how.Seed, how.Settings
	config.Saved = how.Saved
	config.Network = Network{}
	config.Record, config.Replay = how.Record, how.Replay
	config.Preload, config.VariableStep = nil, false
	if how.Seed == 0 && how.Replay == nil {
		config.Seed = cmp.Or(parent.Rand.Uint64(), 1)
	}
	a, err := newApp(config, first, nest{parent: parent, owner: &s.run, silent: how.Silent || parent.nest.silent})
	if err != nil {
		return nil, err
	}
	if err := a.endOnFailure(a.start); err != nil {
		return nil, err
	}
	s.nested = slices.DeleteFunc(s.nested, func(old *App) bool { return old.closed })
	s.nested = append(s.nested, a)
	return a, nil
}

// joinParent shares the parent's profiler, sound and assets.
func (a *App) joinParent(parent *App) {
	a.Profiler = parent.Profiler
	a.effects = parent.effects
	a.media = parent.media
	a.nestedPlayback = a.playback
	a.nestedRecording = &a.recording
}

func (s *Scene) closeNested() {
	for _, nested := range s.nested {
		if err := nested.Close(); err != nil {
			nested.config.Warn(err)
		}
	}
	s.nested = nil
}
