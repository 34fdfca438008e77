package physics

import (
	"math"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/geom"
)

// segment is a finished straight part of a body's way through a step.
type segment struct {
	from, move motion.Vec
	start      float64
	earlier    int32 // counted from 1
}

// sweep plays the step's impacts in order of time. Each one deflects one or two bodies,
// whose next impacts are then predicted again.
func (w *World) sweep() {
	queue := &w.scratch.queue
	queue.impacts = queue.impacts[:0]
	w.predictPairs()
	if len(w.layers) > 0 {
		for _, i := range w.awake {
			w.predictTiles(i)
		}
	}
	for k := range w.scratch.steering {
		w.predictTurn(w.scratch.steering[k].body)
	}
	for len(queue.heap) > 0 {
		next := queue.pop()
		switch {
		case w.Bodies[next.a].version != next.versionA || w.Bodies[next.b].version != next.versionB:
		case next.a == next.b:
			w.makeTurn(next.a)
		default:
			w.resolve(next)
		}
	}
}

// predictPairs predicts the first impact of each pair. None may be stale.
func (w *World) predictPairs() {
	for _, k := range w.pairsInMotion() {
		w.predictDynamic(w.broad.dynamic[k].a, w.broad.dynamic[k].b)
	}
	for _, p := range w.broad.immovable {
		w.predict(p.a, p.b)
	}
}

// pairsInMotion returns the indexes of the dynamic pairs that pass two quick tests for an impact.
// One body must do more than creep against the other, and it must come near the other.
func (w *World) pairsInMotion() []int32 {
	pairs, bodies := w.broad.dynamic, w.Bodies
	chosen := resized(w.scratch.chosenPairs, len(pairs))
	w.scratch.chosenPairs = chosen
	moving, near := 0, 0
	shares := [2]float64{overlapShare, deepestShare} // allowedShare with no branch
	for k := range pairs {
		p := &pairs[k]
		a, b := &bodies[p.a], &bodies[p.b]
		creep := mul(shares[bit(a.lenient)&bit(b.lenient)], p.creepSize)
		chosen[moving] = int32(k)
		moving += int(bit(taxicabLen(a.move.Sub(b.move)) >= creep))
	}
	for _, k := range chosen[:moving] {
		p := &pairs[k]
		a, b := &bodies[p.a], &bodies[p.b]
		chosen[near] = k
		near += int(bit(!staysOutside(a.Pos.Sub(b.Pos), a.move.Sub(b.move), p.farSquared)))
	}
	return chosen[:near]
}

func taxicabLen(v motion.Vec) float64 { return math.Abs(v.X) + math.Abs(v.Y) }

// allowedShare returns how far two dynamic bodies may go into each other with no impact, unless
// they bounce. It is a share of the lesser size. In a heap or a crowd, where grazes are many, it is larger.
func allowedShare(a, b *Body) float64 {
	if a.lenient && b.lenient {
		return deepestShare
	}
	return overlapShare
}

// predict queues the impact of two solid bodies, if they are heading for one.
func (w *World) predict(i, j int32) {
	a, b := &w.Bodies[i], &w.Bodies[j]
	switch {
	case a.move == b.move:
	case a.Kind == Dynamic && b.Kind == Dynamic:
		w.predictDynamic(i, j)
	case a.yields():
		now := max(a.start, b.start)
		w.predictImmovable(i, j, now, b.surfaceAt(now))
	case b.yields():
		w.predict(j, i)
	}
}

// predictDynamic passes over impacts that would leave only a slight overlap. Those become
// contacts in the next step, which costs a pile far less.
func (w *World) predictDynamic(i, j int32) {
	a, b := &w.Bodies[i], &w.Bodies[j]
	now := max(a.start, b.start)
	offset, move := a.at(now).Sub(b.at(now)), a.move.Sub(b.move)
	sum := geom.RoundedBox{Half: a.Shape.Half.Add(b.Shape.Half), Radius: a.Shape.Radius + b.Shape.Radius}
	circles := sum.Half == motion.Vec{}
	if !circles && !mayReach(offset, move, sum.Extent()) {
		return
	}
	tolerance := mul(allowedShare(a, b), lesser(a.size, b.size))
	if bounceOf(a, b) > 0 {
		if relative, resting := a.Vel.Sub(b.Vel), restingSpeed(a, b); relative.Dot(relative) > mul(resting, resting) {
			tolerance = slop
		}
	}
	if inner := sum.Radius - tolerance; circles && staysOutside(offset, move, mul(inner, inner)) {
		return
	}
	if !a.yields() && !b.yields() {
		return
	}
	if compareVecs(offset, motion.Vec{}) < 0 {
		i, j, a, b = j, i, b, a
		offset, move = motion.Vec{}.Sub(offset), motion.Vec{}.Sub(move)
	}
	if hit, ok := sweepOverlapping(sum, offset, move, 1-now, tolerance, lesser(a.size, b.size)); ok {
		time := min(now+hit.Time, 1)
		other := b.surfaceAt(time)
		w.queueImpact(time, i, j, &other, hit.Normal)
	}
}

