package rules

import (
	"slices"

	"github.com/evenstep/evenstep/internal/vet/names"
	"github.com/evenstep/evenstep/internal/vet/summary"
)

// traits says what a value is computed from.
type traits uint8

const (
	fromClock traits = 1 << iota
	fromDelta
	fromRate
	fromTimer // a sum of deltas
	fromEvent
	fromHeld
	fromMouse
	fromExponential

	timed = fromClock | fromDelta | fromRate | fromTimer
)

func (t traits) has(wanted traits) bool { return t&wanted != 0 }

// flows is the graph of which values are computed from which.
type flows struct {
	forward  map[summary.Node][]arc
	backward map[summary.Node][]summary.Node
	traits   map[summary.Node]traits
}

type arc struct {
	node summary.Node
	kind summary.FlowKind
}

func newFlows() flows {
	return flows{forward: map[summary.Node][]arc{}, backward: map[summary.Node][]summary.Node{}, traits: map[summary.Node]traits{}}
}

func (f flows) addFlow(flow summary.Flow) {
	if flow.To == "" {
		return
	}
	for _, from := range flow.From {
		f.forward[from] = append(f.forward[from], arc{flow.To, flow.Kind})
		f.backward[flow.To] = append(f.backward[flow.To], from)
	}
}

func (f flows) traitsOf(nodes []summary.Node) traits {
	var all traits
	for _, node := range nodes {
		all |= f.traits[node]
	}
	return all
}

func (f flows) spreadTraits() {
	f.spread(summary.Clock, fromClock)
	f.spread(summary.Delta, fromDelta)
	f.spread(summary.Rate, fromRate)
	f.spread(summary.Event, fromEvent)
	f.spread(summary.Held, fromHeld)
	f.spread(summary.Mouse, fromMouse)
	f.spread(summary.Exponential, fromExponential)
}

func (f flows) spread(node summary.Node, arriving traits) {
	arriving &^= f.traits[node]
	if arriving == 0 {
		return
	}
	f.traits[node] |= arriving
	for _, next := range f.forward[node] {
		f.spread(next.node, carried(arriving, next))
	}
}

// carried returns the traits that pass along an arc.
func carried(t traits, to arc) traits {
	switch to.kind {
	case summary.Chosen:
		if t.has(fromClock | fromTimer) {
			return t&(fromEvent|fromHeld) | fromTimer
		}
		return t & (fromEvent | fromHeld)
	case summary.Accumulated:
		// A speed that gains gravity*dt is still a speed, and needs a delta of its own.
		if t.has(timed) && !names.Motion(to.node.Name()) {
			return fromTimer
		}
		return 0
	}
	if t.has(fromMouse) && to.node.IsStored() && !names.Mouse(to.node.Name()) {
		return t &^ fromMouse // an aim that is kept is no longer the mouse's movement
	}
	return t
}

// upstream returns the nodes, and then all from which they are computed, the nearest first.
func (f flows) upstream(nodes ...summary.Node) []summary.Node {
	found, seen := slices.Clone(nodes), map[summary.Node]bool{}
	addAll(seen, nodes)
	for i := 0; i < len(found); i++ {
		for _, from := range f.backward[found[i]] {
			if !seen[from] {
				seen[from] = true
				found = append(found, from)
			}
		}
	}
	return found
}
