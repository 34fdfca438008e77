package rewind

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"

	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/world"
)

// Baseline is a game's variables as a pause began. It finds those that the pause's menu has set.
type Baseline struct {
	Ignores func(reflect.Type) bool // tells the types that are not looked into

	variables []Edit // each with its value after the latest tick
	hashed    []hashed
	seen      map[visit]bool `evenstep:"-"`
}

// Edit is a variable that a menu has set.
type Edit struct{ variable, old, new any } // pointers, which a snapshot follows as it cannot a reflect.Value

// hashed is a part of the game whose changes can be noticed, but cannot be made again.
type hashed struct {
	pointer any
	sum     uint64
}

type visit struct {
	address unsafe.Pointer
	typ     *walk.Type
}

// Add notes all that a pointer leads to.
func (b *Baseline) Add(pointer any) { b.follow(reflect.ValueOf(pointer)) }

func (b *Baseline) follow(pointer reflect.Value) {
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() || walk.TypeOf(pointer.Type()).Kind == walk.Handle {
		return
	}
	key := visit{pointer.UnsafePointer(), walk.TypeOf(pointer.Type().Elem())}
	if b.seen == nil {
		b.seen = map[visit]bool{}
	}
	if !b.seen[key] {
		b.seen[key] = true
		b.add(key.typ, key.address)
	}
}

func (b *Baseline) add(t *walk.Type, address unsafe.Pointer) {
	const longest = 1024 // a longer list is not a setting
	v := reflect.NewAt(t.Go, address).Elem()
	switch {
	case b.Ignores(t.Go), t.Kind == walk.Handle && v.Kind() == reflect.Struct:
	case t.Go == reflect.TypeFor[world.World](), t.Kind == walk.SyncMap, t.Kind == walk.Array && t.Len > longest:
		b.hash(v)
	case t.Kind == walk.Struct:
		for _, field := range t.Fields {
			if !field.Skipped {
				b.add(field.Type, unsafe.Add(address, field.Offset))
			}
		}
	case t.Kind == walk.Array:
		b.addItems(t, v)
	default:
		old := copyOf(v)
		b.variables = append(b.variables, Edit{variable: v.Addr().Interface(), old: old, new: copyOf(v)})
		switch {
		case t.Kind == walk.Map, t.Kind == walk.Slice && v.Len() > longest:
			b.hash(at(old))
		case t.Kind == walk.Slice:
			b.addItems(t, v)
		case t.Kind == walk.Interface:
			b.follow(v.Elem())
		default:
			b.follow(v)
		}
	}
}

func (b *Baseline) addItems(t *walk.Type, list reflect.Value) {
	for i := range list.Len() {
		b.follow(reflect.NewAt(t.Elem().Go, list.Index(i).Addr().UnsafePointer()))
	}
}

func (b *Baseline) hash(v reflect.Value) {
	pointer := v.Addr().Interface()
	sum, _ := walk.Hash(pointer) // it fails only for what is not a pointer
	b.hashed = append(b.hashed, hashed{pointer, sum})
}

// AfterTick notes the values that a tick of the pause has left.
func (b *Baseline) AfterTick() {
	for _, e := range b.variables {
		at(e.new).Set(at(e.variable))
	}
}

// BeforeTick forgets the variables that have changed since AfterTick. They depend on the frame
// rate, and how far a rewind goes must not.
func (b *Baseline) BeforeTick() {
	b.variables = slices.DeleteFunc(b.variables, func(e Edit) bool { return !same(e.variable, e.new) })
}

// Edits returns the variables that have changed. It reports false if something else has too,
// such as a world, a map's entries or the length of a slice.
func (b *Baseline) Edits() (edits []Edit, complete bool) {
	if slices.ContainsFunc(b.hashed, hashed.hasChanged) {
		return nil, false
	}
	for _, e := range b.variables {
		if same(e.variable, e.old) {
			continue
		}
		if old := at(e.old); old.Kind() == reflect.Slice && old.Pointer() == at(e.variable).Pointer() {
			return nil, false // a restore would write over the items that were appended
		}
		edits = append(edits, e)
	}
	return edits, true
}

func (h hashed) hasChanged() bool {
	sum, _ := walk.Hash(h.pointer)
	return sum != h.sum
}

// Redo makes edits again, in a game that has gone back to before them. It reports false if the
// ticks that were undone had changed one of the variables too; all are set even then.
func Redo(edits []Edit) (fits bool) {
	fits = true
	for _, e := range edits {
		fits = fits && (same(e.variable, e.old) || same(e.variable, e.new))
		at(e.variable).Set(at(e.new))
	}
	return fits
}

func at(pointer any) reflect.Value { return reflect.ValueOf(pointer).Elem() }

// copyOf returns a pointer to a copy.
func copyOf(v reflect.Value) any {
	c := reflect.New(v.Type())
	c.Elem().Set(v)
	return c.Interface()
}

// same compares two variables of one type, and not what they point to.
func same(first, second any) bool {
	a, b := at(first), at(second)
	if a.Kind() == reflect.String {
		return a.String() == b.String()
	}
	memory := func(v reflect.Value) []byte { return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size()) }
	return bytes.Equal(memory(a), memory(b))
}
