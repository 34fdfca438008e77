package touch

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"golang.org/x/image/font/gofont/gomedium"

	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/motion"
)

// games returns controls like those of the examples.
func games() (platformer, lander, arena *Controls) {
	menu := Button{"Menu", "menu"}
	two := []Button{{"Jump", "jump"}, {"Drop", "drop"}}
	platformer = &Controls{Screen: motion.V(320, 180), Left: "left", Right: "right", Buttons: two, TopButtons: []Button{menu, {"Rewind", "rewind"}}}
	lander = &Controls{Screen: motion.V(640, 480), Left: "left", Right: "right", Buttons: two[:1], TopButtons: []Button{menu}}
	arena = &Controls{Screen: motion.V(320, 208), Left: "left", Right: "right", Up: "up", Down: "down", Buttons: two, TopButtons: []Button{menu}}
	return platformer, lander, arena
}

// show fits the picture into its viewport, as the window does, and checks that the controls can be
// worked. It returns the share of its full width that the picture has, and the area that is covered.
func show(t *testing.T, c *Controls, size motion.Vec) (share, covered float64) {
	t.Helper()
	name := fmt.Sprintf("%v in %v", c.Screen, size)
	zoomIn := func(area motion.Vec) float64 { return min(area.X/c.Screen.X, area.Y/c.Screen.Y) }
	view := c.Viewport(motion.Rect{Max: size})
	if !encloses(motion.Rect{Max: size}, view) {
		t.Errorf("%s: the viewport is %v", name, view)
	}
	zoom := zoomIn(view.Size())
	corner := view.Center().Scale(1 / zoom).Sub(c.Screen.Scale(0.5))
	window := NewWindow(box(corner.Scale(-1), size.X/zoom, size.Y/zoom), c.Screen, zoom)
	layout := c.Layout(window)
	for _, key := range layout.Keys {
		if face := key.face.Size().Scale(zoom); min(face.X, face.Y) < leastTouchSize-tolerance {
			t.Errorf("%s: %s is %v", name, key.Action, face)
		}
	}
	if layout.isCramped() {
		t.Errorf("%s: the keys collide or leave the window: %v", name, layout.Keys)
	}
	return zoom / zoomIn(size), layout.covered(motion.Rect{Max: c.Screen})
}

func TestControlsCoverNoPartOfThePictureOnAPhone(t *testing.T) {
	platformer, lander, arena := games()
	upright, sideways := motion.V(375, 667), motion.V(667, 375)
	for _, c := range []struct {
		controls   *Controls
		phone      motion.Vec
		leastShare float64
	}{
		{platformer, upright, 1}, {lander, upright, 1}, {arena, upright, 1},
		{platformer, sideways, 0.82}, {lander, sideways, 1}, {arena, sideways, 0.78},
	} {
		if share, covered := show(t, c.controls, c.phone); share < c.leastShare-tolerance || covered > 0 {
			t.Errorf("%v in %v has %.2f of its width, and %v pixels covered", c.controls.Screen, c.phone, share, covered)
		}
	}
}

func TestThePictureShrinksOnlyIfThatClearsIt(t *testing.T) {
	platformer, lander, arena := games()
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		size := motion.V(float64(320+random.IntN(700)), float64(320+random.IntN(700)))
		for _, controls := range []*Controls{platformer, lander, arena} {
			if share, covered := show(t, controls, size); share < 0.75-tolerance || share < 1-tolerance && covered > 0 {
				t.Errorf("%v in %v has %.2f of its width, and %v pixels covered", controls.Screen, size, share, covered)
			}
		}
	}
}

func TestThePictureKeepsItsSizeWhereRoomWouldCostTooMuch(t *testing.T) {
	_, _, wide := games()
	wide.Screen = motion.V(320, 180)
	if share, covered := show(t, wide, motion.V(667, 375)); share != 1 || covered == 0 {
		t.Errorf("the picture has %.2f of its width, and %v pixels covered", share, covered)
	}
}

func TestAGameWithNoControlsHasTheWholeWindow(t *testing.T) {
	window := motion.Rect{Max: motion.V(667, 375)}
	if got := (&Controls{Screen: motion.V(320, 180)}).Viewport(window); got != window {
		t.Errorf("the viewport is %v", got)
	}
}

func TestAPixelFontOnAButtonCanBeRead(t *testing.T) {
	platformer, _, _ := games()
	platformer.Theme = ui.Theme{Font: gomedium.TTF, TextSize: 8}
	for zoom, want := range map[float64]float64{1.17: 16, 1.75: 8} {
		layout := platformer.Layout(NewWindow(motion.Rect{Max: motion.V(375, 667).Scale(1 / zoom)}, platformer.Screen, zoom))
		if got := layout.textSize(); got != want {
			t.Errorf("at a zoom of %v the text's size is %v; want %v", zoom, got, want)
		}
	}
}
