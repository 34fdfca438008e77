package blend

import "math/bits"

// none is the index of an object that is not there, such as a new one in the tick before.
const none = -1

// golden is 2^64 divided by the golden ratio, which spreads keys that are close together.
const golden = 0x9e3779b97f4a7c15

// index maps addresses or ids to positions in a list. It is a hash table with linear
// probing: to fill a Go map in each tick would take longer than all the rest of blending.
type index struct {
	slots []slot // a power of 2 of them, at most half in use
	shift int
}

type slot struct {
	key      uint64
	position int32
	used     bool
}

// reset empties the index, and makes room for count keys.
func (x *index) reset(count int) {
	size := bits.Len(uint(2 * count))
	x.slots = resized(x.slots, 1<<size)
	x.shift = 64 - size
	clear(x.slots)
}

// add gives a key its position. A key that is added twice has none.
func (x *index) add(key uint64, position int) {
	s := x.slot(key)
	if s.used {
		position = none
	}
	*s = slot{key, int32(position), true}
}

func (x *index) find(key uint64) int {
	if s := x.slot(key); s.used {
		return int(s.position)
	}
	return none
}

func (x *index) slot(key uint64) *slot {
	mask := uint64(len(x.slots) - 1)
	for i := key * golden >> x.shift; ; i++ {
		if s := &x.slots[i&mask]; !s.used || s.key == key {
			return s
		}
	}
}
