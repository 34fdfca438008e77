package walk

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"
	"unsafe"
)

// Difference is a value that is not the same in two states.
type Difference struct{ Field, A, B string }

// Diff lists what differs between the states that two pointers of one type lead to, in
// the order of their fields. An object with several paths is named by the shortest.
func Diff(a, b any) ([]Difference, error) {
	t, rootA, errA := rootOf(a)
	other, rootB, errB := rootOf(b)
	if err := cmp.Or(errA, errB); err != nil {
		return nil, err
	}
	if t != other {
		return nil, fmt.Errorf("snapshot: a %T cannot be compared with a %T", a, b)
	}
	d := differ{met: [2]map[objectKey]*path{{}, {}}, compared: map[rowPair]bool{}}
	d.pairUp(&path{}, t, pair{rootA, rootB}, false)
	d.run()
	d.compareAliases()
	if d.guessed && sameHash(a, b) {
		return nil, nil
	}
	ranks := rankPaths(d.found)
	slices.SortStableFunc(d.found, func(x, y finding) int { return cmp.Compare(ranks[x.path], ranks[y.path]) })
	var differences []Difference
	for _, f := range d.found {
		differences = append(differences, f.Difference)
	}
	return differences, nil
}

func sameHash(a, b any) bool {
	hashA, errA := Hash(a)
	hashB, errB := Hash(b)
	return errA == nil && errB == nil && hashA == hashB
}

// pair is the address of a value in each of the two states.
type pair [2]unsafe.Pointer

func (p pair) add(offset uintptr) pair {
	return pair{unsafe.Add(p[0], offset), unsafe.Add(p[1], offset)}
}

type objectKey struct {
	address unsafe.Pointer
	typ     *Type
	entries bool // it is the entries of a map
}

type finding struct {
	Difference
	path *path
}

// rowPair is the elements of a slice in each of the two states.
type rowPair struct {
	at    pair
	count int
	elem  *Type
}

// differ walks two states side by side, breadth first.
type differ struct {
	reader
	met        [2]map[objectKey]*path // where each state's objects were first met
	queue      []pairedObject
	postponed  []pairedObject // maps whose keys hold pointers
	compared   map[rowPair]bool
	holders    []*path     // of the extents, by their rank
	lenders    [2][]lender // ranked as the extents are
	extents    [2][]extent
	inConstant bool // whose slices are equal to their copies
	guessed    bool // some entries of a map had nothing to be paired by
	found      []finding
}

type pairedObject struct {
	path    *path
	typ     *Type
	at      pair
	entries bool
}

func (d *differ) run() {
	for len(d.queue)+len(d.postponed) > 0 {
		if len(d.queue) == 0 {
			next := d.postponed[0]
			d.postponed = d.postponed[1:]
			d.compareEntries(next)
			continue
		}
		next := d.queue[0]
		d.queue = d.queue[1:]
		switch {
		case !next.entries:
			d.compare(next.path, next.typ, next.at)
		case next.typ.Key().layout.leadsOn:
			d.postponed = append(d.postponed, next)
		default:
			d.compareEntries(next)
		}
	}
}

func (d *differ) report(at *path, a, b string) {
	d.found = append(d.found, finding{Difference{at.String(), a, b}, at})
}

// pairUp queues two objects if both are new, and reports it if they are shared differently.
func (d *differ) pairUp(at *path, t *Type, p pair, entries bool) {
	keyA, keyB := objectKey{p[0], t, entries}, objectKey{p[1], t, entries}
	firstA, firstB := d.met[0][keyA], d.met[1][keyB]
	if firstA != firstB {
		d.report(at, describeAlias(firstA), describeAlias(firstB))
	} else if firstA == nil {
		d.met[0][keyA], d.met[1][keyB] = at, at
		d.queue = append(d.queue, pairedObject{at, t, p, entries})
		if !entries {
			d.noteExtents(at, pointerExtent(p[0], t, 0), pointerExtent(p[1], t, 0))
		}
	}
}

func describeAlias(first *path) string {
	if first == nil {
		return "not nil"
	}
	return "same as " + first.String()
}

