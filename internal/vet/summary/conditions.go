package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/evenstep/evenstep/internal/vet/names"
)

// test is a condition as written.
type test struct {
	expr    ast.Expr
	negated bool
	reads   []Node
}

// block is what the statements of a block do themselves, outside their branches.
type block struct {
	overwrites map[Node]token.Pos // the last plain assignment to each
	counts     map[Node]bool      // x++ or x--
	wraps      map[Node]bool      // overwritten only after an early exit that tests them
	bounces    bool               // a sign is flipped
	stops      bool               // a flag or a mode is set
}

func (b *builder) scanBlock(list []ast.Stmt) block {
	found := block{overwrites: map[Node]token.Pos{}, counts: map[Node]bool{}, wraps: map[Node]bool{}}
	var tested []Node
	for _, stmt := range list {
		if exit, ok := stmt.(*ast.IfStmt); ok && leaves(exit.Body) {
			tested = append(tested, b.newTest(exit.Cond, true).reads...)
		}
		for _, node := range b.overwrittenEitherWay(stmt) {
			found.overwrites[node] = stmt.Pos()
		}
		for _, a := range assignmentsIn(stmt) {
			if a.op == token.DEFINE {
				continue
			}
			node, f := b.exactNode(a.target), b.formOfAssignment(a)
			t := b.typeOf(a.target)
			isConstant := a.value != nil && b.info.Types[a.value].Value != nil
			switch {
			case a.value == nil, a.op == token.ADD_ASSIGN && isConstant:
				found.counts[node] = true
			case f.hasSelf:
				found.bounces = found.bounces || b.flipsSign(f) && !isBasic(t, types.IsBoolean)
			case isConstant || !isBasic(t, types.IsBoolean):
				found.wraps[node] = isConstant && slices.Contains(tested, node)
				found.overwrites[node] = stmt.Pos()
				isMode := isBasic(t, types.IsInteger) && namedOf(t) != nil && !isTime(t, "Duration")
				found.stops = found.stops || isConstant && (isMode || isBasic(t, types.IsBoolean))
			}
		}
	}
	return found
}

// overwrittenEitherWay returns the slices that both branches of an if statement fill afresh.
func (b *builder) overwrittenEitherWay(stmt ast.Stmt) []Node {
	choice, ok := stmt.(*ast.IfStmt)
	if !ok {
		return nil
	}
	otherwise, ok := choice.Else.(*ast.BlockStmt)
	if !ok {
		return nil
	}
	first, second := b.refilled(choice.Body), b.refilled(otherwise)
	return slices.DeleteFunc(first, func(node Node) bool { return !slices.Contains(second, node) })
}

func (b *builder) refilled(body *ast.BlockStmt) []Node {
	var nodes []Node
	for _, stmt := range body.List {
		for _, a := range assignmentsIn(stmt) {
			if is[*types.Slice](b.typeOf(a.target)) && !b.formOfAssignment(a).hasSelf {
				nodes = append(nodes, b.exactNode(a.target))
			}
		}
	}
	return nodes
}

// disarms reports whether the block goes on to overwrite what a test reads, as in
// "if dirty { dirty = false }". A count of frames is no such case: it comes round again.
func (b *builder) disarms(body block, t test) bool {
	return slices.ContainsFunc(t.reads, func(node Node) bool {
		isCounted := slices.ContainsFunc(b.blocks, func(around block) bool { return around.counts[node] })
		return body.overwrites[node] > t.expr.Pos() && !isCounted
	})
}

func (b *builder) newTest(e ast.Expr, negated bool) test {
	t := test{expr: e, negated: negated}
	var collect func(e ast.Expr, depth int)
	collect = func(e ast.Expr, depth int) {
		ast.Inspect(e, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.Ident, *ast.SelectorExpr:
				place := node.(ast.Expr)
				if value := b.definition(place); value != place && depth < 3 {
					collect(value, depth+1)
				}
				exact := b.exactNode(place)
				if exact != "" {
					t.reads = append(t.reads, exact)
				}
				return exact == ""
			}
			return true
		})
	}
	collect(e, 0)
	return t
}

func (b *builder) addCondition(c Condition) {
	c.Outer = b.guard
	b.fn.Conditions = append(b.fn.Conditions, c)
	b.guard = Guard(len(b.fn.Conditions))
}

// assume guards the statements that follow by e, or by its opposite.
func (b *builder) assume(e ast.Expr, negated bool) {
	if isBasic(b.typeOf(e), types.IsBoolean) {
		if value := b.definition(e); isBasic(b.typeOf(value), types.IsBoolean) && !isLookup(value) {
			e = value
		}
	}
	c := Condition{From: b.sources(e), Negated: negated}
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			b.assume(e.X, !negated)
			return
		}
	case *ast.BinaryExpr:
		if e.Op == token.LAND && !negated || e.Op == token.LOR && negated {
			b.assume(e.X, negated)
			b.assume(e.Y, negated)
			return
		}
		c.Kind = b.comparisonKind(e, negated)
		c.IsSign = b.testsSign(e)
	case *ast.CallExpr:
		c.IsCall = true
		name := calledName(e)
		if !negated && (names.Collision(name) || names.Event(name) || b.isTimerCall(e)) {
			c.Kind = Once
		}
	case *ast.Ident, *ast.SelectorExpr:
		name := nameOf(e).Name
		missesCache := negated && isLookup(b.definition(e))
		if missesCache || !negated && (names.Event(name) || names.Collision(name) || names.Has(name, "dirty changed")) {
			c.Kind = Once
		}
	}
	b.addCondition(c)
}

