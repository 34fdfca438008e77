package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/geom"
)

// Overlap is a body that is inside a trigger.
type Overlap struct {
	Trigger, Body Owner
	A, B          int32 // their indexes, unless they have been removed
	Tile          int32 // the first of Body that the trigger met, or None
}

func (o *Overlap) compare(other *Overlap) int {
	return cmp.Or(o.Trigger.compare(other.Trigger), o.Body.compare(other.Body))
}

// passage is a body that was inside a trigger at some time in this step.
type passage struct {
	Overlap
	enter, exit float64 // times
	pos         motion.Vec
	inside      bool // at the end of the step
}

// beforeStep is the time of an Exit by removal or teleport, which comes before any Enter.
const beforeStep = -1.0

// findCrushes adds an event for each body that a kinematic one has been forced into. It
// then puts the step's hits and crushes in order.
func (w *World) findCrushes() {
	s := &w.scratch
	for _, p := range w.broad.immovable {
		a, b := &w.Bodies[p.a], &w.Bodies[p.b]
		if b.Kind != Kinematic || w.broad.stale(&p) {
			continue
		}
		other := b.surfaceAt(1)
		sum := other.Shape.Grown(a.Shape.RoundedBox)
		depth, normal := sum.Depth(a.at(1).Sub(other.Pos))
		tolerance := mul(overlapShare, a.size)
		crushed := depth > tolerance
		if !a.yields() { // it has been wedged, and b may have gone right through it since
			if entry, ok := sum.Sweep(a.Pos.Sub(b.at(a.start)), b.move.Scale(-1), 1-a.start, tolerance); ok {
				crushed, normal = true, entry.Normal
			}
		}
		if !crushed || b.OneWay || !a.Awake {
			continue
		}
		if c := w.lastContact(p.a, p.b, None); c != nil {
			normal = c.Normal
		}
		a.disturbed = true // so that the events go on for as long as it is crushed
		s.events = append(s.events, Event{
			Kind: Crush, A: a.Owner, B: b.Owner, Tile: None, Normal: normal, time: 2,
			Pos: contactPoint(a.Shape, a.at(1), &other, normal),
		})
	}
	s.sortEvents(0)
}

// findOverlaps adds the Enter, Exit and Stay events. It merges this step's passages with the
// overlaps of the last, both sorted.
func (w *World) findOverlaps() {
	s := &w.scratch
	w.findPassages()
	hits := len(s.events)
	s.overlaps = s.overlaps[:0]
	before := w.Overlaps
	for k := range s.passages {
		p := &s.passages[k]
		for len(before) > 0 && before[0].compare(&p.Overlap) < 0 {
			w.keepIfResting(&before[0])
			before = before[1:]
		}
		wasInside := len(before) > 0 && before[0].compare(&p.Overlap) == 0
		if wasInside {
			before = before[1:]
		} else {
			w.addTriggerEvent(Enter, &p.Overlap, p.enter, p.pos)
		}
		if p.inside {
			s.overlaps = append(s.overlaps, p.Overlap)
		}
		if p.inside && wasInside {
			w.addTriggerEvent(Stay, &p.Overlap, 2, motion.Vec{})
		} else if !p.inside {
			w.addTriggerEvent(Exit, &p.Overlap, p.exit, motion.Vec{})
		}
	}
	for k := range before {
		w.keepIfResting(&before[k])
	}
	w.Overlaps = append(w.Overlaps[:0], s.overlaps...)
	s.sortEvents(hits)
}

// keepIfResting deals with an overlap of the last step that had no passage in this one.
// Either nothing in it has moved, or it is over.
func (w *World) keepIfResting(o *Overlap) {
	a, b := &w.Bodies[o.A], &w.Bodies[o.B]
	if a.Owner != o.Trigger || b.Owner != o.Body || a.Awake || b.Awake {
		w.addTriggerEvent(Exit, o, beforeStep, motion.Vec{})
		return
	}
	w.scratch.overlaps = append(w.scratch.overlaps, *o)
	w.addTriggerEvent(Stay, o, 2, motion.Vec{})
}

