package app

import (
	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/rewind"
	"github.com/evenstep/evenstep/app/internal/sim"
	"github.com/evenstep/evenstep/input"
)

// playSilently plays a tick that has been played before, from a state that was restored. No
// watcher sees it, and it plays no sound, runs no effect and writes no save.
func (a *App) playSilently(tick evenstep.Tick, sample input.Sample) error {
	defer a.effects.Drain(func(sim.Effect) {})
	a.showLastPressed(sample)
	return a.simulate(tick, sample)
}

// playAgain is playSilently for a rewind. It gives each voice the name that it had.
func (a *App) playAgain(step rewind.Step) error {
	defer a.effects.SetIssued(a.effects.Issued())
	a.effects.SetIssued(step.Voices)
	return a.playSilently(step.Tick, step.Sample)
}

// withStandInInput runs a function that plays ticks again while the player is still playing. Those
// ticks then change neither the bindings nor the input that is waiting.
func (a *App) withStandInInput(playTicks func() error) error {
	a.effects.Drain(a.deliver) // those that were asked for outside a tick

	// Widgets hold the pointer a.Input, so the stand-in goes where that points.
	standIn, err := input.New(a.Input.Bindings())
	if err != nil {
		return err
	}
	playersInput := *a.Input
	defer func() { *a.Input = playersInput }()
	*a.Input = *standIn
	return playTicks()
}
