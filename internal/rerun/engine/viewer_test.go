package engine

import (
	"image"
	"testing"
)

func TestTheBarDoesNotCoverThePicture(t *testing.T) {
	picture := image.Pt(320, 240)
	for _, window := range []image.Point{{320, 240}, {640, 480}, {1000, 300}, {300, 1000}} {
		place := placeAboveBar(picture, window)
		left, top := place.Apply(0, 0)
		right, bottom := place.Apply(320, 240)
		const slack = 1e-9
		if left < -slack || top < -slack || right > float64(window.X)+slack || bottom > float64(window.Y-barHeight)+slack || min(left, top) > slack {
			t.Errorf("in a window of %v the picture is from %v,%v to %v,%v", window, left, top, right, bottom)
		}
	}
}
