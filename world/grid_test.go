package world

import (
	"testing"

	"github.com/evenstep/evenstep/motion"
)

func TestCellsStayLargerThanTheBoxesFarFromTheOrigin(t *testing.T) {
	for _, far := range []float64{0, 5e6, -9e7} {
		var g grid
		for i := range 1000 {
			at := motion.V(far+float64(i)/7, far-float64(i)/11)
			g.boxes = append(g.boxes, Box(0.1, 0.1).swept(at, at))
		}
		if g.reset(); 1/g.perUnit < 0.1 {
			t.Errorf("at %g, a cell is %g wide, and the boxes are 0.1", far, 1/g.perUnit)
		}
	}
}
