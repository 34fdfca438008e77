// Runner is an endless run round a small planet. Jump the spikes, and take the gems.
// Hold R to take back a mistake.
//
// The robot is a child of an entity that spins at the planet's centre, so running is a
// spin and jumping is one closed-form body.
package main

import (
	"embed"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/replay"
	"github.com/evenstep/evenstep/world"
)

//go:embed assets
var assets embed.FS

const (
	ms     = time.Millisecond
	radius = 140
	hips   = radius + 20 // the robot's distance from the centre, on the ground

	firstSpin, topSpin = 1.1, 2.4 // radians a second
	spinGain           = 0.025    // each second
)

type run struct {
	app.Scene
	pivot, robot world.ID
	jump         motion.Jump
	height       motion.Body // Y alone, upwards
	things       []thing     // in the order in which they are met
	nextAngle    float64
	score, best  int
	label        ui.Label
	dead         bool
	slowMotion   evenstep.Timer
}

// thing is a spike or a gem.
type thing struct {
	ID    world.ID
	Angle float64
}

func (r *run) Enter() (err error) {
	spawn := func(e world.Entity) world.ID {
		id, spawnErr := r.World.Spawn(e)
		err = errors.Join(err, spawnErr)
		return id
	}
	legs, legsErr := motion.NewAnimation(motion.Loop, motion.EvenCels(1, 8, 450*ms)...)
	r.jump, err = motion.NewJump(62, 270*ms)
	r.Clear = color.RGBA{16, 20, 30, 255}
	r.nextAngle = 2.6
	r.Rewind = 5 * time.Second
	r.World.TeleportCamera(motion.Vec{})
	for range 90 {
		at := motion.V(r.App.Rand.Float64()-0.5, r.App.Rand.Float64()-0.5).Scale(640)
		spawn(world.Entity{Pos: at, Look: world.Look{Shape: world.Circle(0.6 + r.App.Rand.Float64()), Color: color.RGBA{110, 120, 150, 255}}})
	}
	spawn(world.Entity{Look: world.Look{Shape: world.Circle(radius), Color: color.RGBA{78, 222, 170, 255}, Layer: 2}})
	spawn(world.Entity{Look: world.Look{Shape: world.Circle(radius - 7), Color: color.RGBA{30, 38, 58, 255}, Layer: 2}})
	r.pivot = spawn(world.Entity{Spin: firstSpin})
	r.robot = spawn(world.Entity{
		Parent: r.pivot, Pos: motion.V(0, -hips), Animation: &legs,
		Look: world.Look{Image: "assets/robot.png", Layer: 3}, Body: world.Body{Kind: world.Kinematic, Shape: world.Circle(13)},
	})
	r.label = ui.Label{TextSize: 64, Text: "0"}
	r.UI.Add(&r.label)
	return errors.Join(err, legsErr)
}

func (r *run) Tick(t evenstep.Tick) error {
	if r.dead {
		if r.slowMotion.Advance(t.Delta) > 0 {
			r.App.Replace(&run{best: max(r.best, r.score)})
		}
		return nil
	}
	pivot := r.World.Get(r.pivot)
	pivot.Spin = motion.MoveTowards(pivot.Spin, topSpin, spinGain, t.Seconds)
	r.hop(t.Seconds)
	r.label.Text = fmt.Sprint(r.score)
	return errors.Join(r.placeThings(pivot), r.collide(pivot))
}

func (r *run) hop(dt float64) {
	if r.height.Pos.Y == 0 && r.Input.Take("jump", 120*ms) {
		r.height.Vel.Y = r.jump.Speed
		r.Play("assets/jump.wav", app.Sound{})
	}
	// Letting go early makes a lower jump.
	r.height.Accel.Y = -r.jump.Gravity
	if !r.Input.Held("jump") && r.height.Vel.Y > 0 {
		r.height.Accel.Y *= 1.6
	}
	r.height.Step(dt)
	if r.height.Pos.Y <= 0 {
		r.height = motion.Body{}
	}
	r.World.Get(r.robot).Pos.Y = -hips - r.height.Pos.Y
}

