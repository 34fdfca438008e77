package e2e

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// letterOf names a colour: a capital for red, green, blue or white, r for half red, p for half
// red over blue, and a dot for black.
func letterOf(c color.Color) rune {
	level := func(channel uint32) int { return int(channel+0x3fff) / 0x7fff }
	r, g, b, _ := c.RGBA()
	letters := map[[3]int]rune{{}: '.', {2, 0, 0}: 'R', {0, 2, 0}: 'G', {0, 0, 2}: 'B', {2, 2, 2}: 'W', {1, 0, 0}: 'r', {1, 0, 1}: 'p'}
	if letter, ok := letters[[3]int{level(r), level(g), level(b)}]; ok {
		return letter
	}
	return '?'
}

// blocksOf spells the top left of a screen, with a letter for each block of 4 by 4 pixels and a
// space between rows. A block that is not of one colour is a question mark.
func blocksOf(screen image.Image, columns, rows int) string {
	lines := make([]string, rows)
	for row := range rows {
		for column := range columns {
			letter := letterOf(screen.At(4*column, 4*row))
			for i := range 16 {
				if letterOf(screen.At(4*column+i%4, 4*row+i/4)) != letter {
					letter = '?'
				}
			}
			lines[row] += string(letter)
		}
	}
	return strings.Join(lines, " ")
}

// strayPixel returns the first pixel that is not of a colour.
func strayPixel(screen image.Image, area image.Rectangle, want func(image.Point) color.RGBA) (at image.Point, found bool) {
	for at.Y = area.Min.Y; at.Y < area.Max.Y; at.Y++ {
		for at.X = area.Min.X; at.X < area.Max.X; at.X++ {
			if color.RGBAModel.Convert(screen.At(at.X, at.Y)) != want(at) {
				return at, true
			}
		}
	}
	return at, false
}

func TestDrawing(t *testing.T) {
	program, d, folder := build(t, "drawing"), newDesktop(t), t.TempDir()
	printed := string(output(t, append(d.env, "SHOW=shots", "FOLDER="+folder), program))
	shot := func(t *testing.T, name string) image.Image {
		data, err := os.ReadFile(filepath.Join(folder, name+".png"))
		must(t, err)
		return decodeShot(t, "", data)
	}

	t.Run("each feature gives its pixels", func(t *testing.T) {
		for name, want := range map[string]string{
			"sheet":     "RR..GR. BB..WB. .......",
			"shapes":    "WW..WW. WW..WW. .......",
			"flips":     "RGGRBWRBBR. BWWBRGGWWG.",
			"key":       "RGRG B.BW",
			"early":     "RRRR. BBBB.",
			"late":      "GGGG. GGGG.",
			"tall":      "RG. RG. BW. BW. ...",
			"overhang":  "BB. WW. ...",
			"leftwards": "RRBB. GGWW. .....",
			"flipY":     "BW. RG. ...",
			"stretch":   "GGRR. WWBB. .....",
			"turn":      ".BR. .WG. ....",
			"parallax":  "GRGRGRGR WBWBWBWB ........",
			"between":   "WRRBBW WRGBBG",
			"ghost":     "ppBBBB. rr..BB.",
			"hud":       ".RG. .BW. ....",
			"place":     ".RR. .RG. ....",
		} {
			rows := strings.Fields(want)
			if got := blocksOf(shot(t, name), len(rows[0]), len(rows)); got != want {
				t.Errorf("%s is %q; want %q", name, got, want)
			}
		}
		if !strings.Contains(printed, "place 8 4\n") {
			t.Errorf("the program printed %q; want a place of 8 4", printed)
		}
	})

	t.Run("no seam shows", func(t *testing.T) {
		for i := range 240 {
			screen := shot(t, fmt.Sprint("seams-", i))
			if at, found := strayPixel(screen, screen.Bounds(), func(image.Point) color.RGBA { return color.RGBA{G: 255, A: 255} }); found {
				t.Errorf("through camera %d, the pixel at %v is %v", i, at, screen.At(at.X, at.Y))
			}
		}
	})

	t.Run("the window scales by whole pixels", func(t *testing.T) {
		recording := filepath.Join(folder, "play")
		w := d.open("drawing", program, "-record", recording)
		shows := func(window image.Point, scale int) {
			t.Helper()
			eventually(t, fmt.Sprint("a window of ", window), func() bool { return showsCheck(w.screenshot("drawing-window"), window, scale) })
		}
		shows(image.Pt(960, 540), 3)
		w.xdotool("windowsize", w.id, "900", "600")
		shows(image.Pt(900, 600), 2)
		w.xdotool("mousemove", "--window", w.id, "731", "135", "sleep", "0.1", "click", "1")
		eventually(t, "a click on the pixel under the pointer", func() bool { return strings.Contains(w.String(), "click 300 7\n") })
		w.press("f")
		shows(image.Pt(1400, 900), 4)
		w.press("F11")
		shows(image.Pt(900, 600), 2)
		w.press("alt+F4")
		w.endsCleanly(t)

		// The playback asks for fullscreen too.
		w = d.open("drawing", program, "-replay", recording)
		eventually(t, "the playback to ask", func() bool { return strings.Contains(w.String(), "asked\n") })
		w.press("space", "h")
		shows(image.Pt(960, 540), 3)
		w.press("alt+F4")
		w.endsCleanly(t)

		d.env = append(d.env, "SHOW=fullscreen")
		w = d.open("drawing", program)
		shows(image.Pt(1400, 900), 4)
	})
}

