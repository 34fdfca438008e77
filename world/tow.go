package world

import (
	"slices"

	"github.com/evenstep/evenstep/motion"
)

// tow passes a change in one body's course on to the bodies that go with it: those
// below it, and those that ride them. It returns their places among the movers, which
// are valid until the next call.
func (w *World) tow(i int32, now float64, change motion.Vec) []int32 {
	s := &w.solver
	if len(s.nested) == 0 {
		return nil
	}
	s.towed = append(s.towed[:0], i)
	w.towChildren(s.movers[i].id, now, change)
	return s.towed[1:]
}

func (w *World) towChildren(id ID, now float64, change motion.Vec) {
	for child := w.slots[id.index].child; child != (ID{}); child = w.slots[child.index].elder {
		if w.moverOf(child) == nil {
			w.towChildren(child, now, change)
		} else {
			w.towBody(w.slots[child.index].place, now, change)
		}
	}
}

func (w *World) towBody(i int32, now float64, change motion.Vec) {
	s := &w.solver
	m := &s.movers[i]
	// One that is out of turns waits where it is. One can be reached twice, since a body
	// may ride what it tows.
	if m.turns == maxTurns || m.kind == Dynamic && slices.Contains(s.towed, i) {
		return
	}
	s.towed = append(s.towed, i)
	if s.bend(m, now, m.move.Add(change)); m.contact >= 0 && !m.free() {
		s.contacts[m.contact].vel = w.velocity(m)
	}
	w.towChildren(m.id, now, change)
	for _, j := range s.riders {
		if s.contacts[s.movers[j].contact].carrier == m.id {
			w.towBody(j, now, change)
		}
	}
}

// inTow reports whether an entity is below a dynamic body.
func (w *World) inTow(id ID) bool {
	for up := w.slots[id.index].parent; up != (ID{}); up = w.slots[up.index].parent {
		if w.entity(up.index).Body.Kind == Dynamic {
			return true
		}
	}
	return false
}
