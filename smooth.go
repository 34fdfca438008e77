package evenstep

import (
	"slices"
	"time"
)

// smoother replaces measured frame times by whole refresh periods, and feeds
// the difference back slowly so that it never drifts.
type smoother struct {
	recent [64]time.Duration
	count  int
	period time.Duration // 0 while no steady refresh is seen
	debt   time.Duration // real time less smoothed time
}

func (c *Clock) smooth(elapsed time.Duration) time.Duration {
	s := &c.smoother
	if elapsed == 0 || elapsed > c.config.MaxFrame {
		return elapsed
	}
	s.learn(elapsed)
	if s.period == 0 {
		return elapsed
	}
	s.debt += elapsed
	refreshes := (s.debt + s.period/3) / s.period
	delta := refreshes * s.period
	delta = max(delta+(s.debt-delta)/64, 0)
	s.debt -= delta
	return delta
}

// learn takes the period from each full window whose middle half is steady.
func (s *smoother) learn(elapsed time.Duration) {
	s.recent[s.count] = elapsed
	if s.count++; s.count < len(s.recent) {
		return
	}
	s.count, s.period = 0, 0
	slices.Sort(s.recent[:])
	middle := s.recent[len(s.recent)/4 : 3*len(s.recent)/4]
	if middle[len(middle)-1]-middle[0] > middle[0]/5 {
		return
	}
	for _, d := range middle {
		s.period += d
	}
	s.period /= time.Duration(len(middle))
}

// reset forgets the display and returns the real time that was held back.
func (s *smoother) reset() time.Duration {
	held := max(s.debt, 0)
	*s = smoother{}
	return held
}
