package session

import (
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"github.com/evenstep/evenstep/internal/rerun/tape"
)

// player takes a run from a recording, and checks that the game does what it did then.
type player struct {
	*Session
	summary tape.Summary
	file    *os.File
	in      *tape.Reader
	files   *shadow

	step, next tape.Step
	last       bool         // there is no next step
	clockMoves []tape.Event // still to come in this step
	asked      []*question  // those with answers in this step
	fields     map[string]uint64
	fieldsTick int64 // of the checkpoint that fields is from

	mu          sync.Mutex // for what follows, which the watchdog and other goroutines use
	differences differences
	stepsBegun  uint64
	stepOpen    bool
}

func newPlayer(s *Session) (*player, error) {
	summary, err := tape.Summarize(s.job.Play)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(s.job.Play)
	if err != nil {
		return nil, err
	}
	p := &player{Session: s, summary: summary, file: file, fields: map[string]uint64{}}
	p.in, err = tape.NewReader(file)
	if err != nil {
		return nil, err
	}
	p.next, err = p.in.Next()
	if err != nil {
		return nil, err
	}
	p.files, err = newShadow(s.job.Scratch, summary.Files)
	if err != nil {
		return nil, err
	}
	header := summary.Header
	if _, offset := time.Unix(0, header.Start).Zone(); offset != header.ZoneOffset {
		time.Local = time.FixedZone(header.Zone, header.ZoneOffset)
	}
	if s.job.Report == "" {
		os.Args = append(os.Args[:1], header.Args...)
	} else {
		go p.watch()
	}
	p.advance()
	return p, nil
}

// Next returns the kind of the next step of a replay. It reports false after the last.
func (s *Session) Next() (tape.Kind, bool) { return s.player.next.Kind, !s.player.last }

// Ticks returns the length of a replay.
func (s *Session) Ticks() int64 { return s.player.summary.Ticks }

func (p *player) begin(kind tape.Kind) {
	if p.last || p.next.Kind != kind {
		p.Stop(p.verdict("the game left RunGame, where the recording goes on"))
	}
	if kind == tape.Update {
		p.hashState(false)
		p.compare(p.next)
	}
	p.endStep()
	p.advance()
}

// endStep takes in the events that the game did not ask for, and checks a checkpoint.
func (p *player) endStep() {
	for _, q := range p.asked {
		if n := len(q.coming); n > 0 {
			q.data, q.coming = q.coming[n-1].Data, nil
		}
	}
	for _, move := range p.clockMoves {
		p.clock.quanta += move.Number
	}
	p.asked, p.clockMoves = p.asked[:0], nil
	for _, event := range p.step.Events {
		switch event.Kind {
		case tape.Field:
			p.fields[event.Name] = event.Number
		case tape.Checkpoint:
			p.fieldsTick = p.Tick()
			p.compareCheckpoint(event.Data)
		}
	}
	p.step.Events = nil
}

// advance makes the next step the current one.
func (p *player) advance() {
	p.step = p.next
	next, err := p.in.Next()
	if err != nil && !errors.Is(err, io.EOF) {
		p.Stop(Outcome{Message: "cannot read the recording: " + err.Error()})
	}
	if err != nil {
		_ = p.file.Close() // it was only read
	}
	p.clock.quanta += p.step.Quanta
	for _, event := range p.step.Events {
		switch event.Kind {
		case tape.Answer:
			q := p.question(event.Name)
			q.coming = append(q.coming, event)
			p.asked = append(p.asked, q)
		case tape.Clock:
			p.clockMoves = append(p.clockMoves, event)
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.next, p.last = next, err != nil
	p.stepsBegun++
	p.stepOpen = true
}

func (p *player) answer(q *question, _ func() []byte) {
	for len(q.coming) > 0 && q.coming[0].Call <= q.calls {
		q.data, q.coming = q.coming[0].Data, q.coming[1:]
	}
}

func (p *player) readClock() {
	for len(p.clockMoves) > 0 && p.clockMoves[0].Call <= p.clock.reads {
		p.clock.quanta += p.clockMoves[0].Number
		p.clockMoves = p.clockMoves[1:]
	}
	// The recording has no more of a step that was cut off, and the game may be waiting for the clock.
	if p.last && p.summary.End == nil && len(p.clockMoves) == 0 {
		p.clock.quanta++
	}
}

func (p *player) path(name string, access Access, byGame bool) string {
	return p.files.resolve(name, access, byGame)
}

func (p *player) end(end tape.End) Outcome {
	recorded := p.summary.End
	if !end.Elsewhere {
		p.hashState(true)
		if p.last && recorded != nil && !recorded.Elsewhere {
			p.endStep()
		}
	}
	switch {
	case recorded != nil && end.Panic != "" && samePanic(end.Panic, recorded.Panic) && (p.last || recorded.Elsewhere):
		return p.sameFailure("panic")
	case end.Panic != "":
		return p.verdict("the game panicked, and the recording has no such panic there")
	case !p.last:
		return p.verdict("the game exited, where the recording goes on")
	case recorded == nil || recorded.Elsewhere && recorded.Panic == "":
		return p.verdict("")
	case recorded.Panic != "" || recorded.Status != end.Status:
		return p.verdict("the game exited with status " + itoa(end.Status) + ", and " + describeEnd(*recorded))
	}
	return p.verdict("")
}

// Verdict judges a replay between two steps. Before the last, the run is not called the same.
func (s *Session) Verdict() Outcome {
	defer s.runtime.SwapRole(s.runtime.SwapRole(Own))
	p := s.player
	switch end := p.summary.End; {
	case !p.last:
		outcome := p.verdict("")
		if outcome.OK {
			return Outcome{Message: "the replay stopped at tick " + itoa(p.Tick()) + " of " + itoa(p.summary.Ticks) + ", with no difference so far"}
		}
		return outcome
	case end != nil && (end.Panic != "" || !end.Elsewhere):
		return p.verdict("the game went on, and " + describeEnd(*end))
	}
	return p.verdict("")
}

func describeEnd(end tape.End) string {
	if end.Panic != "" {
		return "the recording ends in the panic: " + end.Panic
	}
	return "the recording ends with status " + itoa(end.Status)
}