func (w *World) addTriggerEvent(kind EventKind, o *Overlap, time float64, pos motion.Vec) {
	w.scratch.events = append(w.scratch.events, Event{Kind: kind, A: o.Trigger, B: o.Body, Tile: o.Tile, Pos: pos, time: time})
}

func (w *World) findPassages() {
	s := &w.scratch
	s.passages = s.passages[:0]
	for _, p := range w.broad.triggers {
		if !w.broad.stale(&p) {
			found := w.newPassage(p.a, p.b)
			w.trace(&found, &w.Bodies[p.a], &w.Bodies[p.b], None)
			w.addPassage(&found)
		}
	}
	for _, layer := range w.layers {
		for _, i := range w.awake {
			if a := &w.Bodies[i]; a.Trigger && a.Kind != Static && w.canMeet(i, layer) {
				w.traceTiles(i, layer)
			}
		}
	}
	slices.SortFunc(s.passages, func(a, b passage) int { return a.compare(&b.Overlap) })
}

func (w *World) newPassage(i, j int32) passage {
	overlap := Overlap{Trigger: w.Bodies[i].Owner, Body: w.Bodies[j].Owner, A: i, B: j, Tile: None}
	return passage{Overlap: overlap, enter: math.Inf(1), exit: beforeStep}
}

func (w *World) addPassage(p *passage) {
	if p.enter <= 1 {
		p.exit = max(p.exit, p.enter)
		w.scratch.passages = append(w.scratch.passages, *p)
	}
}

func (w *World) traceTiles(i, layer int32) {
	a, b := &w.Bodies[i], &w.Bodies[layer]
	found := w.newPassage(i, layer)
	end := 1.0
	for part := a.segment(); ; part = w.scratch.segments[part.earlier-1] {
		for tile := range b.Tiles.Along(b.Pos, part.from, part.at(end), a.extentWithMargin()) {
			w.trace(&found, a, &Body{Pos: tile.Pos, Def: Def{Shape: tile.Shape}}, tile.Tile)
		}
		if part.earlier == 0 {
			break
		}
		end = part.start
	}
	w.addPassage(&found)
}

func (b *Body) segment() segment { return segment{b.Pos, b.move, b.start, b.earlier} }

func (s *segment) at(time float64) motion.Vec { return s.from.Add(s.move.Scale(time - s.start)) }

// trace widens a passage by the times at which two bodies overlap. It goes back through the
// intervals in which both move in straight lines.
func (w *World) trace(p *passage, a, b *Body, tile int32) {
	if a.Shape.IsRamp() { // only the second shape of a sum can have a slope
		a, b = b, a
	}
	sum := b.Shape.Grown(a.Shape.RoundedBox)
	partA, partB := a.segment(), b.segment()
	if depth, _ := sum.Depth(partA.at(1).Sub(partB.at(1))); depth > slop {
		p.inside = true
	}
	for end := 1.0; ; {
		start := max(partA.start, partB.start)
		move := partA.move.Sub(partB.move)
		if first, ok := firstInside(&sum, partA.at(start).Sub(partB.at(start)), move, end-start); ok {
			if time := start + first; time <= p.enter {
				p.enter = time
				p.pos = geom.ContactPoint(a.Shape.RoundedBox, b.Shape.RoundedBox, partA.at(time), partB.at(time))
				p.Tile = tile
			}
			last, _ := firstInside(&sum, partA.at(end).Sub(partB.at(end)), motion.Vec{}.Sub(move), end-start)
			p.exit = max(p.exit, end-last)
		}
		end = start
		switch {
		case partA.start == start && partA.earlier != 0:
			partA = w.scratch.segments[partA.earlier-1]
		case partB.start == start && partB.earlier != 0:
			partB = w.scratch.segments[partB.earlier-1]
		default:
			return
		}
	}
}

// firstInside returns the first time, up to a limit, at which a moving point is in a shape.
func firstInside(shape *geom.Shape, p, move motion.Vec, limit float64) (time float64, ok bool) {
	if depth, _ := shape.Depth(p); depth > slop {
		return 0, true
	}
	if hit, ok := shape.Sweep(p, move, limit, slop); ok {
		return hit.Time, true
	}
	depth, _ := shape.Depth(p.Add(move.Scale(limit))) // rounding can differ from the sweep's
	return limit, depth > slop
}
