// Package online drives an app's simulation through a netplay match. It turns players' input
// into samples, and keeps what a rollback undoes from reaching the world outside the game.
package online

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/sim"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/netplay"
	"github.com/evenstep/evenstep/netplay/connect"
	"github.com/evenstep/evenstep/profile"
	"github.com/evenstep/evenstep/snapshot"
	"github.com/evenstep/evenstep/world"
)

// maxStart is the most bytes of saves and settings. As JSON they then fit in netplay's 1 MiB.
const maxStart = 700 << 10

// Start is what the host gives every peer to begin from.
type Start struct {
	Seed     uint64
	State    string // the id of the first state, or "" for the game's own first
	Settings []byte
	Saved    []byte
}

// Game is an app, as a [Driver] sees it.
type Game interface {
	// Begin enters the first state, and returns the names of the game's actions.
	Begin(Start) ([]input.Action, error)
	// ReadInput returns the local input for a tick, and the part of it that this peer plays.
	ReadInput(tick int64) (input.Sample, input.Player)
	// Play plays a tick, and leaves its effects in the queue.
	Play(evenstep.Tick, input.Sample) error
	// Show is called after each tick that is played for the first time.
	Show() error

	Recording() bool
	// Record is Play for a confirmed tick, which it adds to the recording.
	Record(evenstep.Tick, input.Sample)

	OwnHash() (hash uint64, ok bool)
	AppendWorlds([]*world.World) []*world.World
	Speaker
}

// Config sets up a [Driver].
type Config struct {
	Game     Game
	Root     any // the pointer that snapshots of the game are taken from
	Effects  *sim.Effects
	Profiler *profile.Profiler

	Name       string
	TickRate   float64
	Transport  netplay.Transport
	Seat       connect.Seat
	Conditions netplay.Conditions // added to the transport
	Start      Start              // only the host's counts

	Ticks    int64   // after which this peer quits; 0 means never
	MaxShift float64 // the longest correction that is eased; a longer one is a jump
}

// state is all that a rollback puts back.
type state struct {
	Game    any
	Actions []input.Action // compared, since inputs mean nothing unless these agree
	mixer   mixer          `steptest:"-"`
}

// Driver is one peer's part in a match.
type Driver struct {
	Easing Easing

	config   Config
	match    *netplay.Match[state, Input]
	state    state
	sampler  sampler
	sounds   sounds
	held     held
	worlds   []*world.World // scratch
	rollback profile.Scope

	ending  *ending // nil unless a tick has quit or failed
	muted   bool    // it is catching up
	playing bool    // within Advance, so a panic has left the game in the middle of a tick
	err     error
}

// ending is a tick after which the game plays no more, unless a rollback undoes it.
type ending struct {
	tick  int64
	cause error
}

// New returns a driver whose game begins once every player has connected.
func New(config Config) (*Driver, error) {
	d := &Driver{config: config, state: state{Game: config.Root}, sounds: sounds{speaker: config.Game}}
	start, _ := json.Marshal(config.Start) // it always encodes
	if size := len(config.Start.Saved) + len(config.Start.Settings); size > maxStart {
		return nil, fmt.Errorf("app: the host's saves and settings have %d KiB; a match can begin with up to %d", size>>10, maxStart>>10)
	}
	var err error
	d.match, err = netplay.New(netplay.Config[state, Input]{
		Game: &d.state, Tick: d.tick, Transport: config.Transport, Conditions: config.Conditions,
		TickRate: config.TickRate, Name: fmt.Sprintf("%.80s", config.Name),
		Players: config.Seat.Players, Local: config.Seat.Local, Spectator: config.Seat.Spectator(),
		Start: start, OnStart: d.begin, Sample: d.sample, Hash: d.hash,
		OnConfirm: d.noteConfirmed, BeforeRollback: d.beforeRollback, AfterRollback: d.afterRollback,
	})
	return d, err
}

// Match returns the match, to be read.
func (d *Driver) Match() *netplay.Match[state, Input] { return d.match }

