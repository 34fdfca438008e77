//go:build !nographics

package app

import (
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/render"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/ebitenloop"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// Canvas is what a state draws with. Assets are reached only through it, so that when
// they arrive cannot change the game. It is valid until Draw returns.
type Canvas struct {
	Screen *ebiten.Image  // draw on it with all of Ebitengine
	Frame  evenstep.Frame // its Alpha is 1 for a state that is standing still
	Camera ebiten.GeoM    // from the world's coordinates to the screen's

	// Rewinding is true while the player holds [Rewind]. Frame.Alpha then runs from 1 to 0.
	Rewinding bool

	app             *App
	renderer        *render.Renderer
	scene           render.Scene        // of the state being drawn
	overlay         *ebitenloop.Overlay // nil with no window
	blendAlpha      float64             // Frame.Alpha for tagged fields, which runs forwards in a rewind too
	startsWithTouch bool
	showsCollision  bool
	labels          ui.UI // for Label; it keeps the font parsed
	hints           hints
	menuLayer       layer
	touchLayer      layer
}

// Image returns an asset, or one frame of it if it is in [Config.Sheets]. Frames count along
// rows from 0. It is clear while it loads, and a magenta check if it cannot be had.
func (c *Canvas) Image(path string, cel int) *ebiten.Image {
	_, frame := c.renderer.Frame(path, cel)
	return frame
}

// Font returns an asset at a size in pixels. It is the theme's font for the path "",
// while the asset loads, and if it cannot be had.
func (c *Canvas) Font(path string, size float64) text.Face { return c.renderer.Font(path, size) }

// KeyName returns what a key types on the player's keyboard, in upper case: "A" for [input.KeyQ] on
// a French one. It is "" for a key such as Space, for one of the number pad, for any other
// control, and where the system does not say.
func (c *Canvas) KeyName(control input.Control) string {
	var key ebiten.Key
	name, isKey := strings.CutPrefix(control.String(), "Key")
	if !isKey || strings.HasPrefix(name, "Numpad") || key.UnmarshalText([]byte(name)) != nil {
		return ""
	}
	return strings.ToUpper(strings.TrimSpace(ebiten.KeyName(key)))
}

// Progress returns the share of the assets asked for that have loaded or failed.
func (c *Canvas) Progress() float64 { return c.app.media.assets.Progress() }

// Rect fills part of the screen.
func (c *Canvas) Rect(area motion.Rect, ink color.RGBA) { c.renderer.Rect(c.Screen, area, ink) }

// Text draws text in the theme's font, centred on a point of the screen. Each line starts
// on a whole pixel, so a pixel font is crisp at its own size and at multiples of it.
func (c *Canvas) Text(line string, center motion.Vec, size float64, ink color.RGBA) {
	c.AlignedText(line, center, ui.AlignCenter, size, ink)
}

// AlignedText is [Canvas.Text] with each line's left end, middle or right end at the point's
// X. The text is still centred on the point's Y.
func (c *Canvas) AlignedText(line string, at motion.Vec, align ui.Align, size float64, ink color.RGBA) {
	render.Text(c.Screen, c.renderer.Font("", size), line, at, align, ink)
}

// Label draws a label with its top left at a point of the screen, as for text that wraps or is
// typed. Its Anchor and Offset are not used.
func (c *Canvas) Label(label ui.Label, topLeft motion.Vec) {
	label.Anchor = motion.V(-1, -1)
	label.Offset = topLeft
	c.labels.Theme = c.app.config.Theme
	c.labels.Widgets = append(c.labels.Widgets[:0], &label)
	c.labels.Layout(c.app.screenSize())
	c.labels.Draw(c)
}

// builtInText is Text for the runtime's own tools, whose letters a game's font may lack.
func (c *Canvas) builtInText(line string, center motion.Vec, size float64, ink color.RGBA) {
	render.Text(c.Screen, c.renderer.BuiltInFont(size), line, center, ui.AlignCenter, ink)
}

// Clip calls draw, and cuts off what that draws outside an area of the screen.
func (c *Canvas) Clip(area motion.Rect, draw func()) {
	whole := c.Screen
	defer func() { c.Screen = whole }()
	pixel := func(x float64) int { return int(math.Round(x)) }
	part := image.Rect(pixel(area.Min.X), pixel(area.Min.Y), pixel(area.Max.X), pixel(area.Max.Y))
	if part.Overlaps(whole.Bounds()) {
		c.Screen = whole.SubImage(part).(*ebiten.Image)
		draw()
	}
}

// DrawLayers draws the entities and particles whose Look.Layer is from lowest to highest,
// both included. It is for a state that sets [Scene.DrawsLayers].
func (c *Canvas) DrawLayers(lowest, highest int) {
	c.scene.Draw(c.Screen, func(s *world.Sprite) bool { return s.Look.Layer >= lowest && s.Look.Layer <= highest })
}

// ScreenPos returns the point of the screen at which an entity of this state is drawn in this
// frame: between its ticks, with its parallax, and on a whole pixel under Camera.Snap. It returns
// the zero Vec for a dead entity.
func (c *Canvas) ScreenPos(id world.ID) motion.Vec { return c.scene.ScreenPos(id) }

// Sprite draws a Look at a point of the screen, as for a heart in a HUD. The camera has no
// effect on it, and its Layer and Parallax are not used. It sees no earlier values, so a zero
// Color or Scale is always the default: set Hidden at the end of a fade.
func (c *Canvas) Sprite(look world.Look, at motion.Vec) { c.scene.DrawLook(c.Screen, look, at) }

// Touchscreen reports whether the player is using a touch screen, so that a hint can say
// "tap" in place of a key's name. It goes by the latest press and, before any, by the device.
func (c *Canvas) Touchscreen() bool {
	if touched, known := c.app.Input.Touched(); known && c.app.playback == nil {
		return touched
	}
	return c.startsWithTouch
}
