package blend

import (
	"unsafe"

	"github.com/evenstep/evenstep/internal/walk"
)

// sliceHeader is the first two words of a slice.
type sliceHeader struct {
	data unsafe.Pointer
	len  int
}

// row is the elements of a slice or an array, as one tick found them.
type row struct {
	sliceHeader
	first int // the index of its first element among the objects of that type

	variable *sliceHeader // the slice itself; nil for an array
	drawn    sliceHeader  // the slice as the latest draw began

	// A large row in which no tag was found is searched a window at a time.
	window, searched int // in elements; window is 0 for any other row
}

func (r row) changedInDraw() bool { return *r.variable != r.drawn }

// openRow is a slice whose elements are being visited.
type openRow struct {
	sliceHeader
	link *link
}

const (
	// largeSearch is how many values a row or a map must lead to, none of them tagged,
	// for it to be searched bit by bit from then on.
	largeSearch = 1 << 14

	// searchPerTick is how many of those values a tick looks at.
	searchPerTick = 1 << 8

	// deepRows is the depth from which slices are checked for holding themselves.
	deepRows = 2
)

func (f *finder) slice(l *link, variable *sliceHeader, o owner) {
	header := *variable
	open, deep := openRow{header, l}, f.depth >= deepRows
	if header.len == 0 || deep && f.openRows[open] {
		return
	}
	if deep {
		f.openRows[open] = true
	}
	f.depth++
	o.readOnly = false
	f.row(l, row{sliceHeader: header, variable: variable}, o)
	f.depth--
	if deep {
		delete(f.openRows, open)
	}
}

func (f *finder) row(l *link, r row, o owner) {
	var old row
	if o.previous != none && o.previous < len(l.rowsBefore) {
		old = l.rowsBefore[o.previous]
	}
	unchanged := r.len == old.len && (r.data == old.data || r.variable == nil)
	if old.window == 0 || !unchanged {
		if old.window != 0 {
			old = row{} // its elements were not all noted
		}
		f.wholeRow(l.elem, &r, old, unchanged, o.readOnly)
	} else {
		f.nextWindow(l.elem, &r, old, o.readOnly)
	}
	l.rows = resized(l.rows, max(len(l.rows), o.index+1))
	l.rows[o.index] = r
}

func (f *finder) wholeRow(p *plan, r *row, old row, unchanged, readOnly bool) {
	visited, found := f.visited, f.found
	r.first = p.now.count
	if r.variable != nil && p.columns != nil {
		p.slices = append(p.slices, *r)
	}
	if !unchanged && p.id == nil {
		old = row{}
	}
	f.elements(p, r.sliceHeader, old, readOnly)
	if cost := f.visited - visited; p.speculative && f.found == found && cost >= largeSearch {
		r.window = max(int(int64(r.len)*searchPerTick/int64(cost)), 1)
	}
}

// nextWindow searches a little more of a row. Once it finds a tag, the next tick takes the whole row.
func (f *finder) nextWindow(p *plan, r *row, old row, readOnly bool) {
	start := old.searched % r.len
	part := sliceHeader{p.element(r.data, start), min(old.window, r.len-start)}
	found := f.found
	f.elements(p, part, row{}, readOnly)
	r.window, r.searched = old.window, start+part.len
	if f.found > found {
		*r = row{}
	}
}

func (p *plan) element(data unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(data, uintptr(i)*p.typ.Size)
}

// elements visits the values in a row, and pairs them with those of old, which may be empty.
func (f *finder) elements(p *plan, r sliceHeader, old row, readOnly bool) {
	f.count(p, r.len)
	if p.typ.Kind == walk.Pointer {
		f.pointers(p.links[0].elem, r)
		return
	}
	// All are added before any link is followed, so that their indices are consecutive.
	first := p.now.count
	p.now.count += r.len
	byIndex := r.len == old.len
	if p.id != nil {
		byIndex = f.readIDs(p, r, old)
	}
	if p.columns != nil || p.id != nil {
		p.addRow(r, old.first, byIndex)
	}
	if p.id != nil && !byIndex {
		f.pairByID(p, first, old)
	}
	for i := 0; i < r.len && p.links != nil; i++ {
		o := owner{first + i, none, readOnly}
		if byIndex {
			o.previous = old.first + i
		} else if p.id != nil {
			o.previous = int(p.previous[first+i])
		}
		f.follow(p, p.element(r.data, i), o)
	}
}

// pointers visits the objects that a row of pointers leads to.
func (f *finder) pointers(p *plan, r sliceHeader) {
	rest := unsafe.Slice((*unsafe.Pointer)(r.data), r.len)
	for len(rest) > 0 {
		first := p.now.count
		run := p.addExpected(rest)
		f.count(p, run)
		for i := 0; i < run && p.links != nil; i++ {
			f.follow(p, rest[i], owner{index: first + i, previous: int(p.previous[first+i])})
		}
		if run == 0 {
			f.pointer(p, rest[0])
			run = 1
		}
		rest = rest[run:]
	}
}

// addRow notes the addresses of a row's elements, which are the latest objects.
func (p *plan) addRow(r sliceHeader, oldFirst int, byIndex bool) {
	first := p.now.count - r.len
	p.previous = resized(p.previous, p.now.count)
	if byIndex {
		copy(p.previous[first:], p.consecutive(oldFirst, r.len))
	} else {
		fill(p.previous[first:], none)
	}
	p.now.place(placedRow{r, first}, p.typ.Size)
}

// place appends the addresses of a row whose elements have that size.
func (g *generation) place(r placedRow, size uintptr) {
	known := false
	if len(g.staleRows) > 0 {
		known = g.staleRows[0] == r
		g.staleRows = g.staleRows[1:]
	}
	g.rows = append(g.rows, r)
	g.addresses = resized(g.addresses, r.first+r.len)
	if known {
		return
	}
	addresses := g.addresses[r.first:]
	for i := range addresses {
		addresses[i] = unsafe.Add(r.data, uintptr(i)*size)
	}
}

// readIDs notes the ids of a row's elements, and reports whether they are as in old.
func (f *finder) readIDs(p *plan, r sliceHeader, old row) (same bool) {
	p.now.ids = resized(p.now.ids, p.now.count)
	ids := p.now.ids[p.now.count-r.len:]
	if part := p.id[0]; len(p.id) == 1 && part.typ.Size == 8 && part.typ.Kind != walk.String { // the usual id
		first, size := unsafe.Add(r.data, part.offset), p.typ.Size
		for i := range ids {
			ids[i] = *(*uint64)(unsafe.Add(first, uintptr(i)*size))
		}
	} else {
		for i := range ids {
			ids[i] = readID(p.id, p.element(r.data, i))
		}
	}
	return sameBytes(ids, p.before.ids[old.first:][:old.len])
}

func (f *finder) pairByID(p *plan, first int, old row) {
	f.byID.reset(old.len)
	for i := old.first; i < old.first+old.len; i++ {
		f.byID.add(p.before.ids[i], i)
	}
	for i := first; i < p.now.count; i++ {
		p.previous[i] = int32(f.byID.find(p.now.ids[i]))
	}
}
