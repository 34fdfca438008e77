package world

import (
	"math"

	"github.com/evenstep/evenstep/internal/mix"
	"github.com/evenstep/evenstep/motion"
)

// Hash sums up the simulation, for checking a replay or a peer. It is the same on
// every CPU. It covers gravity, triggers' overlaps, and each entity's name, tag, lifetime,
// place, motion, body and sprite frame. It leaves out the camera, which depends on the window,
// and any part of a Look that does not collide.
func (w *World) Hash() uint64 {
	var h hasher
	h.vecs(w.Gravity)
	h.word(w.WorldState.entities.sumOfHashes())
	for _, o := range w.WorldState.physics.Overlaps {
		h.ids(idOf(o.Trigger), idOf(o.Body))
	}
	return uint64(h)
}

// sumOfHashes is the entities' part of the hash. It is a sum, so that the part
// of those that rest can be kept.
func (st *store) sumOfHashes() uint64 {
	st.touchWritten()
	sum := st.resting.hash
	for i := range st.slowPath.all() {
		sum += st.hashOf(i)
	}
	for _, owners := range [...][]int32{st.fast.linear.owners, st.fast.accelerated.owners} {
		for _, i := range owners {
			sum += st.hashOf(i)
		}
	}
	return sum
}

func (st *store) hashOf(i int32) uint64 {
	var h hasher
	e := st.synced(i)
	h.ids(newID(i, st.slots[i].generation), e.Parent)
	h.vecs(e.Pos, e.Vel, e.Accel)
	h.floats(e.Angle, st.slots[i].poseOf(e).scale, e.Spin, e.Drag, e.MaxSpeed, e.GravityScale)
	h.flags(e.FacePath, e.Body.Trigger, e.Body.OneWay, e.Body.DropThrough, e.Path != nil, e.Animation != nil, e.Body.Steered)
	h.word(uint64(e.Body.Kind))
	h.word(uint64(e.Tag))
	h.word(uint64(e.Lifetime))
	h.text(e.Name)
	if e.Body.exists() {
		shape := e.shape().geometry()
		h.word(uint64(e.Body.Layer)<<32 | uint64(e.Body.Mask))
		h.vecs(shape.Half, shape.Cut)
		h.floats(shape.Radius, e.Body.Bounce, e.Body.Friction, e.Body.Mass)
	}
	if e.Path != nil {
		h.floats(e.Path.Speed, e.Path.Travelled)
	}
	if e.Animation != nil {
		h.word(uint64(e.Animation.Image()))
	}
	if grid := e.Tiles.grid(); grid != nil {
		h.word(grid.Digest)
		h.floats(float64(grid.Columns), float64(grid.Rows), grid.Size.X, grid.Size.Y)
	}
	return uint64(h)
}

// hasher mixes in a word at a time. It guards against accidents, not cheats.
type hasher uint64

func (h *hasher) word(x uint64) { *h = hasher(mix.Words(uint64(*h), x)) }

func (h *hasher) floats(xs ...float64) {
	for _, x := range xs {
		switch {
		case x == 0:
			x = 0 // not -0
		case math.IsNaN(x):
			x = math.NaN() // CPUs differ in which NaN they make
		}
		h.word(math.Float64bits(x))
	}
}

func (h *hasher) vecs(vs ...motion.Vec) {
	for _, v := range vs {
		h.floats(v.X, v.Y)
	}
}

func (h *hasher) text(s string) {
	h.word(uint64(len(s)))
	for i := range len(s) {
		h.word(uint64(s[i]))
	}
}

func (h *hasher) ids(ids ...ID) {
	for _, id := range ids {
		h.word(id.word())
	}
}

func (h *hasher) flags(flags ...bool) {
	var bits uint64
	for i, flag := range flags {
		bits |= bit(flag) << i
	}
	h.word(bits)
}
