package world_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/profile"
	"github.com/evenstep/evenstep/steptest"
	"github.com/evenstep/evenstep/world"
)

func TestSpawnNamesTheBadField(t *testing.T) {
	var w world.World
	dead, _ := spawn(&w, world.Entity{})
	w.Remove(dead)
	for field, e := range map[string]world.Entity{
		"Pos.Y":       {Pos: v(0, math.NaN())},
		"Vel.X":       {Vel: v(math.Inf(1), 0)},
		"Scale":       {Scale: -1},
		"Parent":      {Parent: dead},
		"Look.Shape":  {Look: world.Look{Shape: world.Box(1, -1)}},
		"Body.Shape":  {Body: world.Body{Shape: world.Circle(-1)}},
		"Body.Bounce": {Body: world.Body{Bounce: 2}},
		"Body.Kind":   {Body: world.Body{Kind: 9}},
		"are zero":    {Look: world.Look{Image: "hero.png"}, Body: world.Body{Kind: world.Dynamic}},
	} {
		if _, err := w.Spawn(e); err == nil || !strings.Contains(err.Error(), field) || w.Len() != 0 {
			t.Errorf("%s: the error is %v, and Len is %d", field, err, w.Len())
		}
	}
}

func TestHandlesAndPointersStayTrue(t *testing.T) {
	var w world.World
	kept, pointer := spawn(&w, world.Entity{})
	dead, _ := spawn(&w, world.Entity{})
	w.Remove(dead)
	run(&w, 1)
	for range 1000 {
		spawn(&w, world.Entity{})
	}
	w.Remove(dead)
	if w.Get(kept) != pointer || w.Get(dead) != nil || w.Get(world.ID{}) != nil || w.Len() != 1001 {
		t.Errorf("kept is %p, was %p; dead is %p; Len is %d", w.Get(kept), pointer, w.Get(dead), w.Len())
	}
}

func TestRemoveAndSpawnWhileRanging(t *testing.T) {
	var w world.World
	a, _ := spawn(&w, world.Entity{Name: "a"})
	b, _ := spawn(&w, world.Entity{Name: "b", Parent: a})
	spawn(&w, world.Entity{Name: "c", Parent: b})
	spawn(&w, world.Entity{Name: "d", Parent: a})
	_, freed := spawn(&w, world.Entity{Name: "e", Parent: a})
	freed.Parent = world.ID{}
	seen := ""
	for id, e := range w.All() {
		w.Remove(id)
		spawn(&w, world.Entity{Name: "new"})
		seen += e.Name
	}
	if seen != "ae" || w.Len() != 2 {
		t.Errorf("saw %q and left %d; want ae and 2", seen, w.Len())
	}
}

func TestLoopOfParentsIsUndone(t *testing.T) {
	var w world.World
	a, parent := spawn(&w, world.Entity{})
	parent.Parent, _ = spawn(&w, world.Entity{Parent: a})
	run(&w, 1)
	if parent.Parent != (world.ID{}) {
		t.Errorf("Parent is %v", parent.Parent)
	}
}

func TestSpawnAndRemoveBetweenTheHalvesOfATick(t *testing.T) {
	var w world.World
	gone := wall(&w, 10, 0, 2, 2)
	_, e := spawn(&w, body(world.Dynamic, world.Circle(1), v(0, 0)))
	e.Vel.X = 6000
	w.Move(tickAt(60))
	w.Remove(gone)
	wall(&w, 20, 0, 2, 2)
	w.Collide()
	if !near(e.Pos, v(18, 0)) {
		t.Errorf("at %v; want it stopped by the new wall, at (18, 0)", e.Pos)
	}
}

func TestTeleportBetweenTheHalvesOfATick(t *testing.T) {
	var w world.World
	wall(&w, 10, 0, 2, 2)
	spawn(&w, trigger(world.Circle(1), v(0, 50)))
	id, e := spawn(&w, body(world.Dynamic, world.Circle(1), v(0, 0)))
	e.Vel.X = 6000
	w.Move(tickAt(60))
	w.Teleport(id, v(0, 20))
	w.Teleport(id, v(0, 50))
	w.Collide()
	if e.Pos != v(0, 50) || !slices.Equal(kinds(&w), []world.EventKind{world.Enter}) {
		t.Errorf("at %v with events %v; want (0, 50) and one Enter", e.Pos, kinds(&w))
	}
}

func TestAdoptedBodyIsSweptWhicheverIsOlder(t *testing.T) {
	for _, parentFirst := range []bool{true, false} {
		var w world.World
		older, child := spawn(&w, world.Entity{})
		id, parent := spawn(&w, world.Entity{})
		if parentFirst {
			id, parent, child = older, child, parent
		}
		spawn(&w, trigger(world.Box(1, 10), v(50, 0)))
		run(&w, 1)
		parent.Vel.X = 6000
		child.Parent, child.Body = id, world.Body{Kind: world.Kinematic, Shape: world.Circle(1)}
		run(&w, 1)
		if !slices.Equal(kinds(&w), []world.EventKind{world.Enter, world.Exit}) {
			t.Errorf("with the parent first %v, the events are %v; want Enter and Exit", parentFirst, kinds(&w))
		}
	}
}

