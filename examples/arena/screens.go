package main

import (
	"fmt"
	"strings"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// Draw shows the heroes' health, the king's, and what is being said.
func (f *fight) Draw(c *app.Canvas) {
	for i, h := range f.now.Heroes {
		for n := 0; n < fullHealth && f.Player(i).Joined; n++ {
			heart := f.sheets["heart"].Look()
			if n >= h.Health {
				heart.Cel = 3 // the empty one
			}
			c.Sprite(heart, motion.V(float64(22+240*i+9*n), 7))
		}
		if h.Health == 0 && f.Player(i).Joined && f.has(heroes) {
			c.Text("Help me up!", c.ScreenPos(h.Body).Add(motion.V(0, -16)), 8, white())
		}
	}
	if king := f.now.Monsters.Get(&f.World, f.now.King); king != nil {
		c.Rect(area(89, 3, 142, 7), glare())
		c.Rect(area(90, 4, 140*king.Health/(3*phaseHealth), 5), pink())
	} else if f.now.Wave < 3 {
		c.Text(fmt.Sprintf("Wave %d of 3", f.now.Wave+1), motion.V(width/2, 7), 8, gold())
	}
	switch {
	case f.now.Line.Text == "":
	case c.Touchscreen(): // the picture's own text is too small on a phone
		c.Hint(f.now.Line.Shown() + "\nFire >")
	default:
		c.Rect(area(23, 15, 274, 32), gold())
		c.Rect(area(24, 16, 272, 30), night())
		c.Label(ui.Label{Typewriter: &f.now.Line, Wrap: 224, Align: ui.AlignLeft}, motion.V(31, 20))
		c.AlignedText("Fire >", motion.V(291, 38), ui.AlignRight, 8, gold())
		hintControls(c, &f.Scene)
	}
}

// hintControls names the controls of each player at this machine.
func hintControls(c *app.Canvas, s *app.Scene) {
	for player, hero := range []string{"Blue", "Amber"} {
		name := func(action input.Action) string { return c.PlayerControlName(player, action) }
		switch {
		case c.Touchscreen(): // the touch controls have their names on them
		case !s.Player(player).Joined:
			c.Hint("A second player joins with Shift, or Start on a gamepad")
		case name("fire") != "":
			way := strings.ReplaceAll(name("up")+" "+name("left")+" "+name("down")+" "+name("right"), " Stick", "") // once is enough
			c.Hint(fmt.Sprintf("%s: %s to move · %s to fire · %s to dash · %s to pause", hero, way, name("fire"), name("dash"), c.ControlName("pause")))
		}
	}
}

func area(x, y, w, h int) motion.Rect {
	return motion.Rect{Min: motion.V(float64(x), float64(y)), Max: motion.V(float64(x+w), float64(y+h))}
}

// menu stops the fight under it, and lists the controls.
type menu struct {
	app.Scene
	result bool // the fight is over, so the pause key does not go back to it
}

func newMenu(heading string, result bool, buttons ...ui.Widget) *menu {
	m := &menu{Scene: app.Scene{DrawBelow: true}, result: result}
	m.UI.Add(&ui.Panel{
		Box: ui.Box{Size: motion.V(170, 0)}, Gap: 4, Padding: 8, Color: night(),
		Children: append([]ui.Widget{&ui.Label{Text: heading, TextSize: 16, Color: gold()}}, buttons...),
	})
	return m
}

func (m *menu) Tick(evenstep.Tick) error {
	if !m.result && (m.Input.Pressed("pause") || m.Input.Pressed(ui.Back)) {
		m.App.Pop()
	}
	return nil
}

func (m *menu) Draw(c *app.Canvas) { hintControls(c, &m.Scene) }

// pause is also the title screen. It asks before a new game takes the place of this one.
func (f *fight) pause(heading, playText string) {
	play := &ui.Button{Text: playText, OnClick: f.App.Pop}
	ask := func() { f.App.Replace(newMenu("Lose this game?", false, play, f.restartButton("Yes, start again", 0))) }
	f.App.Push(newMenu(heading, false, play, &ui.Button{Box: ui.Box{Hidden: !f.has(heroes)}, Text: "Start again", OnClick: ask}))
}

// restartButton closes its menu, and starts a fight in the place of this one.
func (f *fight) restartButton(text string, wave int) ui.Widget {
	return &ui.Button{Text: text, OnClick: func() {
		f.App.Pop()
		f.App.Replace(&fight{hall: f.hall, sheets: f.sheets, now: progress{Wave: wave}})
		f.App.Transition(app.Transition{})
	}}
}
