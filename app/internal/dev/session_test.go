package dev

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/devlink"
	"github.com/evenstep/evenstep/motion"
)

type counters struct {
	Steps int64
	Sum   float64
}

// build is one process of a game that adds up its wheel's turns.
type build struct {
	*Session
	t           *testing.T
	state, mark counters
	gain        float64 // from step gainFrom on
	gainFrom    int64
	failAt      int64
	said        bytes.Buffer
}

func (b *build) Start() error                 { return nil }
func (b *build) Position() int64              { return b.state.Steps }
func (b *build) PlayKept(step Step) error     { return b.play(step.Sample) }
func (b *build) State() any                   { return &b.state }
func (b *build) Followed() (motion.Vec, bool) { return motion.V(b.state.Sum, 0), true }
func (b *build) NewSave() ([]byte, bool)      { return nil, false }
func (b *build) Warn(err error)               { b.t.Error(err) }

func (b *build) Undo() error { return errors.ErrUnsupported }

func (b *build) TakeSnapshot() error {
	b.mark = b.state
	return nil
}

func (b *build) RestoreSnapshot() error {
	b.state = b.mark
	return nil
}

func (b *build) play(sample input.Sample) error {
	tick := &watch.Tick{Sample: sample}
	_ = b.Before(tick) // it never fails
	if b.failAt > 0 && b.state.Steps == b.failAt {
		return errors.New("boom")
	}
	b.state.Sum += sample.Wheel.X
	if b.state.Steps >= b.gainFrom {
		b.state.Sum += b.gain
	}
	b.state.Steps++
	return b.After(tick)
}

// open starts a build on the run in a folder.
func (b *build) open(t *testing.T, plan devlink.Plan) *build {
	t.Helper()
	run, err := OpenRun(plan.Dir)
	fresh := errors.Is(err, os.ErrNotExist)
	if fresh {
		run, err = NewRun(plan.Dir, Start{Seed: 7})
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = run.Close() })
	host := &Host{Host: &devlink.Host{Link: devlink.New(nil, &b.said), Plan: plan}}
	b.t = t
	b.Session = NewSession(host, b, run, fresh)
	return b
}

func (b *build) land() *build {
	if err := b.CatchUp(time.Hour); err != nil {
		b.t.Fatal(err)
	}
	b.Ready()
	return b
}

func (b *build) playLive(ticks int, wheel float64) (err error) {
	for ; ticks > 0 && err == nil; ticks-- {
		err = b.Guard(func() error {
			return b.Tick(func(bool) error { return b.play(input.Sample{Wheel: motion.V(wheel, 0)}) })
		})
	}
	return err
}

func (b *build) last(kind devlink.Kind) (found devlink.Message) {
	link := devlink.New(bytes.NewReader(b.said.Bytes()), nil)
	for m, ok := link.Receive(); ok; m, ok = link.Receive() {
		if m.Kind == kind {
			found = m
		}
	}
	return found
}

// played returns the plan of a run of that many ticks, with a mark if mark is above 0.
func played(t *testing.T, ticks, mark int) devlink.Plan {
	plan := devlink.Plan{Dir: t.TempDir()}
	b := new(build).open(t, plan).land()
	_ = b.playLive(mark, 1)
	if mark > 0 {
		_ = b.Do(SetMark)
	}
	_ = b.playLive(ticks-mark, 1)
	b.saveTrace()
	return plan
}

func TestANewBuildLandsPausedAndNamesTheFirstDifference(t *testing.T) {
	plan := played(t, 50, 0)
	if b := new(build).open(t, plan).land(); b.state != (counters{50, 50}) || b.Running() || b.last(devlink.Differs).Kind != "" {
		t.Errorf("the same code gave %+v, and said %s", b.state, &b.said)
	}
	b := (&build{gain: 1, gainFrom: 20}).open(t, plan).land()
	if b.state != (counters{50, 80}) || b.panel.difference != "Differs from tick 20, in Sum" {
		t.Errorf("new code gave %+v and %q", b.state, b.panel.difference)
	}
}

