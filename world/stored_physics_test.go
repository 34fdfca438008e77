package world_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/internal/testutil/pintest"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// busyLevel is seeded random play, with every kind of body and of edit.
type busyLevel struct {
	w      world.World
	random *rand.Rand
	ids    []world.ID // some are dead
	tiles  world.ID
	ticks  int
}

const busyPlan = `
#..................#
#..................#
#....---...........#
#..................#
#........./#\......#
####################`

func newBusyLevel(seed uint64, crates int) *busyLevel {
	g := &busyLevel{w: *withGravity(), random: rand.New(rand.NewPCG(seed, 5))}
	g.tiles = level(&g.w, busyPlan, false)
	lift := body(world.Kinematic, world.Box(40, 6), v(0, 0))
	lift.Path, lift.Body.OneWay = shuttle(40, v(250, 70), v(280, 20)), seed%2 == 0
	g.spawn(lift)
	g.spawn(body(world.Static, world.Ramp(-30, 16), v(31, 72)))
	g.spawn(trigger(world.Box(90, 40), v(100, 60)))
	for i := range crates {
		g.spawn(g.crate(v(float64(30+i%16*17), float64(20-i/16*14))))
	}
	return g
}

func (g *busyLevel) spawn(e world.Entity) { g.ids = append(g.ids, evenstep.Must(g.w.Spawn(e))) }

func (g *busyLevel) crate(at motion.Vec) world.Entity {
	r := g.random
	e := body(world.Dynamic, []world.Shape{world.Circle(5), world.Box(10, 10), world.Box(14, 8)}[r.IntN(3)], at)
	e.Name, e.Vel = "crate", scatter(r, -40, 40)
	e.Body.Bounce, e.Body.Friction, e.Body.Mass = float64(r.IntN(2)*r.IntN(2))/3, float64(1+r.IntN(3))/4, float64(r.IntN(5))
	return e
}

// edit makes one random change. It leaves long spells with none, in which bodies fall asleep.
func (g *busyLevel) edit() {
	r, w := g.random, &g.w
	id, other := g.ids[r.IntN(len(g.ids))], g.ids[r.IntN(len(g.ids))]
	at := v(float64(30+r.IntN(260)), float64(r.IntN(50)))
	if _, alive := w.Copy(id); !alive || g.ticks%120 > 30 {
		return
	}
	switch r.IntN(24) {
	case 0:
		w.Remove(id)
	case 1:
		w.Teleport(id, at)
	case 2:
		w.Get(id).Vel = scatter(r, -200, 200)
	case 3:
		w.Get(id).Body.DropThrough = r.IntN(2) == 0
	case 4:
		w.Get(id).Body.Mass = 3
	case 5:
		_ = w.Get(g.tiles).Tiles.Set(1+r.IntN(18), 4, world.Tile{ID: r.Uint32(), Shape: world.TileShape(r.IntN(5))}) // it is in the grid
	case 6:
		g.spawn(g.crate(at))
	case 7:
		feeler := trigger(world.Circle(9), v(4, 0))
		feeler.Parent, feeler.Body.Kind = id, world.Kind(2*r.IntN(2))
		g.spawn(feeler)
	case 8:
		tray := body(world.Kinematic, world.Box(16, 2), v(0, -9))
		tray.Parent = id
		g.spawn(tray)
	case 9:
		g.spawn(world.Entity{Name: "spark", Pos: at, Vel: scatter(r, -9, 9), GravityScale: float64(r.IntN(2))})
	case 10:
		w.Get(id).Parent = other
	case 11:
		w.Get(id)
	case 12:
		w.Gravity.Y = float64(800 + 100*r.IntN(2))
	}
}

func (g *busyLevel) step() {
	g.ticks++
	g.w.Step(tickAt(60))
}

// observe returns what a game can see of the world.
func (g *busyLevel) observe() string {
	w := &g.w
	hit, _ := w.Raycast(v(20, 10), v(300, 90), world.Filter{Triggers: true})
	seen := fmt.Sprintln(w.Hash(), w.Events(), hit, w.AppendOverlapping(nil, world.Box(200, 30), v(150, 60), world.Filter{}))
	for _, id := range g.ids[:8] {
		seen += fmt.Sprintln(w.Touching(id))
	}
	return seen
}