func TestPixelArtStaysSharpOnAPhone(t *testing.T) {
	b := runInBrowser(t, build(t, "drawing", "GOOS=js", "GOARCH=wasm"), "-fps", "5")
	shot := func(name string) image.Image {
		data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		must(t, err)
		return decodeShot(t, name, data)
	}
	b.do(chromedp.EmulateViewport(520, 250, chromedp.EmulateScale(3)))
	eventually(t, "a scale of 4, where 4.17 would fit", func() bool { return showsCheck(shot("drawing-landscape"), image.Pt(1560, 750), 4) })
	b.do(chromedp.MouseClickXY(448, 15))
	eventually(t, "a click on the pixel under the pointer", func() bool { return strings.Contains(b.String(), "click 301 7\n") })

	// Of the 3.66 pixels across each of the game's, one at the most is blended with the next.
	b.do(chromedp.EmulateViewport(390, 400, chromedp.EmulateScale(3)))
	eventually(t, "a sharp screen as wide as the phone", func() bool {
		screen, pure := shot("drawing-portrait"), 0
		for x := range 1170 {
			if r, g, _, _ := screen.At(x, 601).RGBA(); max(r, g) == 0xffff {
				pure++
			}
		}
		return screen.Bounds().Dx() == 1170 && pure >= 1170-320 && letterOf(screen.At(0, 601)) != '.'
	})
}

// showsCheck reports whether a window has a size, and in its middle the exact check of pixels.
func showsCheck(window image.Image, size image.Point, scale int) bool {
	screen := image.Rect(0, 0, 320*scale, 180*scale)
	screen = screen.Add(size.Sub(screen.Max).Div(2))
	_, stray := strayPixel(window, window.Bounds(), func(at image.Point) color.RGBA {
		pixel := at.Sub(screen.Min).Div(scale)
		switch {
		case !at.In(screen):
			return color.RGBA{A: 255}
		case (pixel.X+pixel.Y)%2 == 0:
			return color.RGBA{R: 255, A: 255}
		}
		return color.RGBA{G: 255, A: 255}
	})
	return window.Bounds().Size() == size && !stray
}

// BenchmarkLargeLevel compares a tick and a draw of 1,000 by 1,000 tiles with those of one screen.
// Each level has three full layers of 8-pixel tiles, one of them animated, and 20 bouncing balls.
// The two take turns in one window, and their medians are compared.
func BenchmarkLargeLevel(b *testing.B) {
	program, d := build(b, "drawing"), newDesktop(b)
	var small, large, smallDrawn, largeDrawn float64
	for b.Loop() {
		_, err := fmt.Sscan(string(output(b, append(d.env, "SHOW=cost"), program)), &small, &large, &smallDrawn, &largeDrawn)
		must(b, err)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(large, "µs")
	b.ReportMetric(large/small, "ratio")
	b.ReportMetric(largeDrawn, "µs-with-pixels")
	b.ReportMetric(largeDrawn/smallDrawn, "ratio-with-pixels")
}
