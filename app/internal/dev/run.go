package dev

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/devlink"
)

// The files of a run's folder.
const (
	inputFile = "input" // a Start, and then an entry a line
	saveFile  = "save"  // the last save that the run has written
	traceFile = "trace" // what the last build made of the input
)

const noMark = -1

// Start is all that a run begins from, beside the game's code.
type Start struct {
	Seed     uint64
	Settings string
	Saved    []byte
}

// Step is the input of one tick that went forwards.
type Step struct {
	Sample input.Sample
	Delta  time.Duration // 0 unless the game has a variable step
}

// storedStep leaves out a LastPressed of 0, which has no name.
type storedStep struct {
	input.Sample
	LastPressed input.Control `json:",omitzero"`
	Delta       time.Duration `json:",omitzero"`
}

// entry is one change to a run. The file only grows, so a process that dies spoils at most its last line.
type entry struct {
	// From drops the steps from that index on. Unless Cut is set, a step then follows them: Step,
	// or else the same as in the last entry that had one.
	From *int64          `json:",omitempty"`
	Cut  bool            `json:",omitempty"`
	Step json.RawMessage `json:",omitempty"`

	Amended bool `json:",omitempty"` // with Cut: the dropped steps become a detour

	Mark *int64 `json:",omitempty"`
	Loop *bool  `json:",omitempty"`
}

// Run is the input that the player has given, kept in a folder. Unlike a recording it is written
// before each tick is played, and holds nothing that a rewind has undone, apart from detours.
type Run struct {
	Start Start
	Steps []Step

	detours map[int64][]Move // by the number of steps that come before

	mark int64 // the tick on which an edit lands, or noMark
	loop bool  // an edit plays from the mark to the end, over and over

	dir      string
	file     *os.File // nil until the first change
	size     int64    // of the whole lines that were read
	last     Step
	lastJSON []byte
}

// NewRun replaces any run in a folder.
func NewRun(dir string, start Start) (*Run, error) {
	line, err := json.Marshal(start)
	if err != nil {
		return nil, err
	}
	line = append(line, '\n')
	r := &Run{Start: start, mark: noMark, dir: dir, size: int64(len(line))}
	return r, errors.Join(r.remove(traceFile), r.remove(saveFile), r.replace(inputFile, line))
}

// OpenRun reads the run in a folder. The error wraps [fs.ErrNotExist] if there is none.
func OpenRun(dir string) (*Run, error) {
	r := &Run{mark: noMark, dir: dir}
	data, err := os.ReadFile(r.path(inputFile))
	if err != nil {
		return nil, err
	}
	data = data[:bytes.LastIndexByte(data, '\n')+1]
	r.size = int64(len(data))
	first, entries, _ := bytes.Cut(data, []byte("\n"))
	err = json.Unmarshal(first, &r.Start)
	for line := range bytes.Lines(entries) {
		var e entry
		if err == nil {
			err = json.Unmarshal(line, &e)
		}
		if err == nil {
			err = r.apply(e)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the kept run in %s is damaged; --fresh starts a new one: %w", dir, err)
	}
	return r, nil
}

// Len returns the number of steps.
func (r *Run) Len() int64 { return int64(len(r.Steps)) }

func (r *Run) apply(e entry) error {
	if e.Step != nil {
		var stored storedStep
		if err := json.Unmarshal(e.Step, &stored); err != nil {
			return err
		}
		stored.Sample.LastPressed = stored.LastPressed
		r.last = Step{Sample: stored.Sample, Delta: stored.Delta}
		r.lastJSON = e.Step
	}
	if e.From != nil {
		if *e.From < 0 || *e.From > r.Len() {
			return fmt.Errorf("step %d follows %d steps", *e.From, r.Len())
		}
		r.cutDetours(*e.From, e.Amended)
		r.Steps = r.Steps[:*e.From]
		if r.mark > *e.From {
			r.mark = noMark
		}
		if !e.Cut {
			r.Steps = append(r.Steps, r.last)
		}
	}
	if e.Mark != nil {
		r.mark = min(max(*e.Mark, noMark), r.Len())
	}
	if e.Loop != nil {
		r.loop = *e.Loop
	}
	return nil
}

// put makes a step the one with that index, and the last.
func (r *Run) put(index int64, step Step) error {
	data, err := json.Marshal(storedStep{Sample: step.Sample, LastPressed: step.Sample.LastPressed, Delta: step.Delta})
	if err != nil {
		return err
	}
	if bytes.Equal(data, r.lastJSON) {
		data = nil
	}
	return r.add(entry{From: &index, Step: data})
}

func (r *Run) setMark(tick int64, loop bool) error { return r.add(entry{Mark: &tick, Loop: &loop}) }

func (r *Run) add(e entry) error {
	var err error
	if e.From != nil && *e.From < r.Len() {
		err = r.remove(traceFile) // it is of other input
	}
	return errors.Join(err, r.apply(e), r.write(e))
}

func (r *Run) write(e entry) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	if r.file == nil {
		if err := os.Truncate(r.path(inputFile), r.size); err != nil {
			return err
		}
		r.file, err = os.OpenFile(r.path(inputFile), os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
	}
	_, err = r.file.Write(append(line, '\n'))
	return err
}

// Close closes the run's file. Nothing is lost if it is never called.
func (r *Run) Close() error {
	if r.file == nil {
		return nil
	}
	return r.file.Close()
}

// LastSave returns the last save that the run has written, or else the one that it began with.
func (r *Run) LastSave() []byte {
	if saved, err := os.ReadFile(r.path(saveFile)); err == nil {
		return saved
	}
	return r.Start.Saved
}

func (r *Run) path(name string) string { return filepath.Join(r.dir, name) }

func (r *Run) replace(name string, data []byte) error { return devlink.ReplaceFile(r.path(name), data) }

func (r *Run) remove(name string) error {
	if err := os.Remove(r.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
