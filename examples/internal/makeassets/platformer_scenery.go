package main

import "math"

// The backgrounds repeat sideways.
const sceneryWidth, sceneryHeight = 320, 200

// ridge returns the height of a skyline at x. It is a sum of waves, which are pointed if sharp.
func ridge(x, seed int, sharp bool) (height float64) {
	for i, waves := range []float64{2, 3, 7, 16} {
		phase := waves*float64(x)/sceneryWidth + speckle(seed, i)
		wave := math.Sin(2 * math.Pi * phase)
		if sharp {
			wave = 4*math.Abs(phase-math.Round(phase)) - 1
		}
		height += wave / waves
	}
	return height
}

func (b biome) horizon() rgb { return b.sky[len(b.sky)-1] }

func (b biome) gradient(x, y int) rgb {
	var shades []rgb
	for i, shade := range b.sky[1:] {
		shades = append(shades, b.sky[i], b.sky[i].mix(shade, 0.5))
	}
	return dithered(x, y, float64(y)/140, append(shades, b.horizon())...)
}

func stars(x, y int) rgb {
	if chance := speckle(x, y); chance < 0.004*(1-float64(y)/100) {
		return rgb(0x8f8fd0).mix(0xffffff, speckle(y, x))
	}
	return 0
}

func clouds(light, shadow rgb) pixels {
	var puffs []pixels
	for _, cloud := range [][3]float64{{40, 44, 1}, {150, 26, 0.7}, {235, 62, 1.2}} {
		for i, radius := range []float64{7, 12, 15, 10, 6} {
			puff := ball(cloud[0]+cloud[2]*12*float64(i), cloud[1], cloud[2]*radius*1.2, cloud[2]*radius, shadow, shadow, light, light, light)
			puffs = append(puffs, puff.where(func(_, y int) bool { return float64(y) <= cloud[1] }))
		}
	}
	return stacked(puffs...)
}

// mountains are lit from the left, with snow on top and haze at the foot.
func (b biome) mountains(snow rgb) pixels {
	return func(x, y int) rgb {
		top := func(x int) float64 { return 98 - 40*ridge(x, 3, true) }
		if float64(y) < top(x) {
			return 0
		}
		rock := b.far
		if float64(y) < 84+9*ridge(4*x, 5, true) {
			rock = snow
		}
		if across := x + int(0.4*(float64(y)-top(x))); top(across+6) > top(across-6) {
			rock = rock.mix(b.sky[0], 0.22)
		}
		return dithered(x, y, float64(y-105)/55, rock, rock.mix(b.horizon(), 0.25), b.far.mix(b.horizon(), 0.5))
	}
}

// forest is a line of hills with fir trees on it.
func forest(shade rgb, level float64, seed int) pixels {
	return func(x, y int) rgb {
		for tree := x/8 - 1; tree <= x/8+1; tree++ {
			chance := speckle((tree+sceneryWidth)%(sceneryWidth/8), seed)
			below := float64(y) - (level - 12*ridge(8*tree, seed, false) - 10 - 14*chance)
			if chance > 0.3 && math.Abs(float64(x-8*tree-4)) < 0.22*below+0.35*math.Mod(below, 5) && below > 0 {
				return shade
			}
		}
		if float64(y) > level-12*ridge(x, seed, false) {
			return shade
		}
		return 0
	}
}

// cavern is rock that hangs from above and rises from below, leaving a gap.
func cavern(shade rgb, gap float64, seed int) pixels {
	return func(x, y int) rgb {
		reach := gap + 22*ridge(x, seed, false) + 26*ridge(5*x, seed+y/100, true)
		if beyond := math.Abs(float64(y)-100) - reach; beyond > 0 {
			return dithered(x, y, 1-beyond/4, shade, shade.mix(0x6fe3e0, 0.08))
		}
		return 0
	}
}

// tree is 48 by 64.
func (b biome) tree() pixels {
	layers := []pixels{func(x, y int) rgb {
		if across := math.Abs(float64(x) - 23.5); y > 30 && across < 3+max(float64(y-58), 0)/2 {
			return b.earth[2-min(max(x-23, 0), 1)]
		}
		return 0
	}}
	for _, crown := range [][3]float64{{24, 14, 12}, {13, 24, 10}, {35, 24, 10}, {17, 34, 9}, {32, 35, 9}, {24, 26, 10}} {
		leaves := ball(crown[0], crown[1], crown[2]+1, crown[2], b.leaves[:]...)
		layers = append(layers, func(x, y int) rgb { return leaves(x+int(2*speckle(x/2, y/2)), y+int(2*speckle(y/2, x/2))) })
	}
	return stacked(layers...).outlined(b.leaves[0].mix(outline, 0.5))
}

