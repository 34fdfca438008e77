package app

import (
	"errors"

	"github.com/evenstep/evenstep/app/internal/sim"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/snapshot"
)

// A guest plays from the host's saves, so a game that binds its saved keys would give the guest
// the host's. The value that the game reads must be the same on every peer. The bindings are
// therefore put back after each tick in which a guest has read a save.

// noteSaveRead is called before the game is given a save.
func (a *App) noteSaveRead() {
	if m := a.match; m != nil && m.begun && m.seat.Local != 0 && m.ownKeys == nil {
		m.ownKeys = a.Input.Bindings()
	}
}

// restoreOwnKeys adds no action and removes none, since every peer must have the same ones.
func (m *match) restoreOwnKeys() {
	if m.ownKeys == nil {
		return
	}
	for action := range m.app.Input.Bindings() {
		if controls, ok := m.ownKeys[action]; ok {
			_ = m.app.Input.Bind(action, controls...) // they were bound before
		}
	}
	m.ownKeys = nil
}

// keysFromOwnSaves returns what the first state binds when it reads this machine's saves. It is
// for a guest who joins before any local game. It enters that state with no effects, and then
// undoes that as a rollback does.
func (a *App) keysFromOwnSaves() (keys input.Bindings, err error) {
	var before snapshot.Of[App]
	if err := before.Take(a); err != nil {
		return nil, err
	}
	err = a.withStandInInput(func() error {
		defer a.effects.Drain(func(sim.Effect) {})
		if a.sim.Start() == nil { // a save that the game rejects need not keep the guest out
			keys = a.Input.Bindings()
		}
		return nil
	})
	return keys, errors.Join(err, before.Restore(a))
}
