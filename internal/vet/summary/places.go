package summary

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"

	"github.com/evenstep/evenstep/internal/vet/names"
)

// assignment is "target op value". The op of a range clause is token.RANGE, and the
// value of x++ is nil.
type assignment struct {
	target, value ast.Expr
	op            token.Token
}

func (a assignment) isPlain() bool { return a.op == token.ASSIGN || a.op == token.DEFINE }

// assignmentsIn returns the assignments that a statement or a declaration makes itself.
func assignmentsIn(node ast.Node) []assignment {
	var all []assignment
	add := func(target ast.Expr, i int, op token.Token, values []ast.Expr) {
		if target != nil && len(values) > 0 {
			all = append(all, assignment{target: target, op: op, value: values[min(i, len(values)-1)]})
		}
	}
	switch node := node.(type) {
	case *ast.AssignStmt:
		for i, target := range node.Lhs {
			add(target, i, node.Tok, node.Rhs)
		}
	case *ast.ValueSpec:
		for i, name := range node.Names {
			add(name, i, token.DEFINE, node.Values)
		}
	case *ast.RangeStmt:
		add(node.Value, 0, token.RANGE, []ast.Expr{node.X})
	case *ast.IncDecStmt:
		add(node.X, 0, node.Tok, []ast.Expr{nil})
	}
	return all
}

// callIn returns the call that a statement consists of, or nil.
func callIn(node ast.Node) *ast.CallExpr {
	if stmt, ok := node.(*ast.ExprStmt); ok {
		call, _ := stmt.X.(*ast.CallExpr)
		return call
	}
	return nil
}

// index finds a file's functions, the parent of each node, and the uses of and assignments
// to its local variables.
func (b *builder) index(file *ast.File) {
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		if len(stack) > 0 {
			b.parents[node] = stack[len(stack)-1]
		}
		if decl, ok := node.(*ast.FuncDecl); ok && decl.Body != nil {
			fn, _ := b.info.Defs[decl.Name].(*types.Func)
			b.bodies[fn] = decl
		}
		name, _ := node.(*ast.Ident)
		if v, ok := b.info.Uses[name].(*types.Var); ok && !isStored(v) {
			b.uses[v] = append(b.uses[v], name)
		}
		for _, a := range assignmentsIn(node) {
			if local := b.local(b.wholeVector(a.target)); local != nil {
				b.assignments[local] = append(b.assignments[local], a)
			}
		}
		return true
	})
}

func isStored(v *types.Var) bool {
	return v.IsField() || v.Pkg() != nil && v.Parent() == v.Pkg().Scope()
}

// local returns the local variable or parameter that e is, or nil.
func (b *builder) local(e ast.Expr) *types.Var {
	name, _ := ast.Unparen(e).(*ast.Ident)
	if v, ok := b.info.ObjectOf(name).(*types.Var); ok && !isStored(v) {
		return v
	}
	return nil
}

// definition returns the value of a local variable that is assigned once, or else e.
func (b *builder) definition(e ast.Expr) ast.Expr {
	if all := b.assignments[b.local(e)]; len(all) == 1 && all[0].op == token.DEFINE {
		return ast.Unparen(all[0].value)
	}
	return ast.Unparen(e)
}

// isOwn reports whether v is declared by the function that is being read.
func (b *builder) isOwn(v *types.Var) bool { return v != nil && b.owners[v].Owner == b.fn.ID }

func (b *builder) varNode(v *types.Var) Node {
	v = v.Origin()
	if !isStored(v) {
		return b.nodeAt(v.Pos(), v.Name())
	}
	at := b.position(v.Pos()) // export data keeps a declaration's line, but not its folder or column
	return Node(fmt.Sprintf("%s%s/%s:%d:%s", storedPrefix, pathOf(v), filepath.Base(at.File), at.Line, v.Name()))
}

// container returns the x of x.field, x[i] or *x, or nil.
func (b *builder) container(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if selection := b.info.Selections[e]; selection != nil && selection.Kind() == types.FieldVal {
			return e.X
		}
	case *ast.IndexExpr:
		return e.X
	case *ast.StarExpr:
		return e.X
	}
	return nil
}

