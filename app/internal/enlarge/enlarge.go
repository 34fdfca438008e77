// Package enlarge is what packages app and ui share to show a menu at a size for fingers.
//
// The simulation has one layout of its widgets, on every device. A phone draws a second one over
// the whole window, and puts into each input sample which widget a finger is on there. So the
// state depends on the samples alone, and a phone can share a recording or a match with a desktop.
package enlarge

import (
	"image/color"

	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// Display is the window of a device with a touch screen.
type Display struct {
	Grid Grid        // in which the theme's text can be read
	Room motion.Rect // the part that touch controls and hints leave free, in the screen's coordinates
	Keys bool        // there is a keyboard or a gamepad
}

// Menu is the second layout of a UI. It reads the widgets, and changes none of them.
type Menu interface {
	// Layout places the widgets. It reports false for the zero Display, and if those on the screen
	// serve a finger as they are. Only Areas may then be called.
	Layout(Display) bool

	// Covers reports whether a finger at a point of the screen would land on the menu.
	Covers(point motion.Vec) bool

	// Translate returns a tick's input as the simulation is to get it, and scrolls the menu.
	Translate(*input.State) input.Sample

	// Grid returns the pixels that Draw draws in.
	Grid() Grid
	Draw(Painter)

	// DrawRest draws the widgets that stay on the screen, such as a HUD.
	DrawRest(Painter)

	// Areas returns what all the widgets cover, enlarged or not, in the screen's coordinates.
	Areas() []motion.Rect
}

// Painter is ui.Painter.
type Painter interface {
	Rect(area motion.Rect, ink color.RGBA)
	Text(line string, center motion.Vec, size float64, ink color.RGBA)
}
