package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/dev"
	"github.com/evenstep/evenstep/internal/plain"
)

type devCommand struct {
	Package string   `arg:"" help:"The game's main package, as a folder or an import path."`
	Flags   []string `arg:"" optional:"" name:"game-flags" help:"The game's own flags, after --."`

	JSON  bool     `name:"json" help:"Print each event as a line of JSON."`
	Fresh bool     `help:"Start a new run, though an earlier one has been kept."`
	Tags  string   `placeholder:"LIST" help:"Build with these tags."`
	Watch []string `placeholder:"PATH" help:"Also watch this file or folder, which the game reads by itself."`
}

func (d *devCommand) Run(ctx context.Context, c console) error {
	const hangup = syscall.Signal(1) // SIGHUP, which package syscall lacks in a browser
	ctx, stop := signal.NotifyContext(ctx, hangup)
	defer stop()
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	lines := typedLines()
	printer := &devPrinter{console: c, json: d.JSON, canCut: lines != nil}
	return dev.Run(ctx, dev.Config{
		Package: d.Package, Tags: d.Tags, Args: d.Flags, Watch: d.Watch, Cache: filepath.Join(cache, "evenstep", "dev"),
		GoOn:     func() bool { return !d.Fresh && askToGoOn(ctx, c, lines) },
		CutShort: lines, Output: printer, Report: printer.print, Note: c.note,
	})
}

// typedLines returns the lines that the user types, or nil if standard input is no terminal.
func typedLines() <-chan string {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return nil
	}
	lines := make(chan string)
	go func() {
		for scanner := bufio.NewScanner(os.Stdin); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	return lines
}

func askToGoOn(ctx context.Context, c console, lines <-chan string) bool {
	if lines == nil {
		fmt.Fprintln(c.err, "Going on with the last run; --fresh starts a new one.")
		return true
	}
	fmt.Fprint(c.err, "Go on with the last run? [Y/n] ")
	select {
	case line := <-lines:
		return !strings.HasPrefix(strings.ToLower(strings.TrimSpace(line)), "n")
	case <-ctx.Done():
		return true
	}
}

// devPrinter prints events, and is the writer of the game's own output.
type devPrinter struct {
	mu sync.Mutex
	console
	json, canCut bool
	nextProgress time.Time // zero unless a build is catching up
}

func (p *devPrinter) Write(output []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, _ = p.err.Write(output) // a closed terminal is no reason to end the game
	return len(output), nil
}

func (p *devPrinter) print(event dev.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch event.Kind {
	case dev.Building:
		fmt.Fprintln(p.err, "Building...")
	case dev.CatchingUp:
		p.printProgress(*event.Tick, event.Total)
	case dev.Differs, dev.Recorded, dev.Failed, dev.Started, dev.Resumed:
		if p.json {
			_ = json.NewEncoder(p.out).Encode(event) // as for Write
		} else {
			_, _ = io.WriteString(p.out, plain.Lines(describe(event))+"\n")
		}
	}
}

// printProgress prints a line a second. Quick work shows nothing.
func (p *devPrinter) printProgress(tick, total int64) {
	switch {
	case tick == total:
		p.nextProgress = time.Time{}
	case tick == 0 || p.nextProgress.IsZero():
		p.nextProgress = time.Now().Add(time.Second)
	case time.Now().After(p.nextProgress):
		p.nextProgress = time.Now().Add(time.Second)
		hint := ""
		if p.canCut {
			hint = "; Enter stops here"
		}
		fmt.Fprintf(p.err, "Catching up: tick %d of %d%s\n", tick, total, hint)
	}
}

func describe(event dev.Event) string {
	switch event.Kind {
	case dev.Started:
		return "Started. Save a file of the game, and it goes on with the change."
	case dev.Resumed:
		return fmt.Sprintf("Resumed on tick %d.", *event.Tick)
	case dev.Recorded:
		return "Kept the run as " + event.Message
	}
	return event.Message
}
