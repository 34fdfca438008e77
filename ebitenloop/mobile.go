package ebitenloop

import (
	"errors"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep"
)

// Wrap is [Loop.Run] for a program that starts Ebitengine itself, as on Android and iOS.
// Hand the result to mobile.SetGame or ebiten.RunGame, along with any options:
// [Config.Options] is not used, and the window's size is not set. Call it once.
//
// Under an FPS cap, input is older than with Run, since the wait comes after Ebitengine has
// read the devices.
func (l *Loop) Wrap(game Game) (ebiten.Game, error) {
	if err := l.accept(game); err != nil {
		return nil, err
	}
	return l.handOver(newRunner(l, game)), nil
}

// WrapEbiten is to [Loop.RunEbiten] what [Loop.Wrap] is to Run.
func (l *Loop) WrapEbiten(game ebiten.Game) (ebiten.Game, error) {
	if err := l.acceptEbiten(game); err != nil {
		return nil, err
	}
	return l.handOver(newAdapter(l, game)), nil
}

// handOver is open for a game whose end the loop never sees. The cap does not hold the
// main thread, which a phone does not allow, so it waits in the frame's first callback.
func (l *Loop) handOver(game ebiten.Game) ebiten.Game {
	l.focus.watch() // for the life of the program
	l.devices.watch()
	return quitting{wrapped{l.prepare(game)}}
}

// quitting is a game that Ebitengine ends cleanly when it returns evenstep.ErrQuit.
type quitting struct{ wrapped }

func (q quitting) Update() error {
	err := q.Game.Update()
	if errors.Is(err, evenstep.ErrQuit) {
		return ebiten.Termination
	}
	return err
}
