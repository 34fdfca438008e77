package app_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/save"
)

// played is an app that is played a tick of 100 ms at a time.
type played struct {
	*app.App
	t *testing.T
}

func playSlowly(t *testing.T, config app.Config, first app.State) played {
	config.Clock.TickRate = 10
	p := played{evenstep.Must(app.New(config, first)), t}
	p.tick()
	return p
}

func (p played) tick(events ...input.Event) {
	p.t.Helper()
	if err := errors.Join(p.Input.Push(events...), p.Simulate(100*ms)); err != nil {
		p.t.Fatal(err)
	}
}

func (p played) tap(controls ...input.Control) {
	p.t.Helper()
	for _, c := range controls {
		p.tick(input.Press(0, c))
		p.tick(input.Release(0, c))
	}
}

// page has one button, in the middle.
type page struct {
	app.Scene
	next   app.State
	clicks int
}

func (p *page) Enter() error {
	p.UI.Add(&ui.Button{Box: ui.Box{Size: motion.V(200, 40)}, OnClick: func() {
		p.clicks++
		if p.next != nil {
			p.App.Push(p.next)
		}
	}})
	return nil
}

func TestASecondFingerPressesAButton(t *testing.T) {
	edge, button := motion.V(20, 400), motion.V(320, 240)
	steer := input.Finger(0, 1, edge) // a device repeats each finger in every frame
	for name, ticks := range map[string][][]input.Event{
		"slowly":           {{steer}, {steer, input.Finger(0, 2, button)}, {steer}, {input.Lift(0, 2), steer}},
		"within a tick":    {{steer, input.Finger(0, 2, button), input.Lift(0, 2), steer}},
		"the button first": {{input.Finger(0, 2, button)}, {steer}, {input.Lift(0, 2), steer}, {steer}},
	} {
		hud := new(page)
		p := playSlowly(t, app.Config{Bindings: input.Bindings{"steer": {input.Touch}}}, hud)
		for _, events := range ticks {
			p.tick(events...)
		}
		if hud.clicks != 1 || hud.Input.Pointer() != edge || !hud.Input.Held("steer") {
			t.Errorf("%s: %d clicks, the pointer is at %v, and steer is %v", name, hud.clicks, hud.Input.Pointer(), hud.Input.Held("steer"))
		}
	}
}

func TestASecondFingersTapWaitsOutAHitStop(t *testing.T) {
	hud := new(page)
	p := playSlowly(t, app.Config{}, hud)
	hud.HitStop(3)
	p.tick(input.Finger(0, 1, motion.V(20, 400)), input.Finger(0, 2, motion.V(320, 240)))
	p.tick(input.Lift(0, 2))
	p.tick()
	p.tick()
	if hud.clicks != 1 {
		t.Errorf("%d clicks", hud.clicks)
	}
}

func TestASecondFingerThatLeavesClicksNothing(t *testing.T) {
	for _, leave := range []input.Event{input.Finger(0, 2, motion.V(320, 10)), input.Blur(0)} {
		hud := new(page)
		p := playSlowly(t, app.Config{}, hud)
		p.tick(input.Finger(0, 1, motion.V(20, 400)), input.Finger(0, 2, motion.V(320, 240)))
		p.tick(leave)
		p.tick(input.Lift(0, 2))
		if hud.clicks != 0 {
			t.Errorf("a click after %v", leave)
		}
	}
}

