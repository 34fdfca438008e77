package walk

import (
	"reflect"
	"strings"
	"unsafe"
)

// Skipped is the fields that a game's own types tag `evenstep:"-"`, as a [Snapshot] met them.
// Restore leaves them alone. So whoever plays ticks a second time has to give them the values
// that they had the first time, and then put back those of the present.
type Skipped struct {
	// Opaque is set if a field is left out of the list: one that is large, holds a pointer or
	// lies in a map. A handle does not count.
	Opaque bool

	fields [][]byte // the memory of each
}

// Append appends the values that the fields have now.
func (s *Skipped) Append(values []byte) []byte {
	for _, field := range s.fields {
		values = append(values, field...)
	}
	return values
}

// Set gives the fields the values from an Append. It writes only those that differ.
func (s *Skipped) Set(values []byte) {
	for _, field := range s.fields {
		copyDiffering(field, values[:len(field)])
		values = values[len(field):]
	}
}

func (s *Skipped) reset() {
	clear(s.fields)
	*s = Skipped{fields: s.fields[:0]}
}

func (s *Skipped) addRow(t *Type, start unsafe.Pointer, count int) {
	for i := 0; i < count && t.layout.gameSkips; i++ {
		p := t.index(start, i)
		if t.Kind == Array {
			s.addRow(t.Elem(), p, t.Len)
		}
		for _, field := range t.Fields {
			at := unsafe.Add(p, field.Offset)
			switch {
			case !field.Skipped:
				s.addRow(field.Type, at, 1)
			case !t.layout.skipsOwn || field.Type.Kind == Handle || field.Type.Size == 0:
			case !field.Type.smallData:
				s.Opaque = true
			default:
				s.fields = append(s.fields, bytesAt(at, field.Type.Size))
			}
		}
	}
}

// isSmallData reports whether a value is no more than a few bytes, all of them state.
func isSmallData(t *Type) bool {
	const largest = 1024 // bytes
	return t.Size <= largest && !t.layout.hasGaps && appendPointers(nil, t.Go, 0) == nil
}

// isOfLibrary tells the library's types from a game's. What the library skips is settings and
// scratch, which no tick depends on.
func isOfLibrary(t reflect.Type) bool {
	module := strings.TrimSuffix(reflect.TypeFor[Type]().PkgPath(), "/internal/walk")
	path, ok := strings.CutPrefix(t.PkgPath()+"/", module+"/")
	return ok && !strings.HasPrefix(path, "examples/") && !strings.HasSuffix(path, "_test/")
}
