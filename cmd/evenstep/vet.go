package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/vetrun"
	"github.com/evenstep/evenstep/internal/plain"
	"github.com/evenstep/evenstep/internal/vet/rules"
)

type vetCommand struct {
	Packages []string `arg:"" optional:"" default:"./..." help:"The packages, as go vet takes them."`
	JSON     bool     `help:"Print the findings as JSON."`
	Fix      bool     `help:"Rewrite the lines whose fix is certain, and report the rest."`
	Strict   bool     `help:"Also report timers that are reset to 0, and constant steps in a capped loop."`
	Tags     string   `placeholder:"TAG,..." help:"Build tags."`
}

// errFindings ends a run that has printed its findings.
var errFindings = errors.New("there are findings")

// uncheckedError says that vet has no findings, but could not see all of the game.
type uncheckedError struct{ error }

func (e uncheckedError) Unwrap() error { return e.error }

type vetReport struct {
	Findings []vetFinding `json:"findings"`
	Errors   []string     `json:"errors,omitempty"`
}

type vetFinding struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Rule    string `json:"rule"`
	Message string `json:"message"`
}

func (v *vetCommand) Run(ctx context.Context, c console) error {
	result, err := v.check(ctx, c)
	if err != nil {
		return uncheckedError{err}
	}
	problems := result.Skipped
	if !result.HasLoop && len(result.Skipped) == 0 { // a package that was skipped may have the loop
		problems = append(problems, "No game loop was found, so nothing was checked. Name the package that has the loop or the ebiten.Game, and any --tags that it needs.")
	}
	if err := v.print(c, result.Findings, problems); err != nil {
		return err
	}
	if len(result.Findings) > 0 {
		for _, problem := range problems {
			c.printError(errors.New(problem))
		}
		return errFindings
	}
	if len(problems) > 0 {
		return uncheckedError{errors.New(strings.Join(problems, "\nevenstep: "))}
	}
	fmt.Fprintln(c.err, "No findings.")
	return nil
}

func (v *vetCommand) check(ctx context.Context, c console) (vetrun.Result, error) {
	options := vetrun.Options{Patterns: v.Packages, Tags: v.Tags, Strict: v.Strict}
	result, err := vetrun.Check(ctx, options)
	if err != nil || !v.Fix {
		return result, err
	}
	fixed, err := vetrun.Fix(result.Findings)
	for _, f := range fixed {
		fmt.Fprintln(c.err, plain.Text(fmt.Sprintf("%s:%d: fixed: %s", relative(f.At.File), f.At.Line, f.Edit.Text)))
	}
	if err != nil || len(fixed) == 0 {
		return result, err
	}
	return vetrun.Check(ctx, options)
}

func (v *vetCommand) print(c console, findings []rules.Finding, problems []string) error {
	if v.JSON {
		report := vetReport{Findings: []vetFinding{}, Errors: problems}
		for _, f := range findings {
			report.Findings = append(report.Findings, vetFinding{File: relative(f.At.File), Line: f.At.Line, Rule: f.Rule, Message: f.Message()})
		}
		return writeJSON(c.out, report)
	}
	for _, f := range findings {
		_, err := fmt.Fprintf(c.out, "%s:%d: %s (%s)\n    path: %s\n    fix: %s\n", plain.Text(relative(f.At.File)), f.At.Line,
			plain.Text(f.Problem), f.Rule, plain.Text(strings.Join(f.Path, " > ")), plain.Text(f.Advice))
		if err != nil {
			return err
		}
	}
	return nil
}

// relative returns a file's path from the working folder, or as it is if there is none.
func relative(file string) string {
	dir, err := os.Getwd()
	if err != nil {
		return file
	}
	path, err := filepath.Rel(dir, file)
	if err != nil {
		return file
	}
	return filepath.ToSlash(path)
}

// isVetTool reports whether go vet started this program, as its -vettool.
func isVetTool(args []string) bool {
	if len(args) == 0 {
		return false
	}
	isQuery := args[0] == "-V=full" || args[0] == "-flags"
	return isQuery || filepath.Base(args[len(args)-1]) == "vet.cfg"
}
