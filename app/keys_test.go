//go:build !nographics

package app

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/netplay"
	"github.com/evenstep/evenstep/save"
)

// keysMenu has a row for "fire", and one that resets it. It saves each change.
type keysMenu struct{ Scene }

func (k *keysMenu) Enter() error {
	store := func() { k.App.WriteSave(k.App.Input.Bindings()) }
	k.UI.Add(&ui.Panel{Children: []ui.Widget{
		&ui.Rebind{Action: "fire", Input: k.App.Input, OnChange: store},
		&ui.ResetKeys{Input: k.App.Input, OnChange: store},
	}})
	return nil
}

func fireConfig() Config {
	return Config{
		Bindings: input.Bindings{
			"fire": {input.KeySpace, input.KeyArrowUp, input.PadSouth}, "left": {input.KeyArrowLeft, input.PadLeft},
			"pause": {input.KeyEscape, input.PadStart}, "aim": {input.MouseRight, input.Touch},
		},
		TouchControls: TouchControls{Left: "left", Buttons: []TouchButton{{Text: "Shoot", Action: "fire"}}},
	}
}

// tapEach gives each control a frame of its own.
func tapEach(a *App, controls ...input.Control) {
	for _, c := range controls {
		events := []input.Event{input.Press(0, c), input.Release(0, c)}
		if c == input.Touch {
			events = []input.Event{input.Finger(0, 1, motion.V(5, 5)), input.Lift(0, 1)}
		}
		evenstep.Must(a, errors.Join(a.Input.Push(events...), a.Simulate(50*time.Millisecond)))
	}
}

// textPainter keeps the text that is drawn, and counts the rectangles.
type textPainter struct {
	lines []string
	rects int
}

func (p *textPainter) Rect(motion.Rect, color.RGBA) { p.rects++ }

func (p *textPainter) Text(line string, _ motion.Vec, _ float64, _ color.RGBA) {
	p.lines = append(p.lines, line)
}

func TestControlNamesFollowTheDeviceInUse(t *testing.T) {
	a := evenstep.Must(New(fireConfig(), new(Scene)))
	c := &Canvas{app: a}
	for _, step := range []struct {
		pressed input.Control
		want    string
	}{
		{input.KeyTab, "Space,Left,Esc,Right click"},
		{input.PadNorth, "A,D-pad left,Start,"},
		{input.Touch, "Shoot,Left,,Tap"},
		{input.MouseLeft, "Space,Left,Esc,Right click"},
	} {
		tapEach(a, step.pressed)
		got := strings.Join([]string{c.ControlName("fire"), c.PlayerControlName(0, "left"), c.ControlName("pause"), c.ControlName("aim")}, ",")
		if got != step.want {
			t.Errorf("after %v the names are %q; want %q", step.pressed, got, step.want)
		}
	}
}

func TestEachPlayerIsToldTheirOwnControl(t *testing.T) {
	config := fireConfig()
	config.Players = 3
	for want, pressed := range map[string][]input.Control{
		"Space,,":    nil,
		"Space,Up,":  {input.KeyD, input.KeyShiftRight},
		"Up,Space,":  {input.KeyK, input.KeyShiftLeft},
		"Up,,":       {input.KeyK, input.KeyK, input.KeyEscape},
		"Space,A,Up": {input.KeyD, input.PadStart.OnPad(1), input.KeyShiftRight},
		"Shoot,A,":   {input.Touch, input.PadStart},
		"A,Space,Up": {input.PadWest, input.KeyShiftLeft, input.KeyShiftRight},
	} {
		a := evenstep.Must(New(config, new(Scene)))
		tapEach(a, pressed...)
		c := &Canvas{app: a}
		if got := c.PlayerControlName(0, "fire") + "," + c.PlayerControlName(1, "fire") + "," + c.PlayerControlName(2, "fire"); got != want {
			t.Errorf("after %v the names are %q; want %q", pressed, got, want)
		}
	}
}

func TestARowShowsTheDeviceInUseAndAResetBringsTheDefaultsBack(t *testing.T) {
	menu := new(keysMenu)
	a := evenstep.Must(New(fireConfig(), menu))
	for _, step := range []struct {
		pressed      []input.Control
		shown, bound string
	}{
		{[]input.Control{input.KeyEnter, input.KeyJ}, "J", "[KeyJ KeyArrowUp PadSouth]"},
		{[]input.Control{input.PadSouth, input.PadWest}, "X", "[KeyJ KeyArrowUp PadWest]"},
		{[]input.Control{input.KeyArrowDown, input.KeyEnter}, "Space", "[KeySpace KeyArrowUp PadSouth]"},
	} {
		tapEach(a, step.pressed...)
		var drawn textPainter
		menu.UI.Draw(&drawn)
		var saved input.Bindings
		evenstep.Must(a, a.ReadSave(&saved))
		if !slices.Contains(drawn.lines, step.shown) || fmt.Sprint(saved["fire"]) != step.bound {
			t.Errorf("after %v the menu shows %q and has saved %v; want %s and %s", step.pressed, drawn.lines, saved["fire"], step.shown, step.bound)
		}
	}
}

