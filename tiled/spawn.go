package tiled

import (
	"fmt"
	"iter"
	"slices"

	"github.com/evenstep/evenstep/world"
)

// Spawn puts the map into a world. Each tile layer, image layer and
// object becomes an entity, from the lowest. After an error, none of those is left in the world.
//
// An object's entity has the centre of its shape in Pos, its class or else its name in Name, and
// its ID in Tag. Its Body has a Shape, but no Kind unless the map marks it as solid or its tile has
// shapes. If setup is not nil, it can change each object's entity before that is spawned.
//
// An object layer whose draw order is "topdown" is sorted by [world.World.SortByY].
//
// To give a tile object another tile's image, set Look.Cel to that tile's ID. To give it a Look.Image,
// first set the Art, Cel, Scale, Pivot and Feet of its Look to zero.
func (m *Map) Spawn(w *world.World, setup func(o *Object, e *world.Entity)) (Spawned, error) {
	ids := make([]world.ID, len(m.entries))
	for i := range m.entries {
		var err error
		ids[i], err = m.entries[i].spawn(w, setup)
		if err != nil {
			for _, id := range ids {
				w.Remove(id)
			}
			return Spawned{}, fmt.Errorf("tiled: %s: %v: %w", m.path, &m.entries[i], err)
		}
	}
	for layer, sorted := range m.sorted {
		w.SortByY(layer, sorted)
	}
	return Spawned{m, ids}, nil
}

func (en *entry) String() string {
	if en.object == nil {
		return fmt.Sprintf("layer %q", en.entity.Name)
	}
	return fmt.Sprintf("object %d", en.object.ID)
}

// spawn returns the entity's ID even if one of its children fails.
func (en *entry) spawn(w *world.World, setup func(*Object, *world.Entity)) (world.ID, error) {
	e := en.entity
	if e.Path != nil {
		e.Path = new(*e.Path)
	}
	if en.object != nil && setup != nil {
		setup(en.object.clone(), &e)
	}
	id, err := w.Spawn(e)
	if err != nil {
		return id, err
	}
	for _, b := range en.bodies {
		child := world.Entity{Name: e.Name, Parent: id, Pos: b.Center(), Body: en.childBody(e.Body, b)}
		if _, err := w.Spawn(child); err != nil {
			return id, err
		}
	}
	return id, nil
}

// childBody returns the body of a child. That of an object is like the one that setup gave the object.
func (en *entry) childBody(parent world.Body, b body) world.Body {
	if en.object == nil {
		return world.Body{Kind: world.Static, OneWay: b.oneWay, Shape: b.shape()}
	}
	child := parent
	child.OneWay, child.Shape = b.oneWay, b.shape()
	if child.Kind == world.Dynamic { // a dynamic child would come apart from it
		child.Kind = world.Kinematic
	}
	return child
}

// clone keeps a game from changing the Map.
func (o *Object) clone() *Object {
	c := *o
	c.Points = slices.Clone(o.Points)
	return &c
}

// Spawned has the IDs of the entities that one [Map.Spawn] made. The zero Spawned has none.
type Spawned struct {
	from *Map
	ids  []world.ID // by entry
}

// Find returns the first object that has a class or a name, or else the first tile layer or
// image layer with that name. It returns the zero ID if there is neither.
func (s Spawned) Find(name string) world.ID {
	var layer world.ID
	for i, id := range s.ids {
		switch en := &s.from.entries[i]; {
		case en.object != nil && (en.object.Class == name || en.object.Name == name):
			return id
		case en.object == nil && en.entity.Name == name && layer == world.ID{}:
			layer = id
		}
	}
	return layer
}

// Object returns the entity of the object that has an [Object.ID], or the zero ID.
func (s Spawned) Object(id int) world.ID {
	if s.from == nil {
		return world.ID{}
	}
	if i, ok := s.from.objects[id]; ok {
		return s.ids[i]
	}
	return world.ID{}
}

// Objects yields each object with its entity, in the order of spawning.
func (s Spawned) Objects() iter.Seq2[world.ID, *Object] {
	return func(yield func(world.ID, *Object) bool) {
		for i, id := range s.ids {
			if o := s.from.entries[i].object; o != nil && !yield(id, o.clone()) {
				return
			}
		}
	}
}
