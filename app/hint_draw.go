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

// placeHints puts the frame's hints clear of some areas of the screen, and returns their own.
func (c *Canvas) placeHints(taken []motion.Rect) motion.Rect {
	a, g := c.app, c.app.readableGrid()
	room := hint.Room{Window: g.Size(), Picture: g.Rect(motion.Rect{Max: a.screenSize()})}
	for _, area := range taken {
		room.Taken = append(room.Taken, g.Rect(area))
	}
	return g.ScreenRect(c.hints.box.Place(strings.Join(c.hints.texts, "\n"), a.config.Theme, a.textSize(), room))
}

// hintsHeight returns the screen's pixels that the hints need, with a margin.
func (c *Canvas) hintsHeight() float64 {
	if len(c.hints.texts) == 0 {
		return 0
	}
	return c.placeHints(nil).Size().Y + c.app.readableGrid().Scale()*c.app.textSize()/2
}

// paintHints is called once the states have been drawn.
func (c *Canvas) paintHints() {
	a, h := c.app, &c.hints
	if len(h.texts) == 0 {
		return
	}
	taken := a.widgetAreas()
	for _, key := range c.shownTouchKeys() {
		taken = append(taken, key.Area)
	}
	if a.pageButton != (motion.Rect{}) {
		taken = append(taken, a.pageButton)
	}
	c.placeHints(taken)
	h.layer.paint(c, a.readableGrid(), func() { h.box.Draw(c) })
	h.texts = h.texts[:0]
}