// Advance runs a frame, at a speed of game time. An error ends the match. That of a tick, such as
// [evenstep.ErrQuit], is returned only once the tick is confirmed.
func (d *Driver) Advance(elapsed time.Duration, scale float64) error {
	d.Easing.decay(elapsed)
	d.match.SetScale(scale)
	d.playing = true
	err := d.match.Advance(elapsed, Input{})
	d.playing = false
	if desync, ok := errors.AsType[*netplay.DesyncError](err); ok {
		desync.Field = strings.TrimPrefix(desync.Field, "Game.(app.App).")
	}
	d.followCatchUp()
	d.sounds.settle(d.match.Confirmed(), d.match.Ticks())
	d.err = cmp.Or(d.release(), d.err, err)
	return d.err
}

// FailedInGame reports whether the error of Advance is that of a tick.
func (d *Driver) FailedInGame() bool { return d.ending != nil && errors.Is(d.err, d.ending.cause) }

// Close leaves the match, and returns the tick count at which it has left the game. That is the
// last confirmed tick, unless the match has failed.
func (d *Driver) Close() (ticks int64, err error) {
	if d.err == nil && !d.playing && d.match.Playing() {
		err = d.match.UndoGuesses()
		d.held.arrived = true
		_ = d.release() // the game is ending anyway
	}
	d.match.Close()
	if last := d.held.last; last != nil {
		return d.config.Ticks, errors.Join(err, last.Restore(&d.state))
	}
	if d.ending != nil {
		return d.ending.tick + 1, err
	}
	return d.match.Ticks(), err
}

func (d *Driver) begin(s *state, data []byte) (err error) {
	var start Start
	if err := json.Unmarshal(data, &start); err != nil {
		return fmt.Errorf("app: the host's game is not one of package app: %w", err)
	}
	s.Actions, err = d.config.Game.Begin(start)
	if err != nil {
		return err
	}
	if err := s.mixer.bind(s.Actions); err != nil {
		return err
	}
	return errors.Join(d.collectEffects(-1), d.beginRecording())
}

func (d *Driver) sample() Input {
	d.sampler.tick = max(d.sampler.tick, d.match.Ticks())
	sample, own := d.config.Game.ReadInput(d.sampler.tick)
	d.sampler.tick++
	return d.sampler.next(sample, own, d.state.Actions)
}

func (d *Driver) hash(s *state) uint64 {
	if hash, ok := d.config.Game.OwnHash(); ok {
		return hash
	}
	hash, _ := snapshot.Hash(s) // a snapshot fails for the same causes, and reports them
	return hash
}

// Presser returns the player who pressed the LastPressed of the tick under way.
func (d *Driver) Presser() int { return d.state.mixer.presser }

func (d *Driver) tick(s *state, tick evenstep.Tick, inputs []Input) {
	if d.ending != nil && tick.Index > d.ending.tick {
		return
	}
	game := d.config.Game
	d.muted = d.muted || d.match.Stats().CatchingUp
	if d.Easing.awaitsRestore {
		d.Easing.forgetDead()
	}
	err := game.Play(tick, s.mixer.mix(inputs, tick.Delta))
	if tick.Index < d.match.Confirmed() { // it is repeated to trace a desync
		d.dropEffects()
		return
	}
	if !d.match.Replaying() && err == nil {
		err = game.Show()
	}
	if err := cmp.Or(d.collectEffects(tick.Index), err); err != nil {
		d.ending = &ending{tick: tick.Index, cause: err}
	}
}

func (d *Driver) beforeRollback(from int64) {
	d.rollback = d.config.Profiler.Scope("rollback")
	if d.ending != nil && d.ending.tick >= from {
		d.ending = nil
	}
	d.held.undo(from)
	d.sounds.undo(from, d.match.Ticks())
	d.worlds = d.config.Game.AppendWorlds(d.worlds[:0])
	d.Easing.noteShown(d.worlds)
}

func (d *Driver) afterRollback() {
	d.Easing.noteCorrected(d.config.MaxShift)
	d.rollback.End()
}

// followCatchUp keeps the game silent while it plays many ticks in each frame.
func (d *Driver) followCatchUp() {
	if !d.match.Playing() {
		return
	}
	catchingUp := d.match.Stats().CatchingUp
	if d.muted && !catchingUp {
		d.config.Game.Resync()
	}
	d.muted = catchingUp
}
