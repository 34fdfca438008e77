package vet

import (
	"fmt"
	"go/token"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/evenstep/evenstep/internal/plain"
	"github.com/evenstep/evenstep/internal/vet/rules"
	"github.com/evenstep/evenstep/internal/vet/summary"
)

// Analyzers returns new analysers. There is one, named evenstep, as the rules share a call
// graph; a diagnostic's category is its rule. The flag "strict" adds the rules that are
// off by default.
func Analyzers() []*analysis.Analyzer {
	analyzer := &analysis.Analyzer{
		Name:      "evenstep",
		Doc:       "report the lines of a game that depend on the frame rate",
		FactTypes: []analysis.Fact{new(programFact)},
	}
	strict := analyzer.Flags.Bool("strict", false, "also report timers that are reset to 0, and constant steps in a capped loop")
	analyzer.Run = func(pass *analysis.Pass) (any, error) { return nil, run(pass, *strict) }
	return []*analysis.Analyzer{analyzer}
}

// programFact describes a package and all that it imports, since go vet hands over
// the facts of direct imports only.
type programFact struct {
	Packages []*summary.Package
	Reported []string
}

func (*programFact) AFact() {}

func (*programFact) String() string { return "summary" }

func run(pass *analysis.Pass, strict bool) error {
	if !isUsers(pass) {
		return nil
	}
	own := summary.Build(pass.Fset, pass.Files, pass.Pkg, pass.TypesInfo)
	packages, reported := map[string]*summary.Package{own.Path: own}, map[string]bool{}
	for _, imported := range pass.Pkg.Imports() {
		var fact programFact
		pass.ImportPackageFact(imported, &fact)
		for _, pkg := range fact.Packages {
			packages[pkg.Path] = pkg
		}
		for _, key := range fact.Reported {
			reported[key] = true
		}
	}
	fact := new(programFact)
	for _, path := range slices.Sorted(maps.Keys(packages)) {
		fact.Packages = append(fact.Packages, packages[path])
	}
	hasLoop := slices.ContainsFunc(own.Funcs, func(fn *summary.Func) bool { return fn.IsLoop })
	if hasLoop || len(own.Roots) > 0 || pass.Pkg.Name() == "main" {
		findings, _ := rules.Check(fact.Packages, strict)
		for _, finding := range findings {
			key := fmt.Sprint(finding.At, finding.Rule)
			if reported[key] {
				continue
			}
			reported[key] = true
			if err := report(pass, finding); err != nil {
				return err
			}
		}
	}
	fact.Reported = slices.Sorted(maps.Keys(reported))
	pass.ExportPackageFact(fact)
	return nil
}

// isUsers reports whether a package is the user's own: not an engine, a downloaded module
// or the standard library.
func isUsers(pass *analysis.Pass) bool {
	path := pass.Pkg.Path()
	if summary.IsEngine(path) || strings.HasSuffix(path, ".test") {
		return false
	}
	if module := pass.Module; module != nil && module.Path != "" {
		return module.Version == "" && module.Path != "std"
	}
	first, _, _ := strings.Cut(path, "/")
	return strings.Contains(first, ".") || pass.Pkg.Name() == "main" || path == "command-line-arguments"
}

func report(pass *analysis.Pass, finding rules.Finding) error {
	file, err := fileNamed(pass, finding.At.File)
	if err != nil {
		return err
	}
	pos := func(at summary.Position) token.Pos {
		return file.LineStart(min(at.Line, file.LineCount())) + token.Pos(max(at.Column-1, 0))
	}
	message := plain.Text(finding.Rule + ": " + finding.Message())
	diagnostic := analysis.Diagnostic{Pos: pos(finding.At), Category: finding.Rule, Message: message}
	if edit := finding.Edit; edit != nil {
		diagnostic.SuggestedFixes = []analysis.SuggestedFix{{
			Message:   "Write " + edit.Text,
			TextEdits: []analysis.TextEdit{{Pos: pos(edit.Start), End: pos(edit.End), NewText: []byte(edit.Text)}},
		}}
	}
	pass.Report(diagnostic)
	return nil
}

// fileNamed returns one of the package's files, or adds another package's to the file set.
func fileNamed(pass *analysis.Pass, name string) (*token.File, error) {
	for _, syntax := range pass.Files {
		if file := pass.Fset.File(syntax.FileStart); file.Name() == name {
			return file, nil
		}
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("placing a finding: %w", err)
	}
	file := pass.Fset.AddFile(name, -1, len(content))
	file.SetLinesForContent(content)
	return file, nil
}
