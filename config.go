package evenstep

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/evenstep/evenstep/internal/check"
)

// Config sets up a [Clock]. The zero value is ready to use.
type Config struct {
	// TickRate is the number of fixed ticks in a second of game time, from
	// 0.001 to 100,000. Zero means 60. It is read as the simple fraction that
	// it stands for, so 59.94 and 60000.0/1001 are each exact.
	TickRate float64

	// MaxFrame is the most real time that one frame may simulate, from 1 ms to
	// 366 days. Zero means 250 ms: a game keeps its speed down to 4 FPS, and a
	// breakpoint or a closed laptop costs the player a quarter of a second.
	MaxFrame time.Duration

	// CatchUp says what becomes of real time beyond MaxFrame. Zero drops it
	// and reports it in [Frame.Dropped]. A value above 1, up to 1,000, keeps it
	// in [Frame.Backlog] and repays it by running at most that many times
	// faster than real time. A server, which must lose no time, wants about 2.
	// To keep step with a song or with a server, see [Clock.Follow].
	CatchUp float64

	// Smooth removes measuring jitter from vsynced frames: each delta becomes
	// a whole number of refresh periods. The difference from real time is carried
	// forward, and stays within two periods. Frames with no steady refresh pass
	// through unchanged. Frames that a limiter holds at a display's rate are taken
	// for vsynced ones.
	Smooth bool `walk:"unchecked"`
}

const (
	defaultTickRate = 60
	defaultMaxFrame = 250 * time.Millisecond

	minRate      = 0.001 // Hz, of ticks and of frames
	maxRate      = 100_000
	maxScale     = 1000
	maxCatchUp   = 1000
	longestFrame = 366 * 24 * time.Hour
)

// withDefaults fills in the zero fields and checks the others.
func (c Config) withDefaults() (Config, error) {
	c.TickRate = cmp.Or(c.TickRate, defaultTickRate)
	c.MaxFrame = cmp.Or(c.MaxFrame, defaultMaxFrame)
	return c, errors.Join(
		checkTickRate(c.TickRate),
		check.Duration("evenstep: MaxFrame", c.MaxFrame, time.Millisecond, longestFrame),
		checkCatchUp(c.CatchUp),
	)
}

func checkTickRate(hz float64) error {
	return check.Range("evenstep: TickRate", hz, minRate, maxRate)
}

func checkCatchUp(speed float64) error {
	if speed == 0 || speed > 1 && speed <= maxCatchUp {
		return nil
	}
	return fmt.Errorf("evenstep: CatchUp is %v; want 0, or above 1 and up to %v", speed, maxCatchUp)
}
