package app

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/rewind"
	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/walk"
)

const (
	stretchTicks = 61  // enough for what a game does once a second, at 60 ticks a second
	firstSpacing = 487 // ticks between the starts of stretches; a prime, so that it falls in step with no timer
	maxStretches = 8   // beyond it, every other one is dropped
)

// rechecker finds state that a snapshot cannot restore. As a watcher, it only notes a few
// stretches of a run. It plays them again once the game has ended, since playing a tick twice
// would change a game that has such state.
type rechecker struct {
	app       *App
	stretches []*stretch
	open      *stretch // the one being noted, or nil
	next      int64    // the tick from which another is due
	spacing   int64
	states    []State // that were on the stack as a stretch began

	fields   rewind.Fields
	frames   []evenstep.Frame // since the latest tick of the open stretch
	perFrame map[string]bool  // the fields that an Update has changed, which are not compared
	obstacle error            // why some of the run cannot be played again
}

// stretch is some ticks in a row, with the state before them.
type stretch struct {
	start checkpoint
	ticks []notedTick
}

// checkpoint is a snapshot with the bindings, which a snapshot leaves out.
type checkpoint struct {
	snapshot walk.Snapshot
	bindings input.Bindings
}

func (c *checkpoint) take(a *App) error {
	c.bindings = a.Input.Bindings()
	return c.snapshot.Take(a)
}

func (c *checkpoint) restore(a *App) error {
	return errors.Join(c.snapshot.Restore(a), (&seekable{a}).Bind(c.bindings))
}

type notedTick struct {
	frames []evenstep.Frame // whose Update came before it
	number int64
	tick   evenstep.Tick
	sample input.Sample

	sums    []uint64 // of the fields, after it
	ownHash bool     // a state had a Hash of its own
	hash    uint64   // only with ownHash
}

func newRechecker(a *App) *rechecker {
	return &rechecker{app: a, spacing: firstSpacing, perFrame: map[string]bool{}}
}

// Before comes after the rewinder's, so it sees the state and the sample that the step gets.
func (r *rechecker) Before(tick *watch.Tick) error {
	if tick.Undone > 0 || tick.Direction != watch.Forwards {
		r.open = nil
	}
	switch {
	case r.open != nil && len(r.frames) > 0:
		return r.notePerFrameFields()
	case r.open == nil && tick.Number >= r.next && tick.Direction == watch.Forwards:
		return r.beginStretch(tick.Number)
	}
	return nil
}

func (r *rechecker) beginStretch(number int64) error {
	if len(r.stretches) == maxStretches {
		for i := range maxStretches / 2 {
			r.stretches[i] = r.stretches[2*i]
		}
		r.stretches = slices.Delete(r.stretches, maxStretches/2, maxStretches)
		r.spacing *= 2
	}
	r.next = number + r.spacing
	if err := findChannel(r.app); err != nil {
		r.obstacle = err
		return nil
	}
	r.open = new(stretch)
	r.stretches = append(r.stretches, r.open)
	r.states = append(r.states, r.app.sim.Stack()...)
	r.frames = nil
	return r.open.start.take(r.app)
}

// findChannel returns an error for a game that has one. Once such a game has ended, its ticks
// could wait for ever.
func findChannel(a *App) error {
	fields, err := walk.LeftAlone(a)
	for _, field := range fields {
		if strings.Contains(field, " (chan") || strings.Contains(field, " (<-chan") {
			return fmt.Errorf("%s is a channel", strings.TrimPrefix(field, "sim."))
		}
	}
	return err
}

// recordsForGood reports whether a nested app records to a writer that a snapshot cannot take back.
func (a *App) recordsForGood() bool {
	return slices.ContainsFunc(a.sim.Stack(), func(state State) bool {
		return slices.ContainsFunc(state.scene().nested, func(nested *App) bool {
			_, inMemory := nested.config.Record.(*bytes.Buffer)
			return nested.recording.active() && !inMemory || nested.recordsForGood()
		})
	})
}

// noteFrame is called before each frame's Update. The rechecker may be nil.
func (r *rechecker) noteFrame(frame evenstep.Frame) {
	if r != nil && r.open != nil {
		r.frames = append(r.frames, frame)
	}
}

func (r *rechecker) notePerFrameFields() error {
	changed, err := r.fields.Differing(r.app, r.open.ticks[len(r.open.ticks)-1].sums)
	for _, field := range changed {
		r.perFrame[field] = true
	}
	return err
}

func (r *rechecker) After(tick *watch.Tick) error {
	a, s := r.app, r.open
	if s == nil {
		return nil
	}
	if a.recordsForGood() {
		r.obstacle = errors.New("a nested simulation records to a writer that is not a *bytes.Buffer")
		r.open = nil
		return nil
	}
	sums, err := r.fields.Sums(a)
	if err != nil {
		return err
	}
	noted := notedTick{frames: r.frames, number: tick.Number, tick: tick.Tick, sample: tick.Sample, sums: sums, ownHash: a.hasOwnHash()}
	noted.sample.Changes = slices.Clone(tick.Sample.Changes)
	if noted.ownHash {
		noted.hash = a.Hash()
	}
	s.ticks = append(s.ticks, noted)
	r.frames = nil
	if len(s.ticks) == stretchTicks {
		r.open = nil
	}
	return nil
}
