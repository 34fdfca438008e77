package main

import (
	"image"
	"image/color"
	"math"
	"strings"
)

// rgb is a colour as 0xRRGGBB. Zero is clear.
type rgb uint32

// shadow stands for a colour that is partly clear.
const shadow rgb = 0x010101

func (c rgb) nrgba() color.NRGBA {
	switch c {
	case 0:
		return color.NRGBA{}
	case shadow:
		return color.NRGBA{16, 10, 30, 90}
	}
	return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255}
}

// mix returns the colour that is a share of the way to another.
func (c rgb) mix(other rgb, share float64) rgb {
	channel := func(shift int) rgb {
		from, to := float64(c>>shift&0xff), float64(other>>shift&0xff)
		return rgb(from+(to-from)*share) << shift
	}
	return channel(16) | channel(8) | channel(0)
}

// pixels is pixel art: the colour at each place.
type pixels func(x, y int) rgb

// fromText makes pixels of rows of letters, each of which is a key of the palette.
func fromText(palette map[byte]rgb, text string) pixels {
	rows := strings.Fields(text)
	return func(x, y int) rgb {
		if y < 0 || y >= len(rows) || x < 0 || x >= len(rows[y]) {
			return 0
		}
		return palette[rows[y][x]]
	}
}

func (p pixels) moved(dx, dy int) pixels { return func(x, y int) rgb { return p(x-dx, y-dy) } }

// mirrored flips a square of 16 from left to right.
func (p pixels) mirrored() pixels { return func(x, y int) rgb { return p(15-x, y) } }

// where is clear at each place that fails a test.
func (p pixels) where(test func(x, y int) bool) pixels {
	return func(x, y int) rgb {
		if test(x, y) {
			return p(x, y)
		}
		return 0
	}
}

func (p pixels) outlined(ink rgb) pixels {
	return func(x, y int) rgb {
		if p(x, y) == 0 && p(x-1, y)|p(x+1, y)|p(x, y-1)|p(x, y+1) != 0 {
			return ink
		}
		return p(x, y)
	}
}

// stacked draws each layer over those before it.
func stacked(layers ...pixels) pixels {
	return func(x, y int) (top rgb) {
		for _, layer := range layers {
			if c := layer(x, y); c != 0 {
				top = c
			}
		}
		return top
	}
}

// ball is an ellipse that is lit from the top left. Its shades go from dark to light.
func ball(centreX, centreY, radiusX, radiusY float64, shades ...rgb) pixels {
	return func(x, y int) rgb {
		dx, dy := (float64(x)+0.5-centreX)/radiusX, (float64(y)+0.5-centreY)/radiusY
		if math.Hypot(dx, dy) > 1 {
			return 0
		}
		light := 1 - math.Hypot(dx+0.35, dy+0.5)/1.7
		return shades[int(light*0.999*float64(len(shades)))]
	}
}

// dithered picks from a list of shades by a share from 0 to 1, with a pattern where two meet.
func dithered(x, y int, share float64, shades ...rgb) rgb {
	threshold := [2][2]float64{{0.35, 0.55}, {0.65, 0.45}}[y&1][x&1]
	return shades[min(max(int(share*float64(len(shades)-1)+threshold), 0), len(shades)-1)]
}

// speckle returns a fixed random number from 0 to 1 for a place.
func speckle(x, y int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float64((h^h>>13)*0x297a2d39>>8) / (1 << 24)
}

func (p pixels) paint(img *image.NRGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			img.SetNRGBA(x, y, p(x, y).nrgba())
		}
	}
}

// pixelSheet returns a PNG file of frames of one size, along rows.
func pixelSheet(width, height, columns int, frames ...pixels) []byte {
	rows := (len(frames) + columns - 1) / columns
	img := image.NewNRGBA(image.Rect(0, 0, width*columns, height*rows))
	for i, frame := range frames {
		corner := image.Pt(i%columns*width, i/columns*height)
		frame.moved(corner.X, corner.Y).paint(img, image.Rect(0, 0, width, height).Add(corner))
	}
	return encodePNG(img)
}
