package session

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evenstep/evenstep/internal/rerun/tape"
)

// maxListed is the most fields, files or lines that a message lists.
const maxListed = 12

// differences is where a replay first left its recording. Ticks count the Updates that had ended.
type differences struct {
	state, picture, output span
	fields                 []string
	fieldsTick             int64
	named                  bool // a checkpoint has come since the state differed
}

// span is the ticks between which something came to differ.
type span struct {
	same, differs int64
	found         bool
}

func (s *span) note(tick int64, same bool) {
	switch {
	case s.found:
	case same:
		s.same = tick
	default:
		s.differs, s.found = tick, true
	}
}

func (s span) String() string {
	switch {
	case s.differs == 0:
		return "before the first tick"
	case s.differs-s.same <= 1:
		return "at tick " + itoa(s.differs)
	}
	return fmt.Sprintf("at tick %d, or since tick %d, when it was last checked", s.differs, s.same)
}

// compare checks the short hashes with which an Update begins.
func (p *player) compare(update tape.Step) {
	p.mu.Lock()
	defer p.mu.Unlock()
	same := uint16(p.state.sum) == update.State
	if game := &p.state.game; !same || game.due-game.period == p.Tick() {
		p.differences.state.note(p.Tick(), same)
	}
	p.differences.picture.note(p.Tick(), uint8(p.state.picture)&tape.PictureMask == update.Picture)
}

func (p *player) compareCheckpoint(recorded []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	d := &p.differences
	replayed := p.state.checkpoint()
	for i, s := range []*span{&d.state, &d.picture, &d.output} {
		same := len(recorded) == len(replayed) && bytes.Equal(recorded[4*i:4*i+4], replayed[4*i:4*i+4])
		if !same || s == &d.output {
			s.note(p.Tick(), same)
		}
	}
	if !d.state.found || d.named {
		return
	}
	d.named, d.fieldsTick = true, p.Tick()
	sums := p.state.shortSums()
	for name := range sums {
		if _, known := p.fields[name]; !known {
			d.fields = append(d.fields, name)
		}
	}
	for name, sum := range p.fields {
		if sums[name] != sum {
			d.fields = append(d.fields, name)
		}
	}
	slices.SortFunc(d.fields, shortestFirst)
}

func shortestFirst(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

// Diverged reports whether the state of a replay has differed, and whether there is no more to learn of it.
func (s *Session) Diverged() (differs, explained bool) {
	s.player.mu.Lock()
	defer s.player.mu.Unlock()
	d := &s.player.differences
	return d.state.found || d.picture.found, d.named
}

// verdict judges the run so far. If its end differs from the recording's, ending says how.
func (p *player) verdict(ending string) Outcome {
	p.mu.Lock()
	defer p.mu.Unlock()
	var found []string
	d := &p.differences
	if d.state.found {
		found = append(found, fmt.Sprintf("the state first differs %v", d.state))
	}
	if len(d.fields) > 0 {
		found = append(found, fmt.Sprintf("by tick %d, these fields differ:%s", d.fieldsTick, List(d.fields)))
	}
	if d.picture.found && (!d.state.found || d.picture.differs < d.state.differs) {
		found = append(found, fmt.Sprintf("what the game draws first differs %v", d.picture))
	}
	// A line that is added to print a value changes nothing. But where a game may not repeat,
	// its output can show what its fields do not.
	if d.output.found && len(found) == 0 && len(p.hazards) > 0 && p.build.Source == p.summary.Header.Build.Source {
		found = append(found, fmt.Sprintf("what the game prints first differs %v", d.output))
	}
	if ending != "" {
		found = append(found, fmt.Sprintf("after %s, %s", count(p.Tick(), "tick"), ending))
	}
	changed := p.files.changedFiles()
	if len(changed) > 0 {
		found = append(found, "these files are not as they were when the game was recorded:"+List(changed))
	}
	if len(found) > 0 {
		return Outcome{Message: strings.Join(slices.Concat([]string{p.headline()}, found, p.causes(len(changed) > 0)), "\n")}
	}
	message := "the same run: " + count(p.summary.Ticks, "tick")
	switch {
	case p.summary.CutOff:
		message += ", up to where the file is cut off"
	case p.summary.End == nil:
		message += ", until the recording was stopped"
	}
	return Outcome{OK: true, Message: message}
}

// headline begins the message of a replay that differs. An edit is the likeliest cause, so it comes first.
func (p *player) headline() string {
	if p.sourceChanged() {
		return "the game's source has changed since it was recorded, and the replay differs; to check a fix, watch the replay"
	}
	return "the replay differs from the recording"
}

func (p *player) sourceChanged() bool {
	return p.build.Source != "" && p.build.Source != p.summary.Header.Build.Source
}

// sameFailure judges a run that ends in a panic or a hang, as its recording does.
func (p *player) sameFailure(failure string) Outcome {
	outcome := p.verdict("")
	if !outcome.OK {
		return Outcome{Message: outcome.Message + "\nit still ends in the same " + failure}
	}
	return Outcome{Message: fmt.Sprintf("the same run, which ends in the same %s after %s", failure, count(p.Tick(), "tick"))}
}

// causes says what else may have made a run differ.
func (p *player) causes(filesChanged bool) []string {
	var causes []string
	then, now := p.summary.Header.Build, p.build
	for _, pair := range [][2]string{{then.Go, now.Go}, {then.Ebitengine, now.Ebitengine}, {then.Platform, now.Platform}} {
		if pair[1] != "" && pair[0] != pair[1] {
			causes = append(causes, fmt.Sprintf("it was recorded with %s, and this build has %s", pair[0], pair[1]))
		}
	}
	if len(p.hazards) > 0 {
		return append(causes, "these lines do something that cannot be made to repeat, and may be the cause:"+List(p.hazards))
	}
	if len(causes) == 0 && !filesChanged && !p.sourceChanged() {
		return []string{"no line of the game's own packages is known not to repeat; the cause may be in a module that it uses, " +
			"an environment variable, an address, or a file that was dropped on the window"}
	}
	return causes
}

// samePanic compares the texts of two panics, apart from addresses.
func samePanic(a, b string) bool {
	address := regexp.MustCompile(`0x[0-9a-f]{8,}`)
	return address.ReplaceAllString(a, "") == address.ReplaceAllString(b, "")
}

// List returns the first of some items, each on a new, indented line.
func List(items []string) string {
	text := "\n  " + strings.Join(items[:min(len(items), maxListed)], "\n  ")
	if len(items) > maxListed {
		text += fmt.Sprintf("\n  and %d more", len(items)-maxListed)
	}
	return text
}

func itoa[T int | int64](n T) string { return strconv.FormatInt(int64(n), 10) }

func count(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
