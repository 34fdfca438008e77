package steptest_test

import (
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/steptest"
	"github.com/evenstep/evenstep/world"
)

// Users list these paths in Ignore and Tolerance, so they must not change.
func TestPathsIntoTheLibrarysTypesDoNotChange(t *testing.T) {
	//nolint:unused // The checker reads the fields.
	type game struct {
		age   time.Duration
		gun   evenstep.Cooldown
		fuse  evenstep.Timer
		tasks evenstep.Scheduler
		walk  motion.Animation
		guard motion.Follower
		fade  evenstep.Sequence
		lag   motion.Spring[float64]
		pos   motion.Interpolated[motion.Vec]
		crate world.Entity
		hp    map[world.ID]int
	}
	for _, path := range []string{
		"gun.remaining", "fuse.watch.elapsed", "tasks.now", "walk.begun", "guard.path.length", "fade.carried",
		"lag.omega", "pos.previous.X", "crate.Parent.index", "crate.Look.Shape.half.X", "hp[{0 0}]",
	} {
		_, err := steptest.Run(steptest.Case[*game]{
			New: func() *game {
				route := evenstep.Must(motion.NewPolyline(motion.V(0, 0), motion.V(1, 0)))
				return &game{guard: evenstep.Must(motion.NewFollower(route, 1, motion.Loop)), hp: map[world.ID]int{{}: 1}}
			},
			Frame:  func(g *game, elapsed time.Duration) { g.age += elapsed },
			For:    100 * time.Millisecond,
			Ignore: []string{path},
		})
		if err != nil {
			t.Error(err)
		}
	}
}
