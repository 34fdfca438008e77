package world

import (
	"iter"
	"math/bits"
)

// bitset is a set of slots.
type bitset []uint64

func (b *bitset) add(i int32) {
	for int(i/64) >= len(*b) {
		*b = append(*b, 0)
	}
	(*b)[i/64] |= 1 << (i % 64)
}

func (b *bitset) has(i int32) bool { return int(i/64) < len(*b) && (*b)[i/64]&(1<<(i%64)) != 0 }

func (b *bitset) remove(i int32) {
	if int(i/64) < len(*b) {
		(*b)[i/64] &^= 1 << (i % 64)
	}
}

func (b *bitset) clear() { *b = (*b)[:0] }

// all yields the slots in rising order. The loop may remove the one that it is given.
func (b *bitset) all() iter.Seq[int32] { return b.except(new(bitset)) }

// except is all without the slots of another set.
func (b *bitset) except(other *bitset) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		words := *b
		for i := words.nextUsed(0); i < len(words); i = words.nextUsed(i + 1) {
			word := words[i]
			if i < len(*other) {
				word &^= (*other)[i]
			}
			for ; word != 0; word &= word - 1 {
				if !yield(int32(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// nextUsed returns the index of the first word that is not 0, from an index on, or else the length.
func (b *bitset) nextUsed(i int) int {
	const run = 32 // words that are passed over at once if all are empty
	words := *b
	for i < len(words) && words[i] == 0 {
		if i%run == 0 && i+run <= len(words) && *(*[run]uint64)(words[i:]) == [run]uint64{} {
			i += run
		} else {
			i++
		}
	}
	return i
}
