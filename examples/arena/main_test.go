package main

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/examples/internal/playtest"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/schedule"
	"github.com/evenstep/evenstep/snapshot"
)

const kingsWave = 3

// session is a game that a test plays tick by tick.
type session struct {
	*app.App
	t       *testing.T
	fight   *fight
	players int
	actions []input.Action // in the order of a PlayerInput's values
	mixed   input.State
}

// start returns a game at its title, which will begin at a wave unless it has a save.
func start(t *testing.T, seed uint64, players, wave int, saved []byte) *session {
	config, first := newGame()
	config.Seed, config.Saved, config.Script, config.Preload = seed, saved, nil, nil
	config.Warn = func(err error) { t.Error(err) }
	s := &session{App: evenstep.Must(app.New(config, first)), t: t, fight: first.(*fight), players: players}
	s.fight.now.Wave = wave
	s.actions = slices.Sorted(maps.Keys(s.Input.Bindings()))
	s.step(nil)
	return s
}

// step plays a tick in which each player holds some actions.
func (s *session) step(held ...[]input.Action) {
	s.t.Helper()
	var players [input.MaxPlayers]input.PlayerInput
	for i := range s.players {
		players[i].Presence = input.Here
	}
	for i, actions := range held {
		for _, action := range actions {
			players[i].Values[slices.Index(s.actions, action)] = 255
		}
	}
	s.Input.Mix(&s.mixed, players, time.Second/60)
	if err := s.Step(s.mixed.Sample()); err != nil {
		s.t.Fatal(err)
	}
}

// tap lets go of everything for a tick, and then presses an action.
func (s *session) tap(action input.Action) {
	s.step()
	s.step([]input.Action{action})
}

// playAtRandom plays for some ticks, or until a menu opens.
func (s *session) playAtRandom(seed uint64, ticks int) {
	random := rand.New(rand.NewPCG(seed, 0))
	held := make([][]input.Action, s.players)
	for i := 0; i < ticks && s.Top() == app.State(s.fight); i++ {
		if player := random.IntN(8); player < s.players {
			held[player] = slices.DeleteFunc([]input.Action{"left", "right", "up", "down", "dash"}, func(input.Action) bool { return random.IntN(3) > 0 })
			if random.IntN(5) > 0 {
				held[player] = append(held[player], "fire")
			}
		}
		s.step(held...)
	}
}

func TestALoadAndARewindGoOnExactly(t *testing.T) {
	moments := []struct {
		wave, ticks int
		inAttack    bool
	}{{0, 10, false}, {1, 200, false}, {kingsWave, 100, true}, {2, 200, false}, {kingsWave, 10, false}}
	covered := map[string]bool{}
	for seed := uint64(1); seed <= 2*playtest.Seeds(); seed++ {
		moment := moments[seed/2%5]
		players := 1 + int(seed%2)
		original := start(t, seed, players, moment.wave, nil)
		original.tap(ui.Accept)
		original.playAtRandom(seed, 1+moment.ticks+rand.New(rand.NewPCG(seed, 1)).IntN(2*moment.ticks))
		for moment.inAttack && !original.fight.has(orbs) && original.Top() == app.State(original.fight) {
			original.playAtRandom(uint64(original.TickCount()), 20)
		}
		original.tap("pause")
		if original.Top().(*menu).result {
			t.Logf("seed %d: they lost before the save", seed)
			continue
		}
		covered["a dialogue"] = covered["a dialogue"] || !original.fight.now.Line.Done()
		covered["the king's attack"] = covered["the king's attack"] || original.fight.has(orbs)

		loaded := start(t, seed+1000, players, 0, original.Saved())
		for _, s := range []*session{original, loaded} {
			s.tap(ui.Accept)
			s.step()
		}
		var before snapshot.Of[app.App]
		mixed := original.mixed
		if err := before.Take(original.App); err != nil {
			t.Fatal(err)
		}
		original.playAtRandom(seed+1, 600)
		want := evenstep.Must(snapshot.Hash(original.App))

		if err := before.Restore(original.App); err != nil {
			t.Fatal(err)
		}
		original.mixed = mixed
		original.playAtRandom(seed+1, 600)
		if evenstep.Must(snapshot.Hash(original.App)) != want {
			t.Errorf("seed %d: the same input went differently after a rewind", seed)
		}

		loaded.playAtRandom(seed+1, 600)
		if fields := evenstep.Must(snapshot.Diff(&original.fight.now, &loaded.fight.now)); len(fields) > 0 || loaded.Hash() != original.Hash() {
			t.Errorf("seed %d: the loaded game differs, in the fields %v", seed, fields)
		}
	}
	if !covered["a dialogue"] || !covered["the king's attack"] {
		t.Errorf("the saves fell in %v; want one in each", covered)
	}
}

