package app

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/replay"
	"github.com/evenstep/evenstep/world"
)

// slowToHash is a game whose Hash takes a set time, on a clock of its own.
type slowToHash struct {
	Scene
	pushes int
	clock  *hashClock `evenstep:"-"`
}

type hashClock struct{ now, cost time.Duration }

func (c *hashClock) Now() time.Duration { return c.now }

func (s *slowToHash) Tick(evenstep.Tick) error {
	s.pushes += s.Input.Presses("push")
	return nil
}

func (s *slowToHash) Hash() uint64 {
	s.clock.now += s.clock.cost
	return uint64(s.pushes)
}

type keptGame struct {
	*App
	file  bytes.Buffer
	clock hashClock
}

func newKeptGame(config Config, limit int, hashCost time.Duration) *keptGame {
	g := &keptGame{clock: hashClock{cost: hashCost}}
	g.App = evenstep.Must(newKeepingApp(config, &slowToHash{clock: &g.clock}, &keptRun{store: &g.file, limit: limit, clock: &g.clock}))
	return g
}

func (g *keptGame) play(ticks int) {
	for i := range ticks {
		evenstep.Must(g, g.Step(input.Sample{Changes: []input.Change{{Action: "push", Value: float64(i % 2)}}}))
	}
}

func (g *keptGame) download() []byte {
	ending := g.keptEnding()
	return slices.Concat(g.file.Bytes(), ending)
}

// playKept plays a file on a game that gains a push from nowhere at a tick, unless that is 0.
func playKept(file []byte, cheatAt int64) (*App, error) {
	game := &slowToHash{clock: new(hashClock)}
	a, err := New(Config{Replay: bytes.NewReader(file), Warn: func(error) {}}, game)
	for err == nil {
		err = a.Step(input.Sample{})
		if a.played == cheatAt {
			game.pushes++
		}
	}
	return a, err
}

func TestAKeptRunIsWholeAtEachDownloadAndGoesOn(t *testing.T) {
	var own bytes.Buffer
	for _, config := range []Config{{}, {Record: &own}} {
		g := newKeptGame(config, keptLimit, 0)
		for _, ticks := range []int{1, 44, 0, 100} {
			g.play(ticks)
			a, err := playKept(g.download(), 0)
			if !errors.Is(err, evenstep.ErrQuit) || a.playback.cut != nil || a.Hash() != g.Hash() {
				t.Errorf("after %d ticks, %d were played: %v, %v", g.played, a.played, err, a.playback.cut)
			}
		}
		evenstep.Must(g, g.Close())
		if config.Record != nil && !bytes.Equal(own.Bytes(), g.download()) {
			t.Error("the game's own recording is not the one that is kept")
		}
	}
}

func TestAKeptRunBoundsItsTimeAndStillVerifies(t *testing.T) {
	const ticks, cost = 2000, 10 * time.Millisecond
	g := newKeptGame(Config{}, keptLimit, cost)
	g.play(ticks)
	if most := ticks*hashAllowance + fieldsPatience + 2*cost; g.clock.now > most {
		t.Errorf("hashes took %v; want at most %v", g.clock.now, most)
	}
	if a, err := playKept(g.download(), 0); !errors.Is(err, evenstep.ErrQuit) || a.Hash() != g.Hash() {
		t.Errorf("the playback ended with %v", err)
	}
	_, err := playKept(g.download(), 1000)
	if found, _ := errors.AsType[replay.Divergence](err); found.Tick < 1000 || found.Tick > 1000+int64(cost/hashAllowance) {
		t.Errorf("a difference at tick 1000 gave %v", err)
	}
}

func TestAKeptRunStopsAtItsLimitAndItsStartStillPlays(t *testing.T) {
	const limit = 4000
	g := newKeptGame(Config{}, limit, 0)
	g.play(3000)
	file := g.download()
	a, err := playKept(file, 0)
	if len(file) > limit || g.recording.active() || !errors.Is(err, evenstep.ErrQuit) || a.playback.cut == nil || a.played < 100 {
		t.Errorf("%d bytes played for %d ticks, and ended with %v", len(file), a.played, err)
	}
}

// swarm has entities that all move.
type swarm struct {
	Scene
	count int
}

func (s *swarm) Enter() error {
	for i := range s.count {
		evenstep.Must(s.World.Spawn(world.Entity{Vel: motion.V(float64(i), 1)}))
	}
	return nil
}

// BenchmarkKeptRun compares a tick with no recording, one that is kept and one under -record.
// A kept run's time includes the fieldsPatience that it spends before it hashes less.
func BenchmarkKeptRun(b *testing.B) {
	for _, entities := range []int{100, 1000, 10000} {
		for _, how := range []string{"none", "kept", "record"} {
			b.Run(fmt.Sprintf("%d/%s", entities, how), func(b *testing.B) {
				var file bytes.Buffer
				var a *App
				game := &swarm{count: entities}
				switch how {
				case "none":
					a = evenstep.Must(New(Config{}, game))
				case "kept":
					a = evenstep.Must(newKeepingApp(Config{}, game, &keptRun{store: &file, limit: keptLimit, clock: evenstep.SystemSource()}))
				default:
					a = evenstep.Must(New(Config{Record: &file}, game))
				}
				for b.Loop() {
					evenstep.Must(a, a.Simulate(time.Second/60))
				}
				b.ReportMetric(float64(file.Len())/float64(b.N), "file-bytes/tick")
			})
		}
	}
}
