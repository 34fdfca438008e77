package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"time"

	"github.com/evenstep/evenstep/internal/vet/names"
)

// expression reads the calls and the literals in e.
func (b *builder) expression(e ast.Expr) {
	if e == nil {
		return
	}
	ast.Inspect(e, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			id := b.nodeAt(node.Pos(), "func")
			if signature, ok := b.typeOf(node).(*types.Signature); ok && !b.literals[node] {
				b.literals[node] = true
				b.function(b.newFunc(id, "a closure in "+b.fn.Name), signature, node.Body)
			}
			return false
		case *ast.CallExpr:
			b.findEdit(node)
			b.reading(node)
			b.noteCall(node)
			b.call(node)
		case *ast.Ident:
			b.noteName(node)
		case *ast.BinaryExpr:
			b.findEdit(node)
		case *ast.CompositeLit:
			b.structLiteral(node)
		case *ast.IndexExpr:
			b.markUsed(node.Index)
		case *ast.UnaryExpr:
			if node.Op == token.ARROW && isTime(b.typeOf(node), "Time") {
				b.fn.Waits = true
			}
		}
		return true
	})
}

func (b *builder) structLiteral(literal *ast.CompositeLit) {
	t := b.typeOf(literal)
	fields, ok := pointee(t).Underlying().(*types.Struct)
	if !ok || isVector(t) {
		return
	}
	for i, element := range literal.Elts {
		field := fields.Field(i)
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if named, ok := b.info.Uses[nameOf(pair.Key)].(*types.Var); ok {
				field = named
			}
		}
		from := b.sources(elementValue(element))
		b.markUsed(elementValue(element))
		b.flow(b.varNode(field), from, Assigned)
		b.root(fieldHook(t, field.Name()), from...)
	}
}

func (b *builder) root(hook Hook, funcs ...Node) {
	if hook != 0 && len(funcs) > 0 {
		b.out.Roots = append(b.out.Roots, Root{Hook: hook, Funcs: funcs})
	}
}

func (b *builder) call(call *ast.CallExpr) {
	if fun := b.info.Types[call.Fun]; fun.IsType() || fun.IsBuiltin() {
		return
	}
	c := Call{At: b.position(call.Pos()), Guard: b.guard, Args: b.arguments(call), IsDiscarded: b.isOutput(call) || b.isDiscarded(call)}
	fn := b.callee(call)
	switch {
	case fn == nil:
		if param := b.local(call.Fun); b.isOwn(param) && b.owners[param].IsParam {
			b.fn.CallsParams = append(b.fn.CallsParams, b.owners[param].Param)
			c.OfParam = true
		}
		c.Value = b.sources(call.Fun)
		c.Result = b.nodeAt(call.Lparen, "result")
	case isAbstract(fn):
		c.Method, c.Interface = methodKey(fn), b.interfaceMethods(call)
		c.Result = b.resultNode(fn)
	default:
		c.Static = funcNode(fn)
		c.Iterates = names.Has(fn.Name(), "each foreach range walk iter* visit query all")
		b.engineCall(fn, call)
	}
	b.fn.callSyntax[len(b.fn.Calls)] = call
	b.fn.Calls = append(b.fn.Calls, c)
	if b.isReport(call) {
		b.out.Printed = append(b.out.Printed, b.sources(call.Args...)...)
		return
	}
	b.markUsed(b.operands(call)...)
	if fn != nil && pathOf(fn) != b.out.Path && oneOf(fn.Name(), "Update Step Advance Tick") {
		b.effect(Effect{Kind: Advances, From: b.sources(call.Args...), Target: types.ExprString(call.Fun)})
	}
}

func (b *builder) arguments(call *ast.CallExpr) []Arg {
	args := make([]Arg, 1, 1+len(call.Args))
	if receiver := b.receiver(call); receiver != nil {
		t := b.typeOf(receiver)
		takesAddress := is[*types.Pointer](b.callee(call).Signature().Recv().Type()) && !is[*types.Pointer](t) &&
			!b.embedsPointer(call.Fun)
		args[0] = Arg{From: b.sources(receiver), Storage: b.storage(receiver, !takesAddress)}
	}
	for _, arg := range call.Args {
		args = append(args, Arg{From: b.sources(arg), Storage: b.storage(arg, true), IsFunc: is[*types.Signature](b.typeOf(arg))})
	}
	return args
}

func (b *builder) interfaceMethods(call *ast.CallExpr) []string {
	var keys []string
	if receiver := b.receiver(call); receiver != nil {
		if methods, ok := b.typeOf(receiver).Underlying().(*types.Interface); ok {
			for method := range methods.Methods() {
				keys = append(keys, methodKey(method))
			}
		}
	}
	return keys
}

// engineCall notes what a call says about the game's loop.
func (b *builder) engineCall(fn *types.Func, call *ast.CallExpr) {
	b.fn.Presents = b.fn.Presents || presentsFrame(fn)
	b.fn.MeasuresDelta = b.fn.MeasuresDelta || b.measuresDelta(call)
	b.fn.TimesRounds = b.fn.TimesRounds || b.fn.IsLoop && len(b.tests) == 0 && b.measuresDelta(call)
	b.fn.RunsScheduler = b.fn.RunsScheduler || isSchedulerMethod(fn, "Advance")
	isFunc := func(arg ast.Expr) bool { return is[*types.Signature](b.typeOf(arg)) }
	if i := slices.IndexFunc(call.Args, isFunc); i >= 0 {
		b.root(argumentHook(fn), b.sources(call.Args[i])...)
	}
	if len(call.Args) == 0 {
		return
	}
	const yield = 2 * time.Millisecond // a sleep this short only spares the CPU
	value, isConstant := b.constant(call.Args[0])
	switch e, name := engineOf(fn), fn.Name(); {
	case e == ebitengine && oneOf(name, "SetTPS SetMaxTPS"):
		syncs := isConstant && value < 0
		b.out.SyncsWithFPS = b.out.SyncsWithFPS || syncs
		b.out.SetsTPS = b.out.SetsTPS || !syncs
	case e == raylib && name == "SetTargetFPS":
		b.out.CapsFPS = b.out.CapsFPS || !isConstant || value > 0
	case e == sdl && oneOf(name, "Delay FramerateDelay"):
		b.fn.WaitsFor = append(b.fn.WaitsFor, b.sources(call.Args...)...)
		b.fn.Waits = b.fn.Waits || !isConstant || value > float64(yield.Milliseconds())
	case pathOf(fn) == "time" && name == "Sleep":
		b.fn.WaitsFor = append(b.fn.WaitsFor, b.sources(call.Args...)...)
		isRare := isConstant && b.guard != 0 && len(b.tests) > 0
		b.fn.Waits = b.fn.Waits || !isRare && (!isConstant || value > float64(yield))
	}
}
