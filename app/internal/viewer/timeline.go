package viewer

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/walk"
)

// Game is a game that plays a recording.
type Game interface {
	// PlayRecorded plays the recording's next tick, which has that number, with its watchers.
	PlayRecorded(number int64) error

	// PlayAgain takes a step that has been taken before, with no watchers.
	PlayAgain(input.Sample) error

	// Show makes the state that has been reached the one that is drawn.
	Show(watch.Direction) error

	// SetMuted drops the game's sounds, or else brings them into line with its state.
	SetMuted(bool)

	// A snapshot leaves out the bindings, and a rewind does not undo a change of them.
	Bindings() input.Bindings
	Bind(input.Bindings) error

	Root() any    // the pointer that snapshots are taken of
	Steps() int64 // that led to the state; a rewind takes it back
	Hash() uint64
	Difference() (tick int64, differs bool) // from the recording
	Warn(error)
}

// Timeline lets a playback go to any of its ticks. As a [watch.Watcher], it indexes each tick
// the first time that it is played.
//
// With rewinds, the states of a run form a tree: each was made by one step from an earlier
// one. Some states are kept as keyframes. A seek restores the nearest keyframe on the way
// up the tree, and plays the steps from there down.
type Timeline struct {
	StayOpen bool // at the end; otherwise the game quits there

	game     Game
	length   int64 // of the recording, in ticks
	position int64 // the ticks played to reach what is shown
	ended    bool  // the last tick has been indexed
	muted    bool
	failure  error // of the tick after the last

	ticks   []indexedTick // by position
	states  []indexedState
	samples []input.Sample
	current int32 // in states: the one that the game is in

	bindings  []input.Bindings // one for each change of them
	keyframes keyframes
	latest    *walk.Snapshot // of the last position that is indexed, while another is shown
	path      []int32        // scratch
	warned    bool
}

type indexedTick struct {
	state, bindings int32
	direction       watch.Direction
}

type indexedState struct {
	parent, sample int32
	bindings       int32 // those in force when its step began
	hash           uint32
	amended        bool // it is its parent with the settings of a later menu, and no step leads to it
}

// NewTimeline returns the timeline of a recording with that many ticks. Its keyframes take
// about budget bytes, or more for a game so large that only a few would fit.
func NewTimeline(game Game, length int64, budget int) *Timeline {
	return &Timeline{
		game: game, length: length, states: make([]indexedState, 1),
		keyframes: keyframes{game: game, spread: map[int32]keyframe{}, pinned: map[int32]*walk.Snapshot{}, spacing: firstSpacing, budget: budget},
	}
}

// Start indexes the state that the game has started in.
func (t *Timeline) Start() error { return t.add(watch.Forwards) }

// Position returns the ticks that were played to reach the state that is shown.
func (t *Timeline) Position() int64 { return t.position }

// indexed returns the last position that has been played.
func (t *Timeline) indexed() int64 { return int64(len(t.ticks) - 1) }

func (t *Timeline) atEnd() bool { return t.ended && t.position == t.indexed() }

// Before does nothing.
func (*Timeline) Before(*watch.Tick) error { return nil }

// After indexes a new tick.
func (t *Timeline) After(tick *watch.Tick) error {
	for range tick.Undone {
		for t.states[t.current].amended {
			t.current = t.states[t.current].parent
		}
		t.current = t.states[t.current].parent
	}
	if tick.Amended {
		t.states = append(t.states, indexedState{parent: t.current, amended: true})
		t.current = int32(len(t.states) - 1)
	}
	if tick.Direction == watch.Forwards {
		t.addStep(tick.Sample)
	}
	return t.add(tick.Direction)
}

func (t *Timeline) addStep(sample input.Sample) {
	sample.Changes = append([]input.Change(nil), sample.Changes...)
	if last := len(t.samples) - 1; last < 0 || !reflect.DeepEqual(t.samples[last], sample) {
		t.samples = append(t.samples, sample)
	}
	t.states = append(t.states, indexedState{parent: t.current, sample: int32(len(t.samples) - 1), bindings: int32(len(t.bindings) - 1)})
	t.current = int32(len(t.states) - 1)
}

func (t *Timeline) add(direction watch.Direction) error {
	if now := t.game.Bindings(); t.bindings == nil || !maps.EqualFunc(now, t.bindings[len(t.bindings)-1], slices.Equal) {
		t.bindings = append(t.bindings, now)
	}
	t.ticks = append(t.ticks, indexedTick{t.current, int32(len(t.bindings) - 1), direction})
	t.position = t.indexed()
	t.states[t.current].hash = uint32(t.game.Hash())
	var err error
	switch state := t.states[t.current]; {
	case state.amended || t.states[state.parent].amended:
		err = t.keyframes.pin(t.current)
	case direction == watch.Forwards:
		err = t.keyframes.offer(t.current)
	}
	if err != nil {
		return fmt.Errorf("app: cannot index the recording: %w", err)
	}
	return nil
}

