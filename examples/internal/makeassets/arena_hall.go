package main

import (
	"image"
	"image/color"
	"math"
)

func hallImages() map[string][]byte {
	return map[string][]byte{"hall.png": hallTiles(), "pillar.png": pillar(), "seal.png": seal(), "light.png": torchlight()}
}

// flagstone is one of the floor's tiles. A higher number is more worn.
func flagstone(number int) pixels {
	base := []rgb{0x4c4a6c, 0x484666, 0x504e70, 0x484a66}[number]
	crack := fromText(map[byte]rgb{'#': 0x383452, 'm': 0x46706a, 'M': 0x568878},
		[]string{`.`, `.`, `#..... .#.... .##... ...#.. ...#.# ....#.`, `..m.... .mMm..m mMmm... .m...m.`}[number]).moved(4+number, 5)
	return stacked(func(x, y int) rgb {
		switch {
		case x == 15 || y == 15:
			return 0x3a3756
		case x == 0 || y == 0:
			return base.mix(0xffffff, 0.05)
		case speckle(x+16*number, y) < 0.07:
			return base.mix(outline, 0.15)
		}
		return base
	}, crack)
}

func bricks(x, y int) rgb {
	column := x + 4*(y/4%2)
	if y%4 == 3 || column%8 == 7 {
		return 0x383050
	}
	shade := rgb(0x7c7098).mix(0x4c4268, float64(y)/20+speckle(column/8%2, y/4)/4)
	if y%4 == 0 {
		return shade.mix(0xffffff, 0.1)
	}
	return shade
}

// wallTop is a wall from above. Its rim is where the distance from the floor is small.
func wallTop(distance func(x, y int) int) pixels {
	return func(x, y int) rgb {
		if d := distance(x, y); d < 5 {
			return []rgb{outline, 0x9488b0, 0x7c7098, 0x5c5078, 0x14101f}[d]
		}
		return 0x1c162b
	}
}

// hallTiles is the sheet that hall.tsx describes.
func hallTiles() []byte {
	underWall := func(x, y int) rgb { return flagstone(0)(x, y).mix(outline, max(0.5-float64(y/2)/7, 0)) }
	banner := sprite(`YyyyyyyyyY .rrrrrrrR. .rrryrrrR. .rryyyrrR. .rryyyrrR. .rrryrrrR. .rrYYYrrR. .rrrrrrrR. .rrrrrrrR. .rrR.rrrR. .rR...rrR. .R.....R..`)
	torch := func(flame string) pixels {
		return stacked(bricks, sprite(`GggG .TT. .TT. .nn.`).moved(6, 9).outlined(outline), sprite(flame).moved(5, 2))
	}
	holes := ball(8, 8, 5.5, 4.5, 0x1c162b).where(func(x, _ int) bool { return x%3 != 0 })
	grate := stacked(flagstone(1), ball(8, 8, 7, 6, 0x383452, 0x686488), holes)
	return pixelSheet(16, 16, 8,
		flagstone(0), flagstone(1), flagstone(2), flagstone(3), underWall, grate, bricks, stacked(bricks, banner.moved(3, 1).outlined(outline)),
		torch(`..o... ..oo.. .oyo.. .oyyo. oywyo. oywwyo .oyyo.`), torch(`...o.. o..o.. ..oyo. .oyyo. .oywyo oywwyo .oyyo.`),
		wallTop(func(_, y int) int { return 16 - y }), wallTop(func(_, y int) int { return y }),
		wallTop(func(x, _ int) int { return 15 - x }), wallTop(func(x, _ int) int { return x }),
		wallTop(func(x, y int) int { return max(15-x, 16-y) }), wallTop(func(x, y int) int { return max(15-x, y) }),
	)
}

func pillar() []byte {
	stone := []rgb{0x4c4268, 0x6c608c, 0x9488b0, 0xb8b0d0}
	shaft := func(x, y int) rgb {
		if x < 4 || x > 15 || y < 6 || y > 24 {
			return 0
		}
		return stone[[]int{2, 3, 2, 3, 2, 1, 2, 1, 1, 0, 1, 0}[x-4]]
	}
	column := stacked(ball(10, 26, 8, 5, stone[0]), ball(10, 24.5, 8, 4.5, stone[:3]...), shaft, ball(10, 7, 8, 4, stone[0]), ball(10, 5, 8, 4, stone[1:]...))
	return pixelSheet(20, 32, 1, column.outlined(outline))
}

// seal is a sun that is inlaid in the floor.
func seal() []byte {
	return pixelSheet(80, 64, 1, func(x, y int) rgb {
		dx, dy := float64(x)-39.5, (float64(y)-31.5)*1.25
		radius, ray := math.Hypot(dx, dy), math.Abs(math.Mod(math.Atan2(dy, dx)*4/math.Pi+8, 1)-0.5)
		switch {
		case radius > 39:
			return 0
		case radius > 37.5 || math.Abs(radius-10.5) < 1:
			return 0x383452
		case math.Abs(radius-34) < 1 || radius < 10+40*ray:
			return 0x74686c
		}
		return 0x444062
	})
}

// torchlight lies over the hall: it is warm at the torches, and dark in the corners.
func torchlight() []byte {
	img := image.NewNRGBA(image.Rect(0, 0, 320, 208))
	for y := range 208 {
		for x := range 320 {
			warmth := 0.0
			for _, torchX := range []float64{56, 136, 184, 264} {
				warmth += max(1-math.Hypot(float64(x)-torchX, 1.2*float64(y-24))/44, 0)
			}
			gloom := max(math.Hypot(float64(x-160)/160, float64(y-100)/110)-0.6, 0)
			ink := color.NRGBA{14, 8, 36, 14 * uint8(gloom*9)}
			if level := uint8(warmth * 5); level > 0 {
				ink = color.NRGBA{255, 170, 80, 13 * level}
			}
			img.SetNRGBA(x, y, ink)
		}
	}
	return encodePNG(img)
}
