package walk

import (
	"slices"
	"unsafe"

	"github.com/evenstep/evenstep/internal/mix"
)

// objectTable holds what pointers and maps refer to, so that each is hashed once.
//
// The walk is breadth first. An object takes the least position among the references that
// reach it in the first round, and each reference is hashed as that position. So the hash
// sees which references share an object, but not addresses or the order of a map.
type objectTable struct {
	objects    []object
	settled    int         // how many objects, from the first, have their final position
	references []reference // of this round
	postponed  []object    // maps whose keys hold pointers
	visited    visited     // the indexes of objects, plus 1
	constants  visited     // the indexes of digests, plus 1
	inEntry    bool        // the value being hashed is a copy of a map's entry, and does not last
	digests    []uint64
}

type object struct {
	address  unsafe.Pointer
	typ      *Type
	position uint64
	node     *node   // nil for a map
	branch   *branch // for a map: the one that leads to it
	field    int     // of the reference that gave it its position
}

const noField = -1 // of the root

// precedes reports whether o is a better way to the same object than other.
func (o *object) precedes(other *object) bool {
	if o.position != other.position {
		return o.position < other.position
	}
	return o.path() < other.path()
}

func (o *object) path() string {
	if o.node == nil {
		return o.branch.owner.path
	}
	return o.node.path
}

type reference struct {
	field, object int
	position      uint64
}

func (h *FieldHasher) walkObjects(root object) {
	h.visited.reset()
	h.constants.reset()
	h.digests = h.digests[:0]
	root.position = mix.Words(0, 0)
	h.objects = append(h.objects[:0], root)
	*h.visited.add(uintptr(root.address), root.typ) = 1
	h.settled = 0
	for h.settled < len(h.objects) || len(h.postponed) > 0 {
		if h.settled < len(h.objects) {
			h.hashNewObjects()
		} else {
			h.hashPostponed()
		}
		h.hashNewRows()
		for _, r := range h.references {
			h.add(r.field, r.position, h.objects[r.object].position)
		}
		h.references = h.references[:0]
	}
	if !h.IgnoreAliases {
		h.hashAliases()
	}
	h.forgetRows()
	clear(h.objects)
}

func (h *FieldHasher) hashNewObjects() {
	round := h.objects[h.settled:]
	h.settled = len(h.objects)
	for _, o := range round {
		switch {
		case o.node != nil:
			h.hashValue(o.node, o.address, o.position)
		case o.typ.Key().layout.leadsOn:
			h.postponed = append(h.postponed, o) // until its keys' objects have positions
		default:
			h.hashEntries(o)
		}
	}
}

func (h *FieldHasher) hashPostponed() {
	for _, o := range h.postponed {
		h.hashEntries(o)
	}
	clear(h.postponed)
	h.postponed = h.postponed[:0]
}

func (h *FieldHasher) refer(field int, position uint64, o object) {
	o.position = mix.Words(position, 0)
	o.field = field
	number := h.visited.add(o.key(), o.typ)
	if *number == 0 {
		h.objects = append(h.objects, o)
		*number = len(h.objects)
	} else if known := &h.objects[*number-1]; *number > h.settled && o.precedes(known) {
		*known = o
	}
	h.references = append(h.references, reference{field, *number - 1, position})
}

// key tells a sync.Map's entries from the variable that has the same address and type.
func (o *object) key() uintptr {
	if o.node == nil {
		return uintptr(o.address) + 1
	}
	return uintptr(o.address)
}

func (h *FieldHasher) hashPointer(b *branch, target unsafe.Pointer, position uint64) {
	switch elem := b.typ.Elem(); {
	case elem.Size == 0 || elem.Kind == Handle || b.opaque: // pointers to nothing may or may not be equal
		h.add(b.field, position, 1)
	case elem.Kind == Location:
		h.add(b.field, position, ScalarBits(elem, target))
	case elem.constant:
		number := h.constants.add(uintptr(target), elem)
		if *number == 0 {
			h.digests = append(h.digests, h.digest(elem, target, false))
			*number = len(h.digests)
		}
		h.add(b.field, position, h.digests[*number-1])
	default:
		h.refer(b.field, position, object{address: target, typ: elem, node: h.child(b, "", elem)})
	}
}

func (h *FieldHasher) hashMap(b *branch, m unsafe.Pointer, position uint64) {
	if m == nil || b.typ.Kind == Map && h.buffer(b.typ).isEmpty(m) {
		h.add(b.field, position, 0)
		return
	}
	h.refer(b.field, position, object{address: m, typ: b.typ, branch: b})
}

func (h *FieldHasher) hashEntries(o object) {
	b, buffer := o.branch, h.buffer(o.typ)
	key, elem := o.typ.Key(), o.typ.Elem()
	named := b.named && !h.merged
	if named && len(b.byName) < maxNames {
		h.nameKeys(b, buffer, o.address)
	}
	count := uint64(0)
	h.inEntry = true
	buffer.each(o.address, func() {
		count++
		position := mix.Words(o.position, h.digest(key, buffer.keyAt, true))
		h.hashValue(h.keyNode(b), buffer.keyAt, mix.Words(position, 0))
		var n *node
		if named {
			n = b.byName[*(*string)(buffer.keyAt)]
		}
		if n == nil {
			n = h.child(b, "[*]", elem)
		}
		h.hashValue(n, buffer.valueAt, mix.Words(position, 1))
	})
	h.inEntry = false
	h.add(b.field, o.position, count)
}

// nameKeys offers a map's new keys in sorted order, so that every run names the same ones.
func (h *FieldHasher) nameKeys(b *branch, buffer *mapBuffer, m unsafe.Pointer) {
	var names []string
	buffer.each(m, func() {
		if name := *(*string)(buffer.keyAt); b.byName[name] == nil {
			names = append(names, name)
		}
	})
	slices.Sort(names)
	h.addNames(b, names)
}

// digest returns a shallow hash of a map's key or a constant. If deep is set, a pointer
// counts as its object's position or, if it has none yet, as that object's own digest.
func (h *FieldHasher) digest(t *Type, p unsafe.Pointer, deep bool) (sum uint64) {
	for i := range t.leaves {
		l := &t.leaves[i]
		sum = mix.Words(sum, h.digestLeaf(l.typ, unsafe.Add(p, l.offset), deep))
	}
	return sum
}

func (h *FieldHasher) digestLeaf(t *Type, p unsafe.Pointer, deep bool) (sum uint64) {
	switch {
	case t.isScalar():
		return ScalarBits(t, p)
	case t.Kind == Array:
		return h.digestRow(t.Elem(), p, t.Len, deep)
	case t.Kind == Slice && !t.Elem().layout.leadsOn:
		slice := (*sliceHeader)(p)
		return h.digestRow(t.Elem(), slice.data, slice.len, deep)
	case t.Kind == Interface && deep:
		if held, value := h.dynamic(t, p); held != nil {
			return h.digest(held, value, deep)
		}
	case t.Kind == Pointer && deep && pointerAt(p) != nil && t.Elem().Size > 0:
		target := pointerAt(p)
		if number := h.visited.find(uintptr(target), t.Elem()); number > 0 && number <= h.settled {
			return h.objects[number-1].position
		}
		return h.digest(t.Elem(), target, false)
	}
	return 0
}

func (h *FieldHasher) digestRow(t *Type, start unsafe.Pointer, count int, deep bool) (sum uint64) {
	for i := range count {
		sum = mix.Words(sum, h.digest(t, t.index(start, i), deep))
	}
	return sum
}
