package world_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/snapshot"
	"github.com/evenstep/evenstep/steptest"
	"github.com/evenstep/evenstep/world"
)

func TestAWorldGoesOnFromSnapshotsRestoredInAnyOrder(t *testing.T) {
	const ticks, every = 280, 7
	for seed := range uint64(4) {
		g := newBusyLevel(seed, 20)
		var saved [ticks / every]snapshot.Of[busyLevel]
		var seen []string
		play := func() string {
			g.edit()
			g.step()
			return fmt.Sprint(g.observe(), evenstep.Must(snapshot.Hash(g)))
		}
		for tick := range ticks {
			if tick%every == 0 {
				if err := saved[tick/every].Take(g); err != nil {
					t.Fatal(err)
				}
			}
			seen = append(seen, play())
		}
		for _, from := range rand.New(rand.NewPCG(seed, 1)).Perm(len(saved)) {
			if err := saved[from].Restore(g); err != nil {
				t.Fatal(err)
			}
			for tick := from * every; tick < min(from*every+10, ticks); tick++ {
				if play() != seen[tick] {
					t.Fatalf("seed %d: restored to tick %d, it differs at tick %d", seed, from*every, tick)
				}
			}
		}
	}
}

type clockedLevel struct {
	clock evenstep.Clock
	level *busyLevel
}

func (c *clockedLevel) frame(elapsed time.Duration) {
	c.clock.Advance(elapsed)
	for range c.clock.Ticks() {
		c.level.edit()
		c.level.step()
	}
}

func TestTheCheckerFindsNothingInAWorld(t *testing.T) {
	check := steptest.Case[*clockedLevel]{
		New: func() *clockedLevel {
			level := newBusyLevel(3, 12)
			level.w.Camera = world.Camera{Target: level.ids[0], View: v(160, 90), HalfLife: time.Second / 5}
			return &clockedLevel{level: level}
		},
		Frame: (*clockedLevel).frame,
		Draw: func(c *clockedLevel) {
			c.level.w.AppendSprites(nil, 0.5)
			c.level.w.Eye(0.5)
			for id := range c.level.w.All() {
				c.level.w.OnGround(id)
			}
		},
		For: 2 * time.Second,
	}
	steptest.Check(t, check)
	steptest.CheckRewind(t, check)
}

func TestHowAWorldStoresItsEntitiesIsNotCompared(t *testing.T) {
	plain, other := newBusyLevel(2, 20), newBusyLevel(2, 20)
	for tick := range 240 {
		plain.edit()
		other.edit()
		other.w.Get(other.ids[tick%len(other.ids)])
		if tick%50 == 0 {
			if err := reloadByJSON(&other.w); err != nil {
				t.Fatal(err)
			}
		}
		if differences := evenstep.Must(snapshot.Diff(&plain.w, &other.w)); differences != nil {
			t.Fatalf("at tick %d: %v", tick, differences)
		}
		plain.step()
		other.step()
	}
}

func TestADifferenceInWhatTheSolverKeepsIsNamed(t *testing.T) {
	// after returns a crate that lies on a floor, in a trigger. Its entities never change.
	after := func(ticks int) *world.World {
		w := &world.World{Gravity: v(0, 900)}
		wall(w, 0, 10, 100, 10)
		spawn(w, body(world.Dynamic, world.Box(10, 10), v(0, 0)))
		spawn(w, trigger(world.Circle(3), v(0, 0)))
		run(w, ticks)
		return w
	}
	for field, worlds := range map[string][2]*world.World{
		"Overlaps":                  {after(0), after(1)},
		"DynamicBodies[0].Asleep":   {after(5), after(60)},
		"DynamicBodies[0].OnGround": {after(5), teleportedInPlace(after(5))},
	} {
		differences := evenstep.Must(snapshot.Diff(worlds[0], worlds[1]))
		if !slices.ContainsFunc(differences, func(d snapshot.Difference) bool { return d.Field == field }) {
			t.Errorf("got %v; want a difference in %s", differences, field)
		}
		if evenstep.Must(snapshot.Hash(worlds[0])) == evenstep.Must(snapshot.Hash(worlds[1])) {
			t.Errorf("a difference in %s does not change the hash", field)
		}
	}
}

func teleportedInPlace(w *world.World) *world.World {
	for id, e := range w.Copies() {
		w.Teleport(id, e.Pos)
	}
	return w
}
