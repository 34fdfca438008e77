package main

import (
	"testing"

	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/examples/internal/playtest"
)

func TestALoadedGameGoesOnExactly(t *testing.T) {
	config, first := newGame()
	for _, tiles := range first.(*title).game.maps {
		game := playtest.Game{Config: config, First: func() app.State { return &level{tiles: tiles} }}
		playtest.SaveAndCompare(t, game, 2, func(l *level) []any {
			return []any{&l.World, &l.fox.airborne, &l.fox.jumping, &l.checkpoint, &l.respawnIn, &l.hint, &l.hintLeft, &l.result, &l.finished}
		})
	}
}
