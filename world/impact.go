package world

import (
	"math"

	"github.com/evenstep/evenstep/motion"
)

const (
	level = 0.7  // the cosine of the steepest slope that is ground, just over 45°
	still = 1e-6 // units a second; a slower impact is only the weight of a body at rest
)

// shareOf returns the share of an impact that a takes, where normal points from b
// to a. A body that is braced takes none, so that a stack settles in one pass
// from the floor up.
func shareOf(a, b *contact, normal motion.Vec) float64 {
	yieldsA, yieldsB := a.free(), b.free()
	if yieldsA && yieldsB {
		yieldsA, yieldsB = !a.braced(normal), !b.braced(normal.Scale(-1))
	}
	switch {
	case yieldsA == yieldsB:
		return 0.5
	case yieldsA:
		return 1
	}
	return 0
}

// impact bounces or stops two bodies that have met.
func (w *World) impact(f forecast) {
	i, j, normal := f.a, f.b, f.normal
	a, b := w.contacts(i, j)
	share := shareOf(a, b, normal)
	if share == 0 {
		i, j, a, b, normal, share = j, i, b, a, motion.Vec{}.Sub(normal), 1
	}
	other := b.vel
	switch {
	case b.id == a.carrier: // a's velocity is relative to it already
		other = motion.Vec{}
	case b.kind == Dynamic && share == 1: // it loses no energy, so it may give none
		other = other.Sub(normal.Scale(other.Dot(normal)))
	}

	// Velocities are those at the end of the tick. Take off what is yet to be
	// gained, or every bounce would add energy.
	gain := a.gain.Sub(b.gain).Dot(normal)
	late := mul(gain, 1-f.time)
	speed := max(late-a.vel.Sub(other).Dot(normal), 0)
	// What one tick of acceleration can give is only weight, being passed through a pile.
	if weight := max(a.weight, b.weight); speed > still+weight || weight == 0 {
		at := meeting(a.shape, b.shape, a.at(f.time), b.at(f.time))
		w.events = append(w.events, Event{Kind: Hit, A: a.id, B: b.id, Pos: at, Normal: normal, Speed: speed})
	}

	rebound := mul(max(a.bounce, b.bounce), speed)
	wantVel, wantMove := rebound+late, mul(rebound+mul(late, 0.5), w.seconds)
	resting := rebound+gain <= 0 // too weak to last a tick
	if resting {
		wantVel, wantMove = 0, 0
		a.gain = a.gain.Sub(normal.Scale(mul(gain, share)))
		b.gain = b.gain.Add(normal.Scale(mul(gain, 1-share)))
		w.solver.rest(a, b, normal, share)
		w.solver.rest(b, a, normal.Scale(-1), 1-share)
		if b.kind == Kinematic && (a.ground == b.id || other.Dot(normal) > 0) {
			other = motion.Vec{} // it carries or shoves a, and does not throw it
		}
	}

	friction := max(a.friction, b.friction)
	change := impulse(a.vel.Sub(other), normal, wantVel, friction)
	a.vel, b.vel = a.vel.Add(change.Scale(share)), b.vel.Sub(change.Scale(1-share))

	// Impacts are played by rank, so a grazing one may lie before others that are
	// done. It may rewrite that past only by about slop, or they would be wrong.
	change, now := impulse(a.move.Sub(b.move), normal, wantMove, friction), f.time
	if a.turns == maxTurns-1 || share < 1 && b.turns == maxTurns-1 { // a last turn is a stop, which is never slight
		now = max(now, w.solver.now)
	} else if reached := min(w.solver.now, f.rank); mul(change.Len(), reached-now) > 2*slop {
		now = reached
	}
	w.solver.now = max(w.solver.now, now)
	w.deflect(i, j, now, change, share)
	for _, m := range [...]*contact{a, b} {
		if m.turns == maxTurns && (resting || rebound == 0) { // it is wedged, and must not gather speed
			m.vel = motion.Vec{}
		}
	}
}

// impulse returns the change that brings v up to want along a normal, with the
// friction that goes with it.
func impulse(v, normal motion.Vec, want, friction float64) motion.Vec {
	push := max(want-v.Dot(normal), 0)
	tangent, grip := motion.V(-normal.Y, normal.X), mul(friction, push)
	return normal.Scale(push).Sub(tangent.Scale(min(max(v.Dot(tangent), -grip), grip)))
}

// rest notes that m has come to rest against another body.
func (s *solver) rest(m, on *contact, normal motion.Vec, share float64) {
	if share == 1 && normal != m.brace[0] {
		m.brace = [2]motion.Vec{normal, m.brace[0]}
	}
	if share == 0 || normal.Dot(s.up) < level {
		return
	}
	m.grounded = true
	if on.kind == Kinematic {
		m.ground = on.id
	} else if on.ground != (ID{}) {
		m.ground = on.ground
	}
}

// pushApart sets two overlapped bodies on courses that part them by the end of
// the tick. The push is swept like any move, so it puts nothing through a wall,
// and its length adds nothing to a velocity.
func (w *World) pushApart(i, j int32) {
	a, b := w.contacts(i, j)
	if !a.free() {
		return
	}
	sum, offset := a.shape.plus(b.shape), a.from.Sub(b.from)
	depth, normal := sum.depth(offset)
	share := 0.5
	if !b.free() {
		if normal.Dot(a.pushed) < -level { // between two tiles, the way out is along their seam
			normal = motion.V(0, side(offset.Y))
			if math.Abs(a.pushed.Y) > level {
				normal = motion.V(side(offset.X), 0)
			}
			depth = math.Abs(sum.reach().Dot(normal)) - offset.Dot(normal)
		}
		share, a.pushed = 1, normal
	}
	if move := a.move.Sub(b.move); move.Dot(normal) < depth {
		change := impulse(a.vel.Sub(b.vel), normal, 0, 0).Scale(1 + max(a.bounce, b.bounce))
		a.vel, b.vel = a.vel.Add(change.Scale(share)), b.vel.Sub(change.Scale(1-share))
		w.deflect(i, j, 0, impulse(move, normal, depth, 0), share)
	}
}
