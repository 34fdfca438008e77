package physics

import (
	"iter"
	"math"
	"slices"

	"github.com/evenstep/evenstep/internal/mix"
	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/geom"
)

// TileShape is how a tile collides.
type TileShape uint8

// The shapes of tiles, in the order of world.TileShape.
const (
	EmptyTile TileShape = iota
	SolidTile
	OneWayTile
	RampRightTile
	RampLeftTile
	CeilingRightTile
	CeilingLeftTile
)

// Tile is one cell of [Tiles].
type Tile struct {
	ID    uint32
	Shape TileShape
	Flips uint8 // three bits, which only drawing reads
}

// Tiles is a grid of tiles that never changes. [Tiles.With] returns another, which shares
// most of its memory. So a snapshot copies one pointer, and a hash reads Digest alone.
type Tiles struct {
	_ walk.IsConstant

	Columns, Rows int
	Size          motion.Vec // of one tile
	Digest        uint64     // the sum of a hash of each tile and its place

	chunks []*chunk `evenstep:"-"` // nil where all tiles are zero
}

const chunkSide = 16

type chunk [chunkSide * chunkSide]Tile

// NewTiles returns a grid of the tiles that a function gives. A nil function gives zeros.
func NewTiles(columns, rows int, size motion.Vec, tileAt func(column, row int) Tile) *Tiles {
	t := &Tiles{Columns: columns, Rows: rows, Size: size}
	t.chunks = make([]*chunk, t.chunksInRow()*((rows+chunkSide-1)/chunkSide))
	for row := 0; row < rows && tileAt != nil; row++ {
		for column := range columns {
			tile := tileAt(column, row)
			if tile == (Tile{}) {
				continue
			}
			c, place := t.locate(column, row)
			if t.chunks[c] == nil {
				t.chunks[c] = new(chunk)
			}
			t.chunks[c][place] = tile
			t.Digest += tile.digest(row*columns + column)
		}
	}
	return t
}

func (t *Tiles) chunksInRow() int { return int((uint(t.Columns) + chunkSide - 1) / chunkSide) }

func (t *Tiles) locate(column, row int) (chunk, place int) {
	x, y := uint(column), uint(row) // which divide more quickly
	return int(y/chunkSide)*t.chunksInRow() + int(x/chunkSide), int(y%chunkSide*chunkSide + x%chunkSide)
}

// digest must keep its bits, since recordings hold them.
func (tile Tile) digest(cell int) uint64 {
	if tile == (Tile{}) {
		return 0
	}
	return mix.Word(uint64(tile.ID)<<32 | uint64(tile.Flips)<<29 | uint64(cell)<<3 | uint64(tile.Shape))
}

// Contains reports whether a cell is in the grid.
func (t *Tiles) Contains(column, row int) bool {
	return column >= 0 && column < t.Columns && row >= 0 && row < t.Rows
}

// At returns a tile, or zero outside the grid.
func (t *Tiles) At(column, row int) Tile {
	if !t.Contains(column, row) {
		return Tile{}
	}
	c, place := t.locate(column, row)
	if t.chunks[c] == nil {
		return Tile{}
	}
	return t.chunks[c][place]
}

// With returns the grid with one tile changed. The cell must be in the grid.
func (t *Tiles) With(column, row int, tile Tile) *Tiles {
	old := t.At(column, row)
	if old == tile {
		return t
	}
	next := *t
	cell := row*t.Columns + column
	next.Digest += tile.digest(cell) - old.digest(cell)
	next.chunks = slices.Clone(t.chunks)
	c, place := t.locate(column, row)
	next.chunks[c] = new(chunk)
	if t.chunks[c] != nil {
		*next.chunks[c] = *t.chunks[c]
	}
	next.chunks[c][place] = tile
	return &next
}

// Place returns the column and the row of a cell, which counts along rows from 0.
func (t *Tiles) Place(cell int32) (column, row int) {
	return int(cell) % t.Columns, int(cell) / t.Columns
}

func (t *Tiles) sameLayout(other *Tiles) bool {
	return t != nil && other != nil && t.Columns == other.Columns && t.Rows == other.Rows && t.Size == other.Size
}

// differences yields the cells whose shapes differ in two grids of the same layout.
func (t *Tiles) differences(other *Tiles) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for c := range t.chunks {
			for place := 0; place < len(chunk{}) && t.chunks[c] != other.chunks[c]; place++ {
				column := c%t.chunksInRow()*chunkSide + place%chunkSide
				row := c/t.chunksInRow()*chunkSide + place/chunkSide
				if t.At(column, row).Shape != other.At(column, row).Shape && !yield(int32(row*t.Columns+column)) {
					return
				}
			}
		}
	}
}

