package app

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/replay"
)

// recording writes down the ticks that an app plays. The zero recording writes nothing.
// It has a lock so that a signal can close it while the game hangs.
type recording struct {
	mu       sync.Mutex
	recorder *replay.Recorder // nil once it is closed
	onClose  func(ticks int64) error
	ticks    int64 // that have begun
	err      error // from closing it

	// The tick under way. If the recording is closed before it ends, it failed or hung.
	open   bool
	tick   evenstep.Tick
	sample input.Sample `evenstep:"-"`
}

// startRecording takes the id of the first state, or "" for the game's own.
func (a *App) startRecording(state string) (err error) {
	c := a.config
	if a.kept != nil {
		c.Record = a.kept.begin(c.Record)
	}
	if c.Record == nil {
		return nil
	}
	a.recording.recorder, err = replay.NewRecorder(c.Record, replay.Header{
		Game: c.Title, Seed: c.Seed, TickRate: c.Clock.TickRate, Settings: c.Settings, Saved: string(c.Saved),
		State: state, OmitBuild: a.nest.parent != nil,
	})
	return err
}

// StopRecording ends the recording to [Config.Record], which is then whole. The game goes
// on. Call it between the app's ticks.
func (a *App) StopRecording() error { return a.recording.close() }

// recorder is the watcher that feeds an app's recording.
type recorder struct{ app *App }

func (r recorder) Before(tick *watch.Tick) error {
	r.app.recording.beginTick(tick.Tick, tick.Sample)
	return nil
}

// After returns no error, since a full disk must not end the game.
func (r recorder) After(*watch.Tick) error {
	a := r.app
	var err error
	switch {
	case !a.recording.active():
	case a.keepsOnly():
		err = a.endKeptTick()
	default:
		err = a.recording.endTick(a.Hash())
	}
	if err != nil {
		a.config.Warn(fmt.Errorf("app: the recording has stopped: %w", a.recording.close()))
	}
	return nil
}

func (r *recording) active() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.recorder != nil
}

func (r *recording) track(state any) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.recorder == nil {
		return nil
	}
	return r.recorder.Track(state)
}

func (r *recording) beginTick(tick evenstep.Tick, sample input.Sample) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.open = true
	r.tick = tick
	r.sample = sample
	r.ticks++
}

func (r *recording) endTick(hash uint64) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.open = false
	if r.recorder == nil {
		return nil
	}
	return r.recorder.Record(r.tick, r.sample, hash)
}

// endTickUnhashed records the tick's input alone.
func (r *recording) endTickUnhashed() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.open = false
	if r.recorder == nil {
		return nil
	}
	return r.recorder.RecordUnfinished(r.tick, r.sample)
}

// ending is [replay.Recorder.Ending]. It is nil once the recording is closed, and so is whole.
func (r *recording) ending() []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.recorder == nil {
		return nil
	}
	return r.recorder.Ending()
}

// close returns the first error that the recording has had.
func (r *recording) close() error { return r.closeWithRest(nil) }

// closeWithRest is close for the recording of a playback. It first adds the input that the
// player, if there is one, has left.
func (r *recording) closeWithRest(player *replay.Player) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.recorder == nil {
		return nil
	}
	if r.open {
		_ = r.recorder.RecordUnfinished(r.tick, r.sample) // Close returns its error
	}
	if player != nil {
		r.err = r.recorder.RecordRest(player)
	}
	r.err = cmp.Or(r.recorder.Close(), r.err)
	r.recorder = nil
	if r.onClose != nil {
		r.err = errors.Join(r.err, r.onClose(r.ticks))
	}
	return r.err
}
