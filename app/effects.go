package app

import (
	"cmp"
	"fmt"
	"time"

	"github.com/evenstep/evenstep/app/internal/sim"
)

// Effect runs a function that changes the world outside the game, such as one that writes
// a save file or posts a score. It runs at the end of this tick, and never in a playback,
// so watching a recording cannot overwrite the player's save. In a match it runs on each peer,
// once the tick is confirmed, and sees the game as that tick left it. A peer who joins over three
// seconds late skips the effects of the past. The function must not change the game. Its error goes
// to [Config.Warn].
func (a *App) Effect(do func() error) {
	if do != nil && !a.inPlayback() {
		a.effects.Add(sim.Effect{Kind: sim.CallOut, Call: do})
	}
}

// SetFullscreen fills the monitor with the game, or puts it back in its window, at the end of
// this tick. Like an [App.Effect], it does nothing in a playback. A browser obeys only just
// after a click or a key, as from a button of a settings screen.
// Safari on an iPhone never obeys. A game cannot ask whether it is in fullscreen, since a
// playback would get another answer.
func (a *App) SetFullscreen(on bool) {
	a.Effect(func() error {
		a.media.setFullscreen(on)
		return nil
	})
}

func (a *App) inPlayback() bool {
	return a.playback != nil || a.dev != nil && !a.dev.Live() || a.nest.parent != nil && a.nest.parent.inPlayback()
}

// Load begins to load assets that will be needed later. The extension tells the kind. An
// asset that failed before is tried again.
func (a *App) Load(paths ...string) {
	for _, path := range paths {
		a.media.load(path)
	}
}

// WaitForAssets blocks until all that has been asked for is loaded, and returns the
// errors of those that could not be. It is for tests.
func (a *App) WaitForAssets() error {
	a.effects.Drain(a.deliver)
	return a.media.waitForAssets()
}

// Sound says how to play a sound. The zero value plays it once, at full volume.
type Sound struct {
	Volume *float64 // at its start, as in new(0.5); nil means 1, and 0 is silence
	Pitch  float64  // 2 is an octave up, and twice as fast; 0 means 1
	Loop   bool
	Group  string // such as "music", for [App.FadeGroup]
	FadeIn time.Duration

	// Follow makes the game keep step with this sound, as a rhythm game must. The game time
	// since the tick that played it is then how much of it has been heard, leaving out the
	// time for which it was paused. The sound slows, stops and goes back with the game. Only
	// the latest such sound is followed. With no sound device the game keeps its own time.
	Follow bool
}

// Voice is a sound that is playing. It cannot be asked how far it has got, since that
// differs between machines. The zero Voice does nothing.
type Voice struct {
	effects *sim.Effects `steptest:"-"`
	id      sim.VoiceID  `steptest:"-"`
}

// Fade changes the volume over a time, which may be 0.
func (v Voice) Fade(volume float64, d time.Duration) {
	if v.effects != nil {
		v.effects.Add(sim.Effect{Kind: sim.FadeVoice, Voice: v.id, Volume: volume, Over: d})
	}
}

// Stop fades the sound out over a time, which may be 0, and ends it.
func (v Voice) Stop(d time.Duration) {
	if v.effects != nil {
		v.effects.Add(sim.Effect{Kind: sim.StopVoice, Voice: v.id, Over: d})
	}
}

// Play plays an asset that goes on whatever the states do, such as music. It begins at
// the end of this tick, or when the asset has loaded. Music can begin once its first second is
// decoded, unless it has [Sound.Follow], so it need not be preloaded.
//
// At most 64 sounds play at once. The next ends the one that is nearest its end, which spares the music.
func (a *App) Play(path string, how Sound) Voice { return a.play(path, how, a.nest.owner) }

// Play is like [App.Play], but the sound pauses while the state does, and a loop ends
// when the state exits.
func (s *Scene) Play(path string, how Sound) Voice { return s.App.play(path, how, &s.run) }

func (a *App) play(path string, how Sound, owner *sim.Run) Voice {
	if a.nest.silent {
		return Voice{}
	}
	if how.Follow && a.matchDrives() {
		a.match.refuse("Sound.Follow")
		how.Follow = false
	}
	voice := Voice{effects: a.effects, id: a.effects.NewVoice()}
	a.effects.Add(sim.Effect{
		Kind: sim.PlayVoice, Voice: voice.id, Path: path, Owner: owner,
		Group: how.Group, Volume: *cmp.Or(how.Volume, new(1.0)), Pitch: how.Pitch, Loop: how.Loop, Follow: how.Follow, Over: how.FadeIn,
	})
	return voice
}

// FadeGroup changes the volume of a group of sounds over a time, which may be 0. The
// group "" is over all sounds.
func (a *App) FadeGroup(group string, volume float64, d time.Duration) {
	if !a.nest.silent {
		a.effects.Add(sim.Effect{Kind: sim.FadeGroup, Group: group, Volume: volume, Over: d})
	}
}

// deliverEffects carries out what a tick has asked for. A nested app leaves its effects in
// the queue, for the outermost.
func (a *App) deliverEffects() {
	if a.nest.parent != nil {
		return
	}
	defer a.Profiler.Scope("audio").End()
	a.effects.Drain(a.deliver)
	a.media.endTick()
}

func (a *App) deliver(effect sim.Effect) {
	if a.muted {
		return
	}
	if effect.Call == nil {
		a.media.play(effect)
		return
	}
	if err := effect.Call(); err != nil {
		a.config.Warn(fmt.Errorf("app: an effect failed: %w", err))
	}
}
