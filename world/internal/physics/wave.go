package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/evenstep/evenstep/internal/mix"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/geom"
)

// A wave is many dynamic bodies that the game has just put in one place. Each would have a contact
// with every other, so the step first sets them side by side. They fill the space around that
// place as water would, and so pass through no wall.

// maxMerged is the most bodies in one place that their contacts are left to part.
const maxMerged = 8

// waveState is a body's part in the waves of a step.
type waveState uint8

const (
	notInWave waveState = iota
	toBeSpread
	spread
)

// arrival is a body that has just been placed. Those of one wave have the same key.
type arrival struct {
	key  waveKey
	body int32
}

type waveKey struct {
	exponent    int        // of the cell's side, which is from half of the body's width to all of it
	cell        motion.Vec // whole numbers
	layer, mask uint32
}

func (k waveKey) compare(other waveKey) int {
	if k.cell != other.cell {
		return compareVecs(k.cell, other.cell)
	}
	return cmp.Or(cmp.Compare(k.exponent, other.exponent), cmp.Compare(k.layer, other.layer), cmp.Compare(k.mask, other.mask))
}

// BeginStep comes before the changes that the next step is to work on.
func (w *World) BeginStep() { w.placed = w.placed[:0] }

func (w *World) notePlaced(i int32) {
	if w.Bodies[i].Kind == Dynamic {
		w.placed = append(w.placed, i)
	}
}

// findWaves returns the waves of this step, and keeps their bodies out of the grid.
func (w *World) findWaves() (waves [][]arrival) {
	if len(w.placed) <= maxMerged {
		return nil
	}
	slices.Sort(w.placed)
	w.placed = slices.Compact(w.placed)
	arrivals := w.scratch.arrivals[:0]
	for _, i := range w.placed {
		if b := &w.Bodies[i]; b.Kind == Dynamic && b.Awake && b.Parent == None && b.Layer&b.Mask != 0 {
			_, exponent := math.Frexp(b.size)
			cell := motion.V(math.Floor(math.Ldexp(b.Pos.X, -exponent)), math.Floor(math.Ldexp(b.Pos.Y, -exponent)))
			arrivals = append(arrivals, arrival{waveKey{exponent, cell, b.Layer, b.Mask}, i})
		}
	}
	w.scratch.arrivals = arrivals
	slices.SortFunc(arrivals, func(a, b arrival) int {
		if a.key != b.key {
			return a.key.compare(b.key)
		}
		return w.compareHeights(&w.Bodies[a.body], &w.Bodies[b.body])
	})
	for len(arrivals) > 0 {
		count := 1
		for count < len(arrivals) && arrivals[count].key == arrivals[0].key {
			count++
		}
		if count > maxMerged {
			waves = append(waves, arrivals[:count])
			for _, member := range arrivals[:count] {
				w.withdraw(member.body)
			}
		}
		arrivals = arrivals[count:]
	}
	return waves
}

// withdraw takes a body out of the grid, with the descendants that will be shifted with it.
func (w *World) withdraw(i int32) {
	w.Wake(i)
	w.Bodies[i].wave = toBeSpread
	w.broad.grid.remove(i)
	for child := w.Bodies[i].firstChild; child != None; child = w.Bodies[child].nextSibling {
		if w.Bodies[child].followsShifts() {
			w.withdraw(child)
		}
	}
}

// putBack shifts what withdraw has taken out, and gives it proxies again.
func (w *World) putBack(i int32, shift motion.Vec) {
	b := &w.Bodies[i]
	b.Pos = b.Pos.Add(shift)
	b.wave = spread
	w.refit(i)
	for child := b.firstChild; child != None; child = w.Bodies[child].nextSibling {
		if w.Bodies[child].followsShifts() {
			w.putBack(child, shift)
		}
	}
}

