// Package rules links the summaries of a program's packages, works out which code runs
// at a fixed rate and which once a frame, and reports the lines that depend on the rate
// or keep a tick from playing the same twice.
// Each rule is in a file that starts with rule_.
package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/evenstep/evenstep/internal/vet/summary"
)

// Finding is a line that depends on the frame rate, or that a playback or a rewind gets wrong.
type Finding struct {
	At      summary.Position
	Rule    string
	Problem string   // what the player will see
	Path    []string // the calls from the frame or the tick
	Advice  string
	Edit    *summary.Edit // nil unless the fix is certain
}

// Message returns the problem, the path and the advice as one line.
func (f Finding) Message() string {
	return f.Problem + "; path: " + strings.Join(f.Path, " > ") + "; fix: " + f.Advice
}

// Check reports on a package and all that it imports. With strict, it adds the rules that
// are off by default. Without a game loop, no code is checked.
func Check(packages []*summary.Package, strict bool) (findings []Finding, hasLoop bool) {
	g := newGame(link(packages))
	g.checkStateInDraw()
	g.checkPresses()
	g.checkWallClock()
	g.checkMeasuredRate()
	g.checkConstantSteps()
	g.checkFriction()
	g.checkMilliseconds()
	g.checkGlobalState()
	g.checkCapturedState()
	g.checkGlobalRandom()
	g.checkMapOrder()
	if strict {
		g.checkCappedLoops()
		g.checkTimerResets()
	}
	return Sorted(g.findings), len(g.allRoots()) > 0
}

// report adds a finding, unless a comment with a reason silences its line.
func (g *game) report(v *visit, f Finding) {
	if g.comments[summary.Comment{File: f.At.File, Line: f.At.Line, HasReason: true}] {
		return
	}
	if g.comments[summary.Comment{File: f.At.File, Line: f.At.Line}] {
		f.Advice += ", or give the evenstep:ignore comment a reason"
	}
	f.Path = v.path()
	g.findings = append(g.findings, f)
}

// Sorted sorts findings by position, and keeps one for each rule on a line. Others
// are kept only for their edits.
func Sorted(findings []Finding) []Finding {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), cmp.Compare(a.At.Line, b.At.Line),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.At.Column, b.At.Column))
	})
	return slices.CompactFunc(findings, func(a, b Finding) bool {
		sameLine := a.At.File == b.At.File && a.At.Line == b.At.Line && a.Rule == b.Rule
		return sameLine && (a.At == b.At || a.Edit == nil && b.Edit == nil)
	})
}