// sweepOverlapping is Sweep for two dynamic bodies, which may overlap already. They may then go
// deeper by the tolerance, but not so far that they count as merged.
func sweepOverlapping(sum geom.RoundedBox, offset, move motion.Vec, limit, tolerance, size float64) (geom.Hit, bool) {
	depth, normal := sum.Depth(offset)
	if depth < tolerance-slop {
		return sum.Sweep(offset, move, limit, tolerance)
	}
	const sweptShare = (deepestShare + mergedShare) / 2
	room := min(tolerance, mul(sweptShare, size)-depth)
	return geom.Hit{Normal: normal}, depth < mul(mergedShare, size) && mul(-move.Dot(normal), limit) > max(room, slop)
}

// mayReach is a quick test of whether a move from an offset comes within a box.
func mayReach(offset, move, extent motion.Vec) bool {
	end := offset.Add(move)
	beyondX := bit(offset.X > extent.X)&bit(end.X > extent.X) | bit(offset.X < -extent.X)&bit(end.X < -extent.X)
	beyondY := bit(offset.Y > extent.Y)&bit(end.Y > extent.Y) | bit(offset.Y < -extent.Y)&bit(end.Y < -extent.Y)
	return beyondX|beyondY == 0
}

// staysOutside is a quick test that a move from an offset is never in a circle: it starts and
// ends beyond the tangent that faces its start.
func staysOutside(offset, move motion.Vec, radiusSquared float64) bool {
	distanceSquared := offset.Dot(offset)
	along := distanceSquared - atLeastZero(-move.Dot(offset))
	return mul(along, math.Abs(along)) > mul(radiusSquared, distanceSquared)
}

// predictImmovable takes the other's surface as it is at the time now.
func (w *World) predictImmovable(i, j int32, now float64, other Surface) {
	a, b := &w.Bodies[i], &w.Bodies[j]
	move := a.move.Sub(b.move)
	hit, ok := w.sweepSurface(a, b, a.at(now), move, 1-now, &other)
	if !ok {
		return
	}
	// The impact is played when the body would be slop deep, and puts it back on the surface.
	// So at a seam the floor comes before the side of the next tile.
	time := min(now+hit.SortTime, 1)
	other.Pos = other.Pos.Add(b.move.Scale(time - now))
	w.queueImpact(time, i, j, &other, hit.Normal)
}

// sweepSurface finds where a body that moves from a place is blocked by an immovable one.
func (w *World) sweepSurface(a, b *Body, from, move motion.Vec, limit float64, other *Surface) (geom.Hit, bool) {
	sum := other.Shape.Grown(a.Shape.RoundedBox)
	offset := from.Sub(other.Pos)
	if !mayReach(offset, move, sum.Extent()) {
		return geom.Hit{}, false
	}
	hit, ok := sum.Sweep(offset, move, limit, slop)
	if !ok || other.OneWay && w.passesOneWay(a, other, hit.Normal) {
		return geom.Hit{}, false
	}
	if other.OneWay || b.Kind == Kinematic {
		// A body passes on through a one-way platform, and a contact pushes it out of a crusher.
		if depth, _ := sum.Depth(offset); depth > 2*slop {
			return geom.Hit{}, false
		}
	}
	if other.Shape.IsRamp() { // its top corner is also that of the next tile
		hit.SortTime = max(hit.SortTime-slop/(2*move.Len()), hit.Time)
	}
	return hit, true
}

// innerExtent is the half size with which a search passes over the tiles that a body only slides along.
func (b *Body) innerExtent() motion.Vec {
	const inset = 1.5 * slop // a search adds slop, and a hit must be slop deep
	return b.Shape.Extent().Sub(motion.V(inset, inset))
}

func (w *World) predictTiles(i int32) {
	a := &w.Bodies[i]
	if !a.yields() || a.move == (motion.Vec{}) {
		return
	}
	for _, layer := range w.layers {
		if w.canMeet(i, layer) {
			b := &w.Bodies[layer]
			for tile := range b.Tiles.Along(b.Pos, a.Pos, a.at(1), a.innerExtent()) {
				w.predictImmovable(i, layer, a.start, tile)
			}
		}
	}
}

// predictAll predicts the impacts of a body whose move has changed.
func (w *World) predictAll(i int32) {
	w.refit(i)
	a := &w.Bodies[i]
	if a.Trigger || a.Tiles != nil {
		return
	}
	for _, j := range w.near(boxAlong(a.Pos, a.at(1), a.Shape.Extent())) {
		if !w.Bodies[j].Trigger && w.canMeet(i, j) {
			w.predict(i, j)
		}
	}
	w.predictTiles(i)
	if a.steering != 0 {
		w.predictTurn(i)
	}
}

// startSegment gives a body a new move from a time on, and shifts it at that time.
func (w *World) startSegment(b *Body, now float64, shift, move motion.Vec) {
	now = max(now, b.start)
	w.scratch.segments = append(w.scratch.segments, segment{b.Pos, b.move, b.start, b.earlier})
	b.earlier = int32(len(w.scratch.segments))
	b.Pos = b.at(now).Add(shift)
	b.start = now
	b.move = move
	b.version++
}
