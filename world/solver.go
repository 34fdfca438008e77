package world

import (
	"slices"

	"github.com/evenstep/evenstep/motion"
)

// maxTurns bounds the work for one body in one tick. A body that needs more, such
// as one being crushed, waits where it is for the next tick, and keeps its velocity.
const maxTurns = 32

// solver plays a tick's impacts in the order of their times. Each one changes the
// course of a body or two, whose next impacts are then forecast afresh.
type solver struct {
	ids                           []ID // of the bodies that Move leaves for Collide to load
	movers                        []mover
	free, fixed, triggers, nested []int32 // in movers; the first two hold them all
	stood                         []int32 // in movers: those that were on the ground

	contacts []contact
	legs     []leg // those that have ended
	grid     grid
	queue    queue
	stuck    [][2]int32 // pairs that begin the tick overlapped
	pairs    [][2]int32
	fetched  float64 // see fetch.go
	near     []int32
	towed    []int32
	tows     int32   // in this tick
	now      float64 // the time of the latest impact
	done     bool    // the tick is over, and the grid serves queries
	up       motion.Vec
}

// clear forgets the bodies of a tick.
func (s *solver) clear() {
	s.ids, s.movers, s.contacts, s.stood, s.grid.boxes = s.ids[:0], s.movers[:0], s.contacts[:0], s.stood[:0], s.grid.boxes[:0]
	s.free, s.fixed, s.triggers, s.nested = s.free[:0], s.fixed[:0], s.triggers[:0], s.nested[:0]
	s.tows, s.done = 0, false
}

func (w *World) resolve() {
	defer w.Profiler.Scope("collision").End()
	s := &w.solver
	s.legs, s.stuck, s.up = s.legs[:0], s.stuck[:0], motion.V(0, -1)
	if w.Gravity != (motion.Vec{}) {
		s.up = w.Gravity.Unit().Scale(-1)
	}
	s.now = 0
	w.findPairs()
	for _, pair := range s.stuck {
		w.pushApart(pair[0], pair[1])
	}
	for played := 0; len(s.queue) > 0; played++ {
		if played%impactBatch == 0 && s.fetches() {
			w.fetchImpacts()
		}
		next := s.queue.pop()
		if s.movers[next.a].serial == next.serialA && s.movers[next.b].serial == next.serialB {
			w.impact(next)
		}
	}
	w.storeContacts()
}

// findPairs fills the grid. Each free body looks at those put in before it, so
// that a pair is met once, and two walls never.
func (w *World) findPairs() {
	s := &w.solver
	s.grid.reset()
	for _, i := range s.fixed {
		s.grid.insert(i, s.grid.boxes[i])
	}
	for batch := range slices.Chunk(s.grid.byRow(s.free), pairBatch) {
		s.pairs = s.pairs[:0]
		for _, e := range batch {
			s.near = s.grid.appendNear(s.near[:0], e.box)
			s.grid.insert(e.index, e.box)
			for _, j := range s.near {
				s.pairs = append(s.pairs, [2]int32{e.index, j})
			}
		}
		if s.fetches() {
			s.fetchPairs()
		}
		for _, pair := range s.pairs {
			a, b := &s.movers[pair[0]], &s.movers[pair[1]]
			if b.trigger || !w.meets(a, b) {
				continue
			}
			if depth, _ := a.shape.plus(b.shape).depth(a.from.Sub(b.from)); depth > slop {
				s.stuck = append(s.stuck, pair)
			}
			s.forecast(pair[0], pair[1])
		}
	}
}

// forecast queues the impact of two bodies, if their courses hold one.
func (s *solver) forecast(i, j int32) {
	a, b := &s.movers[i], &s.movers[j]
	now := max(a.start, b.start)
	if t, ok := a.shape.plus(b.shape).sweep(a.at(now).Sub(b.at(now)), a.move.Sub(b.move), 1-now); ok {
		t.time, t.rank = min(t.time+now, 1), t.rank+now
		s.queue.push(forecast{t, i, j, a.serial, b.serial})
	}
}

// bend begins a new leg of a body's course at a time.
func (s *solver) bend(m *mover, now float64, move motion.Vec) {
	if now > m.start {
		s.legs = append(s.legs, m.leg)
		m.from, m.start, m.prior = m.at(now), now, int32(len(s.legs)-1)
	}
	m.move = move
	m.serial++
}

// turn changes the course of a body that has met another, and of all that it tows.
func (w *World) turn(c *contact, now float64, move motion.Vec) {
	if c.turns++; c.turns == maxTurns {
		move, c.gain = motion.Vec{}, motion.Vec{}
	}
	change := move.Sub(c.move)
	w.solver.bend(c.mover, now, move)
	c.moved = true
	for _, j := range w.tow(c, now, change) {
		w.lookAhead(j)
	}
}

// lookAhead forecasts the impacts of a body that has turned.
func (w *World) lookAhead(i int32) {
	s := &w.solver
	a := &s.movers[i]
	bounds := a.bounds()
	if s.grid.extend(i, bounds); a.trigger {
		return
	}
	s.near = s.grid.appendNear(s.near[:0], bounds)
	for _, j := range s.near {
		if b := &s.movers[j]; j != i && !b.trigger && (a.free() || b.free()) && w.meets(a, b) {
			s.forecast(i, j)
		}
	}
}

// deflect adds a change to the move of one body relative to another. The first
// takes a share of it, and the second the rest.
func (w *World) deflect(i, j int32, now float64, change motion.Vec, share float64) {
	a, b := w.contacts(i, j)
	if share > 0 {
		w.turn(a, now, a.move.Add(change.Scale(share)))
	}
	if share < 1 {
		w.turn(b, now, b.move.Sub(change.Scale(1-share)))
		w.lookAhead(j)
	}
	if share > 0 {
		w.lookAhead(i)
	}
}
