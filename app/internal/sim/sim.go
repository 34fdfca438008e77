// Package sim is the simulation of package app: a stack of states, and one function,
// [Sim.Step], that plays a tick of them.
//
// It knows no window, speaker, flag, file or clock. A driver hands it ticks and input
// samples. What the game wants done outside it, such as playing a sound, leaves it as a
// list of effects.
package sim

import (
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/internal/fade"
	"github.com/evenstep/evenstep/internal/fixedtick"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/profile"
	"github.com/evenstep/evenstep/world"
)

// State is the hooks of app.State that belong to the simulation.
type State interface {
	comparable
	Enter() error
	Exit()
	Covered()
	Resumed()
	Tick(evenstep.Tick) error
}

// Scene is the parts of a state that the simulation works on.
type Scene struct {
	World     *world.World
	UI        *ui.UI
	Input     *input.State
	TickBelow bool
	TimeScale float64
	Run       *Run
}

// Run is what the simulation keeps in each state.
type Run struct {
	Ticks   int64 // that the state has had
	Stepped bool  // it ran in the latest tick
	Stopped bool  // it will not run in the next, since a state above stops it
	Host    *Run  `steptest:"-"` // of the state that its simulation is nested in, or nil

	// HitStop is the number of ticks for which the state will stand still. It shows in Ticks,
	// so it need not be compared.
	HitStop int `steptest:"-"`

	elapsed   time.Duration
	timeScale fade.Watch `steptest:"-"`
	inbox     inbox      `steptest:"-"`
}

// Running reports whether the state runs, and so does each one that it is nested in.
func (r *Run) Running() bool { return r == nil || !r.Stopped && r.Host.Running() }

// Config sets up a [Sim].
type Config[S State] struct {
	Rate         fixedtick.Rate
	VariableStep bool       // ticks are as long as the driver makes them
	Screen       motion.Vec // its size, in pixels
	Theme        ui.Theme

	SceneOf  func(S) Scene
	Ticked   func()  // called after the states have had a tick, before the stack changes
	Entering func(S) // called before a state's Enter
	Exited   func(S) // called after a state's Exit
}

// Sim is a running simulation.
type Sim[S State] struct {
	Config   Config[S]         `evenstep:"-"`
	Profiler *profile.Profiler `evenstep:"-"` // may be nil

	stack   []S
	changes []change[S]
	down    input.State // all input, whichever state got it
	click   lastClick
	guard   tapGuard
	ticks   int64
	roster  input.Roster

	downActions []input.Action `steptest:"-"` // those of down that a change of state carries over
}

// Start enters the states that have been pushed. Call it once, before the first Step.
func (s *Sim[S]) Start() error { return s.applyChanges() }

// Step plays one tick with that input. It returns [evenstep.ErrQuit] if the game has quit.
func (s *Sim[S]) Step(tick evenstep.Tick, sample input.Sample) error {
	s.ticks++
	s.roster.Apply(sample)
	top := s.Top()
	guarded := s.beginGuardedTick(tick.Delta, sample)
	lowest := s.lowestRunning()
	for i, state := range s.stack {
		run := s.Config.SceneOf(state).Run
		run.Stepped = i >= lowest && run.HitStop == 0
		switch {
		case i < lowest:
			run.inbox.releaseAll()
		case run.HitStop > 0:
			s.passHitStop(state, sample)
		default:
			if err := s.stepState(state, tick, sample); err != nil {
				return err
			}
		}
	}
	s.noteDown(sample, tick.Delta)
	s.Config.Ticked()
	if err := s.applyChanges(); err != nil {
		return err
	}
	s.endGuardedTick(guarded, top)
	return nil
}

// stepState runs a state's systems, in their fixed order.
func (s *Sim[S]) stepState(state S, tick evenstep.Tick, sample input.Sample) error {
	scene := s.Config.SceneOf(state)
	tick = s.nextTickOf(scene.Run, tick)

	scope := s.Profiler.Scope("ui")
	if state == s.Top() {
		s.receive(scene, sample, tick.Delta)
	} else {
		scene.receiveNothing(tick.Delta)
	}
	scope.End()

	scope = s.Profiler.Scope("state")
	err := state.Tick(tick)
	scope.End()
	if err != nil {
		return err
	}

	s.restoreView(scene.World)
	scene.World.Move(tick)
	scope = s.Profiler.Scope("layout")
	s.layOut(scene.UI)
	scope.End()
	scene.World.Collide()
	return nil
}

// nextTickOf counts a tick of a state, and returns it as the state sees it. Every fixed tick has
// the same Delta, so a loaded game goes on alike from any count. Elapsed stays exact.
func (s *Sim[S]) nextTickOf(run *Run, tick evenstep.Tick) evenstep.Tick {
	if s.Config.VariableStep {
		run.elapsed += tick.Delta
	} else {
		run.elapsed += s.Config.Rate.Tick(run.Ticks).Delta
		tick.Delta = s.Config.Rate.LongestDelta()
	}
	tick.Index = run.Ticks
	tick.Elapsed = run.elapsed
	tick.RealElapsed = run.elapsed
	run.Ticks++
	return tick
}

// restoreView gives the screen's size back to a camera that the game has assigned whole.
func (s *Sim[S]) restoreView(w *world.World) {
	if w.Camera.View == (motion.Vec{}) {
		w.Camera.View = s.Config.Screen
	}
}

// layOut places a state's widgets, in the game's theme.
func (s *Sim[S]) layOut(u *ui.UI) {
	u.Theme = s.Config.Theme
	u.Layout(s.Config.Screen)
}

// Ticks returns the number of ticks so far, with the one under way.
func (s *Sim[S]) Ticks() int64 { return s.ticks }

// Value returns how far an action is pushed, whichever state got it.
func (s *Sim[S]) Value(action input.Action) float64 { return s.down.Value(action) }

// Presence says whether a player is in the game, as of the tick under way.
func (s *Sim[S]) Presence(player int) input.Presence {
	if player < 0 || player >= len(s.roster) {
		return input.Absent
	}
	return s.roster[player]
}

// KeepPlace counts a player as in the game, though they may have no device yet.
func (s *Sim[S]) KeepPlace(player int) { s.roster[player] = max(s.roster[player], input.Away) }

// TimeScale returns the speed that the lowest running state asks for.
func (s *Sim[S]) TimeScale() (float64, error) {
	running := s.Running()
	if len(running) == 0 {
		return 1, nil
	}
	scene := s.Config.SceneOf(running[0])
	scene.Run.timeScale.Note(scene.TimeScale, 1)
	scale := fade.Or(scene.Run.timeScale, scene.TimeScale, 1)
	return max(scale, slowest), check.Range("app: TimeScale", scale, 0, 100)
}

// slowest is the least time scale. At 0, no tick would ever come to speed the game up again.
const slowest = 0.01

// latestTimeScale returns the speed at which the tick under way fell due.
func (s *Sim[S]) latestTimeScale() float64 {
	scene := s.Config.SceneOf(s.Running()[0])
	return max(fade.Or(scene.Run.timeScale, scene.TimeScale, 1), slowest)
}
