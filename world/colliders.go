package world

import (
	"iter"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/geom"
	"github.com/evenstep/evenstep/world/internal/physics"
)

// Collider is a body or a tile as the latest step saw it. It is for drawing a view of collision.
type Collider struct {
	Body   Body       // its Shape is the one that collides, at the entity's scale
	Pos    motion.Vec // of its centre
	Asleep bool       // it is a dynamic body that has come to rest
}

// Colliders yields the bodies and the tiles in an area, where [World.AppendSprites] puts them
// for that alpha. It looks at every entity, and changes nothing.
func (w *World) Colliders(area motion.Rect, alpha float64) iter.Seq[Collider] {
	return func(yield func(Collider) bool) {
		for id, e := range w.WorldState.entities.all() {
			index := w.WorldState.entities.slots[id.index()].body - 1
			if index < 0 {
				continue
			}
			body := &w.WorldState.physics.Bodies[index]
			for s := range surfacesIn(body, w.DrawnPos(id, alpha), area) {
				c := Collider{Body: e.Body, Pos: s.Pos, Asleep: isAsleep(body)}
				c.Body.OneWay = s.OneWay
				c.Body.Shape = roundedBox(s.Shape.Half, s.Shape.Radius)
				if s.Shape.IsRamp() {
					c.Body.Shape = Ramp(s.Shape.Cut.X, s.Shape.Cut.Y)
				}
				if !yield(c) {
					return
				}
			}
		}
	}
}

// Contacts yields a point and a normal for each contact that the latest step solved, placed
// like [World.Colliders]. A normal points into a dynamic body. Bodies that sleep have none.
func (w *World) Contacts(alpha float64) iter.Seq2[motion.Vec, motion.Vec] {
	return func(yield func(point, normal motion.Vec) bool) {
		bodies := w.WorldState.physics.Bodies
		for _, c := range w.WorldState.physics.Contacts {
			a, b := &bodies[c.A], &bodies[c.B]
			if !a.Awake || !w.WorldState.entities.alive(idOf(a.Owner)) || b.Owner != c.Other {
				continue
			}
			reach := a.Shape.Extent().Scale(1.1) // a contact begins just before a touch
			for s := range surfacesIn(b, b.Pos, motion.Rect{Min: a.Pos.Sub(reach), Max: a.Pos.Add(reach)}) {
				offset, normal := contactOn(a, &s)
				if s.Tile == c.Tile && !yield(w.DrawnPos(idOf(a.Owner), alpha).Add(offset), normal) {
					return
				}
			}
		}
	}
}

// surfacesIn yields a body that is put at a place, or its tiles, if they reach into an area.
func surfacesIn(b *physics.Body, at motion.Vec, area motion.Rect) iter.Seq[physics.Surface] {
	return func(yield func(physics.Surface) bool) {
		extent := b.Shape.Extent()
		if b.Tiles != nil {
			b.Tiles.Along(at, area.Center(), area.Center(), area.Size().Scale(0.5))(yield)
		} else if (motion.Rect{Min: area.Min.Sub(extent), Max: area.Max.Add(extent)}).Contains(at) {
			yield(physics.Surface{Shape: b.Shape, Pos: at, Tile: physics.None, OneWay: b.OneWay})
		}
	}
}

// contactOn returns where a dynamic body meets a surface, from the body's centre.
func contactOn(a *physics.Body, s *physics.Surface) (offset, normal motion.Vec) {
	sum := s.Shape.Grown(a.Shape.RoundedBox)
	_, normal = sum.Depth(a.Pos.Sub(s.Pos))
	// Along a flat face, it is the surface's nearest point to the centre. Otherwise it is a corner.
	centre, extent := s.Pos.Sub(a.Pos), s.Shape.Extent()
	offset = geom.Min(geom.Max(motion.Vec{}, centre.Sub(extent)), centre.Add(extent))
	if normal.X != 0 {
		offset.X = mul(-geom.Sign(normal.X), a.Shape.Half.X)
	}
	if normal.Y != 0 {
		offset.Y = mul(-geom.Sign(normal.Y), a.Shape.Half.Y)
	}
	return offset.Sub(normal.Scale(a.Shape.Radius)), normal
}
