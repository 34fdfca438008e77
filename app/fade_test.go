//go:build !nographics

package app

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/sound"
	"github.com/evenstep/evenstep/input"
)

func TestATimeScaleFadedToZeroStaysSlowest(t *testing.T) {
	game := new(Scene)
	a := evenstep.Must(New(Config{}, game))
	for i, c := range []struct{ set, want float64 }{
		{0, 1}, {0.4, 0.4}, {0, 1}, // a reset
		{0.5, 0.5}, {0.1, 0.1}, {0.002, 0.01}, {0, 0.01}, {0, 0.01}, {1, 1}, {0, 1},
	} {
		game.TimeScale = c.set
		evenstep.Must(a, a.Step(input.Sample{}))
		if got := a.loop.Clock().Scale(); got != c.want {
			t.Errorf("step %d: a TimeScale of %v gives the speed %v; want %v", i, c.set, got, c.want)
		}
	}
}

func TestAVolumeOfZeroIsSilentEvenWhenARewindBringsItBack(t *testing.T) {
	game := &Scene{Rewind: time.Second}
	a := evenstep.Must(New(Config{Assets: fstest.MapFS{"beep.wav": {Data: beepFile(t)}}, Preload: []string{"beep.wav"}}, game))
	evenstep.Must(a, a.WaitForAssets())
	audio := &a.media.audio
	audio.Enabled, audio.Device = true, sound.Null()
	heardAfter := func(rewind float64) bool {
		mix := make([]byte, 8*sound.Rate/60)
		for range 10 {
			evenstep.Must(a, a.Step(input.Sample{Changes: []input.Change{{Action: Rewind, Value: rewind}}}))
			audio.Mixer.Mix(mix, 0)
		}
		return slices.Max(mix) > 0
	}
	faraway := a.Play("beep.wav", Sound{Loop: true, Volume: new(0.0)})
	if heardAfter(0) {
		t.Error("a Volume of 0 is heard")
	}
	faraway.Stop(0)
	heardAfter(0)
	loop := a.Play("beep.wav", Sound{Loop: true})
	if !heardAfter(0) {
		t.Error("a sound with no Volume is silent; want the default")
	}
	loop.Fade(0, 0)
	heardAfter(0)
	if heardAfter(0) {
		t.Error("it is heard after the fade")
	}
	loop.Stop(0)
	heardAfter(0)
	heardAfter(1)
	if heardAfter(1) {
		t.Error("it is heard after the rewind")
	}
	if len(audio.Voices()) != 1 {
		t.Errorf("the rewind brought back %d voices; want 1", len(audio.Voices()))
	}
}

// slowing fades its TimeScale to 0 over ticks 2 to 6.
type slowing struct{ Scene }

func (s *slowing) Tick(t evenstep.Tick) error {
	s.TimeScale = min(max(float64(6-t.Index)/4, 0), 1)
	return nil
}

func TestASeekPastAFadeOfTheTimeScaleStaysSlowest(t *testing.T) {
	var recording bytes.Buffer
	live := evenstep.Must(New(Config{Record: &recording}, new(slowing)))
	for range 12 {
		evenstep.Must(live, live.Step(input.Sample{}))
	}
	evenstep.Must(live, live.Close())
	a := evenstep.Must(newSeekableApp(Config{Replay: &recording}, new(slowing)))
	evenstep.Must(a, errors.Join(a.start(), a.timeline.SeekTo(11, always), a.timeline.SeekTo(9, always)))
	if got := a.loop.Clock().Scale(); got != 0.01 {
		t.Errorf("the speed after the seek is %v; want 0.01", got)
	}
}
