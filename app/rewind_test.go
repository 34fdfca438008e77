package app_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/replay"
	"github.com/evenstep/evenstep/snapshot"
	"github.com/evenstep/evenstep/steptest"
	"github.com/evenstep/evenstep/world"
)

// counter has no Hash of its own.
type counter struct {
	app.Scene
	steps, presses int
	bugAt          int64
	glow           time.Duration // changed once a frame, and not tagged
}

func (c *counter) Enter() error {
	c.Rewind = time.Second
	return nil
}

func (c *counter) Tick(t evenstep.Tick) error {
	c.steps++
	c.presses += c.Input.Presses("run")
	if c.bugAt > 0 && t.Index == c.bugAt {
		c.presses++
	}
	return nil
}

func (c *counter) Update(f evenstep.Frame) error {
	c.glow += f.RealDelta
	return nil
}

// rewindable is tenHertz with Z bound to Rewind.
func rewindable(t *testing.T, first app.State) (*app.App, func(ticks int, events ...input.Event)) {
	a, tick := tenHertz(t, first)
	evenstep.Must(a, a.Input.Bind(app.Rewind, input.KeyZ))
	return a, func(ticks int, events ...input.Event) {
		tick(events...)
		for range ticks - 1 {
			tick()
		}
	}
}

func TestRewindGoesBackATickATickAsFarAsItsLimit(t *testing.T) {
	game := new(counter)
	a, play := rewindable(t, game)
	play(30)
	play(4, input.Press(0, input.KeyZ))
	play(1, input.Release(0, input.KeyZ))
	if game.steps != 30-4+1 || a.TickCount() != 27 {
		t.Errorf("after four ticks back and one on, the game has had %d", game.steps)
	}
	play(50, input.Press(0, input.KeyZ))
	if game.steps != 20 {
		t.Errorf("a second of history reached back to %d; want 20", game.steps)
	}
}

func TestPlayGoesOnWithWhatIsHeldNow(t *testing.T) {
	game := new(counter)
	_, play := rewindable(t, game)
	play(8, input.Press(0, input.KeySpace))
	play(1, input.Press(0, input.KeyZ))
	play(2, input.Release(0, input.KeySpace), input.Press(0, input.KeyR))
	play(1, input.Release(0, input.KeyZ))
	if in := &game.Input; in.Held("fire") || !in.Held("run") || game.presses != 0 || in.Held(app.Rewind) {
		t.Errorf("the game got %+v", in.Sample())
	}
}

// eventful does in each tick all that must not happen twice.
type eventful struct {
	app.Scene
	sum    uint64
	played int `evenstep:"-"` // it feeds sum, so a tick that is played again must see its old value
	effect func() error
}

func (b *eventful) Tick(_ evenstep.Tick) error {
	b.Rewind = time.Second
	b.played++
	b.sum += b.App.Rand.Uint64N(99)*uint64(b.played) + uint64(b.Input.Presses("run"))
	b.App.Effect(b.effect)
	b.App.WriteSave(b.sum)
	if _, err := b.World.Spawn(world.Entity{Vel: motion.V(float64(b.sum%9), 1), Lifetime: 200 * ms}); err != nil {
		return err
	}
	return b.App.Input.Bind("other", input.KeyA+input.Control(b.played%20))
}

// logging skips a field that cannot be put back.
type logging struct {
	eventful
	log []int `evenstep:"-"`
}

func (l *logging) Tick(t evenstep.Tick) error {
	l.log = append(l.log, l.played)
	return l.eventful.Tick(t)
}

func TestRandomRewindsAreExactAndDoNothingTwice(t *testing.T) {
	plain, logged := new(eventful), new(logging)
	for state, game := range map[app.State]*eventful{plain: plain, logged: &logged.eventful} {
		effects, forwards, undone := 0, 0, 0
		game.effect = func() error { effects++; return nil }
		a := evenstep.Must(app.New(app.Config{}, state))
		random := rand.New(rand.NewPCG(1, 2))
		hashes := map[int64]uint64{}
		rewinding := 0.0
		for range 1000 {
			if random.IntN(50-30*int(rewinding)) == 0 {
				rewinding = 1 - rewinding
			}
			changes := []input.Change{{Action: "run", Value: float64(random.IntN(2))}, {Action: app.Rewind, Value: rewinding}}
			before := a.TickCount()
			evenstep.Must(a, a.Step(input.Sample{Changes: changes}))
			hash := evenstep.Must(snapshot.Hash(a))
			if a.TickCount() < before {
				undone++
			}
			if rewinding == 0 {
				forwards++
				hashes[a.TickCount()] = hash
			} else if hash != hashes[a.TickCount()] {
				t.Fatalf("%T: the rewind to tick %d gave another state", state, a.TickCount())
			}
			if key := a.Input.Bindings()["other"][0]; effects != forwards || game.played != forwards || key != input.KeyA+input.Control(forwards%20) {
				t.Fatalf("%T: %d ticks gave %d effects, a count of %d and %v", state, forwards, effects, game.played, key)
			}
		}
		if undone < 100 || state == logged && len(logged.log) != forwards {
			t.Errorf("%T: %d ticks were undone, and the log has %d of %d", state, undone, len(logged.log), forwards)
		}
	}
}

