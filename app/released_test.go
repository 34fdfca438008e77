package app_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/fixedtick"
	"github.com/evenstep/evenstep/internal/testutil/pintest"
	"github.com/evenstep/evenstep/replay"
)

// The recordings in testdata stand for those that users have. Never make them again.

// inputOf returns each tick's input in a recording, as text.
func inputOf(t *testing.T, recording []byte, title string) (samples []string) {
	t.Helper()
	player := evenstep.Must(replay.NewPlayer(bytes.NewReader(recording), title))
	for {
		state, err := player.Next(fixedtick.NewRate(player.Header.TickRate).Tick(0))
		if errors.Is(err, io.EOF) {
			return samples
		}
		samples = append(samples, fmt.Sprint(evenstep.Must(state, err).Sample()))
	}
}

// playBack plays a recording to its end, and calls a function after each step.
func playBack(config app.Config, first app.State, recording []byte, stepped func(*app.App)) (err error) {
	config.Replay = bytes.NewReader(recording)
	a, err := app.New(config, first)
	for err == nil {
		err = a.Step(input.Sample{})
		if stepped != nil {
			stepped(a)
		}
	}
	if errors.Is(err, evenstep.ErrQuit) {
		return nil
	}
	return err
}

// The pins are the hashes that today's simulation gives for the recordings' input.
func TestRecordingsOfFormat1PlayToTheirEndAsPinned(t *testing.T) {
	number := 0
	pintest.Check(t, "testdata/arcade.pins", 32, func(_ *pintest.Rand, h *pintest.Hash) {
		number++
		recording := evenstep.Must(os.ReadFile(fmt.Sprintf("testdata/released/%02d.replay", number)))
		var played int64
		err := playBack(arcadeConfig(), new(arcadeTitle), recording, func(a *app.App) {
			h.Word(a.Hash())
			played = a.TickCount()
		})
		quit := strings.Contains(fmt.Sprint(err), fmt.Sprintf("quit at tick %d,", played-1))
		if want := len(inputOf(t, recording, "Arcade")); played != int64(want) && !quit {
			t.Errorf("recording %d: %d of %d ticks were played: %v", number, played, want, err)
		}
		if !errors.As(err, new(replay.Divergence)) || !strings.Contains(err.Error(), "simulation is newer") || !strings.Contains(err.Error(), "no fields to compare") {
			t.Errorf("recording %d has nothing that can be compared, and gave %v", number, err)
		}
	})
}

func TestAnOldRecordingIsWrittenAgainWithAllItsInput(t *testing.T) {
	for path, game := range map[string]func() (app.Config, app.State){
		"released/06":          func() (app.Config, app.State) { return arcadeConfig(), new(arcadeTitle) },
		"released/31":          func() (app.Config, app.State) { return arcadeConfig(), new(arcadeTitle) }, // it quits before its input ends
		"format-2/first-rules": func() (app.Config, app.State) { return yardConfig(), new(yard) },
		"format-2/rules2":      func() (app.Config, app.State) { return yardConfig(), new(yard) },
	} {
		old := evenstep.Must(os.ReadFile("testdata/" + path + ".replay"))
		var again bytes.Buffer
		config, first := game()
		config.Record = &again
		if err := playBack(config, first, old, nil); err != nil && !errors.As(err, new(replay.Divergence)) {
			t.Errorf("%s: %v", path, err)
		}
		config, first = game()
		if err := playBack(config, first, again.Bytes(), nil); err != nil {
			t.Errorf("%s, written again: %v", path, err)
		}
		title := cmp.Or(config.Title, "Evenstep")
		if !slices.Equal(inputOf(t, again.Bytes(), title), inputOf(t, old, title)) {
			t.Errorf("%s: the input has changed", path)
		}
	}
}

// In driftByBlock, the hash of each tick covers a retired field, so only the block of a difference is known.
const driftByBlock, driftByTick = "testdata/format-2/drift-first-rules.replay", "testdata/format-2/drift-rules2.replay"

