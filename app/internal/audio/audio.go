// Package audio turns a simulation's effects into sound, and follows it back in time.
package audio

import (
	"fmt"
	"slices"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/sim"
	"github.com/evenstep/evenstep/app/internal/sound"
)

// Clips gives sounds by their paths.
type Clips interface {
	Want(path string)                                             // begins to load it
	Clip(path string, whole bool) (clip *sound.Clip, failed bool) // nil until it can be played
}

// Player plays one game's sounds.
type Player struct {
	Clips    Clips
	Warn     func(error)
	TickRate float64
	Source   evenstep.Source

	Enabled bool // there is a window, and the device has not failed
	Paused  bool // by the replay viewer
	Mixer   sound.Mixer
	Device  *sound.Device // if it is nil, the first sound opens the machine's

	groups []string // that have been faded
	voices []voice
	song   sim.VoiceID // that KeepStep last saw
}

// voice ties a voice of the mixer to the effect that played it.
type voice struct {
	*sound.Voice
	play   sim.Effect
	begun  bool
	waited int  // ticks
	parted bool // it is the song, and waits in silence to be moved to where the game is
}

// stop fades the voice out, and takes its name away so that no later effect finds it.
func (v *voice) stop(over time.Duration) {
	v.Fade(0, over, true)
	v.play.Voice = 0
}

func (p *Player) find(id sim.VoiceID) *voice {
	if i := slices.IndexFunc(p.voices, func(v voice) bool { return v.play.Voice == id }); i >= 0 {
		return &p.voices[i]
	}
	return nil
}

// Apply carries out an effect.
func (p *Player) Apply(effect sim.Effect) {
	switch effect.Kind {
	case sim.PlayVoice:
		p.start(effect)
	case sim.FadeVoice:
		if v := p.find(effect.Voice); v != nil {
			v.Fade(effect.Volume, effect.Over, false)
		}
	case sim.StopVoice:
		if v := p.find(effect.Voice); v != nil {
			v.stop(effect.Over)
		}
	case sim.RenameVoice:
		if v := p.find(effect.Was); v != nil {
			v.play.Voice = effect.Voice
			v.play.Owner = effect.Owner
		}
	case sim.FadeGroup:
		p.Mixer.FadeGroup(effect.Group, effect.Volume, effect.Over)
		if !slices.Contains(p.groups, effect.Group) {
			p.groups = append(p.groups, effect.Group)
		}
	case sim.EndOwner:
		p.endOwner(effect.Owner)
	}
}

func (p *Player) start(effect sim.Effect) {
	p.Clips.Want(effect.Path) // with no sound too, so that a test finds a missing file
	if !p.Enabled {
		return
	}
	mixed := p.Mixer.NewVoice(effect.Group, effect.Volume, effect.Pitch, effect.Loop)
	if effect.Over > 0 {
		mixed.Fade(0, 0, false)
		mixed.Fade(effect.Volume, effect.Over, false)
	}
	p.voices = append(p.voices, voice{Voice: mixed, play: effect})
}

// endOwner ends the loops and the paused sounds of a state that has exited. Its other
// sounds play to their end.
func (p *Player) endOwner(owner *sim.Run) {
	for i := range p.voices {
		v := &p.voices[i]
		if v.play.Owner == nil || v.play.Owner != owner {
			continue
		}
		v.play.Owner = nil
		if paused := !owner.Stepped && v.begun; v.play.Loop || paused {
			v.stop(0)
		}
	}
}

// Restore makes the sound that of a game which has been restored to another time. Sounds
// that it has not played yet end, so none is heard twice, and its loops sound.
func (p *Player) Restore(restored *sim.Effects) {
	const fade = 30 * time.Millisecond
	for i := range p.voices {
		v := &p.voices[i]
		wanted := slices.ContainsFunc(restored.Loops, func(loop sim.Effect) bool { return loop.Voice == v.play.Voice })
		if v.play.Voice > restored.LastVoice || v.play.Loop && !wanted {
			v.stop(fade)
		}
	}
	for _, loop := range restored.Loops {
		if v := p.find(loop.Voice); v != nil {
			v.Fade(loop.Volume, fade, false)
		} else {
			loop.Over = fade
			p.start(loop)
		}
	}
	p.restoreSong(restored.Song.Play)
	for _, group := range p.groups {
		p.Mixer.FadeGroup(group, 1, fade)
	}
	for _, group := range restored.Groups {
		group.Over = fade
		p.Apply(group)
	}
}

// SetAside pauses every voice, so that another game can use the player. Resume ends that game's
// voices, and brings these back; they go on at the next Update.
func (p *Player) SetAside() (resume func()) {
	aside := p.voices
	p.voices = nil
	for _, v := range aside {
		v.SetPaused(true)
	}
	return func() {
		for i := range p.voices {
			p.voices[i].stop(0)
		}
		p.voices = append(p.voices, aside...)
		p.Paused = false
	}
}

// Update runs after each tick. It begins the voices that can, and pauses those whose state
// is not running.
func (p *Player) Update() {
	if len(p.voices) == 0 {
		return
	}
	deviceReady, err := p.pollDevice()
	if err != nil {
		p.Warn(fmt.Errorf("app: there is no sound, so the game runs silently: %.160s", err.Error()))
		p.Enabled = false
		p.voices = nil
		return
	}
	for i := range p.voices {
		v := &p.voices[i]
		v.SetPaused(p.Paused || v.parted || !v.play.Owner.Running())
		if !v.begun {
			p.tryToBegin(v, deviceReady)
		}
	}
	p.voices = slices.DeleteFunc(p.voices, func(v voice) bool { return v.Ended() })
}

func (p *Player) tryToBegin(v *voice, deviceReady bool) {
	v.waited++
	late := float64(v.waited) > p.TickRate*p.Device.MaxWait().Seconds()
	// A song that the game follows needs the whole clip, since it may have to move to any part.
	switch clip, failed := p.Clips.Clip(v.play.Path, v.play.Follow); {
	case failed:
		v.stop(0)
	case clip != nil && deviceReady:
		v.Begin(clip)
		v.begun = true
	case !deviceReady && !v.play.Loop && late:
		v.stop(0)
	}
}

// pollDevice opens the device at the first sound, so a silent game never needs one.
func (p *Player) pollDevice() (ready bool, err error) {
	if p.Device == nil {
		p.Device, err = sound.Open(&p.Mixer, p.Source.Now)
		if err != nil {
			return false, err
		}
	}
	return p.Device.Poll()
}

// Voices returns the effect that played each voice in the mix. Its Voice is 0 once it is stopped.
func (p *Player) Voices() (played []sim.Effect) {
	for _, v := range p.voices {
		played = append(played, v.play)
	}
	return played
}

// Close ends the sound.
func (p *Player) Close() {
	if p.Device != nil {
		p.Device.Close()
	}
}
