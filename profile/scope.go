package profile

import (
	"cmp"
	"context"
	"runtime/trace"
	"slices"
	"sync/atomic"
	"time"

	"github.com/evenstep/evenstep/internal/walk"
)

// Track holds the nested scopes of one goroutine. A nil or zero Track records nothing.
type Track struct {
	_ walk.IsHandle

	profiler *Profiler
	name     string
	index    int32
	sites    map[string]*site
	lately   [128]atomic.Pointer[site] // a cache of sites that needs no lock and no hashing

	// covered is the self time of all its scopes so far. What that grows by while a
	// scope is open is the time of the scopes inside, so no stack is needed.
	covered atomic.Int64
}

// site is a name on a track.
type site struct {
	name   string
	track  *Track
	bucket *bucket
}

// Scope is a stretch of time being measured.
type Scope struct {
	// Four words, which is the most that the compiler keeps in registers.
	site    *site `walk:"unchecked"`
	start   time.Duration
	covered int64
	region  *trace.Region
}

// Scope begins a scope, inside whichever is open on this track.
func (t *Track) Scope(name string) Scope {
	if t == nil || t.profiler == nil {
		return Scope{}
	}
	return t.begin(name)
}

func (t *Track) begin(name string) Scope {
	var region *trace.Region
	if trace.IsEnabled() {
		region = trace.StartRegion(context.Background(), name)
	}
	var slot uint
	if name != "" {
		slot = (uint(len(name))*31 + uint(name[0])*7 + uint(name[len(name)-1])) % uint(len(t.lately))
	}
	at := t.lately[slot].Load()
	if at == nil || at.name != name {
		at = t.site(name)
		t.lately[slot].Store(at)
	}
	return Scope{site: at, covered: t.covered.Load(), region: region, start: t.profiler.source.Now()}
}

func (t *Track) site(name string) *site {
	p := t.profiler
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.buckets[name] == nil && len(p.buckets) >= mostNames {
		name = otherName
	}
	if p.buckets[name] == nil {
		p.buckets[name] = &bucket{name: name}
	}
	if t.sites[name] == nil {
		t.sites[name] = &site{name: name, track: t, bucket: p.buckets[name]}
	}
	return t.sites[name]
}

// End ends the scope. Call it once.
func (s Scope) End() {
	if s.site != nil {
		s.end()
	}
}

func (s Scope) end() {
	t, b := s.site.track, s.site.bucket
	p := t.profiler
	took := max(p.source.Now()-s.start, 0)
	self := max(took-time.Duration(t.covered.Load()-s.covered), 0)
	t.covered.Add(int64(self))
	p.mu.Lock()
	b.times.add(took)
	b.self += self
	kept := p.spans.next()
	kept.bucket, kept.start, kept.end, kept.track, kept.order = b, s.start, s.start+took, t.index, int32(p.spans.count)
	p.mu.Unlock()
	if s.region != nil {
		s.region.End()
	}
}

// bucket is all the scopes of one name.
type bucket struct {
	_ walk.IsHandle

	name  string // never changes, so it is read with no lock
	self  time.Duration
	times histogram
}

// ScopeStats is all the scopes of one name. Percentiles are within 1%.
type ScopeStats struct {
	Name          string
	Count         int64
	Total         time.Duration
	Self          time.Duration // Total, less the scopes inside
	Min, Max      time.Duration
	P50, P95, P99 time.Duration `walk:"unchecked"`
}

// Scopes returns the figures for each name, with the most self time first.
// Names after the first 1,024 are counted together as "(other)".
func (p *Profiler) Scopes() []ScopeStats {
	if p == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	var all []ScopeStats
	for _, b := range p.buckets {
		if h := &b.times; h.count > 0 {
			all = append(all, ScopeStats{
				Name: b.name, Count: h.count, Total: h.total, Self: b.self, Min: h.min, Max: h.max,
				P50: h.percentile(50), P95: h.percentile(95), P99: h.percentile(99),
			})
		}
	}
	slices.SortFunc(all, func(a, b ScopeStats) int { return cmp.Or(cmp.Compare(b.Self, a.Self), cmp.Compare(a.Name, b.Name)) })
	return all
}
