package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/evenstep/evenstep/internal/vet/names"
)

// MapLoop is a use of a map's elements in the order in which Go gives them.
type MapLoop struct {
	At     Position
	Map    string     // as written
	Result string     // what the order decides, or "" if that depends on the calls
	Calls  []LoopCall // in the loop's body
}

// LoopCall is a call that is given the same value in each round of a loop.
type LoopCall struct {
	Call int // an index into Func.Calls
	Arg  int
}

// mapOf returns the m of m, maps.Keys(m), maps.Values(m) or maps.All(m), or nil.
func (b *builder) mapOf(e ast.Expr) ast.Expr {
	if is[*types.Map](b.typeOf(e)) {
		return e
	}
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if ok && pathOf(b.callee(call)) == "maps" && oneOf(calledName(call), "Keys Values All") {
		return call.Args[0]
	}
	return nil
}

// noteMapLoop must come after the loop's body has been read.
func (b *builder) noteMapLoop(s *ast.RangeStmt, firstCall int) {
	m := b.mapOf(s.X)
	if m == nil {
		return
	}
	loop := unorderedLoop{builder: b, stmt: s, key: b.local(s.Key)}
	found := MapLoop{At: b.position(s.Pos()), Map: types.ExprString(m), Result: loop.result()}
	for i := firstCall; i < len(b.fn.Calls); i++ {
		call := b.fn.callSyntax[i]
		if call == nil || !b.mentions(call, loop.declares) {
			continue
		}
		for at, arg := range slices.Concat([]ast.Expr{b.receiver(call)}, call.Args) {
			if arg != nil && !b.mentions(arg, loop.declares) {
				found.Calls = append(found.Calls, LoopCall{Call: i, Arg: at})
			}
		}
	}
	b.fn.MapLoops = append(b.fn.MapLoops, found)
}

// noteCollected notes "list := slices.Collect(maps.Keys(m))".
func (b *builder) noteCollected(a assignment) {
	call, ok := a.value.(*ast.CallExpr)
	if !ok || pathOf(b.callee(call)) != "slices" || !oneOf(calledName(call), "Collect AppendSeq") {
		return
	}
	if m := b.mapOf(call.Args[len(call.Args)-1]); m != nil {
		b.fn.MapLoops = append(b.fn.MapLoops, MapLoop{
			At: b.position(call.Pos()), Map: types.ExprString(m), Result: b.resultOfList(a.target, call.End()),
		})
	}
}

// resultOfList returns what is decided by a slice that is filled in a map's order up to
// some position, or "".
func (b *builder) resultOfList(list ast.Expr, filled token.Pos) string {
	if !b.isKept(list) || b.isSortedAfter(list, filled) {
		return ""
	}
	order := "the order of " + types.ExprString(list)
	local := b.local(list)
	if local == nil {
		return order
	}
	for _, use := range b.uses[local] {
		if use.Pos() < filled || b.isDiscarded(use) {
			continue
		}
		switch parent := b.parents[use].(type) {
		case *ast.ReturnStmt: // the caller may sort it
		case *ast.RangeStmt:
			loop := unorderedLoop{builder: b, stmt: parent, key: b.local(parent.Value)}
			if result := loop.result(); result != "" {
				return result
			}
		case *ast.CallExpr:
			if calledName(parent) == "append" && !b.onlyUpdates(use, local) {
				return order
			}
		default:
			if !b.onlyUpdates(use, local) {
				return order
			}
		}
	}
	return ""
}

// isSortedAfter reports whether the function sorts a slice after some position.
func (b *builder) isSortedAfter(list ast.Expr, pos token.Pos) bool {
	var function ast.Node = list
	for b.parents[b.parents[function]] != nil {
		function = b.parents[function]
	}
	isList := func(v *types.Var) bool { return v == b.info.ObjectOf(nameOf(list)) }
	for node := range ast.Preorder(function) {
		call, ok := node.(*ast.CallExpr)
		if ok && call.Pos() > pos && names.Has(types.ExprString(call.Fun), "sort*") && (b.mentions(call, isList) || len(call.Args) == 0) {
			return true
		}
	}
	return false
}
