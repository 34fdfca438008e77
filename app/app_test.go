package app_test

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/profile"
	"github.com/evenstep/evenstep/steptest"
	"github.com/evenstep/evenstep/world"
)

const ms = time.Millisecond

// spy is a state that logs its hooks.
type spy struct {
	app.Scene
	name   string
	log    *[]string
	onTick func(evenstep.Tick) error
}

func (s *spy) note(what string) {
	if s.log != nil {
		*s.log = append(*s.log, s.name+" "+what)
	}
}

func (s *spy) Enter() error { s.note("enter"); return nil }
func (s *spy) Exit()        { s.note("exit") }
func (s *spy) Covered()     { s.note("covered") }
func (s *spy) Resumed()     { s.note("resumed") }

func (s *spy) Tick(t evenstep.Tick) error {
	s.note(fmt.Sprint("tick", t.Index))
	if s.onTick != nil {
		return s.onTick(t)
	}
	return nil
}

// tenHertz returns an app whose tick is 100 ms, and a function that plays one.
func tenHertz(t *testing.T, first app.State) (*app.App, func(...input.Event)) {
	a := evenstep.Must(app.New(app.Config{
		Clock:    evenstep.Config{TickRate: 10},
		Bindings: input.Bindings{"fire": {input.MouseLeft, input.KeySpace}, "run": {input.KeyR}},
	}, first))
	return a, played{a, t}.tick
}

func TestTransitionsComeAtTheEndOfATickWithTheirHooks(t *testing.T) {
	var log []string
	named := func(name string) *spy { return &spy{name: name, log: &log} }
	a := evenstep.Must(app.New(app.Config{States: map[string]func() app.State{"c": func() app.State { return named("c") }}}, named("a")))
	hud := named("hud")
	hud.TickBelow = true
	var err error
	for _, change := range []func(){
		func() { a.Push(named("b")) }, func() { a.Replace(a.State("c")) }, a.Pop, func() { a.Push(hud) }, a.Quit,
	} {
		err = a.Simulate(0)
		change()
		err = errors.Join(err, a.Simulate(17*ms))
	}
	const want = "a enter, a tick0, a covered, b enter, b tick0, b exit, c enter, c tick0, c exit, a resumed, " +
		"a tick1, a covered, hud enter, a tick2, hud tick0, hud exit, a exit"
	if got := strings.Join(log, ", "); got != want || !errors.Is(err, evenstep.ErrQuit) {
		t.Errorf("got %s; %v", got, err)
	}
}

type restless struct{ app.Scene }

func (r *restless) Enter() error { r.App.Replace(new(restless)); return nil }

func TestMistakesEndTheGameWithExitHooksRun(t *testing.T) {
	for want, mistake := range map[string]func(*spy) error{
		"boom":             func(*spy) error { return errors.New("boom") },
		`no state "menu"`:  func(s *spy) error { s.App.Push(s.App.State("menu")); return nil },
		"is nil":           func(s *spy) error { s.App.Push(nil); return nil },
		"already":          func(s *spy) error { s.App.Push(s); return nil },
		"TimeScale is -1":  func(s *spy) error { s.TimeScale = -1; return nil },
		"times in one tic": func(s *spy) error { s.App.Push(new(restless)); return nil },
	} {
		var log []string
		s := &spy{log: &log}
		s.onTick = func(evenstep.Tick) error { return mistake(s) }
		err := evenstep.Must(app.New(app.Config{}, s)).Simulate(17 * ms)
		if err == nil || !strings.Contains(err.Error(), want) || log[len(log)-1] != " exit" {
			t.Errorf("got %v after %q, want an error with %q", err, log, want)
		}
	}
	if _, err := app.New(app.Config{Width: -1, Sheets: map[string]image.Point{"a.png": {}}}, nil); err == nil || strings.Count(err.Error(), "want") != 2 {
		t.Errorf("a bad config gave %v", err)
	}
}

