package main

import (
	"testing"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
)

func TestARewindGoesBackOverAPause(t *testing.T) {
	config, first := newGame()
	config.Warn = func(err error) { t.Error(err) }
	r := &race{game: first.(*title).game}
	a := evenstep.Must(app.New(config, r))
	play := func(ticks int, changes ...input.Change) {
		for range ticks {
			evenstep.Must(a, a.Step(input.Sample{Changes: changes}))
		}
	}
	play(1)
	start := r.level.World.Hash()
	play(50, input.Change{Action: "right", Value: 1})
	pressPause := func() {
		play(5, input.Change{Action: "pause", Value: 1})
		play(5, input.Change{Action: "pause"})
	}
	pressPause()
	showMenu(&a.Top().(*dialog).Scene, "Settings", &ui.Button{OnClick: func() {
		r.game.Music = 0.25
		r.game.store(a)
	}})
	play(1)
	play(1, input.Change{Action: ui.Accept, Value: 1})
	play(1, input.Change{Action: ui.Accept})
	pressPause()
	if !r.Input.Held("right") {
		t.Error("the fox has stopped")
	}
	for range 100 {
		play(1, input.Change{Action: app.Rewind, Value: 1})
		if a.TickCount() == 1 && r.level.World.Hash() == start && r.game.Music == 0.25 {
			return
		}
	}
	t.Errorf("the rewind ended at tick %d, and never met the start; the music is at %v", a.TickCount(), r.game.Music)
}

func TestSettingsLeadBackToTheSameRunAndGivingUpAsks(t *testing.T) {
	config, first := newGame()
	r := &race{game: first.(*title).game}
	a := evenstep.Must(app.New(config, r))
	tap := func(actions ...input.Action) {
		for _, action := range actions {
			evenstep.Must(a, a.Step(input.Sample{Changes: []input.Change{{Action: action, Value: 1}}}))
			evenstep.Must(a, a.Step(input.Sample{Changes: []input.Change{{Action: action}}}))
		}
	}
	tap("right", "pause", ui.Down, ui.Accept)
	if _, ok := a.Top().(*settings); !ok {
		t.Fatalf("the pause led to %T; want the settings", a.Top())
	}
	tap(ui.Back, ui.Down, ui.Accept) // Give up
	if _, asks := a.Top().(*dialog); !asks {
		t.Fatalf("giving up led to %T; want a question", a.Top())
	}
	tap(ui.Accept)
	if a.Top() != app.State(r) {
		t.Errorf("the first answer led to %T; want the same run", a.Top())
	}
}
