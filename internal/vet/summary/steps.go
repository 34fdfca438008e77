package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/evenstep/evenstep/internal/vet/names"
)

func (b *builder) assign(a assignment) {
	b.declare(a.target)
	b.noteAssignment(a)
	b.noteCollected(a)
	b.expression(a.target)
	b.expression(a.value)
	node, from, t := b.placeNode(a.target), b.sources(a.value), b.typeOf(a.target)
	text := types.ExprString(a.target)
	if names.Diagnostic(text) {
		b.out.Reported = append(b.out.Reported, from...)
	} else { // a value's own update is no use of it
		b.out.Used = append(b.out.Used, slices.DeleteFunc(slices.Clone(from), func(source Node) bool { return source == node })...)
	}
	if selector, ok := a.target.(*ast.SelectorExpr); ok {
		b.root(fieldHook(b.typeOf(selector.X), selector.Sel.Name), from...)
	}
	if b.fn.IsLoop && a.op == token.ASSIGN && names.Delta(text) && slices.Contains(from, Clock) {
		from = append(from, Delta) // measured at the end of a frame, for the next
		b.fn.MeasuresDelta = true
	}
	storage := b.storage(a.target, false)
	if b.isTemporary(storage) {
		b.flow(node, from, Assigned)
		if b.local(b.wholeVector(a.target)) != nil && a.op != token.DEFINE {
			b.chosenByTests(node)
		}
		return
	}
	f := b.formOfAssignment(a)
	if a.op == token.DEFINE || !f.hasSelf || b.isOverwritten(a.target) {
		b.flow(node, from, Assigned)
	} else {
		b.flow(node, from, Accumulated)
	}
	if isTracked(t) && !isTime(t, "Time") {
		kind := Writes
		if f.hasSelf {
			kind = Advances
		}
		b.effect(Effect{Kind: kind, From: from, Node: node, Target: text, Storage: storage})
	}
	switch {
	case !f.hasSelf:
		b.reset(a.target)
		b.timerReset(a)
	case isTracked(t) && !is[*types.Slice](t), isTime(t, "Time"):
		b.step(a.target, text, storage, f)
	}
}

func (b *builder) reset(target ast.Expr) {
	node := b.exactNode(target)
	switch t := b.typeOf(target); {
	case len(b.tests) > 0 || b.isUnderOnce() || b.inCase || b.wraps(node):
	case is[*types.Slice](t) || is[*types.Map](t):
		b.fn.Refills = append(b.fn.Refills, node)
	default:
		b.fn.Resets = append(b.fn.Resets, node)
	}
}

// wraps reports whether a block around the statement sets a value only after a test of it.
func (b *builder) wraps(node Node) bool {
	return slices.ContainsFunc(b.blocks, func(around block) bool { return around.wraps[node] })
}

func (b *builder) isUnderOnce() bool {
	for guard := b.guard; guard != 0; guard = b.fn.Conditions[guard-1].Outer {
		if b.fn.Conditions[guard-1].Kind == Once {
			return true
		}
	}
	return false
}

// isOverwritten reports whether a block around the statement starts the target afresh.
func (b *builder) isOverwritten(target ast.Expr) bool {
	parts := b.parts(target)
	return slices.ContainsFunc(b.blocks, func(around block) bool {
		return slices.ContainsFunc(parts, func(part Node) bool {
			wrapsLater := around.wraps[part] && around.overwrites[part] > target.Pos()
			return part != "" && around.overwrites[part].IsValid() && !wrapsLater
		})
	})
}

