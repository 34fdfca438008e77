package sound

import (
	"math"
	"time"
)

// Progress returns the length of what has been mixed, at the voice's own pitch and a rate of 1, which
// counts on through loops. HeardAt is when the end of that leaves the device, by the device's source
// of time. It reports false if the voice has not been mixed since the last call.
func (v *Voice) Progress() (played, heardAt time.Duration, ok bool) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	mixed := v.mixed
	v.mixed = false
	return time.Duration(v.played * float64(time.Second) / Rate), v.mixer.heardAt, mixed
}

// SetRate plays the voice faster or slower, like a tape. A voice begins at 1.
func (v *Voice) SetRate(rate float64) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.rate = rate
}

// Seek moves a voice that has begun on a whole clip, so that it is heard as if it had played
// for that long by now. What is already on its way to the device is skipped.
func (v *Voice) Seek(played, now time.Duration) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	queued := max(v.mixer.heardAt-now, 0)
	v.played = max(played.Seconds()+queued.Seconds()*v.rate, 0) * Rate
	v.position = v.played * v.speed * v.clip.rate / Rate
	length := float64(len(v.clip.frames))
	v.ended = v.ended || !v.loop && v.position >= length
	v.position = math.Mod(v.position, length)
	v.mixed = false

	target := v.running.target
	v.running.now = 0 // so that it fades in, with no click
	v.running.to(target, 0)
}
