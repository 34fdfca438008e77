package rules

import (
	"slices"

	"github.com/evenstep/evenstep/internal/vet/summary"
)

// program is the summaries of a package and of all that it imports, linked together.
type program struct {
	funcs   []*summary.Func
	byID    map[summary.Node]*summary.Func
	types   map[string][]summary.Methods // that have a method
	callees map[*summary.Func][]edge
	roots   []summary.Root

	flows
	used, reported, printed map[summary.Node]bool
	shared, aliases         map[summary.Node]bool
	comments                map[summary.Comment]bool

	syncsWithFPS, setsTPS, capsFPS bool

	held        map[summary.Node][]*summary.Func // by each variable
	frequencies map[*summary.Func][]frequency    // of each condition
	resets      map[*summary.Func]map[summary.Node]reset
}

// edge is one function that a call may reach.
type edge struct {
	call   *summary.Call
	callee *summary.Func
	passed bool // the callee is an argument of the call
}

func link(packages []*summary.Package) *program {
	p := &program{
		byID: map[summary.Node]*summary.Func{}, types: map[string][]summary.Methods{}, callees: map[*summary.Func][]edge{},
		flows: newFlows(), used: map[summary.Node]bool{}, reported: map[summary.Node]bool{}, printed: map[summary.Node]bool{},
		shared: map[summary.Node]bool{}, aliases: map[summary.Node]bool{}, comments: map[summary.Comment]bool{},
		frequencies: map[*summary.Func][]frequency{}, resets: map[*summary.Func]map[summary.Node]reset{},
	}
	for _, pkg := range packages {
		p.add(pkg)
	}
	p.linkCalls(func(call *summary.Call) bool { return len(call.Value) == 0 })
	p.held = map[summary.Node][]*summary.Func{}
	p.linkCalls(func(call *summary.Call) bool { return len(call.Value) > 0 })
	clear(p.held) // those calls may have passed more functions
	for _, fn := range p.funcs {
		p.linkPassedFuncs(fn)
	}
	p.spreadTraits()
	return p
}

func (p *program) add(pkg *summary.Package) {
	p.funcs = append(p.funcs, pkg.Funcs...)
	p.roots = append(p.roots, pkg.Roots...)
	p.syncsWithFPS = p.syncsWithFPS || pkg.SyncsWithFPS
	p.setsTPS = p.setsTPS || pkg.SetsTPS
	p.capsFPS = p.capsFPS || pkg.CapsFPS
	for _, fn := range pkg.Funcs {
		p.byID[fn.ID] = fn
	}
	for _, t := range pkg.Types {
		for key := range t {
			p.types[key] = append(p.types[key], t)
		}
	}
	for _, flow := range pkg.Flows {
		p.addFlow(flow)
	}
	addAll(p.used, pkg.Used)
	addAll(p.shared, pkg.Shared)
	addAll(p.aliases, pkg.Aliases)
	addAll(p.printed, pkg.Printed)
	addAll(p.reported, pkg.Reported)
	addAll(p.comments, pkg.Comments)
}

func addAll[T comparable](set map[T]bool, items []T) {
	for _, item := range items {
		set[item] = true
	}
}

func (p *program) linkCalls(wanted func(*summary.Call) bool) {
	for _, fn := range p.funcs {
		for i := range fn.Calls {
			call := &fn.Calls[i]
			if !wanted(call) {
				continue
			}
			for _, callee := range p.targets(call) {
				if !call.OfParam {
					p.callees[fn] = append(p.callees[fn], edge{call: call, callee: callee})
				}
				p.linkValues(call, callee)
			}
		}
	}
}

func (p *program) linkValues(call *summary.Call, callee *summary.Func) {
	for i, arg := range call.Args {
		if len(callee.Params) > 0 {
			p.addFlow(summary.Flow{To: callee.Params[min(i, len(callee.Params)-1)], From: arg.From})
		}
	}
	p.addFlow(summary.Flow{To: call.Result, From: []summary.Node{summary.ResultOf(callee.ID)}})
}

func (p *program) targets(call *summary.Call) []*summary.Func {
	if fn := p.byID[call.Static]; fn != nil {
		return []*summary.Func{fn}
	}
	found := p.funcsIn(call.Value)
	for _, t := range p.types[call.Method] {
		lacksMethod := slices.ContainsFunc(call.Interface, func(key string) bool { return t[key] == "" })
		if fn := p.byID[t[call.Method]]; fn != nil && !lacksMethod {
			found = append(found, fn)
		}
	}
	return found
}

// linkPassedFuncs makes fn the caller of the functions that it hands to a helper such as
// forEach. So a helper that both Update and Draw use does not mix their callbacks up.
func (p *program) linkPassedFuncs(fn *summary.Func) {
	for i := range fn.Calls {
		call := &fn.Calls[i]
		for at, arg := range call.Args {
			if !arg.IsFunc {
				continue
			}
			callsIt := func(helper *summary.Func) bool { return slices.Contains(helper.CallsParams, at) }
			if !call.Iterates && !slices.ContainsFunc(p.targets(call), callsIt) {
				continue
			}
			isParam := func(node summary.Node) bool { return slices.Contains(fn.Params, node) }
			for _, callee := range p.funcsIn(slices.DeleteFunc(slices.Clone(arg.From), isParam)) {
				p.callees[fn] = append(p.callees[fn], edge{call: call, callee: callee, passed: true})
			}
		}
	}
}

// funcsIn returns the functions that the nodes are, or may hold.
func (p *program) funcsIn(nodes []summary.Node) []*summary.Func {
	var found []*summary.Func
	for _, node := range nodes {
		if _, ok := p.held[node]; !ok {
			p.held[node] = nil
			for _, source := range p.upstream(node) {
				if fn := p.byID[source]; fn != nil {
					p.held[node] = append(p.held[node], fn)
				}
			}
		}
		found = append(found, p.held[node]...)
	}
	return found
}
