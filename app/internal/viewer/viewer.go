// Package viewer is the controls of a playback in a window: pause, step, speed, and a timeline
// to drag. It imports no graphics.
package viewer

import (
	"fmt"
	"image/color"
	"math"
	"time"

	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// Viewer moves a playback along its timeline, and draws a bar that shows where it is.
type Viewer struct {
	line     *Timeline
	screen   motion.Vec // its size, in pixels
	tickRate float64
	speed    float64

	paused   bool
	hidden   bool
	dragging bool
	seeking  bool // to target, which may take several frames if it is not indexed yet
	target   int64
}

const (
	pause        input.Action = "pause"
	toStart      input.Action = "start"
	hide         input.Action = "hide"
	seekPerFrame              = 25 * time.Millisecond
)

// Bindings returns the controls of the input that [Viewer.Update] takes.
func Bindings() input.Bindings {
	bindings := ui.Bindings()
	bindings[pause] = []input.Control{input.KeySpace, input.PadSouth}
	bindings[toStart] = []input.Control{input.KeyHome}
	bindings[hide] = []input.Control{input.KeyH}
	bindings[ui.Down] = []input.Control{input.KeyArrowDown, input.PadDown} // not Tab, which switches windows
	return bindings
}

// New returns a viewer that starts at a speed.
func New(line *Timeline, screen motion.Vec, tickRate, speed float64) *Viewer {
	return &Viewer{line: line, screen: screen, tickRate: tickRate, speed: speed}
}

// Paused reports whether the game's clock should stand still.
func (v *Viewer) Paused() bool { return v.paused || v.dragging || v.seeking }

// Speed returns how many times as fast the game's clock should run.
func (v *Viewer) Speed() float64 { return v.speed }

// Update takes a frame's input, and seeks if that asks for it.
func (v *Viewer) Update(in *input.State) error {
	line := v.line
	v.readKeys(in)
	v.readPointer(in)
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

func (v *Viewer) readKeys(in *input.State) {
	const delay, interval = 300 * time.Millisecond, 30 * time.Millisecond
	if in.Pressed(pause) {
		v.togglePause()
	}
	if steps := in.Repeats(ui.Right, delay, interval) - in.Repeats(ui.Left, delay, interval); steps != 0 {
		v.paused = true
		v.seekTo(v.line.position + int64(steps))
	}
	if doublings := in.Presses(ui.Up) - in.Presses(ui.Down); doublings != 0 {
		v.speed = min(max(math.Ldexp(v.speed, doublings), 1.0/16), 8)
	}
	if in.Pressed(toStart) {
		v.seekTo(0)
	}
	if in.Pressed(hide) {
		v.hidden = !v.hidden
	}
}

func (v *Viewer) togglePause() {
	v.paused = !v.paused
	if !v.paused && v.line.atEnd() {
		v.seekTo(0)
	}
}

func (v *Viewer) readPointer(in *input.State) {
	bar, track := v.layout()
	if in.Pressed(ui.Click) && !v.hidden && bar.Contains(in.Pointer()) {
		if in.Pointer().X < bar.Min.X+bar.Size().Y {
			v.togglePause()
		} else {
			v.dragging = true
		}
	}
	if v.dragging {
		share := (in.Pointer().X - track.Min.X) / track.Size().X
		v.seekTo(int64(math.Round(share * float64(v.line.length))))
		v.dragging = in.Held(ui.Click)
	}
}

func (v *Viewer) seekTo(position int64) {
	v.target = min(max(position, 0), v.line.length)
	v.seeking = v.target != v.line.position
}

// layout returns the bar along the bottom of the screen, and the timeline's track in it.
// The square at the bar's left end pauses.
func (v *Viewer) layout() (bar, track motion.Rect) {
	screen := v.screen
	height := math.Round(max(screen.Y/14, 22))
	bar = motion.Rect{Min: motion.V(0, screen.Y-height), Max: screen}
	top := bar.Min.Y + math.Round(height/6)
	return bar, motion.Rect{Min: motion.V(height, top), Max: motion.V(screen.X-height/2, top+math.Round(height/7))}
}

// Draw draws the bar over the game.
func (v *Viewer) Draw(c ui.Painter) {
	if v.hidden {
		return
	}
	white := color.RGBA{234, 238, 246, 255}
	shade := color.RGBA{6, 8, 14, 215}
	line := v.line
	bar, track := v.layout()
	height := bar.Size().Y
	c.Rect(bar, shade)
	v.drawPauseButton(c, bar.Min.Add(motion.V(height, height).Scale(0.5)), height/5, white)

	upTo := func(position int64) motion.Rect {
		part := track
		part.Max.X = motion.Lerp(track.Min.X, track.Max.X, float64(position)/float64(max(line.length, 1)))
		return part
	}
	c.Rect(track, color.RGBA{44, 53, 76, 255})
	c.Rect(upTo(line.indexed()), color.RGBA{100, 112, 145, 255})
	played := upTo(line.position)
	c.Rect(played, color.RGBA{78, 222, 170, 255})
	tick, differs := line.game.Difference()
	if differs {
		different := upTo(line.indexed())
		different.Min.X = upTo(tick).Max.X
		c.Rect(different, color.RGBA{240, 96, 96, 255})
	}
	c.Rect(motion.Rect{Min: motion.V(played.Max.X-2, track.Min.Y-3), Max: played.Max.Add(motion.V(2, 3))}, white)

	text := fmt.Sprintf("%s / %s   tick %d   ×%g", v.clockTime(line.position), v.clockTime(line.length), line.position, v.speed)
	if differs {
		text += fmt.Sprintf("   differs from tick %d", tick)
	}
	const keys = "Space: pause   ← →: step   ↑ ↓: speed   H: hide"
	size := max(height*0.36, 10)
	if bar.Size().X >= 18*height && !differs {
		text += "      " + keys
	} else if v.paused { // there is room for them only over the game
		above := motion.Rect{Min: motion.V(0, bar.Min.Y-math.Round(1.4*size)), Max: motion.V(bar.Max.X, bar.Min.Y)}
		c.Rect(above, shade)
		c.Text(keys, above.Center(), size, white)
	}
	c.Text(text, motion.V(track.Center().X, bar.Max.Y-height/3), size, white)
}

// drawPauseButton draws a triangle while the playback is paused, and two bars while it runs.
func (v *Viewer) drawPauseButton(c ui.Painter, center motion.Vec, half float64, ink color.RGBA) {
	for x := -half; x < half; x++ {
		reach := half
		if v.paused {
			reach = (half - x) / 2
		} else if math.Abs(x+0.5) < half/3 {
			continue
		}
		c.Rect(motion.Rect{Min: center.Add(motion.V(x, -reach)), Max: center.Add(motion.V(x+1, reach))}, ink)
	}
}

func (v *Viewer) clockTime(ticks int64) string {
	seconds := int64(float64(ticks) / v.tickRate)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