func (d *differ) compare(at *path, t *Type, p pair) {
	for i := range t.leaves {
		l := &t.leaves[i]
		values := p.add(l.offset)
		if !l.typ.isScalar() {
			d.compareBranch(at.child(l.path, i), l.typ, values)
		} else if ScalarBits(l.typ, values[0]) != ScalarBits(l.typ, values[1]) {
			d.report(at.child(l.path, i), format(l.typ, values[0]), format(l.typ, values[1]))
		}
	}
}

func (d *differ) compareBranch(at *path, t *Type, p pair) {
	switch t.Kind {
	case Array:
		d.compareRows(at, t.Elem(), p, t.Len)
	case Slice:
		d.compareSlices(at, t.Elem(), (*sliceHeader)(p[0]), (*sliceHeader)(p[1]))
	case Struct:
		d.noteLender(at, t, p)
		viewType, viewA := t.View(p[0])
		_, viewB := t.View(p[1])
		d.compare(at, viewType, pair{viewA, viewB})
	case Interface:
		d.compareInterfaces(at, t, p)
	case Pointer:
		d.comparePointers(at, t, p)
	case Map, SyncMap:
		d.compareMaps(at, t, pair{mapAt(t, p[0]), mapAt(t, p[1])})
	}
}

func (d *differ) compareRows(at *path, elem *Type, p pair, count int) {
	for i := range count {
		values := p.add(uintptr(i) * elem.Size)
		if !elem.isScalar() || ScalarBits(elem, values[0]) != ScalarBits(elem, values[1]) {
			d.compare(at.child("["+strconv.Itoa(i)+"]", i), elem, values)
		}
	}
}

func (d *differ) compareSlices(at *path, elem *Type, a, b *sliceHeader) {
	if a.len != b.len {
		d.report(at, formatLen(a.len), formatLen(b.len))
	} else if !d.inConstant {
		d.noteExtents(at, sliceExtent(a.data, a.len, elem, 0), sliceExtent(b.data, b.len, elem, 0))
	}
	rows := rowPair{pair{a.data, b.data}, min(a.len, b.len), elem}
	if !d.compared[rows] {
		d.compared[rows] = true
		d.compareRows(at, elem, rows.at, rows.count)
	}
}

func (d *differ) compareInterfaces(at *path, t *Type, p pair) {
	heldA, a := d.dynamic(t, p[0])
	heldB, b := d.dynamic(t, p[1])
	switch {
	case heldA == heldB && heldA != nil:
		d.compare(at, heldA, pair{a, b})
	case heldA != heldB && (heldA == nil || heldB == nil || heldA.Kind != Handle || heldB.Kind != Handle):
		d.report(at, format(t, p[0]), format(t, p[1]))
	}
}

func (d *differ) comparePointers(at *path, t *Type, p pair) {
	targets := pair{pointerAt(p[0]), pointerAt(p[1])}
	switch elem := t.Elem(); {
	case (targets[0] == nil) != (targets[1] == nil):
		d.report(at, format(t, p[0]), format(t, p[1]))
	case targets[0] == nil || elem.Size == 0 || elem.Kind == Handle:
	case elem.constant || elem.Kind == Location:
		d.inConstant = true // which holds no pointers
		d.compare(at, elem, targets)
		d.inConstant = false
	default:
		d.pairUp(at, elem, targets, false)
	}
}

func formatLen(length int) string { return "len " + strconv.Itoa(length) }

// format returns a scalar as text, and a few words for anything else.
func format(t *Type, p unsafe.Pointer) string {
	v := t.At(p)
	switch t.Kind {
	case Bool:
		return strconv.FormatBool(v.Bool())
	case Int:
		if t.Go == reflect.TypeFor[time.Duration]() {
			return time.Duration(v.Int()).String()
		}
		return strconv.FormatInt(v.Int(), 10)
	case Uint:
		return strconv.FormatUint(v.Uint(), 10)
	case Float:
		return strconv.FormatFloat(v.Float(), 'g', -1, t.Go.Bits())
	case String:
		return strconv.Quote(v.String())
	case Time:
		return (*time.Time)(p).UTC().Format(time.RFC3339Nano)
	case Location:
		return strconv.Quote((*time.Location)(p).String())
	case Slice, Map:
		return formatLen(v.Len())
	case Pointer:
		if pointerAt(p) == nil {
			return "nil"
		}
		return "not nil"
	case Interface:
		if v.IsNil() {
			return "nil"
		}
		return v.Elem().Type().String()
	}
	return "present"
}
