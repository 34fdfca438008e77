package ebitenloop

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func simulatedLoop(t *testing.T, config Config) (*Loop, *evenstep.ManualSource) {
	t.Helper()
	ebiten.SetTPS(ebiten.DefaultTPS)
	source := new(evenstep.ManualSource)
	loop, err := newLoop(config, source)
	must(t, err)
	return loop, source
}

// play calls a game as Ebitengine does, by the TPS that is set, until a time.
func play(t *testing.T, game ebiten.Game, source *evenstep.ManualSource, until time.Duration) (frames int) {
	t.Helper()
	e := engine{game: game, source: source}
	must(t, e.playUntil(until))
	return e.frames
}

// engine is a model of Ebitengine's loop.
type engine struct {
	game          ebiten.Game
	source        *evenstep.ManualSource
	resizing      bool                 // every frame has a tick
	present       func() time.Duration // the time after each Draw; may be nil
	frames, ticks int
	last          time.Duration
	unconsumed    float64 // seconds
}

func (e *engine) playUntil(until time.Duration) error {
	for e.last = e.source.Now(); e.source.Now() < until; e.frames++ {
		ticks := e.countTicks()
		if e.resizing || e.source.Now() == 0 && e.frames == 0 {
			ticks = max(ticks, 1)
		}
		wrapped{e.game}.LayoutF(1, 1)
		for range ticks {
			if err := e.game.Update(); err != nil {
				return err
			}
			e.ticks++
		}
		e.game.Draw(nil)
		if e.present != nil {
			e.source.Advance(e.present())
		}
	}
	return nil
}

func (e *engine) countTicks() int {
	delta := e.source.Now() - e.last
	e.last = e.source.Now()
	switch ebiten.TPS() {
	case ebiten.SyncWithFPS:
		return 1
	case 0:
		e.unconsumed = 0
		return 0
	}
	tick := 1 / float64(ebiten.TPS())
	e.unconsumed = min(e.unconsumed+delta.Seconds(), max(5*tick, 5.0/60))
	ticks := max(math.Round(e.unconsumed/tick), 0)
	e.unconsumed -= ticks * tick
	return int(ticks)
}

// plainGame is a game written for Ebitengine alone.
type plainGame struct {
	update, draw, layout func()
	updates, paused      int
}

func (g *plainGame) Update() error {
	g.updates++
	if g.update != nil {
		g.update()
	}
	return nil
}

func (g *plainGame) UpdatePaused() error { g.paused++; return nil }

func (g *plainGame) Draw(*ebiten.Image) {
	if g.draw != nil {
		g.draw()
	}
}

func (g *plainGame) Layout(int, int) (int, int) {
	if g.layout != nil {
		g.layout()
	}
	return 1, 1
}

func TestAnExistingGameKeepsItsSpeed(t *testing.T) {
	for _, fps := range []float64{10, 24, 60, 144, 1000} {
		for _, scale := range []float64{0.25, 1, 3} {
			loop, source := simulatedLoop(t, Config{FPS: fps})
			must(t, loop.Clock().SetScale(scale))
			game := &plainGame{update: func() {
				if ebiten.TPS() != 60 {
					t.Fatalf("the game sees a TPS of %d", ebiten.TPS())
				}
			}}
			frames := play(t, newAdapter(loop, game), source, 10*time.Second)
			if math.Abs(float64(game.updates)-600*scale) > 1 || math.Abs(float64(frames)-10*fps) > 1 {
				t.Errorf("%v FPS at scale %v: %d updates in %d frames", fps, scale, game.updates, frames)
			}
		}
	}
}

func TestAnExistingGameSetsTheTickRateWithSetTPS(t *testing.T) {
	loop, source := simulatedLoop(t, Config{FPS: 60})
	game := &plainGame{update: func() { ebiten.SetTPS(120) }}
	play(t, newAdapter(loop, game), source, time.Second)
	if game.updates != 118 && game.updates != 119 { // the last tick is due within a nanosecond of the last frame
		t.Errorf("%d updates, want 1 at 60 TPS and 118 at 120", game.updates)
	}
}

func TestAPausedGameCanReadItsKeys(t *testing.T) {
	loop, source := simulatedLoop(t, Config{FPS: 100})
	game := &plainGame{update: func() { loop.Clock().SetPaused(true) }}
	play(t, newAdapter(loop, game), source, time.Second)
	if game.updates != 1 || game.paused != 100 {
		t.Errorf("%d updates and %d paused ones, want 1 and 100", game.updates, game.paused)
	}
}

func TestAPauseHoldsBackTheUpdatesThatAreDue(t *testing.T) {
	loop, source := simulatedLoop(t, Config{FPS: 10})
	game := new(plainGame)
	game.update = func() { loop.Clock().SetPaused(game.updates >= 14) }
	adapter := newAdapter(loop, game)
	play(t, adapter, source, time.Second)
	before := game.updates
	loop.Clock().StepTick()
	play(t, adapter, source, 2*time.Second)
	if before != 14 || game.updates != 15 {
		t.Errorf("%d updates, and %d after a step; want 14 and 15", before, game.updates)
	}
}

func TestAPauseThatCouldNeverEndIsAnError(t *testing.T) {
	loop, _ := simulatedLoop(t, Config{})
	unpausable := struct{ ebiten.Game }{&plainGame{update: func() { loop.Clock().SetPaused(true) }}}
	if err := newAdapter(loop, unpausable).Update(); err == nil || !strings.Contains(err.Error(), "UpdatePaused") {
		t.Errorf("got %v", err)
	}
}

func TestAnExistingGameCannotSpiral(t *testing.T) {
	loop, source := simulatedLoop(t, Config{FPS: 60})
	game := &plainGame{update: func() { source.Advance(time.Second / 30) }}
	frames := play(t, newAdapter(loop, game), source, 10*time.Second)
	if f := loop.Frame(); frames < 100 || f.RealElapsed-f.Elapsed < 4*time.Second {
		t.Errorf("%d frames; the last is %+v", frames, f)
	}
}

func TestTheCapHoldsAndAnAbsenceDoesNotCount(t *testing.T) {
	loop, source := simulatedLoop(t, Config{FPS: 50})
	ticks := 0
	game := newRunner(loop, Game{Tick: func(evenstep.Tick) error { ticks++; return nil }})
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if frames := play(t, game, source, time.Second); frames != 51 || ticks != 60 {
		t.Fatalf("%d frames and %d ticks, want 51 and 60", frames, ticks)
	}
	source.Advance(time.Hour)
	loop.DiscardElapsed()
	play(t, game, source, time.Hour+2*time.Second)
	if ticks != 120 {
		t.Errorf("%d ticks after the return, want 120", ticks)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for field, config := range map[string]Config{
		"FPS": {FPS: math.NaN()}, "Width": {Width: -1}, "Height": {Height: 1 << 20},
		"Mode": {Mode: 9}, "TickRate": {Clock: evenstep.Config{TickRate: -1}},
	} {
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), field) {
			t.Errorf("%s: got %v", field, err)
		}
	}
}
