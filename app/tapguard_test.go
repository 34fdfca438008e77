package app_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// shortRun opens a menu when the player pauses, and by itself in its tick number endsAt.
type shortRun struct {
	app.Scene
	endsAt int64
	open   func(*shortRun) // nil pushes the menu
	menu   *app.Scene
	chosen []int
}

func (r *shortRun) buttons() ui.Widget {
	panel := new(ui.Panel)
	for i := range 3 { // they fill the screen, so one lies where each touch button was
		panel.Children = append(panel.Children, &ui.Button{Box: ui.Box{Size: motion.V(640, 160)}, OnClick: func() { r.chosen = append(r.chosen, i) }})
	}
	return panel
}

func (r *shortRun) Tick(t evenstep.Tick) error {
	if t.Index != r.endsAt && !r.Input.Pressed("pause") {
		return nil
	}
	r.menu = new(app.Scene)
	r.menu.UI.Add(r.buttons())
	if r.open != nil {
		r.open(r)
	} else {
		r.App.Push(r.menu)
	}
	return nil
}

func shortRunConfig() app.Config {
	return app.Config{
		Bindings: input.Bindings{
			"jump":  {input.KeySpace, input.KeyArrowUp, input.PadSouth},
			"pause": {input.KeyEscape, input.KeyNumpadEnter, input.PadStart},
		},
		TouchControls: app.TouchControls{
			Buttons: []app.TouchButton{{Text: "Jump", Action: "jump"}}, TopButtons: []app.TouchButton{{Text: "Menu", Action: "pause"}},
		},
	}
}

// tapAt presses a control for 50 ms. For input.Touch, that is a finger on the Jump button.
func tapAt(at time.Duration, c input.Control) []input.Event {
	if c == input.Touch {
		return []input.Event{input.Finger(at, 1, motion.V(600, 440)), input.Lift(at+50*ms, 1)}
	}
	return []input.Event{input.Press(at, c), input.Release(at+50*ms, c)}
}

func tapsUntil(end, gap time.Duration, c input.Control) (script []input.Event) {
	for at := 100 * ms; at <= end; at += gap {
		script = append(script, tapAt(at, c)...)
	}
	return script
}

// playRun plays a script, and returns the buttons that it chose.
func playRun(run *shortRun, config app.Config, length time.Duration, script ...[]input.Event) []int {
	config.Script = slices.Concat(script...)
	a := evenstep.Must(app.New(config, run))
	for range length / (100 * ms) {
		evenstep.Must(a, a.Simulate(100*ms))
	}
	evenstep.Must(a, a.Close())
	return run.chosen
}

func TestTapsAsARunEndsNeitherChooseNorMoveTheFocus(t *testing.T) {
	ways := map[string]func(*shortRun){
		"pushed":   nil,
		"replaced": func(r *shortRun) { r.App.Replace(r.menu) },
		"in place": func(r *shortRun) { r.UI.Add(r.buttons()) },
	}
	for way, open := range ways {
		for _, c := range []input.Control{input.KeySpace, input.KeyArrowUp, input.PadSouth, input.Touch} {
			for _, gap := range []time.Duration{100 * ms, 800 * ms} {
				for endsAt := int64(100); endsAt < 106; endsAt++ { // one is the tick of a tap
					run := &shortRun{endsAt: endsAt, open: open}
					got := playRun(run, shortRunConfig(), 5500*ms, tapsUntil(4100*ms, gap, c), tapAt(5200*ms, input.KeyEnter))
					if !slices.Equal(got, []int{0}) {
						t.Errorf("%s in tick %d, %v every %v and then Enter chose %v; want the first button, once", way, endsAt, c, gap, got)
					}
				}
			}
		}
	}
}

func TestAMenuThatWasAskedForAnswersAtOnce(t *testing.T) {
	requests := map[string][]input.Event{
		"a finger":      {input.Finger(1050*ms, 2, motion.V(610, 25)), input.Lift(1060*ms, 2)},
		"Escape":        tapAt(1050*ms, input.KeyEscape),
		"Start":         tapAt(1050*ms, input.PadStart),
		"a key of menu": tapAt(1020*ms, input.KeyNumpadEnter),
	}
	for name, request := range requests {
		for _, c := range []input.Control{input.KeySpace, input.KeyArrowUp, input.Touch} {
			got := playRun(&shortRun{endsAt: -1}, shortRunConfig(), 1300*ms, tapsUntil(900*ms, 200*ms, c), request, tapAt(1100*ms, input.KeySpace))
			if !slices.Equal(got, []int{0}) {
				t.Errorf("after taps of %v and a pause by %s, Space chose %v; want the first button", c, name, got)
			}
		}
	}
}

func TestAPlayerWhoWasNotTappingHardlyWaits(t *testing.T) {
	const opens = 2 * time.Second
	for name, c := range map[string]struct {
		before []input.Event
		wait   time.Duration
	}{
		"idle":          {nil, 50 * ms},
		"an early jump": {tapAt(500*ms, input.KeySpace), 50 * ms},
		"holding Up":    {[]input.Event{input.Press(100*ms, input.KeyArrowUp)}, 350 * ms},
		"early Enters":  {slices.Concat(tapAt(opens-100*ms, input.KeySpace), tapAt(opens+700*ms, input.KeyEnter)), time.Second},
	} {
		got := playRun(&shortRun{endsAt: 120}, shortRunConfig(), 3300*ms, c.before, tapAt(opens+c.wait, input.KeyEnter))
		if !slices.Equal(got, []int{0}) {
			t.Errorf("%s: Enter after %v chose %v; want the first button", name, c.wait, got)
		}
	}
}

func TestTheWaitAfterTapsIsNoLongerInSlowMotion(t *testing.T) {
	run := &shortRun{endsAt: 60, open: func(r *shortRun) {
		r.menu.TimeScale = 0.25
		r.App.Push(r.menu)
	}}
	got := playRun(run, shortRunConfig(), 3*time.Second, tapsUntil(900*ms, 200*ms, input.KeySpace), tapAt(1300*ms, input.KeyEnter))
	if !slices.Equal(got, []int{0}) {
		t.Errorf("Enter, 1.2 s of real time after the menu opened, chose %v", got)
	}
}

func TestRandomTapsReplayAlikeUnderOtherBindings(t *testing.T) {
	controls := []input.Control{input.KeySpace, input.KeyArrowUp, input.KeyEnter, input.PadSouth, input.Touch}
	choices := 0
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 5))
		var script []input.Event
		for at := time.Duration(0); at < 6*time.Second; at += time.Duration(60+random.IntN(1400)) * ms {
			script = append(script, tapAt(at, controls[random.IntN(len(controls))])...)
		}
		var recording bytes.Buffer
		config := shortRunConfig()
		config.Record = &recording
		live := playRun(&shortRun{endsAt: 150}, config, 6*time.Second, script)

		again := &shortRun{endsAt: 150}
		a, err := app.New(app.Config{Replay: &recording}, again)
		for err == nil {
			err = a.Simulate(7 * ms)
		}
		if !errors.Is(err, evenstep.ErrQuit) || !slices.Equal(live, again.chosen) {
			t.Fatalf("seed %d chose %v and then %v: %v", seed, live, again.chosen, err)
		}
		choices += len(live)
	}
	if choices < 10 {
		t.Errorf("only %d buttons were chosen", choices)
	}
}
