package world

import "github.com/evenstep/evenstep/motion"

// Filter says which bodies a query sees. The zero Filter sees all but triggers.
type Filter struct {
	Mask     uint32 // of Body.Layer bits; 0 means every bit
	Triggers bool   // whether it sees triggers too
	Ignore   ID     // one that it does not see, such as the asker
}

// RayHit is where a ray meets a body.
type RayHit struct {
	ID       ID
	Pos      motion.Vec
	Normal   motion.Vec // out of the body, at length 1
	Distance float64
}

// Raycast returns the first body on the line between two points. It does not see
// one that it begins inside.
//
// Queries see the entities as they are now, and so take time in proportion to
// [World.Len].
func (w *World) Raycast(from, to motion.Vec, filter Filter) (hit RayHit, ok bool) {
	move, first := to.Sub(from), 1.0
	for id, e := range w.All() {
		shape, pos := w.sees(filter, id, e)
		if shape == (Shape{}) {
			continue
		}
		t, meets := shape.sweep(from.Sub(pos), move, 1)
		if !meets || t.time >= first {
			continue
		}
		if depth, _ := shape.depth(from.Sub(pos)); depth < slop {
			first, ok = t.time, true
			hit = RayHit{id, from.Add(move.Scale(first)), t.normal, mul(move.Len(), first)}
		}
	}
	return hit, ok
}

// AppendOverlapping appends the bodies that overlap a shape at a place, in the
// order of their spawning. The zero Shape asks about a point.
func (w *World) AppendOverlapping(to []ID, shape Shape, at motion.Vec, filter Filter) []ID {
	for id, e := range w.All() {
		if other, pos := w.sees(filter, id, e); other != (Shape{}) {
			if depth, _ := shape.plus(other).depth(at.Sub(pos)); depth > slop {
				to = append(to, id)
			}
		}
	}
	return to
}

// sees returns a body's shape and place in the world, or no shape if a filter hides it.
func (w *World) sees(f Filter, id ID, e *Entity) (Shape, motion.Vec) {
	if !e.Body.exists() || e.Body.Trigger && !f.Triggers || id == f.Ignore || orAll(e.Body.Layer)&orAll(f.Mask) == 0 {
		return Shape{}, motion.Vec{}
	}
	p := w.worldPose(id.index)
	return e.shape().scaled(p.scale), p.pos
}
