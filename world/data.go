package world

import "iter"

// Data holds a value of the game's own for some of the entities of one world. Keep it beside
// that world in the game's state, where snapshots, their hashes and saves see it. An entity
// that is removed has no value any more. The zero Data is empty and ready to use.
//
// [World.Hash] does not cover a Data. A removed entity's value stays in memory, and in saves,
// until another entity's value takes its place.
type Data[T any] struct {
	// DataState is exported only for encoding/json and encoding/gob.
	DataState [][]dataEntry[T] // by slot, in pages that are made when needed and never moved
}

// dataEntry stays after its entity is removed, until another with that slot is given a value.
type dataEntry[T any] struct {
	Generation uint32 // of its entity; 0 if it is empty
	Value      T
}

// Set gives an entity a value. It does nothing if the entity is dead.
func (d *Data[T]) Set(w *World, id ID, value T) {
	if !w.WorldState.entities.alive(id) {
		return
	}
	page, place := int(id.index()/pageSize), id.index()%pageSize
	for len(d.DataState) <= page {
		d.DataState = append(d.DataState, nil)
	}
	d.DataState[page] = grown(d.DataState[page], pageSize)
	d.DataState[page][place] = dataEntry[T]{id.generation(), value}
}

// Get returns an entity's value, or nil if it has none or is dead. The pointer is valid until
// the first step after the entity's removal.
func (d *Data[T]) Get(w *World, id ID) *T {
	if entry := d.find(w, id); entry != nil {
		return &entry.Value
	}
	return nil
}

// Delete takes an entity's value away.
func (d *Data[T]) Delete(w *World, id ID) {
	if entry := d.find(w, id); entry != nil {
		*entry = dataEntry[T]{}
	}
}

// All yields the living entities that have a value, in an order that is the same in every run.
// The loop may remove, spawn and set. It may or may not see what it adds.
func (d *Data[T]) All(w *World) iter.Seq2[ID, *T] {
	return func(yield func(ID, *T) bool) {
		for page, entries := range d.DataState {
			for place := range entries {
				entry := &entries[place]
				id := newID(int32(page*pageSize+place), entry.Generation)
				if entry.Generation%2 == 1 && w.WorldState.entities.alive(id) && !yield(id, &entry.Value) {
					return
				}
			}
		}
	}
}

func (d *Data[T]) find(w *World, id ID) *dataEntry[T] {
	page, place := int(id.index()/pageSize), int(id.index()%pageSize)
	if !w.WorldState.entities.alive(id) || page >= len(d.DataState) || place >= len(d.DataState[page]) {
		return nil
	}
	if entry := &d.DataState[page][place]; entry.Generation == id.generation() {
		return entry
	}
	return nil
}
