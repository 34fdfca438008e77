package main

import (
	"errors"
	"image/color"
	"math"
	"math/rand/v2"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

const (
	thrust    = 115 // pixels a second squared
	turnRate  = 2.2 // radians a second
	fullTank  = 8.0 // seconds of burning
	safeSpeed = 45  // pixels a second
	safeTilt  = 0.25
	legs      = 15 // from the ship's centre, down and to each side
)

// voyage is the rules of one flight. It depends on its seed, its gravity and its input
// alone, which is why a recording of it can be watched.
type voyage struct {
	world   *world.World
	random  *rand.Rand
	terrain terrain
	ship    world.ID
	fuel    float64
	burning bool
	exhaust evenstep.Timer
	sparks  evenstep.Scheduler // removes them

	over   bool
	points int // above 0 for a landing
	reason string
}

func (v *voyage) begin(w *world.World, seed uint64, gravity float64) error {
	v.world, v.random, v.fuel, w.Gravity = w, rand.New(rand.NewPCG(seed, 0)), fullTank, motion.V(0, gravity)
	v.terrain = newTerrain(v.random)
	errs := [3]error{scatterStars(w, v.random)}
	below := v.terrain.pads[0]
	v.ship, errs[1] = w.Spawn(world.Entity{Pos: motion.V((below.left+below.right)/2, 80), GravityScale: 1, Look: world.Look{Image: "assets/ship.png", Layer: 1}})
	v.exhaust, errs[2] = evenstep.NewRepeatingTimer(9 * ms)
	return errors.Join(errs[:]...)
}

func scatterStars(w *world.World, random *rand.Rand) error {
	for range 110 {
		at, size := motion.V(float64(width*random.Float64()), float64(height*random.Float64())), 0.6+random.Float64()
		if _, err := w.Spawn(world.Entity{Pos: at, Look: world.Look{Shape: world.Circle(size), Color: color.RGBA{120, 130, 165, 255}}}); err != nil {
			return err
		}
	}
	return nil
}

func (v *voyage) tick(t evenstep.Tick, in *input.State) (err error) {
	if v.sparks.Advance(t.Delta); v.over {
		return nil
	}
	ship := v.world.Get(v.ship)
	up := motion.V(0, -1).Rotate(ship.Angle)
	ship.Spin, ship.Accel = turnRate*in.Axis("left", "right"), motion.Vec{}
	if v.burning = in.Held("thrust") && v.fuel > 0; v.burning {
		v.fuel, ship.Accel = max(v.fuel-t.Seconds, 0), up.Scale(thrust)
		for range v.exhaust.Advance(t.Delta) {
			spray := up.Rotate(motion.Lerp(-0.25, 0.25, v.random.Float64())).Scale(motion.Lerp(-110.0, -190, v.random.Float64()))
			err = errors.Join(err, v.spark(ship.Pos.Sub(up.Scale(12)), ship.Vel.Add(spray), 260*ms))
		}
	}
	return errors.Join(err, v.touchDown(ship))
}

func (v *voyage) spark(at, velocity motion.Vec, life time.Duration) error {
	id, err := v.world.Spawn(world.Entity{
		Pos: at, Vel: velocity, GravityScale: 1, Drag: 1.5,
		Look: world.Look{Shape: world.Circle(1 + float64(1.6*v.random.Float64())), Color: color.RGBA{255, uint8(110 + v.random.IntN(130)), 70, 255}},
	})
	_, afterErr := v.sparks.After(life, func(time.Duration) { v.world.Remove(id) })
	return errors.Join(err, afterErr)
}

func (v *voyage) touchDown(ship *world.Entity) (err error) {
	x, foot := ship.Pos.X, ship.Pos.Y+legs
	lost := x < -4*legs || x > width+4*legs || foot < -height/2
	if !lost && foot < min(v.terrain.groundAt(x-legs), v.terrain.groundAt(x), v.terrain.groundAt(x+legs)) {
		return nil
	}
	v.over, v.burning, v.reason = true, false, "You missed the pads"
	for _, p := range v.terrain.pads {
		switch {
		case lost || x-legs < p.left || x+legs > p.right:
		case ship.Vel.Len() > safeSpeed:
			v.reason = "Too fast"
		case math.Abs(math.Remainder(ship.Angle, 2*math.Pi)) > safeTilt:
			v.reason = "Not upright"
		default:
			v.points = p.worth * (50 + int(float64(10*v.fuel)))
			*ship = world.Entity{Pos: motion.V(x, p.y-legs), Look: ship.Look}
			return nil
		}
	}
	for range 90 {
		burst := motion.Heading(motion.Lerp(-math.Pi, 0, v.random.Float64())).Scale(motion.Lerp(20.0, 220, v.random.Float64()))
		err = errors.Join(err, v.spark(ship.Pos, burst, time.Duration(500+v.random.IntN(1300))*ms))
	}
	*ship = world.Entity{Pos: ship.Pos}
	return err
}
