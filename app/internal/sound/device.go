package sound

import (
	"time"

	"github.com/ebitengine/oto/v3"
)

// Device is the machine's sound output, playing a mixer. A process can open one.
type Device struct {
	context *oto.Context
	ready   <-chan struct{}
	mixer   *Mixer
	now     func() time.Duration
	player  *oto.Player
	resumed bool
}

// Open does not wait for the device, which in a browser is ready only after a click. now
// tells the time for [Voice.Progress], and is called from another goroutine.
func Open(mixer *Mixer, now func() time.Duration) (*Device, error) {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: deviceBuffer})
	if err != nil {
		return nil, err
	}
	return &Device{context: context, ready: ready, mixer: mixer, now: now}, nil
}

// Null returns a device with no output that is always ready. A test that uses it reads
// the mixer itself.
func Null() *Device { return new(Device) }

// playerBuffer and deviceBuffer are the delay of a sound, and the longest stall with no gap in it.
const playerBuffer = 60 * time.Millisecond

// MaxWait is how long a sound may wait for the device. A sound that has waited longer is best
// dropped, or all would be heard at once when a browser allows it.
func (d *Device) MaxWait() time.Duration {
	if d.resumed {
		return 2 * time.Second // the browser has allowed it, and is starting its output
	}
	return time.Second / 2
}

// Poll starts the sound once the device is ready, and reports its failure.
func (d *Device) Poll() (playing bool, err error) {
	if d.context == nil {
		return true, nil
	}
	select {
	case <-d.ready:
	default:
		if !d.resumed {
			d.resumed = resume()
		}
		return false, nil
	}
	if err := d.context.Err(); err != nil {
		return false, err
	}
	if d.player == nil {
		d.player = d.context.NewPlayer(feed{d})
		d.player.SetBufferSize(8 * int(Rate*playerBuffer/time.Second))
		d.player.Play()
	}
	return true, nil
}

// feed is what the player reads. It does so just after the device has filled its own buffer,
// so all that stands before the new frames is that buffer and what the player still holds.
type feed struct{ *Device }

func (f feed) Read(out []byte) (int, error) {
	if tabHidden() { // the game has stopped, so its sounds wait for it
		clear(out)
		return len(out), nil
	}
	ahead := deviceBuffer + lengthOf(f.player.BufferedSize())
	return f.mixer.Mix(out, f.now()+ahead), nil
}

// Close ends the sound.
func (d *Device) Close() {
	if d.player != nil {
		d.player.Pause()
	}
}
