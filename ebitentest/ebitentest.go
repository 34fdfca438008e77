// Package ebitentest checks an ebiten.Game for frame-rate bugs in go test, with no display.
//
//	func TestFrameRate(t *testing.T) {
//		ebitentest.Check(t, steptest.Case[*Game]{New: NewGame})
//	}
//
// Import it only from tests. The check cannot see these:
//
//   - Input. No key, button or touch is ever down, so a press that Draw reads goes unnoticed.
//   - Pixels. A trail that fades on an image once a frame passes. At and ReadPixels panic, which
//     fails the check. DrawFinalScreen is not called.
//   - Ebitengine's own clock. ebiten.Tick, ActualTPS and ActualFPS stay 0.
//   - Constants that assume 60 ticks a second. An example in package ebitenloop shows how to find them.
package ebitentest

import (
	"cmp"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/schedule"
	"github.com/evenstep/evenstep/steptest"
)

// Check plays the game as Ebitengine would on displays of several rates: Update at
// ebiten.TPS, and Draw once a frame. It fails the test for each value that depends on how
// often Draw is called, or that differs from one run to the next.
//
// The case needs only New, and its Frame and Draw must be nil. A For of 0 means 10 s, and
// nil Schedules mean 60, 144 and 24 FPS. No key or button is ever down, so use Events to
// play the game. Layout is given 640 by 480. Draw is called 3,500 to 8,000 times in 10 s of play,
// so shorten For if drawing is slow.
//
// Ebitengine's state is global. Do not call Check from a parallel test, or in a process that
// runs ebiten.RunGame: what is drawn on any image during the check is discarded.
func Check[G ebiten.Game](t testing.TB, c steptest.Case[G]) {
	t.Helper()
	if c.Frame != nil || c.Draw != nil {
		t.Errorf("ebitentest: the case has a Frame or a Draw; want neither, since the game's own methods are called")
		return
	}
	c.For = cmp.Or(c.For, 10*time.Second)
	if len(c.Schedules) == 0 {
		c.Schedules = []schedule.Schedule{schedule.Constant(60), schedule.Constant(144), schedule.Constant(24)}
	}
	queue := findDrawQueue()
	if !queue.found {
		t.Logf("ebitentest: this version of Ebitengine's draw commands cannot be discarded, so memory may grow with every Draw")
	}
	tps := ebiten.TPS()
	defer ebiten.SetTPS(tps)

	e := &engine{queue: queue}
	if newGame := c.New; newGame != nil {
		c.New = func() G {
			ebiten.SetTPS(tps)
			e.run = run{}
			return newGame()
		}
	}
	c.Frame = func(game G, elapsed time.Duration) { e.update(game, elapsed) }
	c.Draw = func(game G) { e.draw(game) }
	steptest.Check(t, c)
	if err := e.failure.Load(); err != nil {
		t.Errorf("%v", *err)
	}
	t.Logf("No key, button or touch was down, so what Update or Draw does on input was not checked, unless the case's Events do it.")
}
