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
	p := w.current(i).pose()
	for up := w.slots[i].parent; up != (ID{}); up = w.slots[up.index].parent {
		p = w.entity(up.index).pose().place(p)
	}
	return p
}

// pastPos is like worldPose, for local poses of an earlier time.
func (w *World) pastPos(i int32, local func(slot int32) pose) motion.Vec {
	p := local(i)
	for up := w.slots[i].parent; up != (ID{}); up = w.slots[up.index].parent {
		p = local(up.index).place(p)
	}
	return p.pos
}

// startOf returns where an entity was in the world when the latest step began.
func (w *World) startOf(id ID) motion.Vec {
	w.current(id.index)
	return w.pastPos(id.index, func(i int32) pose { return w.slots[i].before })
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
// if the entity is dead or pos is not finite. One with a Path begins its next step
// on that, wherever pos is.
func (w *World) Teleport(id ID, pos motion.Vec) {
	if w.alive(id) && finite(pos) {
		w.land(id.index)
		w.entity(id.index).Pos = pos
		w.cut(id, (*World).anchor)
	}
}

// cut makes an entity and all below it forget where they were. Each is then
// given a place to begin from.
func (w *World) cut(id ID, begin func(*World, ID)) {
	s := &w.slots[id.index]
	if !s.fresh {
		w.fresh = append(w.fresh, id)
	}
	s.fresh, s.grounded, s.carrier = true, false, ID{}
	w.dropMover(id)
	begin(w, id)
	for child := s.child; child != (ID{}); child = w.slots[child.index].elder {
		w.cut(child, begin)
	}
}

// anchorFresh anchors again what was spawned or teleported, which the game may have
// set up further since. Paths come first, since a child may be listed before its parent.
func (w *World) anchorFresh() {
	for _, id := range w.fresh {
		if e := w.entity(id.index); w.alive(id) && e.Path != nil {
			e.followPath()
		}
	}
	for _, id := range w.fresh {
		if w.alive(id) {
			w.anchor(id)
		}
	}
}

// anchor makes an entity's next step begin where it is now.
func (w *World) anchor(id ID) {
	s, e := &w.slots[id.index], w.entity(id.index)
	s.after, s.at, s.solid = e.pose(), w.worldPose(id.index).pos, e.Body.exists()
	s.before = s.after
}
