package world_test

import (
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/testutil/pintest"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

func TestWorldsKeepTheirBits(t *testing.T) {
	pintest.Check(t, "testdata/pins/worlds.txt", 200, func(r *pintest.Rand, h *pintest.Hash) {
		s := newPinnedScene(r)
		for range 60 {
			s.step()
			s.hashEvents(h)
			if r.OneIn(8) {
				s.edit()
				s.rearrange()
				s.hashQueries(h)
			}
			h.Word(s.w.Hash())
		}
		s.hashEntities(h)
	})
}

func TestLevelsKeepTheirBits(t *testing.T) {
	pintest.Check(t, "testdata/pins/levels.txt", 60, func(r *pintest.Rand, h *pintest.Hash) {
		l := newRandomLevel(r)
		for range 300 {
			l.play()
			l.hashEvents(h)
			for _, e := range l.w.Events() {
				h.Ints(e.Tile.X, e.Tile.Y)
			}
			touching := l.w.Touching(l.hero)
			l.hashIDs(h, touching.Ground)
			h.Vecs(touching.GroundNormal, touching.GroundVel)
			h.Word(l.w.Hash())
		}
	})
}

func TestSteeredBodiesKeepTheirBits(t *testing.T) {
	pintest.Check(t, "testdata/pins/steered.txt", 20, func(r *pintest.Rand, h *pintest.Hash) {
		w := maze(9, r.OneIn(2), func(column, row int) bool { return column%8 == 0 || row%8 == 0 || column%2+row%2 == 0 })
		_, hero := spawn(w, steered(r.OneIn(2), motion.V(56, 56)))
		var held motion.Vec
		for range 300 {
			if r.OneIn(10) {
				held = r.Vec(400)
			}
			hero.Vel = held
			run(w, 1)
			h.Word(w.Hash())
		}
	})
}

// Piles settle and sleep only after some seconds, which the other pins do not reach.
func TestPilesKeepTheirBits(t *testing.T) {
	pintest.Check(t, "testdata/pins/piles.txt", 12, func(r *pintest.Rand, h *pintest.Hash) {
		s := &pinnedScene{r: r, size: 50, rate: pintest.Pick[int64](r, 30, 60, 240)}
		s.w = world.World{Gravity: motion.V(0, 900)}
		s.addRoom()
		for range 50 {
			s.spawn(world.Entity{Pos: r.Vec(44), GravityScale: 1, Body: world.Body{
				Kind: world.Dynamic, Shape: pintest.Pick(r, world.Circle(5), world.Circle(3), world.Box(9, 8)),
				Mass: r.Sometimes(2, 0.5, 8), Friction: r.Sometimes(2, 0, 0.6),
			}})
		}
		for range 6 * s.rate {
			s.w.Step(tickAt(float64(s.rate)))
			h.Word(s.w.Hash())
		}
	})
}

// The pins do not cover Camera.Snap.
func TestCamerasAndSpritesKeepTheirBits(t *testing.T) {
	pintest.Check(t, "testdata/pins/views.txt", 100, func(r *pintest.Rand, h *pintest.Hash) {
		s := newPinnedScene(r)
		s.w.Camera = world.Camera{
			Pos: pintest.Pick(r, motion.Vec{}, r.Vec(50)), Zoom: r.Sometimes(2, 0.5, 4), View: motion.V(160, 90),
			Target: pintest.Pick(r, world.ID{}, s.anyID(), s.anyID()), HalfLife: pintest.Pick(r, 0, 130*time.Millisecond),
			Bounds: pintest.Pick(r, motion.Rect{}, motion.Rect{Min: motion.V(-100, -60), Max: motion.V(120, 70)}),
		}
		var sprites []world.Sprite
		for range 25 {
			alpha := r.Float(0, 1)
			h.Vecs(s.w.Camera.Pos, s.w.Eye(alpha))
			sprites = s.w.AppendSprites(sprites[:0], alpha)
			for _, sprite := range sprites {
				h.Vecs(sprite.Pos)
				h.Floats(sprite.Angle, sprite.Scale)
				h.Ints(sprite.Cel)
				hashPinnedLook(h, sprite.Look)
			}
			s.step()
			switch r.Int(15) {
			case 0:
				s.w.TeleportCamera(r.Vec(50))
			case 1:
				s.w.Teleport(s.w.Camera.Target, r.Vec(50))
			}
		}
	})
}

func TestASceneWithEveryPartKeepsItsBits(t *testing.T) {
	pintest.Check(t, "testdata/pins/scene.txt", 1, func(_ *pintest.Rand, h *pintest.Hash) {
		w := scene()
		run(w, 300)
		h.Word(w.Hash())
	})
}