func TestADoubleClickStaysOnItsScreen(t *testing.T) {
	for name, c := range map[string]struct {
		wait   int // ticks between the clicks
		moved  float64
		clicks int
	}{"at once": {0, 0, 0}, "unsteadily": {2, 12, 0}, "after a while": {5, 0, 1}, "elsewhere": {0, 80, 1}} {
		for _, device := range []string{"mouse", "finger", "second finger"} {
			next := new(page)
			first := &page{next: next}
			p := playSlowly(t, app.Config{}, first)
			if device == "second finger" {
				p.tick(input.Finger(0, 9, motion.V(5, 5)))
			}
			click := func(at motion.Vec) {
				if device == "mouse" {
					p.tick(input.Move(0, at), input.Press(0, input.MouseLeft))
				} else {
					p.tick(input.Finger(0, 1, at))
				}
				p.tick(input.Release(0, input.MouseLeft), input.Lift(0, 1))
			}
			click(motion.V(320, 240))
			for range c.wait {
				p.tick()
			}
			click(motion.V(320+c.moved, 240))
			if first.clicks != 1 || next.clicks != c.clicks {
				t.Errorf("%s, by %s: the screens got %d and %d clicks", name, device, first.clicks, next.clicks)
			}
		}
	}
}

func TestQuickClicksOnOneScreenAllCount(t *testing.T) {
	only := new(page)
	p := playSlowly(t, app.Config{}, only)
	p.tick(input.Move(0, motion.V(320, 240)))
	p.tap(input.MouseLeft, input.MouseLeft, input.MouseLeft)
	if only.clicks != 3 {
		t.Errorf("%d clicks", only.clicks)
	}
}

func TestTheThemeReachesEveryState(t *testing.T) {
	button := new(ui.Button)
	next := new(spy)
	next.UI.Add(button)
	p := playSlowly(t, app.Config{Theme: ui.Theme{Font: gomono.TTF, TextSize: 8}}, &page{next: next})
	p.tick(input.Press(0, input.KeyEnter))
	if got := button.Area().Size(); got != motion.V(14, 16) {
		t.Errorf("the button is %v", got)
	}
	if _, err := app.New(app.Config{Theme: ui.Theme{Font: []byte("<html>")}}, next); err == nil || !strings.Contains(err.Error(), "Font") {
		t.Errorf("a bad font gave %v", err)
	}
}

// keysPage rebinds two actions, and counts what it is given.
type keysPage struct {
	app.Scene
	changes, backs int
}

func (k *keysPage) Enter() error {
	list := &ui.List{Box: ui.Box{Size: motion.V(0, 60)}}
	for _, action := range []input.Action{"jump", "fire"} {
		list.Children = append(list.Children, &ui.Rebind{Text: string(action), Action: action, Input: k.App.Input, OnChange: func() { k.changes++ }})
	}
	k.UI.Add(list)
	return nil
}

func (k *keysPage) Tick(evenstep.Tick) error {
	k.backs += k.Input.Presses(ui.Back)
	return nil
}

func keysConfig() app.Config {
	return app.Config{Bindings: input.Bindings{"jump": {input.KeyZ, input.KeyW, input.PadSouth}, "fire": {input.KeyX}}}
}

func TestRebinding(t *testing.T) {
	const unchanged = "[KeyZ KeyW PadSouth] [KeyX]"
	for want, keys := range map[string][]input.Control{
		"[KeyJ KeyW PadSouth] [KeyX] 1 0":     {input.KeyEnter, input.KeyJ, input.KeyK},
		"[KeyEnter KeyW PadSouth] [KeyX] 1 1": {input.KeyEnter, input.KeyEnter, input.KeyEscape},
		"[KeyZ KeyW PadEast] [KeyX] 1 0":      {input.PadSouth, input.PadEast},
		"[KeyW KeyZ PadSouth] [KeyX] 1 0":     {input.KeyEnter, input.KeyW},
		"[KeyX KeyW PadSouth] [KeyZ] 1 0":     {input.KeyEnter, input.KeyX},
		"[KeyZ PadSouth] [KeyW] 1 0":          {input.KeyArrowDown, input.KeyEnter, input.KeyW},
		"[KeyJ KeyW PadSouth] [KeyX] 2 0":     {input.KeyEnter, input.KeyArrowDown, input.KeyEnter, input.KeyJ},
		unchanged + " 0 0":                    {input.KeyEnter, input.KeyEscape, input.KeyJ, input.PadSouth, input.PadStart, input.KeyJ},
		unchanged + " 0 1":                    {input.KeyEnter, input.MouseLeft, input.KeyJ, input.KeyEscape},
	} {
		k := new(keysPage)
		p := playSlowly(t, keysConfig(), k)
		for _, key := range keys {
			p.tick(input.Press(0, key))
			if key == input.KeyArrowDown && k.changes > 0 { // held until it would repeat
				for range 4 {
					p.tick()
				}
			}
			p.tick(input.Release(0, key))
		}
		bound := p.Input.Bindings()
		if got := fmt.Sprint(bound["jump"], bound["fire"], k.changes, k.backs); got != want {
			t.Errorf("%v gave %s; want %s", keys, got, want)
		}
	}
}