// crystals is 48 by 64.
func (b biome) crystals() pixels {
	var shards []pixels
	for _, shard := range [][3]float64{{16, 42, -0.35}, {32, 46, 0.45}, {24, 28, 0.05}} {
		shards = append(shards, pixels(func(x, y int) rgb {
			across := float64(x) - shard[0] - shard[2]*float64(64-y)
			if math.Abs(across) > min(4.5, 0.7*(float64(y)-shard[1])) {
				return 0
			}
			return b.leaves[2-int(math.Round(across/4))]
		}).outlined(b.leaves[0]))
	}
	return stacked(shards...)
}

// platformerImages returns the images of the three levels, and those that they share.
func platformerImages() map[string][]byte {
	meadow := biome{
		earth: [4]rgb{0x3d2a3f, 0x553849, 0x7f5250, 0xb07a58}, cap: [4]rgb{0x1f5a4c, 0x38975a, 0x67c656, 0xb6ea6c},
		leaves: [4]rgb{0x246657, 0x348c5c, 0x58b45c, 0x9ad868}, water: [4]rgb{0x2a6cb8, 0x3490d4, 0x52bce8, 0xeafaff},
		sky: []rgb{0x4a9be8, 0x74c0f2, 0xa6e0f5, 0xe2f6e6}, far: 0x86aedc, near: 0x5ba3a0,
	}
	cave := biome{
		earth: [4]rgb{0x161327, 0x262142, 0x433a6b, 0x6a5f9c}, cap: [4]rgb{0x173f55, 0x1f7080, 0x2fa8a0, 0x7fe8c8},
		leaves: [4]rgb{0x3c2a70, 0x6a44b0, 0xa070e8, 0xe0b8ff}, water: [4]rgb{0xb8323c, 0xe8602c, 0xffa030, 0xfff0a0},
		sky: []rgb{0x1c2a4a, 0x24466a, 0x2e6480, 0x24466a}, far: 0x203658, near: 0x1b2442,
	}
	peak := biome{
		earth: [4]rgb{0x221f3d, 0x332f55, 0x514b7c, 0x7c74a8}, cap: [4]rgb{0x4a4f90, 0xa8b4e8, 0xdde4ff, 0xffffff},
		leaves: [4]rgb{0x5a5c9c, 0x8890cc, 0xbcc6f0, 0xf4f0ff}, water: [4]rgb{0x2c3c80, 0x4460a8, 0x70a0d8, 0xeafaff},
		sky: []rgb{0x1e1a4a, 0x4c2f74, 0xa84c84, 0xf08878, 0xffc890}, far: 0x7a4c8c, near: 0x4a3670,
	}
	scenery := func(p pixels) []byte { return pixelSheet(sceneryWidth, sceneryHeight, 1, p) }
	woods := func(b biome) []byte {
		return scenery(stacked(forest(b.near.mix(b.horizon(), 0.3), 140, 1), forest(b.near, 165, 2)))
	}
	return map[string][]byte{
		"sprites.png": platformerSprites(), "lift.png": lift(),

		"meadow.png": meadow.terrain(), "meadow-tree.png": pixelSheet(48, 64, 1, meadow.tree()),
		"meadow-sky.png":  scenery(stacked(meadow.gradient, ball(262, 34, 15, 15, 0xd0ecf0), ball(262, 34, 12, 12, 0xfffbe0))),
		"meadow-far.png":  scenery(stacked(clouds(0xffffff, 0xd4eafc), meadow.mountains(0xf0f8ff))),
		"meadow-near.png": woods(meadow),

		"cave.png": cave.terrain(), "cave-tree.png": pixelSheet(48, 64, 1, cave.crystals()),
		"cave-sky.png": scenery(cave.gradient), "cave-far.png": scenery(cavern(cave.far, 26, 4)), "cave-near.png": scenery(cavern(cave.near, 58, 9)),

		"peak.png": peak.terrain(), "peak-tree.png": pixelSheet(48, 64, 1, peak.tree()),
		"peak-sky.png":  scenery(stacked(peak.gradient, stars, ball(70, 40, 11, 11, 0xd8c8e8, 0xfff4e0, 0xfff4e0))),
		"peak-far.png":  scenery(peak.mountains(0xffd0c8)),
		"peak-near.png": woods(peak),
	}
}
