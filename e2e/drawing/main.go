// Command drawing shows what package app can draw. The variable SHOW says what to do:
//
//	shots        write a PNG of each scene in the variable FOLDER
//	cost         print what a tick and a draw cost, for a small level and a large one
//	(none)       show a check of single pixels, and print where it is clicked
//	fullscreen   the same, in fullscreen
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
	"testing/fstest"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/world"
)

func main() {
	config := app.Config{
		Title: "drawing", Width: 320, Height: 180, PixelArt: true, WholePixels: true,
		Assets: fstest.MapFS{"sheet.png": pngOf(sheet()), "check.png": pngOf(check())}, Preload: []string{"sheet.png", "check.png"},
		Sheets:    map[string]image.Point{"sheet.png": {8, 8}},
		SheetGaps: map[string]app.SheetGap{"sheet.png": {Margin: 1, Spacing: 2}},
		Bindings:  input.Bindings{"fullscreen": {input.KeyF}},
		Warn:      func(err error) { log.Fatal(err) },
	}
	config.NoReportButton = true // in a page it would lie over the pixels that are compared
	switch os.Getenv("SHOW") {
	case "shots":
		app.Main(config, &gallery{folder: os.Getenv("FOLDER")})
	case "cost":
		config.NoVsync = true
		app.Main(config, new(contest))
	default:
		config.FPS, config.Fullscreen = 30, os.Getenv("SHOW") == "fullscreen"
		app.Main(config, new(pixels))
	}
}

// sheet has three frames of 8 pixels, with magenta round each. The first is green. The second
// has quarters of red, green, blue and white, along its rows. The third is red above and blue below.
func sheet() image.Image {
	red, green, blue, white := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}, color.RGBA{255, 255, 255, 255}
	quarters := [][4]color.RGBA{{green, green, green, green}, {red, green, blue, white}, {red, red, blue, blue}}
	img := image.NewRGBA(image.Rect(0, 0, 30, 10))
	for y := range 10 {
		for x := range 30 {
			img.SetRGBA(x, y, color.RGBA{255, 0, 255, 255})
			if inX, inY := x%10-1, y-1; image.Pt(inX, inY).In(image.Rect(0, 0, 8, 8)) {
				img.SetRGBA(x, y, quarters[x/10][inY/4*2+inX/4])
			}
		}
	}
	return img
}

// regionOf returns where a frame is on the sheet.
func regionOf(frame int) image.Rectangle { return image.Rect(1, 1, 9, 9).Add(image.Pt(10*frame, 0)) }

// check is 2 by 2 pixels, red and green.
func check() image.Image {
	palette := color.Palette{color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}}
	return &image.Paletted{Pix: []uint8{0, 1, 1, 0}, Stride: 2, Rect: image.Rect(0, 0, 2, 2), Palette: palette}
}

func pngOf(img image.Image) *fstest.MapFile {
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		log.Fatal(err)
	}
	return &fstest.MapFile{Data: data.Bytes()}
}

func spawn(s *app.Scene, e world.Entity) world.ID { return evenstep.Must(s.World.Spawn(e)) }
