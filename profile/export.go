package profile

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"
)

// WriteCSV writes the frames that are kept as a frame-time log, which package
// capture and `evenstep report` read.
func (p *Profiler) WriteCSV(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "frame,frame_ms,ticks,dropped_ms,gc")
	for _, f := range p.AppendRecent(nil, keptFrames) {
		gc := 0
		if f.GC {
			gc = 1
		}
		fmt.Fprintf(out, "%d,%.6f,%d,%.6f,%d\n", f.Index, float64(f.Time)/1e6, f.Ticks, float64(f.Dropped)/1e6, gc)
	}
	return out.Flush()
}

// traceEvent is a slice, or the name of a track, in Chrome's trace format.
type traceEvent struct {
	Phase    string            `json:"ph"`
	Name     string            `json:"name"`
	Start    float64           `json:"ts"` // µs
	Duration float64           `json:"dur"`
	Process  int               `json:"pid"`
	Thread   int               `json:"tid"`
	Args     map[string]string `json:"args,omitempty"`
}

// lane is a row of the trace, on which slices must nest.
type lane struct {
	track int32
	ends  []time.Duration // of the slices that are open, outermost first
}

// WriteTrace writes the last 65,536 scopes, and those of the slowest frames, as a
// trace that Perfetto opens.
func (p *Profiler) WriteTrace(w io.Writer) error {
	events := []traceEvent{}
	spans, tracks := p.traced()
	var lanes []lane
	for _, s := range spans {
		// Goroutines that share a track overlap, and get lanes of their own.
		i := 0
		for i < len(lanes) && !lanes[i].take(s) {
			i++
		}
		if i == len(lanes) {
			lanes = append(lanes, lane{track: s.track, ends: []time.Duration{s.end}})
			events = append(events, traceEvent{Phase: "M", Name: "thread_name", Process: 1, Thread: i + 1, Args: map[string]string{"name": tracks[s.track]}})
		}
		events = append(events, traceEvent{
			Phase: "X", Name: s.bucket.name, Start: float64(s.start) / 1e3, Duration: float64(s.end-s.start) / 1e3, Process: 1, Thread: i + 1,
		})
	}
	return json.NewEncoder(w).Encode(map[string][]traceEvent{"traceEvents": events})
}

// traced returns the spans to export, outer ones first, and the tracks' names.
func (p *Profiler) traced() (spans []span, tracks []string) {
	if p == nil {
		return nil, nil
	}
	p.mu.Lock()
	spans = p.spans.appendFrom(nil, 0)
	for _, slow := range p.frames.slowest {
		for _, s := range slow.spans {
			if p.spans.count > keptSpans && s.end < spans[0].end {
				spans = append(spans, s)
			}
		}
	}
	for _, t := range p.tracks {
		tracks = append(tracks, t.name)
	}
	p.mu.Unlock()
	slices.SortFunc(spans, outerFirst)
	return spans, tracks
}

// take puts a span on the lane, if it belongs to its track and nests there.
func (l *lane) take(s span) bool {
	for len(l.ends) > 0 && l.ends[len(l.ends)-1] <= s.start {
		l.ends = l.ends[:len(l.ends)-1]
	}
	if l.track != s.track || len(l.ends) > 0 && l.ends[len(l.ends)-1] < s.end {
		return false
	}
	l.ends = append(l.ends, s.end)
	return true
}