func TestFieldsThatAreReadLessOftenBracketTheDifference(t *testing.T) {
	plan := played(t, 1500, 0)
	for _, gain := range []float64{0, 1} {
		b := (&build{gain: gain, gainFrom: 701}).open(t, plan)
		b.tracer.readTime = 2 * time.Second
		differs := b.land().last(devlink.Differs)
		if gain == 0 && differs.Kind != "" || gain == 1 && (differs.Tick > 701 || differs.Tick < 680 || !bytes.Contains([]byte(differs.Text), []byte("between"))) {
			t.Errorf("with a gain of %v: %+v", gain, differs)
		}
	}
}

func TestALoopPlaysFromTheMarkBesideTheLastBuildsPath(t *testing.T) {
	plan := played(t, 30, 10)
	first := new(build).open(t, plan).land()
	if first.state.Steps != 10 {
		t.Fatalf("it landed on %d, want the mark", first.state.Steps)
	}
	_ = first.Do(ToggleLoop)
	_ = first.playLive(20, 0)
	first.saveTrace()

	b := (&build{gain: 1, gainFrom: 15}).open(t, plan).land()
	_ = b.playLive(21+5, 0) // the tick after the last goes back to the mark
	ghost, _ := b.tracer.last.place(29)
	if b.state != (counters{15, 15}) || b.run.Len() != 30 || ghost.X != 30 || b.last(devlink.Differs).Tick != 15 {
		t.Errorf("got %+v of %d steps, the ghost at %v, and %s", b.state, b.run.Len(), ghost, &b.said)
	}
	_ = b.Do(GoOn)
	_ = b.playLive(1, 0)
	if b.run.Len() != 16 {
		t.Errorf("taking over left %d steps, want 16", b.run.Len())
	}
}

func TestATickThatFailsAgainCostsNoInput(t *testing.T) {
	plan := played(t, 30, 0)
	short := plan
	short.Limit = new(int64(12))
	b := (&build{failAt: 12}).open(t, short).land()
	_ = b.Do(GoOn)
	if b.playLive(1, 5) == nil || b.last(devlink.Failing).Tick != 12 {
		t.Errorf("it said %s, want a failure on tick 12", &b.said)
	}
	if b := new(build).open(t, plan).land(); b.state != (counters{30, 30}) {
		t.Errorf("the mended game landed on %+v", b.state)
	}
}

func TestARunSurvivesRewindsAndATornLine(t *testing.T) {
	dir := t.TempDir()
	run, err := NewRun(dir, Start{Seed: 1 << 63, Saved: []byte("{}")})
	random := rand.New(rand.NewPCG(1, 2))
	var want []Step
	for i := 0; i < 300 && err == nil; i++ {
		var step Step
		switch random.IntN(20) {
		case 0:
			want = want[:random.IntN(len(want)+1)]
			err = run.undo(int64(len(want)), false)
		case 1: // the process dies as it writes
			if run.file != nil {
				_, _ = run.file.WriteString(`{"From":0,"C`)
			}
			_ = run.Close()
			run, err = OpenRun(dir)
		case 2, 3, 4:
			step.Sample = input.Sample{Changes: []input.Change{{Action: "go", Value: random.Float64()}}, LastPressed: input.KeyA, Pointer: motion.V(random.Float64(), 1)}
			fallthrough
		default:
			err = run.put(int64(len(want)), step)
			want = append(want, step)
		}
	}
	if err := errors.Join(err, run.Close()); err != nil {
		t.Fatal(err)
	}
	run, err = OpenRun(dir)
	if err != nil || len(want) == 0 || !reflect.DeepEqual(run.Steps, want) || run.Start.Seed != 1<<63 {
		t.Errorf("got %v and %+v, want %+v", err, run, want)
	}
}