func (b *builder) step(target ast.Expr, text string, storage Storage, f form) {
	if f.opaque || b.isOverwritten(target) {
		return
	}
	if whole := b.wholeVector(target); storage.IsParam && storage.Param == 0 && b.local(whole) != nil &&
		isVector(b.typeOf(whole)) && isVectorMethod(b.fn.Name[strings.LastIndexByte(b.fn.Name, '.')+1:]) {
		return // stepByMethod notes each call instead
	}
	t := b.typeOf(target)
	step := Step{
		At: b.position(target.Pos()), Guard: b.guard, Target: text, Node: b.placeNode(target), Parts: b.parts(target),
		Storage: storage, IsFloat: isBasic(t, types.IsFloat) || isVector(t), IsConstant: true,
	}
	amounts := f.terms
	switch {
	case b.flipsSign(f) && !f.blends:
		step.Kind = Flip
	case len(f.factors) > 0:
		step.Kind, step.Constant, amounts = Scale, 1, nil
		if f.blends {
			step.Kind = Approach
		}
		for _, by := range f.factors {
			amounts = append(amounts, by.expr)
			value, ok := b.constant(b.definition(by.expr))
			if by.divides && value != 0 {
				value = 1 / value
			}
			step.IsConstant = step.IsConstant && ok
			step.Constant *= value
		}
	case len(f.terms) > 0:
		for _, term := range f.terms {
			value, ok := b.constant(term)
			if term == nil {
				value, ok = 1, true
			}
			step.IsConstant = step.IsConstant && ok
			step.Constant += value
		}
	default:
		return
	}
	for _, amount := range amounts {
		if amount != nil {
			step.Amount += types.ExprString(amount) + " " + types.ExprString(b.definition(amount)) + " "
		}
	}
	step.From = b.sources(amounts...)
	b.fn.Steps = append(b.fn.Steps, step)
}

func isVectorMethod(name string) bool {
	return names.Has(name, "add sub subtract translate rotate scale mul mult multiply lerp")
}

// stepByMethod notes the steps that are written as calls: e.SetX(e.X() + 1), pos.Add(vel)
// on a pointer, and the methods of engines that move what they are called on.
func (b *builder) stepByMethod(call *ast.CallExpr) {
	receiver, fn := b.receiver(call), b.callee(call)
	if receiver == nil {
		return
	}
	name, text, t := fn.Name(), types.ExprString(receiver), b.typeOf(receiver)
	storage := b.arguments(call)[0].Storage
	changesReceiver := is[*types.Pointer](fn.Signature().Recv().Type())
	isTransform := isType(t, ebitengine, "GeoM")
	if property, ok := strings.CutPrefix(name, "Set"); ok && property != "" && !isVector(t) {
		finder := b.newFormFinder(call.Pos(), getters(text, property)...)
		if f := finder.of(&ast.CompositeLit{Elts: call.Args}); f.hasSelf && !b.isTemporary(storage) {
			b.step(receiver, text+"."+property, storage, f.transparent())
		}
		return
	}
	switch {
	case !changesReceiver:
	case (isVector(t) || isTransform) && names.Has(name, "reset set zero"):
		b.reset(receiver)
		b.blocks[len(b.blocks)-1].overwrites[b.exactNode(receiver)] = call.Pos()
	case isVector(t) && isVectorMethod(name) && len(call.Args) > 0,
		isTransform && oneOf(name, "Translate Rotate"),
		advancesEvenstepValue(fn, t):
		if b.isTemporary(storage) {
			b.flow(b.placeNode(receiver), b.sources(call.Args...), Assigned)
			return
		}
		if isTransform && !b.placeNode(b.outermostField(receiver)).IsStored() {
			return // options that a caller passes in are set up by that caller
		}
		f := form{hasSelf: true, terms: call.Args}
		if names.Has(name, "scale mul mult multiply lerp") {
			f = form{hasSelf: true, factors: []factor{{expr: call.Args[len(call.Args)-1]}}, blends: names.Has(name, "lerp")}
		}
		b.effect(Effect{Kind: Advances, From: b.sources(call.Args...), Node: b.placeNode(receiver), Target: text, Storage: storage})
		b.step(receiver, text, storage, f)
	}
}

// outermostField returns op for op.GeoM, and e for a transform that is not in options.
func (b *builder) outermostField(e ast.Expr) ast.Expr {
	if outer := b.container(e); outer != nil && namedOf(b.typeOf(outer)) != nil && engineOf(namedOf(b.typeOf(outer)).Obj()) != noEngine {
		return b.outermostField(outer)
	}
	return e
}
