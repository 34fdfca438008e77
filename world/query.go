package world

import (
	"image"
	"iter"
	"slices"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/geom"
	"github.com/evenstep/evenstep/world/internal/physics"
)

// Filter says which bodies a query sees. The zero Filter sees all but triggers.
type Filter struct {
	Mask     uint32 // of Body.Layer bits; 0 means every bit
	Triggers bool   // whether it sees triggers too
	Ignore   ID     // one that it does not see, such as the asker; its children are still seen
}

// RayHit is where a ray meets a body.
type RayHit struct {
	ID       ID
	Pos      motion.Vec
	Normal   motion.Vec // out of the body, at length 1
	Distance float64
	Tile     image.Point // the column and the row, if the entity has Tiles
}

// Raycast returns the first body on the line between two points. It does not see
// a body that it begins inside. Like every query, it sees the entities as they are now.
// It hits a one-way platform only from above.
func (w *World) Raycast(from, to motion.Vec, filter Filter) (hit RayHit, ok bool) {
	if !finite(to.Sub(from)) {
		return RayHit{}, false
	}
	entities, move := &w.WorldState.entities, to.Sub(from)
	up := physics.Up(w.Gravity)
	first := 1.0 // the time of the first hit so far, in lengths of move
	for _, i := range w.slotsToQuery(w.WorldState.physics.Along(from, to)) {
		for surface := range entities.surfaces(filter, i, from, to, motion.Vec{}) {
			offset := from.Sub(surface.Pos)
			// A ray that runs along a seam between two tiles must not slip through it.
			t, hits := surface.Shape.Sweep(offset, move, 1, -1e-9)
			if !hits || t.Time >= first || surface.OneWay && !physics.IsLevel(t.Normal, up) {
				continue
			}
			if depth, _ := surface.Shape.Depth(offset); depth < geom.Slop {
				first = t.Time
				hit = RayHit{
					ID: newID(i, entities.slots[i].generation), Pos: from.Add(move.Scale(first)), Normal: t.Normal, Distance: mul(move.Len(), first),
					Tile: tilePlace(entities.entity(i).Tiles.grid(), surface.Tile),
				}
				ok = true
			}
		}
	}
	return hit, ok
}

// AppendOverlapping appends the bodies that overlap a shape at a place, in an
// order that is the same in every run. The zero Shape asks about a point.
func (w *World) AppendOverlapping(to []ID, shape Shape, at motion.Vec, filter Filter) []ID {
	if hasNaN(at) || hasNaN(shape.halfSize()) {
		return to
	}
	entities, half, asked := &w.WorldState.entities, shape.halfSize(), shape.geometry()
	for _, i := range w.slotsToQuery(w.WorldState.physics.Within(at.Sub(half), at.Add(half))) {
		for surface := range entities.surfaces(filter, i, at, at, half) {
			sum, offset := surface.Shape.Grown(asked.RoundedBox), at.Sub(surface.Pos)
			if asked.IsRamp() && !surface.Shape.IsRamp() {
				sum, offset = asked.Grown(surface.Shape.RoundedBox), surface.Pos.Sub(at)
			}
			// A point on a seam between two tiles is in the layer.
			depth, _ := sum.Depth(offset)
			if depth > geom.Slop || depth >= 0 && shape == (Shape{}) && surface.Tile != physics.None {
				to = append(to, newID(i, entities.slots[i].generation))
				break
			}
		}
	}
	return to
}

func (f Filter) hides(id ID, b *Body) bool {
	return b.Trigger && !f.Triggers || id == f.Ignore || b.layer()&allIfZero(f.Mask) == 0
}

// slotsToQuery returns, in order, the slots of some bodies that the broad phase has found,
// with those of the entities that it may not have in their present places.
func (w *World) slotsToQuery(found []int32) []int32 {
	entities, bodies := &w.WorldState.entities, w.WorldState.physics.Bodies
	entities.touchWritten()
	slots := w.scratch.querySlots[:0]
	for _, i := range entities.resting.touched {
		if s, e := &entities.slots[i], entities.entity(i); e.Body.exists() && !matchesBody(s, e, bodies) {
			slots = append(slots, i)
		}
	}
	for _, indexes := range [...][]int32{found, w.WorldState.physics.Layers()} {
		for _, i := range indexes {
			slots = append(slots, bodies[i].Owner.Index)
		}
	}
	if w.WorldState.unswept { // it is between Move and Collide
		slots = slices.AppendSeq(slots, entities.slowPath.all())
	}
	slices.Sort(slots)
	w.scratch.querySlots = slots
	return slices.Compact(slots)
}

// matchesBody reports whether the broad phase is sure to have an entity's present place and shape.
func matchesBody(s *slot, e *Entity, bodies []physics.Body) bool {
	if s.body == 0 || s.parent != (ID{}) || s.jumped || e.Tiles != (Tiles{}) {
		return false
	}
	body := &bodies[s.body-1]
	return body.Pos == e.Pos && body.Shape == e.shape().scaled(s.poseOf(e).scale).geometry()
}

// surfaces yields what a slot's entity has that a box may touch on its way between two
// points: its body, or some of its tiles.
func (st *store) surfaces(filter Filter, i int32, from, to, half motion.Vec) iter.Seq[physics.Surface] {
	return func(yield func(physics.Surface) bool) {
		s, e := &st.slots[i], st.entity(i)
		if !s.alive() || !e.Body.exists() || filter.hides(newID(i, s.generation), &e.Body) {
			return
		}
		p := st.worldPose(i)
		if grid := e.Tiles.grid(); grid != nil {
			grid.Along(p.pos, from, to, half)(yield)
		} else if shape := e.shape().scaled(p.scale); shape.halfSize() != (motion.Vec{}) {
			yield(physics.Surface{Shape: shape.geometry(), Pos: p.pos, Tile: physics.None, OneWay: e.Body.OneWay})
		}
	}
}
