package session

import (
	"encoding/json"

	"github.com/evenstep/evenstep/internal/mix"
)

// Sample is a retimed game after a tick, and after the frames that follow that tick.
// Fields are numbered in the order of their names, over all of a trace.
type Sample struct {
	Tick    int64
	Names   []string    `json:",omitempty"` // of the fields that are new
	Changes [][2]uint64 `json:",omitempty"` // a field, and its new hash
	Drawn   []int       `json:",omitempty"` // the fields that a frame has now changed for the first time

	Picture uint64 // a hash of the latest Draw, but for its clearing of images
	Work    int    // its vertices and bytes of pixels
	Redrawn bool   `json:",omitempty"` // the Draw followed another of the same tick, so caches were full

	Ending string   `json:",omitempty"` // only in the last sample: how the run ended, or [Completed]
	Causes []string `json:",omitempty"` // only in the last sample: the lines that may not repeat
}

// The endings of a retimed run that its reader tells apart.
const (
	Completed = "it plays to the end"
	Unpaced   = "it has one Update for each frame"
)

// frameSum is what one Draw has drawn, in any order, since that may come from a map.
type frameSum struct {
	hash uint64
	work int // in vertices and bytes of pixels
}

func (f *frameSum) add(hash uint64, work int) {
	f.hash += mix.Words(0, hash)
	f.work += work
}

// fieldLog is what a trace has been told of a part's fields.
type fieldLog []loggedField

type loggedField struct {
	number        int
	sum, reported uint64
	drawn         bool
}

// GlobalGenerator begins the names of the fields of the generator that rand.Seed sets.
const GlobalGenerator = "var rand.globalRand"

// WatchGenerator adds that generator to the trace, which then shows whether Draw uses it.
func (r *Retimer) WatchGenerator(pointer any) {
	r.generator = part{root: pointer, rename: func(field string) string { return GlobalGenerator + "." + field }}
}

// readFields hashes the state. ByFrame says whether frames have made the changes since the last call.
func (r *Retimer) readFields(byFrame bool) {
	for i, p := range []*part{&r.state.game, &r.state.variables, &r.generator} {
		r.readPart(p, &r.logs[i], byFrame)
	}
}

func (r *Retimer) readPart(p *part, log *fieldLog, byFrame bool) {
	if p.root == nil {
		return
	}
	p.hash()
	if len(p.fields) < len(*log) {
		r.Finish("a goroutine wrote its state while that was read")
	}
	for i, f := range p.fields {
		if i == len(*log) {
			*log = append(*log, loggedField{number: r.numbered})
			r.numbered++
			r.pending.Names = append(r.pending.Names, f.name)
		}
		logged := &(*log)[i]
		if byFrame && f.sum != logged.sum && !logged.drawn {
			logged.drawn = true
			r.pending.Drawn = append(r.pending.Drawn, logged.number)
		}
		logged.sum = f.sum
	}
}

func (r *Retimer) writeSample() {
	sample := r.pending
	r.pending = Sample{}
	sample.Tick, sample.Picture, sample.Work, sample.Redrawn = r.Tick(), r.state.frame.hash, r.state.frame.work, r.frames > 1
	for _, log := range r.logs {
		for i, f := range log {
			if f.sum != f.reported {
				log[i].reported = f.sum
				sample.Changes = append(sample.Changes, [2]uint64{uint64(f.number), f.sum})
			}
		}
	}
	r.write(sample)
}

// write ignores a failure, since a trace with no ending passes no check.
func (r *Retimer) write(sample Sample) { _ = json.NewEncoder(r.trace).Encode(sample) }
