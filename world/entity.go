package world

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/motion"
)

// Entity is one thing in a [World]. Its fields may be changed between steps,
// through the pointer from [World.Get].
// Such changes are not checked.
type Entity struct {
	// Pos is the centre. Like Angle and Scale, it is local to the parent. A change
	// to it counts as movement, which is swept and drawn; to jump, use [World.Teleport].
	Pos   motion.Vec
	Angle float64
	Scale float64 // 0 means 1 until Scale has been set; from then on, an entity at 0 is neither drawn nor solid

	// Parent may be changed, with effect from the next step: until then WorldPos and
	// queries go by the old one. A change to a dead entity, or one that would make a
	// loop, is undone in that step.
	Parent ID

	// Vel, Accel, Spin, Drag and MaxSpeed are as in [motion.Body], and local too.
	// While a body rides a kinematic one, Vel is relative to what it rides.
	Vel, Accel           motion.Vec
	Spin, Drag, MaxSpeed float64
	GravityScale         float64 // times World.Gravity, whatever its parent; 0 means that it does not fall

	// Path, if set, gives Pos in place of Vel. The world advances it and
	// Animation, so each entity needs its own.
	// When an open path loops, the entity teleports from the end to the start.
	Path      *motion.Follower
	Animation *motion.Animation // chooses the sprite frame in place of Look.Cel
	FacePath  bool              // whether Path gives Angle too

	// Lifetime, unless it is 0, is the game time that the entity has left. Each step counts it
	// down. The step in which it runs out removes the entity, before anything collides.
	Lifetime time.Duration `json:",omitzero"`

	// Tiles makes it a layer of tiles, whose top left corner is at Pos. It collides if
	// Body.Kind is Static. It does not turn, scale, flip or repeat.
	// Its tiles are drawn unfiltered, with their edges on whole pixels. With a Look.Image,
	// the tile with ID 1 shows the frame Look.Cel, and each higher ID shows the next frame.
	Tiles Tiles `json:",omitzero"`

	Body Body
	Look Look
	Name string // the game's own tag
	Tag  int    `json:",omitzero"` // the game's own number; for more, see [Data]
}

// Kind says how a [Body] takes part in collisions.
type Kind uint8

// The kinds of body.
const (
	None      Kind = iota // it does not collide
	Static                // it blocks, and ignores Vel, Accel and gravity
	Kinematic             // it blocks, pushes and carries, and nothing stops it
	Dynamic               // it is blocked, pushed and carried
)

// Body is how an entity collides. Its shape grows with the entity's scale, but
// does not turn with its angle. It never collides with its own ancestors.
//
// A child's body does collide with its siblings. Take a dynamic hero with a kinematic or a
// static shield as its child:
//
//   - When a wall stops or bounces the hero, the shield stops or bounces too.
//   - Nothing that the shield hits stops the hero, so the shield passes into a wall.
//   - The shield pushes dynamic bodies out of its way. It passes its own speed on to them,
//     but not the hero's.
type Body struct {
	Kind Kind

	// Trigger makes the body report overlaps, and neither block nor be blocked.
	// It needs no Kind; give it one other than Static to detect static bodies too.
	// Two triggers make one event for the pair.
	Trigger bool

	// OneWay makes a static or kinematic body block only what lands on it from above. A dynamic
	// body falls through all such while its DropThrough is set; one tick is enough to leave
	// the one that it stands on.
	OneWay, DropThrough bool `json:",omitzero"`

	// Steered is for the hero of a top-down game, and for anything else that the game steers by
	// its Vel or Accel. A dynamic body then slips round a corner that it only just clips, and turns
	// into an opening of its own width. It does nothing while gravity pulls the body.
	//
	// The body slips round tiles and static and kinematic bodies that it clips by up to 3/8 of
	// its width. Its direction is the nearest of eight to its Accel, or else to its Vel. With
	// no Accel, a wall stops the body but leaves its Vel, so the game can ease Vel from there.
	Steered bool `json:",omitzero"`

	// Two bodies meet if each has a Layer bit that is in the other's Mask.
	// A Layer of 0 means the first bit, and a Mask of 0 means every bit.
	Layer, Mask uint32

	Shape Shape // zero means Look.Shape

	// Bounce is the share of its speed, from 0 to 1, with which a body leaves
	// what it hits. Friction is the most speed it loses along a surface for each
	// unit that it loses into it. Of two bodies, the greater value applies.
	Bounce, Friction float64

	// Mass decides how two dynamic bodies share an impact; 0 means 1.
	// A mass of 3 that runs at 100 into a mass of 1, with no Bounce, takes both on at 75.
	Mass float64 `json:",omitzero"`
}

