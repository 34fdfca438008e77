package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/evenstep/evenstep/internal/vet/names"
)

// form is how an expression depends on the old value of its target, which is called self.
// With no terms, factors or flip it only limits or copies self, as a clamp does.
type form struct {
	hasSelf bool
	terms   []ast.Expr // added to self; nil stands for 1
	factors []factor   // by which self is multiplied
	blends  bool       // self is mixed with a goal
	flips   bool
	opaque  bool // self passes through a function that is not understood
}

type factor struct {
	expr    ast.Expr
	divides bool
}

func (f form) merge(g form) form {
	return form{
		hasSelf: f.hasSelf || g.hasSelf, terms: slices.Concat(f.terms, g.terms), factors: slices.Concat(f.factors, g.factors),
		blends: f.blends || g.blends, flips: f.flips || g.flips, opaque: f.opaque || g.opaque,
	}
}

func (b *builder) flipsSign(f form) bool {
	return f.flips || slices.ContainsFunc(f.factors, func(by factor) bool {
		value, _ := b.constant(by.expr)
		unary, isUnary := ast.Unparen(by.expr).(*ast.UnaryExpr)
		return value < 0 || isUnary && unary.Op == token.SUB
	})
}

// formFinder works out the form of expressions for one target.
type formFinder struct {
	*builder
	selves []string  // the ways to write the target
	before token.Pos // later assignments do not count
	forms  map[*types.Var]form
	depth  int // of calls
}

func (b *builder) newFormFinder(before token.Pos, selves ...string) *formFinder {
	return &formFinder{builder: b, selves: selves, before: before, forms: map[*types.Var]form{}}
}

func (b *builder) formOfAssignment(a assignment) form {
	if b.keepsElements(a) {
		return form{hasSelf: true, opaque: true}
	}
	return b.newFormFinder(a.target.Pos(), types.ExprString(ast.Unparen(a.target))).ofAssignment(a)
}

func (ff *formFinder) ofAssignment(a assignment) form {
	switch a.op {
	case token.INC, token.DEC:
		return form{hasSelf: true, terms: []ast.Expr{nil}}
	case token.ASSIGN, token.DEFINE:
		return ff.of(a.value)
	case token.RANGE:
		return form{}
	}
	op := a.op - token.ADD_ASSIGN + token.ADD
	return combine(op, form{hasSelf: true}, ff.of(a.value), a.target, a.value)
}

func (ff *formFinder) of(e ast.Expr) form {
	e = ff.unconverted(e)
	switch e := e.(type) {
	case *ast.BinaryExpr:
		return combine(e.Op, ff.of(e.X), ff.of(e.Y), e.X, e.Y)
	case *ast.UnaryExpr:
		f := ff.of(e.X)
		f.flips = f.flips || f.hasSelf && (e.Op == token.SUB || e.Op == token.NOT)
		return f
	case *ast.CompositeLit:
		var f form
		for _, element := range e.Elts {
			f = f.merge(ff.of(elementValue(element)))
		}
		f.opaque = f.opaque || f.hasSelf && !isVector(ff.typeOf(e))
		return f
	case *ast.SliceExpr:
		if ff.equals(e.High, 0) { // only its memory is kept
			return form{}
		}
		return form{hasSelf: ff.of(e.X).hasSelf, opaque: true}
	case *ast.FuncLit, *ast.BasicLit:
		return form{}
	}
	if slices.Contains(ff.selves, types.ExprString(e)) {
		return form{hasSelf: true}
	}
	if call, ok := e.(*ast.CallExpr); ok {
		return ff.ofCall(call)
	}
	if local := ff.local(e); local != nil {
		return ff.ofLocal(local)
	}
	if outer := ff.container(e); outer != nil && isVector(ff.typeOf(outer)) {
		return ff.of(outer)
	}
	return form{}
}

// ofLocal follows "next := x; next += 2; x = next".
func (ff *formFinder) ofLocal(local *types.Var) form {
	if known, ok := ff.forms[local]; ok {
		return known
	}
	var f form
	ff.forms[local] = f
	if !isTracked(local.Type()) {
		return f
	}
	for _, a := range ff.assignments[local] {
		if a.target.Pos() >= ff.before || !f.hasSelf && !a.isPlain() {
			continue
		}
		ff.forms[local] = form{hasSelf: f.hasSelf}
		if next := ff.ofAssignment(a); next.hasSelf {
			f = f.merge(next)
		}
	}
	const most = 16 // keeps a long chain of locals from doubling the lists at each link
	f.terms, f.factors = f.terms[:min(len(f.terms), most)], f.factors[:min(len(f.factors), most)]
	ff.forms[local] = f
	return f
}

