// This game has all that evenstep check must pass over. EVENSTEP_BUG names a fault to add.
// It prints its state whenever it draws a new one.
//
//go:debug randseednop=0
package main

import (
	cryptorand "crypto/rand"
	"fmt"
	"image/color"
	oldrand "math/rand"
	"math/rand/v2"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

const (
	speed  = 1
	faulty = -1 // the tick that panics
)

type game struct {
	bug         string
	ticks, keys int
	x, luck     float64
	secret      string
	age         time.Duration
	started     time.Time
	dice        *rand.Rand
	shownFPS    string
	dirty       bool

	draws, shown int
	shake, spin  float64
	lastDraw     time.Time
	tiles        map[int]*ebiten.Image
}

func (g *game) Update() error {
	if g.ticks == faulty {
		panic("boom")
	}
	g.ticks++
	g.dirty = true
	g.age = time.Since(g.started)
	g.shownFPS = fmt.Sprint(ebiten.ActualFPS())
	g.luck = rand.Float64() + g.dice.Float64()
	g.x += speed
	if inpututil.IsKeyJustPressed(ebiten.KeyA) {
		g.keys += g.ticks
		return os.WriteFile("save.txt", []byte("played"), 0o600)
	}
	switch {
	case g.ticks == 60 && len(os.Args) > 1:
		return ebiten.Termination
	case g.ticks <= 20:
	case g.bug == "measured":
		g.x += 60 / ebiten.ActualFPS()
	case g.bug == "crypto":
		g.secret = cryptorand.Text()
	case g.bug == "sync":
		ebiten.SetTPS(ebiten.SyncWithFPS)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.draws++
	g.dirty = false
	g.lastDraw = time.Now()
	g.shake = oldrand.Float64()
	if g.tiles[g.ticks] == nil {
		g.tiles[g.ticks] = ebiten.NewImage(8, 8)
		g.tiles[g.ticks].Fill(color.White)
	}
	screen.DrawImage(g.tiles[g.ticks], nil)
	switch {
	case g.ticks <= 20:
	case g.bug == "animation":
		g.spin++
	case g.bug == "shared luck":
		g.dice.Float64()
	}
	vector.FillRect(screen, float32(g.x+g.shake), float32(g.spin), 8, 8, color.White, false)
	radius := float32(4)
	if g.ticks == 30 { // which has no frame at 30 FPS, so there Ebitengine's scratch image stays small
		radius = 90
	}
	vector.FillCircle(screen, 160, 100, radius, color.White, true)
	if g.shown != g.ticks {
		g.shown = g.ticks
		fmt.Printf("state tick=%d luck=%d keys=%d x=%v\n", g.ticks, uint64(g.luck*1e9), g.keys, g.x)
	}
}

func (g *game) Layout(int, int) (int, int) { return 320, 200 }

func main() {
	g := &game{bug: os.Getenv("EVENSTEP_BUG"), started: time.Now(), dice: rand.New(rand.NewPCG(rand.Uint64(), 0)), tiles: map[int]*ebiten.Image{}}
	if g.bug == "seeded, and only drawn" {
		oldrand.Seed(1)
	}
	ebiten.SetWindowTitle("Checked game")
	ebiten.SetWindowSize(320, 200)
	if err := ebiten.RunGame(g); err != nil {
		panic(err)
	}
}