func TestWhatIsHeldWhenAMenuClosesIsHeldWithNoPress(t *testing.T) {
	game, menu := new(counter), new(spy)
	a, play := rewindable(t, game)
	menu.UI.Add(&ui.Button{OnClick: a.Pop})
	play(1, input.Press(0, input.KeyR))
	a.Push(menu)
	play(3, input.Analog(0, input.LeftStickLeft, 0.6))
	play(2, input.Press(0, input.KeySpace))
	if in := &game.Input; a.Top() != game || !in.Held("run") || game.presses != 1 || in.Value(ui.Left) == 0 || in.Held("fire") {
		t.Errorf("after %d presses, the game got %+v", game.presses, in.Sample())
	}
	play(1, input.Release(0, input.KeyR))
	if !game.Input.Released("run") {
		t.Error("the key was not released")
	}
}

func TestAnyPadWorksAMenuAndARebindStaysOnItsPad(t *testing.T) {
	for pad := range input.Pads {
		menu := new(spy)
		a, play := rewindable(t, menu)
		evenstep.Must(a, a.Input.Bind("jump", input.KeyJ, input.PadSouth.OnPad(1)))
		evenstep.Must(a, a.Input.Bind("shared", input.PadWest, input.PadWest.OnPad(1)))
		menu.UI.Add(&ui.Rebind{Action: "jump", Input: a.Input}, &ui.Rebind{Action: "shared", Input: a.Input})
		play(1)
		for _, c := range []input.Control{
			input.PadSouth.OnPad(pad), input.PadNorth.OnPad(pad), input.PadDown.OnPad(pad), input.PadSouth.OnPad(pad), input.PadEast.OnPad(1),
		} {
			play(2, input.Press(0, c), input.Release(0, c))
		}
		bound := a.Input.Bindings()
		if got := fmt.Sprint(bound["jump"], bound["shared"]); got != "[KeyJ PadNorth@1] [PadWest PadEast@1]" {
			t.Errorf("pad %d gave %s", pad, got)
		}
	}
}

func counterConfig() app.Config {
	return app.Config{Bindings: input.Bindings{"run": {input.KeyR}, app.Rewind: {input.KeyZ}}, Script: []input.Event{
		input.Press(200*ms, input.KeyR), input.Press(700*ms, input.KeyZ), input.Release(800*ms, input.KeyR), input.Release(900*ms, input.KeyZ),
	}}
}

func TestAPlaybackNamesTheFieldOfAGameWithNoHash(t *testing.T) {
	var recording bytes.Buffer
	config := counterConfig()
	config.Record = &recording
	evenstep.Must(playFor(config, new(counter), 144, 2*time.Second))
	for _, fps := range []int{5, 60, 500} {
		evenstep.Must(playFor(app.Config{Replay: bytes.NewReader(recording.Bytes())}, new(counter), fps, time.Hour))
	}
	_, err := playFor(app.Config{Replay: &recording}, &counter{bugAt: 20}, 60, time.Hour)
	found, ok := errors.AsType[*replay.FieldDivergence](err)
	if !ok || found.Tick != 20 || len(found.Fields) != 1 || !strings.HasSuffix(found.Fields[0], "counter).presses") {
		t.Errorf("got %v", err)
	}
}

// noisy says by its Hash that its sparkle does not matter.
type noisy struct {
	app.Scene
	sparkle, step int
}

func (n *noisy) Tick(evenstep.Tick) error {
	n.sparkle += n.step
	return nil
}

func (*noisy) Hash() uint64 { return 1 }

func TestAFieldOutsideAGamesOwnHashIsOnlyAWarning(t *testing.T) {
	var recording bytes.Buffer
	evenstep.Must(playFor(app.Config{Record: &recording}, &noisy{step: 1}, 60, 2*time.Second))
	var warnings []error
	config := app.Config{Replay: &recording, Warn: func(err error) { warnings = append(warnings, err) }}
	a, err := playFor(config, &noisy{step: 2}, 60, time.Hour)
	if err != nil || a.TickCount() < 119 || len(warnings) != 1 || !strings.Contains(warnings[0].Error(), ".sparkle") {
		t.Errorf("it ended with %v after %d ticks, and warned of %v", err, a.TickCount(), warnings)
	}
}

func TestRewindingPlaysTheSameAtEveryRateAndKeepsItsFieldPaths(t *testing.T) {
	steptest.Check(t, steptest.Case[*app.App]{
		New:    func() *app.App { return evenstep.Must(app.New(counterConfig(), new(counter))) },
		Frame:  func(a *app.App, elapsed time.Duration) { evenstep.Must(a, a.Simulate(elapsed)) },
		For:    2 * time.Second,
		Ignore: []string{"stack[0].glow", "stack[0].Scene.World.Gravity"},
	})
}

func TestAnUndoKeepsWhatWasChangedBetweenEarlierTicks(t *testing.T) {
	for name, change := range map[string]func(*counter){
		"field": func(g *counter) { g.presses = 7 },
		"world": func(g *counter) { evenstep.Must(g.World.Spawn(world.Entity{})) },
		"save":  func(g *counter) { g.App.WriteSave(7) },
	} {
		game := new(counter)
		a := evenstep.Must(app.New(app.Config{}, game))
		play := func(rewind float64) string {
			evenstep.Must(a, a.Step(input.Sample{Changes: []input.Change{{Action: app.Rewind, Value: rewind}}}))
			if game.steps == 5 && rewind == 0 {
				change(game)
			}
			return fmt.Sprint(game.presses, a.Hash(), string(a.Saved()))
		}
		var after []string // each step
		for range 30 {
			after = append(after, play(0))
		}
		for range 30 {
			if got := play(1); got != after[game.steps-1] {
				t.Fatalf("%s: an undo to step %d gave %s; want %s", name, game.steps, got, after[game.steps-1])
			}
		}
	}
}
