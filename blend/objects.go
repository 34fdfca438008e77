package blend

import (
	"slices"
	"unsafe"
)

// objects holds the values of one type that the last two ticks have found.
type objects struct {
	now, before generation
	previous    []int32 // the index that each object had in the tick before, or none

	ascending []int32 // 0, 1, 2 and so on; see consecutive

	// For objects that are known by their addresses.
	met        []bool // by the index in the tick before
	expected   int    // the index in the tick before of the object that should come next
	byOldPlace index
	searches   int  // of the tick before, in this tick
	indexed    bool // byOldPlace is for this tick
	newcomers  map[unsafe.Pointer]struct{}

	slices      []row // those that hold the objects, if these have numbers
	sums        []float64
	suspects    []int
	movedInDraw bool // a draw has moved elements about, so they are no longer blended
}

// generation is the objects of one tick.
type generation struct {
	count     int
	addresses []unsafe.Pointer // left empty for values that have no numbers and no id
	ids       []uint64         // if the type has an id
	steps     []float64        // the square of how far each moved; see holdRearranged

	// The memory of a generation is used again two ticks later. A row that is then in the same
	// place finds its addresses there already.
	rows      []placedRow
	staleRows []placedRow // those that the earlier use had next
	stale     int         // how many addresses the earlier use had
}

// placedRow is a row, and the index of its first element.
type placedRow struct {
	sliceHeader
	first int
}

// beginTick makes the latest objects those of the tick before.
func (p *plan) beginTick() {
	p.now, p.before = p.before, p.now
	old := p.now
	p.now = generation{
		addresses: old.addresses[:0], ids: old.ids[:0], steps: old.steps[:0],
		rows: old.rows[:0], staleRows: old.rows, stale: len(old.addresses),
	}
	p.previous = p.previous[:0]
	p.slices = emptied(p.slices)
	if p.byAddress {
		p.met = resized(p.met, p.before.count)
		clear(p.met)
		p.expected, p.searches, p.indexed = 0, 0, false
		p.newcomers = emptiedMap(p.newcomers)
	}
	for _, l := range p.links {
		l.rows, l.rowsBefore = emptied(l.rowsBefore), l.rows
		l.boxes, l.boxesBefore = emptiedMap(l.boxesBefore), l.boxes
	}
}

// dropStale lets go of the objects that are left from the earlier use of the memory.
func (g *generation) dropStale() {
	if len(g.addresses) < g.stale {
		clear(g.addresses[len(g.addresses):g.stale])
	}
	clear(g.staleRows)
}

// consecutive returns count indices, from first up. They must not be written.
func (p *plan) consecutive(first, count int) []int32 {
	for len(p.ascending) < first+count {
		p.ascending = append(p.ascending, int32(len(p.ascending)))
	}
	return p.ascending[first:][:count]
}

// emptiedMap returns m with no entries. It drops a large map, such as the first tick
// makes, since each later clear would take as long as the first.
func emptiedMap[K comparable, V any](m map[K]V) map[K]V {
	const large = 1 << 14
	if len(m) > large {
		return map[K]V{}
	}
	clear(m)
	return m
}

// add notes an object, and returns its index.
func (p *plan) add(object unsafe.Pointer, previous int) int {
	if p.byAddress || p.columns != nil || p.id != nil {
		p.now.addresses = append(p.now.addresses, object)
		p.previous = append(p.previous, int32(previous))
	}
	p.now.count++
	return p.now.count - 1
}

// meet returns the index that the object at an address had in the tick before, and whether
// this tick meets it for the first time. Objects mostly come in the same order as before.
func (p *plan) meet(object unsafe.Pointer) (previous int, first bool) {
	previous = p.expected
	if previous >= len(p.before.addresses) || p.before.addresses[previous] != object {
		previous = p.lookUp(object)
	}
	if previous == none {
		return none, p.addNewcomer(object)
	}
	if p.met[previous] {
		return previous, false
	}
	p.met[previous] = true
	p.expected = previous + 1
	return previous, true
}