func TestAdoptionBeginsWhereTheGamePutTheParent(t *testing.T) {
	var w world.World
	id, cursor := spawn(&w, world.Entity{})
	crateID, crate := spawn(&w, body(world.Dynamic, world.Circle(1), v(100, 0)))
	wall(&w, 50, 0, 2, 20)
	run(&w, 1)
	cursor.Pos, crate.Parent, crate.Pos = crate.Pos, id, v(0, 0)
	run(&w, 1)
	if w.WorldPos(crateID) != v(100, 0) || len(w.Events()) != 0 {
		t.Errorf("at %v with events %v; want it left at (100, 0)", w.WorldPos(crateID), w.Events())
	}
}

func TestRefusedParentLeavesMovementAlone(t *testing.T) {
	var w world.World
	id, e := spawn(&w, world.Entity{Look: world.Look{Shape: world.Circle(1)}})
	run(&w, 1)
	e.Parent, e.Pos = id, v(10, 0)
	run(&w, 1)
	if got := w.AppendSprites(nil, 0.5)[0].Pos; got != v(5, 0) {
		t.Errorf("drawn at %v; want half way", got)
	}
}

func TestGroundLastsUntilCollide(t *testing.T) {
	w := world.World{Gravity: v(0, 900)}
	wall(&w, 0, 2, 100, 2)
	id, e := spawn(&w, body(world.Dynamic, world.Box(2, 2), v(0, 0)))
	run(&w, 5)
	e.Vel.Y = -300
	w.Move(tickAt(60))
	between := w.OnGround(id)
	w.Collide()
	if !between || w.OnGround(id) {
		t.Errorf("a jump was on the ground %v after Move and %v after Collide", between, w.OnGround(id))
	}
}

type game struct {
	clock evenstep.Clock
	world *world.World
}

func TestSteptestSeesEntitiesByNameAndNotHowTheyAreStored(t *testing.T) {
	play := func(draw func(*world.Entity)) []steptest.Finding {
		var spark world.ID
		return evenstep.Must(steptest.Run(steptest.Case[*game]{
			New: func() *game {
				g := &game{world: new(world.World)}
				for range 3 {
					spark = evenstep.Must(g.world.Spawn(world.Entity{Name: "spark", Vel: v(1, 2)}))
				}
				return g
			},
			Frame: func(g *game, elapsed time.Duration) {
				g.clock.Advance(elapsed)
				for tick := range g.clock.Ticks() {
					g.world.Step(tick)
				}
				if elapsed < 10*time.Millisecond {
					draw(g.world.Get(spark))
				}
			},
			For: time.Second,
		})).Findings
	}
	if found := play(func(*world.Entity) {}); len(found) != 0 {
		t.Errorf("looking at an entity gave %v", found)
	}
	const want = `world.Entities["spark"][2].Angle`
	if found := play(func(e *world.Entity) { e.Angle++ }); len(found) != 1 || found[0].Field != want {
		t.Errorf("turning one in each frame gave %v; want only %s", found, want)
	}
}

func TestHashSeesOneBitButNotTheCamera(t *testing.T) {
	w := scene()
	before := w.Hash()
	w.Camera.View = v(1, 1)
	if w.Hash() != before {
		t.Error("the camera changed the hash")
	}
	e := w.Get(w.Camera.Target)
	e.Vel.X = math.Nextafter(e.Vel.X, 1e9)
	if w.Hash() == before {
		t.Error("a velocity did not change the hash")
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	w := scene()
	var sprites []world.Sprite
	tick := func() {
		w.Remove(evenstep.Must(w.Spawn(body(world.Dynamic, world.Circle(1), v(5, 5)))))
		run(w, 1)
		sprites = w.AppendSprites(sprites[:0], 0.5)
	}
	for range 300 {
		tick()
	}
	if got := testing.AllocsPerRun(100, tick); got != 0 {
		t.Errorf("a tick allocates %v times", got)
	}
}

// This many bodies make the solver read ahead.
func TestALargeGasStaysInItsRoomWithNoAllocation(t *testing.T) {
	w, size := gas(2500), 24*50.0
	if got := testing.AllocsPerRun(20, ticking(w)); got != 0 || len(w.Events()) == 0 {
		t.Errorf("a tick allocates %v times, and has %d hits", got, len(w.Events()))
	}
	for id, e := range w.Copies() {
		if e.Body.Kind == world.Dynamic && (min(e.Pos.X, e.Pos.Y) < 3.99 || max(e.Pos.X, e.Pos.Y) > size-3.99) {
			t.Errorf("%v is at %v, in or past a wall", id, e.Pos)
		}
	}
}

func TestEachSystemIsAScope(t *testing.T) {
	w := world.World{Profiler: profile.New(nil)}
	run(&w, 1)
	var names []string
	for _, s := range w.Profiler.Scopes() {
		names = append(names, s.Name)
	}
	slices.Sort(names)
	if want := []string{"collision", "movement", "paths", "transforms", "triggers"}; !slices.Equal(names, want) {
		t.Errorf("the scopes are %v; want %v", names, want)
	}
}
