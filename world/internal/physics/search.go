package physics

import (
	"iter"
	"math"
	"slices"

	"github.com/evenstep/evenstep/motion"
)

// visit is a proxy that a search has yet to test, and the row in whose bucket it was.
type visit struct {
	proxy int32 // counted from 1
	row   row
}

// fewMembers is as many as are quicker to test one by one than to look up.
const fewMembers = 8

// appendNear appends each proxy that touches a box, once.
func (g *grid) appendNear(to []int32, b *box) []int32 {
	for k := range g.levels {
		l := &g.levels[k]
		if len(l.members) == 0 {
			continue
		}
		if len(l.members) <= fewMembers {
			to = g.appendMembers(to, l, b)
			continue
		}
		x0, x1 := l.cell(b.min.X-l.largest.X), l.cell(b.max.X)
		y0, y1 := l.cell(b.min.Y-l.largest.Y), l.cell(b.max.Y)
		if 2*int64(x1-x0+1)*int64(y1-y0+1) >= int64(len(l.members)) {
			to = g.appendMembers(to, l, b)
			continue
		}
		for y := y0; y <= y1; y++ {
			g.visitRow(rowOf(int16(k+1), y), x0, x1)
		}
	}
	return g.appendVisited(to, b)
}

// appendAlong is appendNear for the bounds of a line. It passes over the cells that are
// far from the line.
func (g *grid) appendAlong(to []int32, from, end motion.Vec) []int32 {
	b := boxAlong(from, end, motion.Vec{})
	for k := range g.levels {
		l := &g.levels[k]
		y0, y1 := l.cell(b.min.Y-l.largest.Y), l.cell(b.max.Y)
		columns := l.cell(b.max.X) - l.cell(b.min.X-l.largest.X)
		if 4*(int64(y1-y0)+int64(columns)+1) >= int64(len(l.members)) || y0 == 0 || y1 == l.cell(math.Inf(1)) {
			to = g.appendMembers(to, l, &b)
			continue
		}
		for y := y0; y <= y1; y++ {
			top := float64(y-l.cell(0)) / l.perUnit
			left, right := spanBetween(from, end, top, top+1/l.perUnit+l.largest.Y)
			g.visitRow(rowOf(int16(k+1), y), l.cell(left-l.largest.X-slop), l.cell(right+slop))
		}
	}
	return g.appendVisited(to, &b)
}

// spanBetween returns the range of X that a line has between two values of Y.
func spanBetween(from, to motion.Vec, top, bottom float64) (left, right float64) {
	if from.Y == to.Y {
		return min(from.X, to.X), max(from.X, to.X)
	}
	xAt := func(y float64) float64 {
		return from.X + mul(to.X-from.X, min(max((y-from.Y)/(to.Y-from.Y), 0), 1))
	}
	first, second := xAt(top), xAt(bottom)
	return min(first, second), max(first, second)
}

func (g *grid) appendMembers(to []int32, l *level, b *box) []int32 {
	for _, i := range l.members {
		if g.proxies[i].touches(b) {
			to = append(to, i)
		}
	}
	return to
}

// visitRow lists the first proxy in each bucket of a part of a row. The part must be shorter
// than the list of buckets, so that none comes twice.
func (g *grid) visitRow(r row, first, last int32) {
	if last < first {
		return
	}
	buckets, count := g.buckets, len(g.visits)
	visits := slices.Grow(g.visits, int(last-first+1))[:count+int(last-first+1)]
	bucket := int(g.bucket(r, first))
	for end := bucket + int(last-first); bucket <= end; bucket++ {
		head := buckets[bucket&(len(buckets)-1)]
		visits[count] = visit{head, r}
		count += int(bit(head != 0))
	}
	g.visits = visits[:count]
}

// appendVisited appends the proxies that touch a box, from the buckets that visitRow has
// listed. It follows all their chains side by side, so that no load waits for another.
func (g *grid) appendVisited(to []int32, b *box) []int32 {
	visits, proxies, bounds := g.visits, g.proxies, *b
	for len(visits) > 0 {
		found, left := len(to), 0
		to = slices.Grow(to, len(visits))[:found+len(visits)]
		for _, v := range visits {
			p := &proxies[v.proxy-1]
			to[found] = v.proxy - 1
			found += int(p.touchBit(bounds) & bit(p.row == v.row))
			visits[left] = visit{p.next, v.row}
			left += int(bit(p.next != 0))
		}
		to, visits = to[:found], visits[:left]
	}
	g.visits = visits
	return to
}

// Along returns the bodies that may touch a line, as they were at the end of the latest
// step. It leaves out layers of tiles. The result is valid until the next call of any method.
func (w *World) Along(from, to motion.Vec) []int32 {
	w.scratch.near = w.broad.grid.appendAlong(w.scratch.near[:0], from, to)
	return w.scratch.near
}

// Within is like [World.Along], for the box between two corners.
func (w *World) Within(low, high motion.Vec) []int32 { return w.near(box{low, high}) }

func (w *World) near(bounds box) []int32 {
	w.scratch.near = w.broad.grid.appendNear(w.scratch.near[:0], &bounds)
	return w.scratch.near
}

// solidsAlong yields what a body can meet in a box of half a size on its way between two points: the
// index and the surface of each solid body, as it is at a time, and of each tile. The loop must not
// search the grid.
func (w *World) solidsAlong(i int32, from, to, half motion.Vec, time float64) iter.Seq2[int32, Surface] {
	return func(yield func(int32, Surface) bool) {
		for _, j := range w.near(boxAlong(from, to, half)) {
			if b := &w.Bodies[j]; !b.Trigger && w.canMeet(i, j) && !yield(j, b.surfaceAt(time)) {
				return
			}
		}
		for _, j := range w.layers {
			if w.canMeet(i, j) {
				b := &w.Bodies[j]
				for tile := range b.Tiles.Along(b.Pos, from, to, half) {
					if !yield(j, tile) {
						return
					}
				}
			}
		}
	}
}
