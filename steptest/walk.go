package steptest

import (
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/evenstep/evenstep/world"
)

// walker reads a game's state into a sample: a value for each node of the tree.
type walker struct {
	*tree
	sample      []float64
	seen        map[address]*node
	treatments  map[reflect.Type]treatment
	views       []*worldView // kept through a walk, so that no address in seen is used again
	trackedOnly bool
}

type address struct {
	pointer uintptr
	typ     reflect.Type
}

func newWalker(t *tree) *walker {
	return &walker{tree: t, seen: map[address]*node{}, treatments: map[reflect.Type]treatment{}}
}

// read returns a sample that is valid until the next read.
func (w *walker) read(m moment) []float64 {
	for i := range w.sample {
		w.sample[i] = absent()
	}
	return w.walkRoot(m)
}

// readTracked is a quicker read, in which only the tracked nodes are right.
func (w *walker) readTracked(m moment, tracked []*node) []float64 {
	for _, n := range tracked {
		w.sample[n.id] = absent()
	}
	w.trackedOnly = true
	return w.walkRoot(m)
}

func (w *walker) walkRoot(m moment) []float64 {
	clear(w.seen)
	w.views = w.views[:0]
	w.walk(w.root, reflect.ValueOf(&m.state).Elem())
	w.setBool(w.invariant, m.broken)
	return w.sample
}

// set gives a node its value. Nodes under a map keyed by address are set many
// times, and hold the sum, which has no order.
func (w *walker) set(n *node, k kind, v float64) {
	for len(w.sample) < len(w.nodes) {
		w.sample = append(w.sample, absent())
	}
	if n.kind = k; !isAbsent(w.sample[n.id]) {
		v += w.sample[n.id]
	}
	w.sample[n.id] = v
}

func (w *walker) setBool(n *node, b bool) {
	v := 0.0
	if b {
		v = 1
	}
	w.set(n, truth, v)
}

func (w *walker) walk(n *node, v reflect.Value) {
	const exactUpTo = 1 << 53
	if n.ignored {
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.Float64:
		w.set(n, real64, v.Float())
	case kind == reflect.Float32:
		w.set(n, real32, v.Float())
	case kind == reflect.Bool:
		w.setBool(n, v.Bool())
	case kind == reflect.Int64 && v.Type() == reflect.TypeFor[time.Duration]():
		w.set(n, duration, time.Duration(v.Int()).Seconds())
	case v.CanInt() && v.Int() > -exactUpTo && v.Int() < exactUpTo:
		w.set(n, whole, float64(v.Int()))
	case v.CanUint() && kind != reflect.Uintptr && v.Uint() < exactUpTo:
		w.set(n, whole, float64(v.Uint()))
	case v.CanInt() || kind == reflect.Uint || kind == reflect.Uint64:
		w.set(n, digest, digestOf(v))
	case kind == reflect.String:
		w.set(n, text, w.textID(v.String()))
	case v.CanComplex():
		w.walk(w.named(n, "", nil), reflect.ValueOf(struct{ real, imag float64 }{real(v.Complex()), imag(v.Complex())}))
	default:
		w.walkComposite(n, v)
	}
}

func (w *walker) walkComposite(n *node, v reflect.Value) {
	switch w.treatment(v.Type()) {
	case passedOver:
		return
	case hashed:
		w.set(n, digest, digestOf(v))
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[world.World]() && v.CanAddr() {
			w.walkWorld(n, v)
		} else {
			w.walkStruct(n, v)
		}
	case reflect.Slice, reflect.Array:
		w.walkElements(n, v)
	case reflect.Map:
		w.walkMap(n, v)
	case reflect.Pointer:
		if v.IsNil() {
			w.set(n, shape, w.textID("nil"))
		} else if w.set(n, shape, w.textID("not nil")); v.Type().Elem().Size() == 0 || w.firstVisit(n, v) {
			if n.pointee == nil {
				n.pointee = w.add(n, "", n.group.part("*", v.Type().Elem()))
			}
			w.walk(n.pointee, v.Elem())
		}
	case reflect.Interface:
		if v.IsNil() {
			w.set(n, shape, w.textID("nil"))
		} else if typ := v.Elem().Type(); w.treatment(typ) != passedOver {
			w.set(n, shape, w.textID(typ.String()))
			w.walk(w.named(n, typ.String(), typ), v.Elem())
		}
	}
}

func (w *walker) treatment(t reflect.Type) treatment {
	how, ok := w.treatments[t]
	if !ok {
		how = treatmentOf(t)
		w.treatments[t] = how
	}
	return how
}

// firstVisit reports whether what v points to is new to this walk. If it is not,
// the node says where it was first met.
func (w *walker) firstVisit(n *node, v reflect.Value) bool {
	at := address{v.Pointer(), v.Type()}
	first, ok := w.seen[at]
	if !ok {
		w.seen[at] = n
	} else if first != n {
		w.set(w.named(n, "same as", nil), digest, float64(first.id))
	}
	return !ok
}

// named returns a child that adds nothing to the path.
func (w *walker) named(n *node, name string, typ reflect.Type) *node {
	if child := n.keyed[name]; child != nil {
		return child
	}
	g := n.group
	if typ != nil {
		g = g.part(name, typ)
	}
	return w.keep(n, name, w.add(n, "", g))
}

func (*walker) keep(n *node, name string, child *node) *node {
	if n.keyed == nil {
		n.keyed = map[string]*node{}
	}
	n.keyed[name] = child
	return child
}

func (w *walker) walkStruct(n *node, v reflect.Value) {
	n.parts = slices.Grow(n.parts, v.NumField()-len(n.parts))
	for i := len(n.parts); i < v.NumField(); i++ {
		field := v.Type().Field(i)
		part := w.add(n, "."+field.Name, n.group.part(field.Name, field.Type))
		part.index, part.ignored = i, part.ignored || field.Tag.Get("steptest") == "-"
		n.parts = append(n.parts, part)
	}
	w.walkParts(n, v.NumField(), v.Field)
}

func (w *walker) walkParts(n *node, count int, value func(int) reflect.Value) {
	if !w.trackedOnly {
		for i, part := range n.parts[:count] {
			w.walk(part, value(i))
		}
		return
	}
	for _, part := range n.wanted {
		if part.index < count && part.label != "" {
			w.walk(part, value(part.index))
		}
	}
}

func (w *walker) walkElements(n *node, v reflect.Value) {
	elem := v.Type().Elem()
	if w.treatment(elem) == passedOver && elem.Kind() != reflect.Pointer {
		return
	}
	if v.Kind() == reflect.Slice {
		w.set(n, length, float64(v.Len()))
	}
	if isTable(v) {
		w.set(w.named(n, "table", nil), digest, digestOf(v))
		return
	}
	if v.Kind() == reflect.Slice && v.Len() > 0 && elem.Kind() > reflect.Complex128 {
		// A slice can hold itself. Two that merely share memory are both walked.
		at := address{v.Pointer(), v.Type()}
		if w.seen[at] != nil {
			return
		}
		w.seen[at] = n
		defer delete(w.seen, at)
	}
	for i := len(n.parts); i < v.Len() && !w.trackedOnly; i++ {
		part := w.add(n, "["+strconv.Itoa(i)+"]", n.group.part("[]", elem))
		part.index, n.parts = i, append(n.parts, part)
	}
	w.walkParts(n, v.Len(), v.Index)
}
