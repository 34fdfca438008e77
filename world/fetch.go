package world

// A large world does not fit the CPU's cache, and impacts come from all over it.
// Met one at a time, each miss waits for the last. So the solver first reads what
// a batch of its work will need, in loops whose misses overlap. Go has no prefetch;
// a sum that is kept stands in for one. None of this changes a result.

const (
	pairBatch   = 256 // bodies whose pairs are found before any is tested
	impactBatch = 32
	fitsCache   = 2000 // bodies, in about a megabyte
)

// fetches reports whether the world is large enough to gain by reading ahead.
func (s *solver) fetches() bool { return len(s.movers) > fitsCache }

// fetch reads both ends of a mover, which may lie in two cache lines.
func (m *mover) fetch() float64 { return m.from.X + float64(m.contact) }

func (s *solver) fetchPairs() {
	var sum float64
	for _, pair := range s.pairs {
		sum += s.movers[pair[0]].fetch() + s.movers[pair[1]].fetch()
	}
	s.fetched = sum
}

// fetchImpacts reads the bodies of the next forecasts, and the grid round them.
func (w *World) fetchImpacts() {
	s := &w.solver
	s.near = s.queue.appendEarliest(s.near[:0])
	var sum float64
	for _, i := range s.near {
		sum += s.movers[i].fetch() + float64(s.grid.boxes[i].x0) + float64(s.grid.seen[i])
	}
	for _, i := range s.near {
		e := w.entity(s.movers[i].id.index)
		sum += e.Vel.X + e.GravityScale + e.Body.Bounce
	}
	s.fetched = sum + s.grid.fetchRound(s.near)
}

// fetchRound reads the first few entries of the cells at the corners of some boxes.
func (g *grid) fetchRound(boxes []int32) float64 {
	const corners, depth = 4, 4
	var (
		heads [2 * impactBatch * corners]*int32
		links [len(heads)]int32
	)
	for k, i := range boxes {
		c := g.cover(g.boxes[i])
		copy(heads[corners*k:], []*int32{g.bucket(c.x0, c.y0), g.bucket(c.x1, c.y0), g.bucket(c.x0, c.y1), g.bucket(c.x1, c.y1)})
	}
	for k, head := range heads[:corners*len(boxes)] {
		links[k] = *head
	}
	for range depth {
		for k, e := range links[:corners*len(boxes)] {
			links[k] = g.entries[e].next
		}
	}
	return float64(links[0])
}
