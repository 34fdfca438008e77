package world

import (
	"fmt"
	"slices"

	"github.com/evenstep/evenstep/internal/stored"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/physics"
)

// This file reads version 1 of a stored world. In it, a Layer of 0 has every bit. It has no
// bodies if it was made by a solver that kept none between steps.

type storedWorldVersion1 struct {
	Rules2   *storedPhysics `json:",omitempty"`
	Overlaps [][2]storedID  `json:",omitempty"` // a trigger and a body, sorted; if there are no bodies
}

type storedEntityVersion1 struct {
	SweepStart        stored.Vec `json:",omitzero"` // where the latest step left its body
	HadBody, Grounded bool       `json:",omitzero"`

	// These follow from the rest.
	Platform     storedID `json:",omitzero"`
	PointerTaken bool     `json:",omitzero"`
}

// upgradeForm comes before all other loading.
func (l *loader) upgradeForm() error {
	if l.form.Version > 1 {
		return nil
	}
	l.form.Physics = l.form.Rules2
	for i := range l.form.Entities {
		e := &l.form.Entities[i]
		if e.Body.Kind != None || e.Body.Trigger {
			e.Body.Layer = allIfZero(e.Body.Layer)
		}
		e.Zeros.observe(new(e.entity()))
	}
	return nil
}

// rebuildBodies gives a form with no bodies those that its latest step would have left. It comes
// after the entities, their children and their jumps.
func (l *loader) rebuildBodies() error {
	if l.form.Physics != nil {
		return nil
	}
	entities, bodies := &l.state.entities, new(physics.World)
	step := bodyStep{entities: entities, physics: bodies}
	for _, id := range entities.order {
		if s := &entities.slots[id.index()]; s.parent == (ID{}) && l.form.Collided {
			step.visitFamily(id.index(), step.ancestryOf(s), (*bodyStep).readEdit)
		}
	}
	for k, id := range entities.order {
		form, s := &l.form.Entities[k], &entities.slots[id.index()]
		if at := motion.Vec(form.SweepStart); s.body != 0 && form.HadBody && finite(at) {
			body := &bodies.Bodies[s.body-1]
			body.Pos = at
			body.Travel = s.after.pos.Sub(s.before.pos)
			body.Rising = body.Kind == physics.Dynamic && !form.Grounded
		}
		form.Resting, form.Touched = false, true
	}
	for _, form := range l.form.Overlaps {
		trigger, body, err := l.pair(form[0], form[1])
		if err != nil {
			return fmt.Errorf("in Overlaps: %w", err)
		}
		bodies.Overlaps = append(bodies.Overlaps, physics.Overlap{Trigger: trigger.owner(), Body: body.owner(), Tile: physics.None})
	}
	l.form.Physics = &storedPhysics{Stored: bodies.Stored(func(grid *physics.Tiles) int { return 1 + slices.Index(l.grids, grid) })}
	l.form.Physics.Seconds = l.form.Seconds
	return nil
}
