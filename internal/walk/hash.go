package walk

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/evenstep/evenstep/internal/mix"
)

// FieldHasher hashes a state field by field. A field is a path with its indices and map
// keys collapsed, such as things[*].pos.X, len(things) or stack[*].(main.run).score. The
// zero value is ready, and it does not allocate once it has met every field.
//
// Each value has a position, which is a hash of the way to it. A field's sum adds up a
// hash of each of its values with that value's position, so the order of the walk, and
// with it the order of a map, does not matter.
type FieldHasher struct {
	// IgnoreAliases gives the sums that recordings in format 2 hold. Those do not see where a
	// pointer points into other memory, or that slices share an array.
	IgnoreAliases bool

	fieldTable
	reader
	objectTable
	sliceTable
}

var hashers sync.Pool //nolint:gochecknoglobals // Only working memory. Hash has no value to keep it in.

// Hash returns one hash of the state that root, a pointer, leads to. Unlike the sums of a
// [FieldHasher], it covers the names of the types that interfaces hold.
func Hash(root any) (uint64, error) {
	h, ok := hashers.Get().(*FieldHasher)
	if !ok {
		h = &FieldHasher{fieldTable: fieldTable{merged: true, sums: []uint64{0}}}
	}
	err := h.Update(root)
	sum := h.sums[0]
	hashers.Put(h)
	if err != nil {
		return 0, err
	}
	return mix.Words(0, sum), nil
}

// Update hashes the state that root, a pointer, leads to.
func (h *FieldHasher) Update(root any) error {
	t, p, err := rootOf(root)
	if err != nil {
		return err
	}
	clear(h.sums)
	h.walkObjects(object{address: p, typ: t, node: h.rootNode(t), field: noField})
	return nil
}

// Len returns the number of fields met so far. They are numbered in order of first
// sight, which in a map may differ between runs, and none is ever forgotten.
func (h *FieldHasher) Len() int { return len(h.names) }

// Name returns the path of field i. No two fields have the same.
func (h *FieldHasher) Name(i int) string { return h.names[i] }

// Sum returns the hash of the values that field i had in the latest Update, or 0 if it had none.
func (h *FieldHasher) Sum(i int) uint64 { return h.sums[i] }

// hashRow hashes values that lie end to end. It takes a few at a time, leaf by leaf, so
// that the inner loops do one thing and their memory stays in the CPU's cache.
func (h *FieldHasher) hashRow(n *node, start unsafe.Pointer, count int, position uint64) {
	var positions [32]uint64
	for first := 0; first < count && n.typ.leaves != nil; first += len(positions) {
		batch := positions[:min(len(positions), count-first)]
		for i := range batch {
			batch[i] = mix.Words(position, uint64(first+i))
		}
		h.hashBatch(n, n.typ.index(start, first), batch)
	}
}

func (h *FieldHasher) hashValue(n *node, p unsafe.Pointer, position uint64) {
	h.hashBatch(n, p, []uint64{position})
}

func (h *FieldHasher) hashBatch(n *node, start unsafe.Pointer, positions []uint64) {
	for i := range n.typ.leaves {
		l, b := &n.typ.leaves[i], &n.branches[i]
		column := column{unsafe.Add(start, l.offset), n.typ.Size, l.salt}
		if l.typ.isScalar() {
			h.sums[b.field] += column.sum(l.typ, positions)
			continue
		}
		for j, position := range positions {
			p := column.at(j)
			if l.typ.Kind != Pointer || pointerAt(p) != nil {
				h.hashBranch(b, p, position+l.salt)
			} else if !l.optional {
				h.add(b.field, position+l.salt, 0)
			}
		}
	}
}

func (h *FieldHasher) add(field int, position, word uint64) { h.sums[field] += term(position, word) }

// hashBranch hashes a leaf that leads to more values.
func (h *FieldHasher) hashBranch(b *branch, p unsafe.Pointer, position uint64) {
	switch t := b.typ; t.Kind {
	case Array:
		h.hashRow(h.child(b, "[*]", t.Elem()), p, t.Len, position)
	case Slice:
		h.hashSlice(b, (*sliceHeader)(p), position)
	case Struct:
		h.hashView(b, p, mix.Words(position, 0))
	case Interface:
		h.hashInterface(b, p, position)
	case Pointer:
		h.hashPointer(b, pointerAt(p), position)
	case Map, SyncMap:
		h.hashMap(b, mapAt(t, p), position)
	}
}

func (h *FieldHasher) hashView(b *branch, p unsafe.Pointer, position uint64) {
	if b.typ.lent != nil && !h.inEntry {
		h.lenders = append(h.lenders, lender{b.typ, p, position})
	}
	if h.merged && b.typ.summary != nil {
		if summary := reflect.ValueOf(b.typ.summary(p)); summary.IsValid() {
			h.hashValue(h.rootNode(TypeOf(summary.Type().Elem())), summary.UnsafePointer(), position)
			return
		}
	}
	viewType, view := b.typ.View(p)
	h.hashValue(h.child(b, "", viewType), view, position)
}

func (h *FieldHasher) hashInterface(b *branch, p unsafe.Pointer, position uint64) {
	held, value := h.dynamic(b.typ, p)
	if held == nil {
		h.add(b.field, position, 0)
		return
	}
	h.add(b.field, position, 1)
	if held.Kind == Handle {
		return
	}
	c := h.caseOf(b, held)
	position = mix.Words(position, 0)
	if h.merged {
		position = mix.Words(position, held.nameHash)
	}
	h.add(c.field, position, 1)
	h.hashValue(c.node, value, mix.Words(position, 0))
}

// column is one leaf of each value in a row.
type column struct {
	first  unsafe.Pointer
	stride uintptr
	salt   uint64
}

func (c column) at(i int) unsafe.Pointer { return unsafe.Add(c.first, uintptr(i)*c.stride) }

// sum hashes a column of scalars. Zeros are common, so only their number is hashed. The
// common types have a loop of their own, for speed.
func (c column) sum(t *Type, positions []uint64) uint64 {
	sum := term(positions[0]-c.salt, uint64(len(positions)))
	switch {
	case t.Kind == Float && t.Size == 8:
		return sum + c.sumFloats(positions)
	case t.Kind <= Uint && t.Size == 8:
		return sum + sumIntegers[uint64](c, positions)
	case t.Kind == Int && t.Size == 4:
		return sum + sumIntegers[int32](c, positions)
	case t.Kind == Uint && t.Size == 4:
		return sum + sumIntegers[uint32](c, positions)
	case t.Size == 1:
		return sum + sumIntegers[uint8](c, positions)
	}
	for i, position := range positions {
		if word := ScalarBits(t, c.at(i)); word != 0 {
			sum += term(position+c.salt, word)
		}
	}
	return sum
}

func (c column) sumFloats(positions []uint64) (sum uint64) {
	for i, position := range positions {
		if p := c.at(i); *(*uint64)(p) != 0 {
			sum += term(position+c.salt, floatBits(*(*float64)(p)))
		}
	}
	return sum
}

func sumIntegers[T uint8 | int32 | uint32 | uint64](c column, positions []uint64) (sum uint64) {
	for i, position := range positions {
		if value := *(*T)(c.at(i)); value != 0 {
			sum += term(position+c.salt, uint64(value))
		}
	}
	return sum
}
