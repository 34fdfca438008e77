package world_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/world"
)

// eachGoldenSave runs a test on the JSON and the gob of one world, stored in version 1.
// Never write these files again: they stand for the saves that players have.
func eachGoldenSave(t *testing.T, name string, test func(*testing.T, *world.World)) {
	decoders := map[string]func([]byte, any) error{
		".json": json.Unmarshal,
		".gob":  func(data []byte, to any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(to) },
	}
	for ending, decode := range decoders {
		t.Run(name+ending, func(t *testing.T) {
			var w world.World
			if err := decode(evenstep.Must(os.ReadFile("testdata/"+name+"-version-1"+ending)), &w); err != nil {
				t.Fatal(err)
			}
			test(t, &w)
		})
	}
}

func idsByName(w *world.World) (ids map[string]world.ID, names map[world.ID]string) {
	ids, names = map[string]world.ID{}, map[world.ID]string{}
	for id, e := range w.Copies() {
		ids[e.Name], names[id] = id, e.Name
	}
	return ids, names
}

// The wanted values are those of the worlds that were saved.
func TestAnOldSaveStandsAsItStood(t *testing.T) {
	for _, solver := range []string{"first-solver", "second-solver"} {
		eachGoldenSave(t, solver, func(t *testing.T, w *world.World) {
			ids, names := idsByName(w)
			// The mask of "masked" has only the fourth bit, so the floor must still be on every layer.
			standing := []string{"hero", "rider", "masked", "lower", "upper"}
			checkGround := func(when string) {
				for name, id := range ids {
					if got := w.OnGround(id); got != slices.Contains(standing, name) {
						t.Errorf("%s, OnGround of %s is %v", when, name, got)
					}
				}
			}
			checkGround("on loading")
			if got := w.Touching(ids["rider"]).GroundVel; !near(got, v(20, 0)) {
				t.Errorf("the rider's ground moves at %v; want the lift's speed", got)
			}
			if err := reloadByJSON(w); err != nil {
				t.Fatal(err)
			}
			checkGround("saved and loaded again")

			hero, rider := w.WorldPos(ids["hero"]), w.WorldPos(ids["rider"])
			run(w, 1)
			var events []string
			for _, e := range w.Events() {
				events = append(events, fmt.Sprint(e.Kind, " ", names[e.A], "/", names[e.B]))
			}
			if want := []string{"Exit zone/", "Exit /hero", "Stay zone/hero", "Stay zone/feeler"}; !slices.Equal(events, want) {
				t.Errorf("the next step has the events %q; want %q", events, want)
			}
			run(w, 59)
			checkGround("a second later")
			if !near(w.WorldPos(ids["hero"]), hero) || !near(w.WorldPos(ids["rider"]), rider.Add(v(20, 0))) {
				t.Errorf("the hero went from %v to %v, and the rider from %v to %v", hero, w.WorldPos(ids["hero"]), rider, w.WorldPos(ids["rider"]))
			}
		})
	}
}

func TestABusyOldSaveLoadsWholeAndEntersNoTriggerAgain(t *testing.T) {
	var form struct {
		WorldState struct {
			Entities []struct {
				Pos      [2]float64
				Grounded bool
			}
			Overlaps [][2][2]int
		}
	}
	evenstep.Must(form, json.Unmarshal(evenstep.Must(os.ReadFile("testdata/save-version-1.json")), &form))
	eachGoldenSave(t, "save", func(t *testing.T, w *world.World) {
		entities := form.WorldState.Entities
		if w.Len() != len(entities) || len(form.WorldState.Overlaps) == 0 {
			t.Fatalf("there are %d entities; want %d, and some in triggers", w.Len(), len(entities))
		}
		for id, e := range w.Copies() {
			if want := entities[0]; e.Pos != v(want.Pos[0], want.Pos[1]) || want.Grounded && !w.OnGround(id) {
				t.Errorf("%v is at %v, and OnGround is %v; want %+v", id, e.Pos, w.OnGround(id), want)
			}
			entities = entities[1:]
		}
		run(w, 1)
		for _, e := range w.Events() {
			for _, pair := range form.WorldState.Overlaps {
				if e.Kind == world.Enter && fmt.Sprint(e.A, e.B) == fmt.Sprintf("{%d %d} {%d %d}", pair[0][0], pair[0][1], pair[1][0], pair[1][1]) {
					t.Errorf("%v enters %v again", e.B, e.A)
				}
			}
		}
	})
}
