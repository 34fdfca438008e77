// Command existing is a game written for Ebitengine alone. It runs under RunGame or on a
// Loop, and prints what it sees as lines of JSON, so that tests can compare the two.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/ebitenloop"
)

// report is what the game has seen so far.
type report struct {
	Seconds         float64 // of real time since the first Update
	Simulated       float64 // the sum of 1/TPS over the Updates
	Frames, Updates int
	Tick            int64              // ebiten.Tick in Draw
	ActualTPS       map[string]float64 // the latest, by method
	TPS             map[int]int        // how often the methods saw each value
	Stale           int                // frames at a new size that had no Update
	Typed           string
	Wheel           float64
	Taps, Buttons   int // of touches, and of gamepads
}

type game struct {
	report
	frame          time.Duration // Draw sleeps to make frames this long
	after15        func() error  // called in the 15th Update
	began, printed time.Time
	drawn          time.Time
	width          int  // of the window
	updated        bool // in this frame
}

func (g *game) note(method string) {
	g.ActualTPS[method] = ebiten.ActualTPS()
	g.TPS[ebiten.TPS()]++
}

func (g *game) Update() error {
	g.note("Update")
	if g.Updates == 0 {
		g.began = time.Now()
	}
	g.Updates++
	g.Simulated += 1 / float64(ebiten.TPS())
	g.updated = true
	g.Typed += string(ebiten.AppendInputChars(nil))
	_, wheel := ebiten.Wheel()
	g.Wheel += wheel
	g.Taps += len(inpututil.AppendJustPressedTouchIDs(nil))
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		g.Buttons += len(inpututil.AppendJustPressedGamepadButtons(id, nil))
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	if g.Updates == 15 {
		return g.after15()
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.note("Draw")
	screen.Clear()
	g.Frames++
	g.Tick = ebiten.Tick()
	if time.Since(g.printed) > 50*time.Millisecond {
		g.printed = time.Now()
		g.Seconds = time.Since(g.began).Seconds()
		if err := json.NewEncoder(os.Stdout).Encode(g.report); err != nil {
			log.Fatal(err)
		}
	}
	time.Sleep(g.frame - time.Since(g.drawn))
	g.drawn = time.Now()
}

func (g *game) Layout(int, int) (width, height int) {
	g.note("Layout")
	g.updated = false
	return 160, 80
}

func (g *game) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	g.note("DrawFinalScreen")
	if screen.Bounds().Dx() != g.width && !g.updated {
		g.Stale++
	}
	g.width = screen.Bounds().Dx()
	ebiten.DefaultDrawFinalScreen(screen, offscreen, geoM)
}

func main() {
	g := &game{report: report{ActualTPS: map[string]float64{}, TPS: map[int]int{}}}
	host := flag.String("host", "RunEbiten", "RunGame, RunEbiten, WrapEbiten or Wrap")
	fps := flag.Float64("fps", 0, "the loop's cap")
	tps := flag.Int("tps", ebiten.DefaultTPS, "set between New and the run")
	laterTPS := flag.Int("later-tps", 0, "set in the 15th Update, unless it is 0")
	laterScale := flag.Float64("later-scale", 1, "set in the 15th Update")
	flag.DurationVar(&g.frame, "frame", 0, "sleep in Draw to make frames this long")
	flag.Parse()

	loop := evenstep.Must(ebitenloop.New(ebitenloop.Config{FPS: *fps}))
	g.after15 = func() error {
		if *laterTPS != 0 {
			ebiten.SetTPS(*laterTPS)
		}
		return loop.Clock().SetScale(*laterScale)
	}
	ebiten.SetTPS(*tps)
	ebiten.SetWindowTitle("existing")
	ebiten.SetWindowSize(160, 80)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := run(*host, loop, g); err != nil {
		log.Fatal(err)
	}
}

func run(host string, loop *ebitenloop.Loop, g *game) error {
	switch host {
	case "RunEbiten":
		return loop.RunEbiten(g)
	case "WrapEbiten":
		return ebiten.RunGame(evenstep.Must(loop.WrapEbiten(g)))
	case "Wrap":
		wrapped := evenstep.Must(loop.Wrap(ebitenloop.Game{
			Input: func() error {
				if inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
					return evenstep.ErrQuit
				}
				return nil
			},
			Tick: func(tick evenstep.Tick) error {
				if tick.Index == 0 {
					g.began = time.Now()
				}
				g.Updates++
				return nil
			},
			Draw: func(screen *ebiten.Image, _ evenstep.Frame) { g.Draw(screen) },
		}))
		return ebiten.RunGame(wrapped)
	}
	return ebiten.RunGame(g)
}
