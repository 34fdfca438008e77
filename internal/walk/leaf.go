package walk

import (
	"math"
	"math/bits"
	"time"
	"unsafe"

	"github.com/evenstep/evenstep/internal/mix"
)

// leaf is a compared part of a value, found by going through nested structs. It is a
// struct itself only if that has a view.
type leaf struct {
	path     string // from the value, such as ".pos.X"
	salt     uint64 // the hash of path
	offset   uintptr
	typ      *Type
	named    bool // see Tag.Named
	optional bool // see Tag.Optional
}

func leavesOf(t *Type) []leaf {
	if t.Kind == Handle {
		return nil
	}
	if t.Kind != Struct || t.HasView() {
		return []leaf{{salt: hashString(""), typ: t}}
	}
	var leaves []leaf
	for _, field := range t.Fields {
		if field.Uncompared {
			continue
		}
		for _, inner := range field.Type.leaves {
			path := field.label() + inner.path
			leaves = append(leaves, leaf{
				path: path, salt: hashString(path), offset: field.Offset + inner.offset, typ: inner.typ,
				named: inner.named || field.Named, optional: inner.optional || field.Optional,
			})
		}
	}
	return leaves
}

// isScalar reports whether a value of type t leads to no others.
func (t *Type) isScalar() bool {
	return t.Kind >= Bool && t.Kind <= String || t.Kind == Time || t.Kind == Location
}

// ScalarBits returns a scalar as 64 bits that are the same on every CPU.
func ScalarBits(t *Type, p unsafe.Pointer) uint64 {
	switch t.Kind {
	case Float:
		if t.Size == 4 {
			return floatBits(float64(*(*float32)(p)))
		}
		return floatBits(*(*float64)(p))
	case String:
		return hashString(*(*string)(p))
	case Time:
		moment := (*time.Time)(p)
		return mix.Words(mix.Words(0, uint64(moment.Unix())), uint64(moment.Nanosecond()))
	case Location:
		return hashString((*time.Location)(p).String())
	}
	switch {
	case t.Size == 1:
		return uint64(*(*uint8)(p))
	case t.Size == 2:
		return uint64(*(*uint16)(p))
	case t.Size == 8:
		return *(*uint64)(p)
	case t.Kind == Int: // which may have 64 bits on another CPU
		return uint64(*(*int32)(p))
	}
	return uint64(*(*uint32)(p))
}

func floatBits(x float64) uint64 {
	const nan = 0x7ff8_0000_0000_0001 // CPUs differ in which NaN they make
	if math.IsNaN(x) {
		return nan
	}
	return math.Float64bits(x)
}

func hashString(s string) uint64 {
	hash := uint64(len(s))
	for ; len(s) >= 8; s = s[8:] {
		hash = mix.Words(hash, uint64(s[0])|uint64(s[1])<<8|uint64(s[2])<<16|uint64(s[3])<<24|
			uint64(s[4])<<32|uint64(s[5])<<40|uint64(s[6])<<48|uint64(s[7])<<56)
	}
	if s == "" {
		return hash
	}
	var rest uint64
	for i := range len(s) {
		rest = rest<<8 | uint64(s[i])
	}
	return mix.Words(hash, rest)
}

// term is a quicker [mix.Words], for a position that is well mixed already.
func term(position, word uint64) uint64 {
	high, low := bits.Mul64(position^word, bits.RotateLeft64(position, 32)|1)
	return high ^ low
}
