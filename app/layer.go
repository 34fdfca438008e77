//go:build !nographics

package app

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/app/internal/enlarge"
	"github.com/evenstep/evenstep/app/internal/touch"
	"github.com/evenstep/evenstep/motion"
)

// layer is an image over the whole window, for what may lie outside the screen.
type layer struct {
	image *ebiten.Image
	grid  enlarge.Grid
	drawn bool // since it was last shown
}

// paint clears the layer, and calls draw with the canvas turned to it.
func (l *layer) paint(c *Canvas, g enlarge.Grid, draw func()) {
	size := image.Pt(max(int(math.Ceil(g.Size().X)), 1), max(int(math.Ceil(g.Size().Y)), 1))
	if l.image != nil && l.image.Bounds().Size() != size {
		l.image.Deallocate()
		l.image = nil
	}
	if l.image == nil {
		l.image = ebiten.NewImage(size.X, size.Y)
	}
	l.image.Clear()
	l.grid = g
	l.drawn = true

	screen := c.Screen
	defer func() { c.Screen = screen }()
	c.Screen = l.image
	draw()
}

// show puts what was painted in this frame on the window.
func (l *layer) show(window ebiten.FinalScreen, op ebiten.DrawImageOptions) {
	if !l.drawn {
		return
	}
	l.drawn = false
	place := op.GeoM
	op.GeoM.Reset()
	op.GeoM.Scale(l.grid.Scale(), l.grid.Scale())
	op.GeoM.Translate(l.grid.Window.Min.X, l.grid.Window.Min.Y)
	op.GeoM.Concat(place)
	window.DrawImage(l.image, &op)
}

// drawWindow draws the layers, and notes the window's shape. Place is from the screen to the window.
func (c *Canvas) drawWindow(window ebiten.FinalScreen, place ebiten.GeoM) {
	a := c.app
	if a == nil || !place.IsInvertible() {
		return
	}
	if measured := measureWindow(window.Bounds().Size(), place, a.screenSize()); measured != a.touch.window {
		a.touch.window = measured
		a.menu.display = c.menuDisplay() // now, since the next tick's fingers are in the new coordinates
	}
	op := ebiten.DrawImageOptions{GeoM: place, Filter: ebiten.FilterLinear}
	if a.config.PixelArt {
		op.Filter = ebiten.FilterPixelated
	}
	c.paintTouchControls()
	c.touchLayer.show(window, op)

	op.ColorScale.ScaleAlpha(float32(a.media.transition.revealed()))
	c.menuLayer.show(window, op)
	c.hints.layer.show(window, op)
}

func measureWindow(pixels image.Point, place ebiten.GeoM, screen motion.Vec) touch.Window {
	zoom := place.Element(0, 0)
	if size := windowSize(); size.X > 0 {
		zoom *= size.X / float64(pixels.X)
	} else if monitor := ebiten.Monitor(); monitor != nil {
		zoom /= monitor.DeviceScaleFactor()
	}
	place.Invert()
	area := motion.Rect{Min: motion.V(place.Apply(0, 0)), Max: motion.V(place.Apply(float64(pixels.X), float64(pixels.Y)))}
	return touch.NewWindow(area, screen, zoom)
}