func TestAPauseMenuStopsTheWorldAndKeepsItsInput(t *testing.T) {
	game, menu := new(spy), new(spy)
	var seen []string
	game.onTick = func(evenstep.Tick) error {
		seen = append(seen, fmt.Sprint(game.Input.Sample().Changes))
		return nil
	}
	game.TimeScale = 0.5
	ball := evenstep.Must(game.World.Spawn(world.Entity{Vel: motion.V(10, 0)}))
	a, tick := tenHertz(t, game)
	menu.UI.Add(&ui.Button{Text: "Resume", OnClick: a.Pop})
	tick(input.Press(0, input.KeyR))
	tick() // half speed, so two frames are one tick
	a.Push(menu)
	tick()
	tick()
	before := a.TickCount()
	for range 10 {
		tick()
	}
	if x := game.World.Get(ball).Pos.X; x != 2 || a.TickCount()-before != 10 {
		t.Errorf("the ball is at %v, and the menu had %d ticks", x, a.TickCount()-before)
	}
	tick(input.Press(0, input.KeySpace)) // Accept on the menu, and fire in the game
	tick()
	tick()
	if fmt.Sprint(seen) != "[[{run 1}] [] [{run 1}]]" || game.Input.Take("fire", time.Hour) {
		t.Errorf("the game saw %v", seen)
	}
}

func TestATriggerThatChangesTheStateIsPressedOnce(t *testing.T) {
	game, menu, presses := new(spy), new(spy), 0
	a, tick := tenHertz(t, game)
	toggle := func(s *spy, change func()) {
		s.onTick = func(evenstep.Tick) error {
			if s.Input.Pressed("run") {
				presses++
				change()
			}
			return nil
		}
	}
	toggle(game, func() { a.Push(menu) })
	toggle(menu, a.Pop)
	evenstep.Must(a, a.Input.Bind("run", input.PadRightTrigger))
	for range 3 { // the third pull pushes the same menu again
		for _, value := range []float64{0.3, 0.65, 0.8, 1, 0.9, 0.7, 0.2, 0} {
			tick(input.Analog(0, input.PadRightTrigger, value))
		}
	}
	if presses != 3 || menu.Input.Held("run") {
		t.Errorf("three pulls were %d presses", presses)
	}
}

func TestAClickOnAWidgetIsNotAShot(t *testing.T) {
	game, clicks := new(spy), 0
	game.UI.Add(&ui.Button{Text: "Menu", OnClick: func() { clicks++ }})
	_, tick := tenHertz(t, game)
	for at, shots := range map[motion.Vec]int{{X: 320, Y: 240}: 0, {X: 5, Y: 5}: 1} {
		tick(input.Move(0, at), input.Press(0, input.MouseLeft), input.Release(0, input.MouseLeft))
		if game.Input.Presses("fire") != shots {
			t.Errorf("a click at %v gave %v", at, game.Input.Sample())
		}
	}
	if clicks != 1 {
		t.Errorf("%d clicks", clicks)
	}
}

func TestSystemsRunInTheirOrder(t *testing.T) {
	a, tick := tenHertz(t, newBusy())
	// On a clock that moves at each read, every scope has a start of its own.
	p := profile.New(new(restlessClock))
	a.Profiler = p
	tick()
	p.EndFrame(evenstep.Frame{}, ms)
	var order []string
	for _, s := range p.Slowest()[0].Scopes {
		order = append(order, s.Name)
	}
	if want := []string{"ui", "state", "movement", "paths", "layout", "transforms", "collision", "triggers", "audio"}; !slices.Equal(order, want) {
		t.Errorf("the order is %q", order)
	}
}

type restlessClock struct{ now time.Duration }

func (c *restlessClock) Now() time.Duration { c.now++; return c.now }

// busy is a scene that uses every system.
type busy struct {
	app.Scene
	hero    world.ID
	entered int
	wind    ui.Slider
}

func newBusy() *busy { return &busy{wind: ui.Slider{Max: 100}} }

