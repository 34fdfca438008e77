//go:build !nographics

package app

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/input"
)

type hinter struct {
	Scene
	hints []string
}

func (h *hinter) Draw(c *Canvas) {
	for _, hint := range h.hints {
		c.Hint(hint)
	}
}

func TestOnlyTheTopStatesHintsAreShownAndInOrder(t *testing.T) {
	a := evenstep.Must(New(Config{}, &hinter{hints: []string{"below"}}))
	evenstep.Must(a, a.Step(input.Sample{}))
	a.Push(&hinter{Scene: Scene{DrawBelow: true}, hints: []string{"first", "", "second"}})
	evenstep.Must(a, a.Step(input.Sample{}))
	a.draw(ebiten.NewImage(640, 480), evenstep.Frame{})
	c := &a.media.canvas
	c.DrawApp(a) // which collects them, and does not paint them
	if got := c.hints.texts; !slices.Equal(got, []string{"first", "second"}) {
		t.Errorf("the hints are %q", got)
	}
}