// addExpected meets and adds the leading objects that come just as they did in the tick
// before, and returns how many those are. It is the quick way through a long list.
func (p *plan) addExpected(list []unsafe.Pointer) int {
	if p.id != nil {
		return 0
	}
	expected := p.before.addresses[p.expected:]
	expected = expected[:min(len(expected), len(list))]
	met, run := p.met[p.expected:][:len(expected)], 0
	const block = 128 // objects that are compared at once
	var unmet [block]bool
	for run+block <= len(expected) && sameBytes(list[run:][:block], expected[run:][:block]) && sameBytes(met[run:][:block], unmet[:]) {
		fill(met[run:][:block], true)
		run += block
	}
	for run < len(expected) && list[run] == expected[run] && !met[run] {
		met[run] = true
		run++
	}
	p.now.addresses = append(p.now.addresses, list[:run]...)
	p.previous = append(p.previous, p.consecutive(p.expected, run)...)
	p.now.count += run
	p.expected += run
	return run
}

func (p *plan) lookUp(object unsafe.Pointer) int {
	// A few searches of the list take less time than to index it.
	const mostSearches = 8
	if p.searches < mostSearches {
		p.searches++
		return slices.Index(p.before.addresses, object)
	}
	if !p.indexed {
		p.indexed = true
		p.byOldPlace.reset(len(p.before.addresses))
		for i, old := range p.before.addresses {
			p.byOldPlace.add(uint64(uintptr(old)), i)
		}
	}
	return p.byOldPlace.find(uint64(uintptr(object)))
}

func (p *plan) addNewcomer(object unsafe.Pointer) (added bool) {
	count := len(p.newcomers)
	p.newcomers[object] = struct{}{}
	return len(p.newcomers) > count
}

// readNumbers ends a tick, once the objects have been found and paired.
func (p *plan) readNumbers() {
	p.now.dropStale()
	if p.vectors != nil && sameBytes(p.previous, p.consecutive(0, p.before.count)) {
		p.vectors.readInPlace(p.now.addresses)
	} else {
		for _, c := range p.columns {
			c.read(p.now.addresses, p.previous)
		}
	}
	if p.id == nil && len(p.slices) > 0 {
		p.holdRearranged()
	}
	for _, f := range p.fields {
		if f.jump != 0 {
			p.holdJumps(f)
		}
	}
}

func (p *plan) holdJumps(f *field) {
	p.sums = squaredSteps(p.sums, f.columns, len(p.now.addresses))
	for i, sum := range p.sums {
		if sum > f.jump*f.jump {
			for _, c := range f.columns {
				c.hold(i)
			}
		}
	}
}

// squaredSteps returns the square of the distance that each object has moved, in the memory of sums.
func squaredSteps(sums []float64, columns []column, count int) []float64 {
	sums = resized(sums, count)
	clear(sums)
	for _, c := range columns {
		c.addSquaredSteps(sums)
	}
	return sums
}

// blended returns the objects that a draw blends.
func (p *plan) blended() []unsafe.Pointer {
	if p.movedInDraw {
		return nil
	}
	return p.now.addresses
}

func (p *plan) show(alpha float64) {
	for i := range p.slices {
		p.slices[i].drawn = *p.slices[i].variable
	}
	if p.vectors != nil {
		p.vectors.show(p.blended(), alpha)
		if p.vectors.showing {
			return
		}
	}
	for _, c := range p.columns {
		c.show(p.blended(), alpha)
	}
}

func (p *plan) restore() {
	left := p.blended()
	if p.vectors != nil && p.vectors.showing {
		left = p.vectors.restore(left)
		if len(left) > 0 || slices.ContainsFunc(p.slices, row.changedInDraw) {
			p.vectors.handOver()
		}
	}
	for _, c := range slices.Backward(p.columns) {
		c.restore(left)
	}
}
