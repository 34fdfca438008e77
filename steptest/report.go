package steptest

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/evenstep/evenstep/internal/page"
	"github.com/evenstep/evenstep/internal/plain"
)

// Report is what a check found. With no findings, the game passed.
type Report struct {
	Findings []Finding // those changed in Draw, and then the rest; each earliest first

	passedOver []string // the handles and clocks in the state, on one line for each type
	notes      []string // what else the check could not show
	unchecked  bool     // it came with an error
}

// Finding is one value that depends on the frame rate.
type Finding struct {
	Field string // "Player.pos.X", "enemies[2].hp"; or "invariant"
	Cause Cause
	Mend  string // the usual fix for that cause

	At       time.Duration // the first instant at which it differs
	Schedule string        // the schedule that differs most at that instant
	Values   []Value       // the field at that instant, under a few schedules

	Count  int      // the elements of its slice or map that have the fault; else 1
	Also   []string // other fields of those elements, with the same cause
	Broken error    // what Case.Invariant returned, if this finding is of that

	indirect   bool // it follows from what Draw changes
	keysDiffer bool // it is a map, and Values are checksums of its keys
	widest     string
	chart      page.Chart
}

// Value is a field's value under one schedule, as text.
type Value struct{ Schedule, Text string }

// String returns the report as [Check] prints it.
func (r Report) String() string {
	const mostShown, mostListed, mostNamed = 8, 40, 20
	var b strings.Builder
	b.WriteString(r.title() + "\n")
	findings := joinNondeterministic(r.Findings)
	for i, f := range findings[:min(len(findings), mostShown)] {
		fmt.Fprintf(&b, "\n%s: %v (%s)\n", plain.Text(f.Field), f.Cause, f.Cause.text().meaning)
		for _, line := range f.details(mostNamed) {
			fmt.Fprintf(&b, "    %s\n", plain.Text(line))
		}
		for _, v := range f.Values {
			fmt.Fprintf(&b, "    %14s  %s\n", plain.Text(v.Text), plain.Text(v.Schedule))
		}
		if f.widest != "" {
			fmt.Fprintf(&b, "    %s\n", plain.Text(f.widest))
		}
		fmt.Fprintf(&b, "    %s\n", plain.Text(f.fix(findings[:i])))
	}
	if len(findings) > mostShown {
		b.WriteString("\nLater, perhaps as effects of those:\n")
		for _, f := range findings[mostShown:min(len(findings), mostListed)] {
			fmt.Fprintf(&b, "    %s: %v\n", plain.Text(f.Field), f.Cause)
		}
	}
	if len(findings) > mostListed {
		fmt.Fprintf(&b, "    and %d more\n", len(findings)-mostListed)
	}
	if len(r.passedOver) > 0 {
		b.WriteString("\nPassed over, and not compared:\n")
	}
	for _, line := range r.passedOver {
		fmt.Fprintf(&b, "    %s\n", plain.Text(line))
	}
	for _, note := range r.notes {
		fmt.Fprintf(&b, "\n%s\n", plain.Text(note))
	}
	return b.String()
}

// joinNondeterministic lists all that does not repeat under the earliest such finding.
// One random generator can make most of a state differ.
func joinNondeterministic(findings []Finding) (joined []Finding) {
	first := -1
	for _, f := range findings {
		if f.Cause != Nondeterministic || f.Broken != nil {
			joined = append(joined, f)
			continue
		}
		if first < 0 {
			first = len(joined)
			joined = append(joined, f)
			continue
		}
		joined[first].Also = slices.Concat(joined[first].Also, []string{f.Field}, f.Also)
	}
	return joined
}

func (r Report) title() string {
	if r.unchecked {
		return "The game could not be checked"
	}
	if len(r.Findings) == 0 {
		return "The game plays the same under every schedule"
	}
	unrepeated := 0
	for _, f := range r.Findings {
		if f.Cause == Nondeterministic {
			unrepeated++
		}
	}
	var claims []string
	if dependent := len(r.Findings) - unrepeated; dependent > 0 {
		claims = append(claims, countValues(dependent, "depend")+" on the frame rate")
	}
	if unrepeated > 0 {
		claims = append(claims, countValues(unrepeated, "differ")+" between runs at the same frame rate")
	}
	return strings.Join(claims, ", and ")
}

// countValues returns a subject and its verb, as in "1 value differs" or "2 values differ".
func countValues(count int, verb string) string {
	if count == 1 {
		return "1 value " + verb + "s"
	}
	return fmt.Sprintf("%d values %s", count, verb)
}

// fix returns the line that gives the usual fix, or names an earlier finding that has given it.
func (f Finding) fix(earlier []Finding) string {
	if i := slices.IndexFunc(earlier, func(other Finding) bool { return other.Cause == f.Cause }); i >= 0 {
		return "fix: as for " + earlier[i].Field
	}
	return "fix: " + f.Mend
}

// details returns the lines that lead into the finding's values.
func (f Finding) details(mostNamed int) (lines []string) {
	if f.Count == 2 {
		lines = append(lines, "and so does 1 other like it")
	} else if f.Count > 2 {
		lines = append(lines, fmt.Sprintf("and so do %d others like it", f.Count-1))
	}
	if len(f.Also) > mostNamed {
		lines = append(lines, fmt.Sprintf("along with %s and %d more", strings.Join(f.Also[:mostNamed], ", "), len(f.Also)-mostNamed))
	} else if len(f.Also) > 0 {
		lines = append(lines, "along with "+strings.Join(f.Also, ", "))
	}
	if f.keysDiffer {
		lines = append(lines, "the map's keys differ; the values below are checksums of them")
	}
	if f.indirect {
		lines = append(lines, "Draw was not seen to write it, so it follows from something else that Draw changes")
	}
	if f.Broken != nil {
		return append(lines, fmt.Sprintf("first broken at %v under %s: %v", f.At, f.Schedule, f.Broken))
	}
	return append(lines, fmt.Sprintf("first differs at %v:", f.At))
}

// WriteHTML writes a self-contained page that plots each finding against time, with
// a line for each schedule.
func (r Report) WriteHTML(w io.Writer) error {
	p := page.Page{Title: r.title()}
	for i, f := range r.Findings {
		text := []string{f.fix(r.Findings[:i])}
		if f.widest != "" {
			text = append(text, f.widest)
		}
		section := page.Section{
			Heading: f.Field, Badge: fmt.Sprintf("%v: %s", f.Cause, f.Cause.text().meaning),
			Text: append(text, f.details(len(f.Also))...), Table: [][]string{{"Schedule", "Value"}}, Charts: []page.Chart{f.chart},
		}
		for _, v := range f.Values {
			section.Table = append(section.Table, []string{v.Schedule, v.Text})
		}
		p.Sections = append(p.Sections, section)
	}
	if len(r.passedOver) > 0 {
		p.Sections = append(p.Sections, page.Section{Heading: "Passed over, and not compared", Text: r.passedOver})
	}
	if len(r.notes) > 0 {
		p.Sections = append(p.Sections, page.Section{Heading: "Notes", Text: r.notes})
	}
	return p.Write(w)
}
