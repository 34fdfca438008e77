package e2e

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// playedWidth returns how far the viewer's timeline is filled, in pixels.
func playedWidth(screen image.Image, timeline image.Rectangle) int {
	return extent(screen, timeline, color.RGBA{78, 222, 170, 255}).Dx()
}

// sameGame reports whether two screenshots agree above the viewer's bar.
func sameGame(a, b image.Image) bool {
	for y := range 428 {
		for x := range 640 {
			if a.At(x, y) != b.At(x, y) {
				return false
			}
		}
	}
	return true
}

func TestARunWithARewindVerifiesAndItsTimelineCanBeDragged(t *testing.T) {
	program, file := build(t, "../examples/runner"), filepath.Join(t.TempDir(), "play")
	d := silent(t, newDesktop(t))
	w := d.open("Runner", program, "-seed", "1", "-fps", "30", "-record", file)
	rewinding := func() bool {
		return !extent(w.screenshot(""), image.Rect(240, 10, 400, 45), color.RGBA{150, 200, 255, 255}).Empty()
	}
	w.xdotool(strings.Fields("sleep 1.5 key space sleep 1.5 keydown r")...)
	eventually(t, "the rewind", rewinding)
	w.screenshot("rewind")
	w.xdotool(strings.Fields("sleep 0.5 keyup r")...)
	eventually(t, "play to go on", func() bool { return !rewinding() })
	w.xdotool(strings.Fields("key space sleep 3 key alt+F4")...)
	w.endsCleanly(t)
	played := lastLine(w.String())
	allAre(t, played, []string{lastLine(string(output(t, nil, program, "-headless", "-replay", file)))})
	if data, _ := os.ReadFile(file); !strings.Contains(string(data), "jump") {
		t.Error("no jump reached the game")
	}

	w = d.open("Runner", program, "-fps", "30", "-replay", file)
	filled := func() int { return playedWidth(w.screenshot(""), image.Rect(360, 428, 640, 480)) }
	eventually(t, "the viewer", func() bool { return filled() > 0 })
	w.press("space")
	dragTo := func(x string, wantWidth int) image.Image {
		w.xdotool("mousemove", "--window", w.id, x, "455")
		eventually(t, "the timeline to reach "+x, func() bool {
			return max(filled()-wantWidth, wantWidth-filled()) <= 4
		})
		return w.screenshot("")
	}
	w.xdotool("mousemove", "--window", w.id, "440", "455", "sleep", "0.1", "mousedown", "1")
	early := dragTo("440", 61)
	if late := dragTo("600", 221); sameGame(early, late) {
		t.Error("the game did not move with the timeline")
	}
	if !sameGame(early, dragTo("440", 61)) {
		t.Error("the same tick looks different after a seek back")
	}
	w.xdotool("mouseup", "1")
	w.screenshot("viewer")
	w.press("Right")
	eventually(t, "a step on", func() bool { return !sameGame(early, w.screenshot("")) })
	w.press("Left")
	eventually(t, "a step back", func() bool { return sameGame(early, w.screenshot("")) })
	w.press("Up", "Up", "space")
	eventually(t, "the end, where it waits", func() bool { return filled() >= 244 })
	w.press("Escape")
	w.endsCleanly(t)
	allAre(t, played, []string{lastLine(w.String())})
}
