package aseprite_test

import (
	_ "embed"
	"encoding/json"
	"image"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/aseprite"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// hero's frames are named 9 to 11, so a sort by name would reorder them. The second has inner padding.
//
//go:embed testdata/hero.json
var hero string

func load(text string) (*aseprite.Sheet, error) {
	return aseprite.Load(fstest.MapFS{"art/hero.json": {Data: []byte(text)}}, "art/hero.json")
}

// edited returns hero with the first of some text replaced.
func edited(t *testing.T, old, with string) string {
	t.Helper()
	if !strings.Contains(hero, old) {
		t.Fatalf("the sheet has no %s", old)
	}
	return strings.Replace(hero, old, with, 1)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func rect(left, top, right, bottom float64) motion.Rect {
	return motion.Rect{Min: motion.V(left, top), Max: motion.V(right, bottom)}
}

func TestEveryFormOfAFileGivesTheSameSheet(t *testing.T) {
	array := strings.NewReplacer(`"frames": {`, `"frames": [`, "}\n },", "}\n ],").Replace(hero)
	array = regexp.MustCompile(`("hero \d+.aseprite"): \{`).ReplaceAllString(array, `{ "filename": $1,`)
	var unordered any
	must(t, json.Unmarshal([]byte(hero), &unordered))
	sheet, e := evenstep.Must(load(hero)), new(world.Entity)
	must(t, sheet.Play(e, "épée"))
	for name, text := range map[string]string{
		"array":           array,
		"sorted keys":     string(evenstep.Must(json.Marshal(unordered))),
		"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(hero, "\n", "\r\n"),
		"one name twice":  edited(t, "hero 10", "hero 9"),
		"unquoted repeat": edited(t, `"3"`, "3"),
		"no image":        edited(t, `"image": "hero.png",`, ""),
		"artist's path":   edited(t, "hero.png", `C:\\art\\out\\hero.png`),
	} {
		if other, err := load(text); err != nil || !other.Playing(e, "épée") {
			t.Errorf("%s gives another sheet, with the error %v", name, err)
		}
	}
}

func TestAFrameKeepsItsPlaceAboutItsPivot(t *testing.T) {
	for _, c := range []struct {
		name, text string
		frame      uint32
		region     image.Rectangle
		fromPos    motion.Rect
	}{
		{"trimmed", hero, 1, image.Rect(0, 0, 4, 6), rect(-2, -6, 2, 0)},
		{"padded", hero, 2, image.Rect(5, 1, 13, 7), rect(-1, -8, 7, -2)},
		{"a later key", hero, 3, image.Rect(14, 0, 30, 16), rect(-7, -15, 9, 1)},
		{"no slices", edited(t, `"slices"`, `"other"`), 1, image.Rect(0, 0, 4, 6), rect(-6, 1, -2, 7)},
		{"named pivot, before its key", edited(t, "blade", "Pivot"), 1, image.Rect(0, 0, 4, 6), rect(-7.5, 1, -3.5, 7)},
	} {
		img, _ := evenstep.Must(load(c.text)).Look().Art.At(c.frame, 0)
		size, shift := img.Drawn()
		got := motion.Rect{Min: shift.Sub(size.Scale(0.5)), Max: shift.Add(size.Scale(0.5))}
		if img.Image != "art/hero.png" || img.Region != c.region || img.Size != motion.V(16, 16) || got != c.fromPos {
			t.Errorf("%s: got %+v at %v; want %v at %v", c.name, img, got, c.region, c.fromPos)
		}
	}
}

func TestASliceFollowsItsKeysAndTheLook(t *testing.T) {
	sheet := evenstep.Must(load(hero))
	for _, c := range []struct {
		look world.Look
		want motion.Rect // zero means none
	}{
		{world.Look{Cel: 1}, motion.Rect{}},
		{world.Look{Cel: 2}, rect(4, -8, 7, -6)},
		{world.Look{Cel: 2, FlipX: true}, rect(-7, -8, -4, -6)},
		{world.Look{Cel: 2, FlipY: true, Pivot: motion.V(0.5, 0)}, rect(-4, 6, -1, 8)},
		{world.Look{Cel: 3}, motion.Rect{}},
		{world.Look{Cel: 4}, motion.Rect{}},
	} {
		got, ok := sheet.Slice(&world.Entity{Look: c.look}, "blade")
		if got.Bounds != c.want || got.Pivot != c.want.Center() || ok != (c.want != motion.Rect{}) {
			t.Errorf("with %+v, got %v and %v; want %v", c.look, got, ok, c.want)
		}
	}
	e := new(world.Entity)
	must(t, sheet.Play(e, "épée"))
	if _, ok := sheet.Slice(e, "blade"); !ok {
		t.Error("the slice does not follow the animation's frame")
	}
}

func TestANilFileSystemIsAnError(t *testing.T) {
	if _, err := aseprite.Load(nil, "hero.json"); err == nil || !strings.Contains(err.Error(), "file system for hero.json is nil") {
		t.Errorf("got %v", err)
	}
}

func TestAnErrorNamesWhatIsWrong(t *testing.T) {
	const frame, tag = `frame 2 ("hero 10.aseprite"): `, `tag 2 ("épée"): `
	long := strings.Repeat(`{"from": 0, "to": 2, "repeat": "65535"},`, 2)
	for _, c := range [][3]string{
		{`"duration": 30`, `"duration": 0`, frame + "its duration is 0"},
		{`"duration": 30`, `"duration": "30"`, frame + "its Duration is a JSON string"},
		{`"frame": { "x": 4,`, `"other": { "x": 4,`, frame + "it needs"},
		{`"x": 4, "y": 0`, `"x": 24, "y": 0`, frame + "its rectangle {X:24 Y:0 W:10 H:8} reaches outside"},
		{`"x": 4, "y": 0`, `"x": -4, "y": 0`, frame + "its rectangle is"},
		{`"w": 10, "h": 8`, `"w": 10, "h": 9`, frame + "it is 10 by 9"},
		{`"h": 8 }, "rotated": false`, `"h": 8 }, "rotated": true`, frame + "it is rotated"},
		{`"from": 1, "to": 2`, `"from": 1, "to": 3`, tag + "it goes from 1 to 3"},
		{`"from": 1, "to": 2`, `"from": 1`, tag + "it needs"},
		{`"sourceSize": { "w": 16`, `"sourceSize": { "w": 17`, "frame 2 has another sourceSize"},
		{`pingpong`, `sideways`, tag + `its direction is "sideways"`},
		{`"3"`, `"-1"`, tag + `its repeat is "-1"`},
		{`"frameTags": [`, `"frameTags": [` + long, "tag 2: with it, the tags play more than"},
		{`"frame": 2`, `"frame": 1`, `slice 1 ("blade"): key 2: its frame is 1`},
		{`"duration": 30`, `"duration": 30,`, "line 11: bad JSON"},
		{`"frames"`, `"layers"`, "it has no frames"},
		{`{`, "\xe0\xa5", "it is not text"},
	} {
		sheet, err := load(edited(t, c[0], c[1]))
		if want := "aseprite: art/hero.json: " + c[2]; sheet != nil || err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
}

func FuzzAFileIsRefusedOrPlays(f *testing.F) {
	f.Add(hero)
	f.Fuzz(func(t *testing.T, text string) {
		sheet, err := load(text)
		if err != nil {
			return
		}
		for _, tag := range append(sheet.Tags(), "") {
			if e := new(world.Entity); sheet.Play(e, tag) == nil {
				if !sheet.Playing(e, tag) {
					t.Errorf("%q does not play", tag)
				}
				e.Animation.Advance(time.Second)
				sheet.Slice(e, "blade")
			}
		}
	})
}
