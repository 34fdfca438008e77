package world

// A jump is a change of place that is neither swept nor drawn on the way: a spawn,
// a teleport, a change of parent, or an open path that loops back to its start.

// markJump records that an entity and its descendants have jumped. It calls
// setStart for each of them, parents first, to set where its movement now begins.
func (st *store) markJump(id ID, setStart func(ID)) {
	s := &st.slots[id.index()]
	if !s.jumped {
		s.jumped = true
		st.jumped = append(st.jumped, id)
	}
	s.startedAsIs = false
	st.touch(id.index())
	st.cancelledMoves.add(id.index())
	setStart(id)
	for child := s.firstChild; child != (ID{}); child = st.slots[child.index()].nextSibling {
		st.markJump(child, setStart)
	}
}

// startFromCurrentPose makes an entity's next movement begin where it is now.
func (st *store) startFromCurrentPose(id ID) {
	s := &st.slots[id.index()]
	st.restartPoses(id)
	s.startedAsIs = true
	if st.hasJustJumped(s.parent) { // going up from each link of a new chain would take its length squared
		s.sweepStart = st.slots[s.parent.index()].sweepStart.compose(s.after)
	} else {
		s.sweepStart = st.worldPose(id.index())
	}
}

// hasJustJumped reports whether an entity has been spawned or teleported since the latest Move
// began, and has kept that pose.
func (st *store) hasJustJumped(id ID) bool {
	if id == (ID{}) {
		return false
	}
	s := &st.slots[id.index()]
	return s.startedAsIs && st.cancelledMoves.has(id.index()) && s.after == s.poseOf(st.entity(id.index()))
}

func (st *store) restartPoses(id ID) {
	s := &st.slots[id.index()]
	s.after = s.poseOf(st.entity(id.index()))
	s.before = s.after
}

// restartJumped makes what the game has changed since a jump a part of that jump.
func (st *store) restartJumped() {
	// Paths come first, since a child may be listed before its parent.
	for _, id := range st.jumped {
		if e := st.entity(id.index()); st.alive(id) && e.Path != nil {
			e.followPath()
		}
	}
	for _, id := range st.jumped {
		if st.alive(id) {
			st.restartPoses(id)
		}
	}
}

// clearJumps forgets the jumps, at the end of a step.
func (st *store) clearJumps() {
	for _, id := range st.jumped {
		st.slots[id.index()].jumped = false
	}
	st.jumped = st.jumped[:0]
}
