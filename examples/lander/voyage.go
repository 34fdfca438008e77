package main

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/replay"
	"github.com/evenstep/evenstep/world"
)

const (
	thrust    = 115 // pixels a second squared
	turnRate  = 2.2 // radians a second
	fullTank  = 8.0 // seconds of burning
	safeSpeed = 45  // pixels a second
	safeTilt  = 0.25
	legs      = 15 // from the ship's centre, down and to each side
	gaugeText = 24 // pixels; a phone shows the picture at just over half its size
)

// voyage is one flight. It runs as a nested simulation, so it depends on its seed, its
// gravity and its input alone, and a recording of it can be watched.
type voyage struct {
	app.Scene
	terrain terrain
	ship    world.ID
	fuel    float64
	burning bool
	exhaust evenstep.Timer

	gauge  ui.ProgressBar
	speed  ui.Label
	engine app.Voice

	over   bool
	linger evenstep.Timer // from the end of the voyage to the next screen
	points int            // above 0 for a landing
	reason string
}

func (v *voyage) Enter() error {
	gravity, err := strconv.ParseFloat(v.App.Settings(), 64)
	if err != nil {
		return err
	}
	v.Clear = night()
	v.speed = ui.Label{Box: ui.Box{Size: motion.V(125, 0)}, Align: ui.AlignLeft, TextSize: gaugeText}
	v.gauge.Size = motion.V(150, 12)
	v.UI.Add(&ui.Panel{Box: ui.Box{Anchor: motion.V(-1, -1)}, Flow: ui.Row, Gap: 10, Padding: 12, Children: []ui.Widget{
		&ui.Label{Text: "Fuel", TextSize: gaugeText}, &v.gauge, &v.speed,
		&ui.Label{Text: fmt.Sprintf("land at %d or less", safeSpeed), TextSize: gaugeText, Color: grey()},
	}})
	v.engine = v.Play("assets/engine.wav", app.Sound{Loop: true})
	v.engine.Fade(0, 0)

	v.World.Gravity = motion.V(0, gravity)
	v.fuel = fullTank
	v.exhaust = evenstep.Must(evenstep.NewRepeatingTimer(9 * ms))
	v.linger = evenstep.Must(evenstep.NewTimer(1200 * ms))
	v.terrain = newTerrain(v.App.Rand)
	if err := scatterStars(&v.World, v.App.Rand); err != nil {
		return err
	}
	below := v.terrain.pads[0]
	v.ship, err = v.World.Spawn(world.Entity{Pos: motion.V((below.left+below.right)/2, 80), GravityScale: 1, Look: world.Look{Image: "assets/ship.png", Layer: 1}})
	return err
}

// done reports whether it is time for the next screen.
func (v *voyage) done() bool { return v.linger.Firings() > 0 }

func (v *voyage) Hash() uint64 { return replay.Hash(v.fuel, float64(v.points)) }

func (v *voyage) Draw(canvas *app.Canvas) {
	v.terrain.draw(canvas)
	if text, at := marker(canvas.ScreenPos(v.ship)); text != "" && !v.over {
		canvas.Text(text, at, gaugeText, red())
	}
}

// marker returns an arrow to a ship that has left the screen, with its distance, and where to
// draw them. For a ship that can be seen, the text is empty.
func marker(ship motion.Vec) (text string, at motion.Vec) {
	at = motion.V(min(max(ship.X, 40), width-40), max(ship.Y, 70))
	switch {
	case ship.Y < 0:
		text = fmt.Sprintf("▲ %.0f", -ship.Y)
	case ship.X < 0:
		text = fmt.Sprintf("◄ %.0f", -ship.X)
	case ship.X > width:
		text = fmt.Sprintf("%.0f ►", ship.X-width)
	}
	return text, at
}

