package physics

import (
	"math"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/geom"
)

// snap is a move that puts a body back on the ground.
type snap struct {
	body int32
	move motion.Vec
}

// snapToRamps lowers each body that was standing, and has walked off the top of a ramp or
// down one, until it stands again. All are found before any is made, so that none depends
// on another.
func (w *World) snapToRamps() {
	s := &w.scratch
	s.snaps = s.snaps[:0]
	for _, i := range w.awake {
		if a := &w.Bodies[i]; a.standing && a.Vel.Dot(w.up) <= still {
			if move, ok := w.findSnap(i); ok {
				s.snaps = append(s.snaps, snap{i, move})
			}
		}
	}
	for _, found := range s.snaps {
		w.Bodies[found.body].onRamp = true
		w.shiftFamily(found.body, found.move)
	}
}

func (w *World) shiftFamily(i int32, shift motion.Vec) {
	b := &w.Bodies[i]
	w.wakeInStep(i)
	w.startSegment(b, 1, shift, motion.Vec{})
	w.refit(i)
	for child := b.firstChild; child != None; child = w.Bodies[child].nextSibling {
		if w.Bodies[child].followsShifts() {
			w.shiftFamily(child, shift)
		}
	}
}

// origin returns where a body began the step.
func (w *World) origin(b *Body) motion.Vec {
	from := b.Pos
	for earlier := b.earlier; earlier != 0; earlier = w.scratch.segments[earlier-1].earlier {
		from = w.scratch.segments[earlier-1].from
	}
	return from
}

func (w *World) findSnap(i int32) (move motion.Vec, ok bool) {
	a := &w.Bodies[i]
	end := a.at(1)
	travel := end.Sub(w.origin(a))
	if a.platform != 0 {
		platform := &w.Bodies[a.platform-1]
		travel = travel.Sub(platform.at(1).Sub(w.origin(platform)))
	}
	// It can be above the ground by what it has risen, and by what the steepest slope falls.
	const steepest = 1.03
	drop := max(travel.Dot(w.up), 0) + mul(steepest, math.Abs(travel.Dot(tangentOf(w.up))))
	if !(drop > slop) || w.staysOnFlat(a, end, travel) {
		return motion.Vec{}, false
	}
	move = w.up.Scale(-drop - 4*slop)

	first := geom.Hit{SortTime: math.Inf(1)}
	var onRamp, onDynamic bool
	for j, other := range w.solidsAlong(i, end, end.Add(move), a.innerExtent(), 1) {
		b := &w.Bodies[j]
		if hit, ok := w.sweepSurface(a, b, end, move, 1, &other); ok && hit.SortTime <= first.SortTime {
			tie := hit.SortTime == first.SortTime
			onRamp = other.isRampAt(hit.Normal) || tie && onRamp
			onDynamic = b.Kind == Dynamic || tie && onDynamic
			if !tie || hit.Time < first.Time || hit.Time == first.Time && hit.Normal.Dot(w.up) > first.Normal.Dot(w.up) {
				first = hit
			}
		}
	}
	// From one flat ground to a lower one, a body falls.
	ok = (a.onRamp || onRamp) && !onDynamic && first.Time > 0 && IsLevel(first.Normal, w.up)
	return move.Scale(first.Time), ok
}

// staysOnFlat is a quick test that a body has only slid along a static box, and is still on it.
func (w *World) staysOnFlat(a *Body, end, travel motion.Vec) bool {
	if a.onRamp || a.platform != 0 || isOblique(w.up) || math.Abs(travel.Dot(w.up)) > slop/4 {
		return false
	}
	contacts := w.contactsOf(a)
	for k := range contacts {
		c := &contacts[k]
		b := &w.Bodies[c.B]
		isFlat := b.Kind == Static && b.Shape.Radius == 0 && !c.ramp && c.Normal == w.up
		if isFlat && math.Abs(c.gap) < slop/4 && w.overhang(end, c.at, b.extent().Add(a.Shape.Half)) < -4*slop {
			return true
		}
	}
	return false
}
