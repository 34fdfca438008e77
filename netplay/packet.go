package netplay

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// A packet is a kind, a body and a checksum. The checksum starts from the key of the
// connection, so a packet of another match or of an earlier connection fails it as a damaged
// one does. It guards against accidents; a transport guards against attacks.
const (
	kindHello   byte = iota + 1 // a greeting from a guest
	kindAnswer                  // a greeting from the host
	kindStatus                  // a status, then a block for each player
	kindRequest                 // asks for parts of a document
	kindPart                    // a part of a document
	kindDesync                  // a DesyncError

	checksumSize        = 4
	greetingKey  uint32 = 0x45764e70
	maxNumber           = 1 << 48 // no sum of a packet's numbers overflows
)

func seal(packet []byte, key uint32) []byte {
	return binary.LittleEndian.AppendUint32(packet, crc32.Update(key, crc32.IEEETable, packet))
}

// unseal returns the body of a packet, if it is whole and was sealed with key.
func unseal(packet []byte, key uint32) (body []byte, ok bool) {
	end := len(packet) - checksumSize
	if end < 1 || len(packet) > MaxPacket {
		return nil, false
	}
	return packet[1:end], crc32.Update(key, crc32.IEEETable, packet[:end]) == binary.LittleEndian.Uint32(packet[end:])
}

func appendNumbers(packet []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		packet = binary.AppendUvarint(packet, uint64(n))
	}
	return packet
}

// reader reads a packet's body. After a failure, it returns only zeros.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) fail() { *r = reader{failed: true} }

// done reports whether the body was valid, and has been read to its end.
func (r *reader) done() bool { return !r.failed && len(r.rest) == 0 }

func (r *reader) number() int64 { return r.upTo(maxNumber) }

func (r *reader) upTo(limit int64) int64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > uint64(limit) {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return int64(n)
}

func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.fail()
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

// stage is how far a peer has come. It never goes back.
type stage int64

const (
	connecting stage = iota
	started          // OnStart has been called
	playing
)

const (
	maxHeld          = 127 // ms
	positionsPerTick = 8
)

// status is what a peer says of itself in every packet of input.
type status struct {
	stamp int64 // the sender's time in ms, which rises with each packet
	echo  int64 // the latest stamp that the sender has received
	held  int64 // ms since it received that, up to maxHeld

	stage    stage
	leaving  bool
	position int64             // in ticks times positionsPerTick
	have     [MaxPlayers]int64 // ticks of final input

	// From the host:
	present, left int64 // a bit for each player
	ownFrom       int64 // from this tick on, the guest's final input is what the guest sent

	// From a guest:
	checkpoint int64 // the number of its latest confirmed checkpoint, or -1
	hash       uint32
}

// known returns the number of ticks in which the sender has every input.
func (s *status) known(players int) int64 { return slices.Min(s.have[:players]) }

func (s *status) appendTo(packet []byte, players int, fromHost bool) []byte {
	flags := int64(s.stage) << 1
	if s.leaving {
		flags |= 1
	}
	packet = appendNumbers(packet, s.stamp, s.echo, s.held, flags, s.position)
	for _, have := range s.have[:players] {
		packet = appendTick(packet, have, s.position)
	}
	if fromHost {
		return appendNumbers(packet, s.left<<MaxPlayers|s.present, s.ownFrom)
	}
	return binary.LittleEndian.AppendUint32(appendNumbers(packet, s.checkpoint+1), s.hash)
}

func (r *reader) status(players int, fromHost bool) status {
	s := status{stamp: r.number(), echo: r.number(), held: r.upTo(maxHeld)}
	flags := r.upTo(int64(playing)<<1 | 1)
	s.stage = stage(flags >> 1)
	s.leaving = flags&1 != 0
	s.position = r.number()
	for player := range players {
		s.have[player] = r.tick(s.position)
	}
	if fromHost {
		seats := r.upTo(1<<(2*MaxPlayers) - 1)
		s.left = seats >> MaxPlayers
		s.present = seats & (1<<MaxPlayers - 1)
		s.ownFrom = r.number()
		return s
	}
	s.checkpoint = r.number() - 1
	var hash [4]byte
	copy(hash[:], r.take(len(hash)))
	s.hash = binary.LittleEndian.Uint32(hash[:])
	return s
}

// appendTick writes a tick as its distance from the sender's position, which is usually one byte.
func appendTick(packet []byte, tick, position int64) []byte {
	return binary.AppendVarint(packet, tick-position/positionsPerTick)
}

func (r *reader) tick(position int64) int64 {
	distance, size := binary.Varint(r.rest)
	tick := position/positionsPerTick + distance
	if size <= 0 || tick < 0 || tick > maxNumber {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return tick
}
