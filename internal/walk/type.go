package walk

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"
	"unsafe"
)

// Kind is how a type is walked.
type Kind uint8

// The kinds of type.
const (
	Handle Kind = iota // something outside the game's state, which is never walked into
	Bool
	Int
	Uint
	Float
	String
	Struct // a complex number is one too
	Array
	Slice
	Map
	SyncMap
	Pointer // an atomic.Pointer is one too
	Interface
	Time
	Location
)

// Type describes a Go type. There is one for each, and it never changes.
type Type struct {
	Go     reflect.Type
	Kind   Kind
	Size   uintptr
	Fields []Field      // of a Struct, without the blank ones
	Len    int          // of an Array
	Elem   func() *Type // of an Array, a Slice or a Pointer, or a map's values
	Key    func() *Type // of a Map or a SyncMap

	// Unboxed is set if an interface holds the value itself, and not a pointer to it.
	Unboxed bool

	// Unchecked is set for a type of the library that may differ between frame rates, such
	// as a clock, and for a pointer to one. Package steptest passes it over.
	Unchecked bool

	hooks
	constant  bool   // see IsConstant
	smallData bool   // see isSmallData
	nameHash  uint64 // of Go.String()
	layout    layout // for copying
	leaves    []leaf // for hashing
}

// Field is a field of a struct.
type Field struct {
	Name   string
	Index  int // as reflect counts
	Offset uintptr
	Type   *Type
	Hidden bool // neither exported nor embedded
	Tag
}

// label returns what the field adds to a path.
func (f *Field) label() string {
	if f.Inline {
		return ""
	}
	return "." + f.Name
}

const wordSize = unsafe.Sizeof(uintptr(0))

var types sync.Map //nolint:gochecknoglobals // A cache of facts about types, which never change. snapshot.Hash has no value to keep it in.

// TypeOf returns the description of t. It is safe for concurrent use.
func TypeOf(t reflect.Type) *Type {
	known, ok := types.Load(t)
	if !ok {
		known, _ = types.LoadOrStore(t, describe(t))
	}
	return known.(*Type)
}

// later puts off describing a type, since a type may refer to itself.
func later(t reflect.Type) func() *Type {
	return sync.OnceValue(func() *Type { return TypeOf(t) })
}

func describe(goType reflect.Type) *Type {
	t := &Type{Go: goType, Kind: kindOf(goType), Size: goType.Size(), nameHash: hashString(goType.String())}
	t.Unchecked = isUnchecked(goType)
	switch t.Kind {
	case Struct:
		t.describeStruct()
	case Array:
		t.Elem, t.Len = later(goType.Elem()), goType.Len()
	case Slice:
		t.Elem = later(goType.Elem())
	case Map:
		t.Key, t.Elem = later(goType.Key()), later(goType.Elem())
	case SyncMap:
		t.Key, t.Elem = later(reflect.TypeFor[any]()), later(reflect.TypeFor[any]())
	case Pointer:
		t.Elem = later(pointee(goType))
	}
	if t.Size == wordSize && t.Kind != Interface {
		zero := reflect.Zero(goType).Interface()
		t.Unboxed = (*interfaceHeader)(unsafe.Pointer(&zero)).data == nil
	}
	t.layout = layoutOf(t)
	t.smallData = isSmallData(t)
	t.leaves = leavesOf(t)
	return t
}

func kindOf(t reflect.Type) Kind {
	if isHandle(t) {
		return Handle
	}
	switch t.Kind() {
	case reflect.Bool:
		return Bool
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return Int
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return Uint
	case reflect.Float32, reflect.Float64:
		return Float
	case reflect.String:
		return String
	case reflect.Array:
		return Array
	case reflect.Slice:
		return Slice
	case reflect.Map:
		return Map
	case reflect.Pointer:
		return Pointer
	case reflect.Interface:
		return Interface
	}
	switch {
	case t.ConvertibleTo(reflect.TypeFor[time.Time]()):
		return Time
	case t == reflect.TypeFor[time.Location]():
		return Location
	case t.ConvertibleTo(reflect.TypeFor[sync.Map]()):
		return SyncMap
	case t.PkgPath() == "sync/atomic" && strings.HasPrefix(t.Name(), "Pointer["):
		return Pointer
	}
	return Struct
}

// pointee returns what a pointer or an atomic.Pointer points to.
func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t.Field(0).Type.Elem().Elem() // the field is _ [0]*T
}

func (t *Type) describeStruct() {
	if t.Go.Kind() != reflect.Struct {
		part := TypeOf(reflect.TypeFor[float64]())
		if t.Go.Kind() == reflect.Complex64 {
			part = TypeOf(reflect.TypeFor[float32]())
		}
		t.Fields = []Field{{Name: "real", Type: part}, {Name: "imag", Index: 1, Offset: part.Size, Type: part}}
		return
	}
	t.hooks = hooksOf(t.Go)
	t.constant = hasMarker(t.Go, reflect.TypeFor[IsConstant]())
	for field := range t.Go.Fields() {
		if field.Name != "_" {
			hidden := !field.IsExported() && !field.Anonymous
			t.Fields = append(t.Fields, Field{field.Name, field.Index[0], field.Offset, TypeOf(field.Type), hidden, parseTag(field.Tag)})
		}
	}
}

// HasView reports whether the type is compared as a view; see [Viewer].
func (t *Type) HasView() bool { return t.view != nil }

// View returns the type and the address of the view of the value at p.
func (t *Type) View(p unsafe.Pointer) (*Type, unsafe.Pointer) {
	view := reflect.ValueOf(t.view(p))
	return TypeOf(view.Type().Elem()), view.UnsafePointer()
}

// At returns the value at p.
func (t *Type) At(p unsafe.Pointer) reflect.Value { return reflect.NewAt(t.Go, p).Elem() }

// index returns the address of the ith value in a row that begins at p.
func (t *Type) index(p unsafe.Pointer, i int) unsafe.Pointer { return unsafe.Add(p, uintptr(i)*t.Size) }

// rootOf returns what a game's pointer points to.
func rootOf(root any) (*Type, unsafe.Pointer, error) {
	v := reflect.ValueOf(root)
	if v.Kind() != reflect.Pointer {
		return nil, nil, fmt.Errorf("snapshot: the game is a %T; want a pointer", root)
	}
	if v.IsNil() {
		return nil, nil, errors.New("snapshot: the game is nil; want a pointer to its state")
	}
	t := TypeOf(v.Type().Elem())
	if t.Kind == Handle {
		return nil, nil, fmt.Errorf("snapshot: a %v holds no state that can be read", t.Go)
	}
	return t, v.UnsafePointer(), nil
}
