// Package replay records a run as its seed, its settings and each tick's input, and
// plays it back at any frame rate. Hashes of the state go with it, so a playback that
// differs names the tick at which it did.
//
// Package app does all of this for its games. In a loop of your own:
//
//   - To record: [NewRecorder], and [Recorder.Record] at the end of each tick.
//   - To play back: [NewPlayer], [Player.Next] for each tick's input, and [Player.Check].
//   - To check a recording with no window: [Verify], or [Test] in a go test.
//   - To keep a recording's input after the game's results have changed: [Rewrite].
//   - To learn which fields differ: [Recorder.Track] and [Player.Track].
//
// [Verify] and [Test] have no pointer to the game, so they name no fields.
//
// See docs/replays.md, and docs/formats.md for the file.
package replay

import (
	"errors"
	"io"
	"math"
	"os"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/fixedtick"
)

// ErrCut is wrapped in the error for a recording that was not closed, as after a
// crash. All of it that is whole has been played.
var ErrCut = errors.New("the recording is cut short")

// Hash returns a hash of some of a game's numbers, which is the same on every CPU. Unlike
// snapshot.Hash, it does not change when a field is added or renamed.
func Hash(values ...float64) (hash uint64) {
	for _, v := range values {
		if math.IsNaN(v) {
			v = math.NaN() // CPUs differ in the bits of the NaNs that they make
		}
		hash = fold(hash, math.Float64bits(v))
	}
	return hash
}

// fold is SplitMix64's step and finaliser. Recordings hold its results beside those of mix.Words,
// so neither can take the other's place.
func fold(hash, value uint64) uint64 {
	hash = (hash ^ value) + 0x9e3779b97f4a7c15
	hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
	hash = (hash ^ hash>>27) * 0x94d049bb133111eb
	return hash ^ hash>>31
}

// Start makes a fresh game from a header. It returns the game's tick, which in turn
// returns the hash of the state after it.
type Start func(Header) (tick func(evenstep.Tick, *input.State) (hash uint64))

// Verify plays a recording of a game as fast as the CPU allows, and returns the number
// of ticks that agreed with it.
func Verify(r io.Reader, game string, start Start) (ticks int64, err error) {
	p, err := NewPlayer(r, game)
	if err != nil {
		return 0, err
	}
	ticks, err = p.play(start, func(_ evenstep.Tick, hash uint64) error { return p.Check(hash) })
	if errors.Is(err, io.EOF) {
		return ticks, nil
	}
	return ticks, err
}

// play plays a fresh game until the first error, which is io.EOF at the end of the recording.
func (p *Player) play(start Start, afterTick func(tick evenstep.Tick, hash uint64) error) (ticks int64, err error) {
	game := start(p.Header)
	rate := fixedtick.NewRate(p.Header.TickRate)
	for ; ; ticks++ {
		tick := rate.Tick(ticks)
		state, err := p.Next(tick)
		if err == nil {
			err = afterTick(tick, game(tick, state))
		}
		if err != nil {
			return ticks, err
		}
	}
}

// Rewrite plays a recording of a game, and writes it again with the same input and today's
// hashes. It keeps all that is whole of a file that is cut short. The new recording has no
// hashes of fields.
func Rewrite(w io.Writer, r io.Reader, game string, start Start) error {
	p, err := NewPlayer(r, game)
	if err != nil {
		return err
	}
	recorder, err := NewRecorder(w, p.Header)
	if err != nil {
		return err
	}
	_, err = p.play(start, func(tick evenstep.Tick, hash uint64) error { return recorder.Record(tick, p.sample, hash) })
	if isEnd(err) {
		return recorder.Close()
	}
	return err
}

// isEnd reports whether an error of [Player.Next] means that all the input has been read.
func isEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, ErrCut) }

// TB is the part of testing.TB that [Test] needs, so that games need not link that.
type TB interface {
	Helper()
	Errorf(format string, args ...any)
}

// Test fails a test unless the game still plays a recorded file in the same way. A
// file that is cut short fails too, since it may have lost the part that mattered.
func Test(t TB, path, game string, start Start) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Errorf("%v", err)
		return
	}
	defer file.Close() //nolint:errcheck // It was only read.
	switch ticks, err := Verify(file, game, start); {
	case errors.As(err, new(Divergence)):
		t.Errorf("%s: %v\nif today's results are right, write the recording again with replay.Rewrite, which is what -replay OLD -record NEW does under package app", path, err)
	case err != nil:
		t.Errorf("%s: %v", path, err)
	case ticks == 0:
		t.Errorf("%s: the recording has no ticks", path)
	}
}