// wholeVector returns pos for pos.X, and e for what is not a part of a vector.
func (b *builder) wholeVector(e ast.Expr) ast.Expr {
	if outer := b.container(e); outer != nil && isVector(b.typeOf(outer)) {
		return b.wholeVector(outer)
	}
	return ast.Unparen(e)
}

// placeNode returns the node of a variable, a field or an element of one, or "".
func (b *builder) placeNode(e ast.Expr) Node {
	switch e := b.wholeVector(e).(type) {
	case *ast.Ident, *ast.SelectorExpr:
		if v, ok := b.info.ObjectOf(nameOf(e)).(*types.Var); ok {
			return b.varNode(v)
		}
	case *ast.IndexExpr, *ast.StarExpr:
		return b.placeNode(b.container(e))
	case *ast.CallExpr:
		if fn := b.callee(e); fn != nil {
			return ResultOf(funcNode(fn))
		}
	}
	return ""
}

// exactNode is like placeNode, but tells pos.X from pos.Y.
func (b *builder) exactNode(e ast.Expr) Node {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if b.wholeVector(e) != e {
			return b.exactNode(e.X) + Node("."+e.Sel.Name)
		}
	case *ast.StarExpr:
		if t := b.typeOf(e); is[*types.Struct](t) && !isVector(t) {
			return Node(t.String()) // every field of the type
		}
	}
	return b.placeNode(e)
}

// parts returns the nodes of e and of what contains it.
func (b *builder) parts(e ast.Expr) []Node {
	var parts []Node
	for ; e != nil; e = b.container(e) {
		parts = append(parts, b.exactNode(e))
		if t := pointee(b.typeOf(e)); is[*types.Struct](t) && !isVector(t) {
			parts = append(parts, Node(t.String()))
		}
	}
	return parts
}

// storage returns where e lives, or, if indirect, where what it refers to lives.
func (b *builder) storage(e ast.Expr, indirect bool) Storage {
	fresh := Storage{Owner: b.fn.ID}
	throughCall := false
	for range 32 { // definitions may refer to each other
		e = b.unconverted(e)
		if outer := b.container(e); outer != nil {
			t := b.typeOf(outer)
			indirect = indirect || !is[*types.Struct](t) && !is[*types.Array](t) || b.embedsPointer(e)
			e = outer
			continue
		}
		switch x := e.(type) {
		case *ast.Ident, *ast.SelectorExpr:
			local := b.local(x)
			if v := b.variableOf(x); isGlobal(v) && !throughCall {
				return Storage{Global: b.varNode(v)}
			}
			if local == nil {
				return Storage{}
			}
			owner, known := b.owners[local]
			if indirect && (owner.IsParam || !known) {
				return owner
			}
			if known {
				fresh = Storage{Owner: owner.Owner}
			}
			if !indirect || len(b.assignments[local]) == 0 || fresh.Owner != b.fn.ID && b.fn.IsLoop {
				return fresh
			}
			e = b.assignments[local][0].value
		case *ast.UnaryExpr:
			e, indirect = x.X, false
		case *ast.SliceExpr:
			e = x.X
		case *ast.TypeAssertExpr:
			e = x.X
		case *ast.CallExpr:
			name := calledName(x)
			switch {
			case !indirect, names.Has(name, "new make create clone copy build"):
				return fresh
			case b.receiver(x) != nil:
				e, throughCall = b.receiver(x), true
			case names.Has(name, "get find current instance"):
				return Storage{}
			default:
				return fresh
			}
		default:
			return fresh
		}
	}
	return fresh
}

func (b *builder) embedsPointer(e ast.Expr) bool {
	selector, _ := e.(*ast.SelectorExpr)
	selection := b.info.Selections[selector]
	return selection != nil && selection.Indirect()
}

// isTemporary reports whether a value ends with the call that is being read.
func (b *builder) isTemporary(s Storage) bool { return s.Owner == b.fn.ID && !s.IsParam }
