package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/evenstep/evenstep/internal/vet/names"
)

func (b *builder) block(list []ast.Stmt) {
	outer := b.scope
	body := b.scanBlock(list)
	isDisarmed := slices.ContainsFunc(b.tests, func(t test) bool { return b.disarms(body, t) })
	if isDisarmed || body.bounces && len(b.tests) > 0 {
		b.addCondition(Condition{Kind: Once})
	}
	b.blocks = append(b.blocks, body)
	for i, stmt := range list {
		b.statement(stmt)
		exit, ok := stmt.(*ast.IfStmt)
		if !ok || exit.Else != nil || !leaves(exit.Body) {
			continue
		}
		first := len(b.fn.Conditions)
		b.assume(exit.Cond, true)
		for j := first; j < len(b.fn.Conditions); j++ {
			b.fn.Conditions[j].IsExit = true
		}
		isMoved := names.Motion(types.ExprString(exit.Cond)) // a position may be set and still pass the test
		if b.disarms(body, b.newTest(exit.Cond, true)) && !isMoved {
			b.addCondition(Condition{Kind: Once})
		}
		if b.changesState(list[i+1:]...) {
			b.decides(exit.Cond)
		}
	}
	b.scope = outer
}

func (b *builder) statement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.AssignStmt, *ast.IncDecStmt:
		for _, a := range assignmentsIn(s) {
			b.assign(a)
		}
	case *ast.DeclStmt:
		if decl, ok := s.Decl.(*ast.GenDecl); ok {
			b.variables(decl)
		}
	case *ast.ExprStmt:
		b.expression(s.X)
		if call, ok := s.X.(*ast.CallExpr); ok {
			b.stepByMethod(call)
		}
	case *ast.ReturnStmt:
		b.returns(s)
	case *ast.DeferStmt:
		b.expression(s.Call)
	case *ast.GoStmt: // runs at a rate of its own
		b.once(func() { b.expression(s.Call) })
	case *ast.SendStmt:
		b.expression(s.Value)
		b.flow(b.placeNode(s.Chan), b.sources(s.Value), Assigned)
	case *ast.BlockStmt:
		b.block(s.List)
	case *ast.LabeledStmt:
		b.statement(s.Stmt)
	case *ast.IfStmt:
		b.ifStatement(s)
	case *ast.SwitchStmt:
		b.switchStatement(s)
	case *ast.TypeSwitchStmt:
		b.statement(s.Assign)
		b.clauses(s.Body)
	case *ast.SelectStmt:
		b.clauses(s.Body)
	case *ast.ForStmt:
		b.forStatement(s)
	case *ast.RangeStmt:
		b.rangeStatement(s)
	}
}

func (b *builder) variables(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR {
			for _, name := range spec.Names {
				b.declare(name)
			}
			for _, a := range assignmentsIn(spec) {
				b.assign(a)
			}
		}
	}
}

func (b *builder) declare(e ast.Expr) {
	name, _ := e.(*ast.Ident)
	if v, ok := b.info.Defs[name].(*types.Var); ok && !isStored(v) {
		b.owners[v] = Storage{Owner: b.fn.ID}
	}
}

// once reads statements that do not run in each frame.
func (b *builder) once(read func()) {
	outer := b.scope
	b.addCondition(Condition{Kind: Once})
	read()
	b.scope = outer
}

func (b *builder) returns(s *ast.ReturnStmt) {
	for _, result := range s.Results {
		b.expression(result)
		b.markUsed(result)
		b.flow(b.result, b.returnedSources(result), Assigned)
		if value := b.info.Types[result].Value; value != nil && value.String() != "false" {
			b.chosenByTests(b.result)
		}
	}
}

// chosenByTests notes that a value is set because the tests around the statement passed.
func (b *builder) chosenByTests(node Node) {
	for _, t := range b.tests {
		from := b.sources(t.expr)
		if isClamp := slices.Contains(from, node); !t.negated && !isClamp {
			b.flow(node, from, Chosen)
		}
	}
}

func (b *builder) decides(e ast.Expr) {
	b.markUsed(e)
	if from := b.sources(e); len(from) > 0 && !names.Diagnostic(types.ExprString(e)) {
		b.effect(Effect{Kind: Decides, From: from})
	}
}

func (b *builder) effect(e Effect) {
	if len(e.From) > 0 {
		b.fn.Effects = append(b.fn.Effects, e)
	}
}

func (b *builder) branch(e ast.Expr, negated bool, read func()) {
	outer := b.scope
	b.assume(e, negated)
	b.tests = append(b.tests, b.newTest(e, negated))
	read()
	b.scope = outer
}

func (b *builder) ifStatement(s *ast.IfStmt) {
	b.statement(s.Init)
	b.expression(s.Cond)
	if b.changesState(s.Body) || s.Else != nil {
		b.decides(s.Cond)
	} else if leaves(s.Body) || b.draws(s.Body) {
		b.markUsed(s.Cond)
	}
	b.branch(s.Cond, false, func() { b.block(s.Body.List) })
	if s.Else != nil {
		b.branch(s.Cond, true, func() { b.statement(s.Else) })
	}
}

func (b *builder) switchStatement(s *ast.SwitchStmt) {
	b.statement(s.Init)
	b.expression(s.Tag)
	b.decides(s.Tag)
	for _, stmt := range s.Body.List {
		clause := stmt.(*ast.CaseClause)
		tested := s.Tag
		for _, e := range clause.List {
			b.expression(e)
			b.decides(e)
			if s.Tag == nil {
				tested = e
			}
		}
		outer := b.scope
		if tested == nil {
			b.inCase = true
			b.addCondition(Condition{})
			b.block(clause.Body)
		} else {
			b.branch(tested, false, func() { b.block(clause.Body) })
		}
		b.scope = outer
	}
}

// clauses reads the cases of a type switch or a select.
func (b *builder) clauses(body *ast.BlockStmt) {
	hasDefault := slices.ContainsFunc(body.List, func(stmt ast.Stmt) bool {
		clause, ok := stmt.(*ast.CommClause)
		return ok && clause.Comm == nil
	})
	for _, stmt := range body.List {
		outer := b.scope
		switch clause := stmt.(type) {
		case *ast.CaseClause:
			b.inCase = true
			b.addCondition(Condition{})
			b.block(clause.Body)
		case *ast.CommClause:
			waited := b.fn.Waits
			b.statement(clause.Comm)
			if hasDefault {
				b.fn.Waits = waited
			}
			if clause.Comm != nil {
				b.addCondition(Condition{Kind: Once})
			}
			measured := b.fn.MeasuresDelta
			b.block(clause.Body)
			if isFrame := !hasDefault && b.fn.Waits && !waited && b.fn.MeasuresDelta && !measured; isFrame {
				b.fn.Conditions[b.guard-1].Kind = Steady
			}
		}
		b.scope = outer
	}
}
