package viewer

import (
	"cmp"
	"maps"
	"slices"

	"github.com/evenstep/evenstep/internal/walk"
)

const (
	firstSpacing = 16 // steps

	// These hold whatever the budget, so that a large game can seek too.
	fewestSpread = 8
	mostNearby   = 8
)

// keyframes are snapshots of some of a timeline's states. Some are spread evenly over the whole
// recording. The others are near the state that is shown, so that a step back plays few ticks.
type keyframes struct {
	game Game

	spread  map[int32]keyframe // by state
	spacing int64              // steps between those
	size    int                // of those, in bytes
	budget  int                // for size; beyond it, every other one is dropped

	nearby []keyframe // from the oldest

	pinned map[int32]*walk.Snapshot // of the states that cannot be reached by playing steps again
}

type keyframe struct {
	*walk.Snapshot
	state int32
	steps int64
}

// of returns the snapshot of a state, or nil.
func (k *keyframes) of(state int32) *walk.Snapshot {
	if i := slices.IndexFunc(k.nearby, func(frame keyframe) bool { return frame.state == state }); i >= 0 {
		return k.nearby[i].Snapshot
	}
	return cmp.Or(k.pinned[state], k.spread[state].Snapshot)
}

// pin keeps the state that the game is in for good.
func (k *keyframes) pin(state int32) error {
	k.pinned[state] = new(walk.Snapshot)
	return k.pinned[state].Take(k.game.Root())
}

// offer is called with each new state while the game is in it. It keeps some of them.
func (k *keyframes) offer(state int32) error {
	steps := k.game.Steps()
	if steps%firstSpacing != 0 {
		return nil
	}
	if steps%k.spacing != 0 {
		return k.addNearby(state)
	}
	snapshot := new(walk.Snapshot)
	if err := snapshot.Take(k.game.Root()); err != nil {
		return err
	}
	k.spread[state] = keyframe{snapshot, state, steps}
	k.size += snapshot.Size()
	if k.size > k.budget && len(k.spread) > 2*fewestSpread {
		k.thin()
	}
	return nil
}

func (k *keyframes) thin() {
	k.spacing *= 2
	maps.DeleteFunc(k.spread, func(_ int32, frame keyframe) bool { return frame.steps%k.spacing != 0 })
	k.size = 0
	for _, frame := range k.spread {
		k.size += frame.Size()
	}
}

// addNearby keeps the state that the game is in, in place of the oldest nearby one.
func (k *keyframes) addNearby(state int32) error {
	snapshot := new(walk.Snapshot)
	if len(k.nearby) == mostNearby {
		snapshot = k.nearby[0].Snapshot
		k.nearby = slices.Delete(k.nearby, 0, 1)
	}
	if err := snapshot.Take(k.game.Root()); err != nil {
		return err
	}
	k.nearby = append(k.nearby, keyframe{Snapshot: snapshot, state: state})
	return nil
}
