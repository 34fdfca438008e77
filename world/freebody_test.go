package world_test

import (
	"testing"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/world"
)

func TestASetBetweenMoveAndCollideReachesAMovingBody(t *testing.T) {
	var w world.World
	wall(&w, 100, 0, 10, 100)
	ball := body(world.Dynamic, world.Circle(5), v(0, 0))
	ball.Vel.X = 120
	id := evenstep.Must(w.Spawn(ball))
	run(&w, 5)

	w.Move(tickAt(60))
	ball, _ = w.Copy(id)
	ball.Body.Shape = world.Circle(20)
	evenstep.Must(id, w.Set(id, ball))
	w.Collide()

	run(&w, 60)
	if pos := w.WorldPos(id); !near(pos, v(75, 0)) {
		t.Errorf("the ball has stopped at %v; want its new radius from the wall", pos)
	}
}
