// These tests are compiled with the pathfinding program of docs/crowds.md.
package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/snapshot"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// behindTheWall is level with the chasers' start, so a straight chase ends at the wall.
func behindTheWall() motion.Vec { return motion.V(560, 80) }

func TestEveryChaserGoesRoundTheWallToTheTarget(t *testing.T) {
	m := new(maze)
	a, err := app.New(app.Config{}, m)
	must(t, err)
	lowest := make([]float64, 10) // the greatest Y of each chaser
	for range 15 * 60 {
		must(t, a.Step(input.Sample{Pointer: behindTheWall()}))
		for i, id := range m.chasers {
			lowest[i] = max(lowest[i], m.World.WorldPos(id).Y)
		}
	}
	nearest := float64(size)
	for i, y := range lowest {
		distance := m.World.WorldPos(m.chasers[i]).Dist(behindTheWall())
		nearest = min(nearest, distance)
		if y < 12*size || distance > 2*size {
			t.Errorf("chaser %d went down to %.0f and ended %.0f from the target; want it to pass under the wall and arrive", i, y, distance)
		}
	}
	if nearest > 12 {
		t.Errorf("the nearest chaser is %.0f from the target", nearest)
	}
}

// randomPlay returns 20 seconds of input in which the pointer jumps about, on the map and off it.
func randomPlay() []input.Sample {
	random := rand.New(rand.NewPCG(1, 2))
	var samples []input.Sample
	for range 20 {
		pointer := motion.V(float64(random.IntN(740)-50), float64(random.IntN(580)-50))
		samples = append(samples, slices.Repeat([]input.Sample{{Pointer: pointer}}, 60)...)
	}
	return samples
}

func record(t *testing.T, samples []input.Sample) []byte {
	t.Helper()
	var recording bytes.Buffer
	a, err := app.New(app.Config{Record: &recording}, new(maze))
	must(t, err)
	for _, sample := range samples {
		must(t, a.Step(sample))
	}
	must(t, a.Close())
	return recording.Bytes()
}

func TestARecordingVerifies(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run")
	must(t, os.WriteFile(path, record(t, randomPlay()), 0o600))
	app.TestReplay(t, path, app.Config{}, new(maze))
}

func TestARestoredGameStillMatchesItsRecording(t *testing.T) {
	samples := randomPlay()
	playback, err := app.New(app.Config{Replay: bytes.NewReader(record(t, samples))}, new(maze))
	must(t, err)
	game, err := app.New(app.Config{}, new(maze))
	must(t, err)
	for tick, sample := range samples[:len(samples)-1] {
		if tick%100 == 50 {
			takeADetour(t, game)
		}
		must(t, game.Step(sample))
		must(t, playback.Step(input.Sample{}))
		if game.Hash() != playback.Hash() {
			t.Fatalf("tick %d differs from the recording", tick)
		}
	}
}

// takeADetour chases another target and then restores a snapshot, which leaves that search in the scratch.
func takeADetour(t *testing.T, game *app.App) {
	t.Helper()
	var before snapshot.Of[app.App]
	must(t, before.Take(game))
	for range 25 {
		must(t, game.Step(input.Sample{Pointer: behindTheWall()}))
	}
	must(t, before.Restore(game))
}