func (b *busy) Enter() error {
	w := &b.World
	w.Gravity = motion.V(0, 900)
	b.hero = evenstep.Must(w.Spawn(world.Entity{
		Pos: motion.V(0, 100), GravityScale: 1, Drag: 0.2, Spin: 1, Body: world.Body{Kind: world.Dynamic, Shape: world.Circle(8), Bounce: 0.4},
		Animation: new(evenstep.Must(motion.NewAnimation(motion.Loop, motion.EvenCels(0, 5, 330*ms)...))),
	}))
	evenstep.Must(w.Spawn(world.Entity{Parent: b.hero, Pos: motion.V(10, 0), Look: world.Look{Label: "hat"}}))
	evenstep.Must(w.Spawn(world.Entity{Pos: motion.V(0, 300), Body: world.Body{Kind: world.Static, Shape: world.Box(4000, 20)}}))
	evenstep.Must(w.Spawn(world.Entity{
		Path: new(evenstep.Must(motion.NewFollower(evenstep.Must(motion.NewPolyline(motion.V(-200, 270), motion.V(200, 270))), 300, motion.PingPong))),
		Body: world.Body{Kind: world.Kinematic, Shape: world.Box(30, 60), Trigger: true},
	}))
	evenstep.Must(w.Spawn(world.Entity{Vel: motion.V(30, -200), GravityScale: 1, Spin: 3}))
	w.Camera.Target, w.Camera.HalfLife = b.hero, 100*ms
	b.UI.Add(&b.wind)
	b.Play("music.ogg", app.Sound{Loop: true})
	return nil
}

func (b *busy) Tick(evenstep.Tick) error {
	hero := b.World.Get(b.hero)
	hero.Accel.X = b.wind.Value
	if b.World.OnGround(b.hero) && b.Input.Take("jump", time.Second) {
		hero.Vel.Y = -300 - 100*b.App.Rand.Float64()
	}
	for _, e := range b.World.Events() {
		if e.Kind == world.Enter {
			b.entered++
		}
	}
	b.TimeScale = 1.3
	if hero.Vel.Y < 0 {
		b.TimeScale = 0.7
	}
	if b.Input.Pressed(ui.Back) {
		menu := new(spy)
		menu.UI.Add(&ui.Button{OnClick: b.App.Pop})
		b.App.Push(menu)
	}
	return nil
}

func busyConfig() app.Config {
	return app.Config{Seed: 7, Bindings: input.Bindings{"jump": {input.KeyJ}}, Warn: func(error) {}}
}

func busyScript() (script []input.Event) {
	for at, c := range []input.Control{input.KeyArrowRight, input.KeyJ, input.KeyEscape, input.KeyJ, input.KeyEnter, input.KeyJ} {
		script = append(script, input.Press(time.Duration(at)*610*ms+5*ms, c), input.Release(time.Duration(at)*610*ms+90*ms, c))
	}
	return script
}

func TestASceneWithEverySystemPlaysTheSameAtEveryRate(t *testing.T) {
	var last *busy
	c := steptest.Case[*app.App]{
		New: func() *app.App {
			last = newBusy()
			return evenstep.Must(app.New(app.Config{Bindings: busyConfig().Bindings, Script: busyScript(), Warn: func(error) {}}, last))
		},
		Frame: func(a *app.App, elapsed time.Duration) { evenstep.Must(a, a.Simulate(elapsed)) },
		For:   5 * time.Second,
	}
	steptest.Check(t, c)
	if last.entered == 0 || last.wind.Value == 0 {
		t.Errorf("the script did nothing: %d triggers, wind %v", last.entered, last.wind.Value)
	}
	// The same check can fail: with a variable step, collisions differ.
	c.New = func() *app.App {
		config := busyConfig()
		config.VariableStep = true
		return evenstep.Must(app.New(config, newBusy()))
	}
	if report := evenstep.Must(steptest.Run(c)); len(report.Findings) == 0 {
		t.Error("a variable step passed too")
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	a := evenstep.Must(app.New(busyConfig(), newBusy()))
	play := func() {
		for range 1000 {
			evenstep.Must(a, a.Simulate(time.Second/240))
		}
	}
	play()
	// The music's error is made when its loader ends, which must not be while this counts.
	if err := a.WaitForAssets(); err == nil {
		t.Fatal("the scene asked for no missing sound")
	}
	if testing.AllocsPerRun(3, play) != 0 {
		t.Error("it allocates")
	}
}
