package world

import (
	"cmp"
	"fmt"
	"image"

	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/physics"
)

// Tile is one cell of [Tiles]. The zero Tile is empty.
type Tile struct {
	ID    uint32 // the game's own number for it, which chooses its image
	Shape TileShape

	// These mirror its image, and not its Shape. FlipDiagonal swaps the X and Y axes, and comes
	// first. With FlipX it makes a quarter turn clockwise.
	FlipX, FlipY, FlipDiagonal bool `json:",omitzero"`
}

// TileShape says how a tile collides.
type TileShape uint8

// The shapes of tiles.
const (
	EmptyTile        TileShape = iota // it does not collide
	SolidTile                         // a box
	OneWayTile                        // a box that can only be landed on, as with Body.OneWay
	RampRightTile                     // the half of the box that rises to the right
	RampLeftTile                      // the half that rises to the left
	CeilingRightTile                  // the top right half, which is RampRightTile upside down
	CeilingLeftTile                   // the top left half
)

// Tiles is a grid of tiles, for [Entity.Tiles]. It is a value: a copy is cheap, and a change
// to it does not change the original. The zero Tiles has no cells.
type Tiles struct {
	// TilesState is exported only for encoding/json and encoding/gob.
	TilesState tilesState `evenstep:"inline"`
}

type tilesState struct{ grid *physics.Tiles }

// maxTiles is the most cells in a grid: 8,192 by 8,192.
const maxTiles = 1 << 26

// NewTiles returns a grid whose tiles each have a size, and are given by a function. A nil
// function leaves them empty.
// A grid has at most 2²⁶ cells, such as 8,192 by 8,192.
func NewTiles(columns, rows int, size motion.Vec, tileAt func(column, row int) Tile) (Tiles, error) {
	err := checkLayout(columns, rows, size)
	if err != nil {
		return Tiles{}, err
	}
	if tileAt == nil {
		return Tiles{tilesState{physics.NewTiles(columns, rows, size, nil)}}, nil
	}
	grid := physics.NewTiles(columns, rows, size, func(column, row int) physics.Tile {
		tile := tileAt(column, row)
		err = cmp.Or(err, tile.validate())
		return tile.forPhysics()
	})
	if err != nil {
		return Tiles{}, err
	}
	return Tiles{tilesState{grid}}, nil
}

func checkLayout(columns, rows int, size motion.Vec) error {
	return cmp.Or(
		check.Positive("world: the number of columns", columns), check.Positive("world: the number of rows", rows),
		check.Range("world: the number of tiles", mul(float64(columns), float64(rows)), 1, maxTiles),
		check.Positive("world: a tile's width", size.X), check.Positive("world: a tile's height", size.Y),
	)
}

func (t Tile) validate() error {
	if t.Shape > CeilingLeftTile {
		return fmt.Errorf("world: a tile's Shape is %d; want one of the constants", t.Shape)
	}
	return nil
}

// The bits of physics.Tile.Flips, which are in saves and hashes.
const (
	flipX = 1 << iota
	flipY
	flipDiagonal
)

func (t Tile) forPhysics() physics.Tile {
	flips := bit(t.FlipX)*flipX | bit(t.FlipY)*flipY | bit(t.FlipDiagonal)*flipDiagonal
	return physics.Tile{ID: t.ID, Shape: physics.TileShape(t.Shape), Flips: uint8(flips)}
}

func (t Tiles) grid() *physics.Tiles { return t.TilesState.grid }

// Bounds returns the cells that the grid has: X counts columns, and Y rows.
func (t Tiles) Bounds() image.Rectangle {
	if t.grid() == nil {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, t.grid().Columns, t.grid().Rows)
}

// TileSize returns the width and the height of one tile.
func (t Tiles) TileSize() motion.Vec {
	if t.grid() == nil {
		return motion.Vec{}
	}
	return t.grid().Size
}

// At returns a tile, or the zero Tile outside the grid.
func (t Tiles) At(column, row int) Tile {
	if t.grid() == nil {
		return Tile{}
	}
	tile := t.grid().At(column, row)
	return Tile{
		ID: tile.ID, Shape: TileShape(tile.Shape),
		FlipX: tile.Flips&flipX != 0, FlipY: tile.Flips&flipY != 0, FlipDiagonal: tile.Flips&flipDiagonal != 0,
	}
}

// Set changes a tile. It allocates a few KB, so fill a grid with [NewTiles].
func (t *Tiles) Set(column, row int, tile Tile) error {
	if !image.Pt(column, row).In(t.Bounds()) {
		return fmt.Errorf("world: there is no tile in column %d of row %d; the grid is %d by %d", column, row, t.Bounds().Dx(), t.Bounds().Dy())
	}
	if err := tile.validate(); err != nil {
		return err
	}
	t.TilesState.grid = t.grid().With(column, row, tile.forPhysics())
	return nil
}

// tilePlace returns the column and the row of a cell of a grid, which may be nil.
func tilePlace(grid *physics.Tiles, cell int32) image.Point {
	if grid == nil || cell == physics.None {
		return image.Point{}
	}
	return image.Pt(grid.Place(cell))
}
