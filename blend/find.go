package blend

import (
	"reflect"
	"sync/atomic"
	"unsafe"

	"github.com/evenstep/evenstep/internal/walk"
)

// finder walks the state in each tick. It finds the objects that have tags, and pairs each
// with itself in the tick before.
type finder struct {
	planner   *planner
	heldTypes map[unsafe.Pointer]*heldType // by the first word of an interface
	byID      index

	tick    int
	visited int // values looked at in this tick
	found   int // those of them that have numbers
	reboxed int // interfaces that were given a copy of their value

	depth    int // of slices within slices
	openRows map[openRow]bool

	mapsWithNumbers []*trackedMap
}

// owner is the object that a link is part of.
type owner struct {
	index, previous int
	readOnly        bool // it is a map's key, or a value in an interface
}

func (f *finder) find(root *plan, game unsafe.Pointer) {
	f.tick++
	f.visited, f.found, f.reboxed = 0, 0, 0
	f.mapsWithNumbers = emptied(f.mapsWithNumbers)
	for _, p := range f.planner.all {
		p.beginTick()
	}
	f.pointer(root, game)
	for _, p := range f.planner.all {
		for _, l := range p.links {
			l.forgetMapsBefore(f.tick)
		}
	}
}

// pointer visits an object that is known by its address.
func (f *finder) pointer(p *plan, object unsafe.Pointer) {
	if object == nil {
		return
	}
	if previous, first := p.meet(object); first {
		f.value(p, object, previous, false)
	}
}

// value visits one object, which had the index previous unless its id has changed.
// It returns the object's index.
func (f *finder) value(p *plan, object unsafe.Pointer, previous int, readOnly bool) int {
	if p.id != nil {
		id := readID(p.id, object)
		p.now.ids = append(p.now.ids, id)
		if previous != none && p.before.ids[previous] != id {
			previous = none
		}
	}
	i := p.add(object, previous)
	f.count(p, 1)
	if p.links != nil {
		f.follow(p, object, owner{i, previous, readOnly})
	}
	return i
}

func (f *finder) count(p *plan, objects int) {
	f.visited += objects
	if p.columns != nil {
		f.found += objects
	}
}

func (f *finder) follow(p *plan, object unsafe.Pointer, o owner) {
	for _, l := range p.links {
		at := unsafe.Add(object, l.offset)
		switch l.typ.Kind {
		case walk.Pointer:
			f.pointer(l.elem, atomic.LoadPointer((*unsafe.Pointer)(at))) // it may be an atomic.Pointer
		case walk.Slice:
			f.slice(l, (*sliceHeader)(at), o)
		case walk.Array:
			f.row(l, row{sliceHeader: sliceHeader{at, l.typ.Len}}, o)
		case walk.Map:
			f.mapAt(l, at)
		case walk.Interface:
			f.interfaceAt(l, (*interfaceHeader)(at), o)
		}
	}
}

type interfaceHeader struct{ typ, data unsafe.Pointer }

// heldType is a type that an interface has held.
type heldType struct {
	word      unsafe.Pointer // the interface's first word
	plan      *plan          // of the value, or of what a pointer points to; nil if that has no tags
	needsCopy bool           // the value itself has numbers
}

// box is a value in an interface, which is known by where the interface is.
type box struct {
	plan  *plan
	index int
	copy  unsafe.Pointer
}

// held returns what is in the interface, which must not be nil.
func (f *finder) held(l *link, header *interfaceHeader) *heldType {
	if l.lastHeld != nil && l.lastHeld.word == header.typ {
		return l.lastHeld
	}
	l.lastHeld = f.heldTypes[header.typ]
	if l.lastHeld == nil {
		l.lastHeld = f.describeHeld(reflect.NewAt(l.typ.Go, unsafe.Pointer(header)).Elem().Elem().Type())
		l.lastHeld.word = header.typ
		f.heldTypes[header.typ] = l.lastHeld
	}
	return l.lastHeld
}

func (f *finder) describeHeld(goType reflect.Type) *heldType {
	t := walk.TypeOf(goType)
	if goType.Kind() == reflect.Pointer && t.Kind == walk.Pointer {
		return &heldType{plan: f.planner.planFor(planKey{typ: t.Elem(), byAddress: true})}
	}
	p := f.planner.planFor(planKey{typ: t})
	return &heldType{plan: p, needsCopy: p != nil && p.holdsNumbers()}
}

// holdsNumbers reports whether there are tagged numbers in the value's own memory.
func (p *plan) holdsNumbers() bool {
	for _, l := range p.links {
		if l.typ.Kind == walk.Array && l.elem.holdsNumbers() {
			return true
		}
	}
	return p.columns != nil
}

func (f *finder) interfaceAt(l *link, header *interfaceHeader, o owner) {
	if header.typ == nil {
		return
	}
	held := f.held(l, header)
	if held.plan == nil || held.needsCopy && o.readOnly {
		return
	}
	if held.plan.byAddress {
		f.pointer(held.plan, header.data)
		return
	}
	old := l.boxesBefore[o.previous]
	if old.plan != held.plan {
		old = box{index: none}
	}
	// The value may be shared, or in read-only memory. An equal copy can be blended in place.
	if held.needsCopy && header.data != old.copy {
		fresh := reflect.New(held.plan.typ.Go)
		fresh.Elem().Set(reflect.NewAt(held.plan.typ.Go, header.data).Elem())
		header.data = fresh.UnsafePointer()
		f.reboxed++
	}
	object := header.data
	if held.plan.typ.Unboxed {
		object = unsafe.Pointer(&header.data)
	}
	l.boxes[o.index] = box{held.plan, f.value(held.plan, object, old.index, !held.needsCopy), header.data}
}
