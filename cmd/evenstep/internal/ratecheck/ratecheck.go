// Package ratecheck compares runs of one recording at several frame rates, for `evenstep check`.
//
// A field that only Update writes must be the same in all. A field that Draw writes may be a
// cache, so its difference counts only if the picture differs too. If Update uses such a field,
// that shows in Update's own.
package ratecheck

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/evenstep/evenstep/internal/rerun/session"
)

// Rates returns the frame rates of a check, slowest first.
func Rates() []int { return []int{30, 60, 144, 240} }

// Verdict is what a check has found.
type Verdict uint8

// The verdicts.
const (
	Independent Verdict = iota // of the frame rate
	Dependent
	Unchecked // the game does not repeat, or could not be seen
)

// Result is a verdict, with its message for the user.
type Result struct {
	Verdict Verdict
	Message string
}

// difference is where two runs part.
type difference struct {
	tick   int64
	slower *Trace
	text   string
}

// Check judges a game whose recording has that many ticks. Play runs it once at each of some rates.
func Check(ticks int64, play func(rates ...int) ([]*Trace, error)) (Result, error) {
	traces, err := play(Rates()...)
	if err != nil {
		return Result{}, err
	}
	fastest := traces[len(traces)-1]
	c := comparison{drawn: drawnFields(traces)}
	c.generator = generatorIn(c.drawn)
	var first *difference
	for _, t := range slices.Backward(traces[:len(traces)-1]) {
		if d := c.between(t, fastest); d != nil && (first == nil || d.tick <= first.tick) {
			first = d
		}
	}
	if first == nil {
		return c.judgeSame(traces, ticks), nil
	}
	again, err := play(first.slower.rate, fastest.rate)
	if err != nil {
		return Result{}, err
	}
	for i, t := range []*Trace{first.slower, fastest} {
		if d := c.between(t, again[i]); d != nil && d.tick <= first.tick+settling {
			return Result{Unchecked, fmt.Sprintf("The game does not repeat, so it cannot be checked. Two runs at %d frames a second differ %s%s",
				t.rate, d.text, list("These lines cannot be made to repeat, and may be the cause:", t.last.Causes))}, nil
		}
	}
	return Result{Dependent, fmt.Sprintf("The game depends on the frame rate. The runs at %d and %d frames a second differ %s",
		first.slower.rate, fastest.rate, first.text)}, nil
}

// settling is the ticks after a difference for which a run must still repeat. A goroutine can
// end on the same tick twice by chance.
const settling = 120

type comparison struct {
	drawn     map[string]bool // the fields that Draw or Layout writes
	generator string          // one of those that is a random generator, or ""
	unnamed   int64           // a tick whose pictures differ while no field does, or 0
}

func generatorIn(fields map[string]bool) string {
	pattern := regexp.MustCompile(`^(.*?)(\.src|\.s64)?\.\(rand\.\w+\)`)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if match := pattern.FindStringSubmatch(name); match != nil && !strings.Contains(name, "(rand.runtimeSource)") { // which has no state
			return match[1]
		}
	}
	return ""
}

// between returns the first difference that counts, or nil.
func (c *comparison) between(slower, faster *Trace) *difference {
	for p := newPair(slower, faster); p.advance(); {
		tick := p.a.at.Tick
		updated := p.differing(func(name string) bool { return !c.drawn[name] })
		drawn := p.differing(func(name string) bool { return c.drawn[name] })
		switch shows := c.generator == "" && p.picturesDiffer(); {
		case len(updated) > 0:
			return &difference{tick, slower, list(fmt.Sprintf("at tick %d, in:", tick), updated)[1:] +
				list("Draw or Layout writes these fields, which differ too and may be the cause:", drawn)}
		case shows && len(drawn) > 0:
			return &difference{tick, slower, list(fmt.Sprintf("at tick %d, in the picture and in these fields, which Draw or Layout writes:", tick), drawn)[1:]}
		case shows:
			c.unnamed = cmp.Or(c.unnamed, tick)
		}
	}
	a, b := slower.last, faster.last
	if a.Tick == b.Tick && kindOfEnding(a) == kindOfEnding(b) {
		return nil
	}
	return &difference{min(a.Tick, b.Tick), slower, fmt.Sprintf("in how they end:\n  after %d ticks, %s\n  after %d ticks, %s", a.Tick, a.Ending, b.Tick, b.Ending)}
}

// kindOfEnding leaves out the text of a panic or an error, which may hold an address.
func kindOfEnding(last session.Sample) string {
	kind, _, _ := strings.Cut(last.Ending, ":")
	return kind
}

// judgeSame is for runs with no difference. Those pass only if the whole game was seen.
func (c *comparison) judgeSame(traces []*Trace, ticks int64) Result {
	t := traces[0]
	changing := map[uint64]bool{}
	for _, sample := range t.samples[min(1, len(t.samples)):] {
		for _, change := range sample.Changes {
			if !strings.HasPrefix(t.names[change[0]], session.GlobalGenerator) {
				changing[change[0]] = true
			}
		}
	}
	switch {
	case t.last.Ending == session.Unpaced:
		return Result{Unchecked, "The game cannot be checked: it sets the TPS to SyncWithFPS or 0, so its ticks are not the same at two frame rates."}
	case t.last.Tick < ticks-1: // the last may be a panic
		return Result{Unchecked, fmt.Sprintf("Only %d of %d ticks could be checked, with no difference. Then, at every rate, %s", t.last.Tick, ticks, t.last.Ending)}
	case len(changing) == 0:
		return Result{Unchecked, "No state was seen: no field of the game and none of its package-level variables changed. " +
			"Record some play, or move the state out of closures."}
	}
	message := fmt.Sprintf("No field depends on the frame rate: %d ticks at 30, 60, 144 and 240 frames a second, in which %d fields changed.", ticks, len(changing))
	if c.generator != "" {
		message += fmt.Sprintf("\nDraw takes random numbers from %s, so the fields that Draw writes were not compared.", c.generator)
	}
	if c.unnamed != 0 {
		message += fmt.Sprintf("\nThe picture differs at tick %d, by something that is not compared, such as a closure's variable or a field tagged evenstep:\"-\".", c.unnamed)
	}
	return Result{Independent, message}
}

// list returns a heading and its items on new lines, or "" if there are no items.
func list(heading string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "\n" + heading + session.List(items)
}
