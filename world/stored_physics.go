package world

import (
	"fmt"

	"github.com/evenstep/evenstep/internal/stored"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/physics"
)

// storedPhysics is the bodies of a stored world. They are stored apart
// from their entities, since the game may have changed an entity since the latest step.
type storedPhysics struct {
	physics.Stored
	Gravity stored.Vec `json:",omitzero"` // of the latest step
}

func (l *loader) loadGrids() error {
	for i := range l.form.Grids {
		grid, err := l.form.Grids[i].grid()
		if err != nil {
			return err
		}
		l.grids = append(l.grids, grid)
	}
	return nil
}

// loadPhysics comes after the entities, their children and their jumps.
func (l *loader) loadPhysics() error {
	form := l.form.Physics
	l.state.gravity = motion.Vec(form.Gravity)
	if err := l.state.physics.Load(&form.Stored, l.grids, maxStoredDepth); err != nil {
		return err
	}
	if err := l.attachBodies(); err != nil {
		return err
	}
	for _, o := range l.state.physics.Overlaps {
		if _, _, err := l.pair(idOf(o.Trigger).stored(), idOf(o.Body).stored()); err != nil {
			return fmt.Errorf("in Overlaps: %w", err)
		}
	}
	l.loadActivity()
	return nil
}

func (l *loader) attachBodies() error {
	entities, bodies := &l.state.entities, l.state.physics.Bodies
	for i := range bodies {
		body := &bodies[i]
		if body.Owner == (physics.Owner{}) {
			continue
		}
		id, err := l.living(idOf(body.Owner).stored())
		if err != nil {
			return fmt.Errorf("in Bodies: %w", err)
		}
		s := &entities.slots[id.index()]
		s.body = int32(i + 1)
		// One that has jumped may have lost its parent. The next step tells its body.
		if body.Parent != physics.None && !s.jumped && !entities.inSubtree(s.parent, idOf(bodies[body.Parent].Owner)) {
			return fmt.Errorf("the parent of the body of %v is not that of an ancestor", id.stored())
		}
	}
	return nil
}

// loadActivity rests every entity and then makes some active, so that the descendants of an
// active entity are active whatever the save says.
func (l *loader) loadActivity() {
	entities := &l.state.entities
	for _, id := range entities.order {
		entities.rest(id.index())
	}
	for k, id := range entities.order {
		form := &l.form.Entities[k]
		if !form.Resting {
			entities.activate(id.index())
		}
		if form.Touched || entities.slots[id.index()].jumped {
			entities.touch(id.index())
		}
	}
}

type storedGrid struct {
	Columns, Rows int        `json:",omitzero"`
	TileSize      stored.Vec `json:",omitzero"`
	Blocks        [][]byte   `json:",omitempty"` // see physics.Tiles.Blocks
}

func storedGridOf(grid *physics.Tiles) storedGrid {
	return storedGrid{Columns: grid.Columns, Rows: grid.Rows, TileSize: stored.Vec(grid.Size), Blocks: grid.Blocks()}
}

func (form storedGrid) Validate() error {
	return checkLayout(form.Columns, form.Rows, motion.Vec(form.TileSize))
}

// grid needs a valid form.
func (form storedGrid) grid() (*physics.Tiles, error) {
	return physics.LoadTiles(form.Columns, form.Rows, motion.Vec(form.TileSize), form.Blocks)
}

type storedLoneTiles struct {
	stored.Header
	Grid *storedGrid `json:",omitempty"` // nil for the zero Tiles
}

func (s tilesState) MarshalJSON() ([]byte, error) {
	var form storedLoneTiles
	if s.grid != nil {
		form.Grid = new(storedGridOf(s.grid))
	}
	return stored.Marshal("world.Tiles", &form)
}

func (s *tilesState) UnmarshalJSON(data []byte) error {
	return stored.Unmarshal("world.Tiles", data, func(form *storedLoneTiles) error {
		if form.Grid == nil {
			s.grid = nil
			return nil
		}
		if err := form.Grid.Validate(); err != nil {
			return err
		}
		grid, err := form.Grid.grid()
		if err != nil {
			return err
		}
		s.grid = grid
		return nil
	})
}

func (s tilesState) GobEncode() ([]byte, error)   { return s.MarshalJSON() }
func (s *tilesState) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }
