package ebitenloop

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/motion"
)

// windowSize returns the size at which the window opens, in device-independent pixels.
// Density is the number of the monitor's pixels across each of those.
func (c *Config) windowSize(density float64) (width, height int) {
	scale := float64(max(c.WindowScale, 1))
	if c.WholePixels {
		scale = max(math.Round(scale*density), 1) / density
	}
	return int(math.Ceil(float64(c.Width) * scale)), int(math.Ceil(float64(c.Height) * scale))
}

// monitorDensity is for before the window opens. In a frame it would wait for the main thread,
// which the cap holds, so there a density is the window's pixels over the width that Layout got.
func monitorDensity() float64 {
	if monitor := ebiten.Monitor(); monitor != nil && monitor.DeviceScaleFactor() > 0 {
		return monitor.DeviceScaleFactor()
	}
	return 1
}

// DrawFinalScreen scales the screen to the window. Fitted is Ebitengine's way to do that.
func (r *runner) DrawFinalScreen(window ebiten.FinalScreen, screen *ebiten.Image, fitted ebiten.GeoM) {
	place := r.placeScreen(window.Bounds().Size(), fitted)
	r.loop.devices.correction = pointerCorrection(fitted, place)
	ebiten.DefaultDrawFinalScreen(window, screen, place)
	if r.drawWindow != nil {
		r.drawWindow(window, place)
	}
}

// placeScreen returns the transform from the screen to a window of that many pixels.
func (r *runner) placeScreen(pixels image.Point, fitted ebiten.GeoM) ebiten.GeoM {
	config := &r.loop.config
	size := motion.V(float64(config.Width), float64(config.Height))
	density := float64(pixels.X) / r.outsideWidth
	place := fitted
	if r.viewport != nil && density > 0 {
		window := motion.Rect{Max: motion.V(float64(pixels.X)/density, float64(pixels.Y)/density)}
		if view := r.viewport(window); view != window && view.Size().X > 0 && view.Size().Y > 0 {
			place = fitInto(motion.Rect{Min: view.Min.Scale(density), Max: view.Max.Scale(density)}, size)
		}
	}
	if config.WholePixels {
		return placePixelArt(place, size, density)
	}
	return place
}

// fitInto centres a screen in an area, as large as fits, with its corner on a pixel.
func fitInto(area motion.Rect, size motion.Vec) ebiten.GeoM {
	scale := min(area.Size().X/size.X, area.Size().Y/size.Y)
	return centreOn(area.Center(), size, scale)
}

func centreOn(centre, size motion.Vec, scale float64) ebiten.GeoM {
	corner := centre.Sub(size.Scale(scale / 2))
	var place ebiten.GeoM
	place.Scale(scale, scale)
	place.Translate(math.Round(corner.X), math.Round(corner.Y))
	return place
}

// placePixelArt returns fitted at the whole scale below its own, about the same centre.
//
// On a dense display such as a phone's, pixels that differ in width by one cannot be told
// apart. There it leaves fitted as it is if the whole scale is much smaller. Ebitengine then
// blends only the one pixel at each edge, so the art stays sharp.
func placePixelArt(fitted ebiten.GeoM, size motion.Vec, density float64) ebiten.GeoM {
	const dense, leastShare = 1.4, 0.9
	scale := fitted.Element(0, 0)
	whole := math.Floor(scale)
	if whole < 1 || density >= dense && whole < leastShare*scale {
		return fitted
	}
	return centreOn(motion.V(fitted.Apply(size.X/2, size.Y/2)), size, whole)
}

// pointerCorrection takes a point that Ebitengine reports, for a screen that it takes to be
// fitted, to the point of a screen that is drawn at another place.
func pointerCorrection(fitted, place ebiten.GeoM) ebiten.GeoM {
	if place == fitted || !place.IsInvertible() {
		return ebiten.GeoM{}
	}
	place.Invert()
	fitted.Concat(place)
	return fitted
}
