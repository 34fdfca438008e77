package world

import "github.com/evenstep/evenstep/motion"

// pose is a position, an angle and a scale.
type pose struct {
	pos          motion.Vec
	angle, scale float64
}

func (e *Entity) pose() pose {
	if e.Scale == 0 {
		return pose{e.Pos, e.Angle, 1}
	}
	return pose{e.Pos, e.Angle, e.Scale}
}

// place returns a child's pose in the space that p is in.
func (p pose) place(child pose) pose {
	offset := child.pos.Scale(p.scale)
	if p.angle != 0 {
		offset = offset.Rotate(p.angle)
	}
	return pose{p.pos.Add(offset), p.angle + child.angle, mul(p.scale, child.scale)}
}

// local turns a direction in p's space into one for p's children.
func (p pose) local(v motion.Vec) motion.Vec { return v.Rotate(-p.angle).Scale(1 / p.scale) }

// global undoes local.
func (p pose) global(v motion.Vec) motion.Vec { return v.Rotate(p.angle).Scale(p.scale) }

// worldPose returns where an entity's fields, and its ancestors', put it now.
func (w *World) worldPose(i int32) pose {
	p := w.entity(i).pose()
	for up := w.slots[i].parent; up != (ID{}); up = w.slots[up.index].parent {
		p = w.entity(up.index).pose().place(p)
	}
	return p
}

// WorldPos returns an entity's centre in the world, through all its parents, or
// the zero Vec if it is dead.
func (w *World) WorldPos(id ID) motion.Vec {
	if !w.alive(id) {
		return motion.Vec{}
	}
	return w.worldPose(id.index).pos
}

// Teleport sets an entity's Pos without its passing what lies between: neither it
// nor its children hit anything on the way, or are drawn there. It does nothing
// if the entity is dead or pos is not finite.
func (w *World) Teleport(id ID, pos motion.Vec) {
	if e := w.Get(id); e != nil && finite(pos) {
		e.Pos = pos
		w.cut(id)
	}
}

// cut makes an entity and all below it forget where they were.
func (w *World) cut(id ID) {
	s := &w.slots[id.index]
	if !s.fresh {
		w.fresh = append(w.fresh, id)
	}
	s.fresh, s.grounded, s.carrier = true, false, ID{}
	w.anchor(id.index)
	for child := s.child; child != (ID{}); child = w.slots[child.index].elder {
		w.cut(child)
	}
}

// anchor makes an entity's next step begin where it is now.
func (w *World) anchor(i int32) {
	s, e := &w.slots[i], w.entity(i)
	s.after, s.at, s.solid = e.pose(), w.worldPose(i).pos, e.Body.exists()
	s.before = s.after
}

// reparent accepts or undoes a change of Entity.Parent.
func (w *World) reparent(id ID) {
	e := w.entity(id.index)
	if e.Parent != (ID{}) && (!w.alive(e.Parent) || w.within(e.Parent, id)) {
		e.Parent = w.slots[id.index].parent
		return
	}
	w.unlink(id)
	w.link(id, e.Parent)
	w.cut(id)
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
