//go:build !nographics

package app

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/render"
	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

func (a *App) draw(screen *ebiten.Image, frame evenstep.Frame) {
	c := &a.media.canvas
	if c.app == nil {
		c.app = a
		c.startsWithTouch = isTouchDevice()
		c.renderer = render.New(render.Config{Assets: a.media.assets, Size: a.screenSize(), PixelArt: a.config.PixelArt, Theme: a.config.Theme, Warn: a.config.Warn})
	}
	scope := a.Profiler.Scope("assets")
	a.media.pollAssets()
	scope.End()

	c.Screen = screen
	a.media.transition.screen = screen
	frame.Alpha = a.alphaIn(frame)
	c.Frame = frame
	c.Rewinding = a.tick.Direction != watch.Forwards
	switch {
	case a.config.VariableStep || a.tick.Direction == watch.Standing || frame.Paused:
		c.Frame.Alpha = 1
	case a.tick.Direction == watch.Backwards:
		c.Frame.Alpha = 1 - frame.Alpha
	}
	c.blendAlpha = frame.Alpha
	if a.config.VariableStep || frame.Paused {
		c.blendAlpha = 1
	}
	defer c.drawMatchNotice()
	if !a.started && a.match != nil && !frame.Paused {
		return
	}
	if !a.started {
		loading := ui.UI{Theme: a.config.Theme, Widgets: []ui.Widget{&ui.ProgressBar{Value: c.Progress()}}}
		loading.Layout(a.screenSize())
		loading.Draw(c)
		return
	}
	c.DrawApp(a)
	c.paintHints()
	a.media.transition.draw(c)
	c.drawSaveNotice()
}

// DrawApp draws the visible states of a simulation from [Scene.Nest], over what is on the
// screen already.
func (c *Canvas) DrawApp(a *App) {
	frame, camera, blendAlpha, scene := c.Frame, c.Camera, c.blendAlpha, c.scene
	covered := c.hints.covered
	defer func() { c.hints.covered = covered }()
	for _, state := range a.visibleStates() {
		c.hints.covered = covered || state != a.Top()
		c.drawState(state)
		c.Frame, c.Camera, c.blendAlpha, c.scene = frame, camera, blendAlpha, scene
	}
}

// DrawGhost draws the entities of a simulation from [Scene.Nest] through this state's camera,
// at an opacity from 0 to 1. It draws those that show accepts, or all if that is nil. It leaves
// out the simulation's Clear, Draw and UI. A nil app, or one that has ended, draws nothing.
func (c *Canvas) DrawGhost(a *App, opacity float64, show func(world.Sprite) bool) {
	if a == nil || !(opacity > 0) {
		return
	}
	for _, state := range a.visibleStates() {
		s := state.scene()
		ghost := c.renderer.Open(&s.World, c.alphaOf(s))
		ghost.ShowAsGhost(&c.scene, min(opacity, 1))
		ghost.Draw(c.Screen, func(sprite *world.Sprite) bool { return show == nil || show(*sprite) })
		ghost.Close()
	}
}

// visibleStates returns the states that are drawn, from the lowest up.
func (a *App) visibleStates() []State {
	stack := a.sim.Stack()
	lowest := max(len(stack)-1, 0)
	for lowest > 0 && stack[lowest].scene().DrawBelow {
		lowest--
	}
	return stack[lowest:]
}

// alphaOf returns how far through its latest step a state is drawn.
func (c *Canvas) alphaOf(s *Scene) float64 {
	if !s.run.Stepped {
		return 1
	}
	return c.Frame.Alpha
}

func (c *Canvas) drawState(state State) {
	s := state.scene()
	c.Frame.Alpha = c.alphaOf(s)
	if !s.run.Stepped && !c.Rewinding { // a rewind can reach a state that has yet to step
		c.blendAlpha = 1
	}
	scope := c.app.Profiler.Scope("scene")
	if s.Clear != (color.RGBA{}) {
		c.Rect(motion.Rect{Max: c.app.screenSize()}, s.Clear)
	}
	c.scene = c.renderer.Open(&s.World, c.Frame.Alpha)
	c.easeCorrections(&c.scene, &s.World)
	c.Camera = c.scene.Camera()
	if !s.DrawsLayers {
		c.DrawLayers(math.MinInt, math.MaxInt)
	}
	scope.End()

	scope = c.app.Profiler.Scope("state draw")
	c.drawBlended(state, func() {
		state.Draw(c)
		if c.showsCollision {
			c.scene.DrawCollision(c.Screen)
		}
		c.drawWidgets(state)
	})
	scope.End()
	c.scene.Close()
}

// drawBlended calls draw with the state's tagged fields between their last two ticks.
func (c *Canvas) drawBlended(state State, draw func()) {
	blender := state.scene().blender
	if blender.state != state || c.overlay != nil && c.overlay.NoBlend {
		draw()
		return
	}
	blender.Draw(c.blendAlpha, draw)
}
