package summary

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/evenstep/evenstep/internal/vet/names"
)

// Write is a change to a value that may outlast the call, whatever its type.
type Write struct {
	At       Position
	Target   string // as written
	Node     Node
	Storage  Storage
	Captured Node // the target, if it is a variable of an outer function to which nothing points

	Accumulates bool // the new value depends on the old
	Starts      bool // it overwrites the target before its function has looked at it
	IsOrdered   bool // two such writes give another result in the other order
}

// Variable returns the package-level or captured variable that is written, or "".
func (w Write) Variable() Node { return cmp.Or(w.Storage.Global, w.Captured) }

func isGlobal(v *types.Var) bool { return v != nil && isStored(v) && !v.IsField() }

// noteAssignment must come before the assignment's expressions are read.
func (b *builder) noteAssignment(a assignment) {
	isPointer := func(v *types.Var) bool { return is[*types.Pointer](v.Type()) }
	if v := b.variableOf(a.target); isGlobal(v) && b.container(a.target) == nil && b.isReference(a.value) && b.mentions(a.value, isPointer) {
		b.out.Aliases = append(b.out.Aliases, b.varNode(v))
	}
	storage := b.storage(a.target, false)
	if a.op == token.DEFINE || b.isTemporary(storage) || b.isLeftOut(a.target) || b.fillsCache(a) || types.ExprString(a.target) == "_" {
		return
	}
	w := b.newWrite(a.target, storage)
	w.Accumulates = b.formOfAssignment(a).hasSelf
	_, isElement := a.target.(*ast.IndexExpr)
	w.Starts = !w.Accumulates && !isElement && b.isFirstMention(a.target)
	w.IsOrdered = w.Accumulates && appends(a) && !isElement && !b.isSortedAfter(a.target, a.target.End())
	local := b.local(b.wholeVector(a.target))
	if local != nil && !is[*types.Pointer](local.Type()) && !b.isOwn(local) && !b.isAddressed(local) {
		w.Captured = b.varNode(local)
	}
	b.fn.Writes = append(b.fn.Writes, w)
}

func appends(a assignment) bool {
	call, ok := a.value.(*ast.CallExpr)
	return ok && calledName(call) == "append"
}

func (b *builder) newWrite(target ast.Expr, storage Storage) Write {
	return Write{At: b.position(target.Pos()), Target: types.ExprString(target), Node: b.exactNode(target), Storage: storage}
}

func (b *builder) isFirstMention(target ast.Expr) bool {
	return len(b.tests) == 0 && !b.fn.mentioned[b.placeNode(target)]
}

// fillsCache reports whether an assignment makes a value that a test has just found missing.
func (b *builder) fillsCache(a assignment) bool {
	if a.op != token.ASSIGN || b.info.Types[a.value].Value != nil || b.formOfAssignment(a).hasSelf {
		return false
	}
	_, isElement := a.target.(*ast.IndexExpr)
	if isElement && b.fn.lookedUp[b.placeNode(a.target)] {
		return true
	}
	return slices.ContainsFunc(b.tests, func(t test) bool {
		e, ok := t.expr.(*ast.BinaryExpr)
		return ok && b.info.Types[e.Y].IsNil() && (e.Op == token.EQL) != t.negated && slices.Contains(t.reads, b.exactNode(a.target))
	})
}

// noteCall notes the calls that change what they are given, and whose source is not read.
func (b *builder) noteCall(call *ast.CallExpr) {
	name, receiver := calledName(call), b.receiver(call)
	switch {
	case b.info.Types[call.Fun].IsBuiltin() && oneOf(name, "delete clear copy"):
		w := b.newWrite(call.Args[0], b.storage(call.Args[0], true))
		w.Starts = name == "clear" && b.isFirstMention(call.Args[0])
		if w.Starts {
			b.fn.Refills = append(b.fn.Refills, w.Node)
		}
		b.fn.Writes = append(b.fn.Writes, w)
	case receiver != nil && !b.isLeftOut(receiver) && (b.isOrdered(call) || advancesEvenstepValue(b.callee(call), b.typeOf(receiver))):
		w := b.newWrite(receiver, b.arguments(call)[0].Storage)
		w.Accumulates, w.IsOrdered = true, b.isOrdered(call)
		b.fn.Writes = append(b.fn.Writes, w)
	case b.callee(call) == nil && len(call.Args) == 0 && isPullNext(b.typeOf(call.Fun)):
		b.fn.Pulls = append(b.fn.Pulls, b.newWrite(call.Fun, b.storage(call.Fun, false)))
	}
}

