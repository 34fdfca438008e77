package hint_test

import (
	"strings"
	"testing"

	"github.com/evenstep/evenstep/app/internal/hint"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/motion"
)

func rect(left, top, right, bottom float64) motion.Rect {
	return motion.Rect{Min: motion.V(left, top), Max: motion.V(right, bottom)}
}

func TestAHintGoesWhereThereIsRoom(t *testing.T) {
	upright := hint.Room{Window: motion.V(375, 667), Picture: rect(0, 228, 375, 439)}
	sideways := hint.Room{Window: motion.V(667, 375), Picture: rect(0, 0, 667, 375)}
	thumbs := []motion.Rect{rect(0, 290, 140, 375), rect(530, 290, 667, 375)}
	for name, c := range map[string]struct {
		room   hint.Room
		taken  []motion.Rect
		within motion.Rect
	}{
		"below the picture":    {upright, nil, rect(0, 439, 375, 520)},
		"above the picture":    {upright, []motion.Rect{rect(0, 460, 375, 667)}, rect(0, 140, 375, 228)},
		"under a tall menu":    {upright, []motion.Rect{rect(30, 20, 345, 580)}, rect(0, 580, 375, 667)},
		"at the bottom edge":   {sideways, nil, rect(0, 300, 667, 375)},
		"at the top edge":      {sideways, thumbs, rect(0, 0, 667, 75)},
		"between the controls": {sideways, append(thumbs, rect(0, 0, 667, 40)), rect(140, 290, 530, 375)},
	} {
		c.room.Taken = c.taken
		got := new(hint.Box).Place(strings.Repeat("Hold Rewind to go back. ", 4), ui.Theme{}, 16, c.room)
		if got.Min.X < c.within.Min.X || got.Min.Y < c.within.Min.Y || got.Max.X > c.within.Max.X || got.Max.Y > c.within.Max.Y {
			t.Errorf("%s: it is at %v; want it within %v", name, got, c.within)
		}
	}
}