func (v *voyage) Tick(t evenstep.Tick) error {
	if v.over {
		v.linger.Advance(t.Delta)
		return nil
	}
	wasBurning := v.burning
	err := v.fly(t)
	switch {
	case v.burning && !wasBurning:
		v.engine.Fade(1, 60*ms)
	case wasBurning && !v.burning:
		v.engine.Fade(0, 150*ms)
	}
	switch {
	case v.points > 0:
		v.Play("assets/win.wav", app.Sound{})
	case v.over:
		v.Play("assets/crash.wav", app.Sound{})
	}
	return err
}

// speedOf rounds up, so that the gauge shows a safe speed only if it is one.
func speedOf(ship *world.Entity) int { return int(math.Ceil(ship.Vel.Len())) }

func (v *voyage) showGauges(speed int) {
	v.gauge.Value = v.fuel / fullTank
	v.speed.Text = fmt.Sprint("Speed ", speed)
	v.speed.Color = green()
	if speed > safeSpeed {
		v.speed.Color = red()
	}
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

func (v *voyage) fly(t evenstep.Tick) (err error) {
	ship := v.World.Get(v.ship)
	up := motion.V(0, -1).Rotate(ship.Angle)
	ship.Spin = turnRate * v.Input.Axis("left", "right")
	ship.Accel = motion.Vec{}
	v.burning = v.Input.Held("thrust") && v.fuel > 0
	if v.burning {
		v.fuel = max(v.fuel-t.Seconds, 0)
		ship.Accel = up.Scale(thrust)
		for range v.exhaust.Advance(t.Delta) {
			spray := up.Rotate(motion.Lerp(-0.25, 0.25, v.App.Rand.Float64())).Scale(motion.Lerp(-110.0, -190, v.App.Rand.Float64()))
			err = errors.Join(err, v.spark(ship.Pos.Sub(up.Scale(12)), ship.Vel.Add(spray), 260*ms))
		}
	}
	v.showGauges(speedOf(ship))
	return errors.Join(err, v.touchDown(ship))
}

func (v *voyage) spark(at, velocity motion.Vec, life time.Duration) error {
	_, err := v.World.Spawn(world.Entity{
		Pos: at, Vel: velocity, Lifetime: life, GravityScale: 1, Drag: 1.5,
		Look: world.Look{Shape: world.Circle(1 + float64(1.6*v.App.Rand.Float64())), Color: color.RGBA{255, uint8(110 + v.App.Rand.IntN(130)), 70, 255}},
	})
	return err
}

func (v *voyage) touchDown(ship *world.Entity) (err error) {
	x, foot := ship.Pos.X, ship.Pos.Y+legs
	lost := x < -4*legs || x > width+4*legs || foot < -height/2
	if !lost && foot < min(v.terrain.groundAt(x-legs), v.terrain.groundAt(x), v.terrain.groundAt(x+legs)) {
		return nil
	}
	v.over = true
	v.burning = false
	v.reason = "You missed the pads"
	if lost {
		v.reason = "You flew too far away"
	}
	for _, p := range v.terrain.pads {
		switch {
		case lost || x-legs < p.left || x+legs > p.right:
		case speedOf(ship) > safeSpeed:
			v.reason = fmt.Sprintf("Too fast: %d is over %d", speedOf(ship), safeSpeed)
		case math.Abs(math.Remainder(ship.Angle, 2*math.Pi)) > safeTilt:
			v.reason = "Not upright"
		default:
			v.points = p.worth * (50 + int(float64(10*v.fuel)))
			*ship = world.Entity{Pos: motion.V(x, p.y-legs), Look: ship.Look}
			return nil
		}
	}
	for range 90 {
		burst := motion.Heading(motion.Lerp(-math.Pi, 0, v.App.Rand.Float64())).Scale(motion.Lerp(20.0, 220, v.App.Rand.Float64()))
		err = errors.Join(err, v.spark(ship.Pos, burst, time.Duration(500+v.App.Rand.IntN(1300))*ms))
	}
	*ship = world.Entity{Pos: ship.Pos}
	return err
}
