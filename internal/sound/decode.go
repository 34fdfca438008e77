// Package sound decodes, mixes and plays the audio of package app.
package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/hajimehoshi/go-mp3"
	"github.com/jfreymuth/oggvorbis"
)

// Clip is a decoded sound.
type Clip struct {
	rate   float64
	frames [][2]int16
}

// maxFrames is over 20 minutes, and 256 MB.
const maxFrames = 1 << 26

// Decode reads a WAV, Ogg Vorbis or MP3 file, which it tells by its content.
func Decode(data []byte) (clip *Clip, err error) {
	defer func() {
		if failure := recover(); failure != nil { // the decoders trust their input
			clip, err = nil, fmt.Errorf("the sound is corrupt: %v", failure)
		}
	}()
	clip = new(Clip)
	switch {
	case bytes.HasPrefix(data, []byte("RIFF")):
		err = clip.readWAV(data)
	case bytes.HasPrefix(data, []byte("OggS")):
		err = clip.readOgg(data)
	case bytes.HasPrefix(data, []byte("ID3")) || len(data) > 1 && data[0] == 0xff && data[1] >= 0xe0:
		err = clip.readMP3(data)
	default:
		err = errors.New("it is not a WAV, Ogg Vorbis or MP3 file")
	}
	switch {
	case err != nil:
		return nil, err
	case len(clip.frames) == 0:
		return nil, errors.New("it holds no sound")
	case len(clip.frames) > maxFrames:
		return nil, fmt.Errorf("it is over %d samples long, which is the limit", maxFrames)
	case clip.rate < 1000 || clip.rate > 384_000:
		return nil, fmt.Errorf("its sample rate is %v; want 1,000 to 384,000", clip.rate)
	}
	return clip, nil
}

func (c *Clip) add(left, right float64) {
	whole := func(v float64) int16 { return int16(math.Round(max(min(v*32768, 32767), -32768))) }
	c.frames = append(c.frames, [2]int16{whole(left), whole(right)})
}

func (c *Clip) readWAV(data []byte) error {
	le := binary.LittleEndian
	var format []byte
	for rest := data[min(12, len(data)):]; len(rest) >= 8; {
		name, size, body := string(rest[:4]), int64(le.Uint32(rest[4:])), rest[8:]
		// A writer that streams does not know the size, and gives the largest.
		if size > int64(len(body)) && (name != "data" || size < 0x7fff0000) {
			return errors.New("the WAV file is cut short")
		}
		switch size = min(size, int64(len(body))); {
		case name == "fmt " && size >= 16:
			format = body[:size]
		case name == "data" && format != nil:
			return c.readSamples(format, body[:size])
		}
		rest = body[min(size+size%2, int64(len(body))):]
	}
	return errors.New("the WAV file has no samples")
}

func (c *Clip) readSamples(format, data []byte) error {
	const integer, float, extensible = 1, 3, 0xfffe
	le := binary.LittleEndian
	kind, channels, width := le.Uint16(format), int(le.Uint16(format[2:])), int(le.Uint16(format[14:])/8)
	if kind == extensible && len(format) >= 26 {
		kind = le.Uint16(format[24:])
	}
	var sample func([]byte) float64
	switch {
	case channels < 1 || channels > 2:
		return fmt.Errorf("it has %d channels; want mono or stereo", channels)
	case kind == integer && width == 1:
		sample = func(b []byte) float64 { return float64(b[0])/128 - 1 }
	case kind == integer && width >= 2 && width <= 4:
		sample = func(b []byte) float64 { return float64(int16(le.Uint16(b[width-2:]))) / 32768 }
	case kind == float && width == 4:
		sample = func(b []byte) float64 { return float64(math.Float32frombits(le.Uint32(b))) }
	default:
		return fmt.Errorf("its samples are %d bits in encoding %d; want PCM of 8 to 32 bits, or 32-bit floats", 8*width, kind)
	}
	c.rate = float64(le.Uint32(format[4:]))
	for size := width * channels; len(data) >= size && len(c.frames) <= maxFrames; data = data[size:] {
		c.add(sample(data), sample(data[size-width:]))
	}
	return nil
}

func (c *Clip) readOgg(data []byte) error {
	r, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("the Ogg file is corrupt, or is not Vorbis: %w", err)
	}
	channels := r.Channels()
	if channels < 1 || channels > 2 {
		return fmt.Errorf("it has %d channels; want mono or stereo", channels)
	}
	c.rate = float64(r.SampleRate())
	for buffer := make([]float32, 4096); err == nil && len(c.frames) <= maxFrames; {
		var n int
		n, err = r.Read(buffer)
		for i := 0; i+channels <= n; i += channels {
			c.add(float64(buffer[i]), float64(buffer[i+channels-1]))
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("the Ogg file is corrupt: %w", err)
	}
	return nil
}

func (c *Clip) readMP3(data []byte) error {
	r, err := mp3.NewDecoder(bytes.NewReader(data))
	var samples []byte
	if err == nil {
		samples, err = io.ReadAll(io.LimitReader(r, 4*maxFrames+4))
	}
	if err != nil {
		return fmt.Errorf("the MP3 file is corrupt: %w", err)
	}
	c.rate, c.frames = float64(r.SampleRate()), make([][2]int16, len(samples)/4)
	_, err = binary.Decode(samples, binary.LittleEndian, c.frames)
	return err
}