// Two worlds get the same random play. One is saved and loaded, often with edits pending.
func TestALoadedLevelGoesOnWithTheSameHashes(t *testing.T) {
	var saves bytes.Buffer
	for seed := range 12 {
		kept, loaded := newBusyLevel(uint64(seed), 8+seed%4*12), newBusyLevel(uint64(seed), 8+seed%4*12)
		reload := []func(*world.World) error{reloadByJSON, reloadByGob}[seed%2]
		for tick := range 300 {
			kept.edit()
			loaded.edit()
			if tick%23 == seed%23 {
				saves.Write(evenstep.Must(json.Marshal(&loaded.w)))
				if err := reload(&loaded.w); err != nil {
					t.Fatalf("seed %d, tick %d: %v", seed, tick, err)
				}
			}
			if got, want := loaded.observe(), kept.observe(); got != want {
				t.Fatalf("seed %d, tick %d: the loaded world has\n%s\nwant\n%s", seed, tick, got, want)
			}
			kept.step()
			loaded.step()
		}
	}
	for _, field := range []string{"Impulse", "Tangent", "BuriedFor", "WasOnRamp", "Resting", "Touched", "Overlaps", "Tile", "Parent"} {
		if !bytes.Contains(saves.Bytes(), []byte(`"`+field+`":`)) {
			t.Errorf("no save had a %s, so that was not tested", field)
		}
	}
}

func checkered(columns, rows int) world.Tiles {
	return evenstep.Must(world.NewTiles(columns, rows, v(16, 8), func(column, row int) world.Tile {
		return world.Tile{ID: uint32(column * row % 100), Shape: world.TileShape((column + row) % 5)}
	}))
}

func describeTiles(tiles world.Tiles) string {
	var cells []world.Tile
	for row := range tiles.Bounds().Dy() {
		for column := range tiles.Bounds().Dx() {
			cells = append(cells, tiles.At(column, row))
		}
	}
	return fmt.Sprint(tiles.Bounds(), tiles.TileSize(), cells)
}

