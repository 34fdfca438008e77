package world

import (
	"cmp"
	"slices"
)

// reparent accepts or undoes a change of Entity.Parent, once all have moved.
func (w *World) reparent(id ID) {
	e := w.entity(id.index)
	if e.Parent != (ID{}) && (!w.alive(e.Parent) || w.within(e.Parent, id)) {
		e.Parent = w.slots[id.index].parent
		return
	}
	w.unlink(id)
	w.link(id, e.Parent)
	w.cut(id, (*World).anchorBeforeMove)
}

// edit is a pose that the game gave an entity between two steps.
type edit struct {
	slot int32
	pose
}

// poseBeforeMove returns the local pose that the latest Move found an entity in.
func (w *World) poseBeforeMove(i int32) pose {
	if k, found := slices.BinarySearchFunc(w.edits, i, func(e edit, i int32) int { return cmp.Compare(e.slot, i) }); found {
		return w.edits[k].pose
	}
	return w.slots[i].before
}

// anchorBeforeMove has the effect that anchor would have had before the latest Move.
func (w *World) anchorBeforeMove(id ID) {
	s := &w.slots[id.index]
	s.before, s.at = w.poseBeforeMove(id.index), w.pastPos(id.index, w.poseBeforeMove)
	s.solid = w.entity(id.index).Body.exists()
}

// within reports whether id is root or is below it.
func (w *World) within(id, root ID) bool {
	for id != root && id != (ID{}) {
		id = w.slots[id.index].parent
	}
	return id == root
}

func (w *World) link(id, parent ID) {
	if parent == (ID{}) {
		return
	}
	w.land(parent.index)
	s, p := &w.slots[id.index], &w.slots[parent.index]
	if p.child != (ID{}) {
		w.slots[p.child.index].younger = id
	}
	s.parent, s.elder, p.child = parent, p.child, id
}

func (w *World) unlink(id ID) {
	s := &w.slots[id.index]
	if s.elder != (ID{}) {
		w.slots[s.elder.index].younger = s.younger
	}
	if s.younger != (ID{}) {
		w.slots[s.younger.index].elder = s.elder
	} else if s.parent != (ID{}) {
		w.slots[s.parent.index].child = s.elder
	}
	s.parent, s.elder, s.younger = ID{}, ID{}, ID{}
}
