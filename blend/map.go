package blend

import (
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"github.com/evenstep/evenstep/internal/walk"
)

// trackedMap is one of the game's maps. A value in a map has no address, so it is blended
// in a copy, which is then stored in the map.
type trackedMap struct {
	game       reflect.Value // the game's map
	copies     reflect.Value // a map from the same keys to *entry
	entries    []*entry
	key, value reflect.Value // variables, for the entry that is being visited
	tick       int           // the latest that found the map

	// A large map in which no tag was found rests, while its length stays the same.
	restsUntil, length int
}

// entry is the copy of one entry of a map.
type entry struct {
	key, value reflect.Value
	index      int  // among the objects of its type
	tick       int  // the latest that found it
	loaded     bool // the map had it at the latest load
}

func newTrackedMap(t *walk.Type, at unsafe.Pointer) *trackedMap {
	return &trackedMap{
		game:   reflect.ValueOf(reflect.NewAt(t.Go, at).Elem().Interface()),
		copies: reflect.MakeMap(reflect.MapOf(t.Go.Key(), reflect.TypeFor[*entry]())),
		key:    reflect.New(t.Go.Key()).Elem(),
		value:  reflect.New(t.Go.Elem()).Elem(),
	}
}

func addressOf(variable reflect.Value) unsafe.Pointer { return variable.Addr().UnsafePointer() }

func (f *finder) mapAt(l *link, at unsafe.Pointer) {
	address := *(*unsafe.Pointer)(at)
	if address == nil {
		return
	}
	m := l.maps[address]
	if m == nil {
		m = newTrackedMap(l.typ, at)
		l.maps[address] = m
	}
	if m.tick == f.tick {
		return
	}
	m.tick = f.tick
	if f.tick < m.restsUntil && m.game.Len() == m.length {
		return
	}
	visited, found := f.visited, f.found
	f.mapEntries(l, m)
	m.dropEntriesBefore(f.tick)
	speculative := (l.elem == nil || l.elem.speculative) && (l.key == nil || l.key.speculative)
	if cost := f.visited - visited; speculative && f.found == found && cost >= largeSearch {
		m.restsUntil, m.length = f.tick+cost/searchPerTick, m.game.Len()
	}
	if len(m.entries) > 0 && l.elem.holdsNumbers() {
		f.mapsWithNumbers = append(f.mapsWithNumbers, m)
	}
}

func (f *finder) mapEntries(l *link, m *trackedMap) {
	var entries reflect.MapIter
	entries.Reset(m.game)
	key, value := addressOf(m.key), addressOf(m.value)
	for entries.Next() {
		if l.key != nil {
			m.key.SetIterKey(&entries)
			f.value(l.key, key, none, true)
		}
		if l.elem == nil {
			continue
		}
		m.value.SetIterValue(&entries)
		if f.isOnlyReference(l.elem, value) {
			f.value(l.elem, value, none, true)
			continue
		}
		m.key.SetIterKey(&entries)
		f.mapValue(l.elem, m)
	}
}

// isOnlyReference reports whether a map's value is a pointer, or an interface that holds a
// pointer or nothing of interest. Such a value needs no copy.
func (f *finder) isOnlyReference(p *plan, value unsafe.Pointer) bool {
	if p.typ.Kind != walk.Interface {
		return p.typ.Kind == walk.Pointer
	}
	header := (*interfaceHeader)(value)
	if header.typ == nil {
		return true
	}
	held := f.held(p.links[0], header)
	return held.plan == nil || held.plan.byAddress
}

// mapValue visits the entry in m.key and m.value, which is known by its key.
func (f *finder) mapValue(p *plan, m *trackedMap) {
	e := m.entryForKey()
	if e == nil {
		if !m.key.Equal(m.key) { //nolint:gocritic // A key with a NaN in it, which can never be looked up.
			return
		}
		e = &entry{key: reflect.New(m.key.Type()).Elem(), value: reflect.New(m.value.Type()).Elem()}
		e.key.Set(m.key)
		m.copies.SetMapIndex(e.key, reflect.ValueOf(e))
		m.entries = append(m.entries, e)
	}
	if e.tick == 0 || e.tick != f.tick-1 {
		e.index = none
	}
	e.tick = f.tick
	e.value.Set(m.value)
	reboxed := f.reboxed
	e.index = f.value(p, addressOf(e.value), e.index, false)
	if f.reboxed != reboxed {
		m.game.SetMapIndex(e.key, e.value)
	}
}

// entryForKey returns the copy for m.key, or nil.
func (m *trackedMap) entryForKey() *entry {
	found := m.copies.MapIndex(m.key)
	if !found.IsValid() {
		return nil
	}
	return (*entry)(found.UnsafePointer())
}

func (m *trackedMap) dropEntriesBefore(tick int) {
	m.entries = slices.DeleteFunc(m.entries, func(e *entry) bool {
		if e.tick < tick {
			m.copies.SetMapIndex(e.key, reflect.Value{})
		}
		return e.tick < tick
	})
}

func (l *link) forgetMapsBefore(tick int) {
	maps.DeleteFunc(l.maps, func(_ unsafe.Pointer, m *trackedMap) bool { return m.tick < tick })
}

// load brings the copies up to date with the game's map.
func (m *trackedMap) load() {
	var entries reflect.MapIter
	entries.Reset(m.game)
	for entries.Next() {
		m.key.SetIterKey(&entries)
		if e := m.entryForKey(); e != nil {
			e.value.SetIterValue(&entries)
			e.loaded = true
		}
	}
}

// store puts back the copies that load took, and so adds no entry that the game has deleted.
func (m *trackedMap) store() {
	for _, e := range m.entries {
		if e.loaded {
			m.game.SetMapIndex(e.key, e.value)
			e.loaded = false
		}
	}
}
