package main

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/examples/internal/playtest"
	"github.com/evenstep/evenstep/input"
)

func TestTheScriptLands(t *testing.T) {
	first := newTitle().(*title)
	a, err := app.New(config(), first)
	for played := time.Duration(0); err == nil && played < 20*time.Second; played += 50 * ms {
		err = a.Simulate(50 * ms)
	}
	if err != nil || first.game.score == 0 || a.WaitForAssets() != nil {
		t.Errorf("the score is %d: %v, %v", first.game.score, err, a.WaitForAssets())
	}
}

func TestRandomPlaysVerifyUnderOtherSchedules(t *testing.T) {
	playtest.Game{Config: config(), First: newTitle, Length: 6 * time.Second}.RecordAndVerify(t, nil)
}

// flyAndWatch begins a flight at any tick, burns and turns at random, and then chooses
// "Watch the replay" once the longest such flight is over.
func flyAndWatch(random *rand.Rand) (script []input.Event) {
	hold := func(c input.Control, from, length time.Duration) {
		script = append(script, input.Press(from, c), input.Release(from+length, c))
	}
	at := playtest.Between(random, 0, 200*ms)
	hold(input.KeyEnter, at, 20*ms)
	for range 10 {
		at += playtest.Between(random, 150*ms, 400*ms)
		hold(input.KeyW, at, playtest.Between(random, 20*ms, 140*ms))
		hold([]input.Control{input.KeyA, input.KeyD}[random.IntN(2)], at, playtest.Between(random, 0, 100*ms))
	}
	at = 9*time.Second + playtest.Between(random, 0, 200*ms)
	hold(input.KeyArrowDown, at, 20*ms)
	hold(input.KeyEnter, at+100*ms, 20*ms)
	return script
}

func TestEveryFlightCanBeWatchedToItsEnd(t *testing.T) {
	var latest *result
	var watchedToTheEnd uint64
	game := playtest.Game{Config: config(), First: newTitle, Length: 10 * time.Second, Script: flyAndWatch}
	game.RecordAndVerify(t, func(a *app.App) {
		top, ok := a.Top().(*result)
		if !ok || top == latest {
			return
		}
		latest = top
		c := config()
		c.Replay = bytes.NewReader(top.game.last)
		watched := new(voyage)
		playback, err := app.New(c, watched)
		for err == nil {
			err = playback.Step(input.Sample{})
		}
		if errors.Is(err, evenstep.ErrQuit) && watched.done() {
			watchedToTheEnd++
		}
	})
	if watchedToTheEnd != playtest.Seeds() {
		t.Errorf("%d of %d flights were watched to their end", watchedToTheEnd, playtest.Seeds())
	}
}

// The recording was made with real keys in a window, by -record.
func TestARecordedPlayStillPlaysTheSame(t *testing.T) {
	app.TestReplay(t, "testdata/play.replay", config(), newTitle())
}

func TestARestoredGameGoesOnBitForBit(t *testing.T) {
	playtest.Game{Config: config(), First: newTitle, Length: 6 * time.Second}.GoBackAndCompare(t)
	playtest.Game{Config: config(), First: newTitle, Length: 11 * time.Second, Script: flyAndWatch}.GoBackAndCompare(t)
}

// planted is the game with a bug in one tick.
type planted struct {
	flight
	at    int64
	plant func(*flight)
}

func (p *planted) Tick(t evenstep.Tick) error {
	if t.Index == p.at {
		p.plant(&p.flight)
	}
	return p.flight.Tick(t)
}

func TestAPlantedDifferenceIsNamed(t *testing.T) {
	first := func(at int64, plant func(*flight)) app.State {
		return &planted{flight: *newFlight(&game{gravity: 40, volume: 1}), at: at, plant: plant}
	}
	noPause := config()
	noPause.Script = nil
	playtest.FindPlanted(t, noPause, first, map[string]func(*flight){
		".fuel":        func(f *flight) { f.voyage.fuel -= 1e-9 },
		".exhaust":     func(f *flight) { f.voyage.exhaust.Advance(1) },
		".heights":     func(f *flight) { f.voyage.terrain.heights[3]++ },
		".Vel.X":       func(f *flight) { f.voyage.World.Get(f.voyage.ship).Vel.X = 1e-9 },
		".game.volume": func(f *flight) { f.game.volume = 0 },
	})
}

func TestARecordingOfFormat1PlaysToItsEndAndSaysWhyItDiffers(t *testing.T) {
	c := config()
	c.Replay = bytes.NewReader(evenstep.Must(os.ReadFile("testdata/format-1.replay")))
	a := evenstep.Must(app.New(c, newTitle()))
	var err error
	ticks := 0
	for ; err == nil; ticks++ {
		err = a.Step(input.Sample{})
	}
	if ticks < 675 || !strings.Contains(err.Error(), "simulation is newer") {
		t.Errorf("it ended after %d ticks with %v", ticks, err)
	}
}
