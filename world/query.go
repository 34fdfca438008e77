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
// one that it begins inside. Like every query, it sees the entities as they are now.
func (w *World) Raycast(from, to motion.Vec, filter Filter) (hit RayHit, ok bool) {
	move, first := to.Sub(from), 1.0
	for i := range w.candidates(from, to).all() {
		id, shape, pos := w.sees(filter, i)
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

// AppendOverlapping appends the bodies that overlap a shape at a place, in an
// order that is the same in every run. The zero Shape asks about a point.
func (w *World) AppendOverlapping(to []ID, shape Shape, at motion.Vec, filter Filter) []ID {
	for i := range w.candidates(at.Sub(shape.reach()), at.Add(shape.reach())).all() {
		if id, other, pos := w.sees(filter, i); other != (Shape{}) {
			if depth, _ := shape.plus(other).depth(at.Sub(pos)); depth > slop {
				to = append(to, id)
			}
		}
	}
	return to
}

// candidates returns slots that include every body between two corners. The latest
// step's grid has those that cannot have moved since.
func (w *World) candidates(a, b motion.Vec) *bitset {
	s := &w.solver
	switch {
	case hasNaN(a) || hasNaN(b):
		w.found = w.found[:0]
		return &w.found
	case !s.done:
		return &w.active
	}
	w.found = append(w.found[:0], w.loose...)
	for _, id := range w.fresh {
		w.found.add(id.index)
	}
	s.near = s.grid.appendNear(s.near[:0], boxOf(lower(a, b), upper(a, b)))
	for _, i := range s.near {
		w.found.add(s.movers[i].id.index)
	}
	return &w.found
}

// sees returns a slot's body with its shape and place in the world, or no shape if it
// has none or a filter hides it.
func (w *World) sees(f Filter, i int32) (ID, Shape, motion.Vec) {
	id, e := ID{i, w.slots[i].generation}, w.entity(i)
	if !w.slots[i].alive() || !e.Body.exists() || e.Body.Trigger && !f.Triggers || id == f.Ignore || orAll(e.Body.Layer)&orAll(f.Mask) == 0 {
		return id, Shape{}, motion.Vec{}
	}
	p := w.worldPose(i)
	return id, e.shape().scaled(p.scale), p.pos
}
