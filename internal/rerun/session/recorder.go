package session

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/evenstep/evenstep/internal/rerun/tape"
)

const (
	// flushPeriod is the most that a kill loses.
	flushPeriod = 500 * time.Millisecond

	// A checkpoint comes after this many ticks, or later if the last had many fields. That
	// keeps checkpoints to about 100 bytes a second.
	minCheckpointTicks = 30
	ticksPerField      = 3
)

// recorder takes a run from the real world, and writes it down.
type recorder struct {
	*Session
	file    *os.File
	out     *tape.Writer
	files   *fileNotes
	started time.Time

	fields         map[string]uint64 // as of the latest checkpoint
	nextCheckpoint int64
}

func newRecorder(s *Session) (*recorder, error) {
	file, err := os.OpenFile(s.job.Record, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	r := &recorder{Session: s, file: file, out: tape.NewWriter(file), started: time.Now()}
	r.files = newFileNotes(r.out)
	go r.flushForever()
	return r, nil
}

// flushForever tells of the first failure. The writer keeps it, so the end of the run reports it too.
func (r *recorder) flushForever() {
	told := false
	for range time.Tick(flushPeriod) {
		if err := r.out.Flush(); err != nil && !told {
			told = true
			fmt.Fprintln(os.Stderr, "evenstep: the recording has stopped:", err)
		}
	}
}

// lag returns the quanta by which the game's clock is behind the real one.
func (r *recorder) lag() uint64 { return uint64(time.Since(r.started)/tape.Quantum) - r.clock.quanta }

func (r *recorder) begin(kind tape.Kind) {
	step := tape.Step{Kind: kind}
	switch kind {
	case tape.Layout:
		step.Quanta = r.lag()
		r.clock.quanta += step.Quanta
	case tape.Update:
		r.hashState(false)
		if r.Tick() >= r.nextCheckpoint {
			r.writeCheckpoint()
		}
		step.State, step.Picture = uint16(r.state.sum), uint8(r.state.picture)
	}
	r.out.Step(step)
}

func (r *recorder) writeCheckpoint() {
	fields := r.state.shortSums()
	var changed int64
	for name, sum := range fields {
		old, known := r.fields[name]
		if old != sum {
			r.out.Event(tape.Event{Kind: tape.Field, Name: name, Number: sum})
		}
		if old != sum && known {
			changed++
		}
	}
	for name := range r.fields {
		if fields[name] == 0 {
			r.out.Event(tape.Event{Kind: tape.Field, Name: name})
			changed += 2 // it is likely to come back
		}
	}
	r.fields = fields
	r.nextCheckpoint = r.Tick() + max(minCheckpointTicks, changed*ticksPerField)
	r.out.Event(tape.Event{Kind: tape.Checkpoint, Data: r.state.checkpoint()})
}

func (r *recorder) answer(q *question, live func() []byte) {
	if data := live(); !bytes.Equal(data, q.data) {
		q.data = append(q.data[:0], data...)
		r.out.Event(tape.Event{Kind: tape.Answer, Name: q.name, Call: q.calls, Data: data})
	}
}

func (r *recorder) readClock() {
	if lag := r.lag(); lag >= maxLag {
		r.clock.quanta += lag
		r.out.Event(tape.Event{Kind: tape.Clock, Call: r.clock.reads, Number: lag})
	}
}

func (r *recorder) path(name string, access Access, byGame bool) string {
	if byGame || access == Write {
		r.files.note(name, access)
	}
	return name
}

func (r *recorder) end(end tape.End) Outcome {
	if !end.Elsewhere {
		r.hashState(true)
		r.writeCheckpoint()
	}
	if err := errors.Join(r.out.Close(end), r.file.Close()); err != nil {
		return Outcome{Message: "the recording is not whole: " + err.Error()}
	}
	return Outcome{OK: true}
}
