package world

import (
	"errors"
	"fmt"

	"github.com/evenstep/evenstep/internal/stored"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/physics"
)

// stored returns the stored form of a state, or an error if it would not load as it is.
func (s *state) stored() (*storedWorld, error) {
	entities := &s.entities
	if s.unswept {
		return nil, errors.New("it is between Move and Collide; save it after Collide")
	}
	entities.touchWritten()
	if err := checkSlotCount(len(entities.slots)); err != nil {
		return nil, err
	}
	form := &storedWorld{
		Entities: make([]storedEntity, 0, entities.count()),
		Removed:  entities.storedSlots(entities.removed), Unused: entities.storedSlots(entities.unused),
		CameraBefore: stored.Vec(s.camera.before), CameraAfter: stored.Vec(s.camera.after), CameraPlaced: s.camera.placed,
		Seconds: stored.Float(s.seconds), Elapsed: s.elapsed, Collided: s.collided, Zoom: s.zoom, SortedLayers: s.sortedLayers,
	}
	var routes table[motion.Follower]
	var followers table[*motion.Follower]
	var animations table[*motion.Animation]
	var grids table[*physics.Tiles]
	var arts table[uint64] // by digest, since loaded art equals that which the game goes on spawning
	for id := range entities.all() {
		if err := entities.checkDepth(id); err != nil {
			return nil, err
		}
		e := entities.synced(id.index())
		entity := entities.storedEntity(id, e)
		if e.Path != nil {
			entity.Follower = followers.number(e.Path)
		}
		if e.Animation != nil {
			entity.Animation = animations.number(e.Animation)
		}
		if grid := e.Tiles.grid(); grid != nil {
			entity.Tiles = grids.number(grid)
		}
		if art := e.Look.Art.TileArtState.art; art != nil {
			entity.Look.Art = arts.number(art.digest)
			if entity.Look.Art > len(form.Arts) {
				form.Arts = append(form.Arts, art.stored())
			}
		}
		form.Entities = append(form.Entities, entity)
	}
	form.Physics = &storedPhysics{Stored: s.physics.Stored(grids.number), Gravity: stored.Vec(s.gravity)}
	for _, grid := range grids.items {
		form.Grids = append(form.Grids, storedGridOf(grid))
	}
	for _, f := range followers.items {
		route := routes.number(motion.Follower{FollowerState: f.FollowerState})
		form.Followers = append(form.Followers, storedFollower{Route: route, Speed: stored.Float(f.Speed), Travelled: stored.Float(f.Travelled)})
	}
	form.Routes = routes.items
	form.Flashes = s.storedFlashes()
	for _, a := range animations.items {
		form.Animations = append(form.Animations, *a)
	}
	for _, id := range entities.jumped {
		if entities.alive(id) {
			form.Jumped = append(form.Jumped, id.stored())
		}
	}
	for _, e := range s.events {
		form.Events = append(form.Events, storedEvent{
			Kind: e.Kind, A: e.A.stored(), B: e.B.stored(), Tile: [2]int{e.Tile.X, e.Tile.Y},
			Pos: stored.Vec(e.Pos), Normal: stored.Vec(e.Normal), Speed: stored.Float(e.Speed),
		})
	}
	return form, nil
}

// storedEntity returns all of an entity but its follower, its animation, its tiles and its art.
func (st *store) storedEntity(id ID, e *Entity) storedEntity {
	s, body, look := &st.slots[id.index()], &e.Body, &e.Look
	form := storedEntity{
		ID: id.stored(), Name: stored.Text(e.Name), Parent: e.Parent.stored(), FacePath: e.FacePath, Tag: e.Tag, Lifetime: e.Lifetime,
		Pos: stored.Vec(e.Pos), Vel: stored.Vec(e.Vel), Accel: stored.Vec(e.Accel),
		Angle: stored.Float(e.Angle), Scale: stored.Float(e.Scale), Spin: stored.Float(e.Spin),
		Drag: stored.Float(e.Drag), MaxSpeed: stored.Float(e.MaxSpeed), GravityScale: stored.Float(e.GravityScale),
		Body: storedBody{
			Kind: body.Kind, Trigger: body.Trigger, Layer: body.Layer, Mask: body.Mask, storedShape: body.Shape.ShapeState.stored(),
			Bounce: stored.Float(body.Bounce), Friction: stored.Float(body.Friction),
			Mass: stored.Float(body.Mass), OneWay: body.OneWay, DropThrough: body.DropThrough, Steered: body.Steered,
		},
		Look: storedLook{
			Image: stored.Text(look.Image), Label: stored.Text(look.Label), Cel: look.Cel, Layer: look.Layer,
			storedShape: look.Shape.ShapeState.stored(), Color: look.Color, FlipX: look.FlipX, FlipY: look.FlipY, Hidden: look.Hidden,
			Shader: look.Shader.ShaderState,
			Repeat: look.Repeat, Pivot: stored.Vec(look.Pivot), Scale: stored.Vec(look.Scale), Parallax: stored.Vec(look.Parallax),
			Feet: stored.Float(look.Feet),
		},
		Before: s.before.stored(), After: s.after.stored(), Zeros: s.zeros,
		Resting: s.resting, Touched: s.touched,
	}
	for child := s.firstChild; child != (ID{}); child = st.slots[child.index()].nextSibling {
		form.Children = append(form.Children, child.stored())
	}
	return form
}

func (st *store) storedSlots(slots []int32) (ids []storedID) {
	for _, i := range slots {
		ids = append(ids, storedID{uint32(i), st.slots[i].generation})
	}
	return ids
}

func (p pose) stored() storedPose {
	return storedPose{Pos: stored.Vec(p.pos), Angle: stored.Float(p.angle), Scale: stored.Float(p.scale)}
}

func checkSlotCount(slots int) error {
	if slots > maxStoredSlots {
		return fmt.Errorf("it has held over %d entities at once", maxStoredSlots)
	}
	return nil
}

// checkDepth reports an entity with too many ancestors, as one in a loop of parents has.
func (st *store) checkDepth(id ID) error {
	ancestor := id
	for range maxStoredDepth + 1 {
		ancestor = st.slots[ancestor.index()].parent
		if ancestor == (ID{}) {
			return nil
		}
	}
	return fmt.Errorf("entity %v has over %d ancestors, or they form a loop", id.stored(), maxStoredDepth)
}

// table lists distinct items.
type table[T comparable] struct {
	items   []T
	numbers map[T]int
}

// number returns an item's place, from 1. It adds the item if need be.
func (t *table[T]) number(item T) int {
	if t.numbers == nil {
		t.numbers = map[T]int{}
	}
	if t.numbers[item] == 0 {
		t.items = append(t.items, item)
		t.numbers[item] = len(t.items)
	}
	return t.numbers[item]
}
