package main

import (
	"errors"
	"fmt"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// showMenu puts a heading and widgets in the middle of a state.
func showMenu(s *app.Scene, heading string, widgets ...ui.Widget) {
	s.DrawBelow = true
	s.UI.Widgets = []ui.Widget{&ui.Panel{
		Box: ui.Box{Size: motion.V(150, 0)}, Gap: 3, Padding: 7, Color: shade(),
		Children: append([]ui.Widget{&ui.Label{Text: heading, TextSize: 16, Color: gold()}}, widgets...),
	}}
}

// title drifts over the first level, and lists those that are open.
type title struct {
	app.Scene
	game *game
}

func (t *title) Enter() error {
	loadErr := t.game.load(t.App)
	t.App.Play("assets/theme.wav", app.Sound{Group: "music", Loop: true})
	t.Resumed()
	t.World.Camera = world.Camera{Pos: motion.V(width/2, 160), Bounds: t.game.maps[0].Bounds(), Snap: true}
	_, err := t.game.maps[0].Spawn(&t.World, nil)
	return errors.Join(loadErr, err)
}

func (t *title) Covered() { t.UI.Widgets = nil }

func (t *title) Resumed() {
	var buttons []ui.Widget
	for i, best := range t.game.Best {
		button := &ui.Button{Text: t.game.maps[i].Properties().String("title", ""), OnClick: func() { t.App.Push(&race{game: t.game, number: i}) }}
		buttons = append(buttons, button)
		if best.Time == 0 {
			break
		}
		button.Text += " · " + seconds(best.Time)
	}
	showMenu(&t.Scene, "Foxtrot", append(buttons, t.game.settingsButton(t.App))...)
}

func (t *title) Tick(tick evenstep.Tick) error {
	t.World.Camera.Pos.X += float64(15 * tick.Seconds)
	return nil
}

// dialog is a menu that the pause key closes. It hides under another.
type dialog struct {
	app.Scene
	hidden []ui.Widget
}

func showDialog(a *app.App, heading string, widgets ...ui.Widget) {
	d := new(dialog)
	showMenu(&d.Scene, heading, widgets...)
	a.Push(d)
}

func (d *dialog) Covered() { d.hidden, d.UI.Widgets = d.UI.Widgets, nil }
func (d *dialog) Resumed() { d.UI.Widgets = d.hidden }

func (d *dialog) Tick(evenstep.Tick) error {
	if d.Input.Pressed("pause") || d.Input.Pressed(ui.Back) {
		d.App.Pop()
	}
	return nil
}

type settings struct {
	dialog
	game *game
}

func (g *game) settingsButton(a *app.App) ui.Widget {
	return &ui.Button{Text: "Settings", OnClick: func() { a.Push(&settings{game: g}) }}
}

// Enter makes each control store its change at once, since a page may be closed at any time.
func (s *settings) Enter() error {
	store := func() { s.game.store(s.App) }
	key := func(text string, action input.Action) ui.Widget {
		return &ui.Rebind{Text: text, Action: action, Input: s.App.Input, OnChange: store}
	}
	volume := func(text, group string, level *float64) ui.Widget {
		return &ui.Slider{Text: text, Value: *level, Step: 0.1, OnChange: func(value float64) {
			*level = value
			s.App.FadeGroup(group, value, 50*ms)
			store()
		}}
	}
	list := &ui.List{Box: ui.Box{Size: motion.V(190, 102)}, Gap: 3, Children: []ui.Widget{
		volume("Music", "music", &s.game.Music),
		volume("Sounds", "sounds", &s.game.Sounds),
		&ui.Checkbox{Text: "Race the ghost", Checked: s.game.Ghost, OnChange: func(on bool) {
			s.game.Ghost = on
			store()
		}},
		s.App.FullscreenCheckbox("Fullscreen"),
		key("Left", "left"), key("Right", "right"), key("Jump", "jump"), key("Drop", "drop"), key("Rewind", app.Rewind),
		&ui.ResetKeys{Input: s.App.Input, OnChange: store},
	}}
	showMenu(&s.Scene, "Settings", list, &ui.Button{Text: "Done", OnClick: s.App.Pop})
	return nil
}

// playButton closes the menu over a race, and starts a level in the race's place.
func (r *race) playButton(text string, number int) ui.Widget {
	return &ui.Button{Text: text, OnClick: func() {
		r.App.Pop()
		r.App.Replace(&race{game: r.game, number: number})
	}}
}

// leaveButton closes the menu over a race, and the race.
func (r *race) leaveButton() ui.Widget {
	return &ui.Button{Text: "Back to the title", OnClick: func() {
		r.App.Pop()
		r.App.Pop()
	}}
}

func (r *race) showPause() {
	resume := &ui.Button{Text: "Resume", OnClick: r.App.Pop}
	giveUp := &ui.Button{Text: "Give up", OnClick: func() {
		r.App.Pop()
		showDialog(r.App, "Lose this run?", resume, r.playButton("Start again", r.number), r.leaveButton())
	}}
	showDialog(r.App, "Paused", resume, r.game.settingsButton(r.App), giveUp)
}

func (r *race) showResult() {
	summary := fmt.Sprintf("%s, with %d coins\nYour best is %s", seconds(r.level.result.Time), r.level.result.Coins, seconds(r.game.Best[r.number].Time))
	heading, widgets := "The end", []ui.Widget{&ui.Label{Text: summary}}
	if r.number+1 < levelCount {
		heading = "Well run!"
		widgets = append(widgets, r.playButton("Next level", r.number+1))
	}
	result := &app.Scene{TickBelow: true}
	showMenu(result, heading, append(widgets, r.playButton("Race your ghost", r.number), r.leaveButton())...)
	r.App.Push(result)
}
