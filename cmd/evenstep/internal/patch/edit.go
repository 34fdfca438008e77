package patch

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// editor changes the Go files below one folder, in memory. Every edit keeps the lines of a
// file where they were, so stack traces and debuggers agree with the files on disk.
type editor struct {
	root    string
	files   Overlay
	missing []string // the anchors that were not found
}

// sources returns the paths that match a pattern, without tests and the files that were added.
func (e *editor) sources(pattern string) []string {
	names, _ := fs.Glob(os.DirFS(e.root), pattern) // with no files, the anchor is reported as missing
	var paths []string
	for _, name := range names {
		if !strings.HasSuffix(name, "_test.go") {
			paths = append(paths, filepath.Join(e.root, name))
		}
	}
	return paths
}

func (e *editor) read(path string) string {
	if text, ok := e.files[path]; ok {
		return text
	}
	data, _ := os.ReadFile(path) // with no text, the anchor is reported as missing
	return string(data)
}

// replace changes each use of a text, in the files that match a pattern.
func (e *editor) replace(pattern, old, replacement string) {
	found := false
	for _, path := range e.sources(pattern) {
		if text := e.read(path); strings.Contains(text, old) {
			e.files[path] = strings.ReplaceAll(text, old, replacement)
			found = true
		}
	}
	if !found {
		e.missing = append(e.missing, fmt.Sprintf("%q in %s", old, pattern))
	}
}

// require checks for a text that the added files rely on.
func (e *editor) require(pattern, text string) { e.replace(pattern, text, text) }

// use adds an import named evenstep to a file, on the line of its package clause.
func (e *editor) use(file, importPath string) {
	clause := "\npackage " + filepath.Base(filepath.Dir(filepath.Join("ebiten", file)))
	if strings.HasPrefix(file, "math/rand/") {
		clause = "\npackage rand"
	}
	e.replace(file, clause+"\n", fmt.Sprintf("%s; import evenstep %q\n", clause, importPath))
}

// function is a declaration in the text of its file.
type function struct {
	*ast.FuncDecl
	text string
}

func (f function) offset(pos token.Pos) int { return int(pos) - 1 } // its file is the first of its set

func (f function) insert(pos token.Pos, text string) string {
	return f.text[:f.offset(pos)] + text + f.text[f.offset(pos):]
}

func (f function) fullName() string {
	if f.Recv == nil {
		return f.Name.Name
	}
	return strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*") + "." + f.Name.Name
}

func (f function) parameters() []string {
	var names []string
	for _, field := range f.Type.Params.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

// change gives each declaration of a function, such as "Open" or "File.Write", to edit, which
// returns the new text of its file. A function may be declared once for each system.
func (e *editor) change(pattern, name string, edit func(function) string) {
	found := false
	_, method, _ := strings.Cut(name, ".")
	for _, path := range e.sources(pattern) {
		text := e.read(path)
		if !strings.Contains(text, "func "+name+"(") && !strings.Contains(text, ") "+cmp.Or(method, name)+"(") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
		if err != nil {
			continue
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil && (function{f, text}).fullName() == name {
				e.files[path] = edit(function{f, text})
				found = true
			}
		}
	}
	if !found {
		e.missing = append(e.missing, fmt.Sprintf("func %s in %s", name, pattern))
	}
}

// prologue puts statements at the top of a function. In them, $1 is its first parameter, $2 its
// second, and $rest is all but the first, with a comma before each.
func (e *editor) prologue(pattern, name, statements string) {
	e.change(pattern, name, func(f function) string {
		var pairs []string
		rest := ""
		for i, parameter := range f.parameters() {
			pairs = append(pairs, "$"+strconv.Itoa(i+1), parameter)
			if i > 0 {
				rest += ", " + parameter
			}
		}
		return f.insert(f.Body.Lbrace+1, strings.NewReplacer(append(pairs, "$rest", rest)...).Replace(statements)+";")
	})
}

// realPrefix begins the new name of a function whose place another takes.
const realPrefix = "evenstepReal"

func (e *editor) rename(pattern, name string) {
	e.change(pattern, name, func(f function) string { return f.insert(f.Name.Pos(), realPrefix) })
}

// ask turns a function into a question for the session, which records its results or supplies
// them. The question is the function's name, with its arguments and the expressions in more.
func (e *editor) ask(pattern, name string, more ...string) {
	e.change(pattern, name, func(f function) string {
		var results, declared []string
		for _, field := range f.Type.Results.List {
			for range max(len(field.Names), 1) {
				result := "result" + strconv.Itoa(len(results))
				results = append(results, result)
				declared = append(declared, result+" "+types.ExprString(field.Type))
			}
		}
		call := realPrefix + f.Name.Name + "(" + strings.Join(f.parameters(), ", ") + ")"
		if f.Recv != nil {
			call = f.Recv.List[0].Names[0].Name + "." + call
		}
		question := strconv.Quote(name)
		for _, argument := range slices.Concat(more, f.parameters()) {
			question += " + evenstep.Session.Argument(int(" + argument + "))"
		}
		head := f.text[f.offset(f.Pos()):f.offset(f.Type.Params.End())]
		return f.insert(f.Name.Pos(), realPrefix) + fmt.Sprintf("\n%s (%s) { evenstep.Session.Ask(%s, func() { %s = %s }, &%s); return }\n",
			head, strings.Join(declared, ", "), question, strings.Join(results, ", "), call, strings.Join(results, ", &"))
	})
}
