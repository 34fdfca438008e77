package ebitenloop_test

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/steptest"
)

// Game is an Ebitengine game with both of the usual faults.
type Game struct {
	x     float64 // moves by a constant that assumes 60 ticks a second
	blink int     // advances in Draw
	time  float64 // is right
}

func (g *Game) Update() error {
	g.x += 2
	g.time += 1 / float64(ebiten.TPS())
	return nil
}

func (g *Game) Draw(*ebiten.Image) { g.blink++ }

// An Ebitengine game's Update takes no delta, so its faults differ from those of
// other games. Two cases catch them, and neither needs a display.
func Example_checkAnEbitengineGame() {
	defer ebiten.SetTPS(ebiten.TPS())

	// State that Draw advances: tick at 60 Hz, and vary only the draws.
	type played struct {
		Game  Game
		clock evenstep.Clock
	}
	screen := ebiten.NewImage(320, 240)
	ebiten.SetTPS(60)
	inDraw, _ := steptest.Run(steptest.Case[*played]{
		New: func() *played { return new(played) },
		Frame: func(p *played, elapsed time.Duration) {
			for range p.clock.Advance(elapsed).Ticks {
				_ = p.Game.Update()
			}
			p.Game.Draw(screen)
		},
		For: 2 * time.Second,
	})

	// Constants that assume 60: make each frame one tick, at the rate that it implies.
	assumed, _ := steptest.Run(steptest.Case[*Game]{
		New: func() *Game { return new(Game) },
		Frame: func(g *Game, elapsed time.Duration) {
			ebiten.SetTPS(int((time.Second + elapsed/2) / elapsed))
			_ = g.Update()
		},
		For:       2 * time.Second,
		Tolerance: map[string]float64{"time": 0.02}, // a TPS is a whole number
	})

	for _, f := range append(inDraw.Findings, assumed.Findings...) {
		fmt.Println(f.Field, f.Cause)
	}
	// Output:
	// Game.blink per-frame
	// x per-frame
}
