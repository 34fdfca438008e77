package steptest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/schedule"
)

// Case is a game and how to play it. New, Frame and For are required. Runs are
// made one after another, never at once.
type Case[G any] struct {
	New    func() G                         // a fresh game, most often a pointer
	Frame  func(g G, elapsed time.Duration) // one frame of it
	For    time.Duration                    // how long to play, up to a day
	Events []Event[G]

	// Draw, if set, is called after each frame, and at times twice. A value that depends
	// on how often it is called has the cause [ChangedInDraw].
	Draw func(G)

	// Schedules are compared with the first of them; a lone one is compared with
	// 60 FPS. Nil means schedule.Defaults(For, Seed).
	Schedules []schedule.Schedule
	Seed      uint64

	// Ignore lists paths to pass over, with all that is below them. An index may
	// be given, starred or left out: "enemies[2].hp", "enemies[*].hp", "enemies.hp".
	Ignore []string

	// Tolerance gives, for paths as in Ignore, the largest difference that passes;
	// for a time.Duration or a time.Time, in seconds. By default only rounding passes.
	// A tolerance for a struct applies to its numbers and booleans, and not to its strings or pointers.
	Tolerance map[string]float64

	// Observe, if set, returns what to compare in place of the whole game: a struct
	// or a map of chosen values. It must not change the game.
	Observe func(G) any

	// Invariant, if set, must return nil after every frame of every run.
	Invariant func(G) error

	// Timeout is the real time that one call of Frame, or of another function above,
	// may take before the check fails. 0 means 10 s. The calls are made on one goroutine
	// of the checker's; a negative Timeout makes them on the caller's, with no limit.
	// Go cannot stop a call that has timed out, so it runs on until the test binary ends.
	Timeout time.Duration
}

const defaultTimeout = 10 * time.Second

// Event is something done to the game, such as a key press. It happens between two
// frames, at exactly the same instant in every run.
type Event[G any] struct {
	At time.Duration
	Do func(G)
}

// prepared returns the case with its defaults, or all that is wrong with it.
func (c Case[G]) prepared() (Case[G], error) {
	errs := []error{check.Duration("steptest: For", c.For, time.Microsecond, 24*time.Hour)}
	if c.New == nil {
		errs = append(errs, errors.New("steptest: New is nil; want a function that returns a fresh game"))
	}
	if c.Frame == nil {
		errs = append(errs, errors.New("steptest: Frame is nil; want a function that plays one frame"))
	}
	for i, e := range c.Events {
		if e.At < 0 || e.At > c.For {
			errs = append(errs, fmt.Errorf("steptest: Events[%d].At is %v; want 0 to For, which is %v", i, e.At, c.For))
		}
		if e.Do == nil {
			errs = append(errs, fmt.Errorf("steptest: Events[%d].Do is nil", i))
		}
	}
	for _, path := range slices.Sorted(maps.Keys(c.Tolerance)) {
		errs = append(errs, check.NotNegative(fmt.Sprintf("steptest: Tolerance[%q]", path), c.Tolerance[path]))
	}
	for i, s := range c.Schedules {
		if err := s.Err(); err != nil {
			errs = append(errs, fmt.Errorf("steptest: Schedules[%d]: %w", i, err))
		}
	}
	c.Timeout = cmp.Or(c.Timeout, defaultTimeout)
	switch len(c.Schedules) {
	case 0:
		c.Schedules = schedule.Defaults(c.For, c.Seed)
	case 1:
		c.Schedules = []schedule.Schedule{schedule.Constant(60), c.Schedules[0]}
	}
	c.Events = slices.SortedStableFunc(slices.Values(c.Events), func(a, b Event[G]) int { return cmp.Compare(a.At, b.At) })
	return c, errors.Join(errs...)
}
