package main

import (
	"testing"
	"time"

	"github.com/evenstep/evenstep/app"
)

func TestTheScriptLandsAndItsReplayAgrees(t *testing.T) {
	first := newTitle().(*title)
	a, err := app.New(config(), first)
	// Watching checks each tick against the flight, so a difference is an error.
	for played := time.Duration(0); err == nil && played < 20*time.Second; played += 50 * ms {
		err = a.Simulate(50 * ms)
	}
	if err != nil || first.game.score == 0 || a.WaitForAssets() != nil {
		t.Errorf("the score is %d: %v, %v", first.game.score, err, a.WaitForAssets())
	}
}

// The recording was made with real keys in a window, by -record.
func TestARecordedPlayStillPlaysTheSame(t *testing.T) {
	app.TestReplay(t, "testdata/play.replay", config(), newTitle())
}