// placeThings puts things half a lap ahead, and clears away those that have been passed.
func (r *run) placeThings(pivot *world.Entity) error {
	if len(r.things) > 0 && r.things[0].Angle < pivot.Angle-0.6 {
		if e, _ := r.World.Copy(r.things[0].ID); e.Name == "spike" {
			r.score++
		}
		r.World.Remove(r.things[0].ID)
		r.things = r.things[1:]
	}
	if r.nextAngle > pivot.Angle+math.Pi {
		return nil
	}
	e := world.Entity{
		Name: "spike", Pos: motion.V(0, -radius-11).Rotate(r.nextAngle), Angle: r.nextAngle,
		Look: world.Look{Image: "assets/spike.png", Layer: 1}, Body: world.Body{Trigger: true, Shape: world.Circle(7)},
	}
	if r.App.Rand.IntN(4) == 0 {
		e.Name = "gem"
		e.Pos = e.Pos.Unit().Scale(hips + 58)
		e.Look.Image = "assets/gem.png"
		e.Body.Shape = world.Circle(12)
	}
	id, err := r.World.Spawn(e)
	r.things = append(r.things, thing{id, r.nextAngle})
	r.nextAngle += float64(pivot.Spin * (0.62 + float64(0.7*r.App.Rand.Float64()))) // always time to land
	return err
}

func (r *run) collide(pivot *world.Entity) (err error) {
	for _, event := range r.World.Events() {
		switch other := r.World.Get(event.A); {
		case event.Kind != world.Enter || other == nil:
		case other.Name == "gem":
			r.score += 3
			r.World.Remove(event.A)
			r.Play("assets/gem.wav", app.Sound{})
		default:
			robot := r.World.Get(r.robot)
			r.dead = true
			r.TimeScale = 0.3
			pivot.Spin /= 3
			robot.Animation = nil
			robot.Look.Cel = 9
			robot.Spin = 20
			robot.Vel = motion.V(0, -220)
			r.label.Color = color.RGBA{255, 107, 107, 255}
			r.Play("assets/crash.wav", app.Sound{})
			r.slowMotion, err = evenstep.NewTimer(450 * ms)
		}
	}
	return err
}

func (r *run) Draw(c *app.Canvas) {
	c.Text(fmt.Sprint("best ", r.best), motion.V(320, 302), 24, color.RGBA{234, 238, 246, 255})
	if r.dead || r.score == 0 {
		c.Hint(fmt.Sprintf("%s to jump · hold %s to take back a mistake", c.ControlName("jump"), c.ControlName(app.Rewind)))
	}
	if c.Rewinding {
		c.Rect(motion.Rect{Max: motion.V(640, 480)}, color.RGBA{10, 25, 60, 70})
		c.Text("« rewinding", motion.V(320, 28), 20, color.RGBA{150, 200, 255, 255})
	}
}

func (r *run) Hash() uint64 { return replay.Hash(float64(r.score), float64(r.best)) }

func config() app.Config {
	var script []input.Event
	for at := 2080 * ms; at < time.Minute; at += 1070 * ms {
		script = append(script, input.Press(at, input.KeySpace), input.Release(at+300*ms, input.KeySpace))
	}
	return app.Config{
		Title: "Runner", Assets: assets, Script: script, PauseUnfocused: true,
		Sheets: map[string]image.Point{"assets/robot.png": {48, 48}, "assets/gem.png": {24, 24}},
		Bindings: input.Bindings{
			"jump":     {input.KeySpace, input.KeyArrowUp, input.PadSouth, input.MouseLeft, input.Touch},
			app.Rewind: {input.KeyR, input.PadWest, input.MouseRight},
		},
		TouchControls: app.TouchControls{Buttons: []app.TouchButton{{Text: "Rewind", Action: app.Rewind}}},
	}
}

func main() { app.Main(config(), new(run)) }
