package physics

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/motion"
)

// findWalls fills scratch.walls with all that a Steered body could slip round or turn at in the
// rest of its move. The other functions of this file look only at those.
func (w *World) findWalls(i int32) {
	a, s := &w.Bodies[i], &w.scratch
	s.walls = s.walls[:0]
	for j, surface := range w.solidsAlong(i, a.Pos, a.at(1), a.Shape.Extent().Scale(2+openingShare), a.start) {
		if w.Bodies[j].Kind != Dynamic {
			s.walls = append(s.walls, wall{surface, j})
		}
	}
}

// blocked reports whether a wall is in the way of a move from a place.
func (w *World) blocked(a *Body, from, move motion.Vec) bool {
	for k := range w.scratch.walls {
		other := &w.scratch.walls[k]
		if _, hit := w.sweepSurface(a, &w.Bodies[other.body], from, move, 1, &other.Surface); hit {
			return true
		}
	}
	return false
}

// gapTo returns the distance from a body's bounds to those of a wall, in the direction of an
// axis. It is below 0 if the body's front is past the wall's face.
func (a *Body) gapTo(other *wall, axis motion.Vec) float64 {
	return other.Pos.Sub(a.Pos).Dot(axis) - math.Abs(other.Shape.Extent().Add(a.Shape.Extent()).Dot(axis))
}

// isFlush reports whether a body's bounds lie against the face of a box that is ahead.
func (w *World) isFlush(a *Body, ahead motion.Vec) bool {
	side := tangentOf(ahead)
	return slices.ContainsFunc(w.scratch.walls, func(other wall) bool {
		facing := max(a.gapTo(&other, side), a.gapTo(&other, side.Scale(-1))) < -flush
		return facing && math.Abs(a.gapTo(&other, ahead)) <= flush && !other.OneWay && other.isBoxAt(ahead.Scale(-1))
	})
}

// isAtMouth reports whether a body's front is in line with the face of a wall. A body that has
// turned into an opening no longer is.
func (w *World) isAtMouth(a *Body, ahead motion.Vec) bool {
	return slices.ContainsFunc(w.scratch.walls, func(other wall) bool { return math.Abs(a.gapTo(&other, ahead)) <= flush })
}

// hasJustCleared reports whether a body is corner to corner with a wall that is ahead of it, and
// that it leaves behind as it goes towards side.
func (w *World) hasJustCleared(a *Body, ahead, side motion.Vec) bool {
	return slices.ContainsFunc(w.scratch.walls, func(other wall) bool {
		return math.Abs(a.gapTo(&other, ahead)) <= flush && math.Abs(a.gapTo(&other, side.Scale(-1))) <= flush
	})
}

// nearestOpening returns the least move towards side, between two limits, after which a body
// just clears a wall that it has reached, and can go ahead.
func (w *World) nearestOpening(a *Body, ahead, side motion.Vec, low, high float64) (offset float64, ok bool) {
	probe := ahead.Scale(a.Shape.Radius + mul(openingShare, a.size))
	nearest := math.Inf(1)
	for k := range w.scratch.walls {
		other := &w.scratch.walls[k]
		gap := a.gapTo(other, ahead)
		if gap > flush || gap < -flush-a.Shape.Radius-other.Shape.Radius || other.isRampAt(ahead.Scale(-1)) {
			continue
		}
		for _, edge := range [...]float64{a.gapTo(other, side), -a.gapTo(other, side.Scale(-1))} {
			nearer := math.Abs(edge) < math.Abs(nearest) || edge == -nearest && edge > 0 // a tie must not go by the order of the walls
			if !nearer || edge < low || edge > high {
				continue
			}
			if aside := side.Scale(edge); !w.blocked(a, a.Pos.Add(aside), probe) && !w.blocked(a, a.Pos, aside) {
				nearest, ok = edge, true
			}
		}
	}
	return nearest, ok
}
