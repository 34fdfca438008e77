package walk

import (
	"hash/maphash"
	"reflect"
	"unsafe"
)

// Snapshot is a copy of all the memory that a game can reach, with the address that each
// part came from. The zero value is ready, and one that is used again does not allocate.
type Snapshot struct {
	// Drivers makes Take include what each [Driven] value names.
	Drivers bool

	// Skipped is set by Take.
	Skipped Skipped

	root     unsafe.Pointer
	rootType *Type
	regions  []region
	data     []byte           // the regions' bytes, in their order
	alive    []unsafe.Pointer // the pointers in data, where the garbage collector cannot see them
	restored []region         // the values that are told of a Restore
	tracked  map[*changeLog]trackedCopy

	reader
	visited visited
	seed    maphash.Seed
}

// region is a row of values, or the entries of a map.
type region struct {
	start  unsafe.Pointer
	typ    *Type
	count  int
	role   role
	digest uint64 // of a map's entries
}

type role uint8

const (
	variables  role = iota
	temporary       // in an interface or a map: it has no address to write to, but its links are followed
	mapEntries      // start is a result of mapAt
)

// Take copies the state that root, a pointer, leads to. If it fails, the snapshot is as it was.
func (s *Snapshot) Take(root any) error {
	t, p, err := rootOf(root)
	if err != nil {
		return err
	}
	s.reset()
	s.root, s.rootType = p, t
	s.addRow(t, p, 1, variables)
	for i := 0; i < len(s.regions); i++ {
		r := s.regions[i]
		if r.role == mapEntries {
			r.count, r.digest = s.takeMap(r.typ, r.start)
			s.regions[i] = r
		} else {
			s.takeRow(r.typ, r.start, r.count, r.role)
		}
	}
	s.dropUnmetCopies()
	return nil
}

// Size returns the bytes that the snapshot has allocated. It also keeps alive the objects
// that the game had at the time, which are not counted.
func (s *Snapshot) Size() int {
	tracked := 0
	for _, c := range s.tracked {
		tracked += c.size()
	}
	return tracked + cap(s.data) + cap(s.alive)*int(wordSize) +
		(cap(s.regions)+cap(s.restored))*int(unsafe.Sizeof(region{})) +
		cap(s.visited.slots)*int(unsafe.Sizeof(visit{}))
}

func (s *Snapshot) reset() {
	clear(s.regions)
	clear(s.alive)
	clear(s.restored)
	s.regions = s.regions[:0]
	s.alive = s.alive[:0]
	s.restored = s.restored[:0]
	s.data = s.data[:0]
	s.visited.reset()
	s.Skipped.reset()
	if s.seed == (maphash.Seed{}) {
		s.seed = maphash.MakeSeed()
	}
}

// addRow queues the part of a row that is not queued yet. Rows are known by their last
// byte, which slices of one array share, so a grid's rows do not each copy all that follow.
func (s *Snapshot) addRow(t *Type, start unsafe.Pointer, count int, role role) {
	if start == nil || count == 0 || t.layout.spans == nil && !t.needsVisit() && !t.layout.gameSkips {
		return
	}
	queued := s.visited.add(uintptr(start)+uintptr(count)*t.Size-1, t)
	if count > *queued {
		s.regions = append(s.regions, region{start: start, typ: t, count: count - *queued, role: role})
		if role == variables {
			s.Skipped.addRow(t, start, count-*queued)
		}
		*queued = count
	}
}

func (s *Snapshot) addMap(t *Type, m unsafe.Pointer) {
	if m == nil {
		return
	}
	queued := s.visited.add(uintptr(m), t)
	if *queued == 0 {
		*queued = 1
		s.Skipped.Opaque = s.Skipped.Opaque || t.Elem().layout.gameSkips
		s.regions = append(s.regions, region{start: m, typ: t, role: mapEntries})
	}
}

