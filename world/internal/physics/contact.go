package physics

import (
	"math"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world/internal/geom"
)

// Contact is two bodies that touch, or nearly do, at the start of a step. It lasts from one
// step to the next, so that the solver can begin with the impulses that it found last.
type Contact struct {
	A, B  int32 // A is dynamic; if both are, A is the higher
	Other Owner // B's
	Tile  int32 // of B, or None

	dynamic bool // B is
	ramp    bool // B is a ramp that can be stood on

	Normal           motion.Vec // from B to A; on a ramp, straight up
	Impulse, Tangent float64    // as changes of their relative velocity

	gap      float64    // below 0 if they overlap
	at       motion.Vec // where B or its tile is
	friction float64
}

// findContacts fills scratch.found. It wakes each sleeper that an awake body touches, and
// so wakes whole piles, since a body that wakes adds its pairs to the list.
func (w *World) findContacts() {
	w.scratch.found = w.scratch.found[:0]
	w.scratch.anyWeightless, w.scratch.anyMerged = false, false
	bp := &w.broad
	var dynamic, immovable int // how many of each list are done
	for dynamic < len(bp.dynamic) || immovable < len(bp.immovable) {
		near := w.nearPairs(dynamic)
		dynamic = len(bp.dynamic)
		for _, k := range near {
			if p := &bp.dynamic[k]; !bp.stale(p) {
				w.touchDynamic(p)
			}
		}
		for ; immovable < len(bp.immovable); immovable++ {
			if p := &bp.immovable[immovable]; !bp.stale(p) {
				surface := w.Bodies[p.b].surfaceAt(0)
				w.touchImmovable(p.a, p.b, &surface)
			}
		}
	}

	for _, layer := range w.layers {
		b := &w.Bodies[layer]
		for _, i := range w.awake {
			if a := &w.Bodies[i]; a.Kind == Dynamic && w.canMeet(i, layer) {
				for tile := range b.Tiles.Along(b.Pos, a.Pos, a.Pos, a.extentWithMargin()) {
					w.touchImmovable(i, layer, &tile)
				}
			}
		}
	}
}

// nearPairs returns the indexes of the dynamic pairs that may have a contact, from an index on.
func (w *World) nearPairs(first int) []int32 {
	pairs, bodies := w.broad.dynamic, w.Bodies
	near, count := resized(w.scratch.chosenPairs, len(pairs)), 0
	w.scratch.chosenPairs = near
	for k := first; k < len(pairs); k++ {
		p := &pairs[k]
		a, b := &bodies[p.a], &bodies[p.b]
		offset := a.Pos.Sub(b.Pos)
		near[count] = int32(k)
		count += int(bit(offset.Dot(offset) <= p.farSquared))
	}
	return near[:count]
}

// meetsOnlyAtCorners reports whether two boxes share less than some length of their faces.
// Such a pair has no contact, so that a body slides over seams.
func meetsOnlyAtCorners(sum *geom.RoundedBox, offset motion.Vec, length float64) bool {
	return sum.Radius == 0 && math.Abs(offset.X) > sum.Half.X-length && math.Abs(offset.Y) > sum.Half.Y-length
}

// closingSpeed returns how fast two bodies were closing before this step's acceleration.
func closingSpeed(a, b *Body, normal motion.Vec) float64 {
	return mul(b.Vel.X-b.gain.X-(a.Vel.X-a.gain.X), normal.X) + mul(b.Vel.Y-b.gain.Y-(a.Vel.Y-a.gain.Y), normal.Y)
}

