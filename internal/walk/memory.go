package walk

import (
	"bytes"
	"reflect"
	"sync"
	"unsafe"
)

// This file reads interfaces, slices and maps from their addresses, with no allocation.

type interfaceHeader struct{ typ, data unsafe.Pointer }

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

func pointerAt(p unsafe.Pointer) unsafe.Pointer { return *(*unsafe.Pointer)(p) }

func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }

// SameBytes reports whether two variables hold the same bytes. For a large struct it is
// several times quicker than ==, but it may tell equal values apart.
func SameBytes[T any](a, b *T) bool {
	size := unsafe.Sizeof(*a)
	return bytes.Equal(bytesAt(unsafe.Pointer(a), size), bytesAt(unsafe.Pointer(b), size))
}

// reader holds the caches for reading. The zero value is ready.
type reader struct {
	dynamicTypes map[unsafe.Pointer]*Type // by the first word of an interface
	buffers      map[*Type]*mapBuffer
}

// dynamic returns the type and the address of what the interface at p holds, or nil.
// The value must not be written: it may be in read-only memory.
func (r *reader) dynamic(t *Type, p unsafe.Pointer) (*Type, unsafe.Pointer) {
	header := (*interfaceHeader)(p)
	if header.typ == nil {
		return nil, nil
	}
	held := r.dynamicTypes[header.typ]
	if held == nil {
		if r.dynamicTypes == nil {
			r.dynamicTypes = map[unsafe.Pointer]*Type{}
		}
		held = TypeOf(t.At(p).Elem().Type())
		r.dynamicTypes[header.typ] = held
	}
	if held.Unboxed {
		return held, unsafe.Pointer(&header.data)
	}
	return held, header.data
}

// mapAt returns what names the Map or the SyncMap at p. It is nil for a nil map.
func mapAt(t *Type, p unsafe.Pointer) unsafe.Pointer {
	if t.Kind == SyncMap {
		return p
	}
	return pointerAt(p)
}

// mapBuffer reads and writes the maps of one type, an entry at a time. Its methods take
// a result of mapAt.
type mapBuffer struct {
	typ        *Type
	holder     reflect.Value // a variable of the map's type
	key, value reflect.Value // the entry's two fields
	entry      span          // the whole entry

	entryAt, keyAt, valueAt unsafe.Pointer
}

func (r *reader) buffer(t *Type) *mapBuffer {
	if b := r.buffers[t]; b != nil {
		return b
	}
	entryType := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: t.Key().Go}, {Name: "Value", Type: t.Elem().Go}})
	entry := reflect.New(entryType).Elem()
	b := &mapBuffer{typ: t, holder: reflect.New(t.Go).Elem(), key: entry.Field(0), value: entry.Field(1), entry: opaqueSpan(entryType)}
	b.entryAt = entry.Addr().UnsafePointer()
	b.keyAt = b.key.Addr().UnsafePointer()
	b.valueAt = b.value.Addr().UnsafePointer()
	if r.buffers == nil {
		r.buffers = map[*Type]*mapBuffer{}
	}
	r.buffers[t] = b
	return b
}

// open returns a Map as a value, which is valid until the next call.
func (b *mapBuffer) open(m unsafe.Pointer) reflect.Value {
	*(*unsafe.Pointer)(b.holder.Addr().UnsafePointer()) = m
	return b.holder
}

// each loads each entry into the buffer, in no fixed order, and calls visit.
func (b *mapBuffer) each(m unsafe.Pointer, visit func()) {
	if b.typ.Kind == SyncMap {
		(*sync.Map)(m).Range(func(key, value any) bool {
			*(*any)(b.keyAt), *(*any)(b.valueAt) = key, value
			visit()
			return true
		})
		return
	}
	// Converting copies the map out of the holder, which visit may use for another.
	var entries reflect.MapIter
	entries.Reset(reflect.ValueOf(b.open(m).Interface()))
	for entries.Next() {
		b.key.SetIterKey(&entries)
		b.value.SetIterValue(&entries)
		visit()
	}
}

func (b *mapBuffer) isEmpty(m unsafe.Pointer) bool { return b.open(m).Len() == 0 }

func (b *mapBuffer) clear(m unsafe.Pointer) {
	if b.typ.Kind == SyncMap {
		(*sync.Map)(m).Clear()
		return
	}
	b.open(m).Clear()
}

// store puts the buffer's entry in the map.
func (b *mapBuffer) store(m unsafe.Pointer) {
	if b.typ.Kind == SyncMap {
		(*sync.Map)(m).Store(*(*any)(b.keyAt), *(*any)(b.valueAt))
		return
	}
	b.open(m).SetMapIndex(b.key, b.value)
}
