package evenstep

import (
	"time"

	"github.com/evenstep/evenstep/internal/ratio"
)

// meterWindow is long enough to steady a number on screen, and short enough to
// follow a change.
const meterWindow = 500 * time.Millisecond

// rateMeter measures frames and ticks a second over consecutive windows.
type rateMeter struct {
	span       time.Duration
	frames     int
	first, end float64 // the tick count, with its fraction, at the window's two ends
	last       measuredRates
}

type measuredRates struct{ fps, tickRate float64 }

func (m *rateMeter) add(elapsed time.Duration, ticks int64, alpha float64) {
	m.span = ratio.Add(m.span, elapsed)
	m.frames++
	m.end = float64(ticks) + alpha
	if m.span >= meterWindow {
		*m = rateMeter{first: m.end, end: m.end, last: m.window()}
	}
}

// rates returns the last whole window, or what there is of the first.
func (m *rateMeter) rates() measuredRates {
	if m.last.fps == 0 && m.span > 0 {
		return m.window()
	}
	return m.last
}

func (m *rateMeter) window() measuredRates {
	seconds := m.span.Seconds()
	return measuredRates{fps: float64(m.frames) / seconds, tickRate: max(m.end-m.first, 0) / seconds}
}
