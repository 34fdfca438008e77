package sim

import (
	"slices"
	"time"
)

// Effect is something that the game wants done outside the simulation.
type Effect struct {
	Kind EffectKind

	Voice  VoiceID
	Was    VoiceID
	Path   string // of an asset
	Group  string
	Volume float64
	Pitch  float64
	Loop   bool
	Follow bool
	Over   time.Duration // how long a fade takes
	Owner  *Run          // the state that a sound belongs to, or nil
	Call   func() error
}

// EffectKind says what an [Effect] is, and which of its fields count.
type EffectKind int

// The kinds of effect.
const (
	PlayVoice   EffectKind = iota // Voice, Path, Group, Volume, Pitch, Loop, Follow, Over, Owner
	FadeVoice                     // Voice, Volume, Over
	StopVoice                     // Voice, Over
	FadeGroup                     // Group, Volume, Over
	EndOwner                      // Owner: the state has exited
	CallOut                       // Call
	Transition                    // Call, which only changes the picture
	RenameVoice                   // Was, Voice, Owner: a rollback has played the same sound again
)

// VoiceID names one playing of a sound. The first is 1.
type VoiceID uint64

// Effects is the queue by which effects leave a simulation, and those nested in it. It also
// knows what should be sounding, so that audio can follow a game that goes back in time.
type Effects struct {
	// These are restored with the game.
	Loops     []Effect // a PlayVoice for each loop that has not ended, at its latest volume
	Groups    []Effect // the latest FadeGroup of each group
	LastVoice VoiceID
	Song      Song

	queue  []Effect `evenstep:"-"`
	issued VoiceID  `evenstep:"-"` // never goes back, so no two voices share a name
	added  uint64   `evenstep:"-"`
}

// Song is the sound that the game keeps step with.
type Song struct {
	Play   Effect        // at its latest volume; its Voice is 0 if there is no song
	Played time.Duration // the game time for which it should have played
}

// PassTime is called before each tick, with its length.
func (e *Effects) PassTime(delta time.Duration) {
	if e.Song.Play.Voice != 0 && e.Song.Play.Owner.Running() {
		e.Song.Played += delta
	}
}

func (s *Song) apply(effect Effect) {
	same := effect.Voice == s.Play.Voice
	switch {
	case effect.Kind == PlayVoice && effect.Follow:
		*s = Song{Play: effect}
	case effect.Kind == FadeVoice && same:
		s.Play.Volume = effect.Volume
	case effect.Kind == StopVoice && same, effect.Kind == EndOwner && effect.Owner == s.Play.Owner:
		*s = Song{}
	}
}

// Add queues an effect.
func (e *Effects) Add(effect Effect) {
	e.queue = append(e.queue, effect)
	e.added++
	e.Song.apply(effect)
	sameVoice := func(loop Effect) bool { return loop.Voice == effect.Voice }
	switch effect.Kind {
	case PlayVoice:
		if effect.Loop {
			e.Loops = append(e.Loops, effect)
		}
	case FadeVoice:
		if i := slices.IndexFunc(e.Loops, sameVoice); i >= 0 {
			e.Loops[i].Volume = effect.Volume
		}
	case StopVoice:
		e.Loops = slices.DeleteFunc(e.Loops, sameVoice)
	case EndOwner:
		e.Loops = slices.DeleteFunc(e.Loops, func(loop Effect) bool { return loop.Owner == effect.Owner })
	case FadeGroup:
		e.NoteVolume(effect)
	}
}

// Added counts the calls of Add. A restore does not take it back.
func (e *Effects) Added() uint64 { return e.added }

// NoteVolume makes a FadeGroup the latest of its group, and does not queue it.
func (e *Effects) NoteVolume(fade Effect) {
	e.Groups = slices.DeleteFunc(e.Groups, func(old Effect) bool { return old.Group == fade.Group })
	e.Groups = append(e.Groups, fade)
}

// NewVoice returns a name that no voice has had.
func (e *Effects) NewVoice() VoiceID {
	e.issued++
	e.LastVoice = e.issued
	return e.LastVoice
}

// Issued returns the latest name that NewVoice has given. A restore does not take it back.
func (e *Effects) Issued() VoiceID { return e.issued }

// SetIssued is for playing a tick again, so that its voices get the names that they had.
func (e *Effects) SetIssued(latest VoiceID) { e.issued = latest }

// Drain hands each effect to a function, in order, and empties the queue.
func (e *Effects) Drain(do func(Effect)) {
	for i := 0; i < len(e.queue); i++ { // an effect may add more
		effect := e.queue[i]
		e.queue[i] = Effect{Kind: EndOwner} // does nothing, should do panic and the queue be drained again
		do(effect)
	}
	e.queue = e.queue[:0]
}
