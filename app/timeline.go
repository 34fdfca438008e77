package app

import (
	"bytes"
	"errors"

	"github.com/evenstep/evenstep/app/internal/viewer"
	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/fixedtick"
	"github.com/evenstep/evenstep/replay"
)

// keyframeBudget is in bytes. It leaves room for the timeline's index, and for the scratch of
// the states that keyframes keep alive.
const keyframeBudget = 16 << 20

// newSeekableApp is newApp for a playback in a window, which has a timeline.
func newSeekableApp(config Config, first State) (*App, error) {
	data, err := readRecording(config.Replay)
	if err != nil {
		return nil, err
	}
	config.Replay = bytes.NewReader(data)
	a, err := newApp(config, first, nest{})
	if err != nil {
		return nil, err
	}
	a.timeline = viewer.NewTimeline(&seekable{App: a}, countTicks(data, a.config.Title), keyframeBudget)
	return a, nil
}

// countTicks returns how many ticks of a recording can be played.
func countTicks(data []byte, game string) (ticks int64) {
	player, err := replay.NewPlayer(bytes.NewReader(data), game)
	if err != nil {
		return 0
	}
	tick := fixedtick.NewRate(player.Header.TickRate).Tick(0)
	for {
		if _, err := player.Next(tick); err != nil {
			return ticks
		}
		ticks++
	}
}

// ticksShown returns the ticks that were played to reach the state that the app is in.
func (a *App) ticksShown() int64 {
	if a.timeline != nil {
		return a.timeline.Position()
	}
	return a.played
}

// seekable is an app as a [viewer.Game].
type seekable struct{ *App }

func (s *seekable) Root() any      { return s.App }
func (s *seekable) Steps() int64   { return s.sim.Ticks() }
func (s *seekable) Warn(err error) { s.config.Warn(err) }

func (s *seekable) PlayRecorded(number int64) error {
	return s.stepRecorded(s.sim.Config.Rate.Tick(number))
}

func (s *seekable) PlayAgain(sample input.Sample) error {
	s.showLastPressed(sample)
	err := s.simulate(s.sim.Config.Rate.Tick(s.sim.Ticks()), sample)
	s.deliverEffects()
	return err
}

func (s *seekable) Show(direction watch.Direction) error {
	s.tick.Direction = direction
	return s.showState()
}

func (s *seekable) SetMuted(muted bool) {
	s.muted = muted
	if !muted {
		s.media.follow(s.effects)
	}
}

func (s *seekable) Difference() (tick int64, differs bool) {
	found, differs := errors.AsType[replay.Divergence](s.playback.difference)
	return found.Tick, differs
}

func (s *seekable) Bindings() input.Bindings { return s.Input.Bindings() }

func (s *seekable) Bind(bindings input.Bindings) (err error) {
	for action := range s.Input.Bindings() {
		err = errors.Join(err, s.Input.Bind(action, bindings[action]...))
	}
	return err
}
