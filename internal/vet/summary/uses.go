package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/evenstep/evenstep/internal/vet/names"
)

// variableOf returns the variable that e is, or is a part of, or nil.
func (b *builder) variableOf(e ast.Expr) *types.Var {
	for b.container(e) != nil {
		e = b.container(e)
	}
	v, _ := b.info.ObjectOf(nameOf(e)).(*types.Var)
	return v
}

// mentions reports whether e names a variable or a field that passes a test.
func (b *builder) mentions(e ast.Expr, test func(*types.Var) bool) bool {
	if e == nil {
		return false
	}
	for node := range ast.Preorder(e) {
		name, _ := node.(*ast.Ident)
		if v, ok := b.info.Uses[name].(*types.Var); ok && test(v) {
			return true
		}
	}
	return false
}

// isDiscarded reports whether the value of e ends in a log, a sound or a field that is no
// part of the state. It follows local variables, and takes any other use to matter.
func (b *builder) isDiscarded(e ast.Node) bool {
	switch parent := b.parents[e].(type) {
	case *ast.CallExpr:
		return e != parent.Fun && b.isOutput(parent) || b.isDiscarded(parent)
	case *ast.FuncLit:
		return false
	case ast.Expr:
		return b.isDiscarded(parent)
	case *ast.IfStmt:
		return parent.Else == nil && !slices.ContainsFunc(parent.Body.List, func(stmt ast.Stmt) bool { return !b.onlyOutputs(stmt) })
	case *ast.AssignStmt, *ast.ValueSpec, *ast.IncDecStmt:
		return !slices.ContainsFunc(assignmentsIn(parent), func(a assignment) bool { return b.isKept(a.target) })
	}
	return false
}

// isKept reports whether what is assigned to a target may reach the state.
func (b *builder) isKept(target ast.Expr) bool {
	if text := types.ExprString(target); text == "_" || names.Diagnostic(text) && !names.Has(text, "seed*") || b.isLeftOut(target) {
		return false
	}
	local := b.local(target)
	if local == nil || local.Kind() == types.ResultVar {
		return true
	}
	if _, ok := b.kept[local]; !ok {
		b.kept[local] = false // its own updates do not keep it
		b.kept[local] = slices.ContainsFunc(b.uses[local], func(use *ast.Ident) bool { return !b.isDiscarded(use) })
	}
	return b.kept[local]
}

// isLeftOut reports whether e is in a field whose tag leaves it out of snapshots.
func (b *builder) isLeftOut(e ast.Expr) bool {
	for ; b.container(e) != nil; e = b.container(e) {
		fields, ok := pointee(b.typeOf(b.container(e))).Underlying().(*types.Struct)
		for i := 0; ok && i < fields.NumFields(); i++ {
			if fields.Field(i) == b.info.Uses[nameOf(e)] && reflect.StructTag(fields.Tag(i)).Get("evenstep") == "-" {
				return true
			}
		}
	}
	return false
}

// isOutput reports whether a call logs, profiles or plays a sound.
func (b *builder) isOutput(call *ast.CallExpr) bool {
	fn, name := b.callee(call), calledName(call)
	if names.Has(name, "sprint* itoa format* seed*") { // the result may go anywhere
		return false
	}
	return b.isReport(call) || names.Sound(name) || engineOf(fn) == evenstep && fn.Pkg().Name() == "app" && names.Has(name, "play")
}

func (b *builder) onlyOutputs(stmt ast.Stmt) bool {
	call := callIn(stmt)
	return call != nil && b.isOutput(call)
}

// isAddressed reports whether there may be a pointer to a local variable.
func (b *builder) isAddressed(local *types.Var) bool {
	return slices.ContainsFunc(b.uses[local], func(use *ast.Ident) bool {
		switch parent := b.parents[use].(type) {
		case *ast.UnaryExpr:
			return parent.Op == token.AND
		case *ast.SelectorExpr:
			method, ok := b.info.Uses[parent.Sel].(*types.Func)
			return ok && is[*types.Pointer](method.Signature().Recv().Type()) && !is[*types.Pointer](local.Type())
		}
		return false
	})
}

// keepsElements reports whether a slice or a map is given a value that is built from its
// old elements, as when a loop leaves out the dead ones.
func (b *builder) keepsElements(a assignment) bool {
	t := b.typeOf(a.target)
	if a.op != token.ASSIGN || !is[*types.Slice](t) && !is[*types.Map](t) {
		return false
	}
	self, seen, found := b.info.ObjectOf(nameOf(a.target)), map[*types.Var]bool{}, false
	var visit func(node ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SliceExpr:
			return !b.equals(node.High, 0)
		case *ast.CallExpr:
			return !oneOf(calledName(node), "len cap")
		case *ast.Ident:
			found = found || self != nil && b.info.Uses[node] == self
			if local := b.local(node); local != nil && !seen[local] {
				seen[local] = true
				for _, earlier := range b.assignments[local] {
					if earlier.value != nil {
						ast.Inspect(earlier.value, visit)
					}
				}
			}
		}
		return !found
	}
	ast.Inspect(a.value, visit)
	return found
}
