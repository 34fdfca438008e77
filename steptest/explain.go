package steptest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/evenstep/evenstep/internal/page"
)

// explain finds the cause of each suspect, and words the report.
func (s *study) explain(suspects []*suspect) Report {
	nodes := make([]*node, len(suspects))
	for i, suspect := range suspects {
		nodes[i] = suspect.node
		suspect.node.want()
	}
	// The same runs again, now keeping the suspects' values.
	runs := make([][]track, len(s.schedules))
	for i, schedule := range s.schedules {
		runs[i] = s.follow(plan{schedule: schedule, instants: s.instants, every: i == 0}, nodes)
	}
	verdicts := make([]verdict, len(suspects))
	for i, e := range s.experiment(suspects, nodes) {
		verdicts[i] = verdict{cause: Nondeterministic}
		if !suspects[i].unrepeated {
			verdicts[i] = e.judge(runs[suspects[i].schedule][i].longest)
		}
	}
	settle(verdicts)

	var report Report
	var heads []*suspect
	for i, suspect := range suspects {
		cause := verdicts[i].cause
		same := -1
		for h, head := range heads {
			if same < 0 && report.Findings[h].Cause == cause && oneFault(head, suspect) {
				same = h
			}
		}
		if same >= 0 && suspect.node.kind != length {
			report.Findings[same].Also = append(report.Findings[same].Also, suspect.node.path())
			continue
		}
		tracks := make([]track, len(runs))
		for r := range runs {
			tracks[r] = runs[r][i]
		}
		f := s.finding(suspect, cause, tracks)
		if same >= 0 { // a collection speaks for its elements
			f.Also = append([]string{report.Findings[same].Field}, report.Findings[same].Also...)
			f.At, report.Findings[same], heads[same] = min(f.At, report.Findings[same].At), f, suspect
			continue
		}
		report.Findings, heads = append(report.Findings, f), append(heads, suspect)
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int { return cmp.Compare(a.At, b.At) })
	return report
}

// oneFault reports whether two suspects with one cause are best told as one: fields
// of the same crowd, or a collection and what is in it.
func oneFault(a, b *suspect) bool {
	const crowd = 10
	inA, inB := a.node.group.collection(), b.node.group.collection()
	return inA != nil && (inA == b.node.group || inA == inB && min(a.members, b.members) >= crowd) ||
		inB != nil && inB == a.node.group
}

func (s *study) finding(suspect *suspect, cause Cause, tracks []track) Finding {
	n, at := suspect.node, suspect.instant
	f := Finding{
		Field: n.path(), Cause: cause, Mend: cause.words().mend, Count: suspect.members,
		At: s.instants[at], Schedule: s.schedules[suspect.schedule].String(),
		chart: page.Chart{XLabel: "seconds", YLabel: n.path()},
	}
	if n == s.invariant {
		f.At, f.Broken = s.broken.brokenAt, s.broken.broken
		at = len(s.instants) - 1
	}
	// The base, the schedule that differed most, and the two extremes.
	shown := []int{0, suspect.schedule, 0, 0}
	for i, t := range tracks {
		series := page.Series{Name: s.schedules[i].String()}
		for instant, v := range t.values {
			if !isAbsent(v) {
				series.Points = append(series.Points, page.Point{X: s.instants[instant].Seconds(), Y: v})
			}
		}
		f.chart.Series = append(f.chart.Series, series)
		if v := t.values[at]; v < tracks[shown[2]].values[at] {
			shown[2] = i
		} else if v > tracks[shown[3]].values[at] {
			shown[3] = i
		}
	}
	for k, i := range shown {
		if !slices.Contains(shown[:k], i) {
			f.Values = append(f.Values, Value{s.schedules[i].String(), s.format(n, tracks[i].values[at])})
		}
	}
	f.widest = s.widest(n, tracks)
	if cause == Nondeterministic {
		again := s.follow(plan{schedule: s.schedules[0], instants: s.instants, every: true}, []*node{n})[0].values[at]
		if !math.IsNaN(again) {
			f.Values = slices.Insert(f.Values, 1, Value{s.schedules[0].String() + " again", s.format(n, again)})
		}
	}
	return f
}

// widest words the largest difference from the first schedule, at any instant.
func (s *study) widest(n *node, tracks []track) (words string) {
	var most float64
	for i, t := range tracks {
		for at, v := range t.values {
			if base := tracks[0].values[at]; n.kind.numeric() && n.kind != truth && math.Abs(v-base) > most {
				most = math.Abs(v - base)
				words = fmt.Sprintf("differs most at %v: %s under %v, %s under %v",
					s.instants[at], s.format(n, base), s.schedules[0], s.format(n, v), s.schedules[i])
			}
		}
	}
	return words
}
