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
	flash                  bool // each press changes the colour
	began, printed         time.Time
	frames, ticks, presses int
	input                  *input.Input
	acts, held             int             // as ticks see them through package input
	clock                  *evenstep.Clock // nil on Ebitengine alone
	tps                    int             // for the 15th Update to set, unless it is 0
}

// Update is the whole tick of the probe as an existing game.
func (p *probe) Update() error {
	p.ticks++
	if p.clock != nil && p.clock.TickCount() != int64(p.ticks) {
		return fmt.Errorf("TickCount is %d in Update %d", p.clock.TickCount(), p.ticks)
	}
	if p.tps != 0 && p.ticks == 15 {
		ebiten.SetTPS(p.tps)
	}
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
	ink := color.RGBA{0, 200, 0, 255}
	if p.flash && p.presses%2 == 1 {
		ink = color.RGBA{255, 255, 255, 255}
	}
	screen.Fill(ink)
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
	plain := flag.Bool("plain", false, "use Ebitengine alone, and sleep in Draw")
	p := &probe{began: time.Now()}
	flag.BoolVar(&p.flash, "flash", false, "change colour at each press")
	flag.IntVar(&p.tps, "tps", 0, "set this TPS in an Update, with -existing")
	flag.Parse()
	var err error
	if *plain {
		ebiten.SetWindowTitle(config.Title)
		ebiten.SetWindowSize(config.Width, config.Height)
		ebiten.SetVsyncEnabled(!config.NoVsync)
		ebiten.SetTPS(ebiten.SyncWithFPS)
		err = ebiten.RunGame(&sleeper{probe: p, period: time.Duration(1e9 / config.FPS)})
	} else {
		err = p.run(config, *scale, *existing)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// sleeper caps its frames in the usual way.
type sleeper struct {
	*probe
	period time.Duration
	next   time.Time
}

func (s *sleeper) Draw(screen *ebiten.Image) {
	s.probe.Draw(screen)
	s.next = s.next.Add(s.period)
	if time.Since(s.next) > s.period {
		s.next = time.Now()
	}
	time.Sleep(time.Until(s.next))
}

func (p *probe) run(config ebitenloop.Config, scale float64, existing bool) error {
	config.Input = evenstep.Must(input.New(input.Bindings{"act": {input.KeyA, input.KeyShiftLeft, input.MouseRight}}))
	loop := evenstep.Must(ebitenloop.New(config))
	if err := loop.Clock().SetScale(scale); err != nil {
		return err
	}
	p.input = config.Input
	p.clock = loop.Clock()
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
