package gamebuild

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
)

// findings is what the source of one of the game's own packages holds.
type findings struct {
	variables []string // at package level, without embedded files
	hazards   []string // as "file:line: what"
	callsMain bool     // app.Main, which has the flags for recordings
	hash      string
}

func scan(p gotool.Package) (findings, error) {
	var found findings
	hash := sha256.New()
	files := token.NewFileSet()
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		text, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return found, err
		}
		fmt.Fprintf(hash, "%s %q\n", name, strings.ReplaceAll(string(text), "\r\n", "\n"))
		file, err := parser.ParseFile(files, shortPath(filepath.Join(p.Dir, name)), text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return found, err
		}
		found.addVariables(file)
		found.addHazards(files, file)
	}
	found.hash = string(hash.Sum(nil))
	return found, nil
}

// libraryHazards returns the lines at which another module uses crypto/rand. Libraries seed their
// own generators from it, and nothing in the game's source shows that.
func libraryHazards(p gotool.Package) []string {
	if p.Module == nil || p.Module.Path == ownModule || !slices.Contains(p.Imports, "crypto/rand") {
		return nil
	}
	found, _ := scan(p) // the compiler reports a file that cannot be read
	return slices.DeleteFunc(found.hazards, func(line string) bool { return !strings.Contains(line, "uses crypto/rand") })
}

// shortPath returns a path relative to the working folder, if it is within that.
func shortPath(path string) string {
	if here, err := os.Getwd(); err == nil && within(path, here) {
		path, _ = filepath.Rel(here, path) // it is within
	}
	return path
}

func (f *findings) addVariables(file *ast.File) {
	embeds := func(doc *ast.CommentGroup) bool {
		return doc != nil && slices.ContainsFunc(doc.List, func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, "//go:embed") })
	}
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.VAR || embeds(group.Doc) {
			continue
		}
		for _, spec := range group.Specs {
			for _, name := range spec.(*ast.ValueSpec).Names {
				if name.Name != "_" && !embeds(spec.(*ast.ValueSpec).Doc) {
					f.variables = append(f.variables, name.Name)
				}
			}
		}
	}
}

func (f *findings) addHazards(files *token.FileSet, file *ast.File) {
	imports := map[string]string{}
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // it has been parsed
		name := path.Base(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		imports[name] = importPath
	}
	ast.Inspect(file, func(node ast.Node) bool {
		var what string
		switch node := node.(type) {
		case *ast.GoStmt:
			what = "starts a goroutine"
		case *ast.SelectStmt:
			what = "has a select"
		case *ast.SelectorExpr:
			if name, ok := node.X.(*ast.Ident); ok {
				what = hazardOf(imports[name.Name], node.Sel.Name)
				f.callsMain = f.callsMain || imports[name.Name] == AppPackage && node.Sel.Name == "Main"
			}
		}
		if what != "" {
			at := files.Position(node.Pos())
			f.hazards = append(f.hazards, fmt.Sprintf("%s:%d: %s", at.Filename, at.Line, what))
		}
		return true
	})
	f.hazards = slices.Compact(f.hazards)
}

// hazardOf says why a use of a package's name may not repeat, or returns "".
func hazardOf(importPath, name string) string {
	switch importPath {
	case "C":
		return "uses cgo"
	case "crypto/rand", "hash/maphash", "github.com/google/uuid":
		return "uses " + importPath + ", whose random numbers are not recorded"
	case "net", "net/http", "net/rpc", "crypto/tls":
		return "uses the network"
	case "os/exec":
		return "runs another program"
	case "github.com/hajimehoshi/ebiten/v2/exp/textinput":
		return "reads text from an input method"
	}
	switch importPath + "." + name {
	case "time.After", "time.AfterFunc", "time.NewTicker", "time.NewTimer", "time.Tick", "context.WithTimeout", "context.WithDeadline":
		return "waits on a real timer"
	case "sync.WaitGroup", "golang.org/x/sync/errgroup.Group", "golang.org/x/sync/errgroup.WithContext":
		return "waits for goroutines"
	case "sync.Map":
		return "uses a sync.Map, whose order is not recorded"
	case "runtime.ReadMemStats", "runtime.NumCPU", "runtime.NumGoroutine", "runtime.SetFinalizer", "runtime.AddCleanup", "os.Getpid", "os.Stdin":
		return "depends on the process"
	case "github.com/hajimehoshi/ebiten/v2.DroppedFiles":
		return "reads dropped files"
	}
	return ""
}
