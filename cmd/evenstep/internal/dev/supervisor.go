package dev

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/evenstep/evenstep/internal/devlink"
)

// supervisor is the state of one `evenstep dev`. Only the goroutine of run touches it.
type supervisor struct {
	Config
	store   *store
	watcher *watcher
	builder *builder

	news    chan func() // from other goroutines, for run to call
	workers sync.WaitGroup

	settled   <-chan time.Time   // fires once the files have been left alone after an edit
	stopBuild context.CancelFunc // nil unless a build is under way
	stale     bool               // a file has changed since that build began

	playing   *game   // nil if no build can be played
	next      *game   // the build that is taking over, or nil
	recorders []*game // are writing recordings

	from    devlink.Origin // for the next build that starts
	window  *devlink.Window
	problem string // why the latest edit is not the one that is playing
	started bool
	ended   bool
}

func (s *supervisor) run(ctx context.Context) error {
	s.workers.Go(func() { s.watch(ctx) })
	s.build(ctx)
	for !s.ended {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.settled:
			s.build(ctx)
		case <-s.CutShort:
			s.next.send(devlink.Message{Kind: devlink.CutShort})
		case handle := <-s.news:
			handle()
		}
		if err := s.watcher.failure; err != nil {
			s.watcher.failure = nil
			s.report(Failed, err.Error())
		}
	}
	return nil
}

// watch passes on what the system says of the files. It never waits for run, which may be adding a
// folder, since on Windows that in turn waits for the events to be taken.
func (s *supervisor) watch(ctx context.Context) {
	defer s.watcher.notify.Close() //nolint:errcheck // Nothing is lost.
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-s.watcher.notify.Events:
			go s.post(ctx, func() { s.buildSoonIf(s.watcher.isEdit(event)) })
		case err := <-s.watcher.notify.Errors:
			go s.post(ctx, func() { s.buildSoonIf(s.watcher.mayHideEdit(err)) })
		}
	}
}

// buildSoonIf waits until the files are left alone. An editor's save can be several writes and a
// rename, and "save all" is several files.
func (s *supervisor) buildSoonIf(edited bool) {
	if edited {
		s.settled = time.After(60 * time.Millisecond)
	}
}

// post has run call a function, unless run has returned.
func (s *supervisor) post(ctx context.Context, handle func()) {
	select {
	case s.news <- handle:
	case <-ctx.Done():
	}
}

func (s *supervisor) report(kind EventKind, message string) {
	s.Report(Event{Kind: kind, Message: message})
}

func (s *supervisor) reportAt(kind EventKind, tick int64, message string) {
	s.Report(Event{Kind: kind, Tick: &tick, Message: message})
}

// showProblem tells the terminal and the window why the latest edit is not playing.
func (s *supervisor) showProblem(problem string) {
	s.problem = problem
	s.report(Failed, problem)
	s.playing.send(devlink.Message{Kind: devlink.Problem, Text: problem})
}

// build begins to build the game. A build that is under way is out of date, so it is stopped first.
func (s *supervisor) build(ctx context.Context) {
	if s.stopBuild != nil {
		s.stale = true
		s.stopBuild()
		return
	}
	s.sweep()
	program, err := s.store.newProgram()
	if err != nil {
		s.showProblem(err.Error())
		return
	}
	s.report(Building, "")
	s.playing.send(devlink.Message{Kind: devlink.Status, Text: "Building..."})
	buildCtx, stop := context.WithCancel(ctx)
	s.stopBuild = stop
	s.store.building = program
	s.workers.Go(func() {
		began := time.Now()
		err := s.builder.build(buildCtx, program)
		stopped := buildCtx.Err() != nil
		s.post(ctx, func() { s.built(ctx, program, err) })
		if stopped {
			return
		}
		// The sources are listed while the game catches up, which takes only one core.
		if packages, err := s.builder.list(ctx); err == nil { // if not, the build has said why
			s.post(ctx, func() { s.buildSoonIf(s.watcher.setSources(sourcesOf(packages), began)) })
		}
	})
}

func (s *supervisor) built(ctx context.Context, program string, err error) {
	s.stopBuild()
	s.stopBuild = nil
	s.store.building = ""
	if s.stale {
		s.stale = false
		s.build(ctx)
		return
	}
	s.watcher.broken = err != nil
	if err != nil {
		s.showProblem(err.Error())
		return
	}
	s.problem = ""
	s.handOver(ctx, program, devlink.Plan{}, 0)
}

// sweep removes the files of the builds and the processes that are no longer needed.
func (s *supervisor) sweep() {
	var needed []string
	for _, g := range append([]*game{s.playing, s.next}, s.recorders...) {
		if g != nil {
			needed = append(needed, filepath.Dir(g.program), g.scratch)
		}
	}
	s.store.sweep(needed)
}

// record has a second process of the build that is playing write the run's first ticks to a new file.
func (s *supervisor) record(ctx context.Context, ticks int64) {
	folder := filepath.Join(s.watcher.sources.dir, "testdata")
	if err := os.MkdirAll(folder, 0o777); err != nil {
		s.report(Failed, fmt.Sprintf("cannot keep the run: %v", err))
		return
	}
	path := filepath.Join(folder, "run-"+time.Now().Format("20060102-150405")+".replay")
	g, err := s.launch(ctx, s.playing.program, devlink.Plan{Record: path, Limit: &ticks})
	if err != nil {
		s.report(Failed, fmt.Sprintf("cannot keep the run: %v", err))
		return
	}
	s.recorders = append(s.recorders, g)
}

func (s *supervisor) recorded(g *game, err error) {
	news := "Kept the run as " + filepath.Join("testdata", filepath.Base(g.plan.Record))
	if err != nil {
		news = "The run could not be kept: " + g.cause(err)
		s.report(Failed, news)
	} else {
		s.report(Recorded, g.plan.Record)
	}
	s.playing.send(devlink.Message{Kind: devlink.Status, Text: news})
}
