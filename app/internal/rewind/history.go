// Package rewind keeps a game's latest steps, so that they can be undone one by one.
//
// It keeps the input of every step, and a snapshot before every twentieth, called a keyframe.
// To undo a step it restores a keyframe, and plays the steps between the two again.
package rewind

import (
	"slices"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/sim"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/walk"
)

// keyframeSpacing is the most steps that share a keyframe. The memory falls with it, and the
// longest wait for an undo grows with it.
const keyframeSpacing = 20

// Step is all that is needed to play a tick again.
type Step struct {
	Number int64 // no two steps share one
	Tick   evenstep.Tick
	Sample input.Sample
	Voices sim.VoiceID // the last name that a voice had been given before it
}

// Game is the pointer that snapshots are taken of, with the way to play it.
type Game struct {
	Root      any
	PlayAgain func(Step) error // changes nothing outside the game

	// Differs is given the fields that come out differently each time that some steps are played.
	Differs func(fields []string)
}

// History is a game's latest steps. The zero value is empty.
type History struct {
	segments []*segment // from the oldest
	stored   int        // steps in all segments
	reach    int        // how many of those, from the latest, may be undone
	closed   bool       // the latest segment takes no more steps
	spare    *segment   // to use again

	// Waypoints are snapshots from within the latest segment. Each lies halfway from the one
	// before to the step that was wanted, so an undo plays about two steps on average.
	waypoints [4]waypoint `evenstep:"-"`
	present   []byte      `evenstep:"-"` // scratch, for the values of skipped fields

	fields Fields `evenstep:"-"`
}

// segment is a keyframe and the steps that followed it.
type segment struct {
	keyframe *keyframe
	steps    []storedStep
	changes  []input.Change // of all the steps' samples
	skipped  []byte         // the values of the game's skipped fields, before each step

	// unchecked is set while the last step should lead to the next state, and has not been tried.
	unchecked bool
}

type keyframe struct {
	_ walk.IsHandle
	walk.Snapshot
}

type storedStep struct {
	Step
	changesFrom, skippedFrom int // where its parts of the segment's lists begin
}

type waypoint struct {
	snapshot walk.Snapshot
	taken    bool
	before   int64 // the Number of a step
}

// Len returns the number of steps that can be undone.
func (h *History) Len() int { return h.reach }

// ReachesBefore reports whether it holds a step with a lower number.
func (h *History) ReachesBefore(number int64) bool {
	return h.stored > 0 && h.segments[0].steps[0].Number < number
}

// LatestNumber returns that of the step that Pop would undo. Len must be above 0.
func (h *History) LatestNumber() int64 {
	steps := h.latest().steps
	return steps[len(steps)-1].Number
}

// Clear forgets every step, and frees their memory.
func (h *History) Clear() {
	if h.stored > 0 || h.spare != nil {
		*h = History{}
	}
}

// WantKeyframe gives the next step a keyframe. Call it when the latest step's input alone does not
// lead to the game's present state.
func (h *History) WantKeyframe() { h.closed = true }

// Cut is WantKeyframe for a latest step that must never be played again, even as a check.
func (h *History) Cut() {
	h.closed = true
	if len(h.segments) > 0 {
		h.latest().unchecked = false
	}
}

// Push adds the step that the game is about to take. No more than limit steps can then be undone.
func (h *History) Push(game Game, step Step, limit int) error {
	reach := min(h.reach+1, limit)
	for len(h.segments) > 1 && h.stored+1-len(h.segments[0].steps) >= reach {
		h.spare = h.segments[0]
		h.stored -= len(h.spare.steps)
		h.segments = slices.Delete(h.segments, 0, 1)
	}
	if len(h.segments) == 0 || h.closed || h.latest().isFull() {
		if err := h.startSegment(game); err != nil {
			return err
		}
	}
	h.latest().add(step)
	h.stored++
	h.reach = reach
	return nil
}

func (h *History) latest() *segment { return h.segments[len(h.segments)-1] }

func (h *History) startSegment(game Game) error {
	s := h.spare
	if s == nil {
		s = &segment{keyframe: new(keyframe)}
	}
	if err := s.keyframe.Take(game.Root); err != nil {
		return err
	}
	*s = segment{keyframe: s.keyframe, steps: s.steps[:0], changes: s.changes[:0], skipped: s.skipped[:0]}
	h.segments = append(h.segments, s)
	h.spare = nil
	h.closed = false
	return nil
}

// isFull is true after one step if the game has a skipped field that cannot be put back, since
// playing a step again might change that field a second time.
func (s *segment) isFull() bool { return len(s.steps) == keyframeSpacing || s.keyframe.Skipped.Opaque }

func (s *segment) add(step Step) {
	stored := storedStep{Step: step, changesFrom: len(s.changes), skippedFrom: len(s.skipped)}
	s.changes = append(s.changes, step.Sample.Changes...)
	s.skipped = s.keyframe.Skipped.Append(s.skipped)
	stored.Sample.Changes = slices.Clip(s.changes[stored.changesFrom:])
	s.steps = append(s.steps, stored)
	s.unchecked = !s.keyframe.Skipped.Opaque
}

// Pop puts the game back as it was before the latest step, and forgets that step. Len must be above 0.
func (h *History) Pop(game Game) error {
	s := h.latest()
	last := len(s.steps) - 1
	if err := h.check(game, s); err != nil {
		return err
	}
	if err := h.goBefore(game, s, last); err != nil {
		return err
	}
	s.changes = s.changes[:s.steps[last].changesFrom]
	s.skipped = s.skipped[:s.steps[last].skippedFrom]
	s.steps = s.steps[:last]
	h.stored--
	h.reach--
	h.closed = last == 0 // the game is then at a keyframe, which the step before may not lead to
	if last == 0 {
		h.segments = slices.Delete(h.segments, len(h.segments)-1, len(h.segments))
	}
	return nil
}

// goBefore puts the game as it was before the step with that index in a segment.
func (h *History) goBefore(game Game, s *segment, target int) error {
	from, snapshot := 0, &s.keyframe.Snapshot
	for i := range h.waypoints {
		if at := s.indexOf(&h.waypoints[i]); at > from {
			from, snapshot = at, &h.waypoints[i].snapshot
		}
	}
	if err := snapshot.Restore(game.Root); err != nil {
		return err
	}

	skipped := &s.keyframe.Skipped
	h.present = skipped.Append(h.present[:0])
	defer skipped.Set(h.present)
	for i := from; i < target; i++ {
		if i > from && i == (from+target+1)/2 {
			if err := h.addWaypoint(game, s, i); err != nil {
				return err
			}
			from = i
		}
		skipped.Set(s.skipped[s.steps[i].skippedFrom:])
		if err := game.PlayAgain(s.steps[i].Step); err != nil {
			return err
		}
	}
	return nil
}

// indexOf returns the index of the step that a waypoint was taken before, or -1.
func (s *segment) indexOf(w *waypoint) int {
	return slices.IndexFunc(s.steps, func(step storedStep) bool { return w.taken && step.Number == w.before })
}

// addWaypoint takes a snapshot before a segment's step, if a waypoint is free.
func (h *History) addWaypoint(game Game, s *segment, index int) error {
	for i := range h.waypoints {
		if w := &h.waypoints[i]; s.indexOf(w) < 0 {
			w.taken = true
			w.before = s.steps[index].Number
			return w.snapshot.Take(game.Root)
		}
	}
	return nil
}
