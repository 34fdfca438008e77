package ui

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/evenstep/evenstep/app/internal/enlarge"
	"github.com/evenstep/evenstep/motion"
)

// phone returns a window of that size, with the screen in its middle.
func phone(window, screen motion.Vec, textSize float64) enlarge.Display {
	zoom := min(window.X/screen.X, window.Y/screen.Y)
	border := window.Scale(1 / zoom).Sub(screen).Scale(0.5)
	area := motion.Rect{Min: border.Scale(-1), Max: screen.Add(border)}
	return enlarge.Display{Grid: enlarge.ReadableGrid(area, zoom, textSize), Room: area}
}

func buttons(count int, box func(i int) Box) (all []Widget) {
	for i := range count {
		all = append(all, &Button{Box: box(i), Text: fmt.Sprint(i)})
	}
	return all
}

func awkwardMenus() map[string][]Widget {
	plain := func(int) Box { return Box{} }
	byHand := func(i int) Box { return Box{Offset: motion.V(float64(40*(i%2)), float64(38*(i/2)-76))} }
	return map[string][]Widget{
		"a list":         {&Panel{Padding: 7, Children: []Widget{&List{Box: Box{Size: motion.V(250, 60)}, Children: buttons(30, plain)}, &Slider{Text: "Music"}}}},
		"a wide row":     {&Panel{Flow: Row, Gap: 2, Children: buttons(12, plain)}},
		"placed by hand": buttons(10, byHand),
		"anchored":       {&Panel{Box: Box{Size: motion.V(200, 170)}, Flow: Anchored, Color: color.RGBA{A: 255}, Children: buttons(10, byHand)}},
		"corners":        buttons(2, func(i int) Box { return Box{Anchor: motion.V(1, float64(2*i-1))} }),
		"small parts": {&Panel{Children: []Widget{
			&Label{Text: "A label in small print that goes on for longer than a phone is wide, and then some more", TextSize: 6},
			&Custom{Box: Box{Size: motion.V(10, 10)}, OnClick: func() {}}, &Checkbox{Text: "A checkbox with a longer name"},
		}}},
	}
}

func TestEveryEnlargedControlIsLargeAndInReach(t *testing.T) {
	for textSize, screen := range map[float64]motion.Vec{8: {X: 320, Y: 180}, 18: {X: 640, Y: 480}} {
		for _, window := range []motion.Vec{{X: 375, Y: 667}, {X: 667, Y: 375}} {
			for name, widgets := range awkwardMenus() {
				t.Run(fmt.Sprint(name, screen, window), func(t *testing.T) {
					u := &UI{Theme: Theme{TextSize: textSize}, Widgets: widgets}
					u.Layout(screen)
					checkEnlarged(t, u, screen, phone(window, screen, textSize))
				})
			}
		}
	}
}

func checkEnlarged(t *testing.T, u *UI, screen motion.Vec, d enlarge.Display) {
	e := u.Enlarged(screen).(*enlarged)
	if !e.Layout(d) {
		t.Fatal("it is not enlarged")
	}
	zoom := e.grid.Zoom
	if size := u.Theme.TextSize * zoom; size < enlarge.LeastText {
		t.Errorf("the text's size is %v", size)
	}
	for _, it := range e.items {
		if l, ok := it.widget.(*Label); ok && (l.TextSize*zoom < enlarge.LeastText || l.preferredSize(u).X > it.area.Size().X) {
			t.Errorf("a label of size %v needs %v, and has %v", l.TextSize*zoom, l.preferredSize(u), it.area.Size())
		}
	}
	for i, c := range u.controls {
		e.scrollBy(e.itemOf(c).target.Center().Y - e.room.Center().Y)
		e.Layout(d)
		target := e.itemOf(c).target
		if size := target.Size().Scale(zoom); min(size.X, size.Y) < enlarge.LeastTarget {
			t.Errorf("control %d is %v", i, size)
		}
		inner := inset(target, 0.1)
		if e.controlAt(inner.Min) != c || e.controlAt(inner.Max) != c {
			t.Errorf("control %d at %v is covered, or outside %v", i, target, e.room)
		}
	}
}

func TestOnlyMenusThatNeedItAreEnlarged(t *testing.T) {
	screen := motion.V(640, 480)
	small, tablet := phone(motion.V(375, 667), screen, 18), phone(motion.V(1024, 768), screen, 18)
	withKeys := tablet
	withKeys.Keys = true
	hud, button := &Label{Box: Box{Anchor: motion.V(-1, -1)}, Text: "Fuel"}, &Button{Text: "Fly"}
	keys := &Panel{Children: []Widget{&Rebind{}, &ResetKeys{}, button}}
	for name, c := range map[string]struct {
		widgets []Widget
		display enlarge.Display
		want    int // widgets in the enlarged menu
	}{
		"a HUD":                 {[]Widget{hud}, small, 0},
		"a HUD and a button":    {[]Widget{hud, button}, small, 1},
		"in one anchored panel": {[]Widget{&Panel{Box: Box{Size: screen}, Flow: Anchored, Children: []Widget{hud, button}}}, small, 1},
		"a mouse":               {[]Widget{button}, enlarge.Display{}, 0},
		"a tablet":              {[]Widget{button}, tablet, 0},
		"rows for no keys":      {[]Widget{keys}, tablet, 1},
		"rows for keys":         {[]Widget{keys}, withKeys, 0},
	} {
		u := &UI{Widgets: c.widgets}
		u.Layout(screen)
		e, got := u.Enlarged(screen).(*enlarged), 0
		e.Layout(c.display)
		for _, it := range e.items {
			if it.widget != nil {
				got++
			}
		}
		if got != c.want || len(e.Areas()) == 0 {
			t.Errorf("%s: %d widgets are enlarged, and the areas are %v; want %d", name, got, e.Areas(), c.want)
		}
	}
}
