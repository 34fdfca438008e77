// Snow is thousands of flakes in the wind. One slider sets the frame rate, and the snow
// falls no faster for it.
package main

import (
	"embed"
	"errors"
	"fmt"
	"image/color"
	"math"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/detmath"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

//go:embed assets
var assets embed.FS

const (
	flakes        = 3000
	width, height = 640, 480
	margin        = 16  // beyond the screen, where flakes wrap round
	drag          = 2   // so a flake's speed settles at half its acceleration
	fallSpeed     = 190 // pixels a second, for a flake of scale 1
	noCap         = 245 // the rate slider's last stop
)

type snowfall struct {
	app.Scene
	rate, wind ui.Slider
	howl       app.Voice
	err        error

	frameTime float64 // smoothed seconds; only shown
}

func (s *snowfall) Enter() (err error) {
	spawn := func(e world.Entity) {
		_, spawnErr := s.World.Spawn(e)
		err = errors.Join(err, spawnErr)
	}
	random := s.App.Rand
	s.Clear = color.RGBA{14, 20, 40, 255}
	spawn(world.Entity{Pos: motion.V(520, 90), Look: world.Look{Shape: world.Circle(34), Color: color.RGBA{235, 230, 200, 255}}})
	for i, hill := range []motion.Vec{{X: 500, Y: 900}, {X: 90, Y: 930}, {X: 380, Y: 985}} {
		shade := uint8(70 + 55*i)
		spawn(world.Entity{Pos: hill, Look: world.Look{Shape: world.Circle(560), Color: color.RGBA{shade, shade + 14, shade + 44, 255}, Layer: 2 * i}})
	}
	for range flakes {
		// Most are far away: small, dim and slow.
		near := detmath.Pow(random.Float64(), 6)
		glow := uint8(motion.Lerp(110.0, 255, math.Sqrt(near)))
		spawn(world.Entity{
			Name: "flake", Pos: motion.V(float64(width*random.Float64()), float64(height*random.Float64())),
			Scale: motion.Lerp(0.12, 0.62, near), Spin: motion.Lerp(-2.5, 2.5, random.Float64()), Drag: drag,
			Look: world.Look{Image: "assets/flake.png", Color: color.RGBA{glow, glow, glow, glow}, Layer: 1 + 2*int(math.Sqrt(near)*3)},
		})
	}
	s.addSliders()
	s.howl = s.Play("assets/wind.wav", app.Sound{Loop: true, Volume: new(0.1), FadeIn: time.Second})
	return err
}

func (s *snowfall) addSliders() {
	s.rate = ui.Slider{Min: 5, Max: noCap, Step: 5, Value: noCap, Format: rateText, OnChange: func(fps float64) {
		if fps == noCap {
			fps = 0
		}
		s.err = s.App.SetFPS(fps)
	}}
	s.wind = ui.Slider{Min: -300, Max: 300, Step: 20, Value: 60, Format: func(speed float64) string { return fmt.Sprint(speed) }}

	// The overlay covers the top left corner.
	place := ui.Box{Anchor: motion.V(-1, 1), Offset: motion.V(12, -44), Size: motion.V(250, 0)}
	s.UI.Add(&ui.Panel{Box: place, Gap: 6, Padding: 12, Color: color.RGBA{8, 10, 20, 220}, Children: []ui.Widget{
		&ui.Label{Text: "Frame rate"}, &s.rate, &ui.Label{Text: "Wind"}, &s.wind,
	}})
}

func rateText(fps float64) string {
	if fps == noCap {
		return "as it comes"
	}
	return fmt.Sprint(fps, " at most")
}

func (s *snowfall) Tick(t evenstep.Tick) error {
	now := t.Elapsed.Seconds()
	gust := float64(s.wind.Value * (1 + float64(0.4*detmath.Sin(now))))
	s.howl.Fade(0.1+math.Abs(gust)/600, 100*time.Millisecond)
	for id, e := range s.World.All() {
		if e.Name != "flake" {
			continue
		}
		flutter := float64(40 * detmath.Sin(now+e.Angle))
		e.Accel = motion.V(gust+flutter, fallSpeed).Scale(drag * e.Scale)
		if wrapped := motion.V(wrap(e.Pos.X, width), wrap(e.Pos.Y, height)); wrapped != e.Pos {
			s.World.Teleport(id, wrapped) // so that it is not drawn streaking back
		}
	}
	return s.err
}

func wrap(x, size float64) float64 {
	if x < -margin {
		return x + size + 2*margin
	} else if x > size+margin {
		return x - size - 2*margin
	}
	return x
}

func (s *snowfall) Update(f evenstep.Frame) error {
	s.frameTime = motion.Smooth(s.frameTime, f.Measured.Seconds(), 200*time.Millisecond, f.RealDelta.Seconds())
	return nil
}

func (s *snowfall) Draw(c *app.Canvas) {
	c.Hint(fmt.Sprintf("%d flakes at %.0f FPS", flakes, 1/max(s.frameTime, 1e-4)))
}

func config() app.Config {
	const second = time.Second
	return app.Config{Title: "Snow", Width: width, Height: height, Assets: assets, Script: []input.Event{
		input.Press(1*second, input.KeyArrowLeft), input.Release(2*second, input.KeyArrowLeft),
		input.Move(3*second, motion.V(60, 406)), input.Press(3*second, input.MouseLeft),
		input.Move(5*second, motion.V(230, 406)), input.Release(6*second, input.MouseLeft),
	}}
}

func main() { app.Main(config(), new(snowfall)) }
