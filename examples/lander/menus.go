package main

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/motion/ease"
	"github.com/evenstep/evenstep/world"
)

// menu is what all menus share: a panel that slides in.
type menu struct {
	app.Scene
	game  *game
	panel ui.Panel
	slide evenstep.Sequence
}

func (m *menu) show(heading string, widgets ...ui.Widget) error {
	m.panel = ui.Panel{
		Box: ui.Box{Size: motion.V(270, 0)}, Gap: 10, Padding: 22, Color: color.RGBA{22, 27, 42, 245},
		Children: append([]ui.Widget{&ui.Label{Text: heading, TextSize: 34}}, widgets...),
	}
	m.UI.Add(&m.panel)
	m.panel.Offset.Y = -60
	return nil
}

func (m *menu) Tick(t evenstep.Tick) error {
	m.slide.Advance(t.Delta, func(s *evenstep.Steps) {
		s.Ease(350*ms, ease.Out(ease.Back), func(share float64) { m.panel.Offset.Y = motion.Lerp(-60.0, 0, share) })
	})
	return nil
}

func (m *menu) button(text string, do func()) *ui.Button {
	return &ui.Button{Text: text, OnClick: func() {
		m.App.Play("assets/click.wav", app.Sound{})
		do()
	}}
}

func (m *menu) watchButton() *ui.Button {
	var b *ui.Button
	b = m.button("Watch the replay", func() {
		if err := m.App.Watch(m.game.last, new(voyage)); err != nil {
			b.Text = "The replay cannot be opened"
		}
	})
	b.Hidden = m.game.last == nil
	return b
}

// leave replaces the flight under this menu.
func (m *menu) leave(next app.State) {
	m.App.Pop()
	m.App.Replace(next)
}

func (m *menu) titleButton() *ui.Button {
	return m.button("Back to the title", func() { m.leave(&title{menu: menu{game: m.game}}) })
}

func (m *menu) settingsButton() *ui.Button {
	return m.button("Settings", func() { m.App.Push(&settings{menu: menu{game: m.game}}) })
}

type title struct{ menu }

func (t *title) Enter() error {
	t.Clear = night()
	t.App.FadeGroup("", t.game.volume, 0)
	path, pathErr := motion.NewCatmullRom(motion.V(90, 100), motion.V(540, 60), motion.V(560, 400), motion.V(80, 410), motion.V(90, 100))
	tour, tourErr := motion.NewFollower(path, 70, motion.Loop)
	_, shipErr := t.World.Spawn(world.Entity{Path: &tour, Spin: 0.6, Look: world.Look{Image: "assets/ship.png", Layer: 1}})
	return errors.Join(pathErr, tourErr, shipErr, scatterStars(&t.World, t.App.Rand), t.show("Lander",
		&ui.Label{Text: "Land upright on a green pad", TextSize: 15},
		t.button("Fly", func() { t.App.Replace(newFlight(t.game)) }), t.watchButton(), t.settingsButton(), t.button("Quit", t.App.Quit)))
}

func (t *title) Draw(c *app.Canvas) {
	c.Hint(fmt.Sprintf("Touch down at a speed of %d or less. Narrow pads score more.\n%s", safeSpeed, controlsHint(c)))
}

type settings struct{ menu }

func (s *settings) Enter() error {
	g := s.game
	s.Clear = night()
	return s.show("Settings",
		&ui.Label{Text: "Volume"},
		&ui.Slider{Value: g.volume, Step: 0.1, Format: percent, OnChange: func(volume float64) {
			g.volume = volume
			s.App.FadeGroup("", volume, 50*ms)
			s.Play("assets/click.wav", app.Sound{})
		}},
		&ui.Label{Text: "Gravity, from the next flight"},
		&ui.Slider{Value: g.gravity, Min: 20, Max: 70, Step: 5, Format: wholeNumber, OnChange: func(gravity float64) { g.gravity = gravity }},
		&ui.Checkbox{Text: "Show the fall", Checked: g.guide, OnChange: func(on bool) { g.guide = on }},
		s.button("Done", s.App.Pop))
}

func percent(share float64) string     { return fmt.Sprintf("%.0f%%", 100*share) }
func wholeNumber(value float64) string { return fmt.Sprintf("%.0f", value) }

func (s *settings) Tick(t evenstep.Tick) error {
	if s.Input.Pressed(ui.Back) {
		s.App.Pop()
	}
	return s.menu.Tick(t)
}

// pause stops the flight just by covering it.
type pause struct {
	menu
	asks  bool          // whether the player means to give up
	shown time.Duration // in real time; only drawn
}

func (p *pause) Enter() error {
	p.DrawBelow, p.Clear = true, color.RGBA{A: 140}
	if p.asks {
		return p.show("Lose this flight?", p.button("Resume", p.App.Pop), p.titleButton())
	}
	giveUp := p.button("Give up", func() { p.App.Replace(&pause{menu: menu{game: p.game}, asks: true}) })
	return p.show("Paused", p.button("Resume", p.App.Pop), p.settingsButton(), giveUp)
}

func (p *pause) Tick(t evenstep.Tick) error {
	// Escape is both actions, and a button may have asked to leave already.
	if (p.Input.Pressed("pause") || p.Input.Pressed(ui.Back)) && !p.Input.Pressed(ui.Accept) {
		p.App.Pop()
	}
	return p.menu.Tick(t)
}

func (p *pause) Update(f evenstep.Frame) error {
	p.shown += f.RealDelta
	return nil
}

func (p *pause) Draw(c *app.Canvas) {
	for i := range 24 {
		phase := p.shown.Seconds()/2 + float64(i)*math.Pi/12
		at, half := motion.V(width/2, height/2).Add(motion.Heading(phase).Scale(200)), 3+2*math.Sin(6*phase)
		c.Rect(motion.Rect{Min: at.Sub(motion.V(half, half)), Max: at.Add(motion.V(half, half))}, green())
	}
}

type result struct {
	menu
	points int
	reason string
}

func (r *result) Enter() error {
	r.DrawBelow, r.TickBelow = true, true
	heading, detail := "Crashed", r.reason
	if r.points > 0 {
		heading, detail = "Landed", fmt.Sprintf("%d points, and %d in all", r.points, r.game.score)
	}
	return r.show(heading, &ui.Label{Text: detail}, r.button("Fly again", func() { r.leave(newFlight(r.game)) }), r.watchButton(), r.titleButton())
}
