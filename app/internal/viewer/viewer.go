// Package viewer is the controls of a playback in a window: pause, step, speed, and a timeline
// to drag. It imports no graphics.
package viewer

import (
	"math"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// Viewer moves a playback along its timeline, and draws a bar that shows where it is.
type Viewer struct {
	Device Device // whose controls the bar names

	line     *Timeline
	window   motion.Rect // in device-independent pixels, as is all of the bar
	tickRate float64
	speed    float64

	paused   bool
	hidden   bool
	dragging bool
	clicked  input.Action // of the button that the pointer holds
	seeking  bool         // to target, which may take several frames if it is not indexed yet
	target   int64
}

const (
	seekPerFrame       = 25 * time.Millisecond
	minSpeed, maxSpeed = 1.0 / 16, 8
	jumpsPerRecording  = 20
)

// New returns a viewer that starts at a speed.
func New(line *Timeline, tickRate, speed float64) *Viewer {
	return &Viewer{line: line, tickRate: tickRate, speed: speed}
}

// Paused reports whether the game's clock should stand still.
func (v *Viewer) Paused() bool { return v.paused || v.dragging || v.seeking }

// Speed returns how many times as fast the game's clock should run.
func (v *Viewer) Speed() float64 { return v.speed }

// Update takes a frame's input, with the pointer's place in the window, and seeks if that asks
// for it. It returns [evenstep.ErrQuit] when the user closes the viewer.
func (v *Viewer) Update(in *input.State, pointer motion.Vec) error {
	line := v.line
	v.readPointer(in, pointer)
	if v.presses(in, ui.Back) > 0 {
		return evenstep.ErrQuit
	}
	v.readActions(in)
	if v.Paused() {
		line.StayOpen = true // someone is watching, so the window waits for them at the end
	}
	if v.seeking {
		began := time.Now()
		if err := line.SeekTo(v.target, func() bool { return time.Since(began) < seekPerFrame }); err != nil {
			return err
		}
		v.seeking = line.position < v.target && !line.ended
	}
	if line.atEnd() && !v.dragging {
		v.paused = true
	}
	return nil
}

func (v *Viewer) readPointer(in *input.State, pointer motion.Vec) {
	bar := v.layout()
	if in.Pressed(ui.Click) && !v.hidden {
		v.clicked = bar.actionAt(pointer)
		v.dragging = bar.timeline.Contains(pointer)
	} else if !in.Held(ui.Click) {
		v.clicked = ""
	}
	if v.dragging {
		share := (pointer.X - bar.track.Min.X) / bar.track.Size().X
		v.seekTo(int64(math.Round(share * float64(v.line.length))))
		v.dragging = in.Held(ui.Click)
	}
}

// presses counts those of an action's controls, and the clicks on its button.
func (v *Viewer) presses(in *input.State, action input.Action) int {
	if v.clicked == action {
		return in.Presses(action) + in.Presses(ui.Click)
	}
	return in.Presses(action)
}

// repeats is presses for an action that goes on while it is held.
func (v *Viewer) repeats(in *input.State, action input.Action, interval time.Duration) int {
	const delay = 300 * time.Millisecond
	if v.clicked == action {
		action = ui.Click
	}
	return in.Repeats(action, delay, interval)
}

func (v *Viewer) readActions(in *input.State) {
	const stepInterval, jumpInterval = 30 * time.Millisecond, 120 * time.Millisecond
	if v.presses(in, pause) > 0 {
		v.togglePause()
	}
	if steps := v.repeats(in, ui.Right, stepInterval) - v.repeats(in, ui.Left, stepInterval); steps != 0 {
		v.paused = true
		v.seekTo(v.line.position + int64(steps))
	}
	if jumps := v.repeats(in, jumpOn, jumpInterval) - v.repeats(in, jumpBack, jumpInterval); jumps != 0 {
		v.seekTo(v.line.position + int64(jumps)*max(v.line.length/jumpsPerRecording, 1))
	}
	if doublings := v.presses(in, ui.Up) - v.presses(in, ui.Down); doublings != 0 {
		v.speed = min(max(math.Ldexp(v.speed, doublings), minSpeed), maxSpeed)
	}
	if in.Pressed(toStart) {
		v.seekTo(0)
	}
	if in.Pressed(hide) {
		v.hidden = !v.hidden
	} else if in.Pressed(ui.Click) {
		v.hidden = false
	}
}

func (v *Viewer) togglePause() {
	v.paused = !v.paused
	if !v.paused && v.line.atEnd() {
		v.seekTo(0)
	}
}

func (v *Viewer) seekTo(position int64) {
	v.target = min(max(position, 0), v.line.length)
	v.seeking = v.target != v.line.position
}