// bind gives the game the bindings with that index, unless there have been no others.
func (t *Timeline) bind(index int32) error {
	if len(t.bindings) == 1 {
		return nil
	}
	return t.game.Bind(t.bindings[index])
}

// PlayNext plays the tick after the one shown, with its sound.
func (t *Timeline) PlayNext() error {
	var err error
	switch {
	case t.position < t.indexed():
		err = t.goTo(t.position + 1)
	case t.ended:
		err = evenstep.ErrQuit
	default:
		err = t.game.PlayRecorded(t.position)
		t.ended = errors.Is(err, evenstep.ErrQuit)
	}
	if t.StayOpen && errors.Is(err, evenstep.ErrQuit) {
		t.length = t.indexed()
		return nil
	}
	return err
}

// EndAtFailure ends the timeline before a tick that has failed or panicked, and takes the game
// back there. After a second failure, or with no state to go back to, it returns the cause.
func (t *Timeline) EndAtFailure(cause error) error {
	if t.failure != nil || len(t.ticks) == 0 {
		return cause
	}
	const noState = -1 // the tick has left the game half changed
	t.failure = cause
	t.ended = true
	t.length = t.indexed()
	t.current = noState
	t.latest = nil
	return t.SeekTo(t.length, nil)
}

// SeekTo goes towards a position in silence. Beyond what is indexed it has to play every
// tick, and it stops when more says that the frame has no time left.
func (t *Timeline) SeekTo(position int64, more func() bool) error {
	t.setMuted(true)
	err := t.goTo(min(position, t.indexed()))
	for err == nil && t.position < position && !t.ended && more() {
		err = t.PlayNext()
	}
	t.setMuted(false)
	if err != nil {
		return err
	}
	return t.game.Show(t.ticks[t.position].direction) // a second time, so that nothing slides in
}

func (t *Timeline) setMuted(muted bool) {
	t.muted = muted
	t.game.SetMuted(muted)
}

// goTo puts the game in the state of a position that has been indexed.
func (t *Timeline) goTo(position int64) error {
	if err := t.leaveLatest(position); err != nil {
		return err
	}
	target := t.ticks[position]
	t.path = t.path[:0]
	from := target.state
	for from != t.current && t.keyframes.of(from) == nil {
		t.path = append(t.path, from)
		from = t.states[from].parent
	}
	if from != t.current {
		if err := t.keyframes.of(from).Restore(t.game.Root()); err != nil {
			return err
		}
		if !t.muted {
			t.setMuted(true)
			defer t.setMuted(false)
		}
	}
	for left, state := range slices.Backward(t.path) {
		if err := t.bind(t.states[state].bindings); err != nil {
			return err
		}
		err := t.game.PlayAgain(t.samples[t.states[state].sample])
		if err != nil && !errors.Is(err, evenstep.ErrQuit) { // the last step may quit
			return err
		}
		// Keyframes at 4, 8, 16 and so on steps before the target make the next steps back quick.
		if left >= 4 && left&(left-1) == 0 {
			if err := t.keyframes.addNearby(state); err != nil {
				return err
			}
		}
	}
	if err := t.bind(target.bindings); err != nil {
		return err
	}

	t.current = target.state
	t.position = position
	if uint32(t.game.Hash()) != t.states[t.current].hash && !t.warned {
		t.warned = true
		t.game.Warn(errors.New("app: after a seek the game is not as it was; it has state that a snapshot cannot restore, such as a global variable or one captured by a closure"))
	}
	if err := t.returnToLatest(); err != nil {
		return err
	}
	return t.game.Show(target.direction)
}

// leaveLatest keeps the state that the recording goes on from. Steps that are played again make
// new objects, and the game's history for rewinds knows only the first ones.
func (t *Timeline) leaveLatest(position int64) error {
	if t.ended || t.position != t.indexed() || position == t.position {
		return nil
	}
	t.latest = new(walk.Snapshot)
	return t.latest.Take(t.game.Root())
}

func (t *Timeline) returnToLatest() error {
	latest := t.latest
	if latest == nil || t.position != t.indexed() {
		return nil
	}
	t.latest = nil
	defer t.setMuted(t.muted) // which brings the sounds into line
	return latest.Restore(t.game.Root())
}
