package ebitenloop_test

import (
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/evenstep/evenstep/ebitenloop"
)

type pausableGame struct {
	loop *ebitenloop.Loop
	x    float64 `evenstep:"blend"`
}

func (g *pausableGame) Update() error {
	g.x += 2
	if inpututil.IsKeyJustPressed(ebiten.KeyS) {
		return g.loop.Clock().SetScale(0.25)
	}
	return g.UpdatePaused()
}

// UpdatePaused is called once a frame in the place of Update, while the clock is stopped.
func (g *pausableGame) UpdatePaused() error {
	if inpututil.IsKeyJustPressed(ebiten.KeyP) {
		clock := g.loop.Clock()
		clock.SetPaused(!clock.Paused())
	}
	return nil
}

func (g *pausableGame) Draw(screen *ebiten.Image) {
	vector.FillRect(screen, float32(g.x), 100, 20, 20, color.White, true)
}

func (*pausableGame) Layout(int, int) (int, int) { return 640, 480 }

// S starts slow motion, and P pauses.
func ExampleLoop_RunEbiten_pause() {
	loop, err := ebitenloop.New(ebitenloop.Config{FPS: 144})
	if err != nil {
		log.Fatal(err)
	}
	if err := loop.RunEbiten(&pausableGame{loop: loop}); err != nil {
		log.Fatal(err)
	}
}