func (t *Tiles) cellBounds(origin motion.Vec, cell int32) box {
	column, row := t.Place(cell)
	centre := t.centre(origin, column, row)
	return boxAlong(centre, centre, t.Size.Scale(0.5))
}

func (t *Tiles) centre(origin motion.Vec, column, row int) motion.Vec {
	return origin.Add(motion.V(mul(float64(column)+0.5, t.Size.X), mul(float64(row)+0.5, t.Size.Y)))
}

// Surface is something to collide with: a body, or one tile of a layer.
type Surface struct {
	Shape  geom.Shape
	Pos    motion.Vec
	Tile   int32 // its cell, or None
	OneWay bool
}

// isRampAt reports whether a surface is a ramp where it has a normal. The base of a ramp is
// like that of a box, and so is the top of one that is upside down.
func (s *Surface) isRampAt(normal motion.Vec) bool {
	return s.Shape.IsRamp() && mul(normal.Y, s.Shape.Cut.Y) <= 0
}

func (s *Surface) isBoxAt(normal motion.Vec) bool { return s.Shape.Radius == 0 && !s.isRampAt(normal) }

func (b *Body) surfaceAt(time float64) Surface {
	return Surface{Shape: b.Shape, Pos: b.at(time), Tile: None, OneWay: b.OneWay}
}

// Along yields the tiles that a box of half a size may touch on its way between two
// points. The grid's top left corner is at origin.
func (t *Tiles) Along(origin, from, to, half motion.Vec) iter.Seq[Surface] {
	return func(yield func(Surface) bool) {
		from, to := from.Sub(origin), to.Sub(origin)
		half := motion.V(half.X+slop, half.Y+slop)
		firstRow, lastRow := cellRange(lesser(from.Y, to.Y)-half.Y, greater(to.Y, from.Y)+half.Y, t.Size.Y, t.Rows)
		first, last := cellRange(lesser(from.X, to.X)-half.X, greater(to.X, from.X)+half.X, t.Size.X, t.Columns)
		long := last-first > 2 && math.Abs(to.X-from.X) > t.Size.X
		for row := firstRow; row <= lastRow; row++ {
			if long { // it crosses only a part of each row
				top := mul(float64(row), t.Size.Y)
				left, right := spanBetween(from, to, top-half.Y, top+t.Size.Y+half.Y)
				first, last = cellRange(left-half.X, right+half.X, t.Size.X, t.Columns)
			}
			firstChunk, firstPlace := t.locate(0, row)
			for column := first; column <= last; column++ {
				tiles := t.chunks[firstChunk+int(uint(column)/chunkSide)]
				if tiles == nil {
					continue
				}
				if shape := tiles[firstPlace+int(uint(column)%chunkSide)].Shape; shape != EmptyTile && !yield(t.surface(origin, column, row, shape)) {
					return
				}
			}
		}
	}
}

// cellRange returns the cells from 0 to count-1 that lie between two coordinates.
func cellRange(low, high, size float64, count int) (first, last int) {
	low, high = low/size, high/size
	if !(high >= 0 && low < float64(count)) {
		return 0, -1
	}
	return int(greater(low, 0)), int(lesser(high, float64(count-1)))
}

func (t *Tiles) surface(origin motion.Vec, column, row int, shape TileShape) Surface {
	s := Surface{Pos: t.centre(origin, column, row), Tile: int32(row*t.Columns + column), OneWay: shape == OneWayTile}
	s.Shape.Half = t.Size.Scale(0.5)
	switch shape {
	case RampRightTile:
		s.Shape.Cut = t.Size
	case RampLeftTile:
		s.Shape.Cut = motion.V(-t.Size.X, t.Size.Y)
	case CeilingRightTile:
		s.Shape.Cut = motion.V(t.Size.X, -t.Size.Y)
	case CeilingLeftTile:
		s.Shape.Cut = t.Size.Scale(-1)
	}
	return s
}

// solidBeside reports whether a solid tile lies next to a cell, in the direction of an axis.
func (t *Tiles) solidBeside(cell int32, axis motion.Vec) bool {
	column, row := t.Place(cell)
	return t.At(column+int(axis.X), row+int(axis.Y)).Shape == SolidTile
}
