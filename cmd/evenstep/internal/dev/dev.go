// Package dev is the supervisor of `evenstep dev`. It watches a game's files, builds the game
// again when one changes, and has the new build take the run over from the old one.
//
// It knows a running game only by the protocol of package devlink.
package dev

import (
	"context"
	"errors"
	"io"

	"github.com/evenstep/evenstep/internal/devlink"
)

// Config sets up [Run].
type Config struct {
	Package string // a folder or an import path
	Tags    string
	Args    []string // the game's flags
	Watch   []string // more files and folders to watch
	Cache   string   // the folder in which runs are kept

	// GoOn is asked whether to go on with a run that an earlier dev has kept.
	GoOn func() bool

	CutShort <-chan string // any line makes a build that is catching up land where it is; may be nil
	Output   io.Writer     // gets the game's own; it must be safe for concurrent use
	Report   func(Event)
	Note     func(lines ...string) // says how the build differs from the usual one
}

// Event is something that has happened, in the form that --json prints.
type Event struct {
	Kind    EventKind `json:"event"`
	Tick    *int64    `json:"tick,omitempty"`
	Total   int64     `json:"total,omitempty"`
	Message string    `json:"message,omitempty"`
}

// EventKind tells events apart.
type EventKind string

// The kinds of events.
const (
	Building   EventKind = "building"
	Started    EventKind = "started"     // the first build is running, or a new run has begun
	CatchingUp EventKind = "catching-up" // at Tick of Total
	Resumed    EventKind = "resumed"     // on Tick
	Differs    EventKind = "differs"     // from the last build, from Tick on
	Failed     EventKind = "failed"
	Recorded   EventKind = "recorded" // Message is the file
)

// Run supervises a game until the player closes it or the context ends. It leaves no process behind.
func Run(ctx context.Context, config Config) (err error) {
	if err := endChildrenWithProcess(); err != nil {
		return err
	}
	builder, sources, err := newBuilder(ctx, config)
	if err != nil {
		return err
	}
	recording, err := builder.findRecording()
	if err != nil {
		return err
	}
	key := config.Args
	if recording != nil {
		key = recording.storeKey()
		config.Args = recording.header.Args
		builder.Args = recording.header.Args
	}
	store, err := openStore(config.Cache, sources.dir, key)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.close()) }()
	from, err := firstOrigin(store, recording, config.GoOn)
	if err != nil {
		return err
	}
	watcher, err := newWatcher(sources, config.Watch, store.reads())
	if err != nil {
		return err
	}

	ctx, cancel := context.WithCancel(ctx)
	s := &supervisor{Config: config, builder: builder, store: store, watcher: watcher, from: from, news: make(chan func())}
	defer s.workers.Wait()
	defer cancel()
	return s.run(ctx)
}

// firstOrigin returns where the first build starts. A recording, which may be nil, takes the place of a new run.
func firstOrigin(store *store, recording *recording, goOn func() bool) (devlink.Origin, error) {
	kept := store.hasRun()
	switch {
	case kept && goOn():
	case recording != nil:
		return devlink.KeptRun, recording.keepIn(store)
	case kept:
		return devlink.Afresh, nil
	}
	return devlink.KeptRun, nil
}
