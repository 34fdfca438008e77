package capture

import "math"

// mangoHudTime converts a frame time that older versions wrote in µs and newer ones
// in ms. The row's FPS tells which; where that is an average, the other rows do.
func (t *table) mangoHudTime(value float64) float64 {
	fps, _ := t.number(t.fps)
	product := fps * value
	if t.elapsed >= 0 && t.elapsed < len(t.cells)-1 || t.elapsed == len(t.cells)-1 && len(t.cells) >= t.width {
		if elapsed, _ := new(numbers).parse(t.text(t.elapsed)); elapsed > t.to && isFrameTime(value/1e3) {
			if t.to = elapsed; math.IsNaN(t.from) {
				t.from = elapsed
			}
		}
	}
	if math.Abs(product-1) < 0.05 {
		return 1e3 * value // a table of the same shape, in seconds
	}
	if t.microseconds == 0 && !(product > 0) {
		return math.NaN() // nothing has told the unit yet
	}
	inMicroseconds := t.microseconds > 0 || t.microseconds == 0 && product > math.Sqrt(1e3*1e6)
	if math.Abs(product/1e6-1) < 0.05 || math.Abs(product/1e3-1) < 0.05 {
		inMicroseconds = product > 1e5
	}
	switch {
	case !(product > 0):
	case inMicroseconds:
		t.microseconds++
	default:
		t.microseconds--
	}
	if inMicroseconds {
		return value / 1e3
	}
	return value
}

// isSampled reports whether the frames cover much less than the time that elapsed.
func (t *table) isSampled(s *Stream) bool {
	var covered float64
	for _, d := range s.Frames[1:] {
		covered += float64(d)
	}
	return covered < 0.8*(t.to-t.from)
}
