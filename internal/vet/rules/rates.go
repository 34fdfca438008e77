package rules

import (
	"slices"

	"github.com/evenstep/evenstep/internal/vet/names"
	"github.com/evenstep/evenstep/internal/vet/summary"
)

// game is a program with its roots sorted by the rate at which they run.
type game struct {
	*program
	hooks map[summary.Hook][]*summary.Func

	ticks   []*summary.Func // at a fixed rate
	draws   []*summary.Func // once a frame, beside a fixed tick
	frames  []*summary.Func // once a frame, as fast as the display allows
	capped  []*summary.Func // once a frame, at a rate that the game asks for
	unknown []*summary.Func

	resetByHooks    map[summary.Node]bool
	refilledByTicks map[summary.Node]bool // a step in each frame adds up on these between ticks
	findings        []Finding
}

func newGame(p *program) *game {
	g := &game{
		program: p, hooks: map[summary.Hook][]*summary.Func{},
		resetByHooks: map[summary.Node]bool{}, refilledByTicks: map[summary.Node]bool{},
	}
	for _, root := range p.roots {
		g.hooks[root.Hook] = append(g.hooks[root.Hook], p.funcsIn(root.Funcs)...)
	}
	g.ticks = slices.Clone(g.hooks[summary.EvenstepTick])
	g.frames = slices.Clone(g.hooks[summary.EvenstepUpdate])
	g.draws = slices.Concat(g.hooks[summary.EbitenDraw], g.hooks[summary.EvenstepDraw])
	g.sortEbitenUpdates()
	g.sortLoops()
	for _, root := range g.allRoots() {
		for node, how := range p.resetsOf(root) {
			if how == refilled && slices.Contains(g.ticks, root) {
				g.refilledByTicks[node] = true
			} else {
				g.resetByHooks[node] = true
			}
		}
	}
	return g
}

func (g *game) allRoots() []*summary.Func {
	return slices.Concat(g.ticks, g.draws, g.frames, g.capped, g.unknown)
}

func (g *game) sortEbitenUpdates() {
	updates := g.hooks[summary.EbitenUpdate]
	switch {
	case !g.syncsWithFPS:
		g.ticks = append(g.ticks, updates...)
	case g.setsTPS:
		g.unknown = append(g.unknown, updates...)
	default:
		// One game may wrap another, and call it at a rate of its own.
		var callees []*summary.Func
		for _, update := range updates {
			for _, e := range g.callees[update] {
				if e.callee != update {
					callees = append(callees, e.callee)
				}
			}
		}
		wrapped := g.reach(callees, rarely)
		outermost := slices.DeleteFunc(slices.Clone(updates), wrapped.has)
		g.frames = append(g.frames, outermost...)
		if len(outermost) == 0 {
			g.unknown = append(g.unknown, updates...)
		}
	}
}

// sortLoops finds the loops that show frames or measure their own delta.
func (g *game) sortLoops() {
	isFrame := g.callersOf(func(fn *summary.Func) bool { return fn.Presents || fn.MeasuresDelta })
	waits := g.callersOf(func(fn *summary.Func) bool { return fn.Waits })
	measures := g.callersOf(func(fn *summary.Func) bool { return fn.MeasuresDelta })
	inHook := g.reach(g.allRoots(), rarely)
	for _, fn := range g.funcs {
		switch {
		case !fn.IsLoop || !isFrame[fn] || inHook.has(fn):
		case (g.capsFPS || waits[fn]) && (!measures[fn] || !g.hasOwnDelta(fn)):
			g.capped = append(g.capped, fn)
		default:
			g.frames = append(g.frames, fn)
		}
	}
}

// hasOwnDelta reports whether the time that a loop measures is a frame's delta, and not
// just a way to find the length of its sleep, or a figure.
func (g *game) hasOwnDelta(loop *summary.Func) bool {
	body := g.reach([]*summary.Func{loop}, rarely)
	setsSleep := slices.ContainsFunc(body.order, func(v *visit) bool { return g.traitsOf(v.fn.WaitsFor).has(fromDelta) })
	if loop.TimesRounds && !setsSleep && !g.capsFPS {
		return true
	}
	return g.reachingState(body, func(effect summary.Effect) bool {
		isOnlyKept := effect.Kind == summary.Writes && names.Time(effect.Target)
		return effect.Kind != summary.Decides && !isOnlyKept && !names.Diagnostic(effect.Target)
	})[summary.Delta]
}

// isTally reports whether an effect adds to a count or a total that is only printed.
func (g *game) isTally(effect summary.Effect) bool {
	return g.printed[effect.Node] && !g.used[effect.Node] && names.Counter(effect.Target)
}

// callersOf returns the functions that pass a test, and those that call them. The
// search ends at a loop, since what a loop does is no part of the code around it.
func (g *game) callersOf(test func(*summary.Func) bool) map[*summary.Func]bool {
	callers := map[*summary.Func][]*summary.Func{}
	for fn, edges := range g.callees {
		for _, e := range edges {
			callers[e.callee] = append(callers[e.callee], fn)
		}
	}
	found := map[*summary.Func]bool{}
	var add func(fn *summary.Func)
	add = func(fn *summary.Func) {
		if found[fn] {
			return
		}
		found[fn] = true
		if !fn.IsLoop {
			for _, caller := range callers[fn] {
				add(caller)
			}
		}
	}
	for _, fn := range g.funcs {
		if test(fn) {
			add(fn)
		}
	}
	return found
}

// eachStep calls check with each step that the roots may take in every frame, on a value
// that lasts.
func (g *game) eachStep(roots []*summary.Func, check func(*visit, summary.Step, frequency)) {
	steady, all := g.reach(roots, steadily), g.reach(roots, whileTrue)
	for _, v := range all.order {
		for _, step := range v.fn.Steps {
			f := g.frequency(v.fn, step.Guard)
			if !steady.has(v.fn) {
				f = max(f, whileTrue)
			}
			if f != rarely && all.lasts(step.Storage) && !g.isScratch(v, step) {
				check(v, step, f)
			}
		}
	}
}

// eachReading calls check with each reading of a kind in the reached functions.
func eachReading(r *reach, kind summary.ReadingKind, check func(*visit, summary.Reading)) {
	for _, v := range r.order {
		for _, reading := range v.fn.Readings {
			if reading.Kind == kind {
				check(v, reading)
			}
		}
	}
}

// reachingState returns the values that reach an effect of the reached functions.
func (g *game) reachingState(r *reach, counts func(summary.Effect) bool) map[summary.Node]bool {
	var from []summary.Node
	for _, v := range r.order {
		for _, effect := range v.fn.Effects {
			if r.lasts(effect.Storage) && counts(effect) {
				from = append(from, effect.From...)
			}
		}
	}
	reaching := map[summary.Node]bool{}
	addAll(reaching, g.upstream(from...))
	return reaching
}
