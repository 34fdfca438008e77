package tiled

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// Object is an object of a map. It has the class and the properties of its template and of its
// tile, unless it sets its own. Its place, its angle and its image are in its entity.
type Object struct {
	ID          int
	Name, Class string
	Layer       string       // the name of its layer
	Size        motion.Vec   // before it is turned
	Points      []motion.Vec // of a polygon or a line, in the world
	Properties  Properties
}

// object is an object as its file has it: of a layer, a template or a tile's collision.
type object struct {
	name, class string
	pos, size   motion.Vec
	degrees     float64
	opacity     float64
	hidden      bool
	kind        string       // the name of the element that gives its shape; "" for a rectangle
	points      []motion.Vec // from pos
	text        string
	isTile      bool // it names a tile, which a tile's own shape does not look up
	tile        *tile
	flips       gid
	properties  Properties
	collision   collision
}

// readObject returns an object that has from its template whatever it does not set itself.
func readObject(e *element, template *object) *object {
	o := *template
	o.name, o.class = cmp.Or(e.string("name"), o.name), cmp.Or(e.class(), o.class)
	o.pos = e.vec("x", "y", 0)
	o.size = cmp.Or(e.vec("width", "height", 0), o.size)
	o.degrees = e.float("rotation", o.degrees)
	o.opacity = e.floatIn("opacity", o.opacity, 0, 1)
	o.hidden = !e.bool("visible", !o.hidden)
	o.isTile = o.isTile || e.string("gid") != ""
	o.properties = readProperties(e).inherit(o.properties)
	o.collision = cmp.Or(readCollision(e), o.collision)
	for _, child := range e.children {
		switch child.name {
		case "ellipse", "capsule", "point":
			o.kind, o.points = child.name, nil
		case "polygon", "polyline":
			o.kind, o.points = child.name, readPoints(child)
		case "text":
			o.text = child.text
		}
	}
	return &o
}

func readPoints(e *element) []motion.Vec {
	var points []motion.Vec
	for pair := range strings.FieldsSeq(e.string("points")) {
		textX, textY, _ := strings.Cut(pair, ",")
		x, okX := parseNumber(textX, -maxNumber, maxNumber)
		y, okY := parseNumber(textY, -maxNumber, maxNumber)
		if !okX || !okY {
			e.failf("a point is %.40q; want two numbers, as in 3,4", pair)
		}
		if !e.check(e.file.loader.budget.points.spend(1)) {
			return nil
		}
		points = append(points, motion.V(x, y))
	}
	return points
}

// readPlacedObject reads an object that may have a template and a tile.
func (l *loader) readPlacedObject(e *element, template *object, index tileIndex) *object {
	o := readObject(e, template)
	g, err := parseGID(cmp.Or(e.string("gid"), "0"))
	if e.check(err) && g.number() != 0 {
		o.tile, err = l.findTile(index, g)
		o.flips = g & flips
		e.check(err)
	}
	return o
}

// numberObjects gives an ID to each object that has none, in the order of the file, as Tiled does.
func numberObjects(root *element) {
	next := max(1, root.int("nextobjectid", 0))
	var unnumbered []*element
	for _, layer := range layersIn(root) {
		for e := range layer.all("object") {
			id := e.int("id", 0)
			next = max(next, id+1)
			if id == 0 {
				unnumbered = append(unnumbered, e)
			}
		}
	}
	for i, e := range unnumbered {
		e.set("id", strconv.Itoa(next+i))
	}
}

func (l *loader) readObjectLayer(layer *element, s style) {
	type source struct {
		*object
		element *element
	}
	var objects []source
	for e := range layer.all("object") {
		o := l.readPlacedObject(e, l.templateOf(e), l.tileIndex)
		if !e.check(l.budget.points.spend(int64(len(o.points)))) {
			return
		}
		objects = append(objects, source{o, e})
	}
	if layer.choice("draworder", "topdown", "index") == "topdown" {
		l.sorted[l.layerNumber] = true
		slices.SortStableFunc(objects, func(a, b source) int { return cmp.Compare(a.pos.Y, b.pos.Y) })
	}
	name := layer.string("name")
	for _, o := range objects {
		added := l.objectEntry(o.element, o.object, s)
		added.object.Layer = name
		l.objects[added.object.ID] = len(l.entries)
		l.add(o.element, added)
	}
}

