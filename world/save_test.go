package world_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/internal/testutil/pintest"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/profile"
	"github.com/evenstep/evenstep/snapshot"
	"github.com/evenstep/evenstep/world"
)

func reloadByJSON(w *world.World) error {
	data, err := json.Marshal(w)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, w)
}

func reloadByGob(w *world.World) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(w); err != nil {
		return err
	}
	*w = world.World{}
	return gob.NewDecoder(&data).Decode(w)
}

// Two worlds get the same random play. One is saved and loaded, often with edits pending.
func TestALoadedWorldGoesOnWithTheSameHashes(t *testing.T) {
	for seed := range 40 {
		kept, loaded := newPinnedScene(pintest.NewRand(uint64(seed))), newPinnedScene(pintest.NewRand(uint64(seed)))
		reload := []func(*world.World) error{reloadByJSON, reloadByGob}[seed%2]
		for step := range 50 {
			var sums [2]pintest.Hash
			for i, s := range []*pinnedScene{kept, loaded} {
				s.w.Camera.Target = s.anyID()
				s.edit()
				s.rearrange()
				if s == loaded && step%7 == seed%7 {
					if err := reload(&s.w); err != nil {
						t.Fatalf("seed %d, step %d: %v", seed, step, err)
					}
				}
				s.hashEvents(&sums[i])
				s.hashQueries(&sums[i])
				sums[i].Vecs(s.w.Eye(0.3))
				for _, sprite := range s.w.AppendSprites(nil, 0.3) {
					sums[i].Vecs(sprite.Pos, v(sprite.Angle, sprite.Scale))
					sums[i].Ints(sprite.Cel)
					hashPinnedLook(&sums[i], sprite.Look)
				}
				s.step()
			}
			if kept.w.Hash() != loaded.w.Hash() || sums[0] != sums[1] || !slices.Equal(kept.ids, loaded.ids) {
				t.Errorf("seed %d, step %d: the loaded world differs: %v", seed, step, evenstep.Must(snapshot.Diff(&kept.w, &loaded.w)))
				break
			}
		}
	}
}

// This fails when Entity gains a field that the stored form lacks.
func TestEveryFieldOfAnEntityIsSaved(t *testing.T) {
	for _, number := range []float64{0.1, math.Copysign(0, -1), math.Inf(-1), math.NaN(), math.SmallestNonzeroFloat64} {
		for _, reload := range []func(*world.World) error{reloadByJSON, reloadByGob} {
			var w world.World
			id, e := spawn(&w, world.Entity{})
			fill(t, reflect.ValueOf(e).Elem(), id, number)
			want := describe(*e)
			if err := reload(&w); err != nil {
				t.Fatal(err)
			}
			if got := describe(*w.Get(id)); got != want {
				t.Errorf("loaded\n%s\nwant\n%s", got, want)
			}
		}
	}
}

func describe(e world.Entity) string {
	follower := *e.Path
	text := fmt.Sprintf("%v %v %v %v", evenstep.Must(snapshot.Hash(e.Animation)), follower.Speed, follower.Travelled, follower.Pos())
	text += describeTiles(e.Tiles) + fmt.Sprint(evenstep.Must(snapshot.Hash(&e.Look.Art)))
	text += fmt.Sprint(evenstep.Must(snapshot.Hash(&e.Look.Shader)))
	e.Look.Art, e.Look.Shader = world.TileArt{}, world.Shader{}
	e.Path, e.Animation, e.Tiles = nil, nil, world.Tiles{}
	return fmt.Sprintf("%s %#v", text, e)
}