func TestReboundKeysSurviveASave(t *testing.T) {
	p := playSlowly(t, keysConfig(), new(keysPage))
	p.tap(input.KeyEnter, input.KeyJ)
	slot := save.Slot{Game: "test", Dir: t.TempDir()}
	if err := save.Write(slot, p.Input.Bindings()); err != nil {
		t.Fatal(err)
	}
	again := playSlowly(t, app.Config{Bindings: evenstep.Must(save.Load[input.Bindings](slot))}, new(keysPage))
	if got := again.Input.Bindings()["jump"]; !slices.Equal(got, []input.Control{input.KeyJ, input.KeyW, input.PadSouth}) {
		t.Errorf("jump is %v", got)
	}
}

// The playback has other bindings, as another machine would. It compares every field.
func TestRandomKeysAndFingersReplayExactly(t *testing.T) {
	keys := []input.Control{input.KeyEnter, input.KeyEnter, input.KeyArrowDown, input.KeyEscape, input.KeyX, input.PadEast}
	changes := 0
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 3))
		var recording bytes.Buffer
		config := keysConfig()
		config.Record = &recording
		config.Warn = func(err error) { t.Error(err) }
		for at := time.Duration(0); at < 5*time.Second; at += time.Duration(random.IntN(60)) * ms {
			key, finger := keys[random.IntN(len(keys))], random.IntN(3)
			place := motion.V(float64(100+random.IntN(440)), float64(190+random.IntN(100)))
			events := []input.Event{input.Press(at, key), input.Release(at, key), input.Finger(at, finger, place), input.Lift(at, finger)}
			config.Script = append(config.Script, events[random.IntN(len(events))])
		}
		live, again := new(keysPage), new(keysPage)
		a := evenstep.Must(app.New(config, live))
		for range 50 {
			evenstep.Must(a, a.Simulate(100*ms))
		}
		evenstep.Must(a, a.Close())

		b, err := app.New(app.Config{Replay: &recording, Warn: config.Warn}, again)
		for err == nil {
			err = b.Simulate(7 * ms)
		}
		if !errors.Is(err, evenstep.ErrQuit) || again.changes != live.changes {
			t.Fatalf("seed %d: %d and %d changes: %v", seed, live.changes, again.changes, err)
		}
		changes += live.changes
	}
	if changes < 20 {
		t.Errorf("only %d keys were rebound", changes)
	}
}

func TestAWaitForAKeyEndsAnotherFingersPress(t *testing.T) {
	screen := new(page)
	p := playSlowly(t, keysConfig(), screen)
	row := &ui.Rebind{Box: ui.Box{Anchor: motion.V(0, -1)}, Action: "jump", Input: p.Input}
	screen.UI.Add(row)
	p.tick()
	p.tick(input.Finger(0, 1, motion.V(320, 240)), input.Finger(0, 2, row.Area().Center()))
	p.tick(input.Lift(0, 2))
	p.tick(input.Lift(0, 1))
	p.tap(input.KeyJ)
	if bound := p.Input.Bindings()["jump"]; bound[0] != input.KeyJ || screen.clicks != 0 {
		t.Errorf("jump is %v, and the button under the first finger got %d clicks; want KeyJ, and none", bound, screen.clicks)
	}
}
