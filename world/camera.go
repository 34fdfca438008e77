package world

import (
	"math"
	"time"

	"github.com/evenstep/evenstep/motion"
)

// Camera says what part of the world is in the picture. Until it is given a Pos,
// a Target or Bounds, or is teleported, the world's origin is at the picture's top left.
type Camera struct {
	Pos  motion.Vec // the centre of the picture
	Zoom float64    // pixels to a unit; 0 means 1
	View motion.Vec // the picture's size in pixels

	// Target is followed: Pos begins on it, and then closes half the distance to
	// it in every HalfLife. With a HalfLife of 0 it stays on it.
	Target   ID
	HalfLife time.Duration

	// Bounds holds the picture inside it, or centred on it if it is too small.
	// Zero means no bounds.
	Bounds motion.Rect
	Snap   bool // whether [World.Eye] is rounded to whole pixels
}

// view is the camera's centre at the last two ticks.
type view struct {
	before, after motion.Vec
	placed        bool // they hold a place
}

func (w *World) cameraUnused() bool {
	c := &w.Camera
	return !w.view.placed && c.Pos == motion.Vec{} && c.Target == ID{} && c.Bounds == motion.Rect{}
}

func (c *Camera) zoom() float64 {
	if c.Zoom > 0 {
		return c.Zoom
	}
	return 1
}

func (c *Camera) halfView() motion.Vec { return c.View.Scale(0.5 / c.zoom()) }

// confine returns the nearest centre that keeps the picture in bounds.
func (c *Camera) confine(centre motion.Vec) motion.Vec {
	if c.Bounds == (motion.Rect{}) {
		return centre
	}
	half, middle := c.halfView(), c.Bounds.Center()
	return lower(upper(centre, lower(c.Bounds.Min.Add(half), middle)), upper(c.Bounds.Max.Sub(half), middle))
}

// TeleportCamera moves the camera's centre with nothing drawn on the way. It
// does nothing if pos is not finite.
func (w *World) TeleportCamera(pos motion.Vec) {
	if finite(pos) {
		w.Camera.Pos, w.view = pos, view{pos, pos, true}
	}
}

// jumpsToTarget reports whether the camera is to be put on its target with no
// glide: at the start, and when it is fixed to one that was teleported.
func (w *World) jumpsToTarget() bool {
	c := &w.Camera
	return w.alive(c.Target) && (!w.view.placed || c.HalfLife <= 0 && w.slots[c.Target.index].fresh)
}

func (w *World) moveCamera() {
	c, before := &w.Camera, w.view.after
	if w.cameraUnused() {
		return
	}
	if w.jumpsToTarget() {
		c.Pos = w.startOf(c.Target)
		before = c.Pos
	} else if !w.view.placed {
		before = c.Pos
	}
	if target := w.WorldPos(c.Target); w.alive(c.Target) && finite(target) {
		c.Pos = motion.Smooth(c.Pos, target, c.HalfLife, w.seconds)
	}
	c.Pos = c.confine(c.Pos)
	w.view = view{before: c.confine(before), after: c.Pos, placed: true}
}

// Eye returns the point of the world at the picture's top left, a share alpha of
// the way through the latest step. A point p is drawn at (p - Eye) * Zoom.
func (w *World) Eye(alpha float64) motion.Vec {
	c := &w.Camera
	centre := c.Pos
	switch {
	case w.cameraUnused():
		return motion.Vec{}
	case w.jumpsToTarget():
		centre = w.drawnPose(c.Target, alpha).pos
	case w.view.placed:
		centre = motion.Lerp(w.view.before, w.view.after, alpha)
	}
	eye := c.confine(centre).Sub(c.halfView())
	if zoom := c.zoom(); c.Snap {
		return motion.V(math.Round(eye.X*zoom)/zoom, math.Round(eye.Y*zoom)/zoom)
	}
	return eye
}