func fill(t *testing.T, field reflect.Value, id world.ID, number float64) {
	switch target := field.Addr().Interface().(type) {
	case *world.ID:
		*target = id
	case *world.Tiles:
		*target = checkered(20, 3)
	case *world.TileArt:
		*target = waterArt(world.TileOrder{BottomUp: true})
	case *world.Shader:
		*target = world.NewShader("é.kage").With("B", number, 2).With("A", 1)
	case *world.Shape:
		*target = world.Ramp(-3, number)
	case **motion.Follower:
		*target = shuttle(1, v(0, 0), v(3, 4))
		(*target).Speed, (*target).Travelled = number, number
	case **motion.Animation:
		*target = new(evenstep.Must(motion.NewAnimation(motion.PingPong, motion.EvenCels(0, 4, time.Second)...)))
		(*target).Advance(time.Second)
	case *float64:
		*target = number
	case *bool:
		*target = true
	case *string:
		*target = "é<\n"
	default:
		switch {
		case field.CanInt():
			field.SetInt(-2)
		case field.CanUint():
			field.SetUint(2)
		case field.Kind() == reflect.Struct:
			for i := range field.NumField() {
				fill(t, field.Field(i), id, number)
			}
		default:
			t.Fatalf("this test cannot fill a %v", field.Type())
		}
	}
}

func TestALoadReplacesARunningWorldAndKeepsItsProfiler(t *testing.T) {
	saved, running := scene(), scene()
	run(saved, 90)
	run(running, 2)
	profiler := new(profile.Profiler)
	running.Profiler = profiler
	if err := json.Unmarshal(evenstep.Must(json.Marshal(*saved)), running); err != nil {
		t.Fatal(err)
	}
	floor := func(w *world.World) []world.ID {
		return w.AppendOverlapping(nil, world.Box(300, 60), v(150, 270), world.Filter{})
	}
	if got, want := floor(running), floor(saved); !slices.Equal(got, want) || running.Profiler != profiler {
		t.Errorf("a query found %v; want %v, and the same profiler", got, want)
	}
}

func TestAWorldThatWouldNotLoadAsItIsCannotBeSaved(t *testing.T) {
	for cause, change := range map[string]func(*world.World){
		"between Move and Collide": func(w *world.World) { w.Move(tickAt(60)) },
		"not UTF-8":                func(w *world.World) { spawn(w, world.Entity{Name: "\xff"}) },
		"over 256 ancestors": func(w *world.World) {
			var parent world.ID
			for range 258 {
				parent, _ = spawn(w, world.Entity{Parent: parent})
			}
		},
	} {
		w := scene()
		change(w)
		if _, err := json.Marshal(w); err == nil || !strings.Contains(err.Error(), "world.World") || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v; want an error that names world.World and says %q", err, cause)
		}
	}
}

// checkRefused loads a save with some fields, which must fail with a cause and change nothing.
func checkRefused(t *testing.T, w *world.World, form, cause string) {
	t.Helper()
	before := w.Hash()
	err := json.Unmarshal([]byte(`{"WorldState":{"Version":1,`+form+`},"Gravity":{"X":7}}`), w)
	if err == nil || !strings.Contains(err.Error(), "world.World") || !strings.Contains(err.Error(), cause) || w.Hash() != before {
		t.Errorf("%.200s: got %v; want an error that says %q, and no change", form, err, cause)
	}
}

func TestABadWorldIsRefusedAndChangesNothing(t *testing.T) {
	for form, cause := range map[string]string{
		`"Version":3,"Tiles":1`:                                           "Version is 3",
		`"Tiles":1`:                                                       `unknown field "Tiles"`,
		`"Seconds":"NaN"`:                                                 "NaN seconds",
		`"Entities":[{}]`:                                                 "no ID",
		`"Entities":[{"ID":[4000000000,1]}]`:                              "not below 1",
		`"Entities":[{"ID":[0,1]},{"ID":[0,3]}]`:                          "listed twice",
		`"Entities":[{"ID":[0,2]}]`:                                       "generation 2",
		`"Unused":[[]` + strings.Repeat(",[]", 1<<20) + `]`:               "over 1048576 entities",
		`"Unused":[[0,1]]`:                                                "generation 1",
		`"Entities":[{"ID":[0,1],"Parent":[4000000000,1]}]`:               "not possible",
		`"Entities":[{"ID":[0,1],"Follower":1}]`:                          "no follower 1",
		`"Entities":[{"ID":[0,1],"Animation":-1}]`:                        "no animation -1",
		`"Entities":[{"ID":[0,1],"Children":[[0,1]]}]`:                    "loop",
		`"Entities":[{"ID":[0,1],"Children":[[0,3]]}]`:                    "no entity [0 3]",
		`"Entities":[{"ID":[0,1],"Children":[[0,1],[0,1]]}]`:              "child twice",
		`"Entities":[{"ID":[0,1]}],"Overlaps":[[[0,1],[9,1]]]`:            "in Overlaps",
		`"Jumped":[[0,1]]`:                                                "in Jumped",
		`"Followers":[{"Route":1}]`:                                       "no route 1",
		`"Routes":[{"FollowerState":{"Version":1,"Path":{"Version":1}}}]`: "path is empty",
	} {
		checkRefused(t, scene(), form, cause)
	}
}

