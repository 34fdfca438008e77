package steptest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/evenstep/evenstep/internal/page"
)

// explain finds the cause of each difference, and builds the report.
func (c *checker) explain(differences []*difference) Report {
	nodes := make([]*node, len(differences))
	for i, difference := range differences {
		nodes[i] = difference.node
		difference.node.want()
	}
	// The same runs again, now keeping the differences' values.
	runs := make([][]track, len(c.schedules))
	for i, schedule := range c.schedules {
		runs[i] = c.follow(plan{schedule: schedule, instants: c.instants, every: i == 0}, nodes)
	}
	diagnoses := c.diagnoseAll(differences, nodes, runs)

	var report Report
	var heads []int // for each finding, the index of its difference
	for i, difference := range differences {
		cause := diagnoses[i].cause
		same := slices.IndexFunc(heads, func(head int) bool { return diagnoses[head].cause == cause && oneFault(differences[head], difference) })
		if same >= 0 && difference.node.kind != length {
			report.Findings[same].Also = append(report.Findings[same].Also, difference.node.path())
			continue
		}
		tracks := make([]track, len(runs))
		for r := range runs {
			tracks[r] = runs[r][i]
		}
		f := c.finding(difference, cause, tracks)
		if same >= 0 { // report the collection, and list its elements under it
			f.Also = append([]string{report.Findings[same].Field}, report.Findings[same].Also...)
			f.At = min(f.At, report.Findings[same].At)
			report.Findings[same], heads[same] = f, i
			continue
		}
		report.Findings = append(report.Findings, f)
		heads = append(heads, i)
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.At, b.At))
	})
	return report
}

// diagnoseAll returns the cause of each difference. runs has their tracks under each schedule.
func (c *checker) diagnoseAll(differences []*difference, nodes []*node, runs [][]track) []diagnosis {
	diagnoses := make([]diagnosis, len(differences))
	for i, d := range differences {
		if d.unrepeated {
			diagnoses[i].cause = Nondeterministic
		}
	}
	if c.draws {
		c.diagnoseDraws(differences, nodes, diagnoses)
	}
	if !slices.Contains(diagnoses, diagnosis{cause: Unknown}) {
		return diagnoses
	}
	for i, e := range c.experiment(differences, nodes) {
		if diagnoses[i].cause == Unknown {
			diagnoses[i] = e.diagnose(runs[differences[i].schedule][i].longest)
		}
	}
	resolveStill(diagnoses)
	return diagnoses
}

// rank puts first what Draw writes, and then what follows from that.
func (f Finding) rank() int {
	switch {
	case f.Cause != ChangedInDraw:
		return 2
	case f.indirect:
		return 1
	}
	return 0
}

// oneFault reports whether two differences with one cause are best reported as one: fields
// of many elements of one collection, or a collection and what is in it.
func oneFault(a, b *difference) bool {
	const manyElements = 10
	inA, inB := a.node.group.collection(), b.node.group.collection()
	return inA != nil && (inA == b.node.group || inA == inB && min(a.members, b.members) >= manyElements) ||
		inB != nil && inB == a.node.group
}

func (c *checker) finding(d *difference, cause Cause, tracks []track) Finding {
	f := Finding{
		Field: d.node.path(), Cause: cause, Mend: cause.text().fix, Count: d.members,
		At: c.instants[d.instant], Schedule: c.schedules[d.schedule].String(),
		Values: c.valuesAt(d, tracks), chart: c.chart(d.node, tracks), keysDiffer: d.node.isMapKeys(),
	}
	if cause != Nondeterministic { // otherwise the schedules have nothing to do with the difference
		f.widest = c.widest(d.node, tracks)
	}
	if d.node == c.invariant {
		f.At, f.Broken = c.broken.brokenAt, c.broken.broken
	}
	f.indirect = cause == ChangedInDraw && !c.writtenInDraw[d.node.group]
	if d.redrawn {
		texts := c.formatAll(d.node, d.base, d.other)
		f.At = d.redrawnAt
		f.Values = []Value{{"after one Draw", texts[0]}, {"after another, with no update between", texts[1]}}
	}
	return f
}

// valuesAt returns the two values that were seen to differ, and the extremes of the
// other schedules. The first two are not from tracks, since a game may not repeat itself.
func (c *checker) valuesAt(d *difference, tracks []track) []Value {
	at, base, other := d.instant, d.base, d.other
	if d.node == c.invariant {
		at = len(c.instants) - 1
		base, other = tracks[0].values[at], 1
	}
	names := []string{c.schedules[0].String(), c.schedules[d.schedule].String()}
	values := []float64{base, other}
	if d.schedule == 0 {
		names[1] += " again"
	}
	if d.schedule == 0 && d.node == c.invariant {
		names, values = names[:1], values[1:]
	}
	lowest, highest := 0, 0
	for i, t := range tracks {
		if v := t.values[at]; v < tracks[lowest].values[at] {
			lowest = i
		} else if v > tracks[highest].values[at] {
			highest = i
		}
	}
	for _, i := range []int{lowest, highest} {
		if i != 0 && i != d.schedule {
			names = append(names, c.schedules[i].String())
			values = append(values, tracks[i].values[at])
		}
	}
	shown := make([]Value, len(values))
	for i, text := range c.formatAll(d.node, values...) {
		shown[i] = Value{names[i], text}
	}
	return shown
}

// chart plots a node under each schedule. What is not a number is plotted as whether
// it differs from the first schedule.
func (c *checker) chart(n *node, tracks []track) page.Chart {
	chart := page.Chart{XLabel: "seconds", YLabel: "value"}
	switch {
	case n == c.invariant:
		chart.YLabel = "1 once broken"
	case n.kind == boolean:
		chart.YLabel = "1 if true"
	case n.kind == length:
		chart.YLabel = "length"
	case n.kind == duration || n.kind == date:
		chart.YLabel = "value, in seconds"
	case !n.kind.numeric():
		chart.YLabel = "1 if unlike " + c.schedules[0].String()
	}
	for i, t := range tracks {
		series := page.Series{Name: c.schedules[i].String()}
		for instant, v := range t.values {
			if isAbsent(v) {
				continue
			}
			if !n.kind.numeric() {
				v = distance(n, v, tracks[0].values[instant])
			}
			series.Points = append(series.Points, page.Point{X: c.instants[instant].Seconds(), Y: v})
		}
		chart.Series = append(chart.Series, series)
	}
	return chart
}

// widest describes the largest difference from the first schedule, at any instant.
func (c *checker) widest(n *node, tracks []track) (text string) {
	if !n.kind.numeric() || n.kind == boolean {
		return ""
	}
	var most float64
	for i, t := range tracks {
		for at, v := range t.values {
			if base := tracks[0].values[at]; math.Abs(v-base) > most {
				most = math.Abs(v - base)
				texts := c.formatAll(n, base, v)
				text = fmt.Sprintf("differs most at %v: %s under %v, %s under %v",
					c.instants[at], texts[0], c.schedules[0], texts[1], c.schedules[i])
			}
		}
	}
	return text
}
