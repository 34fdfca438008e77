package engine

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/internal/devlink"
	"github.com/evenstep/evenstep/internal/rerun/session"
)

// newsTime is how long the window shows a piece of news.
const newsTime = 3 * time.Second

// devControls is what the player and dev have asked of a window, and what it tells them.
type devControls struct {
	paused, held bool

	devices    session.Input
	wasDown    []bool
	focusedFor int // ticks

	why, problem string
	news         string
	newsAt       time.Time
	panel        *ebiten.Image
}

func newDevControls(insides Insides, why string) devControls {
	c := devControls{devices: insides.newInput(), why: why}
	c.wasDown = make([]bool, len(c.devices.Buttons))
	return c
}

func (c *devControls) tell(news string) { c.news, c.newsAt = news, time.Now() }

// confirm reports whether a warning is on the screen, and otherwise shows it.
func (c *devControls) confirm(warning string) bool {
	if c.news == warning && time.Since(c.newsAt) < newsTime {
		return true
	}
	c.tell(warning)
	return false
}

// check tells of a failure to keep the run, which is no reason to end the game.
func (c *devControls) check(err error) {
	if err != nil {
		c.problem = "The run cannot be kept: " + err.Error()
		fmt.Fprintln(os.Stderr, "evenstep:", c.problem)
	}
}

// hear takes the messages that dev has sent.
func (w *devWindow) hear() {
	for len(w.dev.Inbox) > 0 {
		switch m := <-w.dev.Inbox; m.Kind {
		case devlink.Hold:
			w.held, w.paused = true, true
			w.check(w.dev.Flush())
			w.dev.Send(devlink.Message{Kind: devlink.Held})
		case devlink.Release:
			w.held = false
		case devlink.CutShort:
			w.cutShort()
		case devlink.Problem:
			w.problem = m.Text
		case devlink.Status:
			w.tell(m.Text)
		case devlink.Progress:
			w.tell(fmt.Sprintf("Catching up: tick %d of %d", m.Tick, m.Total))
		}
	}
}

// cutShort lands after one more tick, whose frame is shown.
func (w *devWindow) cutShort() { w.target = min(w.target, w.session.Tick()+1) }

// readControls acts on the real devices. The keys and the click that switch windows ask for nothing.
func (w *devWindow) readControls() {
	const settled = 5 // ticks
	w.insides.ReadInput(&w.devices)
	if w.devices.Closing {
		w.check(w.dev.Flush())
		w.dev.Send(devlink.Message{Kind: devlink.Ended})
		w.session.Stop(session.Outcome{OK: true})
	}
	w.focusedFor++
	if !ebiten.IsFocused() {
		w.paused = w.paused || w.focusedFor > settled
		w.focusedFor = 0
	}
	for i, button := range w.devices.Buttons {
		pressed := button.BothEdges || button.Down && !w.wasDown[i]
		w.wasDown[i] = button.Down
		switch {
		case !pressed || w.isDown(ebiten.KeyAltLeft, ebiten.KeyAltRight, ebiten.KeyMetaLeft, ebiten.KeyMetaRight):
		case i < w.insides.Keys:
			w.press(ebiten.Key(i))
		case w.focusedFor > settled:
			w.goOn()
		}
	}
	for _, pad := range ebiten.AppendGamepadIDs(nil) {
		if w.paused && ebiten.IsGamepadButtonPressed(pad, ebiten.GamepadButton0) {
			w.goOn()
		}
	}
}

func (w *devWindow) isDown(keys ...ebiten.Key) bool {
	return slices.ContainsFunc(keys, func(key ebiten.Key) bool { return w.devices.Buttons[key].Down })
}

func (w *devWindow) goOn() { w.paused = w.paused && (!w.ready || w.held) }

// press acts on a key. The commands take Control, since the game may use the plain keys.
func (w *devWindow) press(key ebiten.Key) {
	modifiers := []ebiten.Key{ebiten.KeyControlLeft, ebiten.KeyControlRight, ebiten.KeyShiftLeft, ebiten.KeyShiftRight}
	command := w.ready && !w.held && w.isDown(modifiers[:2]...)
	switch {
	case key == ebiten.KeyEscape && !w.landed:
		w.cutShort()
	case key == ebiten.KeyEscape && w.held:
		w.dev.Send(devlink.Message{Kind: devlink.CutShort})
	case command && key == ebiten.KeyF5 && w.isDown(modifiers[2:]...):
		w.check(w.dev.SetMark(0))
		w.tell("The mark is cleared")
	case command && key == ebiten.KeyF5:
		w.check(w.dev.SetMark(w.session.Tick()))
		w.tell(fmt.Sprintf("Each edit now lands on tick %d", w.session.Tick()))
	case command && key == ebiten.KeyF7:
		w.keepRecording()
	case command && key == ebiten.KeyF9:
		if w.confirm("Ctrl+F9 again drops this run, and starts a new one") {
			w.dev.Send(devlink.Message{Kind: devlink.WantRestart, From: devlink.Afresh})
		}
	case !slices.Contains(modifiers, key):
		w.goOn()
	}
}

func (w *devWindow) keepRecording() {
	path, err := filepath.Abs("run-" + time.Now().Format("20060102-150405") + ".rec")
	if err == nil {
		err = w.dev.Keep(path)
	}
	w.check(err)
	if err == nil {
		w.tell("Kept the run as " + filepath.Base(path))
		w.dev.Send(devlink.Message{Kind: devlink.Recorded, Text: path})
	}
}

// panelText returns what the window has to say, which is nothing in ordinary play.
func (w *devWindow) panelText() []string {
	texts := []string{w.problem, w.why}
	switch {
	case !w.landed && !w.dev.Fresh():
		texts = append(texts, fmt.Sprintf("Catching up: tick %d of %d; Escape stops here", w.session.Tick(), w.target))
	case w.paused && !w.held:
		texts = append(texts, w.dev.Differs, fmt.Sprintf("Paused on tick %d; any key goes on", w.session.Tick()))
	}
	if time.Since(w.newsAt) < newsTime {
		texts = append(texts, w.news)
	}
	return texts
}

func (w *devWindow) drawPanel(screen ebiten.FinalScreen) {
	const glyphWidth, lineHeight, margin, mostLines = 6, 16, 4, 16
	size := screen.Bounds().Size()
	scale := max(size.Y/450, 1)
	columns := max((size.X/scale-2*margin)/glyphWidth, 1)
	var lines []string
	for _, text := range w.panelText() {
		for line := range strings.Lines(strings.ReplaceAll(text, "\t", "  ")) {
			for part := range slices.Chunk([]rune(strings.TrimRight(line, "\n")), columns) {
				lines = append(lines, string(part))
			}
		}
	}
	if len(lines) == 0 {
		return
	}
	lines = lines[:min(len(lines), mostLines)]
	w.panel = resized(w.panel, image.Pt(size.X/scale+1, len(lines)*lineHeight+2*margin))
	w.panel.Fill(color.RGBA{A: 0xd0})
	w.insides.Print(w.panel, strings.Join(lines, "\n"), margin, margin)
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(float64(scale), float64(scale))
	screen.DrawImage(w.panel, &options)
}
