package world

import (
	"image"

	"github.com/evenstep/evenstep/motion"
)

//go:generate go run golang.org/x/tools/cmd/stringer@v0.53.0 -type EventKind

// EventKind says what happened in an [Event].
type EventKind uint8

// The kinds of event. Every Enter is followed by one Exit: in the same step if
// the body went right through, and in the next step if either is removed.
const (
	Hit   EventKind = iota + 1 // a dynamic body ran into a solid one; resting on it is not a hit
	Enter                      // a body came into a trigger
	Stay                       // it is still there, in a later step
	Exit                       // it has left
	Crush                      // a kinematic body has been forced into a dynamic one that could not get away
)

// Event is something that happened between two bodies. Either may be dead by the
// time that it is read.
type Event struct {
	Kind EventKind
	A, B ID // A is the trigger, or in a Hit or a Crush a dynamic body

	Pos    motion.Vec // of a Hit or an Enter: where in the world they met
	Normal motion.Vec // of a Hit: points from B to A, at length 1

	// Speed is how fast a Hit was closing, in units a second. Of a dynamic body it
	// counts Vel, and not a change of Pos.
	Speed float64

	Tile image.Point // the column and the row, if B has Tiles
}

// Other returns the entity that id met, and whether id is in the event at all.
func (e Event) Other(id ID) (ID, bool) {
	switch id {
	case e.A:
		return e.B, true
	case e.B:
		return e.A, true
	}
	return ID{}, false
}

// Events returns what happened in the latest step: Hit in order of time, then Crush, then Enter and
// Exit in order of time, and then Stay. The next step overwrites the slice.
//
// A pair has at most one Enter and one Exit in a step. An impact is no Hit if it is slower than the
// speed that the body's acceleration adds in one tick. A body whose Vel is set into a wall in
// every tick has a Hit in every tick.
func (w *World) Events() []Event { return w.WorldState.events }
