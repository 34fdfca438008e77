package steptest

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/plain"
	"github.com/evenstep/evenstep/schedule"
)

// Check fails the test if the game depends on the frame rate, or cannot be checked.
func Check[G any](t testing.TB, c Case[G]) {
	t.Helper()
	report, err := run(c, os.Getenv("EVENSTEP_SCHEDULE"))
	if err != nil {
		t.Errorf("%v", err)
		return
	}
	if len(report.Findings) == 0 {
		return
	}
	plot := "To plot these, set EVENSTEP_HTML to a folder."
	if dir := os.Getenv("EVENSTEP_HTML"); dir != "" {
		path := filepath.Join(dir, regexp.MustCompile(`[^\pL\pN-]+`).ReplaceAllString(t.Name(), "_")+".html")
		plot = "Plots: " + path
		if err := report.save(path); err != nil {
			plot = fmt.Sprintf("The plots could not be written: %v", err)
		}
	}
	t.Errorf("%v\nTo rerun one schedule: EVENSTEP_SCHEDULE=%s go test -run %s\n%s",
		report, shellQuote(plain.Text(report.Findings[0].Schedule)), shellQuote(testPattern(t.Name())), plot)
}

// Run plays the case and returns what differs. The error is for a case that could
// not be checked: a bad field, a panic, or a state in which nothing changes.
func Run[G any](c Case[G]) (Report, error) { return run(c, "") }

// run compares every schedule with the first, or only the one that is named.
func run[G any](c Case[G], only string) (Report, error) {
	c, err := c.prepared()
	if err != nil {
		return Report{}, err
	}
	if only != "" {
		i := slices.IndexFunc(c.Schedules, func(s schedule.Schedule) bool { return plain.Text(s.String()) == only })
		if i < 0 {
			return Report{}, fmt.Errorf("steptest: EVENSTEP_SCHEDULE is %q; want one of %q", only, c.Schedules)
		}
		if c.Schedules = []schedule.Schedule{c.Schedules[0], c.Schedules[i]}; i == 0 {
			c.Schedules = c.Schedules[:1] // which is still compared with itself
		}
	}
	s := newStudy(c)
	suspects, err := s.compare()
	if err != nil || len(suspects) == 0 {
		return Report{}, err
	}
	return s.explain(suspects), nil
}

func (r Report) save(path string) error {
	var html bytes.Buffer
	if err := errors.Join(r.WriteHTML(&html), os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	return os.WriteFile(path, html.Bytes(), 0o666)
}

// testPattern returns the argument of -run that matches one test alone.
func testPattern(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}

func shellQuote(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }
