package physics

import (
	"cmp"
	"math"

	"github.com/evenstep/evenstep/motion"
)

// Touching is what a body touches at the end of the latest step.
type Touching struct {
	Ground       Owner
	GroundTile   int32 // or None
	GroundNormal motion.Vec
	GroundVel    motion.Vec

	Left, Right, Ceiling bool
}

// Touching finds what a dynamic body touches. It is worked out when asked for, so it costs
// a step nothing, and is as right for a sleeper as for any other.
func (w *World) Touching(i int32) Touching {
	a := &w.Bodies[i]
	found := Touching{GroundTile: None}
	if a.Kind != Dynamic {
		return found
	}
	tolerance := mul(overlapShare, a.size)
	nearest, nearestAt := math.Inf(1), motion.Vec{}
	for j, other := range w.solidsAlong(i, a.Pos, a.Pos, a.extentWithMargin(), 0) {
		b := &w.Bodies[j]
		normal, ok := w.touchAtRest(a, b, &other, tolerance)
		if !ok {
			continue
		}
		switch upwards := normal.Dot(w.up); {
		case upwards <= -levelCosine:
			found.Ceiling = true
		case upwards < levelCosine:
			found.Left = found.Left || normal.Dot(tangentOf(w.up)) > 0
			found.Right = found.Right || normal.Dot(tangentOf(w.up)) < 0
		case b.Kind != Dynamic && a.Rising:
		default:
			distance := w.overhang(a.Pos, other.Pos, other.Shape.Extent())
			if distance < nearest || distance == nearest && cmp.Or(compareVecs(other.Pos, nearestAt), b.Owner.compare(found.Ground)) < 0 {
				nearest, nearestAt = distance, other.Pos
				found.Ground, found.GroundTile, found.GroundNormal = b.Owner, other.Tile, normal
				found.GroundVel = w.velocityOf(b)
			}
		}
	}
	return found
}

func (w *World) touchAtRest(a, b *Body, other *Surface, tolerance float64) (normal motion.Vec, ok bool) {
	if b.Kind != Dynamic {
		_, normal, ok = w.touch(a, other, tolerance)
		return normal, ok
	}
	sum := other.Shape.Grown(a.Shape.RoundedBox)
	offset := a.Pos.Sub(other.Pos)
	depth, normal := sum.Depth(offset)
	return normal, depth >= -tolerance && !meetsOnlyAtCorners(&sum.RoundedBox, offset, tolerance)
}

// velocityOf returns how fast a body went in the latest step, with whatever carried it.
func (w *World) velocityOf(b *Body) motion.Vec {
	if w.seconds == 0 {
		return motion.Vec{}
	}
	return b.Travel.Scale(1 / w.seconds)
}
