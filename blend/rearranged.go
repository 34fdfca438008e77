package blend

import (
	"math"
	"slices"
	"unsafe"

	"github.com/evenstep/evenstep/internal/mix"
)

// holdRearranged leaves unblended each slice whose elements have no ids and seem to have
// changed places. A sort keeps a slice's address and length, and so does removing one
// element and appending another. Only the numbers show it: elements that suddenly move at
// another speed have landed close to where others were.
func (p *plan) holdRearranged() {
	if p.vectors != nil {
		p.now.steps = resized(p.now.steps, p.now.count)
		p.vectors.squaredSteps(p.now.steps)
	} else {
		p.now.steps = squaredSteps(p.now.steps, p.columns, p.now.count)
	}
	for _, r := range p.slices {
		if p.previous[r.first] == none || !p.seemsRearranged(r) {
			continue
		}
		for _, c := range p.columns {
			for i := range r.len {
				c.hold(r.first + i)
			}
		}
	}
}

func (p *plan) seemsRearranged(r row) bool {
	const (
		samples = 8
		near    = 1.0 / 16 // a quarter of the element's own step, squared
	)
	oldFirst := int(p.previous[r.first])
	if oldFirst+r.len > len(p.before.steps) {
		return false
	}
	steps, before := p.now.steps[r.first:][:r.len], p.before.steps[oldFirst:][:r.len]
	p.suspects = p.suspects[:0]
	for i, step := range steps {
		if change := step - before[i]; change > step/2 || -change > step/2 {
			p.suspects = append(p.suspects, r.first+i)
		}
	}
	if len(p.suspects) < 2 || slices.Max(before) == 0 && p.movesAsOne(r) {
		return false
	}
	tried, landed := p.suspects[:min(len(p.suspects), samples)], 0
	for _, i := range tried {
		if slices.ContainsFunc(p.suspects, func(j int) bool { return p.squaredDistance(i, j) < near*p.now.steps[i] }) {
			landed++
		}
	}
	return 3*landed >= len(tried)
}

// movesAsOne reports whether all of a row took much the same step, as a formation that sets off does.
func (p *plan) movesAsOne(r row) bool {
	const rounding = 1e-3
	for _, c := range p.columns {
		lead := c.distance(r.first, r.first)
		for i := r.first; i < r.first+r.len; i++ {
			if math.Abs(c.distance(i, i)-lead) > rounding*math.Abs(lead) {
				return false
			}
		}
	}
	return true
}

// squaredDistance measures to object i, from where object j was.
func (p *plan) squaredDistance(i, j int) float64 {
	var sum float64
	for _, c := range p.columns {
		distance := c.distance(i, j)
		sum += distance * distance
	}
	return sum
}

// followMovedElements puts right the slices whose elements a draw has sorted, removed or
// copied by appending. Each number has been restored at its old address, which may now be
// another element's. An element is recognised by the numbers that it was drawn with.
func (p *plan) followMovedElements() {
	if p.movedInDraw {
		return
	}
	edited := slices.ContainsFunc(p.columns, column.edited)
	for _, r := range p.slices {
		if r.drawn == r.sliceHeader && (edited || r.changedInDraw()) && p.restoreMoved(r) {
			p.movedInDraw = true
		}
	}
}

// restoreMoved reports whether any element of the row had moved.
func (p *plan) restoreMoved(r row) (moved bool) {
	after := *r.variable
	origins := map[uint64][]int{}
	for i := r.first; i < r.first+r.len; i++ {
		if shown, left := p.drawnHashes(i); shown != left || after != r.drawn {
			origins[shown] = append(origins[shown], i)
		}
	}
	for k := range after.len {
		element := p.element(after.data, k)
		hash := p.hashIn(element)
		if offset := uintptr(element) - uintptr(r.data); offset < uintptr(r.len)*p.typ.Size {
			var shown uint64
			shown, hash = p.drawnHashes(r.first + int(offset/p.typ.Size))
			if shown == hash {
				continue
			}
		}
		if candidates := origins[hash]; len(candidates) > 0 {
			origins[hash] = candidates[1:]
			moved = true
			for _, c := range p.columns {
				c.restoreInto(element, candidates[0])
			}
		}
	}
	return moved
}

// drawnHashes hashes an object's numbers as the latest draw was shown them, and as it left them.
func (p *plan) drawnHashes(i int) (shown, left uint64) {
	for _, c := range p.columns {
		shownBits, leftBits := c.drawnBits(i)
		shown, left = mix.Words(shown, shownBits), mix.Words(left, leftBits)
	}
	return shown, left
}

func (p *plan) hashIn(object unsafe.Pointer) uint64 {
	var hash uint64
	for _, c := range p.columns {
		hash = mix.Words(hash, c.bitsIn(object))
	}
	return hash
}
