//go:build !nographics

package app

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/render"
	"github.com/evenstep/evenstep/app/internal/viewer"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// viewerControls joins the viewer of a playback to the app's clock, sound and window. When
// nil, it does nothing.
type viewerControls struct {
	app    *App
	input  *input.Input
	viewer *viewer.Viewer

	// In device-independent pixels.
	window, viewport motion.Rect
	toWindow         ebiten.GeoM // from the screen

	bar barPainter
}

func newViewer(a *App) *viewerControls {
	v := viewer.New(a.timeline, a.config.Clock.TickRate, cmp.Or(a.speed, 1))
	if isTouchDevice() {
		v.Device = viewer.Touchscreen
	}
	return &viewerControls{app: a, input: evenstep.Must(input.New(viewer.Bindings())), viewer: v}
}

func (v *viewerControls) isPaused() bool { return v != nil && v.viewer.Paused() }

func (v *viewerControls) update(frame evenstep.Frame) error {
	if v == nil || !v.app.started {
		return nil
	}
	a := v.app
	in := v.input.Frame(frame)
	v.viewer.NoteDevice(v.input)
	if err := v.viewer.Update(in, motion.V(v.toWindow.Apply(in.Pointer().X, in.Pointer().Y))); err != nil {
		return err
	}
	a.speed = v.viewer.Speed()
	if a.media.audio.Paused != v.isPaused() {
		a.media.audio.Paused = v.isPaused()
		a.media.endTick()
	}
	return nil
}

// viewportIn returns the part of a window that the bar leaves for the picture.
func (v *viewerControls) viewportIn(window motion.Rect) motion.Rect {
	v.window = window
	v.viewport = v.viewer.Viewport(window)
	return v.viewport
}

// drawWindow draws the game's hints and the bar. Place is from the screen to the window's pixels.
func (v *viewerControls) drawWindow(window ebiten.FinalScreen, place ebiten.GeoM) {
	canvas := &v.app.media.canvas
	density := float64(window.Bounds().Dx()) / v.window.Size().X
	v.toWindow = place
	v.toWindow.Scale(1/density, 1/density)

	above, bar := window.Bounds(), window.Bounds()
	above.Max.Y = int(math.Round(max(v.viewport.Max.Y*density, 1)))
	bar.Min.Y = above.Max.Y
	canvas.drawWindow(partOfWindow{window, above}, place)
	if !v.app.started || bar.Empty() {
		return
	}
	v.bar.begin(canvas.renderer, bar, density)
	v.viewer.Draw(&v.bar)
	var op ebiten.DrawImageOptions
	op.GeoM.Translate(0, float64(bar.Min.Y))
	window.DrawImage(v.bar.layer, &op)
}

// partOfWindow is a window that gives other bounds, so that what is laid out in it keeps to those.
type partOfWindow struct {
	ebiten.FinalScreen
	bounds image.Rectangle
}

func (p partOfWindow) Bounds() image.Rectangle { return p.bounds }

// barPainter takes device-independent pixels, and draws at the window's own resolution. It
// writes in the built-in font, since a game's own may lack some letters.
type barPainter struct {
	renderer *render.Renderer
	layer    *ebiten.Image // whose bounds are the bar's, in the window's pixels
	density  float64
}

func (p *barPainter) begin(renderer *render.Renderer, area image.Rectangle, density float64) {
	p.renderer = renderer
	p.density = density
	if p.layer != nil && p.layer.Bounds() == area {
		return
	}
	if p.layer != nil {
		p.layer.Deallocate()
	}
	p.layer = ebiten.NewImageWithOptions(area, nil)
}

func (p *barPainter) Rect(area motion.Rect, ink color.RGBA) {
	p.renderer.Rect(p.layer, motion.Rect{Min: area.Min.Scale(p.density), Max: area.Max.Scale(p.density)}, ink)
}

func (p *barPainter) Text(line string, center motion.Vec, size float64, ink color.RGBA) {
	render.Text(p.layer, p.renderer.BuiltInFont(size*p.density), line, center.Scale(p.density), ui.AlignCenter, ink)
}
