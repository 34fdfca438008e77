package browser

import (
	"testing"

	"github.com/evenstep/evenstep/motion"
)

func TestTheButtonKeepsOutOfTheWayOfPlay(t *testing.T) {
	box := func(left, top, right, bottom float64) motion.Rect {
		return motion.Rect{Min: motion.V(left, top), Max: motion.V(right, bottom)}
	}
	full := box(0, 0, 640, 480)
	for name, c := range map[string]struct {
		room Room
		want Button
	}{
		"beside the picture": {Room{Window: motion.V(800, 480), Picture: box(80, 0, 720, 480)}, Button{box(0, 0, 60, 44), true}},
		"between the picture and the pad": {
			Room{Window: motion.V(375, 667), Picture: box(0, 0, 375, 280), Controls: []motion.Rect{box(0, 550, 375, 667)}},
			Button{box(0, 280, 60, 324), true},
		},
		"over the picture in play": {Room{Window: full.Max, Picture: full}, Button{box(0, 0, 60, 44), false}},
		"over it at rest, and off a widget": {
			Room{Window: full.Max, Picture: full, Controls: []motion.Rect{box(65, 0, 200, 30)}, Resting: true},
			Button{box(580, 0, 640, 44), true},
		},
		"in a tiny window":   {Room{Window: motion.V(200, 100), Picture: box(0, 0, 200, 100), Resting: true}, Button{box(0, 0, 60, 44), false}},
		"with no free place": {Room{Window: full.Max, Picture: full, Controls: []motion.Rect{full}, Resting: true}, Button{box(0, 0, 60, 44), true}},
	} {
		if got := c.room.Button(); got != c.want {
			t.Errorf("%s: got %v; want %v", name, got, c.want)
		}
	}
}
