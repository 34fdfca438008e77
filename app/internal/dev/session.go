// Package dev is a game's side of `evenstep dev`. It keeps the player's input, plays it again in
// a new build, and lands where the player was. It imports no graphics.
package dev

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/internal/devlink"
	"github.com/evenstep/evenstep/internal/suspects"
	"github.com/evenstep/evenstep/motion"
)

// Game is the game that a session drives. Each of its ticks has the session as a watcher.
type Game interface {
	Start() error    // enters the first state, the first time that it is called
	Position() int64 // the steps that led to the state; a rewind takes it back
	PlayKept(Step) error
	Undo() error // takes back the latest step, as a rewind does

	State() any                          // a pointer to all of it
	Followed() (pos motion.Vec, ok bool) // by the camera
	NewSave() (saved []byte, ok bool)    // if one has been written since the last call

	TakeSnapshot() error
	RestoreSnapshot() error
	Warn(error)
}

// mode is where a session's ticks come from.
type mode uint8

const (
	catchingUp mode = iota
	paused
	playing
	looping
)

// Session is one build's part of a run.
type Session struct {
	StopAt       int64 // a position at which live play pauses; 0 means none
	VariableStep bool

	host   *Host
	game   Game
	run    *Run
	tracer *tracer
	fresh  bool // no earlier build has had the run

	mode        mode
	target      int64 // of catching up
	cut         bool  // catching up is to stop where it is
	ready, held bool
	begun       bool // catching up has played what comes before the first step
	inDetour    bool
	snapshotAt  int64 // the position of the game's snapshot, or noMark
	reportedAt  time.Time

	// The latest tick.
	live       bool // its input is the player's own
	step       int64
	replacing  bool // it is live, and takes the place of kept input
	tracing    bool
	afterFrame bool // a frame's hooks have run since

	warned bool
	panel  panel
}

// NewSession returns a session that is to catch up with a run, or to begin it if it is fresh.
func NewSession(host *Host, game Game, run *Run, fresh bool) *Session {
	s := &Session{
		host: host, game: game, run: run, fresh: fresh, target: run.Len(), snapshotAt: noMark, live: fresh,
		tracer: newTracer(readTrace(run.path(traceFile))), panel: panel{why: host.Plan.Why},
	}
	if limit := host.Plan.Limit; limit != nil {
		s.target = min(s.target, *limit)
	} else if run.mark != noMark {
		s.target = run.mark
	}
	if fresh {
		s.mode = playing
	}
	return s
}

// CatchingUp reports whether the game has yet to land.
func (s *Session) CatchingUp() bool { return s.mode == catchingUp }

// StepsToLanding returns how many steps catching up has left.
func (s *Session) StepsToLanding() int64 {
	if s.mode != catchingUp {
		return 0
	}
	return s.target - s.game.Position()
}

// Running reports whether the game's clock should run.
func (s *Session) Running() bool {
	return s.ready && !s.held && (s.mode == playing || s.mode == looping)
}

// Live reports whether the game's input is the player's own, so that its effects should run.
func (s *Session) Live() bool { return s.mode == playing }

