package world

import (
	"cmp"
	"slices"
)

// overlap is a body that was in a trigger during a tick.
type overlap struct {
	trigger, body ID
	inside        bool // at the end of the tick
}

func (o overlap) compare(other overlap) int {
	return cmp.Or(o.trigger.compare(other.trigger), o.body.compare(other.body))
}

// sense makes the triggers' events, by merging this tick's overlaps with the last's.
func (w *World) sense() {
	defer w.Profiler.Scope("triggers").End()
	w.findOverlaps()
	report := func(kind EventKind, o overlap) {
		w.events = append(w.events, Event{Kind: kind, A: o.trigger, B: o.body})
	}
	old := w.overlaps
	for _, o := range w.touched {
		for ; len(old) > 0 && old[0].compare(o) < 0; old = old[1:] {
			report(Exit, old[0])
		}
		if len(old) == 0 || old[0].compare(o) != 0 {
			report(Enter, o)
		} else if old = old[1:]; o.inside {
			report(Stay, o)
		}
		if !o.inside {
			report(Exit, o)
		}
	}
	for _, o := range old {
		report(Exit, o)
	}
	w.overlaps, w.touched = slices.DeleteFunc(w.touched, func(o overlap) bool { return !o.inside }), w.overlaps
}

func (w *World) findOverlaps() {
	s := &w.solver
	w.touched = w.touched[:0]
	for _, i := range s.triggers {
		a := &s.movers[i]
		s.near = s.grid.appendNear(s.near[:0], s.grid.boxes[i])
		for _, j := range s.near {
			b := &s.movers[j]
			if b.trigger && b.id.compare(a.id) <= 0 || !b.trigger && a.kind == Static && b.kind == Static || !w.meets(a, b) {
				continue
			}
			sum := a.shape.plus(b.shape)
			depth, _ := sum.depth(a.at(1).Sub(b.at(1)))
			if inside := depth > slop; inside || s.crossed(sum, a.leg, b.leg) {
				w.touched = append(w.touched, overlap{a.id, b.id, inside})
			}
		}
	}
	slices.SortFunc(w.touched, overlap.compare)
}

// crossed reports whether two courses came within a shape of each other. It goes
// back from their last legs, so it sees what a body passed before it bounced.
func (s *solver) crossed(sum Shape, a, b leg) bool {
	for end := 1.0; ; {
		start := max(a.start, b.start)
		if _, ok := sum.sweep(a.at(start).Sub(b.at(start)), a.move.Sub(b.move), end-start); ok {
			return true
		}
		switch end = start; start {
		case 0:
			return false
		case a.start:
			a = s.legs[a.prior]
		default:
			b = s.legs[b.prior]
		}
	}
}
