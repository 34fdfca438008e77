package session

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/rerun/tape"
)

// run is a session on a runtime that has one goroutine.
type run struct {
	*Session
	t     *testing.T
	seeds []uint64
}

func start(t *testing.T, job Job) *run {
	r := &run{t: t}
	role := Game
	job.Scratch, job.Report = t.TempDir(), "unused"
	var err error
	r.Session, err = newSession(job, Runtime{
		Role: func() Role { return role },
		SwapRole: func(next Role) (old Role) {
			old, role = role, next
			return old
		},
		GoStatements: func() uint64 { return 0 },
		BeginStep:    func(id uint64, _ int64) { r.seeds = append(r.seeds, id) },
	})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// play runs a game of some ticks to its exit.
func (r *run) play(game any, ticks int, update func(tick int)) Outcome {
	r.SetGame(game)
	for tick := 1; tick <= ticks; tick++ {
		r.Step(tape.Layout, func() {})
		r.Step(tape.Update, func() { update(tick) })
		r.Step(tape.Draw, func() {})
	}
	r.Begin(tape.Return)
	return r.source.end(tape.End{})
}

// twice records a game, replays it, and returns the outcome of the replay.
func twice(t *testing.T, game func(r *run) Outcome, between ...func()) Outcome {
	path := filepath.Join(t.TempDir(), "run")
	if err := tape.Create(path, tape.Header{}); err != nil {
		t.Fatal(err)
	}
	if outcome := game(start(t, Job{Record: path})); !outcome.OK {
		t.Fatal(outcome.Message)
	}
	for _, f := range between {
		f()
	}
	return game(start(t, Job{Play: path}))
}

func wantMessage(t *testing.T, outcome Outcome, ok bool, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if outcome.OK != ok || !strings.Contains(outcome.Message, part) {
			t.Errorf("got %v and %q, want %v and %q", outcome.OK, outcome.Message, ok, part)
		}
	}
}

func TestAReplayGetsEveryAnswerInItsPlace(t *testing.T) {
	var logs [][]any
	outcome := twice(t, func(r *run) Outcome {
		var log []any
		in := Input{Buttons: []Button{{Name: "key A"}}}
		outcome := r.play(new(int), 50, func(tick int) {
			r.AskInput(&in, func(in *Input) {
				in.Buttons[0].Down, in.Buttons[0].BothEdges = tick%7 < 3, tick%11 == 0
				in.Touches = []Touch{{ID: tick / 9, X: -0.25, Y: float64(tick) / 3}}[:tick%2]
				in.Text = "é\x00"[:tick%4]
			})
			log = append(log, in.Buttons[0], append([]Touch{}, in.Touches...), in.Text)
			for call := range tick % 4 {
				var axis float64
				var ids []int
				r.Ask("pad", func() { axis, ids = float64(call/2*tick), []int{-1, tick / 20} }, &axis, &ids)
				log = append(log, axis, ids, r.Elapsed())
			}
		})
		logs = append(logs, append(log, r.seeds))
		return outcome
	})
	wantMessage(t, outcome, true, "the same run: 50 ticks")
	if !reflect.DeepEqual(logs[0], logs[1]) {
		t.Errorf("recorded %v\nreplayed %v", logs[0], logs[1])
	}
}

func TestAnUpdatesLuckDoesNotDependOnTheFramesBeforeIt(t *testing.T) {
	seed := func(frames int) uint64 {
		path := filepath.Join(t.TempDir(), "run")
		_ = tape.Create(path, tape.Header{})
		r := start(t, Job{Record: path})
		defer r.source.end(tape.End{})
		for range frames {
			r.Step(tape.Draw, func() {})
		}
		r.Step(tape.Update, func() {})
		return r.seeds[frames]
	}
	if seed(1) != seed(4) {
		t.Error("the seeds differ")
	}
}

func TestADifferenceIsNamedByTickAndField(t *testing.T) {
	type hero struct{ x, gold int }
	for name, c := range map[string]struct {
		change func(r *run, h *hero, lives *int)
		want   []string
	}{
		"field":    {func(_ *run, h *hero, _ *int) { h.gold++ }, []string{"state first differs at tick 40", "differ:\n  gold\n"}},
		"variable": {func(_ *run, _ *hero, lives *int) { *lives++ }, []string{"at tick 40", "differ:\n  var main.lives\n"}},
		"picture":  {func(r *run, _ *hero, _ *int) { r.Drew(make([]float32, 12), 12) }, []string{"draws first differs at tick 4"}},
		"output":   {func(r *run, _ *hero, _ *int) { r.Output([]byte("x")) }, []string{"prints first differs"}},
	} {
		t.Run(name, func(t *testing.T) {
			outcome := twice(t, func(r *run) Outcome {
				h, lives := new(hero), 3
				r.Watch("main.lives", &lives)
				r.Describe("", "", "", "", "main.go:9: starts a goroutine")
				return r.play(h, 100, func(tick int) {
					h.x++
					if tick == 40 && r.Replaying() {
						c.change(r, h, &lives)
					}
				})
			})
			wantMessage(t, outcome, false, append(c.want, "main.go:9: starts a goroutine")...)
		})
	}
}

