package summary

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"
)

func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func namedOf(t types.Type) *types.Named {
	named, _ := types.Unalias(pointee(t)).(*types.Named)
	return named
}

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func isBasic(t types.Type, kind types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kind != 0
}

func isTime(t types.Type, name string) bool {
	named := namedOf(t)
	return named != nil && pathOf(named.Obj()) == "time" && named.Obj().Name() == name
}

// isVector reports whether t is, or points to, a small group of coordinates. The
// fields of a vector are not told apart, as every position and speed shares them.
func isVector(t types.Type) bool {
	switch t := pointee(t).Underlying().(type) {
	case *types.Array:
		return t.Len() <= 16 && isBasic(t.Elem(), types.IsFloat)
	case *types.Struct:
		for field := range t.Fields() {
			isCoordinate := oneOf(strings.ToLower(field.Name()), "x y z w h width height") && !is[*types.Struct](field.Type())
			isCorner := oneOf(field.Name(), "Min Max") && is[*types.Struct](field.Type())
			if !isCoordinate && !isCorner {
				return false
			}
		}
		return t.NumFields() >= 2
	}
	return false
}

// isTracked reports whether the flow of a type's values is followed. A struct's is not,
// as each of its fields is a node.
func isTracked(t types.Type) bool {
	for range 4 { // a type may contain itself
		if isBasic(t, types.IsNumeric|types.IsBoolean) || isVector(t) || isTime(t, "Time") || is[*types.Signature](t) || is[*types.Tuple](t) {
			return true
		}
		if _, ok := t.(*types.TypeParam); ok {
			return true
		}
		container, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok {
			return false
		}
		t = container.Elem()
	}
	return false
}

// methodKey is the same for an interface's method and for each method that implements it.
func methodKey(fn *types.Func) string {
	var key strings.Builder
	key.WriteString(fn.Name())
	for _, tuple := range []*types.Tuple{fn.Signature().Params(), fn.Signature().Results()} {
		key.WriteString(";")
		for variable := range tuple.Variables() {
			key.WriteString(strings.ReplaceAll(types.TypeString(types.Unalias(variable.Type()), nil), "interface{}", "any") + ",")
		}
	}
	return key.String()
}

func (b *builder) typeOf(e ast.Expr) types.Type {
	if t := b.info.TypeOf(e); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

func (b *builder) constant(e ast.Expr) (float64, bool) {
	value := b.info.Types[e].Value
	if value == nil || value.Kind() != constant.Int && value.Kind() != constant.Float {
		return 0, false
	}
	number, _ := constant.Float64Val(value)
	return number, true
}

// equals reports whether e is a constant of that value.
func (b *builder) equals(e ast.Expr, want float64) bool {
	value, ok := b.constant(e)
	return ok && value == want
}

func (b *builder) isConversion(call *ast.CallExpr) bool {
	return b.info.Types[call.Fun].IsType() && len(call.Args) == 1
}

// unconverted returns e without the parentheses and conversions around it.
func (b *builder) unconverted(e ast.Expr) ast.Expr {
	e = ast.Unparen(e)
	if call, ok := e.(*ast.CallExpr); ok && b.isConversion(call) {
		return b.unconverted(call.Args[0])
	}
	return e
}

// nameOf returns the last name in x, pkg.x, value.x or x[T], or nil.
func nameOf(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return nameOf(e.X)
	case *ast.IndexListExpr:
		return nameOf(e.X)
	}
	return nil
}

func calledName(call *ast.CallExpr) string {
	if name := nameOf(call.Fun); name != nil {
		return name.Name
	}
	return ""
}

// callee returns the function or method that a call names, or nil.
func (b *builder) callee(call *ast.CallExpr) *types.Func {
	fn, _ := b.info.Uses[nameOf(call.Fun)].(*types.Func)
	return fn
}

// receiver returns the x of x.Method(), or nil.
func (b *builder) receiver(call *ast.CallExpr) ast.Expr {
	selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if selection := b.info.Selections[selector]; ok && selection != nil && selection.Kind() == types.MethodVal {
		return selector.X
	}
	return nil
}

// operands returns a call's receiver, if it has one, and its arguments.
func (b *builder) operands(call *ast.CallExpr) []ast.Expr {
	if receiver := b.receiver(call); receiver != nil {
		return slices.Concat([]ast.Expr{receiver}, call.Args)
	}
	return call.Args
}
