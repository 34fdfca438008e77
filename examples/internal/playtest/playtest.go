// Package playtest plays the example games with seeded random input.
package playtest

import (
	"bytes"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/schedule"
)

// Game is an example to play.
type Game struct {
	Config app.Config
	First  func() app.State
	Length time.Duration // of one play

	// Script makes a play's input. Nil means [Mash].
	Script func(*rand.Rand) []input.Event
}

// Seeds returns how many plays to make: 5, or the value of EVENSTEP_PLAYS.
func Seeds() uint64 {
	if n, err := strconv.ParseUint(os.Getenv("EVENSTEP_PLAYS"), 10, 64); err == nil {
		return n
	}
	return 5
}

// Mash presses the game's controls and clicks on its screen at random.
func (g Game) Mash(random *rand.Rand) (script []input.Event) {
	var controls []input.Control
	for _, bindings := range []input.Bindings{ui.Bindings(), g.Config.Bindings} {
		for _, action := range slices.Sorted(maps.Keys(bindings)) {
			controls = append(controls, bindings[action]...)
		}
	}
	for at := time.Duration(0); at < g.Length; at += Between(random, 0, 250*time.Millisecond) {
		control := controls[random.IntN(len(controls))]
		if random.IntN(8) == 0 {
			control = input.MouseLeft
			script = append(script, input.Move(at, motion.V(float64(random.IntN(640)), float64(random.IntN(480)))))
		}
		script = append(script, input.Press(at, control), input.Release(at+Between(random, 0, 600*time.Millisecond), control))
	}
	return script
}

// Between returns a random duration in a range.
func Between(random *rand.Rand, least, most time.Duration) time.Duration {
	return least + time.Duration(random.Int64N(int64(most-least)))
}

// ConfigFor returns the game's config with the seed and the script of one play.
func (g Game) ConfigFor(t *testing.T, seed uint64) app.Config {
	config := g.Config
	config.Seed = seed
	config.Preload = nil
	config.Warn = func(err error) { t.Errorf("seed %d: %v", seed, err) }
	random := rand.New(rand.NewPCG(seed, 1))
	if g.Script != nil {
		config.Script = g.Script(random)
	} else {
		config.Script = g.Mash(random)
	}
	return config
}

// RecordAndVerify calls [Game.VerifyPlay] for each seed.
func (g Game) RecordAndVerify(t *testing.T, eachFrame func(*app.App)) {
	for seed := uint64(1); seed <= Seeds(); seed++ {
		g.VerifyPlay(t, seed, eachFrame)
	}
}

// VerifyPlay records a play under one frame schedule, and plays it back under another.
// If eachFrame is not nil, it is called after each frame of the recorded play.
func (g Game) VerifyPlay(t *testing.T, seed uint64, eachFrame func(*app.App)) {
	schedules := []schedule.Schedule{
		schedule.Constant(60), schedule.Constant(144), schedule.Constant(17), schedule.Constant(60).Skip(0.6, 1), schedule.Constant(333),
	}
	count := uint64(len(schedules))
	var recording bytes.Buffer
	config := g.ConfigFor(t, seed)
	config.Record = &recording
	live := play(t, config, g.First(), schedules[seed%count], g.Length, eachFrame)

	config.Record = nil
	config.Replay = &recording
	other := schedules[(seed+1+seed/count%(count-1))%count]
	again := play(t, config, g.First(), other, time.Hour, nil)
	if live.TickCount() == 0 || again.TickCount() != live.TickCount() || again.Hash() != live.Hash() {
		t.Fatalf("seed %d: the play had %d ticks and its playback %d, or their hashes differ", seed, live.TickCount(), again.TickCount())
	}
}

func play(t *testing.T, config app.Config, first app.State, frames schedule.Schedule, length time.Duration, eachFrame func(*app.App)) *app.App {
	a, err := app.New(config, first)
	nextFrame := frames.Start()
	for played := time.Duration(0); err == nil && played < length; {
		frame := nextFrame()
		played += frame
		err = a.Simulate(frame)
		if eachFrame != nil {
			eachFrame(a)
		}
	}
	if err == nil {
		err = a.Close()
	}
	if err != nil && !errors.Is(err, evenstep.ErrQuit) {
		t.Fatalf("seed %d: %v", config.Seed, err)
	}
	return a
}