func TestAChangedSourceIsNamedFirst(t *testing.T) {
	outcome := twice(t, func(r *run) Outcome {
		var game struct{ fixed bool }
		if r.Replaying() {
			r.Describe("edited", "", "", "")
		}
		return r.play(&game, 5, func(int) { game.fixed = r.Replaying() })
	})
	if outcome.OK || !strings.HasPrefix(outcome.Message, "the game's source has changed") || !strings.HasSuffix(outcome.Message, "differ:\n  fixed") {
		t.Errorf("got %+v", outcome)
	}
}

func TestAStoppedRecordingIsToldFromOneThatIsCutOff(t *testing.T) {
	for lost, want := range map[int64]string{0: "the same run: 3 ticks, until the recording was stopped", 2: "the file is cut off"} {
		path := filepath.Join(t.TempDir(), "run")
		if err := tape.Create(path, tape.Header{}); err != nil {
			t.Fatal(err)
		}
		threeTicks := func(r *run) *run {
			for range 3 {
				r.Step(tape.Update, func() {})
			}
			return r
		}
		recorder := threeTicks(start(t, Job{Record: path})).source.(*recorder)
		if err := errors.Join(recorder.out.Flush(), recorder.file.Close()); err != nil {
			t.Fatal(err)
		}
		if err := os.Truncate(path, describeFile(path).Size-lost); err != nil {
			t.Fatal(err)
		}
		wantMessage(t, threeTicks(start(t, Job{Play: path})).Verdict(), true, want)
	}
}

func TestADifferenceInTheLastTickIsSeen(t *testing.T) {
	outcome := twice(t, func(r *run) Outcome {
		var game struct{ won bool }
		return r.play(&game, 5, func(tick int) { game.won = tick == 5 && r.Replaying() })
	})
	wantMessage(t, outcome, false, "tick 5", "won")
}

func TestTheReadersOfSoundsAreNotState(t *testing.T) {
	outcome := twice(t, func(r *run) Outcome {
		game := struct{ music *bytes.Reader }{bytes.NewReader(make([]byte, 9))}
		return r.play(&game, 5, func(int) {
			if !r.Replaying() {
				_, _ = game.music.ReadByte()
			}
		})
	})
	wantMessage(t, outcome, true, "the same run")
}

func TestAReplayHasTheRecordedFilesAndChangesNone(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	game := func(r *run) Outcome {
		var seen []string
		return r.play(&seen, 2, func(int) {
			for _, name := range []string{"level", "save", "new"} {
				text, _ := os.ReadFile(r.Path(name, Read))
				seen = append(seen, string(text))
			}
			entries, _ := os.ReadDir(r.Path(".", Read))
			for _, entry := range entries {
				seen = append(seen, entry.Name())
			}
			write(r.Path("save", Write), "played")
			write(r.Path("new", Write), "made")
		})
	}
	write("level", "one")
	write("save", "old")
	wantMessage(t, twice(t, game, func() {
		write("save", "later")
		write("other", "")
	}), true, "the same run")
	if text, _ := os.ReadFile("save"); string(text) != "later" {
		t.Errorf("the save is now %q", text)
	}
	wantMessage(t, twice(t, game, func() { write("level", "two") }), false, "not as they were when the game was recorded:\n  level")
}

func TestAClearIsInARecordingsPictureButNotInASamples(t *testing.T) {
	draw := func(clears bool) (frameSum, uint64) {
		path := filepath.Join(t.TempDir(), "run")
		if err := tape.Create(path, tape.Header{}); err != nil {
			t.Fatal(err)
		}
		r := start(t, Job{Record: path})
		defer r.source.end(tape.End{})
		if clears {
			end := r.BeginClear()
			r.Drew([]float32{64, 64, 1, 1, 0, 0, 0, 0}, 8)
			end()
		}
		r.Drew([]float32{5, 7, 1, 1, 1, 1, 1, 1}, 8)
		return r.state.frame, r.state.picture
	}
	fresh, freshPicture := draw(false)
	reused, reusedPicture := draw(true)
	if fresh != reused || fresh.work != 1 {
		t.Errorf("the frames are %v and %v; want the same, with one vertex", fresh, reused)
	}
	if freshPicture == reusedPicture {
		t.Error("the clear is not in the hash that stored recordings hold")
	}
}
