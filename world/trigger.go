package world

import (
	"cmp"
	"iter"
	"slices"

	"github.com/evenstep/evenstep/motion"
)

// overlap is a body that was in a trigger during a tick.
type overlap struct {
	trigger, body ID
	inside        bool // at the end of the tick
	entered       bool // in the tick
}

func (o overlap) compare(other overlap) int {
	return cmp.Or(o.trigger.compare(other.trigger), o.body.compare(other.body))
}

// crossing is an Enter or an Exit, with its time in the tick.
type crossing struct {
	Event
	time float64
}

// sense makes the triggers' events, by merging this tick's overlaps with the last's.
func (w *World) sense() {
	defer w.Profiler.Scope("triggers").End()
	w.findOverlaps()
	w.crossings = w.crossings[:0]
	old := w.overlaps
	for i, o := range w.touched {
		for ; len(old) > 0 && old[0].compare(o) < 0; old = old[1:] {
			w.exit(old[0], beforeTick)
		}
		since := beforeTick
		if len(old) == 0 || old[0].compare(o) != 0 {
			since, w.touched[i].entered = w.enter(o), true
		} else {
			old = old[1:]
		}
		if !o.inside {
			w.exit(o, since)
		}
	}
	for _, o := range old {
		w.exit(o, beforeTick)
	}
	w.overlaps, w.touched = slices.DeleteFunc(w.touched, func(o overlap) bool { return !o.inside }), w.overlaps

	slices.SortStableFunc(w.crossings, func(a, b crossing) int { return cmp.Compare(a.time, b.time) })
	for _, c := range w.crossings {
		w.events = append(w.events, c.Event)
	}
	for _, o := range w.overlaps {
		if !o.entered {
			w.events = append(w.events, Event{Kind: Stay, A: o.trigger, B: o.body})
		}
	}
}

// beforeTick is the time of an Exit by removal or teleport, which comes before any Enter.
const beforeTick = -1.0

// enter notes an Enter, and returns its time.
func (w *World) enter(o overlap) float64 {
	a, b := w.moverOf(o.trigger), w.moverOf(o.body)
	sum, time, atA, atB := a.shape.plus(b.shape), 1.0, a.at(1), b.at(1)
	for part := range w.solver.stretches(a.leg, b.leg) {
		t, meets := part.sweep(sum)
		if depth, _ := sum.depth(part.offset(part.start)); depth > slop {
			t, meets = touch{}, true
		}
		if meets {
			time = part.start + t.time
			atA, atB = part.a.at(time), part.b.at(time)
		}
	}
	w.crossings = append(w.crossings, crossing{Event{Kind: Enter, A: o.trigger, B: o.body, Pos: meeting(a.shape, b.shape, atA, atB)}, time})
	return time
}

// exit notes an Exit, which is no earlier than a time.
func (w *World) exit(o overlap, time float64) {
	if a, b := w.moverOf(o.trigger), w.moverOf(o.body); a != nil && b != nil {
		sum := a.shape.plus(b.shape)
		for part := range w.solver.stretches(a.leg, b.leg) {
			if t, ok := sum.sweep(part.offset(part.end), part.b.move.Sub(part.a.move), part.end-part.start); ok { // backwards
				time = max(time, part.end-t.time)
				break
			}
		}
	}
	w.crossings = append(w.crossings, crossing{Event{Kind: Exit, A: o.trigger, B: o.body}, time})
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
				w.touched = append(w.touched, overlap{trigger: a.id, body: b.id, inside: inside})
			}
		}
	}
	slices.SortFunc(w.touched, overlap.compare)
}

// crossed reports whether two courses came within a shape of each other.
func (s *solver) crossed(sum Shape, a, b leg) bool {
	for part := range s.stretches(a, b) {
		if _, ok := part.sweep(sum); ok {
			return true
		}
	}
	return false
}

// stretch is a part of a tick in which neither of two bodies turns.
type stretch struct {
	a, b       leg
	start, end float64
}

func (p *stretch) offset(time float64) motion.Vec { return p.a.at(time).Sub(p.b.at(time)) }

func (p *stretch) sweep(sum Shape) (touch, bool) {
	return sum.sweep(p.offset(p.start), p.a.move.Sub(p.b.move), p.end-p.start)
}

// stretches goes back through two courses from their last legs.
func (s *solver) stretches(a, b leg) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		for end := 1.0; ; {
			start := max(a.start, b.start)
			if !yield(stretch{a, b, start, end}) || start == 0 {
				return
			}
			if end = start; start == a.start {
				a = s.legs[a.prior]
			} else {
				b = s.legs[b.prior]
			}
		}
	}
}