func TestInAMatchOnlyAPlayersOwnChoiceChangesTheirKeys(t *testing.T) {
	b := &bout{t: t, network: evenstep.Must(netplay.NewNetwork(slowNetwork()))}
	for player := range b.apps {
		config := fireConfig()
		config.Players, config.Network, config.Warn = 2, b.seat(player), func(err error) { t.Error(err) }
		b.apps[player] = evenstep.Must(New(config, new(keysMenu)))
	}
	b.play(time.Second)
	type press struct {
		player int
		key    input.Control
	}
	for _, step := range []struct {
		presses []press
		want    string
	}{
		{[]press{{1, input.KeyEnter}, {1, input.KeyJ}}, "KeySpace KeyJ"},
		{[]press{{0, input.KeyEnter}, {0, input.KeyK}}, "KeyK KeyJ"},
		{[]press{{0, input.KeyEnter}, {1, input.KeyL}}, "KeyK KeyJ"},
		{[]press{{1, input.KeyArrowDown}, {1, input.KeyEnter}}, "KeyK KeySpace"},
	} {
		for _, p := range step.presses {
			b.hold(p.player, p.key, 3)
			b.play(400 * time.Millisecond)
		}
		b.wantRunning()
		if got := fmt.Sprint(b.apps[0].Input.Bindings()["fire"][0], b.apps[1].Input.Bindings()["fire"][0]); got != step.want {
			t.Errorf("after %v the peers fire by %s; want %s", step.presses, got, step.want)
		}
	}
}

func TestWatchingARebindLeavesTheViewersKeysAndSaveAlone(t *testing.T) {
	var recording bytes.Buffer
	config := fireConfig()
	config.Record = &recording
	live := evenstep.Must(New(config, new(keysMenu)))
	tapEach(live, input.KeyTab, input.KeyTab, input.KeyEnter, input.KeyJ, input.KeyTab)
	evenstep.Must(live, live.Close())

	config.Record, config.Replay = nil, bytes.NewReader(recording.Bytes())
	config.Save = save.Slot{Game: "test", Dir: t.TempDir()}
	viewer := evenstep.Must(newWindowApp(config, new(keysMenu)))
	evenstep.Must(viewer, viewer.start())
	for _, position := range []int64{14, 2, 14} {
		evenstep.Must(viewer, viewer.timeline.SeekTo(position, always))
	}
	if got := viewer.Input.Bindings()["fire"][0]; got != input.KeyJ {
		t.Fatalf("the recorded player fires by %v; want KeyJ", got)
	}
	evenstep.Must(viewer, viewer.Close())
	if saved, _ := save.Load[input.Bindings](config.Save); saved != nil || config.Bindings["fire"][0] != input.KeySpace {
		t.Errorf("the viewer has saved %v, and has the defaults %v", saved, config.Bindings)
	}

	config.Replay = nil
	outer := new(Scene)
	a := evenstep.Must(New(config, outer))
	tapEach(a, input.KeyTab)
	nested := evenstep.Must(outer.Nest(new(keysMenu), Nested{Replay: &recording}))
	for range 14 {
		evenstep.Must(nested, nested.Step(input.Sample{}))
	}
	if got := fmt.Sprint(a.Input.Bindings()["fire"][0], nested.Input.Bindings()["fire"][0]); got != "KeySpace KeyJ" || a.Saved() != nil {
		t.Errorf("the game and its nested playback fire by %s, and the save is %s", got, a.Saved())
	}
}

func TestAFullscreenRowFollowsTheWindowAndNotItsClicks(t *testing.T) {
	menu := new(Scene)
	a := evenstep.Must(New(Config{}, menu))
	menu.UI.Add(a.FullscreenCheckbox("Fullscreen"))
	rects := func() int {
		var drawn textPainter
		menu.UI.Draw(&drawn)
		return drawn.rects
	}
	tapEach(a, input.KeyJ)
	before := rects()
	tapEach(a, input.KeyEnter)
	if after := rects(); after != before {
		t.Errorf("with no window, a click changed the row from %d rectangles to %d", before, after)
	}
}
