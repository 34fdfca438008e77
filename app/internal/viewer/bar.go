package viewer

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/plain"
	"github.com/evenstep/evenstep/motion"
)

// The bar's measures, in device-independent pixels.
const (
	rowHeight        = 52
	buttonWidth      = 60
	minTimelineWidth = 260 // in a narrower window the timeline has a row of its own
	trackMargin      = 16
	labelSize        = 15
	hintSize         = 13
	noteHeight       = 20 // of a line
)

// bar is where the parts are, along the bottom of the window.
type bar struct {
	area     motion.Rect
	notes    []string    // lines above the controls
	timeline motion.Rect // all of which can be dragged
	track    motion.Rect
	buttons  [buttonCount]placedButton
}

type placedButton struct {
	button
	area motion.Rect
}

// Viewport takes the window, and returns the part of it that the bar leaves for the picture.
func (v *Viewer) Viewport(window motion.Rect) motion.Rect {
	v.window = window
	if !v.hidden {
		window.Max.Y = v.layout().area.Min.Y
	}
	return window
}

func (v *Viewer) layout() bar {
	window := v.window
	row := motion.Rect{Min: motion.V(window.Min.X, window.Max.Y-rowHeight), Max: window.Max}
	b := bar{timeline: row, notes: v.notes()}
	width := float64(buttonWidth)
	if window.Size().X < buttonCount*buttonWidth+minTimelineWidth {
		width = window.Size().X / buttonCount
		b.timeline.Min.Y -= rowHeight
		b.timeline.Max.Y -= rowHeight
	} else {
		b.timeline.Min.X += buttonCount * buttonWidth
	}
	for i, button := range v.buttons() {
		left := row.Min.X + float64(i)*width
		b.buttons[i] = placedButton{button, motion.Rect{Min: motion.V(left, row.Min.Y), Max: motion.V(left+width, row.Max.Y)}}
	}
	middle := b.timeline.Center().Y
	b.track = motion.Rect{Min: motion.V(b.timeline.Min.X+trackMargin, middle-2), Max: motion.V(b.timeline.Max.X-trackMargin, middle+4)}
	b.area = motion.Rect{Min: motion.V(window.Min.X, b.timeline.Min.Y-float64(noteHeight*len(b.notes))), Max: window.Max}
	return b
}

// actionAt returns that of the button at a point, or "".
func (b *bar) actionAt(point motion.Vec) input.Action {
	for _, button := range b.buttons {
		if button.area.Contains(point) {
			return button.action
		}
	}
	return ""
}

// notes returns the lines that tell of a difference and of a failure.
func (v *Viewer) notes() (lines []string) {
	const letterWidth, maxLines = 0.56 * hintSize, 4
	if tick, differs := v.line.game.Difference(); differs {
		lines = append(lines, fmt.Sprintf("It differs from the recording from tick %d", tick))
	}
	if v.line.failure == nil {
		return lines
	}
	cause, _, _ := strings.Cut(v.line.failure.Error(), "\n")
	rest := []rune(fmt.Sprintf("It failed at tick %d: %s", v.line.length, plain.Text(cause)))
	columns := max(int(v.window.Size().X/letterWidth), 1)
	for len(rest) > 0 && len(lines) < maxLines {
		end := min(columns, len(rest))
		lines = append(lines, string(rest[:end]))
		rest = rest[end:]
	}
	return lines
}

func white() color.RGBA { return color.RGBA{234, 238, 246, 255} }
func grey() color.RGBA  { return color.RGBA{164, 174, 200, 255} }
func slate() color.RGBA { return color.RGBA{44, 53, 76, 255} }
func red() color.RGBA   { return color.RGBA{240, 96, 96, 255} }

// Draw draws the bar, in the part of the window that [Viewer.Viewport] has left out.
func (v *Viewer) Draw(c ui.Painter) {
	if v.hidden {
		return
	}
	b := v.layout()
	c.Rect(b.area, color.RGBA{16, 20, 30, 255})
	for i, note := range b.notes {
		c.Text(note, motion.V(b.area.Center().X, b.area.Min.Y+noteHeight*(float64(i)+0.6)), hintSize, red())
	}
	for _, button := range b.buttons {
		v.drawButton(c, button)
	}
	v.drawTrack(c, b.track)
	line := v.line
	status := fmt.Sprintf("%s / %s   tick %d   ×%g", v.clockTime(line.position), v.clockTime(line.length), line.position, v.speed)
	c.Text(status, b.timeline.Center().Sub(motion.V(0, 15)), labelSize, white())
	c.Text(v.timelineHint(), b.timeline.Center().Add(motion.V(0, 16)), hintSize, grey())
}

func (v *Viewer) drawButton(c ui.Painter, b placedButton) {
	face := slate()
	if v.clicked == b.action {
		face = color.RGBA{70, 84, 120, 255}
	}
	gap := motion.V(1, 3)
	c.Rect(motion.Rect{Min: b.area.Min.Add(gap), Max: b.area.Max.Sub(gap)}, face)
	center := b.area.Center()
	if control := b.control[v.Device]; control != "" {
		c.Text(control, center.Add(motion.V(0, 10)), hintSize, grey())
		center.Y -= 9
	}
	c.Text(b.label, center, labelSize, white())
}

func (v *Viewer) drawTrack(c ui.Painter, track motion.Rect) {
	line := v.line
	upTo := func(position int64) motion.Rect {
		part := track
		part.Max.X = math.Round(motion.Lerp(track.Min.X, track.Max.X, float64(position)/float64(max(line.length, 1))))
		return part
	}
	c.Rect(track, slate())
	c.Rect(upTo(line.indexed()), color.RGBA{100, 112, 145, 255})
	played := upTo(line.position)
	c.Rect(played, color.RGBA{78, 222, 170, 255})
	if tick, differs := line.game.Difference(); differs {
		different := upTo(line.indexed())
		different.Min.X = upTo(tick).Max.X
		c.Rect(different, red())
	}
	c.Rect(motion.Rect{Min: motion.V(played.Max.X-3, track.Min.Y-4), Max: played.Max.Add(motion.V(3, 4))}, white())
}

func (v *Viewer) clockTime(ticks int64) string {
	seconds := int64(float64(ticks) / v.tickRate)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
