package main

import (
	"os"
	"slices"
	"testing"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/input"
)

func actionsIn(hint string) (actions []input.Action) {
	os.Expand(hint, func(name string) string {
		actions = append(actions, input.Action(name))
		return ""
	})
	return actions
}

func TestHintsNameTheKeysAtTheStartAndTheRewindAtADeath(t *testing.T) {
	config, first := newGame()
	l := &level{tiles: first.(*title).game.maps[0]}
	a := evenstep.Must(app.New(config, l))
	shownAfterAWait := func() []input.Action {
		for range 600 {
			evenstep.Must(a, a.Step(input.Sample{}))
		}
		if l.hintLeft <= 0 {
			return nil
		}
		return actionsIn(l.hint)
	}
	if named := shownAfterAWait(); !slices.Equal(named, []input.Action{"left", "right", "jump", "pause"}) {
		t.Errorf("at the start, the hint names %q", named)
	}
	l.World.Teleport(l.fox.body, l.tiles.Bounds().Max)
	if named := shownAfterAWait(); !slices.Equal(named, []input.Action{app.Rewind}) {
		t.Errorf("after a fall, the hint names %q", named)
	}
	l.World.Teleport(l.fox.body, l.World.Get(l.spawned.Find("sign")).Pos)
	if named := shownAfterAWait(); !slices.Equal(named, []input.Action{app.Rewind}) {
		t.Errorf("at a sign just after a fall, the hint names %q", named)
	}
}

func TestEachSignNamesActionsThatExist(t *testing.T) {
	config, first := newGame()
	named := 0
	for _, tiles := range first.(*title).game.maps {
		l := &level{tiles: tiles}
		evenstep.Must(l, evenstep.Must(app.New(config, l)).Step(input.Sample{}))
		for _, text := range l.signs.All(&l.World) {
			for _, action := range actionsIn(*text) {
				named++
				if config.Bindings[action] == nil {
					t.Errorf("the sign %q names %q, which has no keys", *text, action)
				}
			}
		}
	}
	if named == 0 {
		t.Error("no sign names an action")
	}
}
