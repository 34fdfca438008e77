package steptest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/walk"
)

// CheckRewind fails the test if the game has state that a snapshot cannot put back, such
// as a variable captured by a closure or the global random generator. It plays the case's
// first schedule. After every frame it goes back, plays that frame again, and names the
// values that differ. Ignore and Observe apply, and Tolerance does not.
//
// Anything else that Frame does, such as writing a file, happens twice. The script of an app.App
// must not hold down app.Rewind, since the check does not restore the app's history.
func CheckRewind[G any](t testing.TB, c Case[G]) {
	t.Helper()
	if err := checkRewind(c); err != nil {
		t.Errorf("%v", err)
	}
}

func checkRewind[G any](c Case[G]) error {
	c, err := c.prepared()
	if err != nil {
		return err
	}
	r := &rewinder[G]{Case: c, walker: newWalker(newTree(c.Ignore, nil), time.Second), saved: walk.Snapshot{Drivers: true}}
	if hung := r.watchdog.watch(c.Timeout, func() { err = r.run() }); hung != nil {
		return hung
	}
	return err
}

// rewinder plays each frame of a case twice.
type rewinder[G any] struct {
	Case[G]
	walker   *walker
	watchdog watchdog
	saved    walk.Snapshot

	game    G
	frames  int
	now     time.Duration
	first   []float64 // the state after the first play of the latest frame
	changed bool      // some frame has changed the state
	failure error
}

func (r *rewinder[G]) run() error {
	doubled := r.Case
	doubled.Frame = func(game G, elapsed time.Duration) {
		if r.failure == nil {
			r.game = game
			r.failure = r.playTwice(elapsed)
		}
	}
	whole := plan{schedule: r.Schedules[0], instants: []time.Duration{0, r.For}}
	outcome, err := doubled.play(whole, &r.watchdog, func(moment) {})
	if err := cmp.Or(r.failure, err, r.walker.err, r.walker.checkRules()); err != nil {
		return err
	}
	if outcome.broken != nil {
		return fmt.Errorf("steptest: the invariant failed at %v: %w", outcome.brokenAt, outcome.broken)
	}
	if !r.changed {
		return errors.New("steptest: no frame changed the state, so rewinding was not checked; New must return all that Frame changes")
	}
	return nil
}

func (r *rewinder[G]) playTwice(elapsed time.Duration) error {
	r.frames++
	r.now += elapsed
	if err := r.saved.Take(&r.game); err != nil {
		return err
	}
	var before []float64
	if !r.changed {
		before = slices.Clone(r.read())
	}
	r.Frame(r.game, elapsed)
	r.first = append(r.first[:0], r.read()...)
	r.changed = r.changed || len(differingNodes(before, r.first)) > 0

	if err := r.saved.Restore(&r.game); err != nil {
		return err
	}
	r.Frame(r.game, elapsed)
	second := r.read()
	if ids := differingNodes(r.first, second); len(ids) > 0 {
		return r.describe(ids, second)
	}
	return nil
}

func (r *rewinder[G]) read() []float64 {
	m := moment{game: r.game, state: r.game}
	if r.Observe != nil {
		m.state = r.Observe(r.game)
	}
	return r.walker.read(m)
}

func (r *rewinder[G]) describe(ids []int, second []float64) error {
	const mostLines = 10
	var lines strings.Builder
	for _, id := range ids[:min(len(ids), mostLines)] {
		n := r.walker.nodes[id]
		texts := r.walker.formatAll(n, valueOrAbsent(r.first, id), valueOrAbsent(second, id))
		fmt.Fprintf(&lines, "    %s: %s, then %s\n", n.path(), texts[0], texts[1])
	}
	if len(ids) > mostLines {
		fmt.Fprintf(&lines, "    and %d more\n", len(ids)-mostLines)
	}
	return fmt.Errorf("steptest: frame %d, which ends at %v, went differently when it was played again:\n%s"+
		"Look for a variable captured by a closure, a package-level variable, the global random generator or the time of day",
		r.frames, r.now, &lines)
}

func differingNodes(a, b []float64) (ids []int) {
	for id := range max(len(a), len(b)) {
		if !identical(valueOrAbsent(a, id), valueOrAbsent(b, id)) {
			ids = append(ids, id)
		}
	}
	return ids
}

func valueOrAbsent(sample []float64, id int) float64 {
	if id >= len(sample) {
		return absent()
	}
	return sample[id]
}