func TestTheScriptWinsAlikeUnderEverySchedule(t *testing.T) {
	var want uint64
	for i, frames := range []schedule.Schedule{schedule.Constant(144), schedule.Constant(17).Skip(0.6, 1)} {
		config, first := newGame()
		config.Warn = func(err error) { t.Error(err) }
		a, f := evenstep.Must(app.New(config, first)), first.(*fight)
		for next := frames.Start(); !f.now.Story.Done(); {
			if err := a.Simulate(next()); err != nil || a.TickCount() > 5400 {
				t.Fatalf("schedule %d: no win by tick %d, in wave %d: %v", i, a.TickCount(), f.now.Wave, err)
			}
		}
		hash := evenstep.Must(snapshot.Hash(&f.now))
		if i == 0 {
			want = hash
		}
		if hash != want || start(t, 1, 1, 0, a.Saved()).fight.has(heroes) {
			t.Errorf("schedule %d: it won in another state, or kept its save", i)
		}
	}
}

// TestMashedMenusPlayBackAndRewind also covers joining, and starting again.
func TestMashedMenusPlayBackAndRewind(t *testing.T) {
	config, _ := newGame()
	config.Bindings[input.Join] = []input.Control{input.KeyShiftRight}
	game := playtest.Game{Config: config, Length: 3 * time.Second, First: func() app.State {
		_, first := newGame()
		first.(*fight).now.Wave = 2
		return first
	}}
	game.RecordAndVerify(t, nil)
	game.Length = time.Second
	game.GoBackAndCompare(t)
}

func TestTappingCannotSkipTheResult(t *testing.T) {
	s := start(t, 1, 1, 1, nil)
	for range 5 { // the first leaves the title
		s.tap(ui.Accept)
	}
	s.fight.now.Heroes[0].Health = 0
	s.step()
	result := s.Top().(*menu)
	for range 100 {
		s.tap(ui.Accept)
	}
	if s.Top() != app.State(result) {
		t.Fatal("a tap closed the result")
	}
	for range 70 {
		s.step()
	}
	s.tap(ui.Accept)
	if next, ok := s.Top().(*fight); !ok || next == s.fight || next.now.Wave != 1 {
		t.Errorf("a press after a quiet second led to %T; want the same wave again", s.Top())
	}
}

func TestAHeroHelpsUpTheOther(t *testing.T) {
	s := start(t, 1, 2, 0, nil)
	s.tap(ui.Accept)
	amber := &s.fight.now.Heroes[1]
	amber.Health = 0
	s.step()
	if !s.fight.has(fallen) || s.Top() != app.State(s.fight) {
		t.Fatal("want one hero down, and the fight going on")
	}
	for range 30 {
		s.step([]input.Action{"right"})
	}
	if amber.Health == 0 {
		t.Error("the hero is still down")
	}
}

func TestTheMapHasNoWarnings(t *testing.T) {
	_, first := newGame()
	if warnings := first.(*fight).hall.Warnings(); len(warnings) > 0 {
		t.Error(warnings)
	}
}
