package app

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/evenstep/evenstep/internal/fixedtick"
	"github.com/evenstep/evenstep/replay"
)

// Watch opens the viewer on one of this game's recordings, such as that of a [Nested]
// simulation. The player can pause it, step, change its speed, drag its timeline and close it.
//
// The viewer plays a game of its own from first, which must be a new state that shares no
// changing data with this game. This game gets no ticks meanwhile, so the viewer leaves no trace
// in it or in its recording. It opens after this frame. It does not with no window, in a
// playback or in a match.
//
// The error says, in words for a player, why the recording cannot be opened. It depends on the
// recording alone, so a game may keep it and show it. A failure later in the recording is shown
// by the viewer.
func (a *App) Watch(recording []byte, first State) error {
	if first == nil {
		return errors.New("app: Watch was given no first state")
	}
	if err := checkRecording(bytes.NewReader(recording), a.config.Title); err != nil {
		return err
	}
	recording = bytes.Clone(recording) // a rewind may write over the game's own buffer
	outermost := a.outermost()
	a.Effect(func() error {
		if outermost.match != nil {
			outermost.match.refuse("Watch")
		} else if outermost.blends {
			outermost.toWatch = &watchRequest{recording: recording, first: first, onClose: outermost.tellIfUnplayable}
		}
		return nil
	})
	return nil
}

// watchRequest is a call of Watch that the window has yet to carry out.
type watchRequest struct {
	recording []byte
	first     State
	onClose   func(failed bool)
}

func (a *App) tellIfUnplayable(failed bool) {
	if failed {
		a.notices.Tell("The recording could not be played.")
	}
}

func (a *App) outermost() *App {
	for a.nest.parent != nil {
		a = a.nest.parent
	}
	return a
}

// checkRecording returns an error unless a file is a recording of the game, with a tick to play.
func checkRecording(file io.Reader, game string) error {
	player, err := replay.NewPlayer(file, game)
	if err != nil {
		return err
	}
	if _, err := decodeSaves(recordedSaves(player)); err != nil {
		return fmt.Errorf("replay: the recording's save cannot be read: %w", err)
	}
	_, err = player.Next(fixedtick.NewRate(player.Header.TickRate).Tick(0))
	if errors.Is(err, io.EOF) {
		return errors.New("replay: the recording has no ticks")
	}
	return err
}
