//go:build !nographics

package app

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/app/internal/touch"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// touchPainter draws the touch controls on the window, since they may lie outside the screen.
type touchPainter struct {
	canvas *Canvas
	layer  *ebiten.Image // covers the window, in the screen's pixels
	origin motion.Vec    // the layer's top left, in the screen's coordinates
}

// draw also tells the controls of the window's shape. Place is from the screen to the window.
func (p *touchPainter) draw(window ebiten.FinalScreen, place ebiten.GeoM) {
	a := p.canvas.app
	if a == nil || len(a.touch.layout.Keys) == 0 || !place.IsInvertible() {
		return
	}
	t := &a.touch
	t.window = measureWindow(window.Bounds().Size(), place, a.screenSize())
	if t.bound == (touch.Window{}) || !p.canvas.Touchscreen() {
		return
	}
	p.clearLayer(t.window.Area)
	t.layout.Draw(p, func(action input.Action) bool { return a.rewinder.value(action) > 0 })

	var op ebiten.DrawImageOptions
	op.GeoM.Translate(p.origin.X, p.origin.Y)
	op.GeoM.Concat(place)
	op.Filter = ebiten.FilterLinear
	if a.config.PixelArt {
		op.Filter = ebiten.FilterPixelated
	}
	window.DrawImage(p.layer, &op)
}

func measureWindow(pixels image.Point, place ebiten.GeoM, screen motion.Vec) touch.Window {
	zoom := 1.0
	if size := windowSize(); size.X > 0 {
		zoom = place.Element(0, 0) * size.X / float64(pixels.X)
	}
	place.Invert()
	area := motion.Rect{Min: motion.V(place.Apply(0, 0)), Max: motion.V(place.Apply(float64(pixels.X), float64(pixels.Y)))}
	return touch.NewWindow(area, screen, zoom)
}

func (p *touchPainter) clearLayer(area motion.Rect) {
	p.origin = area.Min
	size := image.Pt(int(area.Size().X), int(area.Size().Y))
	if p.layer != nil && p.layer.Bounds().Size() == size {
		p.layer.Clear()
		return
	}
	if p.layer != nil {
		p.layer.Deallocate()
	}
	p.layer = ebiten.NewImage(size.X, size.Y)
}

func (p *touchPainter) Rect(area motion.Rect, ink color.RGBA) {
	p.canvas.renderer.Rect(p.layer, motion.Rect{Min: area.Min.Sub(p.origin), Max: area.Max.Sub(p.origin)}, ink)
}

func (p *touchPainter) Text(line string, center motion.Vec, size float64, ink color.RGBA) {
	onLayer := Canvas{Screen: p.layer, renderer: p.canvas.renderer}
	onLayer.Text(line, center.Sub(p.origin), size, ink)
}
