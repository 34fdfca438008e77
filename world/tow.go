package world

import "github.com/evenstep/evenstep/motion"

// carryRiders takes each body off the ground, and moves it with what it rode. That changes
// its course and not Vel, so that a game may set Vel on every tick.
func (w *World) carryRiders() {
	s := &w.solver
	for _, i := range s.stood {
		m := &s.movers[i]
		if !w.alive(m.id) {
			continue
		}
		rider := &w.slots[m.id.index]
		if m.free() && w.alive(rider.carrier) {
			if carrier := w.moverOf(rider.carrier); carrier != nil && finite(carrier.move) {
				w.mount(i, w.slots[carrier.id.index].place)
			}
		}
		rider.grounded, rider.carrier = false, ID{}
	}
	// A ride may move a carrier, so none is applied until all are known.
	for place := range s.contacts {
		c := &s.contacts[place]
		if c.carrier == (ID{}) {
			continue
		}
		i := w.slots[c.id.index].place
		c.move, c.moved = c.move.Add(c.ride), true
		s.grid.boxes[i] = c.bounds()
		for _, j := range w.tow(c, 0, c.ride) {
			s.grid.boxes[j] = s.movers[j].bounds()
		}
	}
}

// mount puts one mover on another.
func (w *World) mount(i, j int32) {
	s, place := &w.solver, w.contactOf(i)
	carrier := &s.movers[j]
	s.contacts[place].carrier, s.contacts[place].ride = carrier.id, carrier.move
	if !carrier.nested {
		return
	}
	rider, under := w.contacts(i, j)
	rider.nextRider, under.firstRider = under.firstRider, i
	if rider.nested { // it goes with the ancestors that they share already
		shared := w.pastPos(carrier.id.index, func(k int32) pose {
			if w.within(rider.id, ID{k, w.slots[k].generation}) {
				return w.entity(k).pose()
			}
			return w.slots[k].before
		})
		rider.ride = rider.ride.Sub(shared.Sub(w.startOf(carrier.id)))
	}
}

// tow passes a change in one body's course on to the bodies that go with it: those
// below it, and those that ride them. It returns their places among the movers, which
// are valid until the next call.
func (w *World) tow(c *contact, now float64, change motion.Vec) []int32 {
	s := &w.solver
	if s.towed = s.towed[:0]; len(s.nested) > 0 {
		s.tows++
		c.lastTow = s.tows
		w.towChildren(c.id, now, change)
	}
	return s.towed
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
	m, rider := &s.movers[i], int32(-1)
	if m.contact >= 0 {
		// A rider can be reached twice. One that is out of turns waits where it is.
		c := &s.contacts[m.contact]
		if c.lastTow == s.tows || c.turns == maxTurns {
			return
		}
		c.lastTow, rider = s.tows, c.firstRider
	}
	s.towed = append(s.towed, i)
	s.bend(m, now, m.move.Add(change))
	w.towChildren(m.id, now, change)
	for ; rider >= 0; rider = s.contacts[s.movers[rider].contact].nextRider {
		w.towBody(rider, now, change)
	}
}

// bearer returns the nearest dynamic body above an entity, or the zero ID.
func (w *World) bearer(id ID) ID {
	up := w.slots[id.index].parent
	for up != (ID{}) && w.entity(up.index).Body.Kind != Dynamic {
		up = w.slots[up.index].parent
	}
	return up
}