func (s *Snapshot) takeRow(t *Type, start unsafe.Pointer, count int, role role) {
	if role == temporary && !t.layout.leadsOn {
		return
	}
	if t.isDense() {
		s.takeSpans(&t.layout.spans[0], start, count, role)
		return
	}
	for i := range count {
		p := t.index(start, i)
		if t.track != nil { // first, since it may give a Changes its log
			t.track(p, s)
		}
		for j := range t.layout.spans {
			part := &t.layout.spans[j]
			if part.nested != nil {
				s.takeRow(part.nested, unsafe.Add(p, part.offset), part.count, role)
			} else {
				s.takeSpans(part, unsafe.Add(p, part.offset), 1, role)
			}
		}
		if role == variables && t.needsVisit() {
			s.visit(t, p)
		}
	}
}

func (s *Snapshot) visit(t *Type, p unsafe.Pointer) {
	if t.Kind == SyncMap {
		s.addMap(t, p)
	}
	if t.restored != nil {
		s.restored = append(s.restored, region{start: p, typ: t})
	}
	if t.drivers != nil && s.Drivers {
		for _, driver := range t.drivers(p) {
			if v := reflect.ValueOf(driver); v.IsValid() {
				s.addRow(TypeOf(v.Type().Elem()), v.UnsafePointer(), 1, variables)
			}
		}
	}
}

// takeSpans takes count spans that lie end to end.
func (s *Snapshot) takeSpans(part *span, start unsafe.Pointer, count int, role role) {
	size := uintptr(count) * part.size
	if role == variables {
		var zeros [wordSize]byte
		s.data = append(s.data, zeros[:padding(len(s.data), start)]...)
		s.data = append(s.data, bytesAt(start, size)...)
	}
	if part.pointers == nil {
		return
	}
	for offset := uintptr(0); offset < size; offset += part.size {
		p := unsafe.Add(start, offset)
		for _, pointer := range part.pointers {
			if target := pointerAt(unsafe.Add(p, pointer)); target != nil {
				s.keepAlive(target)
			}
		}
		for _, l := range part.links {
			if at := unsafe.Add(p, l.offset); pointerAt(at) != nil {
				s.follow(l, at)
			}
		}
	}
}

// padding returns the bytes to skip at a place in Snapshot.data, so that the words of
// the memory at p are aligned there too.
func padding(place int, p unsafe.Pointer) int { return int((uintptr(p) - uintptr(place)) % wordSize) }

func (s *Snapshot) keepAlive(p unsafe.Pointer) {
	if len(s.alive) == 0 || s.alive[len(s.alive)-1] != p {
		s.alive = append(s.alive, p)
	}
}

func (s *Snapshot) follow(l link, p unsafe.Pointer) {
	switch t := l.typ; t.Kind {
	case Pointer:
		s.addRow(t.Elem(), pointerAt(p), 1, variables)
	case Slice:
		// Up to its capacity, since a game may lengthen a slice to use what is there.
		slice := (*sliceHeader)(p)
		count := slice.cap
		if l.toLength {
			count = slice.len
		}
		s.addRow(t.Elem(), slice.data, count, variables)
	case Map:
		s.addMap(t, pointerAt(p))
	case Interface:
		held, value := s.dynamic(t, p)
		if held.Unboxed {
			s.takeRow(held, value, 1, temporary)
		} else if held.layout.leadsOn {
			s.addRow(held, value, 1, temporary)
		}
	}
}

func (s *Snapshot) takeMap(t *Type, m unsafe.Pointer) (count int, digest uint64) {
	b := s.buffer(t)
	key, elem := t.Key(), t.Elem()
	b.each(m, func() {
		count++
		digest += s.digestEntry(b)
		s.takeSpans(&b.entry, b.entryAt, 1, variables)
		s.takeRow(key, b.keyAt, 1, temporary)
		s.takeRow(elem, b.valueAt, 1, temporary)
	})
	return count, digest
}

func (s *Snapshot) digestEntry(b *mapBuffer) uint64 {
	return maphash.Bytes(s.seed, bytesAt(b.entryAt, b.entry.size))
}
