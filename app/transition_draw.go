//go:build !nographics

package app

import (
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/motion"
)

// shownTransition draws the picture from before a [Transition] over the game.
type shownTransition struct {
	Transition               // zero while none is shown
	elapsed    time.Duration // of real time
	screen     *ebiten.Image // of the latest frame, whose picture it keeps until the next is drawn
	before     *ebiten.Image
}

func (m *media) beginTransition(how Transition) {
	t := &m.transition
	if t.screen == nil { // there is no window, or nothing to come from
		return
	}
	if t.before == nil {
		t.before = ebiten.NewImage(t.screen.Bounds().Dx(), t.screen.Bounds().Dy())
	}
	t.before.Fill(color.Black)
	t.before.DrawImage(t.screen, nil)
	t.Transition = how
	t.elapsed = 0
}

func (t *shownTransition) end() { t.Transition = Transition{} }

// revealed returns the opacity of what is drawn on the window, which a transition does not cover.
func (t *shownTransition) revealed() float64 {
	if t.elapsed >= t.Duration {
		return 1
	}
	return max(2*float64(t.elapsed)/float64(t.Duration)-1, 0)
}

func (t *shownTransition) draw(c *Canvas) {
	// The frame after a slow Enter is long, and would otherwise take up the whole transition.
	const longestFrame = 50 * time.Millisecond
	t.elapsed += min(c.Frame.RealDelta, longestFrame)
	if t.elapsed >= t.Duration || c.Rewinding {
		t.end()
		return
	}
	progress := float64(t.elapsed) / float64(t.Duration)
	size := c.app.screenSize()
	switch t.Kind {
	case Fade:
		if progress < 0.5 {
			c.Screen.DrawImage(t.before, nil)
		}
		cover := 2 * min(progress, 1-progress)
		scale := func(channel uint8) uint8 { return uint8(float64(channel) * cover) }
		c.Rect(motion.Rect{Max: size}, color.RGBA{scale(t.Color.R), scale(t.Color.G), scale(t.Color.B), scale(255)})
	case CrossFade:
		var op ebiten.DrawImageOptions
		op.ColorScale.ScaleAlpha(float32(1 - progress))
		c.Screen.DrawImage(t.before, &op)
	default:
		c.Clip(unwiped(t.Kind, size, progress), func() { c.Screen.DrawImage(t.before, nil) })
	}
}

// unwiped returns the part of a screen that a wipe has yet to reach.
func unwiped(kind TransitionKind, size motion.Vec, progress float64) motion.Rect {
	area, wiped := motion.Rect{Max: size}, size.Scale(progress)
	switch kind {
	case WipeLeft:
		area.Max.X -= wiped.X
	case WipeRight:
		area.Min.X = wiped.X
	case WipeUp:
		area.Max.Y -= wiped.Y
	default:
		area.Min.Y = wiped.Y
	}
	return area
}
