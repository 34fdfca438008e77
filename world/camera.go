package world

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/geom"
)

// Camera says what part of the world is on the screen. Until it is given a Pos,
// a Target or Bounds, or is teleported, the world's origin is at the screen's top left.
//
// With Snap, the scenery can step back by one pixel while the camera changes speed.
type Camera struct {
	Pos  motion.Vec // the centre of the screen
	Zoom float64    // pixels to a unit; 0 means 1, or the last Zoom if it has just fallen there from below 1
	View motion.Vec // the screen's size in pixels

	// Target is followed: Pos begins on it, and then closes half the distance to
	// it in every HalfLife. With a HalfLife of 0 it stays on it.
	Target   ID
	HalfLife time.Duration

	// Offset is added to the target's place, to look ahead of it or above it. DeadZone is the
	// size of a box about Pos, inside which that point moves without moving the camera.
	Offset, DeadZone motion.Vec `json:",omitzero"`

	// The view stays inside Bounds, or is centred on Bounds if it does not fit.
	// Zero means no bounds.
	Bounds motion.Rect
	Snap   bool // whether the view moves by whole pixels
}

// cameraHistory is the camera's centre at the two ends of the latest step.
type cameraHistory struct {
	before, after motion.Vec
	placed        bool // false until the camera is first moved

	zoomBefore, zoomAfter float64 // 0 if there was no step to take them from

	// boundsShift is from before, which is in bounds at the new zoom, to where it was at the old.
	boundsShift motion.Vec
}

func (w *World) cameraUnused() bool {
	c := &w.Camera
	return !w.WorldState.camera.placed && c.Pos == motion.Vec{} && c.Target == ID{} && c.Bounds == motion.Rect{}
}

func (c *Camera) halfView(zoom float64) motion.Vec { return c.View.Scale(0.5 / zoom) }

// focus returns the point that the camera follows, given its target's place.
func (c *Camera) focus(target motion.Vec) motion.Vec {
	if c.Offset == (motion.Vec{}) || !finite(c.Offset) {
		return target
	}
	return target.Add(c.Offset)
}

// goal returns the nearest centre that has the focus inside the dead zone.
func (c *Camera) goal(target motion.Vec) motion.Vec {
	focus := c.focus(target)
	if c.DeadZone == (motion.Vec{}) || hasNaN(c.DeadZone) {
		return focus
	}
	half := geom.Max(c.DeadZone.Scale(0.5), motion.Vec{})
	return geom.Min(geom.Max(c.Pos, focus.Sub(half)), focus.Add(half))
}

// clampToBounds returns the nearest centre that keeps the view in bounds.
func (c *Camera) clampToBounds(centre motion.Vec, zoom float64) motion.Vec {
	if c.Bounds == (motion.Rect{}) {
		return centre
	}
	half := c.halfView(zoom)
	middle := c.Bounds.Center()
	low := geom.Min(c.Bounds.Min.Add(half), middle)
	high := geom.Max(c.Bounds.Max.Sub(half), middle)
	return geom.Min(geom.Max(centre, low), high)
}

// TeleportCamera moves the camera's centre with nothing drawn on the way, and a
// new Zoom takes effect at once too. It does nothing if pos is not finite.
func (w *World) TeleportCamera(pos motion.Vec) {
	if finite(pos) {
		w.Camera.Pos = pos
		w.WorldState.camera = cameraHistory{before: pos, after: pos, placed: true}
	}
}

// jumpsToTarget reports whether the camera is to be put on its target with no
// smoothing: at the start, and when its HalfLife is 0 and the target has jumped.
func (w *World) jumpsToTarget() bool {
	c := &w.Camera
	return w.WorldState.entities.alive(c.Target) && (!w.WorldState.camera.placed || c.HalfLife <= 0 && w.WorldState.entities.slots[c.Target.index()].jumped)
}

func (w *World) moveCamera() {
	c, history := &w.Camera, &w.WorldState.camera
	w.WorldState.zoom.Note(c.Zoom, 1)
	history.zoomBefore = cmp.Or(history.zoomAfter, w.zoom())
	history.zoomAfter = w.zoom()
	if w.cameraUnused() {
		return
	}
	before := history.after
	if w.jumpsToTarget() {
		c.Pos = c.focus(w.WorldState.entities.worldPosBeforeStep(c.Target))
		before = c.Pos
	} else if !history.placed {
		before = c.Pos
	}
	if target := w.WorldPos(c.Target); w.WorldState.entities.alive(c.Target) && finite(target) {
		c.Pos = motion.Smooth(c.Pos, c.goal(target), c.HalfLife, w.WorldState.seconds)
	}
	c.Pos = c.clampToBounds(c.Pos, w.zoom())
	history.before = c.clampToBounds(before, w.zoom())
	history.boundsShift = c.clampToBounds(before, history.zoomBefore).Sub(history.before)
	history.after = c.Pos
	history.placed = true
}
