package app

import (
	"cmp"
	"fmt"

	"github.com/evenstep/evenstep/app/internal/watch"
)

// fieldTracker lets the recording and the playback see which of the game's fields change
// between ticks. A nested app's fields are among those of the game around it.
type fieldTracker struct{ app *App }

func (f fieldTracker) Before(tick *watch.Tick) error {
	if tick.Number > 0 && f.app.betweenTicks {
		f.track()
	}
	f.app.betweenTicks = false
	return nil
}

func (fieldTracker) After(*watch.Tick) error { return nil }

func (f fieldTracker) track() {
	a := f.app
	if a.nest.parent != nil || a.untracked {
		return
	}
	if a.keepsOnly() {
		defer a.kept.spend(a.kept.clock.Now())
	}
	err := a.recording.track(a)
	if a.playback != nil && !a.playback.unchecked {
		err = cmp.Or(err, a.playback.player.Track(a))
	}
	if err != nil {
		a.untracked = true
		a.config.Warn(fmt.Errorf("app: a playback will not say which fields differ: %w", err))
	}
}
