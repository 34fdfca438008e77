//go:build !nographics

package app

import (
	"strings"

	"github.com/evenstep/evenstep/app/internal/hint"
	"github.com/evenstep/evenstep/motion"
)

// hints collects a frame's calls of [Canvas.Hint].
type hints struct {
	texts   []string
	covered bool // the state being drawn is under another
	box     hint.Box
	layer   layer
}

// Hint shows a text that tells the player what to do, for this frame. It is wrapped, on a backing,
// and in the theme's font at a size that can be read on a phone. It goes outside the picture if the
// window has room, and otherwise at an edge that the touch controls and the widgets leave free.
//
// Several hints stack in the order of the calls. An empty one is left out, and so are those of a
// state that is covered by another.
func (c *Canvas) Hint(text string) {
	if text != "" && !c.hints.covered {
		c.hints.texts = append(c.hints.texts, text)
	}
}

// paintHints is called once the states have been drawn.
func (c *Canvas) paintHints() {
	a, h := c.app, &c.hints
	if len(h.texts) == 0 {
		return
	}
	g := a.readableGrid()
	room := hint.Room{Window: g.size(), Picture: g.rect(motion.Rect{Max: a.screenSize()})}
	for _, key := range c.shownTouchKeys() {
		room.Taken = append(room.Taken, g.rect(key.Area))
	}
	if top := a.Top(); top != nil {
		for _, w := range top.scene().UI.Widgets {
			if placed, ok := w.(interface{ Area() motion.Rect }); ok {
				room.Taken = append(room.Taken, g.rect(placed.Area()))
			}
		}
	}
	h.box.Place(strings.Join(h.texts, "\n"), a.config.Theme, a.textSize(), room)
	h.layer.paint(c, g, func() { h.box.Draw(c) })
	h.texts = h.texts[:0]
}
