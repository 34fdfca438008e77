package ebitenloop

import (
	"image"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/motion"
)

func TestAPixelArtWindowIsAWholeMultipleOnTheMonitor(t *testing.T) {
	for _, c := range []struct {
		config  Config
		density float64
		want    image.Point
	}{
		{Config{}, 1.25, image.Pt(320, 180)},
		{Config{WindowScale: 3}, 1.25, image.Pt(960, 540)},
		{Config{WindowScale: 3, WholePixels: true}, 2, image.Pt(960, 540)},
		{Config{WindowScale: 3, WholePixels: true}, 1.25, image.Pt(1024, 576)}, // 1,280 by 720 on the monitor
	} {
		c.config.Width, c.config.Height = 320, 180
		if got := image.Pt(c.config.windowSize(c.density)); got != c.want {
			t.Errorf("at a scale of %d and a density of %v the window is %v; want %v", c.config.WindowScale, c.density, got, c.want)
		}
	}
}

func TestPixelArtIsScaledByWholePixelsAndThePointerFollows(t *testing.T) {
	size := motion.V(320, 180)
	for name, c := range map[string]struct {
		window         motion.Vec
		density, scale float64
	}{
		"an exact window":     {motion.V(960, 540), 1, 3},
		"a resized window":    {motion.V(901, 601), 1, 2},
		"too small a window":  {motion.V(160, 300), 1, 0.5},
		"a phone on its side": {motion.V(2532, 1170), 3, 6},
		"an upright phone":    {motion.V(1170, 2532), 3, 1170.0 / 320},
	} {
		scale := min(c.window.X/size.X, c.window.Y/size.Y)
		var fitted ebiten.GeoM
		fitted.Scale(scale, scale)
		fitted.Translate((c.window.X-size.X*scale)/2, (c.window.Y-size.Y*scale)/2)
		place := placePixelArt(fitted, size, c.density)
		centre, corner := motion.V(place.Apply(160, 90)), motion.V(place.Apply(0, 0))
		if place.Element(0, 0) != c.scale || centre.Dist(c.window.Scale(0.5)) > 1 {
			t.Errorf("%s: the screen is at %v; want it centred at a scale of %v", name, &place, c.scale)
		}
		if c.scale == math.Floor(c.scale) && corner != motion.V(math.Floor(corner.X), math.Floor(corner.Y)) {
			t.Errorf("%s: the screen's corner is between pixels, at %v", name, corner)
		}

		correction := pointerCorrection(fitted, place)
		fitted.Invert()
		if got := motion.V(correction.Apply(fitted.Apply(place.Apply(300, 7)))); got.Dist(motion.V(300, 7)) > 1e-9 {
			t.Errorf("%s: a pointer over 300, 7 is at %v", name, got)
		}
	}
}

func TestTheScreenIsFittedIntoItsViewport(t *testing.T) {
	var fitted ebiten.GeoM
	fitted.Scale(4, 4)
	whole := motion.Rect{Max: motion.V(1280, 720)}
	for name, c := range map[string]struct {
		view        motion.Rect // of a window of 640 by 360, at a density of 2
		wholePixels bool
		want        motion.Rect
	}{
		"above a bar":       {view: motion.Rect{Max: motion.V(640, 315)}, want: motion.Rect{Min: motion.V(80, 0), Max: motion.V(1200, 630)}},
		"beside a pad":      {view: motion.Rect{Min: motion.V(160, 0), Max: motion.V(640, 360)}, want: motion.Rect{Min: motion.V(320, 90), Max: motion.V(1280, 630)}},
		"in whole pixels":   {view: motion.Rect{Max: motion.V(640, 280)}, wholePixels: true, want: motion.Rect{Min: motion.V(160, 10), Max: motion.V(1120, 550)}},
		"with no room left": {view: motion.Rect{Max: motion.V(640, -20)}, want: whole},
	} {
		loop := &Loop{config: Config{Width: 320, Height: 180, WholePixels: c.wholePixels}}
		r := runner{loop: loop, outsideWidth: 640, viewport: func(window motion.Rect) motion.Rect {
			if window != (motion.Rect{Max: motion.V(640, 360)}) {
				t.Errorf("%s: the window is %v", name, window)
			}
			return c.view
		}}
		place := r.placeScreen(image.Pt(1280, 720), fitted)
		if got := (motion.Rect{Min: motion.V(place.Apply(0, 0)), Max: motion.V(place.Apply(320, 180))}); got != c.want {
			t.Errorf("%s: the screen is at %v; want %v", name, got, c.want)
		}
	}
}

func TestTheOverlayFitsItsWindow(t *testing.T) {
	for _, c := range []struct {
		window        image.Point
		density, want float64
	}{
		{image.Pt(320, 117), 1, 0.5}, {image.Pt(960, 540), 1, 1}, {image.Pt(2560, 1440), 1, 2},
		{image.Pt(2532, 1170), 3, 3}, {image.Pt(640, 2000), 3, 2},
	} {
		if got := panelScale(c.window, c.density); got != c.want {
			t.Errorf("in a window of %v at a density of %v the scale is %v; want %v", c.window, c.density, got, c.want)
		}
	}
}
