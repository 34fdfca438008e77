package tiled

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/evenstep/evenstep/internal/devlink"
	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// Map is a loaded map. One unit of the world is one of its pixels. It never changes, so it can
// be spawned any number of times, and a snapshot of a game that keeps a *Map does not copy it.
type Map struct {
	_ walk.IsConstant

	path     string // stands for the map in a hash
	contents `evenstep:"-"`
}

type contents struct {
	bounds     motion.Rect
	background color.RGBA
	properties Properties
	tiles      map[uint32]tileData   // of those that have a class or properties
	layers     map[string]layerData  // by name
	groups     map[string]Properties // by name
	sorted     map[int]bool          // for the number of each layer, whether it is sorted by Y
	entries    []entry               // in the order of drawing
	objects    map[int]int           // the index in entries, by ID
	imageSizes map[string]image.Point
	warnings   []string
}

// entry is a layer or an object, ready to spawn.
type entry struct {
	entity world.Entity
	object *Object // nil for a layer
	kind   string  // of an object's shape
	bodies []body  // its children: the shapes of its tiles that the entity cannot hold
}

// Load reads an orthogonal map, as TMX or JSON, and the tile sets and templates that it names.
// Images are named by their paths in fsys, so give it the game's assets. It reads only their sizes.
// A file that is missing or broken is an error. A part that is left out is one of the [Map.Warnings].
//
// It refuses a map whose files pass 64 MiB, or whose tile layers pass 16,777,216 cells in all.
// docs/formats.md lists the other limits.
func Load(fsys fs.FS, path string) (*Map, error) {
	if fsys == nil {
		return nil, fmt.Errorf("tiled: the file system for %s is nil", path)
	}
	l := newLoader(devlink.Watched(fsys), path)
	root, err := l.parse(path, "map")
	if err != nil {
		return nil, fmt.Errorf("tiled: %w", err)
	}
	l.readMap(root)
	if l.err != nil {
		return nil, fmt.Errorf("tiled: %w", l.err)
	}
	return l.Map, nil
}

// Bounds returns the map's rectangle, for [world.Camera.Bounds]. For an infinite map, that is
// the box round the cells that hold tiles.
func (m *Map) Bounds() motion.Rect { return m.bounds }

// Background returns the map's background colour, or zero if it has none.
func (m *Map) Background() color.RGBA { return m.background }

// Properties returns the properties of the map itself.
func (m *Map) Properties() Properties { return m.properties }

// Layer returns the [world.Look.Layer] of the lowest layer that has a name, or 0 if none has.
// The top layer is -10, the one under it is -20, and so on. So a game's own entities are drawn
// over the map, unless they are given a number between two of those.
func (m *Map) Layer(name string) int { return m.layers[name].number }

// LayerProperties returns the properties of the lowest layer that has a name, or else of the lowest such group.
func (m *Map) LayerProperties(name string) Properties {
	if layer, ok := m.layers[name]; ok {
		return layer.properties
	}
	return m.groups[name]
}

// Tile returns the class and the properties of a tile, by its [world.Tile.ID].
func (m *Map) Tile(id uint32) (class string, properties Properties) {
	return m.tiles[id].class, m.tiles[id].properties
}

// Images returns the paths of the map's images, in order, for a game to preload.
func (m *Map) Images() []string { return slices.Sorted(maps.Keys(m.imageSizes)) }

// Warnings lists the first 100 things that a world does not do as the map asks, such as a
// polygon that collides as a box. A game's test can check that there are none.
func (m *Map) Warnings() []string { return slices.Clone(m.warnings) }

// loader builds one Map.
type loader struct {
	*Map
	budget budgets
	fsys   fs.FS
	err    error // the first

	cellSize       motion.Vec
	parallaxOrigin motion.Vec
	infinite       bool
	tileIndex      tileIndex       // the map's own tile sets
	usedCells      image.Rectangle // holds every tile
	layerNumber    int             // the Look.Layer of the layer that is being read

	ldtk     bool                // the map is an export of LDtk
	intGrids map[string]*intGrid // by the name of the layer that has the values
	hasArt   map[string]bool     // for each layer of values, whether LDtk's rules made layers of art from it
	isArt    map[string]bool     // by the name of a layer

	tilesets       map[string]*tileset // by path
	templates      map[string]*object
	shapeTemplates map[string]*object // those in the collision editor
	undecoded      map[string]bool    // the images in a format with no decoder
	images         map[uint32]world.TileImage
	nextID         int // the first ID after those of all tile sets
	zstd           *zstd.Decoder
}

func newLoader(fsys fs.FS, path string) *loader {
	m := &Map{path: path, contents: contents{
		tiles: map[uint32]tileData{}, layers: map[string]layerData{}, objects: map[int]int{}, imageSizes: map[string]image.Point{},
		groups: map[string]Properties{}, sorted: map[int]bool{},
	}}
	return &loader{
		Map: m, fsys: fsys, budget: newBudgets(), nextID: 1,
		tilesets: map[string]*tileset{}, templates: map[string]*object{}, images: map[uint32]world.TileImage{},
		shapeTemplates: map[string]*object{}, undecoded: map[string]bool{},
		intGrids: map[string]*intGrid{}, hasArt: map[string]bool{}, isArt: map[string]bool{},
	}
}

func (l *loader) readMap(e *element) {
	if orientation := e.string("orientation"); orientation != "orthogonal" {
		e.failf("its orientation is %.40q; only orthogonal maps are supported", orientation)
	}
	l.cellSize = vecOf(image.Pt(e.int("tilewidth", 1), e.int("tileheight", 1)))
	l.parallaxOrigin = e.vec("parallaxoriginx", "parallaxoriginy", 0)
	l.infinite = e.bool("infinite", false)
	l.background = premultiplied(e.color("backgroundcolor", color.NRGBA{}))
	l.properties = readProperties(e)
	l.ldtk = isLDtkExport(e)
	if l.ldtk {
		l.adaptLDtk(e)
	}
	numberObjects(e)
	l.tileIndex = l.readTilesets(e)
	l.findIntGrids(e)
	l.layerNumber = -layerStep * (len(layersIn(e)) + 1)
	l.readLayers(e, rootStyle())

	cells := l.usedCells
	if !l.infinite {
		cells = image.Rect(0, 0, e.int("width", 0), e.int("height", 0))
	}
	l.bounds = motion.Rect{Min: l.cellCorner(cells.Min), Max: l.cellCorner(cells.Max)}
	l.addArt(e)
	l.addPaths()
}

// cellCorner returns the top left of a cell.
func (l *loader) cellCorner(cell image.Point) motion.Vec { return times(vecOf(cell), l.cellSize) }

// warnf notes something that the world will not do as the map asks.
func (l *loader) warnf(format string, args ...any) {
	const maxWarnings = 100
	if len(l.warnings) == maxWarnings {
		return
	}
	if warning := fmt.Sprintf(format, args...); !slices.Contains(l.warnings, warning) {
		l.warnings = append(l.warnings, warning)
	}
}

func vecOf(p image.Point) motion.Vec { return motion.V(float64(p.X), float64(p.Y)) }

// times and divided work on each axis.
func times(a, b motion.Vec) motion.Vec   { return motion.V(float64(a.X*b.X), float64(a.Y*b.Y)) }
func divided(a, b motion.Vec) motion.Vec { return motion.V(a.X/b.X, a.Y/b.Y) }
