package ease_test

import (
	"math"
	"testing"

	"github.com/evenstep/evenstep/motion/ease"
)

func TestCurvesHaveTheirEndsAndTheirStandardMiddles(t *testing.T) {
	for name, c := range map[string]struct {
		curve  func(float64) float64
		middle float64
	}{
		"Linear": {ease.Linear, 0.5}, "Quad": {ease.Quad, 0.25}, "Cubic": {ease.Cubic, 0.125},
		"Quart": {ease.Quart, 0.0625}, "Quint": {ease.Quint, 0.03125}, "Sine": {ease.Sine, 0.292893},
		"Circ": {ease.Circ, 0.133975}, "Expo": {ease.Expo, 0.03125}, "Back": {ease.Back, -0.087698},
		"Elastic": {ease.Elastic, -0.015625}, "Bounce": {ease.Bounce, 0.234375},
	} {
		out, inOut := ease.Out(c.curve), ease.InOut(c.curve)
		got := []float64{c.curve(0), c.curve(0.5), c.curve(1), out(0), out(0.5), out(1), inOut(0.25), inOut(0.5), inOut(0.75)}
		for i, want := range []float64{0, c.middle, 1, 0, 1 - c.middle, 1, c.middle / 2, 0.5, 1 - c.middle/2} {
			if math.Abs(got[i]-want) > 1e-6 {
				t.Errorf("%s: sample %d is %v, want %v", name, i, got[i], want)
			}
		}
	}
}
