//go:build !js

package save_test

import (
	"bytes"
	"container/list"
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/save"
	"github.com/evenstep/evenstep/world"
)

func TestTwoWritersBothSucceed(t *testing.T) {
	slot, _ := slotWith(t)
	var writers sync.WaitGroup
	for range 2 {
		writers.Go(func() {
			for range 10 {
				if err := save.Write(slot, strings.Repeat("x", 20_000)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
}

func TestDamageToTheVersionIsNotALaterFormat(t *testing.T) {
	slot, path := slotWith(t, 1)
	for _, file := range [][]byte{evenstep.Must(os.ReadFile(path)), evenstep.Must(os.ReadFile("testdata/version-1.json"))} {
		digit := bytes.IndexAny(file, "12")
		for bit := range 8 {
			damaged := bytes.Clone(file)
			damaged[digit] ^= 1 << bit
			must(t, os.WriteFile(path, damaged, 0o600))
			if _, err := save.Load[progress](slot); !errors.Is(err, save.ErrDamaged) {
				t.Errorf("%.20s: got %v; want ErrDamaged", damaged, err)
			}
		}
	}
	must(t, save.Write(slot, 2))
}

func TestASaveLostInARenameFallsBackAndADeletedOneDoesNot(t *testing.T) {
	slot, path := slotWith(t, 1, 2)
	must(t, os.Rename(path, path+".writing-1"))
	var p progress
	if _, err := save.Open(slot, &p); !errors.Is(err, save.ErrDamaged) || p.Level != 1 {
		t.Errorf("got level %d and %v; want 1 and ErrDamaged", p.Level, err)
	}
	must(t, os.Remove(path+".writing-1"))
	if _, err := save.Load[progress](slot); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v; want no save", err)
	}
}

func TestStateThatJSONWouldDropIsRefusedByName(t *testing.T) {
	type stamped struct {
		time.Time
		Score int
	}
	type twoPositions struct {
		world.Entity
		motion.Spring[motion.Vec]
	}
	queue := list.New()
	queue.PushBack(1)
	slot, _ := slotWith(t)
	for field, value := range map[string]any{
		"Luck":       struct{ Luck *rand.Rand }{rand.New(rand.NewPCG(1, 2))},
		"Sources[0]": struct{ Sources []rand.Source }{[]rand.Source{rand.NewPCG(1, 2)}},
		"[queue]":    map[string]any{"queue": queue},
		"Name":       struct{ Name string }{"\xff"},
		"Best.Score": struct{ Best stamped }{stamped{Score: 3}},
		"Spring.Pos": twoPositions{Spring: motion.Spring[motion.Vec]{Pos: motion.V(1, 0)}},
	} {
		if err := save.Write(slot, value); err == nil || !strings.Contains(err.Error(), field) {
			t.Errorf("got %v; want an error that names %s", err, field)
		}
	}
	must(t, save.Write(slot, partsInMidPlay()))
	must(t, save.Write(slot, struct {
		When  time.Time
		cache int
	}{time.Unix(1, 0), 7}))
}

func TestAFieldOfAnotherTypeIsRefusedAndItsSaveIsKept(t *testing.T) {
	type before struct{ Dashes map[string]evenstep.Cooldown }
	type after struct{ Dashes map[string]evenstep.Timer }
	slot, _ := slotWith(t)
	must(t, save.Write(slot, before{map[string]evenstep.Cooldown{"hero": {}}}))
	file, err := save.Open(slot, new(after))
	if err == nil || !strings.Contains(err.Error(), "Dashes[hero]") {
		t.Errorf("got %v; want an error that names the field", err)
	}
	must(t, errors.Join(file.Write(after{}), file.Write(after{})))
	slot.Name = "save-kept-1"
	if len(evenstep.Must(save.Load[before](slot)).Dashes) != 1 {
		t.Error("the save that could not be read is lost")
	}
}

func TestNoDefaultOutlastsWhatWasSaved(t *testing.T) {
	type game struct {
		Coins  map[int]bool
		Camera world.Camera
	}
	slot, _ := slotWith(t)
	saved := game{Coins: map[int]bool{2: true}}
	must(t, save.Write(slot, saved))
	loaded := game{Coins: map[int]bool{1: true, 2: true}, Camera: world.Camera{Offset: motion.V(24, 4)}}
	evenstep.Must(save.Open(slot, &loaded))
	if !reflect.DeepEqual(loaded, saved) {
		t.Errorf("loaded %+v", loaded)
	}
}

func TestTheGoldenSavesPassTheChecks(t *testing.T) {
	slot, _ := slotWith(t)
	must(t, save.Write(slot, rawFile(goldenLevelJSON)))
	level := evenstep.Must(save.Load[*goldenLevel](slot))
	checkGoldenValues(t, level)
	must(t, save.Write(slot, level))
}

// rawFile is the path of some JSON.
type rawFile string

func (path rawFile) MarshalJSON() ([]byte, error) { return os.ReadFile(string(path)) }

type record struct{ Time, Coins int }

type career struct {
	Music int
	Best  [3]record
}

// copyOfGame is one of several that run at once.
type copyOfGame struct {
	career
	file *save.File
}

func startCopy(slot save.Slot) *copyOfGame {
	c := &copyOfGame{career: career{Music: 5}}
	c.file = evenstep.Must(save.Open(slot, &c.career))
	return c
}

func (c *copyOfGame) save() error { return c.file.Write(c.career) }

func wantCareer(t *testing.T, slot save.Slot, name string, want career) {
	t.Helper()
	slot.Name = name
	if got, err := save.Load[career](slot); got != want {
		t.Errorf("the slot %s has %v (%v); want %v", name, got, err, want)
	}
}

func TestTwoCopiesKeepEachOthersChanges(t *testing.T) {
	slot, _ := slotWith(t)
	older, newer := startCopy(slot), startCopy(slot)
	newer.Best[0] = record{30, 4}
	must(t, errors.Join(newer.save(), older.save()))
	older.Music = 1
	must(t, older.save())
	older.Best[1] = record{50, 1}
	must(t, errors.Join(older.save(), newer.save()))
	wantCareer(t, slot, "save", career{Music: 1, Best: [3]record{{30, 4}, {50, 1}}})
}

func TestAConflictLosesNeitherSaveAndBlocksOnlyOnce(t *testing.T) {
	slot, _ := slotWith(t)
	older, newer := startCopy(slot), startCopy(slot)
	newer.Best = [3]record{{30, 4}, {50, 1}}
	older.Best[0] = record{Time: 90}
	must(t, newer.save())
	if err := older.save(); !errors.Is(err, save.ErrConflict) {
		t.Errorf("got %v; want ErrConflict", err)
	}
	wantCareer(t, slot, "save", newer.career)
	wantCareer(t, slot, "save-kept-1", older.career)

	must(t, older.save())
	wantCareer(t, slot, "save", career{Music: 5, Best: [3]record{{Time: 90}, {50, 1}}})
	wantCareer(t, slot, "save-kept-2", newer.career)
}

// saveAsAnotherProcess puts a save in a slot, with no call that names that slot.
func saveAsAnotherProcess(t *testing.T, path string, value career) {
	t.Helper()
	other, otherPath := slotWith(t)
	must(t, save.Write(other, value))
	must(t, os.Rename(otherPath, path))
}

func TestAPlainWriteLosesNothingThatAnotherProcessSaved(t *testing.T) {
	slot, path := slotWith(t)
	saveAsAnotherProcess(t, path, career{Music: 5})
	ours := evenstep.Must(save.Load[career](slot))
	theirs := career{Music: 5, Best: [3]record{{30, 4}}}
	saveAsAnotherProcess(t, path, theirs)
	for ours.Music = range 3 {
		must(t, save.Write(slot, ours))
	}
	wantCareer(t, slot, "save", career{Music: 2, Best: theirs.Best})

	theirs.Music = 9
	saveAsAnotherProcess(t, path, theirs)
	ours = career{Music: 3, Best: theirs.Best}
	if err := save.Write(slot, ours); !errors.Is(err, save.ErrConflict) {
		t.Errorf("got %v; want ErrConflict", err)
	}
	must(t, save.Write(slot, ours))
	wantCareer(t, slot, "save", ours)
	wantCareer(t, slot, "save-kept-2", theirs)
}

func TestAPlainWriteReplacesAnUnreadSaveAndOneOfThisProcess(t *testing.T) {
	slot, path := slotWith(t)
	saveAsAnotherProcess(t, path, career{Music: 1})
	must(t, save.Write(slot, career{Music: 2}))
	opened := startCopy(slot)
	opened.Music = 3
	must(t, opened.save())
	must(t, save.Write(slot, career{Music: 4}))
	wantCareer(t, slot, "save", career{Music: 4})
}
