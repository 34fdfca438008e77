package steptest

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/evenstep/evenstep/schedule"
)

// checker is one check of one game, with the game's type out of the way.
type checker struct {
	*walker
	play      func(plan, func(moment)) (outcome, error)
	schedules []schedule.Schedule
	instants  []time.Duration
	ranges    []span // of each node, under the first schedule

	draws         bool            // the case has a Draw
	writtenInDraw map[*group]bool // by any call of it

	changed     bool    // something has moved, in some run
	broken      outcome // of the run whose invariant failed first
	brokenUnder int
	notes       []string // on what the check could not show
	wholeMillis bool     // every frame of every schedule has been whole milliseconds
}

func newChecker[G any](c Case[G], watchdog *watchdog) *checker {
	events := make([]time.Duration, len(c.Events))
	for i, e := range c.Events {
		events[i] = e.At
	}
	lockPatience := c.Timeout / 10
	if c.Timeout < 0 {
		lockPatience = defaultTimeout / 10
	}
	return &checker{
		walker:    newWalker(newTree(c.Ignore, c.Tolerance), lockPatience),
		play:      func(p plan, look func(moment)) (outcome, error) { return c.play(p, watchdog, look) },
		schedules: c.Schedules, instants: sharedInstants(c.For, events), wholeMillis: inWholeMilliseconds(c.Schedules),
		draws: c.Draw != nil, writtenInDraw: map[*group]bool{},
	}
}

func inWholeMilliseconds(schedules []schedule.Schedule) bool {
	for _, s := range schedules {
		next := s.Start()
		for range 100 {
			if next()%ms != 0 {
				return false
			}
		}
	}
	return true
}

// difference is a group that differs between runs, by the node that did so first.
type difference struct {
	node        *node
	instant     int
	schedule    int
	size        float64 // of the difference, against the node's range
	base, other float64 // the two values
	members     int     // nodes of the group that differ
	unrepeated  bool    // it differed between two runs of one schedule

	redrawn   bool // a second Draw of one frame changed it, from base to other
	redrawnAt time.Duration
}

type differenceSet map[*group]*difference

func (all differenceSet) add(found difference) {
	s := all[found.node.group]
	if s == nil {
		s = &difference{instant: math.MaxInt}
		all[found.node.group] = s
	}
	member := found.node
	if member.isMapKeys() {
		member = member.parent // a map's length and its keys count as one
	}
	if !member.differs {
		member.differs = true
		s.members++
	}
	if found.instant < s.instant || found.instant == s.instant && found.size > s.size {
		found.members, found.unrepeated = s.members, found.unrepeated || s.unrepeated
		*s = found
	}
	s.unrepeated = s.unrepeated || found.unrepeated
}

// compare plays every schedule, and returns what differs, earliest first.
func (c *checker) compare() ([]*difference, error) {
	first := plan{schedule: c.schedules[0], instants: c.instants, every: true}
	first.undrawn = true // drawing is slow, and compareDraws finds what it does not repeat
	base, err := c.record(first)
	if err := cmp.Or(err, c.err); err != nil {
		return nil, err
	}
	c.noteBlindSpots(base)
	all := differenceSet{}
	for range c.repeats(base[len(base)-1].frames) {
		err := c.against(base, first, -1, func(found difference) {
			found.unrepeated, found.schedule = true, 0
			all.add(found)
		})
		if err != nil {
			return nil, err
		}
	}
	// In a game that does not repeat, comparing schedules could say nothing about Draw.
	worthComparing := !c.draws || len(all) == 0
	if c.draws && worthComparing {
		first.undrawn = false
		base, err = c.record(first)
		if err != nil {
			return nil, err
		}
	}
	if worthComparing {
		if err := c.compareSchedules(base, first, all); err != nil {
			return nil, err
		}
	}
	if err := c.compareDraws(all); err != nil {
		return nil, err
	}
	if c.broken.broken != nil {
		instant, _ := slices.BinarySearch(c.instants, c.broken.brokenAt)
		all.add(difference{node: c.invariant, instant: instant, schedule: c.brokenUnder, size: math.Inf(1)})
	}
	err = cmp.Or(c.err, c.checkRules())
	if err == nil && len(all) == 0 {
		err = c.checkObserved()
	}
	return slices.SortedFunc(maps.Values(all), func(a, b *difference) int {
		return cmp.Or(cmp.Compare(a.instant, b.instant), cmp.Compare(b.size, a.size), cmp.Compare(a.node.id, b.node.id))
	}), err
}