// combine returns the form of "x op y".
func combine(op token.Token, f, g form, x, y ast.Expr) form {
	if !f.hasSelf && !g.hasSelf {
		return form{}
	}
	isSum := op == token.ADD || op == token.SUB
	switch {
	case isSum && f.hasSelf && g.hasSelf:
		return blend(f, g, y)
	case isSum && f.hasSelf:
		return f.merge(form{terms: []ast.Expr{y}})
	case isSum:
		return g.merge(form{terms: []ast.Expr{x}, flips: op == token.SUB})
	case f.hasSelf && g.hasSelf:
		return form{hasSelf: true, opaque: true}
	case f.hasSelf && (op == token.MUL || op == token.QUO):
		return scale(f, factor{expr: y, divides: op == token.QUO})
	case op == token.MUL:
		return scale(g, factor{expr: x})
	case f.hasSelf && (op == token.REM || op == token.AND):
		return f
	}
	return form{hasSelf: true, opaque: true}
}

func scale(f form, by factor) form { return f.merge(form{factors: []factor{by}}) }

// blend returns the form of a sum that has self on both sides: x + (goal-x)*k.
func blend(f, g form, y ast.Expr) form {
	if g.opaque { // such as the direction to a goal, times a speed
		return f.merge(form{terms: []ast.Expr{y}})
	}
	factors := slices.Concat(f.factors, g.factors)
	return form{hasSelf: true, factors: factors, blends: len(factors) > 0, opaque: f.opaque || len(factors) == 0}
}

func (ff *formFinder) ofCall(call *ast.CallExpr) form {
	operands := ff.operands(call)
	var self form
	at, count := 0, 0
	for i, operand := range slices.Backward(operands) {
		if f := ff.of(operand); f.hasSelf {
			self, at = f, i
			count++
		}
	}
	if count == 0 {
		return form{}
	}
	name, last := calledName(call), operands[len(operands)-1]
	others := slices.Delete(slices.Clone(operands), at, at+1)
	binary := func(op token.Token) form {
		return combine(op, ff.of(operands[0]), ff.of(operands[1]), operands[0], operands[1])
	}
	switch {
	case names.Has(name, "lerp* slerp mix interpolate") && len(operands) >= 3 && at < 2:
		return form{hasSelf: true, blends: true, factors: []factor{{expr: last}}}
	case names.Has(name, "toward* approach") && len(operands) == 3 && at == 0:
		return self.merge(form{terms: []ast.Expr{last}})
	case names.Has(name, "min max clamp* mod wrap* floor ceil round limit"):
		return self
	case names.Has(name, "add added plus") && len(operands) == 2:
		return binary(token.ADD)
	case names.Has(name, "sub subtract minus") && len(operands) == 2:
		return binary(token.SUB)
	case names.Has(name, "scale scaled mul mult multiply times") && len(operands) == 2:
		return binary(token.MUL)
	case names.Has(name, "div divide") && len(operands) == 2:
		return binary(token.QUO)
	case names.Has(name, "add moved translate* rotate*") && count == 1 && len(others) > 0:
		return self.merge(form{terms: others})
	case oneOf(name, "V Vec NewVector2 NewVector3 NewVec2 NewVector Pt"):
		return ff.of(&ast.CompositeLit{Elts: operands}).transparent()
	}
	if inner := ff.ofHelper(call, at); inner.hasSelf && count == 1 {
		return self.merge(inner)
	}
	return form{hasSelf: true, opaque: true}
}

func (f form) transparent() form {
	f.opaque = false
	return f
}

// ofHelper returns the form of what a function of this package returns, with its
// operand at an index as self. A helper that tests for a limit is taken for a wrap.
func (ff *formFinder) ofHelper(call *ast.CallExpr, at int) form {
	fn := ff.callee(call)
	if fn == nil || ff.bodies[fn.Origin()] == nil || ff.depth >= 2 {
		return form{}
	}
	signature, body := fn.Origin().Signature(), ff.bodies[fn.Origin()].Body
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		params = slices.Insert(params, 0, signature.Recv())
	}
	if at >= len(params) || len(body.List) == 0 {
		return form{}
	}
	last, ok := body.List[len(body.List)-1].(*ast.ReturnStmt)
	if !ok || len(last.Results) != 1 {
		return form{}
	}
	inner := ff.newFormFinder(last.Pos(), params[at].Name())
	inner.depth = ff.depth + 1
	f := inner.of(last.Results[0])
	for _, stmt := range body.List {
		for _, a := range assignmentsIn(stmt) {
			if f.hasSelf && ff.local(ff.wholeVector(a.target)) == params[at] {
				f = f.merge(inner.ofAssignment(a))
			}
		}
	}
	return f
}

// getters returns the ways to read what receiver.SetName sets.
func getters(receiver, name string) []string {
	field := strings.ToLower(name[:1]) + name[1:]
	return []string{receiver + "." + name + "()", receiver + ".Get" + name + "()", receiver + "." + name, receiver + "." + field}
}
