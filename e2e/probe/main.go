// Command probe is a tiny game that prints what it counts, for the tests to read.
package main

import (
	"flag"
	"fmt"
	"image/color"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/ebitenloop"
	"github.com/evenstep/evenstep/input"
)

type probe struct {
	began, printed         time.Time
	frames, ticks, presses int
	input                  *input.Input
	acts, held             int // as ticks see them through package input
}

// Update is the whole tick of the probe as an existing game.
func (p *probe) Update() error {
	p.ticks++
	return p.readKeys()
}

func (p *probe) tick(t evenstep.Tick) error {
	s := p.input.Tick(t)
	p.ticks++
	p.acts += s.Presses("act")
	if s.Held("act") {
		p.held++
	}
	return nil
}

func (p *probe) readKeys() error {
	if inpututil.IsKeyJustPressed(ebiten.KeyA) {
		p.presses++
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyQ) {
		return ebiten.Termination
	}
	return nil
}

func (p *probe) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{0, 200, 0, 255})
	p.frames++
	if now := time.Now(); now.Sub(p.printed) > 50*time.Millisecond {
		p.printed = now
		fmt.Printf("probe %f %d %d %d %d %d\n", now.Sub(p.began).Seconds(), p.frames, p.ticks, p.presses, p.acts, p.held)
	}
}

func (*probe) Layout(int, int) (width, height int) { return 160, 80 }

func main() {
	config := ebitenloop.Config{Title: "probe", Width: 160, Height: 80, Options: new(ebiten.RunGameOptions)}
	flag.Float64Var(&config.FPS, "fps", 0, "the cap")
	flag.BoolVar(&config.NoVsync, "no-vsync", false, "turn vsync off")
	flag.BoolVar(&config.PauseUnfocused, "pause-unfocused", false, "stop time without the focus")
	flag.BoolVar(&config.Options.SingleThread, "single-thread", false, "run Ebitengine on one thread")
	scale := flag.Float64("scale", 1, "the time scale")
	existing := flag.Bool("existing", false, "run as an ebiten.Game")
	flag.Parse()
	if err := run(config, *scale, *existing); err != nil {
		log.Fatal(err)
	}
}

func run(config ebitenloop.Config, scale float64, existing bool) error {
	config.Input = new(input.Input)
	if err := config.Input.Bind("act", input.KeyA, input.KeyShiftLeft, input.MouseRight); err != nil {
		return err
	}
	loop, err := ebitenloop.New(config)
	if err != nil {
		return err
	}
	if err := loop.Clock().SetScale(scale); err != nil {
		return err
	}
	p := &probe{began: time.Now(), input: config.Input}
	if existing {
		ebiten.SetWindowSize(config.Width, config.Height)
		ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
		return loop.RunEbiten(p)
	}
	return loop.Run(ebitenloop.Game{
		Input: p.readKeys,
		Tick:  p.tick,
		Draw:  func(screen *ebiten.Image, _ evenstep.Frame) { p.Draw(screen) },
	})
}
