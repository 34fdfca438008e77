package tiled

import (
	"strings"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// collision is what a class or a property says about how something collides.
type collision uint8

// Where a thing has several of these, the later one counts.
const (
	unmarked collision = iota
	notSolid
	solid
	oneWay
	rampRight
	rampLeft
)

// collisionNamed ignores case, and what is between the words.
func collisionNamed(name string) collision {
	switch without(strings.ToLower(name), "-_ ") {
	case "solid", "collides", "collision", "collisions":
		return solid
	case "oneway":
		return oneWay
	case "rampright":
		return rampRight
	case "rampleft":
		return rampLeft
	}
	return unmarked
}

// readCollision looks at an element's class, and at its properties that are true or false.
func readCollision(e *element) collision {
	found := collisionNamed(e.class())
	for p := range e.child("properties").all("property") {
		switch named, value := collisionNamed(p.string("name")), strings.ToLower(p.string("value")); {
		case value == "true" || value == "1":
			found = max(found, named)
		case named == solid && (value == "false" || value == "0"):
			found = max(found, notSolid)
		}
	}
	return found
}

// within returns how a tile, an object or a shape collides, given the layer or tile that it is in.
func (c collision) within(outer collision) collision {
	if c == unmarked || outer == notSolid || c == solid && outer == oneWay {
		return outer
	}
	return c
}

// unitOutline returns the box or the ramp that fills the square from 0 to 1.
func (c collision) unitOutline() outline {
	topRight, bottomRight, bottomLeft := motion.V(1, 0), motion.V(1, 1), motion.V(0, 1)
	switch c {
	case rampRight:
		return outline{points: []motion.Vec{topRight, bottomRight, bottomLeft}}
	case rampLeft:
		return outline{points: []motion.Vec{{}, bottomRight, bottomLeft}}
	}
	return outline{points: []motion.Vec{{}, topRight, bottomRight, bottomLeft}}
}

// flipped returns where a point of an image goes. Both count from 0 to 1, from the top left.
func (g gid) flipped(p motion.Vec) motion.Vec {
	p = g.turned(p)
	if g&flipX != 0 {
		p.X = 1 - p.X
	}
	if g&flipY != 0 {
		p.Y = 1 - p.Y
	}
	return p
}

// turned returns a size after the diagonal flip.
func (g gid) turned(size motion.Vec) motion.Vec {
	if g&flipDiagonal != 0 {
		return motion.V(size.Y, size.X)
	}
	return size
}

// placedTile is a tile, with its flips, as it is in one layer.
type placedTile struct {
	world.Tile
	bodies []body // measured from the cell's top left
}

func (b *gridBuilder) place(t *tile, g gid) placedTile {
	placed := placedTile{Tile: world.Tile{ID: t.id, FlipX: g&flipX != 0, FlipY: g&flipY != 0, FlipDiagonal: g&flipDiagonal != 0}}
	mark := t.collision.within(b.collision)
	switch {
	case mark == notSolid:
	case len(t.shapes) > 0 && t.collision < rampRight:
		size := g.turned(t.image.Size)
		corner := t.image.Offset.Add(motion.V(0, b.cellSize.Y-size.Y))
		toCell := func(p motion.Vec) motion.Vec { return corner.Add(times(g.flipped(divided(p, t.pixels())), size)) }
		for _, shape := range t.shapes {
			if !b.layer.check(b.budget.points.spend(int64(1 + len(shape.points)))) {
				break
			}
			if shapeMark := shape.collision.within(mark); shapeMark != notSolid {
				b.addOutline(&placed, t, shape.outline().mapped(toCell), shapeMark)
			}
		}
	case mark != unmarked:
		toCell := func(p motion.Vec) motion.Vec { return times(g.flipped(p), b.cellSize) }
		b.addOutline(&placed, t, mark.unitOutline().mapped(toCell), mark)
	}
	return placed
}

// addOutline gives a tile a shape of the grid's own where one fits, and bodies where none does.
func (b *gridBuilder) addOutline(placed *placedTile, t *tile, o outline, mark collision) {
	cell := motion.Rect{Max: b.cellSize}
	bodies, exact := o.snapped(cell).bodies()
	if !exact {
		b.warnf("%v has a shape that is not a box, a circle or a slope of a floor or a ceiling, and collides as the box round it", t)
	}
	for _, piece := range bodies {
		piece.oneWay = mark == oneWay
		if shape := piece.tileShape(cell); shape != world.EmptyTile && placed.Shape == world.EmptyTile {
			placed.Shape = shape
		} else {
			placed.bodies = append(placed.bodies, piece)
		}
	}
}

// tileShape returns the shape of a tile that collides as b does in a cell, or EmptyTile.
func (b body) tileShape(cell motion.Rect) world.TileShape {
	switch b {
	case body{Rect: cell}:
		return world.SolidTile
	case body{Rect: cell, form: risesRight}:
		return world.RampRightTile
	case body{Rect: cell, form: risesLeft}:
		return world.RampLeftTile
	case body{Rect: cell, form: risesRight, ceiling: true}:
		return world.CeilingRightTile
	case body{Rect: cell, form: risesLeft, ceiling: true}:
		return world.CeilingLeftTile
	case body{Rect: motion.Rect{Max: motion.V(cell.Max.X, b.Max.Y)}, oneWay: true}: // only its top matters
		return world.OneWayTile
	}
	return world.EmptyTile
}
