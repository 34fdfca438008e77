// Walker is a small platform level. Run with the arrows, and jump with Space; a second
// jump in the air is a somersault. Take all the gems.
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
	"github.com/evenstep/evenstep/motion/ease"
	"github.com/evenstep/evenstep/replay"
	"github.com/evenstep/evenstep/world"
)

//go:embed assets
var assets embed.FS

const (
	ms       = time.Millisecond
	runSpeed = 230  // pixels a second
	grip     = 1800 // pixels a second, gained or lost each second
	grace    = 90 * ms

	standing, tucked = 0, 9 // sprite frames
)

type walk struct {
	app.Scene
	level
	sprite     world.ID // the hero's child, which turns while its box does not
	jump       motion.Jump
	legs       motion.Animation
	airborne   evenstep.Stopwatch
	somersault evenstep.Sequence
	turn       float64 // of the somersault under way, in radians; 0 if there is none
	canFlip    bool
	taken      int
	clock      evenstep.Stopwatch
}

func (w *walk) Enter() error {
	var errs [4]error
	w.jump, errs[0] = motion.NewJump(2.4*tile, 330*ms)
	w.legs, errs[1] = motion.NewAnimation(motion.Loop, motion.EvenCels(1, 8, 480*ms)...)
	w.level, errs[2] = build(&w.World)
	w.sprite, errs[3] = w.World.Spawn(world.Entity{Parent: w.hero, Look: world.Look{Image: "assets/robot.png", Layer: 2}})
	w.World.Gravity = motion.V(0, w.jump.Gravity)
	w.World.Camera = world.Camera{Target: w.hero, HalfLife: 140 * ms, Bounds: w.bounds, Snap: true}
	w.Clear = color.RGBA{28, 36, 62, 255}
	return errors.Join(errs[:]...)
}

func (w *walk) Tick(t evenstep.Tick) error {
	hero, sprite := w.World.Get(w.hero), w.World.Get(w.sprite)
	steer := w.Input.Axis("left", "right")
	hero.Vel.X = motion.MoveTowards(hero.Vel.X, float64(runSpeed*steer), grip, t.Seconds)
	if steer != 0 {
		sprite.Look.FlipX = steer < 0
	}
	if hero.Pos.Y > w.bounds.Max.Y+4*tile {
		hero.Vel = motion.Vec{}
		w.World.Teleport(w.hero, w.start)
	}
	w.leap(t, hero, sprite)
	w.animate(t, hero, sprite)
	w.collect(t)
	if w.Input.Pressed("again") {
		w.App.Replace(new(walk))
	}
	return nil
}

func (w *walk) leap(t evenstep.Tick, hero, sprite *world.Entity) {
	w.airborne.Advance(t.Delta)
	if w.World.OnGround(w.hero) {
		w.airborne.Reset()
		w.canFlip = true
	}
	switch {
	case w.airborne.Elapsed() < grace && w.Input.Take("jump", 110*ms): // a little late, or a little early
		hero.Vel.Y = -w.jump.Speed
		w.airborne.Advance(grace)
		w.Play("assets/jump.wav", app.Sound{})
	case w.canFlip && w.Input.Take("jump", 0):
		w.turn = 2 * math.Pi
		if sprite.Look.FlipX {
			w.turn = -w.turn
		}
		hero.Vel.Y, w.canFlip = -0.9*w.jump.Speed, false
		w.somersault.Restart()
		w.Play("assets/jump.wav", app.Sound{Pitch: 1.5})
	}
}

func (w *walk) animate(t evenstep.Tick, hero, sprite *world.Entity) {
	switch {
	case w.turn != 0:
		w.somersault.Advance(t.Delta, func(s *evenstep.Steps) {
			s.Ease(480*ms, ease.Out(ease.Sine), func(share float64) { sprite.Angle = float64(share * w.turn) })
			s.Do(func() { w.turn = 0 })
		})
		sprite.Look.Cel = tucked
	case !w.World.OnGround(w.hero):
		sprite.Look.Cel = 2 // a long stride
	case math.Abs(hero.Vel.X) < 10:
		sprite.Look.Cel = standing
	default:
		w.legs.Advance(t.Delta)
		sprite.Look.Cel = w.legs.Image()
	}
}

func (w *walk) collect(t evenstep.Tick) {
	for _, event := range w.World.Events() {
		if event.Kind == world.Enter && event.B == w.hero {
			w.World.Remove(event.A)
			w.taken++
			if w.taken == w.gems {
				w.Play("assets/win.wav", app.Sound{})
			}
			w.Play("assets/gem.wav", app.Sound{Pitch: 1 + float64(w.taken)/24})
		}
	}
	if w.taken < w.gems {
		w.clock.Advance(t.Delta)
	}
}

func (w *walk) Draw(c *app.Canvas) {
	status := fmt.Sprintf("%d of %d gems   ·   %.1f s", w.taken, w.gems, w.clock.Elapsed().Seconds())
	c.AlignedText(status, motion.V(44, 24), ui.AlignLeft, 24, color.RGBA{234, 238, 246, 255})
	switch w.taken {
	case 0:
		c.Hint(fmt.Sprintf("%s and %s to run · %s twice for a high jump", c.ControlName("left"), c.ControlName("right"), c.ControlName("jump")))
	case w.gems:
		c.Hint(fmt.Sprintf("All found! %s starts a new game.", c.ControlName("again")))
	}
}

func (w *walk) Hash() uint64 { return replay.Hash(float64(w.taken), w.clock.Elapsed().Seconds()) }

func config() app.Config {
	script := []input.Event{input.Press(200*ms, input.KeyArrowRight), input.Release(6*time.Second, input.KeyArrowRight), input.Press(7*time.Second, input.KeyA)}
	for at := 600 * ms; at < 20*time.Second; at += 1100 * ms {
		for _, press := range []time.Duration{at, at + 330*ms} {
			script = append(script, input.Press(press, input.KeySpace), input.Release(press+100*ms, input.KeySpace))
		}
	}
	return app.Config{
		Title: "Walker", Assets: assets, Script: script, PauseUnfocused: true,
		Sheets:  map[string]image.Point{"assets/robot.png": {48, 48}, "assets/gem.png": {24, 24}, "assets/tiles.png": {tile, tile}},
		Preload: []string{"assets/robot.png", "assets/gem.png", "assets/tiles.png"},
		Bindings: input.Bindings{
			"left":  {input.KeyArrowLeft, input.KeyA, input.LeftStickLeft, input.PadLeft},
			"right": {input.KeyArrowRight, input.KeyD, input.LeftStickRight, input.PadRight},
			"jump":  {input.KeySpace, input.KeyArrowUp, input.KeyW, input.PadSouth},
			"again": {input.KeyR, input.PadStart},
		},
		TouchControls: app.TouchControls{
			Left: "left", Right: "right",
			Buttons:    []app.TouchButton{{Text: "Jump", Action: "jump"}},
			TopButtons: []app.TouchButton{{Text: "Again", Action: "again"}},
		},
	}
}

func main() { app.Main(config(), new(walk)) }
