package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/evenstep/evenstep/internal/vet/names"
)

func (b *builder) flow(to Node, from []Node, kind FlowKind) {
	if to != "" && len(from) > 0 {
		b.out.Flows = append(b.out.Flows, Flow{To: to, From: from, Kind: kind})
	}
}

// sources returns the nodes from which the expressions are computed.
func (b *builder) sources(exprs ...ast.Expr) []Node {
	var found []Node
	for _, e := range exprs {
		found = append(found, b.sourcesOf(e)...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func (b *builder) sourcesOf(e ast.Expr) []Node {
	if e == nil || b.info.Types[e].Value != nil || !isTracked(b.typeOf(e)) {
		return nil
	}
	switch e := e.(type) {
	case *ast.Ident:
		return b.objectSources(e)
	case *ast.SelectorExpr:
		if b.wholeVector(e) != e {
			return b.sourcesOf(e.X)
		}
		if value := fieldValue(b.typeOf(e.X), e.Sel.Name); value != "" {
			return []Node{value}
		}
		if engineOf(b.info.Uses[e.Sel]) == sdl && oneOf(e.Sel.Name, "XRel YRel") {
			return []Node{Mouse}
		}
		return b.objectSources(e.Sel)
	case *ast.FuncLit:
		return []Node{b.nodeAt(e.Pos(), "func")}
	case *ast.CallExpr:
		return b.callSources(e)
	case *ast.BinaryExpr:
		return append(b.sourcesOf(e.X), b.sourcesOf(e.Y)...)
	case *ast.CompositeLit:
		var found []Node
		for _, element := range e.Elts {
			found = append(found, b.sourcesOf(elementValue(element))...)
		}
		return found
	case *ast.UnaryExpr:
		if e.Op == token.ARROW && isTime(b.typeOf(e), "Time") {
			return []Node{Clock}
		}
		return b.sourcesOf(e.X)
	case *ast.ParenExpr:
		return b.sourcesOf(e.X)
	case *ast.SliceExpr:
		return b.sourcesOf(e.X)
	}
	return b.sourcesOf(b.container(e))
}

func elementValue(element ast.Expr) ast.Expr {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return pair.Value
	}
	return element
}

func (b *builder) objectSources(name *ast.Ident) []Node {
	switch object := b.info.ObjectOf(name).(type) {
	case *types.Var:
		return []Node{b.varNode(object)}
	case *types.Func:
		return []Node{funcNode(object)}
	}
	return nil
}

func (b *builder) callSources(call *ast.CallExpr) []Node {
	var found []Node
	fn := b.callee(call)
	if fn != nil {
		if strings.Contains(pathOf(fn), "/rand") || names.Has(fn.Name(), "seed") {
			return nil
		}
		if b.isSpan(call) {
			return []Node{Clock}
		}
		switch value := outsideValue(fn); value {
		case "":
			found = append(found, b.resultNode(fn))
		case Event, Held, Mouse:
			return []Node{value}
		default:
			found = append(found, value)
		}
	} else if !b.isConversion(call) {
		found = append(found, b.nodeAt(call.Lparen, "result"))
	}
	if _, ok := b.readingKind(call); ok {
		found = append(found, b.nodeAt(call.Lparen, "reading"))
	}
	if b.measuresDelta(call) {
		found = append(found, Delta)
	}
	for _, operand := range b.operands(call) {
		if !is[*types.Signature](b.typeOf(operand)) || fn == nil {
			found = append(found, b.sourcesOf(operand)...)
		}
	}
	return found
}

// resultNode is ResultOf, with one node for an interface's method in all interfaces.
func (b *builder) resultNode(fn *types.Func) Node {
	if isAbstract(fn) {
		return ResultOf(Node(methodKey(fn)))
	}
	return ResultOf(funcNode(fn))
}

func isAbstract(fn *types.Func) bool {
	receiver := fn.Signature().Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}

// returnedSources is like sources, but looks through the function's own variables and
// leaves out its parameters. So a delta given to one call of a helper does not seem to
// come out of every other call.
func (b *builder) returnedSources(e ast.Expr) []Node {
	var found []Node
	own := map[Node]bool{}
	var visit func(e ast.Expr)
	visit = func(e ast.Expr) {
		if e == nil {
			return
		}
		found = append(found, b.sourcesOf(e)...)
		for node := range ast.Preorder(e) {
			name, _ := node.(*ast.Ident)
			if local := b.local(name); b.isOwn(local) && !own[b.varNode(local)] {
				own[b.varNode(local)] = true
				for _, a := range b.assignments[local] {
					visit(a.value)
				}
			}
		}
	}
	visit(e)
	return slices.DeleteFunc(found, func(node Node) bool { return own[node] })
}

// markUsed notes that the game depends on what the expressions read.
func (b *builder) markUsed(exprs ...ast.Expr) {
	b.out.Used = append(b.out.Used, b.sources(exprs...)...)
}
