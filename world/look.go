package world

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/motion"
)

// Look is how an entity is drawn. One with no image, art, shape, label or tiles is not drawn.
//
// A Color or a Scale that goes from zero to one value and back, as in a blink, has its default again.
type Look struct {
	Image string     // the asset's name
	Cel   int        // which frame of a sprite sheet, or the ID of which tile of Art
	Shape Shape      // drawn filled if there is no Image and no Art
	Label string     // text, drawn above the image or the shape; with neither, at Pos
	Layer int        // higher layers are drawn over lower ones
	Color color.RGBA // zero means white, unless its alpha has just fallen there by degrees

	// FlipX and FlipY mirror the image inside its own rectangle, wherever its Pivot is.
	FlipX bool
	FlipY bool `json:",omitzero"`

	Hidden bool // hides the children too; bodies still collide

	// Repeat draws the image again and again along an axis, to fill the screen.
	Repeat Repeat `json:",omitzero"`

	// Art takes the place of Image. A layer of tiles draws each tile from it, and any
	// other entity draws the one tile whose ID is Cel.
	Art TileArt `json:",omitzero"`

	// Shader draws the image or the shape. A layer of tiles and an image that repeats have none.
	Shader Shader `json:",omitzero"`

	// Pivot is the point of the image that is at Pos, and about which it turns and scales.
	// It is measured from the centre, in widths and heights: {0, 0.5} is the middle of the
	// bottom edge, and {-0.5, -0.5} is the top left.
	Pivot motion.Vec `json:",omitzero"`

	// Scale stretches the image, but not the body or the children. On each axis 0 means 1,
	// unless the axis has just shrunk there from below 1. A negative number mirrors the image about its Pivot.
	Scale motion.Vec `json:",omitzero"`

	// Feet is how far below the bottom of its shape the entity stands, or below Pos if it has no
	// shape. Only a layer that is sorted reads it; see [World.SortByY].
	Feet float64 `json:",omitzero"`

	// Parallax is the share of the camera's movement that the image goes along with. At 0 it
	// stays in the world, at 0.5 it passes at half the speed, and at 1 it stays on the screen.
	// It is drawn as if at Pos + Parallax * (the centre of the view), on each axis.
	// Children do not take it from their parent.
	Parallax motion.Vec `json:",omitzero"`
}

// Repeat is a set of axes, for [Look.Repeat].
type Repeat uint8

// The axes along which an image can repeat. RepeatX | RepeatY is both.
const (
	RepeatX Repeat = 1 << iota
	RepeatY
)

func (l *Look) showsSomething() bool {
	return l.Image != "" || l.Label != "" || l.Shape != Shape{} || l.Art != TileArt{}
}

// validate reports the first bad field.
func (l *Look) validate() error {
	if l.Repeat > RepeatX|RepeatY {
		return fmt.Errorf("world: Look.Repeat is %d; want RepeatX, RepeatY, both or 0", l.Repeat)
	}
	return cmp.Or(
		l.Shape.validate("world: the size of Look.Shape"),
		check.Finite("world: Look.Pivot.X", l.Pivot.X), check.Finite("world: Look.Pivot.Y", l.Pivot.Y),
		check.Finite("world: Look.Scale.X", l.Scale.X), check.Finite("world: Look.Scale.Y", l.Scale.Y),
		check.Finite("world: Look.Feet", l.Feet),
		check.Finite("world: Look.Parallax.X", l.Parallax.X), check.Finite("world: Look.Parallax.Y", l.Parallax.Y),
	)
}
