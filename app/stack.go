package app

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/evenstep/evenstep"
)

// change is a transition that has been asked for. All are applied at the end of the
// tick, in order.
type change struct {
	pop, push bool
	state     State
}

// Push covers the top state with another.
func (a *App) Push(state State) { a.changes = append(a.changes, change{push: true, state: state}) }

// Pop removes the top state, and resumes the one below. If there is none, the game ends.
func (a *App) Pop() { a.changes = append(a.changes, change{pop: true}) }

// Replace puts a state in the place of the top one. The one below is not told.
func (a *App) Replace(state State) {
	a.changes = append(a.changes, change{pop: true, push: true, state: state})
}

// Quit ends the game.
func (a *App) Quit() { a.changes = append(a.changes, change{}) }

// State returns a new state by its id in [Config.States]. For an unknown id, it returns
// one that ends the game with an error when it is entered.
func (a *App) State(id string) State {
	if create := a.config.States[id]; create != nil {
		return create()
	}
	return &missing{err: fmt.Errorf("app: there is no state %q; Config.States has %q", id, slices.Sorted(maps.Keys(a.config.States)))}
}

type missing struct {
	Scene
	err error
}

func (m *missing) Enter() error { return m.err }

func (a *App) applyChanges() error {
	const mostChanges = 1000
	// A hook may ask for more.
	for i := 0; i < len(a.changes); i++ {
		if i == mostChanges {
			return fmt.Errorf("app: the states changed %d times in one tick; does an Enter or a Resumed always ask for another?", i)
		}
		if err := a.apply(a.changes[i]); err != nil {
			return err
		}
	}
	clear(a.changes)
	if a.changes = a.changes[:0]; len(a.stack) == 0 {
		return evenstep.ErrQuit
	}
	return nil
}

func (a *App) apply(c change) error {
	switch {
	case !c.pop && !c.push:
		return evenstep.ErrQuit
	case c.push && c.state == nil:
		return errors.New("app: the state to enter is nil")
	case len(a.stack) == 0:
	case c.pop:
		a.leave()
	default:
		a.top().scene().UI.Cancel()
		a.top().Covered()
	}
	if c.push {
		return a.enter(c.state)
	}
	if len(a.stack) > 0 {
		a.top().Resumed()
		a.top().scene().UI.Layout(a.size())
	}
	return nil
}

func (a *App) top() State { return a.stack[len(a.stack)-1] }

func (a *App) enter(state State) error {
	if slices.Contains(a.stack, state) {
		return fmt.Errorf("app: that %T is on the stack already; push a new one", state)
	}
	s := state.scene()
	s.App, s.World.Profiler, s.World.Camera.View = a, a.Profiler, a.size()
	if err := state.Enter(); err != nil {
		return err
	}
	a.stack = append(a.stack, state)
	s.UI.Layout(a.size())
	return nil
}

func (a *App) leave() {
	state := a.top()
	a.stack = slices.Delete(a.stack, len(a.stack)-1, len(a.stack))
	state.Exit()
	state.scene().release() // in case it is pushed again
	a.audio.release(state.scene())
}

// lowest returns the index of the lowest state that those above let through.
func (a *App) lowest(lets func(*Scene) bool) int {
	i := len(a.stack) - 1
	for i > 0 && lets(a.stack[i].scene()) {
		i--
	}
	return max(i, 0)
}

func (a *App) lowestRunning() int { return a.lowest(func(s *Scene) bool { return s.TickBelow }) }
