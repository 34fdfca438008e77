package profile

import (
	"sync"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/internal/walk"
)

// Profiler records scopes and frames. It is safe for concurrent use.
//
// [New] reserves about 10 MB, so that no frame of a game has to wait for memory. The zero
// Profiler reads the system's time, starts at its first use, and grows as it is used.
type Profiler struct {
	_ walk.IsHandle

	// ProfilerState holds nothing. It lets encoding/gob take a struct that points to a
	// Profiler, as a world does, and leave the measurements out.
	ProfilerState struct{} `json:"-"`

	source  evenstep.Source
	started sync.Once
	reserve bool // the buffers are made at their full size

	mu      sync.Mutex
	main    Track
	tracks  []*Track
	buckets map[string]*bucket
	spans   ring[span] // the latest scopes
	phases  []Scope
	frames  frameLog
}

// What is kept. Beyond the first two, new names share the name "(other)".
const (
	mostNames  = 1024
	mostTracks = 256
	keptSpans  = 1 << 16
	keptFrames = 1 << 18 // 73 minutes at 60 FPS
	otherName  = "(other)"
)

// New returns a profiler that reads a source of time; nil means the system's.
func New(source evenstep.Source) *Profiler {
	p := &Profiler{source: source, reserve: true}
	p.started.Do(p.start)
	return p
}

// start makes the buffers. Every method that records runs it first, once.
func (p *Profiler) start() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.source == nil {
		p.source = evenstep.SystemSource()
	}
	p.buckets = map[string]*bucket{}
	p.spans = newRing[span](keptSpans, p.reserve)
	p.frames = newFrameLog(p.reserve)
	p.main.profiler, p.main.name, p.main.sites = p, "main", map[string]*site{}
	p.tracks = []*Track{&p.main}
	p.frames.began = p.source.Now()
}

// Scope begins a scope on the main track, inside whichever is open there.
func (p *Profiler) Scope(name string) Scope {
	if p == nil {
		return Scope{}
	}
	return p.begin(name)
}

// begin is apart from Scope so that the check for nil is inlined.
func (p *Profiler) begin(name string) Scope {
	p.started.Do(p.start)
	return p.main.begin(name)
}

// Track returns the track of that name, and makes it if it is new. Give one to each
// goroutine that has scopes of its own. Goroutines that share a track still get
// right counts and totals, but their scopes are taken to be inside one another, so
// self times are too low.
func (p *Profiler) Track(name string) *Track {
	if p == nil {
		return nil
	}
	p.started.Do(p.start)
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, t := range p.tracks {
		if t.name == name || t.name == otherName {
			return t
		}
	}
	if len(p.tracks) == mostTracks {
		name = otherName
	}
	p.tracks = append(p.tracks, &Track{profiler: p, name: name, index: int32(len(p.tracks)), sites: map[string]*site{}})
	return p.tracks[len(p.tracks)-1]
}

// BeginPhase is Scope for a loop, through [evenstep.Profiler].
func (p *Profiler) BeginPhase(name string) {
	if p != nil {
		scope := p.Scope(name)
		p.mu.Lock()
		p.phases = append(p.phases, scope)
		p.mu.Unlock()
	}
}

// EndPhase ends the latest phase.
func (p *Profiler) EndPhase() {
	if p == nil {
		return
	}
	var scope Scope
	p.mu.Lock()
	if last := len(p.phases) - 1; last >= 0 {
		scope, p.phases = p.phases[last], p.phases[:last]
	}
	p.mu.Unlock()
	scope.End()
}

// Reset forgets all that has been recorded, as after a loading screen.
func (p *Profiler) Reset() {
	if p == nil {
		return
	}
	p.started.Do(p.start)
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, b := range p.buckets {
		b.self, b.times = 0, histogram{}
	}
	p.spans.count = 0
	p.frames = newFrameLog(p.reserve)
	p.frames.began = p.source.Now()
}

// ring keeps the latest of a series. One that starts small reaches its limit in three steps.
type ring[T any] struct {
	items []T // its length is a power of 2
	limit int
	count int64
}

const firstRingSize, ringGrowth = 64, 16

func newRing[T any](limit int, reserve bool) ring[T] {
	if reserve {
		return ring[T]{items: make([]T, limit), limit: limit}
	}
	return ring[T]{items: make([]T, firstRingSize), limit: limit}
}

func (r *ring[T]) at(i int64) *T { return &r.items[i&int64(len(r.items)-1)] }

// next adds an item, for the caller to fill in.
func (r *ring[T]) next() *T {
	if size := len(r.items); r.count == int64(size) && size < r.limit {
		r.items = append(r.items, make([]T, min(size*ringGrowth, r.limit)-size)...)
	}
	r.count++
	return r.at(r.count - 1)
}

// appendFrom appends the items that are still kept, from the i-th on.
func (r *ring[T]) appendFrom(to []T, i int64) []T {
	for i = max(i, r.count-int64(len(r.items)), 0); i < r.count; i++ {
		to = append(to, *r.at(i))
	}
	return to
}

// span is a scope that has ended.
type span struct {
	bucket     *bucket
	start, end time.Duration
	track      int32
	order      int32 // of ending; of two with the same times, the later is the outer
}