// touchDynamic gives a pair its contact, if it is within its margin. It leaves the higher body
// first in the pair.
func (w *World) touchDynamic(p *pair) {
	a, b := &w.Bodies[p.a], &w.Bodies[p.b]
	if w.height(a) <= w.height(b) && w.compareHeights(a, b) < 0 { // the first test saves a call
		p.a, p.b, a, b = p.b, p.a, b, a
	}
	i, j := p.a, p.b
	size := lesser(a.size, b.size)
	margin, tolerance := mul(marginShare, size), mul(overlapShare, size)
	sum := geom.RoundedBox{Half: a.Shape.Half.Add(b.Shape.Half), Radius: a.Shape.Radius + b.Shape.Radius}
	offset := a.Pos.Sub(b.Pos)
	var depth float64
	var normal motion.Vec
	if square := offset.Dot(offset); sum.Half == (motion.Vec{}) && square > 0 { // Depth for two circles, but quicker
		distance := math.Sqrt(square)
		depth, normal = sum.Radius-distance, motion.V(offset.X/distance, offset.Y/distance)
	} else {
		depth, normal = sum.Depth(offset)
	}
	if depth < -margin || meetsOnlyAtCorners(&sum, offset, tolerance) {
		return
	}
	if !a.Awake || !b.Awake {
		if a.Awake || b.Awake {
			w.wakeInStep(i)
			w.wakeInStep(j)
		}
		return // a body that wakes lists the pair again
	}
	a.crowded, b.crowded = true, true
	if depth > size && a.weight+b.weight == 0 {
		normal = partingNormal(a, b, normal)
	}
	closing := closingSpeed(a, b, normal)
	inPile := bounceOf(a, b) == 0 && mul(math.Abs(closing), w.seconds) < margin
	if !inPile && w.leaveToSweep(a, b, depth, closing, tolerance) {
		return
	}
	c := w.addContact(a, b, i, j, normal, -depth)
	c.dynamic = true
	b.rank = unsorted
	if a.weight+b.weight > 0 { // otherwise an old impulse was an impact's, and would add energy
		c.continueFrom(w.lastContactOfPair(p, a, b))
	} else {
		w.scratch.anyWeightless = true
		w.scratch.anyMerged = w.scratch.anyMerged || depth > mul(mergedShare, size)
	}
	if c.Impulse == 0 && closing > restingSpeed(a, b) && mul(closing, w.seconds) > c.gap {
		w.addHit(a, b, b.surfaceAt(0), normal, closing, 0)
	}
}

// leaveToSweep reports whether two bodies that are near each other are moving too fast for
// a contact. The sweep then finds the exact time of their impact, if they have one.
func (w *World) leaveToSweep(a, b *Body, depth, closing, tolerance float64) bool {
	if depth > tolerance || math.Abs(closing) <= restingSpeed(a, b) {
		return false
	}
	return depth < -tolerance || closing > 0 && bounceOf(a, b) > 0
}

// addContact adds a contact with no impulses, for the bodies at two indexes.
func (w *World) addContact(a, b *Body, i, j int32, normal motion.Vec, gap float64) *Contact {
	c := extend(&w.scratch.found)
	c.A, c.B, c.Other, c.Tile = i, j, b.Owner, None
	c.dynamic, c.ramp = false, false
	c.Normal, c.gap, c.at = normal, gap, b.Pos
	c.friction = greater(a.Friction, b.Friction)
	c.Impulse, c.Tangent = 0, 0
	a.rank = unsorted
	return c
}

// continueFrom gives a contact the impulses that it had in the last step, if it was there then.
func (c *Contact) continueFrom(last *Contact) {
	if last != nil {
		c.Impulse, c.Tangent = last.Impulse, last.Tangent
	}
}

func (w *World) lastContact(i, j, tile int32) *Contact {
	a, other := &w.Bodies[i], w.Bodies[j].Owner
	for k := range a.contactCount {
		if c := &w.Contacts[a.firstContact+k]; c.Other == other && c.Tile == tile {
			return c
		}
	}
	return nil
}

// lastContactOfPair is lastContact for two dynamic bodies.
func (w *World) lastContactOfPair(p *pair, a, b *Body) *Contact {
	if p.hint < a.contactCount {
		if c := &w.Contacts[a.firstContact+p.hint]; c.Other == b.Owner {
			return c
		}
	}
	contacts := w.contactsOf(a)
	for k := range contacts {
		if contacts[k].Other == b.Owner {
			p.hint = int32(k)
			return &contacts[k]
		}
	}
	return w.lastContact(p.b, p.a, None) // the other may have been the higher
}

// contactsOf returns the contacts of which a body is A.
func (w *World) contactsOf(b *Body) []Contact {
	if b.contactCount == 0 { // firstContact may be out of date
		return nil
	}
	return w.Contacts[b.firstContact:][:b.contactCount]
}
