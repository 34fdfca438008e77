//go:build !nographics

package app

import (
	"github.com/evenstep/evenstep/app/internal/enlarge"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/motion"
)

// drawWidgets draws a state's UI. On a touch screen, the top state's menu goes on the window.
func (c *Canvas) drawWidgets(state State) {
	a := c.app
	var menu enlarge.Menu
	if state == a.Top() {
		a.menu.display = c.menuDisplay()
		menu = a.layOutMenu()
	}
	if menu == nil {
		state.scene().UI.Draw(c)
		return
	}
	menu.DrawRest(c)
	c.menuLayer.paint(c, menu.Grid(), func() { menu.Draw(c) })
}

// menuDisplay is zero unless menus are for fingers. A playback shows the layout that was played on.
func (c *Canvas) menuDisplay() enlarge.Display {
	a := c.app
	forFingers := c.startsWithTouch || c.Touchscreen()
	if a.sim.Value(ui.Click) > 0 { // a press ends on the layout that it began on
		forFingers = a.menu.display != enlarge.Display{}
	}
	if !forFingers || a.playback != nil {
		return enlarge.Display{}
	}
	return enlarge.Display{Grid: a.readableGrid(), Room: c.menuRoom(), Keys: !c.startsWithTouch || a.menu.sawKeys}
}

// menuRoom returns the band of the window that is clear of the touch controls, and of a strip
// below it for the hints.
func (c *Canvas) menuRoom() motion.Rect {
	window := c.app.touch.window.Area
	room := window
	room.Max.Y -= c.hintsHeight()
	for _, key := range c.shownTouchKeys() {
		if key.Area.Center().Y < window.Center().Y {
			room.Min.Y = max(room.Min.Y, key.Area.Max.Y)
		} else {
			room.Max.Y = min(room.Max.Y, key.Area.Min.Y)
		}
	}
	if room.Size().Y < window.Size().Y/4 { // the menu comes first
		return window
	}
	return room
}
