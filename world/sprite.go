package world

import (
	"cmp"
	"slices"

	"github.com/evenstep/evenstep/motion"
)

// Sprite is an entity as it is to be drawn in one frame, in world space.
type Sprite struct {
	Look         Look
	Pos          motion.Vec // the centre
	Angle, Scale float64
	Cel          int
}

type layerCount struct{ layer, count int }

// AppendSprites appends what is visible, by layer and then in the order of
// spawning. Each is a share alpha of the way through the latest step; pass
// [evenstep.Frame.Alpha]. What was spawned or teleported since that step is where
// it is now. It advances nothing.
func (w *World) AppendSprites(to []Sprite, alpha float64) []Sprite {
	// This is a counting sort: a game has many sprites and few layers.
	w.layers = w.layers[:0]
	for id, e := range w.living() {
		if w.visible(id, &e.Look) {
			w.layer(e.Look.Layer).count++
		}
	}
	end := len(to)
	for i := range w.layers {
		w.layers[i].count, end = end, end+w.layers[i].count
	}
	to = slices.Grow(to, end-len(to))[:end]
	for id, e := range w.living() {
		if !w.visible(id, &e.Look) {
			continue
		}
		p, cel, next := w.drawnPose(id, alpha), e.Look.Cel, w.layer(e.Look.Layer)
		if e.Animation != nil {
			cel = e.Animation.Image()
		}
		to[next.count] = Sprite{e.Look, p.pos, p.angle, p.scale, cel}
		next.count++
	}
	return to
}

func (w *World) layer(layer int) *layerCount {
	i, found := slices.BinarySearchFunc(w.layers, layer, func(c layerCount, layer int) int { return cmp.Compare(c.layer, layer) })
	if !found {
		w.layers = slices.Insert(w.layers, i, layerCount{layer: layer})
	}
	return &w.layers[i]
}

func (w *World) visible(id ID, look *Look) bool {
	if look.Image == "" && look.Label == "" && look.Shape == (Shape{}) {
		return false
	}
	for ; id != (ID{}); id = w.slots[id.index].parent {
		if w.entity(id.index).Look.Hidden {
			return false
		}
	}
	return true
}

// drawnPose blends local poses and then joins them, so that a child swings round
// its parent and does not cut the corner.
func (w *World) drawnPose(id ID, alpha float64) pose {
	s := &w.slots[id.index]
	p := w.current(id.index).pose()
	if !s.fresh {
		p = pose{motion.Lerp(s.before.pos, s.after.pos, alpha), s.after.angle, s.after.scale}
		if s.before.angle != s.after.angle {
			p.angle = float64(motion.Lerp(motion.Radians(s.before.angle), motion.Radians(s.after.angle), alpha))
		}
		if s.before.scale != s.after.scale {
			p.scale = motion.Lerp(s.before.scale, s.after.scale, alpha)
		}
	}
	if s.parent != (ID{}) {
		return w.drawnPose(s.parent, alpha).place(p)
	}
	return p
}