// compareSchedules adds what differs from the base both in the plan and in the plan shifted.
func (c *checker) compareSchedules(base []sample, p plan, all differenceSet) error {
	// For each instant and node, the schedule that differed most.
	type mark struct {
		schedule    int32
		size        float32
		base, other float64
	}
	marks := make([][]mark, len(c.instants))
	err := c.againstAll(base, p, func(found difference) {
		if marks[found.instant] == nil {
			marks[found.instant] = make([]mark, len(base[found.instant].values))
		}
		if m := &marks[found.instant][found.node.id]; m.schedule == 0 || float32(found.size) > m.size {
			*m = mark{int32(found.schedule), float32(found.size), found.base, found.other}
		}
	})
	if err != nil || !slices.ContainsFunc(marks, func(row []mark) bool { return row != nil }) {
		return err
	}
	broken, under := c.broken, c.brokenUnder
	if broken.broken != nil {
		defer func() { c.broken, c.brokenUnder = broken, under }() // report it at the user's own times
	}
	shifted := p.shifted(c.wholeMillis)
	base, err = c.record(shifted)
	if err != nil {
		return err
	}
	return c.againstAll(base, shifted, func(found difference) {
		if row := marks[found.instant]; found.node.id < len(row) && row[found.node.id].schedule != 0 {
			m := row[found.node.id]
			found.schedule, found.size, found.base, found.other = int(m.schedule), float64(m.size), m.base, m.other
			all.add(found)
		}
	})
}

// repeats returns how often to play one schedule again. A choice made once, by a
// map's order, comes out the same 7 times in 8, so a small game gets many. One that
// draws is a whole game, and may be slow however small its state is.
func (c *checker) repeats(frames int) int {
	most := 48
	if c.draws {
		most = 8
	}
	return min(max(4_000_000/(len(c.nodes)*(len(c.instants)+frames/8)), 2), most)
}

// checkObserved refuses to pass a game in which there was nothing to see.
func (c *checker) checkObserved() error {
	if !slices.ContainsFunc(c.nodes, func(n *node) bool { return n != c.invariant && n.kind != none && n.kind != shape }) {
		return errors.New("steptest: nothing in the state could be compared; it holds only what is passed over or ignored, so set Observe")
	}
	if !c.changed {
		return errors.New("steptest: nothing in the state ever changed; does New return a pointer, and do Frame and Events move the game?")
	}
	return nil
}

// sample is a run's state at one instant.
type sample struct {
	values []float64
	peak   []float32 // the largest magnitude of each so far
	frames int
}

// record plays the run that the others are compared with.
func (c *checker) record(p plan) ([]sample, error) {
	samples := make([]sample, len(p.instants))
	c.ranges = c.ranges[:0]
	result, err := c.play(p, func(m moment) {
		values := slices.Clone(c.read(m))
		peak := make([]float32, len(values))
		samples[m.instant] = sample{values, peak, m.frames}
		for len(c.ranges) < len(values) {
			c.ranges = append(c.ranges, emptySpan())
		}
		for id, v := range values {
			c.ranges[id].include(v)
			peak[id] = float32(c.ranges[id].magnitude())
			c.changed = c.changed || id != c.invariant.id && (id >= len(samples[0].values) || !identical(v, samples[0].values[id]))
		}
	})
	c.noteInvariant(result, 0)
	for _, n := range c.nodes {
		if n.kind == real32 && c.ranges[n.id].magnitude() > c.largestFloat32 && distinctValues(samples, n) > 3 {
			c.largestFloat32 = c.ranges[n.id].magnitude()
		}
	}
	return samples, err
}

func distinctValues(samples []sample, n *node) int {
	seen := map[uint64]bool{}
	for _, at := range samples {
		if n.id < len(at.values) {
			seen[math.Float64bits(at.values[n.id])] = true
		}
	}
	return len(seen)
}

func (c *checker) noteInvariant(result outcome, under int) {
	if result.broken != nil && (c.broken.broken == nil || result.brokenAt < c.broken.brokenAt) {
		c.broken, c.brokenUnder = result, max(under, 0)
	}
}

func (c *checker) againstAll(base []sample, p plan, differs func(difference)) error {
	for i := 1; i < len(c.schedules); i++ {
		p.schedule, p.every = c.schedules[i], false
		if err := c.against(base, p, i, differs); err != nil {
			return err
		}
	}
	return nil
}

// against plays a run, and reports each value that differs from the base. A
// schedule of -1 is the base's own, again.
func (c *checker) against(base []sample, p plan, schedule int, differs func(difference)) error {
	result, err := c.play(p, func(m moment) {
		values, want := c.read(m), base[m.instant]
		for id, b := range want.values {
			a, n := values[id], c.nodes[id]
			if !bothPresentAndUnlike(a, b) || n == c.invariant {
				continue
			}
			if schedule >= 0 && math.Abs(a-b) < negligible && len(c.rules) == 0 {
				continue
			}
			allowed := c.allowance(n, a, b, history{c.ranges[id], float64(want.peak[id]), max(m.frames, want.frames), p.instants[m.instant]})
			if schedule < 0 {
				allowed = c.repeatAllowance(n, c.ranges[id])
			}
			if gap := distance(n, a, b); gap > allowed {
				differs(difference{node: n, instant: m.instant, schedule: schedule, base: b, other: a, size: c.ranges[id].share(n, gap)})
			}
		}
	})
	c.noteInvariant(result, schedule)
	return err
}
