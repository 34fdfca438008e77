package app

import (
	"slices"

	"github.com/evenstep/evenstep/internal/mix"
	"github.com/evenstep/evenstep/snapshot"
)

// hashSince is the version of the simulation from which [App.Hash] can be compared with a
// recording's hashes. A recording of a lower version is verified by its fields.
const hashSince = 3

// Hash sums up the simulation: the random generator, and each state's world and
// [State.Hash]. It is the same on every CPU and at every frame rate.
func (a *App) Hash() uint64 {
	if a.closed {
		return a.lastHash
	}
	generator := *a.seededPCG
	hash := generator.Uint64()
	if a.Rand != a.seededRand {
		replaced, _ := snapshot.Hash(a.Rand) // a nil one counts as 0
		hash = mix.Words(hash, replaced)
	}
	for _, state := range a.sim.Stack() {
		s := state.scene()
		hash = mix.Words(hash, s.World.Hash())
		hash = mix.Words(hash, state.Hash())
		hash = mix.Words(hash, uint64(s.run.Ticks))
		for _, nested := range s.nested {
			hash = mix.Words(hash, nested.Hash())
		}
	}
	return hash
}

// hasOwnHash reports whether a state says by its Hash method what must agree in a playback.
func (a *App) hasOwnHash() bool {
	return slices.ContainsFunc(a.sim.Stack(), func(state State) bool {
		return state.Hash() != 0 || slices.ContainsFunc(state.scene().nested, (*App).hasOwnHash)
	})
}