func TestTilesAndRampsAreSavedOutsideAWorld(t *testing.T) {
	type kit struct {
		Level, None world.Tiles
		Slope       world.Shape
	}
	saved := kit{Level: checkered(500, 200), Slope: world.Ramp(-4, -3)}
	if err := saved.Level.Set(499, 199, world.Tile{ID: 1<<32 - 1, Shape: world.CeilingLeftTile}); err != nil {
		t.Fatal(err)
	}
	data := evenstep.Must(json.Marshal(saved))
	if len(data) > 300_000 {
		t.Errorf("100,000 tiles take %d bytes; want at most 3 for each", len(data))
	}
	fromJSON, fromGob := kit{None: checkered(1, 1)}, kit{}
	var stream bytes.Buffer
	for _, err := range []error{json.Unmarshal(data, &fromJSON), gob.NewEncoder(&stream).Encode(saved), gob.NewDecoder(&stream).Decode(&fromGob)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, got := range []kit{fromJSON, fromGob} {
		if describeTiles(got.Level) != describeTiles(saved.Level) || got.None != (world.Tiles{}) || got.Slope != saved.Slope {
			t.Error("what was loaded differs from what was saved")
		}
	}
}

func TestAWorldWithBadBodiesIsRefusedAndChangesNothing(t *testing.T) {
	const two = `"Collided":true,"Entities":[{"ID":[0,1]},{"ID":[1,1]}],`
	bodies := func(list string) string {
		return two + `"Rules2":{"Bodies":[` + strings.ReplaceAll(list, `{"Owner"`, `{"Mass":1,"Owner"`) + `]}`
	}
	grid := func(block ...[]byte) string {
		return `"Grids":[{"Columns":2,"Rows":2,"TileSize":[1,1],"Blocks":[` + string(evenstep.Must(json.Marshal(slices.Concat(block...)))) + `]}]`
	}
	for form, cause := range map[string]string{
		bodies(`{}`):                                                   "Mass of 0",
		bodies(`{"Owner":[0,0]}`):                                      "not the ID",
		bodies(`{"Owner":[2,1]}`):                                      "no entity [2 1]",
		bodies(`{"Owner":[0,1]},{"Owner":[0,1]}`):                      "two bodies",
		bodies(`{"Owner":[0,1],"Kind":3}`):                             "Kind 3",
		bodies(`{"Owner":[0,1],"Kind":2,"Tiles":1}`):                   "Kind 2",
		bodies(`{"Owner":[0,1],"Tiles":1}`):                            "no grid 1",
		bodies(`{"Owner":[0,1],"Parent":[0,1]}`):                       "loop",
		bodies(`{"Owner":[0,1],"Parent":[1,1]}`):                       "has no body",
		bodies(`{"Owner":[0,1],"Contacts":[{}]}`):                      "not the ID",
		bodies(`{"Owner":[0,1],"Parent":[1,1]},{"Owner":[1,1]}`):       "not that of an ancestor",
		bodies(`{"Owner":[0,1]}`) + `,"Collided":false`:                "between Move and Collide",
		two + `"Rules2":{"Overlaps":[{"Trigger":[0,1],"Body":[9,1]}]}`: "in Overlaps",
		two + `"Rules2":{"Overlaps":[{"Trigger":[1,1],"Body":[0,1]},{"Trigger":[0,1],"Body":[1,1]}]}`: "out of order",
		`"Rules2":{"Seconds":-1}`:                                   "-1 seconds",
		`"Entities":[{"ID":[0,1],"Tiles":1}]`:                       "no grid 1",
		`"Entities":[{"ID":[0,1],"Body":{"Rise":2}}]`:               "Rise",
		`"Grids":[{"Columns":99999,"Rows":99999,"TileSize":[1,1]}]`: "number of tiles",
		`"Grids":[{"Columns":8192,"Rows":8192,"TileSize":[1,1]}]`:   "has 0 blocks",
		grid(make([]byte, 255)):                                     "cut short",
		grid(make([]byte, 257)):                                     "too long",
		grid([]byte{7}, make([]byte, 255)):                          "not possible",
		grid(make([]byte, 255), []byte{1}):                          "outside the grid",
	} {
		w := &newBusyLevel(1, 3).w
		run(w, 2)
		checkRefused(t, w, form, cause)
	}
}

const tinySave = `{"Rules":2,"Gravity":{"Y":9},"WorldState":{"Version":1,"Collided":true,"Entities":[` +
	`{"ID":[0,1],"Children":[[1,1]],"GravityScale":1,"Body":{"Kind":3,"Radius":1}},{"ID":[1,1],"Parent":[0,1],"Body":{"Trigger":true,"Radius":2}},` +
	`{"ID":[2,1],"Resting":true,"Tiles":1,"Body":{"Kind":1}}],"Grids":[{"Columns":2,"Rows":2,"TileSize":[4,4],"Blocks":[""]}],` +
	`"Rules2":{"Overlaps":[{"Trigger":[1,1],"Body":[2,1]}],"Bodies":[{"Owner":[2,1],"Mass":1,"Tiles":1},` +
	`{"Owner":[0,1],"Mass":1,"Kind":2,"Radius":1,"Awake":true,"Contacts":[{"Other":[2,1],"Tile":1,"Impulse":3}]},` +
	`{"Owner":[1,1],"Mass":1,"Parent":[0,1],"Trigger":true,"Radius":2}]}}}`

func TestAWorldWithBodiesThatLoadsDoesNotPanicLater(t *testing.T) {
	if !useIfItLoads(t, []byte(tinySave)) {
		t.Error("the seed of the fuzz test does not load")
	}
	loads := 0
	for seed := range uint64(8) {
		g := newBusyLevel(seed, 6)
		for range 25 + 100*(seed%2) {
			g.step()
			g.edit()
		}
		data, r := evenstep.Must(json.Marshal(&g.w)), pintest.NewRand(seed)
		for range 20 {
			if useIfItLoads(t, withOddValues(data, r)) {
				loads++
			}
		}
	}
	if loads < 25 {
		t.Errorf("only %d altered saves loaded, so little was tested", loads)
	}
}