func TestARecordingOfFormat2VerifiesByItsFields(t *testing.T) {
	for _, path := range []string{driftByBlock, driftByTick} {
		app.TestReplay(t, path, driftConfig(), new(drift))
	}
}

type failure struct{ text string }

func (*failure) Helper() {}

func (f *failure) Errorf(format string, args ...any) { f.text = fmt.Sprintf(format, args...) }

func TestAChangeSinceARecordingOfFormat2IsNamed(t *testing.T) {
	for want, plant := range map[string]func(*drift){
		".score":                    func(d *drift) { d.score++ },
		`Entities["ship"][*].Pos.X`: func(d *drift) { d.World.Get(d.ship).Pos.X += 1e-9 },
		"Rand":                      func(d *drift) { d.App.Rand.Uint64() },
		"quit at tick 100":          func(d *drift) { d.App.Quit() },
	} {
		for path, where := range map[string]string{driftByBlock: "at tick 90 or soon after, by tick 119;", driftByTick: "at tick 100;"} {
			if strings.HasPrefix(want, "quit") {
				where = "at tick 100;"
			}
			var got failure
			app.TestReplay(&got, path, driftConfig(), &drift{afterTick: func(d *drift, tick evenstep.Tick) {
				if tick.Index == 100 {
					plant(d)
				}
			}})
			for _, part := range []string{want, where, "simulation is newer", "-replay " + path + " -record"} {
				if !strings.Contains(got.text, part) {
					t.Errorf("got %q, want %q in it", got.text, part)
				}
			}
		}
	}
}

func TestARecordingOfFormat2IsNotVerifiedIfItsFieldsCannotBeCompared(t *testing.T) {
	type renamed struct{ drift }
	recording := evenstep.Must(os.ReadFile(driftByTick))
	if err := playBack(driftConfig(), new(renamed), recording, nil); err == nil || !strings.Contains(err.Error(), "(app_test.drift)") {
		t.Errorf("a state of another type gave %v", err)
	}
	config := driftConfig()
	config.Replay = bytes.NewReader(recording)
	if _, err := playFor(config, new(drift), 60, 100*ms); err == nil || !strings.Contains(err.Error(), "not verified") {
		t.Errorf("a few ticks gave %v", err)
	}
}

func TestAGhostFromAnOlderSimulationPlaysToItsEndWithAWarning(t *testing.T) {
	var warning, ended error
	config := driftConfig()
	config.Warn = func(err error) { warning = err }
	var ghost *app.App
	recording := bytes.NewReader(evenstep.Must(os.ReadFile(driftByTick)))
	evenstep.Must(playFor(config, &scripted{
		enter: func(s *scripted) { ghost = evenstep.Must(s.Nest(new(drift), app.Nested{Replay: recording})) },
		tick:  func(*scripted, evenstep.Tick) { ended = cmp.Or(ended, ghost.Step(input.Sample{})) },
	}, 60, 5*time.Second))
	if ghost.TickCount() != 240 || !errors.Is(ended, evenstep.ErrQuit) || !errors.As(warning, new(replay.Divergence)) {
		t.Errorf("after %d ticks it gave %v, and warned of %v", ghost.TickCount(), ended, warning)
	}
}

// A game may keep such a recording in its state, which another build must reproduce.
func TestANestedRecordingNamesNoBuild(t *testing.T) {
	var recording bytes.Buffer
	evenstep.Must(playFor(app.Config{Title: "Race"}, &scripted{
		enter: func(s *scripted) { evenstep.Must(s.Nest(new(app.Scene), app.Nested{Record: &recording})) },
	}, 60, 50*ms))
	if build := evenstep.Must(replay.NewPlayer(&recording, "Race")).Build; build != "" {
		t.Errorf("it names %q", build)
	}
}
