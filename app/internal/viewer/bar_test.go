package viewer

import (
	"errors"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/motion"
)

type differing struct{ Game }

func (differing) Difference() (int64, bool) { return 7, true }

func TestTheBarIsOutsideThePictureAndAFingerCanHitEachPart(t *testing.T) {
	for _, size := range []motion.Vec{{X: 320, Y: 568}, {X: 375, Y: 667}, {X: 667, Y: 375}, {X: 640, Y: 480}, {X: 1920, Y: 1080}} {
		v := New(&Timeline{game: differing{}, failure: errors.New(strings.Repeat("long ", 200))}, 60, 1)
		picture := v.Viewport(motion.Rect{Max: size})
		bar := v.layout()
		if picture.Max.Y > bar.area.Min.Y || picture.Size().Y < size.Y/2 {
			t.Errorf("%v: the picture has %v, and the bar %v", size, picture, bar.area)
		}
		targets := []motion.Rect{bar.timeline}
		for _, button := range bar.buttons {
			targets = append(targets, button.area)
			if bar.actionAt(button.area.Center()) != button.action || bar.timeline.Contains(button.area.Center()) {
				t.Errorf("%v: %s is covered", size, button.label)
			}
		}
		for _, area := range targets {
			if min(area.Size().X, area.Size().Y) < 44 || area.Min.Y < bar.area.Min.Y || area.Max.X > size.X+1e-9 || area.Max.Y > size.Y {
				t.Errorf("%v: a target is at %v", size, area)
			}
		}
	}
}
