package main

import (
	"fmt"
	"image/color"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/detmath"
	"github.com/evenstep/evenstep/motion"
)

const column = 16 // pixels between the terrain's points

type terrain struct {
	heights [width/column + 1]float64 // of the ground, as Y
	pads    [3]pad                    // the first is the widest, and the ship starts above it
	image   *ebiten.Image
}

type pad struct {
	left, right, y float64
	worth          int
}

func newTerrain(random *rand.Rand) terrain {
	var t terrain
	phase := float64(6 * random.Float64())
	for i := range t.heights {
		ridge := float64(55 * detmath.Sin(phase+float64(0.45*float64(i))))
		t.heights[i] = ridge + motion.Lerp(350.0, 395, random.Float64())
	}
	third := len(t.heights) / 3
	for i, place := range random.Perm(3) {
		columns := 5 - i
		first := place*third + 1 + random.IntN(third-columns-1)
		y := []float64{430, t.heights[first], t.heights[first] + 10}[i]
		for c := first; c <= first+columns; c++ {
			t.heights[c] = y
		}
		t.pads[i] = pad{float64(first * column), float64((first + columns) * column), y, 1 + 2*i}
	}
	return t
}

// groundAt goes on level beyond the screen's sides.
func (t *terrain) groundAt(x float64) float64 {
	x = min(max(x, 0), width-1e-6)
	i := int(x) / column
	return motion.Lerp(t.heights[i], t.heights[i+1], (x-float64(i*column))/column)
}

func (t *terrain) draw(c *app.Canvas) {
	if t.image == nil {
		t.image = ebiten.NewImage(width, height)
		var outline vector.Path
		outline.MoveTo(-4, height+4)
		for i, y := range t.heights {
			outline.LineTo(float32(i*column), float32(y))
		}
		outline.LineTo(width+4, height+4)
		fill, edge := vector.DrawPathOptions{AntiAlias: true}, vector.DrawPathOptions{AntiAlias: true}
		fill.ColorScale.ScaleWithColor(color.RGBA{44, 50, 72, 255})
		edge.ColorScale.ScaleWithColor(color.RGBA{135, 146, 173, 255})
		vector.FillPath(t.image, &outline, nil, &fill)
		vector.StrokePath(t.image, &outline, &vector.StrokeOptions{Width: 2, LineJoin: vector.LineJoinRound}, &edge)
	}
	c.Screen.DrawImage(t.image, nil)
	for _, p := range t.pads {
		c.Rect(motion.Rect{Min: motion.V(p.left, p.y-1), Max: motion.V(p.right, p.y+4)}, green())
		c.Text(fmt.Sprint("×", p.worth), motion.V((p.left+p.right)/2, p.y+20), gaugeText, green())
	}
}

func green() color.RGBA { return color.RGBA{78, 222, 170, 255} }
func red() color.RGBA   { return color.RGBA{255, 107, 107, 255} }
func grey() color.RGBA  { return color.RGBA{160, 170, 195, 255} }
func night() color.RGBA { return color.RGBA{10, 13, 24, 255} }
