package app

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/evenstep/evenstep/internal/sound"
)

// Sound says how to play a sound. The zero value plays it once, at full volume.
type Sound struct {
	Volume float64 // 0 means 1; to begin in silence, fade the [Voice] to 0 at once
	Pitch  float64 // 2 is an octave up, and twice as fast; 0 means 1
	Loop   bool
	Group  string // such as "music", for [App.FadeGroup]
	FadeIn time.Duration
}

// Voice is a sound that is playing. It cannot be asked how far it has got, since that
// differs between machines. The zero Voice does nothing.
type Voice struct {
	voice *sound.Voice `steptest:"-"`
}

// Fade changes the volume over a time, which may be 0.
func (v Voice) Fade(volume float64, d time.Duration) {
	if v.voice != nil {
		v.voice.Fade(volume, d, false)
	}
}

// Stop fades the sound out over a time, which may be 0, and ends it.
func (v Voice) Stop(d time.Duration) {
	if v.voice != nil {
		v.voice.Fade(0, d, true)
	}
}

// Play plays an asset that goes on whatever the states do, such as music. It begins at
// the end of this tick, or when the asset has loaded.
func (a *App) Play(path string, how Sound) Voice { return a.audio.play(a.assets.get(path), how, nil) }

// Play is like [App.Play], but the sound pauses while the state does, and a loop ends
// when the state exits.
func (s *Scene) Play(path string, how Sound) Voice {
	return s.App.audio.play(s.App.assets.get(path), how, s)
}

// FadeGroup changes the volume of a group of sounds over a time, which may be 0. The
// group "" is over all sounds.
func (a *App) FadeGroup(group string, volume float64, d time.Duration) {
	a.audio.mixer.FadeGroup(group, volume, d)
}

// audio ties voices to assets, to states and to the device.
type audio struct {
	wanted  bool // there is a window, and the device has not failed
	mixer   sound.Mixer
	device  *sound.Device
	playing []playing
}

type playing struct {
	Voice
	asset *asset // nil once it has begun
	owner *Scene
	loop  bool
	ticks int // that it has waited
}

func (au *audio) play(a *asset, how Sound, owner *Scene) Voice {
	if !au.wanted {
		return Voice{}
	}
	volume := cmp.Or(how.Volume, 1)
	v := Voice{au.mixer.NewVoice(how.Group, volume, how.Pitch, how.Loop)}
	if how.FadeIn > 0 {
		v.Fade(0, 0)
		v.Fade(volume, how.FadeIn)
	}
	au.playing = append(au.playing, playing{Voice: v, asset: a, owner: owner, loop: how.Loop})
	return v
}

// sync begins the voices that can, and pauses those whose state is not running.
func (au *audio) sync(a *App) {
	if len(au.playing) == 0 {
		return
	}
	ready, err := au.poll()
	if err != nil {
		a.config.Warn(fmt.Errorf("app: there is no sound, so the game runs silently: %.160s", err.Error()))
		au.wanted, au.playing = false, nil
		return
	}
	running := a.stack[a.lowestRunning():]
	for i := range au.playing {
		p := &au.playing[i]
		p.voice.SetPaused(p.owner != nil && !slices.ContainsFunc(running, func(s State) bool { return s.scene() == p.owner }))
		switch p.ticks++; {
		case p.asset == nil:
		case p.asset.ready && p.asset.clip == nil:
			a.assets.fail(p.asset, errors.New("it is not a sound"))
			p.Stop(0)
		case p.asset.ready && ready:
			p.voice.Begin(p.asset.clip)
			p.asset = nil
		case !ready && !p.loop && float64(p.ticks) > a.config.Clock.TickRate/2:
			p.Stop(0) // or all would sound at once when a browser allows it
		}
	}
	au.playing = slices.DeleteFunc(au.playing, func(p playing) bool { return p.voice.Ended() })
}

// poll opens the device at the first sound, so a silent game never needs one.
func (au *audio) poll() (ready bool, err error) {
	if au.device == nil {
		if au.device, err = sound.Open(&au.mixer); err != nil {
			return false, err
		}
	}
	return au.device.Poll()
}

// release ends the loops of a state that has gone, and lets its other sounds finish.
func (au *audio) release(owner *Scene) {
	for i := range au.playing {
		if p := &au.playing[i]; p.owner == owner {
			if p.owner = nil; p.loop || !owner.moving && p.asset == nil {
				p.Stop(0)
			}
		}
	}
}

func (au *audio) close() {
	if au.device != nil {
		au.device.Close()
	}
}
