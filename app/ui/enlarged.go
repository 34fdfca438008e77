package ui

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/app/internal/enlarge"
	"github.com/evenstep/evenstep/app/internal/rect"
	"github.com/evenstep/evenstep/motion"
)

// Enlarged is for package app, which shows a menu at a size for fingers on a phone. It returns a
// second layout of the widgets, which is no part of the simulation.
func (u *UI) Enlarged(screen motion.Vec) enlarge.Menu {
	return &enlarged{ui: u, screen: motion.Rect{Max: screen}, focus: u.focus}
}

// enlarged is an [enlarge.Menu]. Its lengths are in the pixels of its grid.
type enlarged struct {
	ui     *UI
	screen motion.Rect

	// From the last layout.
	grid      enlarge.Grid
	room      motion.Rect
	showsKeys bool
	menus     []Widget      // the outermost widgets that hold a control
	rest      []Widget      // the others, which stay on the screen
	areas     []motion.Rect // of the menus
	items     []item        // in the order of drawing
	maxScroll float64

	scroll float64
	focus  control // that it last scrolled to show
	fingers
}

func (e *enlarged) Grid() enlarge.Grid { return e.grid }

func (e *enlarged) Layout(d enlarge.Display) bool {
	e.grid = d.Grid
	e.showsKeys = d.Keys
	e.menus, e.rest = e.menus[:0], e.rest[:0]
	e.findMenus(e.ui.Widgets)
	if d == (enlarge.Display{}) || len(e.menus) == 0 || e.servesAsItIs() {
		e.rest = append(e.rest, e.menus...)
		e.clear()
		e.fingers = fingers{}
		return false
	}
	e.fitWidth(d.Room.Size().X * d.Grid.ScreenZoom)
	room := e.grid.Rect(d.Room)
	e.room = motion.Rect{Min: motion.V(math.Ceil(room.Min.X), math.Ceil(room.Min.Y)), Max: motion.V(math.Floor(room.Max.X), math.Floor(room.Max.Y))}
	if !e.placeApart() {
		e.placeTogether()
	}
	e.scroll = min(e.scroll, e.maxScroll)
	e.move(0, motion.V(0, -math.Round(e.scroll)))
	for i := range e.areas {
		e.areas[i] = moved(e.areas[i], motion.V(0, -math.Round(e.scroll)))
	}
	return true
}

// findMenus sorts widgets into menus and the rest. An Anchored panel with no colour only
// groups its children, so each of those counts by itself.
func (e *enlarged) findMenus(widgets []Widget) {
	for _, w := range widgets {
		if !shown(w) {
			continue
		}
		group, isPanel := panelOf(w)
		switch {
		case isPanel && group.Flow == Anchored && group.Color.A == 0:
			e.findMenus(group.Children)
		case holdsControl(w) && rect.Overlap(w.box().area, e.screen):
			e.menus = append(e.menus, w)
		default:
			e.rest = append(e.rest, w)
		}
	}
}

func holdsControl(w Widget) bool {
	if !shown(w) {
		return false
	}
	group, _ := panelOf(w)
	return isControl(w) || slices.ContainsFunc(group.Children, holdsControl)
}

func isControl(w Widget) bool {
	c, ok := w.(control)
	return ok && c.enabled()
}

// servesAsItIs reports whether the layout on the screen needs no change, as on a large tablet.
func (e *enlarged) servesAsItIs() bool {
	return e.grid.Scale() == 1 && !slices.ContainsFunc(e.ui.controls, func(c control) bool {
		size := c.box().area.Size()
		return min(size.X, size.Y)*e.grid.Zoom < enlarge.LeastTarget || !e.shows(c)
	})
}

// fitWidth takes smaller pixels if the widest control would not fit in a width, which is in
// device-independent pixels.
func (e *enlarged) fitWidth(width float64) {
	for _, w := range e.menus {
		needed := e.leastWidth(w) + 2*e.margin() + 2 // 2 for rounding
		e.grid.Zoom = min(e.grid.Zoom, width/needed)
	}
}

