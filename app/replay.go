package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/replay"
)

// tape is the recording that an app makes or plays.
type tape struct {
	player   *replay.Player
	recorder *replay.Recorder
	cut      error    // why the playback ended early
	file     *os.File // being recorded
	pending  pendingTick
	speed    float64 // from -speed; 0 means 1
	until    int64   // the tick count at which to quit; 0 means none
}

// Hash sums up the simulation: the random source, and each state's world and
// [State.Hash]. It is the same on every CPU and at every frame rate.
func (a *App) Hash() uint64 {
	if a.closed {
		return a.lastHash
	}
	random := *a.random
	hash := random.Uint64()
	for _, state := range a.stack {
		const prime = 0x100000001b3
		for _, part := range [...]uint64{state.scene().World.Hash(), state.Hash(), uint64(state.scene().ticks)} {
			hash = (hash ^ hash>>32 ^ part) * prime
		}
	}
	return hash
}

// Settings returns [Config.Settings] or, in a playback, those that were recorded.
func (a *App) Settings() string { return a.config.Settings }

// sample returns a tick's input, from the player or from the recording.
func (a *App) sample(t evenstep.Tick) (input.Sample, error) {
	// Scripts go by game time, which slow motion and dropped time cannot shift.
	t.RealElapsed = t.Elapsed
	state := a.Input.Tick(t)
	if a.player != nil {
		var err error
		if state, err = a.player.Next(t); errors.Is(err, replay.ErrCut) && a.ticks > 0 {
			a.cut = err
			a.config.Warn(err)
			return input.Sample{}, evenstep.ErrQuit
		} else if errors.Is(err, io.EOF) {
			return input.Sample{}, evenstep.ErrQuit
		} else if err != nil {
			return input.Sample{}, err
		}
	}
	return state.Sample(), nil
}

// pendingTick is the tick under way. If it is still open when the app ends, it failed.
type pendingTick struct {
	tick   evenstep.Tick
	sample input.Sample
	open   bool
}

// finishTick records or checks the tick under way, which ended with that outcome.
func (a *App) finishTick(outcome error) (err error) {
	if outcome != nil && !errors.Is(outcome, evenstep.ErrQuit) {
		return outcome
	}
	t, sample := a.pending.tick, a.pending.sample
	a.pending.open = false
	var hash uint64
	if a.player != nil || a.recorder != nil {
		hash = a.Hash()
	}
	if a.player != nil {
		err = a.player.Check(hash)
		if err == nil && errors.Is(outcome, evenstep.ErrQuit) {
			if _, more := a.player.Next(t); more == nil { // the recorded game went on
				err = replay.Divergence{Tick: t.Index}
			}
		}
	}
	if a.recorder != nil {
		// A full disk must not end the game.
		if failure := a.recorder.Record(t, sample, hash); failure != nil {
			a.config.Warn(fmt.Errorf("app: the recording has stopped: %w", errors.Join(failure, a.file.Close())))
			a.recorder = nil
		}
	}
	if err == nil && outcome == nil && a.ticks == a.until {
		return evenstep.ErrQuit
	}
	return cmp.Or(err, outcome)
}

func errVariableStep() error {
	return errors.New("app: a game with VariableStep cannot be recorded or played back, since its ticks differ in every run")
}

// record never writes over a file, which may be the only record of a bug.
func (a *App) record(path string) (err error) {
	if a.config.VariableStep {
		return errVariableStep()
	}
	if a.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return fmt.Errorf("app: cannot record: %w", err)
	}
	c := a.config
	if a.recorder, err = replay.NewRecorder(a.file, replay.Header{Game: c.Title, Seed: c.Seed, TickRate: c.Clock.TickRate, Settings: c.Settings}); err != nil {
		return errors.Join(err, a.file.Close(), os.Remove(path))
	}
	return nil
}

func (a *App) closeTape() error {
	if a.recorder == nil {
		return nil
	}
	var err error
	if a.pending.open {
		err = a.recorder.RecordUnfinished(a.pending.tick, a.pending.sample)
	}
	err = errors.Join(err, a.recorder.Close(), a.file.Close())
	if a.ticks == 0 { // it holds nothing, and would stand in the way of a second try
		return errors.Join(err, os.Remove(a.file.Name()))
	}
	return err
}

// playback returns an app that takes its seed, its settings and its input from r.
func playback(config Config, first State, r io.Reader) (*App, error) {
	if config.VariableStep {
		return nil, errVariableStep()
	}
	player, err := replay.NewPlayer(r, cmp.Or(config.Title, defaultTitle))
	if err != nil {
		return nil, err
	}
	config.Settings, config.Clock.TickRate = player.Header.Settings, player.Header.TickRate
	a, err := newApp(config, first)
	if err != nil {
		return nil, err
	}
	a.config.Seed, a.player = player.Header.Seed, player
	a.random.Seed(a.config.Seed, 0)
	return a, nil
}

// TestReplay fails a test unless the game still plays a file that -record made in the
// same way. It needs no display.
func TestReplay(t replay.TB, path string, config Config, first State) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Errorf("%v", err)
		return
	}
	defer file.Close() //nolint:errcheck // It was only read.
	a, err := playback(config, first, file)
	for err == nil {
		err = a.Simulate(100 * time.Millisecond)
	}
	switch {
	case !errors.Is(err, evenstep.ErrQuit):
		t.Errorf("%s: %v", path, err)
	case a.cut != nil:
		t.Errorf("%s: %v; to test what there is, make a whole file with -replay and -record", path, a.cut)
	case a.ticks == 0:
		t.Errorf("%s: the recording has no ticks", path)
	}
}
