package main

import (
	"errors"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/examples/internal/playtest"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/schedule"
	"github.com/evenstep/evenstep/steptest"
)

// playScript plays the script from a save, under a schedule, for a number of ticks or a few more.
func playScript(t *testing.T, saved []byte, frames schedule.Schedule, ticks int64) (*app.App, *game) {
	config, first := newGame()
	config.Saved = saved
	config.Warn = func(err error) { t.Error(err) }
	a := evenstep.Must(app.New(config, first))
	for next := frames.Start(); a.TickCount() < ticks; {
		if err := a.Simulate(next()); err != nil {
			t.Fatal(err)
		}
	}
	return a, first.(*title).game
}

func TestTheScriptFinishesEveryLevelAlikeUnderEverySchedule(t *testing.T) {
	const scriptTicks = 3400
	var want progress
	for i, frames := range []schedule.Schedule{schedule.Constant(144), schedule.Constant(17).Skip(0.6, 1)} {
		_, g := playScript(t, nil, frames, scriptTicks)
		if i == 0 {
			want = g.progress
		}
		for number, best := range g.Best {
			// A run's recording holds the hash of each of its ticks.
			if best.Time == 0 || best != want.Best[number] {
				t.Errorf("schedule %d, level %d: it took %v, with %d coins; want a finish that is the same in every bit", i, number+1, best.Time, best.Coins)
			}
		}
	}
}

func TestASavedGhostRunsAsTheRunDidWithoutItsRewind(t *testing.T) {
	a, _ := playScript(t, nil, schedule.Constant(60), 1100)
	a, _ = playScript(t, a.Saved(), schedule.Constant(60), 800)
	r := a.Top().(*race)
	ghost := r.ghost.Top().(*level)
	if ghost.result != r.level.result || ghost.World.Hash() != r.level.World.Hash() || ghost.result.Coins == 0 {
		t.Errorf("the ghost has %+v and the same play again has %+v, or their worlds differ", ghost.result, r.level.result)
	}
}

func TestAFallEndsAtTheCheckpoint(t *testing.T) {
	config, first := newGame()
	config.Script = nil
	l := &level{tiles: first.(*title).game.maps[0]}
	a := evenstep.Must(app.New(config, l))
	play := func(ticks int) {
		for range ticks {
			if err := a.Step(input.Sample{}); err != nil {
				t.Fatal(err)
			}
		}
	}
	play(1)
	flag := l.World.Get(l.spawned.Find("checkpoint")).Pos
	l.World.Teleport(l.fox.body, flag)
	play(5)
	l.World.Teleport(l.fox.body, l.tiles.Bounds().Max)
	play(90)
	if at := l.World.Get(l.fox.body).Pos; at.Sub(flag).Len() > 2 || !l.World.OnGround(l.fox.body) {
		t.Errorf("the fox is at %v; want it standing at %v", at, flag)
	}
}

func TestTheMapsHaveNoWarnings(t *testing.T) {
	_, first := newGame()
	for _, m := range first.(*title).game.maps {
		for _, warning := range m.Warnings() {
			t.Error(warning)
		}
	}
}

func TestFrameRateAndRewind(t *testing.T) {
	config, first := newGame()
	config.Preload = nil
	scripted := steptest.Case[*app.App]{
		New: func() *app.App {
			return evenstep.Must(app.New(config, &title{game: &game{maps: first.(*title).game.maps}}))
		},
		Frame: func(a *app.App, elapsed time.Duration) {
			if err := a.Simulate(elapsed); err != nil && !errors.Is(err, evenstep.ErrQuit) {
				t.Fatal(err)
			}
		},
		For:       6 * time.Second,
		Schedules: []schedule.Schedule{schedule.Constant(60), schedule.Constant(240), schedule.Constant(20).Jitter(0.99, 1)},
	}
	steptest.Check(t, scripted)
	steptest.CheckRewind(t, scripted)
}

// randomPlay starts in one of the levels, or on the title screen.
func randomPlay(number int) playtest.Game {
	config, first := newGame()
	return playtest.Game{Config: config, Length: 4 * time.Second, First: func() app.State {
		g := &game{maps: first.(*title).game.maps}
		if number == levelCount {
			return &title{game: g}
		}
		return &race{game: g, number: number}
	}}
}

func TestRandomPlaysVerifyUnderOtherSchedules(t *testing.T) {
	for seed := uint64(1); seed <= 2*playtest.Seeds(); seed++ {
		randomPlay(int(seed%(levelCount+1))).VerifyPlay(t, seed, nil)
	}
}

func TestARestoredGameGoesOnBitForBit(t *testing.T) { randomPlay(1).GoBackAndCompare(t) }