func (b *Body) layer() uint32 { return cmp.Or(b.Layer, 1) }

func (b *Body) exists() bool { return b.Kind != None || b.Trigger }

func (e *Entity) shape() Shape {
	if e.Body.Shape != (Shape{}) {
		return e.Body.Shape
	}
	return e.Look.Shape
}

// totalAccel returns Accel plus the entity's share of gravity.
func (e *Entity) totalAccel(gravity motion.Vec) motion.Vec {
	return e.Accel.Add(gravity.Scale(e.GravityScale))
}

// totalAccelUnder is totalAccel in a parent's space. The parent's pose in the world
// neither turns nor scales gravity.
func (e *Entity) totalAccelUnder(parent pose, gravity motion.Vec) motion.Vec {
	return e.Accel.Add(parent.toLocal(gravity.Scale(e.GravityScale)))
}

// hasConstantVel reports whether nothing changes Vel, given the total acceleration.
func (e *Entity) hasConstantVel(accel motion.Vec) bool {
	return accel == motion.Vec{} && e.Drag == 0 && e.MaxSpeed == 0
}

func (e *Entity) motion(accel motion.Vec) motion.Body {
	return motion.Body{Pos: e.Pos, Vel: e.Vel, Accel: accel, Drag: e.Drag, MaxSpeed: e.MaxSpeed, Angle: e.Angle, Spin: e.Spin}
}

func (e *Entity) accelerate(accel motion.Vec, seconds float64) {
	if e.Drag == 0 && e.MaxSpeed == 0 && seconds > 0 { // the same bits as below, in a third of the time
		e.Pos = e.Pos.Add(e.Vel.Scale(seconds)).Add(accel.Scale(mul(mul(seconds, seconds), 0.5)))
		e.Vel = e.Vel.Add(accel.Sub(e.Vel.Scale(e.Drag)).Scale(seconds))
		return
	}
	var b motion.Body // a literal is built elsewhere and copied, which takes longer than the step
	b.Pos, b.Vel, b.Accel = e.Pos, e.Vel, accel
	b.Drag, b.MaxSpeed = e.Drag, e.MaxSpeed
	b.Step(seconds)
	e.Pos, e.Vel = b.Pos, b.Vel
}

func (e *Entity) followPath() {
	e.Pos = e.Path.Pos()
	if e.FacePath {
		e.Angle = e.Path.Facing()
	}
}

// validate reports the first bad field.
func (e *Entity) validate() error {
	if err := cmp.Or(
		check.Finite("world: Pos.X", e.Pos.X), check.Finite("world: Pos.Y", e.Pos.Y),
		check.Finite("world: Vel.X", e.Vel.X), check.Finite("world: Vel.Y", e.Vel.Y),
		check.Finite("world: Accel.X", e.Accel.X), check.Finite("world: Accel.Y", e.Accel.Y),
		check.Finite("world: Angle", e.Angle), check.Finite("world: Spin", e.Spin),
		check.Finite("world: GravityScale", e.GravityScale), check.NotNegative("world: Scale", e.Scale),
		check.NotNegative("world: Drag", e.Drag), check.NotNegative("world: MaxSpeed", e.MaxSpeed),
		e.Look.validate(),
		e.Body.Shape.validate("world: the size of Body.Shape"),
		check.Range("world: Body.Bounce", e.Body.Bounce, 0, 1),
		check.NotNegative("world: Body.Friction", e.Body.Friction),
		check.NotNegative("world: Body.Mass", e.Body.Mass),
		check.NotNegative("world: Lifetime", e.Lifetime),
	); err != nil {
		return err
	}
	if e.Body.Kind > Dynamic {
		return fmt.Errorf("world: Body.Kind is %d; want None, Static, Kinematic or Dynamic", e.Body.Kind)
	}
	if e.Tiles != (Tiles{}) {
		if e.Body.Kind > Static || e.Body.Trigger {
			return errors.New("world: a layer of tiles is a trigger, or its Body.Kind moves; want None or Static")
		}
		return nil
	}
	if e.Body.Kind == Dynamic && !e.Body.Trigger && (e.Body.OneWay || e.shape().isRamp()) {
		return errors.New("world: a ramp or a one-way platform is Dynamic; want Static or Kinematic")
	}
	if e.Body.exists() && e.shape() == (Shape{}) {
		return errors.New("world: Body.Shape and Look.Shape are zero; want one of them, or the body meets nothing")
	}
	return nil
}

// allIfZero turns a mask of 0 into one with every bit set.
func allIfZero(bits uint32) uint32 { return cmp.Or(bits, ^uint32(0)) }