// isOrdered reports whether a method gives the next of a series: a random number or an ID.
func (b *builder) isOrdered(call *ast.CallExpr) bool {
	fn := b.callee(call)
	return b.receiver(call) != nil && (isRandom(fn) && !b.isDiscarded(call) || engineOf(fn) == evenstep && names.Has(fn.Name(), "spawn"))
}

// isPullNext reports whether t is the type of the next function of iter.Pull or iter.Pull2.
func isPullNext(t types.Type) bool {
	signature, ok := t.Underlying().(*types.Signature)
	if !ok || signature.Results().Len() < 2 {
		return false
	}
	return isBasic(signature.Results().At(signature.Results().Len()-1).Type(), types.IsBoolean)
}

// noteName notes a use of a variable or a field.
func (b *builder) noteName(name *ast.Ident) {
	v, ok := b.info.Uses[name].(*types.Var)
	if !ok || b.isOwn(v) {
		return
	}
	node := b.varNode(v)
	b.fn.mentioned[node] = true
	var e ast.Expr = name
	if selector, ok := b.parents[name].(*ast.SelectorExpr); ok && selector.Sel == name {
		e = selector
	}
	if index, ok := b.parents[e].(*ast.IndexExpr); ok && is[*types.Tuple](b.typeOf(index)) {
		b.fn.lookedUp[node] = true
	}
	if v.IsField() {
		return
	}
	if !slices.Contains(b.fn.Reads, node) && !b.onlyUpdates(name, v) && !b.isDiscarded(name) {
		b.fn.Reads = append(b.fn.Reads, node)
	}
	if isGlobal(v) && b.handsOver(e) {
		b.out.Shared = append(b.out.Shared, node)
	}
}

// onlyUpdates reports whether a use of v is in a statement that assigns to v alone.
func (b *builder) onlyUpdates(use ast.Node, v *types.Var) bool {
	if parent, ok := b.parents[use].(ast.Expr); ok {
		return b.onlyUpdates(parent, v)
	}
	if call := callIn(b.parents[use]); call != nil {
		return oneOf(calledName(call), "delete clear") && len(call.Args) > 0 && b.variableOf(call.Args[0]) == v
	}
	all := assignmentsIn(b.parents[use])
	return len(all) > 0 && !slices.ContainsFunc(all, func(a assignment) bool { return b.variableOf(a.target) != v })
}

func (b *builder) isReference(e ast.Expr) bool {
	t := b.typeOf(e)
	return is[*types.Pointer](t) || is[*types.Map](t) || is[*types.Slice](t) || types.IsInterface(t)
}

// handsOver reports whether a reference to a variable goes into a field or to Evenstep,
// from where a snapshot may reach it.
func (b *builder) handsOver(e ast.Expr) bool {
	if address, ok := b.parents[e].(*ast.UnaryExpr); ok && address.Op == token.AND {
		e = address
	}
	if !b.isReference(e) {
		return false
	}
	switch parent := b.parents[e].(type) {
	case *ast.CompositeLit, *ast.KeyValueExpr, *ast.ReturnStmt:
		return true
	case *ast.AssignStmt:
		return slices.ContainsFunc(assignmentsIn(parent), func(a assignment) bool { return a.value == e && b.container(a.target) != nil })
	case *ast.CallExpr:
		return engineOf(b.callee(parent)) == evenstep || names.Has(calledName(parent), "new") && b.callee(parent) != nil
	}
	return false
}
