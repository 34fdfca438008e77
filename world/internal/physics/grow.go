package physics

import (
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/geom"
)

// A shape grows about its centre, and so into its ground. A one-way platform would then let
// the body through, and the shortest way out of a ledge may be off its side. So the body is
// raised before the step looks for contacts.

// keepFooting notes which bodies must rise when one takes a new shape: that one, or those on
// it if it is a one-way platform.
func (w *World) keepFooting(i int32, shape geom.Shape) {
	b := &w.Bodies[i]
	if b.Kind != Dynamic && !b.OneWay || b.Trigger {
		return
	}
	for j, surface := range w.solidsAlong(i, b.Pos, b.Pos, shape.Extent(), 0) {
		switch other := &w.Bodies[j]; {
		case b.Kind == Dynamic:
			w.riseOnto(b, other, surface, surface.Shape.Grown(shape.RoundedBox))
		case other.Kind == Dynamic:
			w.riseOnto(other, b, b.surfaceAt(0), shape.Grown(other.Shape.RoundedBox))
		}
	}
}

// riseOnto notes how far a body must rise to be on top of a surface, if it would land on that
// surface as both are now. Sum is the Minkowski sum of the shapes that they are about to have.
func (w *World) riseOnto(a, b *Body, ground Surface, sum geom.Shape) {
	offset := a.Pos.Sub(ground.Pos)
	if depth, _ := sum.Depth(offset); depth <= slop || a.Accel.Dot(w.up) >= 0 {
		return
	}
	height := mul(2, sum.Extent().Len())
	down := w.up.Scale(-height)
	if landing, ok := w.sweepSurface(a, b, a.Pos, down, 1, &ground); !ok || !IsLevel(landing.Normal, w.up) {
		return
	}
	if top, ok := sum.Sweep(offset.Sub(down), down, 1, slop); ok {
		a.rise = max(a.rise, mul(height, 1-top.Time))
		w.anyRise = true
	}
}

// raiseGrown makes the rises that keepFooting has noted. A game that has raised a body itself
// has made a part of the rise, or all of it.
func (w *World) raiseGrown() {
	if !w.anyRise {
		return
	}
	w.anyRise = false
	for _, i := range w.awake {
		b := &w.Bodies[i]
		if b.rise == 0 {
			continue
		}
		rise := w.up.Scale(b.rise)
		byGame := w.up.Scale(min(max(b.drift.Sub(b.inherited).Dot(w.up), 0), b.rise))
		b.Pos = b.Pos.Add(rise)
		b.move = b.move.Sub(byGame)
		b.drift = b.drift.Sub(byGame)
		w.broad.unpair(i)
		w.carry(i, 0, motion.Vec{}, rise.Sub(byGame))
	}
}