func (l *loader) objectEntry(e *element, o *object, s style) entry {
	o.pos = o.pos.Add(l.origin(s))
	s.hidden = s.hidden || o.hidden
	s.tint[3] *= o.opacity
	entity := world.Entity{Tag: e.int("id", 0), Look: s.look()}
	entity.Look.Label = o.text
	if o.tile != nil {
		o.inheritFromTile()
		if o.tile.id == 0 {
			l.warnf("%s is not drawn: %s", e.describe(), o.tile.whyNotDrawn())
		} else {
			o.showTile(&entity)
		}
	}
	entity.Name = cmp.Or(o.class, o.name)
	public := &Object{ID: entity.Tag, Name: o.name, Class: o.class, Size: o.size, Properties: o.properties}

	o.collision = o.collision.within(s.collision)
	if o.collision >= rampRight && math.Mod(o.degrees, 90) != 0 {
		o.collision = solid // the box round a turned triangle would have another centre than the image
	}
	shape := o.outline()
	entity.Pos = shape.bounds().Center()
	if len(o.points) > 0 {
		public.Points, public.Size = shape.points, outline{points: o.points}.bounds().Size()
	} else {
		entity.Angle += radians(o.degrees)
	}
	var children []body
	if bodies := l.tileBodies(e, o); len(bodies) > 0 {
		children = o.takeBodies(&entity, bodies)
		e.check(l.budget.entities.spend(int64(len(children))))
	} else {
		entity.Body = l.objectBody(e, shape, o.collision)
	}
	if o.tile != nil {
		entity.Look.Feet = o.feet() - entity.Pos.Y - float64(entity.Body.Shape.Size().Y/2)
	}
	return entry{entity: entity, object: public, kind: o.kind, bodies: children}
}

// feet returns the Y at which a tile object stands: that of its bottom left before it is turned.
// With the default alignment, Tiled sorts by the same.
func (o *object) feet() float64 { return o.pos.Y + float64((1-o.tile.set.anchor.Y)*o.size.Y) }

func (o *object) inheritFromTile() {
	o.class = cmp.Or(o.class, o.tile.class)
	o.properties = o.properties.inherit(o.tile.properties)
	o.collision = cmp.Or(o.collision, o.tile.collision)
	o.size = motion.V(cmp.Or(o.size.X, o.tile.pixels().X), cmp.Or(o.size.Y, o.tile.pixels().Y))
	o.kind, o.points = "", nil
}

// showTile gives an entity the image of a tile object, all but its Art.
func (o *object) showTile(e *world.Entity) {
	size, _ := o.tile.fit(o.size)
	e.Look.Cel, e.Look.Scale = int(o.tile.id), divided(size, o.tile.image.Size)
	e.Look.Pivot = divided(o.tile.image.Offset, o.tile.image.Size) // Pos has the offset in it already
	e.Look.FlipX, e.Look.FlipY = o.flips&flipX != 0, o.flips&flipY != 0
	if o.flips&flipDiagonal != 0 { // the same as a flip and a quarter turn
		e.Look.FlipX, e.Look.FlipY = e.Look.FlipY, !e.Look.FlipX
		e.Angle = math.Pi / 2
	}
}

// objectBody returns a body that has a shape, unless the object is a point. It has a Kind only if marked.
func (l *loader) objectBody(e *element, shape outline, mark collision) world.Body {
	var b world.Body
	pieces, exact := shape.bodies()
	switch len(pieces) {
	case 0:
		return b
	case 1:
		b.Shape = pieces[0].shape()
	default:
		b.Shape, exact = body{Rect: shape.bounds()}.shape(), false
	}
	if mark >= solid {
		b.Kind, b.OneWay = world.Static, mark == oneWay
		if !exact {
			l.warnf("%s is not an upright box, a circle or a ramp, and collides as the box round it", e.describe())
		}
	}
	return b
}

// outline returns the object's shape, in the space of its pos.
func (o *object) outline() outline {
	shape := outline{points: o.points, open: o.kind == "polyline"}
	if len(o.points) == 0 {
		size, corner := o.size, motion.Vec{}
		if o.tile != nil {
			corner, size = o.tileBox()
		}
		shape = o.collision.unitOutline().mapped(func(p motion.Vec) motion.Vec { return corner.Add(times((o.flips &^ flipDiagonal).flipped(p), size)) })
		shape.round = (o.kind == "ellipse" || o.kind == "capsule") && o.collision < rampRight
	}
	return shape.mapped(o.toParent)
}

// tileBox returns where a tile object's image is, from its pos and before it is turned.
func (o *object) tileBox() (corner, size motion.Vec) {
	size, shift := o.tile.fit(o.size)
	corner = shift.Add(o.size.Sub(size).Scale(0.5)).Sub(times(o.tile.set.anchor, o.size))
	corner.Y += size.Y - o.flips.turned(size).Y // its bottom left stays in place
	return corner, o.flips.turned(size)
}

// toParent turns and moves a point of the object into the space of its pos.
func (o *object) toParent(p motion.Vec) motion.Vec {
	axis := heading(o.degrees)
	return o.pos.Add(axis.Scale(p.X).Add(motion.V(-axis.Y, axis.X).Scale(p.Y)))
}

// heading is exact for quarter turns, so that a turned box is still an upright one.
func heading(degrees float64) motion.Vec {
	v := motion.Heading(radians(degrees))
	if math.Mod(degrees, 90) == 0 {
		return motion.V(math.Round(v.X), math.Round(v.Y))
	}
	return v
}

func radians(degrees float64) float64 { return float64(degrees * (math.Pi / 180)) }