// testsSign reports whether e is "x > 0" or "x != 0", for an x that is not a count.
func (b *builder) testsSign(e *ast.BinaryExpr) bool {
	t := b.typeOf(e.X)
	return (e.Op == token.GTR || e.Op == token.NEQ) && b.equals(e.Y, 0) && (isBasic(t, types.IsFloat) || isTime(t, "Duration"))
}

func isLookup(e ast.Expr) bool {
	_, ok := e.(*ast.IndexExpr)
	return ok
}

// isTimerCall reports whether a call asks a timer of some library whether it is due.
func (b *builder) isTimerCall(call *ast.CallExpr) bool {
	receiver := b.receiver(call)
	if receiver == nil || namedOf(b.typeOf(receiver)) == nil {
		return false
	}
	named := namedOf(b.typeOf(receiver)).Obj()
	return pathOf(named) != b.out.Path && names.Has(named.Name(), "timer cooldown ticker limiter")
}

func (b *builder) comparisonKind(e *ast.BinaryExpr, negated bool) ConditionKind {
	switch e.Op {
	case token.EQL, token.NEQ:
		isEqual := (e.Op == token.EQL) != negated
		if isEqual && b.info.Types[e.Y].IsNil() { // made on first use
			return Once
		}
		return Steady
	case token.LOR, token.LAND:
		if !negated && names.Collision(types.ExprString(e)) {
			return Once
		}
		x, xCompares := ast.Unparen(e.X).(*ast.BinaryExpr)
		y, yCompares := ast.Unparen(e.Y).(*ast.BinaryExpr)
		if xCompares && yCompares {
			return min(b.comparisonKind(x, negated), b.comparisonKind(y, negated))
		}
		return Steady
	}
	if call, ok := e.X.(*ast.CallExpr); ok && calledName(call) == "len" {
		return Steady
	}
	return Comparison
}

// leaves reports whether a block ends by leaving its function or its loop's round.
func leaves(body *ast.BlockStmt) bool {
	if len(body.List) == 0 {
		return false
	}
	switch body.List[len(body.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	}
	return false
}

// changesState reports whether statements do more than report on the program.
func (b *builder) changesState(list ...ast.Stmt) bool {
	for node := range ast.Preorder(&ast.BlockStmt{List: list}) {
		for _, a := range assignmentsIn(node) {
			t, text := b.typeOf(a.target), types.ExprString(a.target)
			restartsCount := b.equals(a.value, 0) && names.Counter(text)
			isReport := isTime(t, "Time") || isBasic(t, types.IsString) || names.Diagnostic(text) || restartsCount ||
				names.Has(text, "last prev*") && names.Time(text)
			if a.op != token.DEFINE && !isReport {
				return true
			}
		}
		if call := callIn(node); call != nil && !b.isReport(call) {
			return true
		}
	}
	return false
}

// draws reports whether a block draws on an image, or picks a text.
func (b *builder) draws(body *ast.BlockStmt) bool {
	return slices.ContainsFunc(body.List, func(stmt ast.Stmt) bool {
		if call := callIn(stmt); call != nil {
			return len(call.Args) > 0 && isType(b.typeOf(call.Args[0]), ebitengine, "Image")
		}
		return slices.ContainsFunc(assignmentsIn(stmt), func(a assignment) bool {
			return isBasic(b.typeOf(a.target), types.IsString) && b.info.Types[a.value].Value != nil
		})
	})
}

// isReport reports whether a call prints, logs, profiles or sleeps.
func (b *builder) isReport(call *ast.CallExpr) bool {
	text := types.ExprString(call.Fun)
	return oneOf(pathOf(b.callee(call)), "fmt log log/slog strconv runtime") || text == "time.Sleep" ||
		names.Printing(text) || names.Diagnostic(text)
}

// timerReset notes "timer = 0" directly under "if timer >= period".
func (b *builder) timerReset(a assignment) {
	if !b.equals(a.value, 0) || len(b.tests) == 0 || b.blocks[len(b.blocks)-1].stops {
		return
	}
	innermost := b.tests[len(b.tests)-1]
	e, ok := ast.Unparen(innermost.expr).(*ast.BinaryExpr)
	if !ok || innermost.negated {
		return
	}
	timer, period := e.X, e.Y
	if e.Op == token.LSS || e.Op == token.LEQ {
		timer, period = period, timer
	} else if e.Op != token.GTR && e.Op != token.GEQ {
		return
	}
	if target := types.ExprString(a.target); types.ExprString(timer) == target {
		b.fn.TimerResets = append(b.fn.TimerResets, TimerReset{
			At: b.position(a.target.Pos()), Node: b.placeNode(a.target), Target: target, Period: types.ExprString(period),
		})
	}
}