// CatchUp plays the run's steps for up to that long.
func (s *Session) CatchUp(budget time.Duration) error {
	if s.mode != catchingUp {
		return nil
	}
	if err := s.game.Start(); err != nil {
		return err
	}
	if !s.begun {
		s.begun = true
		if err := s.playDetour(); err != nil {
			return err
		}
	}
	for began := time.Now(); time.Since(began) < budget; {
		position := s.game.Position()
		if position == s.run.mark {
			s.takeSnapshot()
		}
		if position >= s.target || s.cut {
			s.land()
			return nil
		}
		s.reportProgress(position)
		if err := s.playKept(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) reportProgress(position int64) {
	const every = 50 * time.Millisecond
	if s.host.Plan.EachTick || time.Since(s.reportedAt) >= every {
		s.reportedAt = time.Now()
		s.panel.progress = devlink.Message{Kind: devlink.Progress, Tick: position, Total: s.target}
		s.host.Send(s.panel.progress)
		s.Poll()
	}
}

func (s *Session) land() {
	s.mode = paused
	if s.run.loop && s.canLoop() && s.host.Plan.Why == "" {
		s.mode = looping
	}
	s.reportLanding()
}

func (s *Session) reportLanding() {
	s.panel.progress = devlink.Message{}
	position := s.game.Position()
	s.host.Send(devlink.Message{Kind: devlink.Progress, Tick: position, Total: position})
}

// Adopt begins a fresh run with input from elsewhere, and pauses at its end. Play takes one tick,
// and returns false when there are no more.
func (s *Session) Adopt(play func() (bool, error)) error {
	more, err := true, s.game.Start()
	for more && err == nil {
		more, err = play()
	}
	s.mode = paused
	s.live = false
	return err
}

// Ready tells dev that the game can be played, the first time that it is called after the landing.
func (s *Session) Ready() {
	if s.ready || s.mode == catchingUp {
		return
	}
	s.ready = true
	s.host.ready.Store(true)
	s.reportLanding()
	s.host.Send(devlink.Message{Kind: devlink.Ready, Tick: s.game.Position(), Fresh: s.fresh})
	s.saveTrace() // in case this process is killed
	if s.fresh {
		s.panel.tell(keysHint)
	}
}

// Tick plays a tick that the clock has found due. PlayLive plays one with the player's input, and
// is told if the tick before had other input.
func (s *Session) Tick(playLive func(takesOver bool) error) error {
	switch {
	case !s.Running():
		return nil
	case s.mode == playing:
		takesOver := !s.live
		s.live = true
		return playLive(takesOver)
	case s.game.Position() >= s.run.Len():
		return s.goToMark()
	}
	return s.playKept()
}

func (s *Session) playKept() error {
	position := s.game.Position()
	s.live = false
	if err := s.game.PlayKept(s.run.Steps[position]); err != nil {
		return err
	}
	if s.game.Position() != position+1 {
		s.host.beginStep(position, false)
		return errors.New("the input now rewinds the game")
	}
	return s.playDetour()
}

// Before keeps a live tick's input before the tick can hang or panic. It must see the sample that
// the simulation gets, so the session comes after the rewinder.
func (s *Session) Before(tick *watch.Tick) error {
	if s.inDetour {
		return nil
	}
	s.step = s.game.Position()
	s.host.beginStep(s.step, s.live)
	forwards := tick.Direction == watch.Forwards
	if tick.Undone > 0 {
		s.check(s.run.undo(s.step, tick.Amended))
		s.dropLaterSteps()
	}
	s.replacing = s.live && forwards && s.step < s.run.Len()
	if s.replacing {
		s.dropLaterSteps()
	} else if s.live && forwards {
		s.keep(tick)
	}
	s.tracing = forwards && s.tracer.wants(s.step)
	if s.tracing {
		s.tracer.before(s.game.State(), s.afterFrame)
	} else {
		s.tracer.stale = true
	}
	s.afterFrame = false
	return nil
}

// After replaces kept input only now, so that a tick which fails again costs none of it.
func (s *Session) After(tick *watch.Tick) error {
	if tick.Quit || s.inDetour {
		return nil
	}
	s.host.endStep(s.game.Position())
	if s.replacing {
		s.keep(tick)
		s.panel.why = ""
	}
	if s.tracing {
		s.trace()
	}
	if !s.live {
		return nil
	}
	if saved, ok := s.game.NewSave(); ok {
		s.check(s.run.replace(saveFile, saved))
	}
	if s.game.Position() == s.StopAt && s.ready {
		s.mode = paused
	}
	return nil
}

func (s *Session) keep(tick *watch.Tick) {
	step := Step{Sample: tick.Sample}
	if s.VariableStep {
		step.Delta = tick.Delta
	}
	s.check(s.run.put(s.step, step))
}

func (s *Session) dropLaterSteps() {
	s.tracer.now.cut(s.step)
	s.tracer.last.cut(s.step)
	s.tracer.stale = true
	if s.snapshotAt > s.step {
		s.snapshotAt = noMark
	}
}

func (s *Session) trace() {
	followed, ok := s.game.Followed()
	if !ok {
		followed = motion.V(math.NaN(), math.NaN())
	}
	s.tracer.after(s.game.State(), followed, s.StepsToLanding())
	if err := s.tracer.err; err != nil {
		s.game.Warn(fmt.Errorf("dev cannot say where builds differ: %w", err))
	}
	if s.live || s.panel.difference != "" {
		return
	}
	first, fields := s.tracer.compare(s.step)
	if len(fields) > 0 {
		s.panel.difference = s.host.ReportDifference(first, s.step, shortPath(fields[0]), suspects.List(fields))
	}
}

// EndFrame is called after a frame's hooks have run.
func (s *Session) EndFrame() { s.afterFrame = true }

// check tells of a failure to keep the run, which is no reason to end the game.
func (s *Session) check(err error) {
	if err != nil && !s.warned {
		s.warned = true
		s.panel.problem = "The run cannot be kept: " + err.Error()
		s.game.Warn(errors.New(s.panel.problem))
	}
}

// saveTrace leaves this build's trace for the next one.
func (s *Session) saveTrace() {
	if s.tracer.now.len() > 0 {
		s.check(s.run.replace(traceFile, s.tracer.now.encode()))
	}
}