// margin is the room that is kept round a menu, for the outline of the focus and the scroll bar.
func (e *enlarged) margin() float64 { return e.ui.Theme.scaled(8) }

// placeApart puts each menu by its own Anchor. It reports false if they do not all fit so.
func (e *enlarged) placeApart() bool {
	e.clear()
	for _, w := range e.menus {
		area := e.placeMenu(w, e.width(w))
		if slices.ContainsFunc(e.areas, func(other motion.Rect) bool { return rect.Overlap(area, other) }) {
			return false
		}
		e.areas = append(e.areas, area)
	}
	return len(e.menus) == 1 || e.maxScroll == 0
}

// placeTogether makes one menu of them all.
func (e *enlarged) placeTogether() {
	e.clear()
	all := &Panel{Flow: Anchored, Children: e.menus, Gap: e.margin()}
	e.areas = append(e.areas, e.placeMenu(all, math.Inf(1)))
}

func (e *enlarged) clear() {
	e.items, e.areas = e.items[:0], e.areas[:0]
	e.maxScroll = 0
}

// placeMenu anchors a menu in the window, and moves it into the room. One that is too tall for
// that begins at the top, and scrolls.
func (e *enlarged) placeMenu(w Widget, width float64) motion.Rect {
	room, first := inset(e.room, e.margin()), len(e.items)
	size := motion.V(min(width, room.Size().X), 0)
	size.Y = e.place(w, motion.Vec{}, size.X)

	b, spare := w.box(), e.grid.Size().Sub(size)
	centred := e.grid.Point(e.screen.Center()).Sub(size.Scale(0.5))
	corner := motion.V(anchored(b.Anchor.X, centred.X, spare.X), anchored(b.Anchor.Y, centred.Y, spare.Y)).Add(b.Offset)
	corner.X = math.Round(max(min(corner.X, room.Max.X-size.X), room.Min.X))
	corner.Y = math.Round(max(min(corner.Y, room.Max.Y-size.Y), room.Min.Y))
	e.move(first, corner)
	if size.Y > e.room.Size().Y-e.margin() { // it may use the margin below it
		e.maxScroll = size.Y - room.Size().Y
	}
	return motion.Rect{Min: corner, Max: corner.Add(size)}
}

// anchored returns 0 for an anchor of -1, centred for 0 and last for 1. So a menu goes to an edge of the
// window, or to the middle of the picture, which touch controls may have moved aside.
func anchored(anchor, centred, last float64) float64 {
	if anchor < 0 {
		return motion.Lerp(centred, 0, -anchor)
	}
	return motion.Lerp(centred, last, anchor)
}

func (e *enlarged) Areas() (areas []motion.Rect) {
	for _, area := range e.areas {
		area.Min.Y = max(area.Min.Y, e.room.Min.Y)
		area.Max.Y = min(area.Max.Y, e.room.Max.Y)
		areas = append(areas, e.grid.ScreenRect(area))
	}
	for _, w := range e.rest {
		areas = append(areas, w.box().area)
	}
	return areas
}

func (e *enlarged) DrawRest(p enlarge.Painter) {
	for _, w := range e.rest {
		w.draw(p, e.ui)
	}
}

func (e *enlarged) Draw(p enlarge.Painter) {
	drawItems := func() {
		for i := range e.items {
			if it := &e.items[i]; rect.Overlap(it.area, e.room) {
				it.draw(p, e.ui)
			}
		}
	}
	if c, ok := p.(clipper); ok {
		c.Clip(e.room, drawItems)
	} else {
		drawItems()
	}
	if e.maxScroll > 0 {
		t, bar := &e.ui.Theme, inset(e.room, e.margin())
		bar.Min.X = e.areas[0].Max.X + t.border()
		bar.Max.X = bar.Min.X + t.scaled(5)
		drawScrollBar(p, bar, e.scroll, e.maxScroll, shade(t.text(), 0.65), t)
	}
}

func moved(r motion.Rect, by motion.Vec) motion.Rect {
	return motion.Rect{Min: r.Min.Add(by), Max: r.Max.Add(by)}
}
