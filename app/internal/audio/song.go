package audio

import (
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/sim"
)

// KeepStep holds the clock and the song together. It runs before the clock advances.
//
// While both run, the clock follows the song. When they have been parted, by a pause, a
// rewind or a jump, the song moves to where the game is, since the game cannot be told.
//
// forwards is false in a rewind. fixedStep is false if each frame is one tick.
func (p *Player) KeepStep(clock *evenstep.Clock, song *sim.Song, forwards, fixedStep bool) {
	if song.Play.Voice != p.song {
		clock.StopFollowing()
		p.releaseSong()
		p.song = song.Play.Voice
	}
	if p.song == 0 {
		return
	}
	v := p.find(p.song)
	if v == nil || !v.begun {
		clock.StopFollowing()
		return
	}
	if !forwards || clock.Paused() || clock.Scale() == 0 || !v.play.Owner.Running() {
		clock.StopFollowing()
		v.parted = true
		v.SetPaused(true)
		return
	}

	frame := clock.Frame()
	played := song.Played // by the start of the latest frame
	if fixedStep {
		played += time.Duration(frame.Alpha / p.TickRate * float64(time.Second))
	}
	now := p.Source.Now()
	v.SetRate(clock.Scale())
	if v.parted || clock.Following().Offset != 0 {
		clock.StopFollowing()
		v.Seek(played+frame.Delta, now)
		v.parted = false
		v.SetPaused(false)
		return
	}
	if mixed, heardAt, ok := v.Progress(); ok {
		queued := time.Duration(float64(heardAt-now) * clock.Scale())
		began := frame.Elapsed - played
		clock.Follow(began + mixed - queued)
	}
}

// releaseSong makes an ordinary sound of a song that is no longer followed.
func (p *Player) releaseSong() {
	if v := p.find(p.song); p.song != 0 && v != nil {
		v.parted = false
		v.SetRate(1)
	}
}

// restoreSong readies the song of a game that has been restored to another time.
func (p *Player) restoreSong(song sim.Effect) {
	if song.Voice == 0 {
		return
	}
	if p.find(song.Voice) == nil {
		p.start(song) // it had ended, or had not begun
	}
	if v := p.find(song.Voice); v != nil {
		v.parted = true
	}
}