// spreadWave gives each body of a wave a site of its own. If walls leave too few, they share.
func (w *World) spreadWave(wave []arrival) {
	// The probe stands for all of the bodies, and holds any of them.
	probe := w.Bodies[wave[0].body]
	probe.DropThrough = false
	for _, member := range wave {
		if shape := w.Bodies[member.body].Shape; shape != probe.Shape {
			probe.Shape.RoundedBox = geom.RoundedBox{Half: geom.Max(probe.Shape.Extent(), shape.Extent())}
		}
	}
	sites := floodFill{sites: []site{{pos: probe.Pos}}, reached: map[[2]int32]bool{{}: true}}
	next := 0
	for _, member := range wave {
		for next < len(sites.sites) && w.isTaken(&probe, sites.sites[next].pos) {
			sites.expand(w, &probe, next)
			next++
		}
		if next < len(sites.sites) {
			sites.expand(w, &probe, next)
		}
		w.putBack(member.body, sites.sites[next%len(sites.sites)].pos.Sub(w.Bodies[member.body].Pos))
		next++
	}
}

// floodFill lists the sites of a lattice that a probe can get to from its Pos, the nearest first.
type floodFill struct {
	sites   []site
	reached map[[2]int32]bool
}

type site struct {
	cell  [2]int32
	depth int32 // in steps from the first site
	pos   motion.Vec
}

// expand lists the new neighbours of a site.
func (f *floodFill) expand(w *World, probe *Body, k int) {
	const (
		spacing = 2.1  // in extents of the probe
		stagger = 0.04 // at most, in the same; balls in exact columns would never topple
	)
	from, extent := f.sites[k], probe.Shape.Extent()
	steps := [...][2]int32{{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, 1}, {-1, -1}, {1, 1}}
	for _, step := range steps[:4+4*(from.depth%2)] { // diagonals at every other depth make it rounder
		cell := [2]int32{from.cell[0] + step[0], from.cell[1] + step[1]}
		if f.reached[cell] {
			continue
		}
		noise := mul(float64(int16(mix.Words(uint64(cell[0]), uint64(cell[1])))), stagger/(1<<15))
		offset := motion.V(mul(spacing, float64(cell[0]))+noise, mul(spacing, float64(cell[1])))
		pos := probe.Pos.Add(motion.V(mul(offset.X, extent.X), mul(offset.Y, extent.Y)))
		if !w.isWalledOff(probe, from.pos, pos) {
			f.reached[cell] = true
			f.sites = append(f.sites, site{cell, from.depth + 1, pos})
		}
	}
}

// isTaken reports whether another wave has put a body where a probe would overlap it.
func (w *World) isTaken(probe *Body, at motion.Vec) bool {
	extent := probe.Shape.Extent()
	return slices.ContainsFunc(w.Within(at.Sub(extent), at.Add(extent)), func(j int32) bool {
		b := &w.Bodies[j]
		sum := b.Shape.Grown(probe.Shape.RoundedBox)
		depth, _ := sum.Depth(at.Sub(b.Pos))
		return b.wave == spread && b.Kind == Dynamic && probe.layersMatch(b) && depth > slop
	})
}

// isWalledOff reports whether something immovable stops a probe between two places.
func (w *World) isWalledOff(probe *Body, from, to motion.Vec) bool {
	blocks := func(b *Body, surface Surface) bool {
		_, hit := w.sweepSurface(probe, b, from, to.Sub(from), 1, &surface)
		return hit
	}
	for _, j := range w.near(boxAlong(from, to, probe.Shape.Extent())) {
		if b := &w.Bodies[j]; b.Kind != Dynamic && !b.Trigger && b.wave == notInWave && probe.layersMatch(b) && blocks(b, b.surfaceAt(0)) {
			return true
		}
	}
	for _, layer := range w.layers {
		if b := &w.Bodies[layer]; probe.layersMatch(b) {
			for tile := range b.Tiles.Along(b.Pos, from, to, probe.innerExtent()) {
				if blocks(b, tile) {
					return true
				}
			}
		}
	}
	return false
}
