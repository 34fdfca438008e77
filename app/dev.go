//go:build !js

package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/dev"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/devlink"
	"github.com/evenstep/evenstep/internal/plain"
	"github.com/evenstep/evenstep/replay"
	"github.com/evenstep/evenstep/schedule"
)

// underDev reports whether `evenstep dev` has started this process, and no app has answered it yet.
func underDev() bool { return devlink.Offered() }

// runUnderDev takes the place of [options.play].
func (o options) runUnderDev(config Config, first State, frames *schedule.Schedule, out io.Writer) error {
	if o.record != "" || o.frameLog != "" || o.tickProfile != "" {
		fmt.Fprintln(os.Stderr, "app: -record, -frame-log and -tick-profile do nothing under dev; F7 keeps a recording")
	}
	if o.replay != "" {
		file, err := os.Open(o.replay)
		if err != nil {
			return err
		}
		defer file.Close() //nolint:errcheck // It was only read.
		config.Replay = file
	}
	a, err := newDevApp(config, first, o)
	if err != nil {
		return err
	}
	a.speed = o.speed
	if o.headless {
		return a.dev.(*devGame).runHeadless(*cmp.Or(frames, new(schedule.Constant(cmp.Or(o.fps, 60)))), out)
	}
	err = a.runWindow(o.overlay, frames)
	if errors.Is(err, evenstep.ErrQuit) {
		return nil
	}
	return withHeadlessHint(err)
}

// newDevApp returns an app that has caught up with the run that dev keeps. If there is no other
// window to show the progress, a long run is left for this app's own window to finish.
func newDevApp(config Config, first State, o options) (*App, error) {
	host, err := dev.Connect()
	if err != nil {
		return nil, err
	}
	source := config.Replay
	config.Replay = nil
	config.Record = nil
	config.Assets = devlink.Watched(config.Assets)
	run, err := dev.OpenRun(host.Plan.Dir)
	fresh := host.Plan.From != devlink.KeptRun || errors.Is(err, fs.ErrNotExist)
	var player *replay.Player
	if fresh {
		run, player, err = beginRun(host.Plan, run, config, source, o.headless)
	}
	if err != nil {
		return nil, err
	}
	config.Seed = run.Start.Seed
	config.Saved = run.Start.Saved
	if config.Settings != run.Start.Settings && source == nil {
		fmt.Fprintln(os.Stderr, "app: the run keeps the Settings that it began with; F9 starts a new one")
	}
	config.Settings = run.Start.Settings
	if host.Plan.Record != "" {
		exitAfter(recordRun(config, first, run, host.Plan))
	}

	a, err := newApp(config, first, nest{})
	if err != nil {
		return nil, err
	}
	g := &devGame{App: a, host: host, headless: o.headless}
	g.Session = dev.NewSession(host, g, run, fresh)
	g.StopAt = o.ticks
	g.VariableStep = config.VariableStep
	a.dev = g
	if err := g.catchUp(player); err != nil {
		exitAfter(err)
	}
	return a, nil
}

// exitAfter ends a process that dev has no more use for, before the game's main can go on.
func exitAfter(err error) {
	if err != nil && !errors.Is(err, evenstep.ErrQuit) {
		fmt.Fprintln(os.Stderr, plain.Lines(err.Error()))
		os.Exit(1)
	}
	os.Exit(0)
}

// beginRun replaces the old run, which may be nil. A new run starts with the recording in source, if there is one.
func beginRun(plan devlink.Plan, old *dev.Run, config Config, source io.Reader, headless bool) (run *dev.Run, player *replay.Player, err error) {
	config, err = config.withDefaults()
	if err != nil {
		return nil, nil, err
	}
	start := dev.Start{Seed: config.Seed, Settings: config.Settings, Saved: config.Saved}
	switch {
	case plan.From == devlink.LastSave && old != nil:
		start = old.Start
		start.Saved = old.LastSave()
	case source != nil:
		player, err = replay.NewPlayer(source, config.Title)
		if err != nil {
			return nil, nil, err
		}
		start = dev.Start{Seed: player.Header.Seed, Settings: player.Header.Settings, Saved: recordedSaves(player)}
	case len(start.Saved) == 0 && !headless:
		loaded, problems := new(slotWriters).open(config)
		for _, problem := range problems {
			config.Warn(problem)
		}
		start.Saved = loaded.encode()
	}
	run, err = dev.NewRun(plan.Dir, start)
	return run, player, err
}

// recordRun plays the run again, to write it as a recording with this build's hashes.
func recordRun(config Config, first State, run *dev.Run, plan devlink.Plan) (err error) {
	file, err := createNew(plan.Record)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, discard(file))
		}
	}()
	config.Record = file
	a, err := newApp(config, first, nest{})
	if err != nil {
		return err
	}
	a.muted = true
	rewinding := false
	for _, move := range run.Moves(min(*plan.Limit, run.Len())) {
		sample := move.Sample
		if move.Undo != rewinding {
			rewinding = move.Undo
			change := input.Change{Action: Rewind}
			if rewinding {
				change.Value = 1
			}
			sample.Changes = append(slices.Clone(sample.Changes), change)
		}
		if err := a.Step(sample); err != nil {
			return fmt.Errorf("app: playing the run again: %w", err)
		}
	}
	return errors.Join(a.Close(), file.Close())
}

// catchUp plays the kept input, or that of a recording, in silence.
func (g *devGame) catchUp(player *replay.Player) error {
	if player == nil && !g.CatchingUp() {
		return nil
	}
	g.muted = true
	budget := time.Duration(math.MaxInt64)
	if g.host.Plan.Alone && !g.headless {
		budget = time.Second
	}
	return g.guard(func() error {
		if player == nil {
			return g.CatchUp(budget)
		}
		return g.Adopt(func() (bool, error) {
			tick := g.sim.Config.Rate.Tick(g.played)
			state, err := player.Next(tick)
			if errors.Is(err, io.EOF) || errors.Is(err, replay.ErrCut) {
				return false, nil
			} else if err != nil {
				return false, err
			}
			return true, g.PlayKept(dev.Step{Sample: state.Sample()})
		})
	})
}

// runHeadless plays the script on to -ticks, prints how the game stands, and waits for the next build.
func (g *devGame) runHeadless(frames schedule.Schedule, out io.Writer) error {
	if err := cmp.Or(frames.Err(), g.pushScript()); err != nil {
		return err
	}
	g.scriptTicks = g.Position()
	if g.scriptTicks > 0 {
		g.Input.Tick(g.scriptTick(g.scriptTicks - 1)) // passes over what has been played
	}
	g.muted = false
	g.GoOnUnattended()
	printed := false
	report := func() {
		if !printed {
			fmt.Fprintf(out, "tick=%d hash=%016x\n", g.Position(), g.Hash())
		}
		printed = true
	}
	if !g.Live() {
		report()
	} else if err := g.guard(g.start); err != nil {
		return err
	}
	g.Ready()
	for nextFrame := frames.Start(); ; g.Poll() {
		if !g.Running() {
			if !g.Live() {
				report()
			}
			g.Wait()
			continue
		}
		err := g.Guard(func() error { return g.Simulate(nextFrame()) })
		g.EndFrame()
		if errors.Is(err, evenstep.ErrQuit) {
			g.DropLastTick()
		} else if err != nil {
			return err
		}
	}
}
