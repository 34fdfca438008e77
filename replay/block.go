package replay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"math/bits"
	"slices"

	"github.com/evenstep/evenstep/motion"
)

// docs/formats.md describes the format.
const (
	magic        = "\x89EVSTEP\n"
	latestFormat = 3 // of the files that are written; every earlier one is read

	headerBlock, fieldsBlock, ticksBlock, unplayedBlock, endBlock = 'H', 'F', 'T', 'U', 'E'

	maxPayload  = 1 << 20
	maxHeader   = maxSettings + maxSaved + maxPayload // bytes, in all of its blocks
	maxSettings = 64 << 20                            // bytes
	maxSaved    = 192 << 20                           // bytes; a slot holds up to 64 MiB, and a game may have several
	maxName     = 255                                 // bytes, of a game or an action
	maxActions  = 4096                                // in a recording
	maxChanges  = 2048                                // in a tick

	maxFields    = 1 << 17 // more than a block has room for
	maxFieldName = 160     // bytes
)

// What a tick's record holds.
const (
	hasChanges = 1 << iota
	hasPointer
	hasMotion // other than the pointer's own
	hasWheel
	unfinished // the tick has no hash
	hasCarried
	hasLastPressed
	hasSecond
	hasTarget

	allFlags = hasTarget<<1 - 1
)

// The flags of a second finger.
const secondDown, secondLanded, secondLifted = 1, 2, 4

// The flags of a target, below the number of its widget.
const targetEnlarged, targetTentative, targetShift = 1, 2, 2

// How a change gives its value, in the low bits of its action's number.
const toZero, toOne, toValue = 0, 1, 2

// fieldIgnored marks a field that has changed between ticks, in the low bit of its number.
const fieldIgnored = 1

// blocks is the checksum that runs through a file, so that no block can be lost or moved.
type blocks struct{ sum uint32 }

// newBlocks starts the checksum. From format 2 on it covers the format's number too, so that a
// damaged file cannot pass for one of another format.
func newBlocks(format int) blocks {
	var b blocks
	if format > 1 {
		b.add([]byte{byte(format)})
	}
	return b
}

func (b *blocks) add(data []byte) uint32 {
	b.sum = crc32.Update(b.sum, crc32.IEEETable, data)
	return b.sum
}

func (b *blocks) append(out []byte, kind byte, payload []byte) []byte {
	le := binary.LittleEndian
	out = le.AppendUint32(append(out, kind), uint32(len(payload)))
	out = append(le.AppendUint32(out, b.add(out[len(out)-5:])), payload...)
	return le.AppendUint32(out, b.add(payload))
}

// read returns io.ErrUnexpectedEOF where a file stops, or goes on only in zeros.
func (b *blocks) read(r io.Reader, buffer []byte) (kind byte, payload []byte, err error) {
	le := binary.LittleEndian
	var head [9]byte
	_, err = io.ReadFull(r, head[:])
	if errors.Is(err, io.EOF) || err == nil && head == [9]byte{} {
		return 0, nil, io.ErrUnexpectedEOF
	}
	if err != nil {
		return 0, nil, err
	}
	// The length has a checksum of its own, or a wrong one would pass for a cut.
	size := le.Uint32(head[1:])
	if b.add(head[:5]) != le.Uint32(head[5:]) {
		return 0, nil, corrupt("a checksum is wrong")
	} else if size > maxPayload {
		return 0, nil, corrupt(fmt.Sprintf("a block claims %d bytes, and the limit is %d", size, maxPayload))
	}
	buffer = slices.Grow(buffer[:0], int(size)+4)[:size+4]
	if _, err := io.ReadFull(r, buffer); errors.Is(err, io.EOF) {
		return 0, nil, io.ErrUnexpectedEOF
	} else if err != nil {
		return 0, nil, err
	}
	if b.add(buffer[:size]) != le.Uint32(buffer[size:]) {
		return 0, nil, corrupt("a checksum is wrong")
	}
	return head[0], buffer[:size], nil
}

// corrupt is what is wrong with a file that is not merely cut.
type corrupt string

func (c corrupt) Error() string { return string(c) }

// appendFloat puts the low bytes first, so that a round number is short.
func appendFloat(out []byte, v float64) []byte {
	return binary.AppendUvarint(out, bits.ReverseBytes64(math.Float64bits(v)))
}

func appendVec(out []byte, v motion.Vec) []byte { return appendFloat(appendFloat(out, v.X), v.Y) }

func appendText(out []byte, s string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(s))), s...)
}

func sameBits(a, b motion.Vec) bool {
	return math.Float64bits(a.X) == math.Float64bits(b.X) && math.Float64bits(a.Y) == math.Float64bits(b.Y)
}

// payloadReader reads a payload. Once it has failed, all that it returns is zero.
type payloadReader struct {
	rest   []byte
	failed bool
}

func (f *payloadReader) number(most uint64) uint64 {
	v, n := binary.Uvarint(f.rest)
	if f.failed || n <= 0 || v > most {
		f.failed = true
		return 0
	}
	f.rest = f.rest[n:]
	return v
}

// bytes reads a length, and that many bytes.
func (f *payloadReader) bytes(most uint64) (data []byte) {
	n := int(f.number(most))
	if f.failed || n > len(f.rest) {
		f.failed = true
		return nil
	}
	data, f.rest = f.rest[:n], f.rest[n:]
	return data
}

func (f *payloadReader) uint16() uint16 {
	if f.failed || len(f.rest) < 2 {
		f.failed = true
		return 0
	}
	v := binary.LittleEndian.Uint16(f.rest)
	f.rest = f.rest[2:]
	return v
}

func (f *payloadReader) float() float64 {
	v := math.Float64frombits(bits.ReverseBytes64(f.number(math.MaxUint64)))
	if !(math.Abs(v) <= math.MaxFloat64) {
		f.failed, v = true, 0
	}
	return v
}

func (f *payloadReader) vec() motion.Vec { return motion.V(f.float(), f.float()) }
