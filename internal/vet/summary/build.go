package summary

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// builder summarises one package.
type builder struct {
	fset *token.FileSet
	info *types.Info
	out  *Package

	bodies      map[*types.Func]*ast.FuncDecl
	assignments map[*types.Var][]assignment // to each local variable, in order
	owners      map[*types.Var]Storage      // of each local variable and parameter
	literals    map[*ast.FuncLit]bool       // that have been read
	edits       map[*ast.CallExpr]*Edit     // found at the expression around a call
	commentAt   []token.Pos

	parents map[ast.Node]ast.Node
	uses    map[*types.Var][]*ast.Ident // of each local variable
	kept    map[*types.Var]bool         // the results of isKept

	scope
}

// function is a Func that is being read.
type function struct {
	*Func
	callSyntax map[int]*ast.CallExpr // by index in Calls
	mentioned  map[Node]bool         // the variables and fields that it has named so far
	lookedUp   map[Node]bool         // maps that were asked whether they have a key
}

// scope is the builder's place within a function.
type scope struct {
	fn     *function
	result Node // where a return sends its values
	guard  Guard
	tests  []test  // of the branches around the statement
	inCase bool    // of a switch, which may have no test
	blocks []block // around the statement, outermost first
}

// Build summarises a package that type-checks. It leaves out tests.
func Build(fset *token.FileSet, files []*ast.File, pkg *types.Package, info *types.Info) *Package {
	b := &builder{
		fset: fset, info: info, out: &Package{Path: pkg.Path()},
		bodies:      map[*types.Func]*ast.FuncDecl{},
		assignments: map[*types.Var][]assignment{},
		owners:      map[*types.Var]Storage{},
		literals:    map[*ast.FuncLit]bool{},
		edits:       map[*ast.CallExpr]*Edit{},
		parents:     map[ast.Node]ast.Node{},
		uses:        map[*types.Var][]*ast.Ident{},
		kept:        map[*types.Var]bool{},
	}
	files = slices.DeleteFunc(slices.Clone(files), func(file *ast.File) bool { return b.inTest(file.Pos()) })
	for _, file := range files {
		b.index(file)
		b.comments(file)
	}
	b.fn = b.newFunc(Node(pkg.Path()+".init"), "init") // takes the initializers of variables
	for _, file := range files {
		for _, decl := range file.Decls {
			b.declaration(decl)
		}
	}
	for _, name := range pkg.Scope().Names() {
		if typeName, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && !b.inTest(typeName.Pos()) {
			b.namedType(typeName.Type())
		}
	}
	slices.Sort(b.out.Used)
	b.out.Used = slices.Compact(b.out.Used)
	return b.out
}

func (b *builder) inTest(pos token.Pos) bool {
	return strings.HasSuffix(b.position(pos).File, "_test.go")
}

func (b *builder) position(pos token.Pos) Position {
	at := b.fset.Position(pos)
	return Position{File: at.Filename, Line: at.Line, Column: at.Column}
}

// nodeAt names something that has no name of its own.
func (b *builder) nodeAt(pos token.Pos, name string) Node {
	at := b.position(pos)
	return Node(fmt.Sprintf("%s:%d:%d:%s", at.File, at.Line, at.Column, name))
}

func funcNode(fn *types.Func) Node { return Node(fn.Origin().FullName()) }

// ResultOf returns the node of a function's results. It leaves out what comes from the
// arguments, which each call adds for itself.
func ResultOf(fn Node) Node { return fn + ":result" }

func (b *builder) newFunc(id Node, name string) *function {
	fn := &Func{ID: id, Name: name}
	b.out.Funcs = append(b.out.Funcs, fn)
	return &function{Func: fn, callSyntax: map[int]*ast.CallExpr{}, mentioned: map[Node]bool{}, lookedUp: map[Node]bool{}}
}

func (b *builder) declaration(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.GenDecl:
		b.variables(decl)
	case *ast.FuncDecl:
		fn, ok := b.info.Defs[decl.Name].(*types.Func)
		if !ok || decl.Body == nil {
			return
		}
		id, name := funcNode(fn), fn.Name()
		if receiver := fn.Signature().Recv(); receiver != nil && namedOf(receiver.Type()) != nil {
			name = namedOf(receiver.Type()).Obj().Name() + "." + name
		} else if name == "init" {
			id = b.nodeAt(decl.Pos(), name)
		}
		b.function(b.newFunc(id, name), fn.Signature(), decl.Body)
	}
}

func (b *builder) function(fn *function, signature *types.Signature, body *ast.BlockStmt) {
	outer := b.scope
	b.scope = scope{fn: fn, result: ResultOf(fn.ID)}
	fn.Params = make([]Node, 1+signature.Params().Len())
	for i, param := range slices.AppendSeq([]*types.Var{signature.Recv()}, signature.Params().Variables()) {
		if param != nil {
			fn.Params[i] = b.varNode(param)
			b.owners[param] = Storage{Owner: fn.ID, IsParam: true, Param: i}
		}
	}
	for result := range signature.Results().Variables() {
		b.owners[result] = Storage{Owner: fn.ID}
		if result.Name() != "" {
			b.flow(b.result, []Node{b.varNode(result)}, Assigned)
		}
	}
	b.block(body.List)
	b.scope = outer
}

func (b *builder) namedType(t types.Type) {
	if types.IsInterface(t) {
		return
	}
	byName, byKey := map[string]*types.Func{}, Methods{}
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method := selection.Obj().(*types.Func)
		byName[method.Name()] = method
		byKey[methodKey(method)] = funcNode(method)
	}
	if len(byKey) > 0 {
		b.out.Types = append(b.out.Types, byKey)
		b.methodRoots(t, byName)
	}
}

// comments records each //evenstep:ignore. After code it speaks of its own line, and
// otherwise of the line below it.
func (b *builder) comments(file *ast.File) {
	var hasCode map[int]bool
	for _, group := range file.Comments {
		b.commentAt = append(b.commentAt, group.Pos())
		for _, comment := range group.List {
			reason, ok := strings.CutPrefix(strings.TrimLeft(comment.Text, "/ "), "evenstep:ignore")
			if !ok {
				continue
			}
			if hasCode == nil {
				hasCode = b.linesWithCode(file)
			}
			at := b.position(comment.Pos())
			if !hasCode[at.Line] {
				at.Line = b.position(group.End()).Line + 1
			}
			reason, _, _ = strings.Cut(reason, "//")
			b.out.Comments = append(b.out.Comments, Comment{File: at.File, Line: at.Line, HasReason: strings.TrimSpace(reason) != ""})
		}
	}
}

func (b *builder) linesWithCode(file *ast.File) map[int]bool {
	lines := map[int]bool{}
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case ast.Expr, ast.Stmt:
			lines[b.position(node.Pos()).Line] = true
		}
	}
	return lines
}
