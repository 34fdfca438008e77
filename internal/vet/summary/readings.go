package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

func (b *builder) readingKind(call *ast.CallExpr) (ReadingKind, bool) {
	fn := b.callee(call)
	switch {
	case b.truncated(call) != nil:
		return Truncation, true
	case fn == nil:
		return 0, false
	case readsPress(fn):
		return Press, true
	case readsWallClock(fn):
		return WallClock, true
	case readsGlobalRandom(fn):
		return GlobalRandom, !b.isDiscarded(call)
	}
	return MeasuredRate, readsMeasuredRate(fn)
}

func (b *builder) reading(call *ast.CallExpr) {
	kind, ok := b.readingKind(call)
	if !ok {
		return
	}
	b.fn.Readings = append(b.fn.Readings, Reading{
		At: b.position(call.Pos()), Guard: b.guard, Kind: kind, Text: types.ExprString(call),
		Node: b.nodeAt(call.Lparen, "reading"), From: b.sources(b.truncated(call)), Edit: b.edits[call],
	})
}

// truncated returns the d of d.Milliseconds(), d.Truncate(time.Millisecond),
// float64(d / time.Millisecond) or int(d * 1000), or nil.
func (b *builder) truncated(call *ast.CallExpr) ast.Expr {
	if d := b.receiver(call); d != nil && isTime(b.typeOf(d), "Duration") {
		name := calledName(call)
		if name == "Milliseconds" || oneOf(name, "Truncate Round") && b.equals(call.Args[0], 1e6) {
			return d
		}
	}
	if !b.isConversion(call) {
		return nil
	}
	inner, ok := ast.Unparen(call.Args[0]).(*ast.BinaryExpr)
	if !ok {
		return nil
	}
	isWhole := isBasic(b.typeOf(inner), types.IsInteger)
	dividesNanoseconds := inner.Op == token.QUO && isWhole && b.equals(inner.Y, 1e6)
	roundsSeconds := inner.Op == token.MUL && !isWhole && isBasic(b.typeOf(call), types.IsInteger) && b.equals(inner.Y, 1000)
	if dividesNanoseconds || roundsSeconds {
		return inner.X
	}
	return nil
}

// findEdit notes the certain fix, if any, of a reading that is an operand of e.
func (b *builder) findEdit(e ast.Expr) {
	replace := func(call *ast.CallExpr, old ast.Expr, text string) {
		if b.edits[call] == nil && b.canReplace(old) {
			b.edits[call] = &Edit{Start: b.position(old.Pos()), End: b.position(old.End()), Text: text}
		}
	}
	switch e := e.(type) {
	case *ast.BinaryExpr:
		if e.Op != token.QUO {
			return
		}
		if call, seconds := b.floatMilliseconds(e.X); call != nil && b.equals(e.Y, 1000) {
			if t := b.typeOf(e); t != types.Typ[types.Float64] {
				seconds = types.ExprString(ast.Unparen(e.X).(*ast.CallExpr).Fun) + "(" + seconds + ")"
			}
			replace(call, e, seconds)
		}
		if call, ok := b.unconverted(e.Y).(*ast.CallExpr); ok && oneOf(calledName(call), "ActualTPS CurrentTPS") {
			selector, isQualified := call.Fun.(*ast.SelectorExpr)
			if fn := b.callee(call); isQualified && engineOf(fn) == ebitengine && fn.Pkg().Scope().Lookup("TPS") != nil {
				replace(call, call, "float64("+types.ExprString(selector.X)+".TPS())")
			}
		}
	case *ast.CallExpr:
		if call, seconds := b.floatMilliseconds(e); call != nil {
			replace(call, call, seconds+" * 1000")
		}
	}
}

// canReplace reports whether e holds no comment, which would be lost, and is not under a
// //line directive, which would send the edit to another place.
func (b *builder) canReplace(e ast.Expr) bool {
	isInside := func(pos token.Pos) bool { return e.Pos() < pos && pos < e.End() }
	return !slices.ContainsFunc(b.commentAt, isInside) && b.fset.Position(e.Pos()) == b.fset.PositionFor(e.Pos(), false)
}

// floatMilliseconds finds the inner call of float64(d.Milliseconds()), and writes d.Seconds().
func (b *builder) floatMilliseconds(e ast.Expr) (call *ast.CallExpr, seconds string) {
	outer, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok || !b.isConversion(outer) || !isBasic(b.typeOf(outer), types.IsFloat) {
		return nil, ""
	}
	call, ok = outer.Args[0].(*ast.CallExpr)
	if !ok || calledName(call) != "Milliseconds" || b.truncated(call) == nil {
		return nil, ""
	}
	for node := range ast.Preorder(call) {
		switch node.(type) {
		case *ast.FuncLit, *ast.CompositeLit: // ExprString would shorten these
			return nil, ""
		}
	}
	return call, types.ExprString(b.receiver(call)) + ".Seconds()"
}

// startOf returns the start of time.Since(start) or now.Sub(start), or nil.
func (b *builder) startOf(call *ast.CallExpr) ast.Expr {
	if fn := b.callee(call); pathOf(fn) == "time" && oneOf(fn.Name(), "Since Sub") && len(call.Args) == 1 {
		return call.Args[0]
	}
	return nil
}

// isSpan reports whether a call measures from a time.Now in the same call of its
// function, as a profiler does.
func (b *builder) isSpan(call *ast.CallExpr) bool {
	start := b.startOf(call)
	now, ok := b.definition(start).(*ast.CallExpr)
	if !ok || b.local(start) == nil || pathOf(b.callee(now)) != "time" || calledName(now) != "Now" {
		return false
	}
	end := b.receiver(call)
	return end == nil || !b.placeNode(end).IsStored() // not deadline.Sub(now)
}

// measuresDelta reports whether a call gives the time since it last ran: its start is
// overwritten in a block around it.
func (b *builder) measuresDelta(call *ast.CallExpr) bool {
	start := b.startOf(call)
	if start == nil {
		return false
	}
	node := b.exactNode(b.definition(start))
	return slices.ContainsFunc(b.blocks, func(around block) bool { return around.overwrites[node].IsValid() })
}
