package app

import (
	"cmp"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/enlarge"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// touchMenu is the top state's widgets, at a size for fingers. See package enlarge.
type touchMenu struct {
	display enlarge.Display // drawing keeps it up to date; zero with no touch screen
	of      *ui.UI
	menu    enlarge.Menu
	shown   bool // in the last layout
	sawKeys bool // a key or a gamepad's button has been pressed
}

// layOutMenu returns the enlarged menu, or nil if the widgets are shown as they are.
func (a *App) layOutMenu() enlarge.Menu {
	m, top := &a.menu, a.Top()
	m.shown = false
	if top == nil {
		m.of, m.menu = nil, nil
		return nil
	}
	if widgets := &top.scene().UI; m.of != widgets {
		m.of, m.menu = widgets, widgets.Enlarged(a.screenSize())
	}
	m.shown = m.menu.Layout(m.display)
	if !m.shown {
		return nil
	}
	return m.menu
}

// readInput returns the devices' input for a tick, and the sample that the simulation is to get.
func (a *App) readInput(tick evenstep.Tick) (*input.State, input.Sample) {
	var menu enlarge.Menu
	if a.menu.display != (enlarge.Display{}) {
		menu = a.layOutMenu() // first, since reading the input asks what it covers
	}
	state := a.Input.Tick(tick)
	sample := state.Sample()
	if c := sample.LastPressed; c != 0 && (c < input.MouseLeft || c >= input.PadSouth) {
		a.menu.sawKeys = true
	}
	if menu != nil {
		sample = menu.Translate(state)
	}
	return state, sample
}

func (a *App) widgetAt(point motion.Vec) bool {
	if a.menu.shown {
		return a.menu.menu.Covers(point)
	}
	top := a.Top()
	return top != nil && top.scene().UI.Covers(point)
}

// widgetAreas returns what the top state's widgets cover, as they were last drawn.
func (a *App) widgetAreas() []motion.Rect {
	if a.menu.menu == nil {
		return nil
	}
	return a.menu.menu.Areas()
}

// readableGrid covers the window with pixels in which the theme's text can be read.
func (a *App) readableGrid() enlarge.Grid {
	return enlarge.ReadableGrid(a.touch.window.Area, a.touch.window.Zoom, a.textSize())
}

func (a *App) textSize() float64 { return cmp.Or(a.config.Theme.TextSize, enlarge.DefaultTextSize) }
