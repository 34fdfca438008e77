package site

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
)

// titleOf returns the title that the page has while the game loads. That is the constant that the
// main package gives as the game's title, if there is just one, and otherwise the folder's name.
// A game on ebitenloop or app sets the title itself once it runs.
func titleOf(main gotool.Package) string {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range main.GoFiles {
		if file, err := parser.ParseFile(positions, filepath.Join(main.Dir, name), nil, parser.SkipObjectResolution); err == nil {
			files = append(files, file)
		}
	}
	// With no importer the check fails, but it still works out the package's own constants.
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check(main.ImportPath, positions, files, info)

	var titles []string
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if value := info.Types[titleIn(node)].Value; value != nil && value.Kind() == constant.String {
				titles = append(titles, constant.StringVal(value))
			}
		}
	}
	titles = slices.Compact(titles)
	if len(titles) != 1 || titles[0] == "" {
		return filepath.Base(main.Dir)
	}
	return titles[0]
}

// titleIn returns the title in a Config or in a call of ebiten.SetWindowTitle, or else nil.
func titleIn(node ast.Node) ast.Expr {
	switch node := node.(type) {
	case *ast.CallExpr:
		if types.ExprString(node.Fun) == "ebiten.SetWindowTitle" && len(node.Args) == 1 {
			return node.Args[0]
		}
	case *ast.CompositeLit:
		if node.Type == nil || !slices.Contains([]string{"app.Config", "ebitenloop.Config"}, types.ExprString(node.Type)) {
			return nil
		}
		for _, element := range node.Elts {
			if field, ok := element.(*ast.KeyValueExpr); ok && types.ExprString(field.Key) == "Title" {
				return field.Value
			}
		}
	}
	return nil
}
