package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/evenstep/evenstep/internal/vet/names"
)

func (b *builder) forStatement(s *ast.ForStmt) {
	b.statement(s.Init)
	read := func() {
		b.expression(s.Cond)
		b.markUsed(s.Cond)
		b.block(s.Body.List)
		b.statement(s.Post)
	}
	_, isCounted := s.Post.(*ast.IncDecStmt)
	bound, isBounded := s.Cond.(*ast.BinaryExpr)
	call, _ := s.Cond.(*ast.CallExpr)
	switch {
	case b.countsTicks(s.Cond) || b.takesTick(s):
		b.root(EvenstepTick, b.loop(s.Pos(), read))
	case isCounted && isBounded:
		b.repeated(bound.Y, read)
	case call != nil && names.Has(calledName(call), "next"):
		read()
	default:
		b.decides(s.Cond)
		b.loop(s.Pos(), read)
	}
}

func (b *builder) rangeStatement(s *ast.RangeStmt) {
	b.expression(s.X)
	read := func() {
		b.declare(s.Key)
		b.declare(s.Value)
		if s.Value != nil {
			b.flow(b.placeNode(s.Value), b.sources(s.X), Assigned)
		}
		firstCall := len(b.fn.Calls)
		b.block(s.Body.List)
		b.noteMapLoop(s, firstCall)
	}
	switch {
	case b.countsTicks(s.X):
		b.root(EvenstepTick, b.loop(s.Pos(), read))
	case is[*types.Chan](b.typeOf(s.X)):
		b.loop(s.Pos(), func() {
			b.fn.Waits = true
			if s.Key != nil && isTime(b.typeOf(s.Key), "Time") {
				b.flow(b.placeNode(s.Key), []Node{Clock}, Assigned)
			}
			read()
		})
	case names.Has(types.ExprString(s.X), "event* collisions hits"):
		b.once(read)
	default:
		b.repeated(s.X, read)
	}
}

// repeated reads the body of a loop over a count or a collection. If that comes from the
// time or from an event, the body does not run in each frame.
func (b *builder) repeated(over ast.Expr, read func()) {
	outer := b.scope
	from := b.sources(over)
	if len(from) > 0 && (isBasic(b.typeOf(over), types.IsInteger) || slices.Contains(from, Event)) {
		if call, ok := over.(*ast.CallExpr); !ok || calledName(call) != "len" {
			b.addCondition(Condition{From: from})
		}
	}
	read()
	b.scope = outer
}

// countsTicks reports whether a loop's header asks Evenstep for the ticks of a frame.
func (b *builder) countsTicks(header ast.Expr) bool {
	if header == nil {
		return false
	}
	for node := range ast.Preorder(header) {
		if name, ok := node.(*ast.Ident); ok && oneOf(name.Name, "Ticks NextTick") && engineOf(b.info.Uses[name]) == evenstep {
			return true
		}
	}
	return false
}

// takesTick reports whether a loop starts with "tick, ok := clock.NextTick()".
func (b *builder) takesTick(s *ast.ForStmt) bool {
	first := s.Init
	if first == nil && len(s.Body.List) > 0 {
		first = s.Body.List[0]
	}
	return slices.ContainsFunc(assignmentsIn(first), func(a assignment) bool {
		call, ok := a.value.(*ast.CallExpr)
		return ok && b.countsTicks(call.Fun)
	})
}

// loop reads a loop that has no count as a function of its own, since it may be the game
// loop. If it is not, it runs until something is settled, and so is no step per frame.
func (b *builder) loop(pos token.Pos, read func()) Node {
	fn := b.newFunc(b.nodeAt(pos, "loop"), "the loop in "+b.fn.Name)
	fn.IsLoop = true
	b.once(func() { b.fn.Calls = append(b.fn.Calls, Call{Guard: b.guard, Static: fn.ID}) })
	outer := b.scope
	b.scope = scope{fn: fn, result: b.result}
	read()
	b.scope = outer
	return fn.ID
}
