package tiled

import (
	"cmp"
	"image/color"
	"math"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// layerStep is the distance between the Look.Layer numbers of two layers.
const layerStep = 10

// layerData is what a game can ask about a layer.
type layerData struct {
	number     int // its Look.Layer
	properties Properties
}

// style is what a layer has from itself and from the groups round it.
type style struct {
	offset    motion.Vec
	parallax  motion.Vec // as in Tiled: 1 moves with the world
	tint      [4]float64 // red, green, blue and alpha, from 0 to 1, with the opacity in the alpha
	hidden    bool
	collision collision
}

func rootStyle() style { return style{parallax: motion.V(1, 1), tint: [4]float64{1, 1, 1, 1}} }

// with returns the style of a layer or a group that is inside s, and whose name gives it a mark.
func (s style) with(e *element, byName collision) style {
	s.offset = s.offset.Add(e.vec("offsetx", "offsety", 0))
	s.parallax = times(s.parallax, e.vec("parallaxx", "parallaxy", 1))
	if max(math.Abs(s.parallax.X), math.Abs(s.parallax.Y)) > maxNumber {
		e.failf("its parallax, with that of its groups, is over %d", maxNumber)
	}
	tint := e.color("tintcolor", color.NRGBA{R: 255, G: 255, B: 255, A: 255})
	for i, channel := range []uint8{tint.R, tint.G, tint.B, tint.A} {
		s.tint[i] *= float64(channel) / 255
	}
	s.tint[3] *= e.floatIn("opacity", 1, 0, 1)
	s.hidden = s.hidden || !e.bool("visible", true)
	s.collision = cmp.Or(readCollision(e), byName, s.collision)
	return s
}

// look returns the part of a Look that a style decides.
func (s style) look() world.Look {
	look := world.Look{Hidden: s.hidden, Parallax: motion.V(1, 1).Sub(s.parallax)}
	premultiply := func(share float64) uint8 { return uint8(math.Round(255 * share * s.tint[3])) }
	tint := color.RGBA{R: premultiply(s.tint[0]), G: premultiply(s.tint[1]), B: premultiply(s.tint[2]), A: premultiply(1)}
	switch tint {
	case color.RGBA{}: // which a Look would take for white
		look.Hidden = true
	case color.RGBA{R: 255, G: 255, B: 255, A: 255}:
	default:
		look.Color = tint
	}
	return look
}

// origin returns where a layer's point 0,0 is in the world. With parallax, the layer is drawn
// at its offset when the view is centred on the map's parallax origin.
func (l *loader) origin(s style) motion.Vec {
	return s.offset.Sub(times(s.look().Parallax, l.parallaxOrigin))
}

// readLayers adds the layers of the map or of a group, from the lowest.
func (l *loader) readLayers(parent *element, outer style) {
	for _, e := range parent.children {
		var read func(*element, style)
		switch e.name {
		case "layer":
			read = l.readTileLayer
		case "imagelayer":
			read = l.readImageLayer
		case "objectgroup":
			read = l.readObjectLayer
		case "group":
		default:
			continue
		}
		if mode := e.string("mode"); mode != "" && mode != "normal" {
			l.warnf("%s has the blend mode %.40q, and is drawn as normal", e.describe(), mode)
		}
		s := outer.with(e, l.markByName(e.string("name")))
		if l.err != nil {
			return
		}
		if e.name == "group" {
			l.readGroup(e, s)
			continue
		}
		l.layerNumber += layerStep
		l.sorted[l.layerNumber] = false
		if _, taken := l.layers[e.string("name")]; !taken {
			l.layers[e.string("name")] = layerData{l.layerNumber, readProperties(e)}
		}
		read(e, s)
	}
}

func (l *loader) readGroup(e *element, s style) {
	if _, taken := l.groups[e.string("name")]; !taken {
		l.groups[e.string("name")] = readProperties(e)
	}
	l.readLayers(e, s)
}

// layersIn returns the layers of the map or of a group, with those in its groups, from the lowest.
func layersIn(parent *element) (layers []*element) {
	for _, e := range parent.children {
		switch e.name {
		case "layer", "imagelayer", "objectgroup":
			layers = append(layers, e)
		case "group":
			layers = append(layers, layersIn(e)...)
		}
	}
	return layers
}

// add appends an entry of the current layer.
func (l *loader) add(e *element, added entry) {
	added.entity.Look.Layer = l.layerNumber
	if e.check(l.budget.entities.spend(1)) {
		l.entries = append(l.entries, added)
	}
}

func (l *loader) readImageLayer(e *element, s style) {
	entity := world.Entity{Name: e.string("name"), Pos: l.origin(s), Look: s.look()}
	if img := l.readImage(e.child("image")); img.Image != "" {
		art, err := world.NewTileArt(map[uint32]world.TileImage{1: img}, world.TileOrder{})
		e.check(err)
		entity.Look.Art, entity.Look.Cel = art, 1
		entity.Pos = entity.Pos.Add(vecOf(img.Region.Size()).Scale(0.5))
	}
	if e.string("offsetx") == "" && e.string("offsety") == "" {
		entity.Pos = entity.Pos.Add(e.vec("x", "y", 0)) // before Tiled 0.15
	}
	if e.bool("repeatx", false) {
		entity.Look.Repeat |= world.RepeatX
	}
	if e.bool("repeaty", false) {
		entity.Look.Repeat |= world.RepeatY
	}
	l.add(e, entry{entity: entity})
}
