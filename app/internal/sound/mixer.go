package sound

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"sync"
	"time"
)

// Rate is the mixer's frames a second.
const Rate = 48_000

const (
	maxVoices = 64

	// shortestFade keeps a change of volume from clicking.
	shortestFade = 5 * time.Millisecond
)

// Mixer adds voices up. It gives stereo float32 samples, and is safe for
// concurrent use. The zero Mixer is silent.
type Mixer struct {
	mu     sync.Mutex
	voices []*Voice
	groups map[string]*ramp

	filter *filter    // nil until a voice begins
	edge   [][2]int16 // scratch of Voice.window

	heardAt time.Duration // when the end of what has been mixed leaves the device
}

// ramp is a gain that moves linearly to a target, by step in each frame.
type ramp struct{ now, target, step float64 }

func (r *ramp) to(target float64, d time.Duration) {
	if !(target > 0) {
		target = 0
	}
	r.target = min(target, 16)
	r.step = math.Abs(r.target-r.now) / (max(d, shortestFade).Seconds() * Rate)
}

// after returns the gain some frames from now.
func (r *ramp) after(frames int) float64 {
	if moved := r.step * float64(frames); moved < math.Abs(r.target-r.now) {
		return r.now + math.Copysign(moved, r.target-r.now)
	}
	return r.target
}

// Voice is one playing of a clip.
type Voice struct {
	mixer *Mixer
	clip  *Clip // nil until it has begun
	group *ramp
	speed float64
	rate  float64
	loop  bool

	position float64 // in the clip's frames
	played   float64 // in the mixer's frames at a rate of 1
	looped   bool    // until then, there is silence before the clip
	mixed    bool    // since the last call of Progress
	volume   ramp
	running  ramp // 0 while it is paused
	stopping bool
	ended    bool
}

// NewVoice returns a voice that is silent until [Voice.Begin].
func (m *Mixer) NewVoice(group string, volume, speed float64, loop bool) *Voice {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !(speed > 0) {
		speed = 1
	}
	v := &Voice{mixer: m, group: m.group(group), speed: min(speed, 16), rate: 1, loop: loop, running: ramp{now: 1, target: 1}}
	v.volume.to(volume, 0)
	v.volume.now = v.volume.target
	return v
}

func (m *Mixer) group(name string) *ramp {
	if m.groups == nil {
		m.groups = map[string]*ramp{}
	}
	if m.groups[name] == nil {
		m.groups[name] = &ramp{now: 1, target: 1}
	}
	return m.groups[name]
}

// FadeGroup changes the volume of a group. The group "" is over all voices.
func (m *Mixer) FadeGroup(name string, volume float64, d time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	group := m.group(name)
	playing := slices.ContainsFunc(m.voices, func(v *Voice) bool { return name == "" || v.group == group })
	group.to(volume, d)
	if d <= 0 && !playing {
		group.now = group.target
	}
}

// Begin starts the voice. If too many are playing, the one that is nearest its end makes room.
func (v *Voice) Begin(clip *Clip) {
	m := v.mixer
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.voices) == maxVoices {
		shortest := slices.MinFunc(m.voices, func(a, b *Voice) int { return cmp.Compare(a.secondsLeft(), b.secondsLeft()) })
		i := slices.Index(m.voices, shortest)
		m.voices[i].ended = true
		m.voices = slices.Delete(m.voices, i, i+1)
	}
	if m.filter == nil {
		m.filter = newFilter()
	}
	v.clip = clip
	m.voices = append(m.voices, v)
}

// Fade changes the volume. With stop, the voice ends when it gets there.
func (v *Voice) Fade(volume float64, d time.Duration, stop bool) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	if v.stopping && !stop {
		return
	}
	v.volume.to(volume, d)
	if v.clip == nil && d <= 0 {
		v.volume.now = v.volume.target
	}
	v.stopping = stop
	if stop && v.clip == nil {
		v.ended = true
	}
}

// secondsLeft is infinite for a loop, and for music whose length is not known yet.
func (v *Voice) secondsLeft() float64 {
	if v.loop || v.clip.isHead() {
		return math.Inf(1)
	}
	return (float64(len(v.clip.frames)) - v.position) / (v.speed * v.clip.rate)
}

// SetPaused pauses or resumes the voice and its fade.
func (v *Voice) SetPaused(paused bool) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	target := 1.0
	if paused {
		target = 0
	}
	if target != v.running.target {
		v.running.to(target, 0)
	}
}

// Ended reports whether the voice will make no more sound.
func (v *Voice) Ended() bool {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	return v.ended
}

// Mix fills out with the next frames, and returns their size. The first of them will leave
// the device at heardAt.
func (m *Mixer) Mix(out []byte, heardAt time.Duration) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	master, frames := m.group(""), len(out)/8
	m.heardAt = heardAt + lengthOf(len(out))
	for _, v := range m.voices {
		v.catchUp()
	}
	for i := range frames {
		var sum [2]float64
		for _, v := range m.voices {
			gain := master.after(i)
			if v.group != master {
				gain *= v.group.after(i)
			}
			v.addFrame(&sum, gain)
		}
		for channel, value := range sum {
			binary.LittleEndian.PutUint32(out[8*i+4*channel:], math.Float32bits(float32(max(min(value, 1), -1))))
		}
	}
	for _, group := range m.groups {
		group.now = group.after(frames)
	}
	m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool { return v.ended })
	return 8 * frames
}

// lengthOf returns how long some bytes of the mixer's output play.
func lengthOf(size int) time.Duration { return time.Duration(size/8) * time.Second / Rate }

func (v *Voice) addFrame(sum *[2]float64, gain float64) {
	v.running.now = v.running.after(1)
	if v.running.now == 0 || v.ended || v.starved() {
		v.ended = v.ended || v.stopping
		return
	}
	v.volume.now = v.volume.after(1)
	gain *= v.volume.now * v.running.now / 32768
	left, right := v.resample()
	sum[0] += gain * float64(left)
	sum[1] += gain * float64(right)
	length := float64(len(v.clip.frames))
	v.played += v.rate
	v.mixed = true
	v.position += v.step()
	if v.position >= length && !v.clip.isHead() {
		v.position = math.Mod(v.position, length)
		v.ended = !v.loop
		v.looped = true
	}
	v.ended = v.ended || v.stopping && v.volume.now == v.volume.target
}