// useIfItLoads reports whether data loads. If it does, the world must work, and save again.
func useIfItLoads(t *testing.T, data []byte) bool {
	var w world.World
	if json.Unmarshal(data, &w) != nil {
		return false
	}
	hash := w.Hash()
	if err := reloadByJSON(&w); err != nil || w.Hash() != hash {
		t.Fatalf("a world that loaded did not survive a second save: %v", err)
	}
	for range 3 {
		w.Eye(0.5)
		w.AppendSprites(nil, 0.5)
		w.Raycast(v(-100, -100), v(300, 300), world.Filter{Triggers: true})
		for id := range w.Copies() {
			w.OnGround(id)
		}
		w.Collide()
		run(&w, 2)
		for id := range w.Copies() {
			w.Remove(id)
			break
		}
		if _, err := w.Spawn(body(world.Static, world.Box(50, 50), v(0, 0))); err != nil {
			t.Fatal(err)
		}
	}
	return true
}

func smallSave(seed uint64) []byte {
	s := newPinnedScene(pintest.NewRand(seed))
	for range 10 {
		s.step()
	}
	s.edit()
	s.rearrange()
	return evenstep.Must(json.Marshal(&s.w))
}

// withOddValues replaces a few of a save's numbers and IDs, and keeps it well formed.
func withOddValues(data []byte, r *pintest.Rand) []byte {
	values := regexp.MustCompile(`\[\d+,\d+\]|-?\d[\d.e+-]*`)
	count := len(values.FindAllIndex(data, -1))
	return values.ReplaceAllFunc(data, func(old []byte) []byte {
		switch {
		case !r.OneIn(count/4 + 1):
			return old
		case old[0] == '[':
			return fmt.Appendf(nil, "[%d,1]", r.Int(12))
		}
		return []byte(pintest.Pick(r, "0", "1", "3", "-1", "1e308", "-1e308", "5e-324", `"NaN"`, `"+Inf"`, "2147483647"))
	})
}

func TestAWorldThatLoadsDoesNotPanicLater(t *testing.T) {
	loads := 0
	for seed := range uint64(60) {
		if useIfItLoads(t, withOddValues(smallSave(seed), pintest.NewRand(seed))) {
			loads++
		}
	}
	if loads < 15 {
		t.Errorf("only %d altered saves loaded, so little was tested", loads)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add([]byte(`{"WorldState":{"Version":1,"Entities":[{"ID":[0,1],"Children":[[1,1]]},{"ID":[1,1],"Body":{"Kind":3,"Radius":1}}],"Unused":[[2,2]]}}`))
	f.Add([]byte(`{"WorldState":{"Version":1,"Entities":[{"ID":[0,1],"Body":{"Kind":2,"HalfSize":[9,1]}},` +
		`{"ID":[1,1],"Platform":[0,1],"Grounded":true,"HadBody":true,"Body":{"Kind":3,"Radius":1}}],"Jumped":[[0,1]],"Overlaps":[[[0,1],[1,1]]]}}`))
	f.Add([]byte(tinySave))
	f.Fuzz(func(t *testing.T, data []byte) { useIfItLoads(t, data) })
}

func BenchmarkSaveAndLoad(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		w := new(world.World)
		for i := range count {
			spawn(w, body(world.Dynamic, world.Circle(1), v(float64(i%100)*3.1, float64(i/100)*3.1)))
		}
		run(w, 2)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				if err := reloadByJSON(w); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
