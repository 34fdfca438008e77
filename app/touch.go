package app

import (
	"errors"
	"fmt"
	"slices"

	"github.com/evenstep/evenstep/app/internal/touch"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// TouchControls are a pad and buttons that are drawn on a touch screen. Each holds an action
// while a finger is on it, whatever keys the action has.
//
// The picture moves aside for them, and shrinks by up to a quarter of its width. In a window
// where that would not make the room, it keeps its full size and shows through them.
//
// Each takes a finger over at least 44 CSS pixels on a side, and a finger can slide from one to the
// next. Such a finger is not [input.Touch], and does not move the pointer. A widget that lies under a
// control gets the finger instead. With several players, the controls are player 0's.
//
// They are hidden, and do nothing, while the top state is a menu or sets
// [Scene.NoTouchControls]. See [ui.UI.IsMenu].
type TouchControls struct {
	// The pad is at the bottom left. With Up or Down it is a cross, and its corners work
	// two actions at once.
	Left, Right, Up, Down input.Action

	Buttons    []TouchButton // from the bottom right corner
	TopButtons []TouchButton // from the top right corner, such as one to pause
}

// TouchButton is one of the [TouchControls].
type TouchButton struct {
	Text   string
	Action input.Action
}

// actions returns the action of each control that there is.
func (t TouchControls) actions() []input.Action {
	actions := []input.Action{t.Left, t.Right, t.Up, t.Down}
	for _, button := range slices.Concat(t.Buttons, t.TopButtons) {
		actions = append(actions, button.Action)
	}
	return slices.DeleteFunc(actions, func(action input.Action) bool { return action == "" })
}

func (t TouchControls) validate() error {
	for _, button := range slices.Concat(t.Buttons, t.TopButtons) {
		if button.Action == "" {
			return fmt.Errorf("app: the button %q of TouchControls has no Action", button.Text)
		}
	}
	actions := t.actions()
	for i, action := range actions {
		if slices.Contains(actions[:i], action) {
			return fmt.Errorf("app: TouchControls has the action %q twice; want one control for each", action)
		}
	}
	return nil
}

func (c *Config) touchControls() *touch.Controls {
	t := c.TouchControls
	controls := &touch.Controls{
		Screen: motion.V(float64(c.Width), float64(c.Height)), Theme: c.Theme,
		Left: t.Left, Right: t.Right, Up: t.Up, Down: t.Down,
	}
	for _, button := range t.Buttons {
		controls.Buttons = append(controls.Buttons, touch.Button(button))
	}
	for _, button := range t.TopButtons {
		controls.TopButtons = append(controls.TopButtons, touch.Button(button))
	}
	return controls
}

// touchScreen binds the controls' areas in the app's Input. That is all that they do to
// the game, so a recording holds their actions and needs nothing else.
type touchScreen struct {
	window touch.Window // drawing keeps it up to date
	layout touch.Layout
	bound  touch.Window // that of the areas that are bound; zero while there are none

	fittedIn, viewport motion.Rect // the latest question and answer of viewportIn
}

// viewportIn returns the part of a window in which the picture is clear of the controls.
func (t *touchScreen) viewportIn(window motion.Rect, config *Config) motion.Rect {
	if window != t.fittedIn {
		t.fittedIn = window
		t.viewport = config.touchControls().Viewport(window)
	}
	return t.viewport
}

func (t *touchScreen) covers(point motion.Vec) bool {
	return t.bound != (touch.Window{}) && slices.ContainsFunc(t.layout.Keys, func(key touch.Key) bool { return key.Area.Contains(point) })
}

// bindTouchControls is called before a tick or a frame reads the input. An area ignores a
// finger that was read before it was bound, so a later call would make that depend on the
// frame rate.
func (a *App) bindTouchControls() error {
	if a.playback != nil {
		return nil
	}
	t := &a.touch
	wanted := t.window
	if top := a.Top(); top == nil || top.scene().NoTouchControls || top.scene().UI.IsMenu() {
		wanted = touch.Window{}
	}
	if wanted == t.bound {
		return nil
	}
	t.bound = wanted
	shown := wanted != touch.Window{}
	if shown {
		t.layout = a.config.touchControls().Layout(wanted)
	}
	var err error
	for _, key := range t.layout.Keys {
		if !shown {
			key.Area = motion.Rect{}
		}
		err = errors.Join(err, a.Input.BindReservedArea(key.Action, key.Area))
	}
	return err
}
