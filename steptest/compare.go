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

// study is one check of one game, with the game's type out of the way.
type study struct {
	*walker
	play      func(plan, func(moment)) (outcome, error)
	schedules []schedule.Schedule
	instants  []time.Duration
	ranges    []span // of each node, under the first schedule

	changed     bool    // something has moved, in some run
	broken      outcome // of the run whose invariant failed first
	brokenUnder int
	wholeMillis bool // every frame of every schedule has been whole milliseconds
}

func newStudy[G any](c Case[G]) *study {
	events := make([]time.Duration, len(c.Events))
	for i, e := range c.Events {
		events[i] = e.At
	}
	return &study{
		walker: newWalker(newTree(c.Ignore, c.Tolerance)), play: c.play,
		schedules: c.Schedules, instants: sharedInstants(c.For, events), wholeMillis: inWholeMilliseconds(c.Schedules),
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

// suspect is a group that differs between runs, by the node that did so first.
type suspect struct {
	node       *node
	instant    int
	schedule   int
	size       float64 // of the difference, against the node's range
	members    int     // nodes of the group that differ
	unrepeated bool    // it differed between two runs of one schedule
}

type suspects map[*group]*suspect

func (all suspects) add(found suspect) {
	s := all[found.node.group]
	if s == nil {
		s = &suspect{instant: math.MaxInt}
		all[found.node.group] = s
	}
	if !found.node.differs {
		found.node.differs = true
		s.members++
	}
	if found.instant < s.instant || found.instant == s.instant && found.size > s.size {
		s.node, s.instant, s.schedule, s.size = found.node, found.instant, found.schedule, found.size
	}
	s.unrepeated = s.unrepeated || found.unrepeated
}

// compare plays every schedule, and returns what differs, earliest first.
func (s *study) compare() ([]*suspect, error) {
	first := plan{schedule: s.schedules[0], instants: s.instants, every: true}
	base, err := s.record(first)
	if err != nil {
		return nil, err
	}
	all := suspects{}
	for range s.repeats(base[len(base)-1].frames) {
		err = cmp.Or(err, s.against(base, first, -1, func(found suspect) {
			found.unrepeated, found.schedule = true, 0
			all.add(found)
		}))
	}
	// For each instant and node, which schedule differed most, and by how much.
	type mark struct {
		schedule int32
		size     float32
	}
	marks := make([][]mark, len(s.instants))
	err = cmp.Or(err, s.againstAll(base, first, func(found suspect) {
		if marks[found.instant] == nil {
			marks[found.instant] = make([]mark, len(base[found.instant].values))
		}
		if m := &marks[found.instant][found.node.id]; m.schedule == 0 || float32(found.size) > m.size {
			*m = mark{int32(found.schedule), float32(found.size)}
		}
	}))
	if err = cmp.Or(err, s.checkRules()); err != nil {
		return nil, err
	}
	broken, brokenUnder := s.broken, s.brokenUnder
	if slices.ContainsFunc(marks, func(row []mark) bool { return row != nil }) {
		shifted := first.shifted(s.wholeMillis)
		if base, err = s.record(shifted); err != nil {
			return nil, err
		}
		err = s.againstAll(base, shifted, func(found suspect) {
			if row := marks[found.instant]; found.node.id < len(row) && row[found.node.id].schedule != 0 {
				found.schedule, found.size = int(row[found.node.id].schedule), float64(row[found.node.id].size)
				all.add(found)
			}
		})
	}
	if s.broken, s.brokenUnder = broken, brokenUnder; broken.broken != nil {
		instant, _ := slices.BinarySearch(s.instants, broken.brokenAt)
		all.add(suspect{node: s.invariant, instant: instant, schedule: brokenUnder, size: math.Inf(1)})
	}
	if len(all) == 0 {
		err = cmp.Or(err, s.checkLife())
	}
	return slices.SortedFunc(maps.Values(all), func(a, b *suspect) int {
		return cmp.Or(cmp.Compare(a.instant, b.instant), cmp.Compare(b.size, a.size), cmp.Compare(a.node.id, b.node.id))
	}), err
}

// repeats returns how often to play one schedule again. A choice made once, by a
// map's order, comes out the same 7 times in 8, so a small game gets many.
func (s *study) repeats(frames int) int {
	return min(max(4_000_000/(len(s.nodes)*(len(s.instants)+frames/8)), 2), 48)
}

// checkLife refuses to pass a game in which there was nothing to see.
func (s *study) checkLife() error {
	if !slices.ContainsFunc(s.nodes, func(n *node) bool { return n != s.invariant && n.kind != none && n.kind != shape }) {
		return errors.New("steptest: nothing in the state could be compared; it holds only what is passed over or ignored, so set Observe")
	}
	if !s.changed {
		return errors.New("steptest: nothing in the state ever changed; does New return a pointer, and do Frame and Events move the game?")
	}
	return nil
}

// sample is a run's state at one instant.
type sample struct {
	values []float64
	reach  []float32 // the largest magnitude of each so far
	frames int
}

// record plays the run that the others are compared with.
func (s *study) record(p plan) ([]sample, error) {
	samples := make([]sample, len(p.instants))
	s.ranges = s.ranges[:0]
	result, err := s.play(p, func(m moment) {
		values := slices.Clone(s.read(m))
		reach := make([]float32, len(values))
		samples[m.instant] = sample{values, reach, m.frames}
		for len(s.ranges) < len(values) {
			s.ranges = append(s.ranges, emptySpan())
		}
		for id, v := range values {
			s.ranges[id].include(v)
			reach[id] = float32(s.ranges[id].magnitude())
			s.changed = s.changed || id != s.invariant.id && (id >= len(samples[0].values) || !identical(v, samples[0].values[id]))
		}
	})
	s.note(result, 0)
	for _, n := range s.nodes {
		if n.kind == real32 && s.ranges[n.id].magnitude() > s.largestFloat32 && distinctValues(samples, n) > 3 {
			s.largestFloat32 = s.ranges[n.id].magnitude()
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

func (s *study) note(result outcome, under int) {
	if result.broken != nil && (s.broken.broken == nil || result.brokenAt < s.broken.brokenAt) {
		s.broken, s.brokenUnder = result, max(under, 0)
	}
}

func (s *study) againstAll(base []sample, p plan, differs func(suspect)) error {
	for i := 1; i < len(s.schedules); i++ {
		p.schedule, p.every = s.schedules[i], false
		if err := s.against(base, p, i, differs); err != nil {
			return err
		}
	}
	return nil
}

// against plays a run, and reports each value that differs from the base. A
// schedule of -1 is the base's own, again.
func (s *study) against(base []sample, p plan, schedule int, differs func(suspect)) error {
	result, err := s.play(p, func(m moment) {
		values, want := s.read(m), base[m.instant]
		for id, b := range want.values {
			a, n := values[id], s.nodes[id]
			if identical(a, b) || isAbsent(a) || isAbsent(b) || n == s.invariant {
				continue // what is absent shows in its slice's length, or its pointer
			}
			if schedule >= 0 && math.Abs(a-b) < negligible && len(s.rules) == 0 {
				continue
			}
			allowed := s.allowance(n, a, b, history{s.ranges[id], float64(want.reach[id]), max(m.frames, want.frames), p.instants[m.instant]})
			if schedule < 0 {
				allowed = s.repeatAllowance(n, s.ranges[id])
			}
			if gap := distance(n, a, b); gap > allowed {
				differs(suspect{node: n, instant: m.instant, schedule: schedule, size: s.ranges[id].share(n, gap)})
			}
		}
	})
	s.note(result, schedule)
	return err
}
