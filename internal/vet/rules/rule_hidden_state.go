package rules

import (
	"slices"

	"github.com/evenstep/evenstep/internal/vet/names"
	"github.com/evenstep/evenstep/internal/vet/summary"
)

// simulation returns what some of Evenstep's hooks call for the sake of the state, with
// the callbacks of widgets, and of a Scheduler that they advance.
func (g *game) simulation(hooks ...summary.Hook) *reach {
	roots := slices.Clone(g.hooks[summary.Widget])
	for _, hook := range hooks {
		roots = append(roots, g.hooks[hook]...)
	}
	matters := func(_ *summary.Func, call *summary.Call) bool { return !call.IsDiscarded }
	r := g.reachBy(roots, matters)
	if slices.ContainsFunc(r.order, func(v *visit) bool { return v.fn.RunsScheduler }) {
		return g.reachBy(append(roots, g.hooks[summary.Scheduled]...), matters)
	}
	return r
}

// writesThrough returns the writes that a call makes to what one of its arguments points to.
func (g *game) writesThrough(call *summary.Call, arg int) []summary.Write {
	var found []summary.Write
	seen := map[summary.Storage]bool{}
	var collect func(call *summary.Call, arg int)
	collect = func(call *summary.Call, arg int) {
		for _, callee := range g.targets(call) {
			param := summary.Storage{Owner: callee.ID, IsParam: true, Param: arg}
			if seen[param] || call.IsDiscarded {
				continue
			}
			seen[param] = true
			for _, write := range callee.Writes {
				if write.Storage == param {
					found = append(found, write)
				}
			}
			for i := range callee.Calls {
				for at, passed := range callee.Calls[i].Args {
					if passed.Storage == param {
						collect(&callee.Calls[i], at)
					}
				}
			}
		}
	}
	collect(call, arg)
	return found
}

// globalWrites returns a function's writes to package-level variables. One that a callee
// makes through a pointer is placed at the call.
func (g *game) globalWrites(fn *summary.Func) []summary.Write {
	found := slices.DeleteFunc(slices.Clone(fn.Writes), func(write summary.Write) bool { return write.Storage.Global == "" })
	for i := range fn.Calls {
		call := &fn.Calls[i]
		for at, arg := range call.Args {
			if arg.Storage.Global == "" {
				continue
			}
			for _, write := range g.writesThrough(call, at) {
				write.At, write.Storage = call.At, arg.Storage
				write.Starts = write.Starts && isAlways(fn, call.Guard)
				found = append(found, write)
			}
		}
	}
	return found
}

// lastingWrites returns those of each function's writes that are felt after their tick: the
// tick does not start the target afresh, and the game reads the variable.
func (g *game) lastingWrites(ticks *reach, writesOf func(*summary.Func) []summary.Write) map[*visit][]summary.Write {
	type place struct{ variable, part summary.Node }
	placeOf := func(write summary.Write) place { return place{write.Variable(), write.Node} }
	found, scratch := map[*visit][]summary.Write{}, map[place]bool{}
	for _, v := range ticks.order {
		found[v] = writesOf(v.fn)
		for i, write := range found[v] {
			isRewritten := slices.ContainsFunc(found[v][i+1:], func(later summary.Write) bool { return placeOf(later) == placeOf(write) })
			isUsedAtOnce := isRewritten || slices.Contains(v.fn.Reads, write.Node)
			if write.Starts && (isUsedAtOnce || g.resetByHooks[write.Node] || g.refilledByTicks[write.Node]) {
				scratch[placeOf(write)] = true
			}
		}
	}
	readByTicks, readByAny := readsOf(ticks), readsOf(g.reach(g.allRoots(), rarely))
	for v, writes := range found {
		found[v] = slices.DeleteFunc(writes, func(write summary.Write) bool {
			variable := write.Variable()
			isRead := readByTicks[variable] || write.Accumulates && readByAny[variable]
			return !isRead || scratch[placeOf(write)] || names.Incidental(variable.Name()) || names.Incidental(write.Target)
		})
	}
	return found
}

func readsOf(r *reach) map[summary.Node]bool {
	reads := map[summary.Node]bool{}
	for _, v := range r.order {
		addAll(reads, v.fn.Reads)
	}
	return reads
}

const unrestored = ": a rewind or a seek does not restore it, and a save does not hold it"

// checkGlobalState reports a package-level variable that one of Evenstep's ticks changes.
func (g *game) checkGlobalState() {
	ticks := g.simulation(summary.EvenstepTick)
	writes := g.lastingWrites(ticks, g.globalWrites)
	for _, v := range ticks.order {
		for _, write := range writes[v] {
			variable := write.Variable()
			if isReachable := g.shared[variable] || g.aliases[variable] && write.Node != variable; !isReachable {
				g.report(v, Finding{
					At: write.At, Rule: "global-state",
					Problem: "the package-level variable " + variable.Name() + " changes in a tick" + unrestored,
					Advice:  "make it a field of the game's state",
				})
			}
		}
	}
}

// checkCapturedState reports a closure's variable and a coroutine that outlast a State's
// tick. Under a Loop or a Clock, the variables of main are the usual place for a small game.
func (g *game) checkCapturedState() {
	ticks := g.simulation(summary.StateTick)
	writes := g.lastingWrites(ticks, func(fn *summary.Func) []summary.Write {
		return slices.DeleteFunc(slices.Clone(fn.Writes), func(write summary.Write) bool { return write.Captured == "" })
	})
	for _, v := range ticks.order {
		for _, write := range writes[v] {
			if ticks.lasts(write.Storage) {
				g.report(v, Finding{
					At: write.At, Rule: "captured-state",
					Problem: write.Captured.Name() + " changes in a tick, and only a closure holds it" + unrestored,
					Advice:  "make it a field of the game's state",
				})
			}
		}
		for _, pull := range v.fn.Pulls {
			if ticks.lasts(pull.Storage) && slices.Contains(g.upstream(pull.Node), summary.Coroutine) {
				g.report(v, Finding{
					At: pull.At, Rule: "captured-state",
					Problem: pull.Target + " advances a coroutine of iter.Pull in a tick" + unrestored,
					Advice:  "keep the script's place in a field, such as the index of its next step",
				})
			}
		}
	}
}
