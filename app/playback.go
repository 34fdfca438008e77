package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/internal/version"
	"github.com/evenstep/evenstep/replay"
)

// playback takes an app's input from a recording, and checks the app against it.
type playback struct {
	player     *replay.Player
	difference error // the first; it is returned when the playback ends
	cut        error // why the recording ended early
	over       bool  // the input has run out, or the game has quit by itself
	ownHash    bool  // a state has had a Hash of its own
	unchecked  bool  // only the input is played, and no state is compared
}

// openPlayback reads the header of [Config.Replay], if that is set, and takes the run's
// start from it.
func (a *App) openPlayback() error {
	c := &a.config
	if c.Replay == nil {
		return nil
	}
	source := c.Replay
	if a.nest.parent != nil {
		data, err := readRecording(source)
		if err != nil {
			return err
		}
		source = &memoryReader{data: data}
	}
	player, err := replay.NewPlayer(source, c.Title)
	if err != nil {
		return err
	}
	player.ByFields = player.Simulation < hashSince
	a.playback = &playback{player: player}
	c.Seed = player.Header.Seed
	c.Settings = player.Header.Settings
	c.Saved = recordedSaves(player)
	c.Clock.TickRate = player.Header.TickRate
	return nil
}

// recordedState returns the id of the state with which a playback begins, or "" for the game's first.
func (a *App) recordedState() string {
	if a.playback == nil {
		return ""
	}
	return a.playback.player.Header.State
}

// readRecording reads all of a recording into memory.
func readRecording(r io.Reader) ([]byte, error) {
	const limit = 256 << 20 // days of play
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if len(data) > limit {
		return nil, fmt.Errorf("app: the recording is over %d MiB, which is too long to hold in memory; play it with -headless", limit>>20)
	}
	return data, err
}

// memoryReader is a reader whose place a snapshot restores, without copying its data.
type memoryReader struct {
	data   []byte `evenstep:"-"`
	offset int
}

func (r *memoryReader) Read(p []byte) (int, error) {
	if r.offset == len(r.data) {
		return 0, io.EOF
	}
	n := copy(p, r.data[r.offset:])
	r.offset += n
	return n, nil
}

// stepRecorded plays the recording's next tick, or quits if there is none.
func (a *App) stepRecorded(tick evenstep.Tick) error {
	state, err := a.playback.player.Next(tick)
	a.playback.over = err != nil
	switch {
	case errors.Is(err, replay.ErrCut) && a.ticksPlayed() > 0:
		a.playback.cut = err
		a.config.Warn(err)
		return evenstep.ErrQuit
	case errors.Is(err, io.EOF):
		return evenstep.ErrQuit
	case err != nil:
		return err
	}
	a.showLastPressed(state.Sample())
	return a.step(tick, state.Sample())
}

// checker is the watcher that compares each tick of a playback with the recorded one. A
// difference does not stop the playback.
type checker struct{ app *App }

func (checker) Before(*watch.Tick) error { return nil }

func (c checker) After(tick *watch.Tick) error {
	p := c.app.playback
	p.over = tick.Quit
	if p.unchecked {
		return nil
	}
	if p.difference == nil {
		p.difference = c.compare()
	}
	if tick.Quit {
		if err := p.player.CheckQuit(); p.difference == nil || errors.Is(err, p.difference) {
			p.difference = err
		}
	}
	return nil
}

func (c checker) compare() error {
	a, p := c.app, c.app.playback
	p.ownHash = p.ownHash || a.hasOwnHash()
	err := p.player.Check(a.Hash())
	if fields, ok := errors.AsType[*replay.FieldDivergence](err); ok && fields.HashAgrees && p.ownHash {
		a.config.Warn(err)
		return nil
	}
	return err
}

// endPlayback returns how the playback has differed, if there is one. If it is being recorded,
// the input that was not played goes into the new recording too, unless -ticks has cut it.
func (a *App) endPlayback() (difference, err error) {
	p := a.playback
	if p == nil {
		return nil, nil
	}
	p.difference = cmp.Or(p.difference, p.player.Finish())
	if cutByTicks := a.played == a.quitAt && a.quitAt > 0 && !p.over; !cutByTicks {
		err = a.recording.closeWithRest(p.player)
	}
	if p.difference != nil && a.nest.parent != nil && p.player.Simulation < version.Simulation {
		a.config.Warn(p.difference) // a ghost in an old save must not end the game
		return nil, err
	}
	return p.difference, err
}

// onlyDiffers reports whether a game's outcome is its playback's difference, and no failure.
func (a *App) onlyDiffers(outcome error) bool {
	return a.playback != nil && outcome != nil && outcome == a.playback.difference //nolint:errorlint // A joined one has failed too.
}

// rewriteAdvice says how to give the recording at a path today's hashes.
func rewriteAdvice(path string) string {
	return fmt.Sprintf("if today's results are right, write the recording again: run the game with -headless -replay %[1]s -record %[1]s", path)
}

// TestReplay fails a test unless the game still plays a file that -record made in the
// same way. It needs no display. Once the game has ended, it plays a few of the ticks again,
// and fails if the game has state that a snapshot cannot restore.
func TestReplay(t replay.TB, path string, config Config, first State) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Errorf("%v", err)
		return
	}
	defer file.Close() //nolint:errcheck // It was only read.
	config.Replay = file
	a, err := New(config, first)
	if err != nil {
		t.Errorf("%s: %v", path, err)
		return
	}
	a.rechecker = newRechecker(a)
	for err == nil {
		err = a.Simulate(100 * time.Millisecond)
	}
	if unsound := a.rechecker.check(err); unsound != nil {
		t.Errorf("%s: %v", path, unsound)
	}
	switch {
	case errors.As(err, new(replay.Divergence)):
		t.Errorf("%s: %v\n%s", path, err, rewriteAdvice(path))
	case !errors.Is(err, evenstep.ErrQuit):
		t.Errorf("%s: %v", path, err)
	case a.playback.cut != nil:
		t.Errorf("%s: %v; to test what there is, make a whole file with -replay and -record", path, a.playback.cut)
	case a.played == 0:
		t.Errorf("%s: the recording has no ticks", path)
	}
}
