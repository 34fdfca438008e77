package steptest

import "slices"

// This file finds the values that depend on how often Case.Draw is called.

// compareDraws draws each frame twice, and adds what the second call changes. Scratch
// that Draw fills in afresh comes out the same. It compares no two runs, so it works in a
// game that does not repeat itself.
func (c *checker) compareDraws(all differenceSet) error {
	if !c.draws {
		return nil
	}
	redrawn := differenceSet{}
	counted := map[*node]bool{}
	var undrawn, drawn []float64
	drawTwice := func(draw func(), now func() moment) {
		undrawn = append(undrawn[:0], c.read(now())...)
		draw()
		drawn = append(drawn[:0], c.read(now())...)
		draw()
		m := now()
		again := c.read(m)
		for id, second := range again {
			n, first := c.nodes[id], valueOrAbsent(drawn, id)
			if bothPresentAndUnlike(valueOrAbsent(undrawn, id), first) {
				c.writtenInDraw[n.group] = true
			}
			if !bothPresentAndUnlike(first, second) || counted[n] {
				continue
			}
			counted[n] = true
			c.writtenInDraw[n.group] = true
			if redrawn[n.group] == nil {
				redrawn[n.group] = &difference{node: n, instant: m.instant, base: first, other: second, redrawn: true, redrawnAt: m.at}
			}
			redrawn[n.group].members++
		}
	}
	_, err := c.play(plan{schedule: c.schedules[0], instants: c.instants, drawBy: drawTwice}, func(moment) {})
	for g, found := range redrawn {
		// The user has allowed it some difference, so only the whole runs can tell.
		if found.node.tolerance >= 0 && all[g] == nil {
			continue
		}
		if all[g] != nil {
			found.schedule = all[g].schedule
		}
		all[g] = found
	}
	return err
}

// diagnoseDraws gives its cause to each difference that Draw explains.
func (c *checker) diagnoseDraws(differences []*difference, nodes []*node, diagnoses []diagnosis) {
	repeats := !slices.ContainsFunc(differences, func(d *difference) bool { return d.unrepeated })
	undrawn := make([][]track, len(c.schedules))
	for i, schedule := range c.schedules {
		if repeats {
			undrawn[i] = c.follow(plan{schedule: schedule, instants: c.instants, every: i == 0, undrawn: true}, nodes)
		}
	}
	for i, d := range differences {
		e := evidence{tree: c.tree, node: d.node, instants: c.instants}
		switch {
		case d.redrawn:
			diagnoses[i].cause = ChangedInDraw
		case !repeats: // any two runs may differ, so comparing them shows nothing more
			diagnoses[i].cause = Nondeterministic
		case !e.gap(undrawn[0][i], undrawn[d.schedule][i]).real():
			diagnoses[i].cause = ChangedInDraw
		}
	}
}

// bothPresentAndUnlike leaves what is absent to show in its slice's length, or its pointer.
func bothPresentAndUnlike(a, b float64) bool {
	return !identical(a, b) && !isAbsent(a) && !isAbsent(b)
}
