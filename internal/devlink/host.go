package devlink

import (
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"time"
)

// Host is dev, as a game of any kind sees it.
type Host struct {
	*Link
	Plan  Plan
	Inbox chan Message // what dev has said since Start
	Busy  atomic.Bool  // the game's code is running, and so may hang
	Beats atomic.Int64 // goes up whenever the game shows that it is alive

	window Window // as last reported
}

// Offered reports whether dev has started this process, and [Connect] has not been called yet.
func Offered() bool { return os.Getenv(PipesVar) != "" }

// Connect greets dev, and waits for its plan. From then on the process ends if dev does.
// The game's own child processes do not inherit the link.
func Connect() (*Host, error) {
	var in, out uintptr
	if _, err := fmt.Sscanf(os.Getenv(PipesVar), "%d,%d", &in, &out); err != nil {
		return nil, fmt.Errorf("%s is for evenstep dev to set: %w", PipesVar, err)
	}
	closeOnExec(in)
	closeOnExec(out)
	h := &Host{Link: New(os.NewFile(in, "from dev"), os.NewFile(out, "to dev")), Inbox: make(chan Message, 1024)}
	go func() {
		for m, ok := h.Receive(); ok; m, ok = h.Receive() {
			select {
			case h.Inbox <- m:
			default: // the game hangs
			}
		}
		os.Exit(1)
	}()
	h.Send(Message{Kind: Hello})
	for {
		if m := <-h.Inbox; m.Kind == Start {
			h.Plan = *m.Plan
			return h, os.Unsetenv(PipesVar)
		}
	}
}

// AwaitHang returns once the game has hung, and has printed where. Until then it calls meanwhile twice
// a second. It counts its own checks, so that a machine that has slept is not taken for a hang.
func (h *Host) AwaitHang(meanwhile func()) (cause string) {
	const every = 500 * time.Millisecond
	const limit = 10 * time.Second // allows for a level that is slow to make
	var seen int64
	for silence := time.Duration(0); silence < limit; silence += every {
		time.Sleep(every)
		meanwhile()
		if beats := h.Beats.Load(); beats != seen || !h.Busy.Load() {
			seen, silence = beats, 0
		}
	}
	stacks := make([]byte, 1<<20)
	fmt.Fprintf(os.Stderr, "%s\nfatal error: the game hangs\n", stacks[:runtime.Stack(stacks, true)])
	return fmt.Sprintf("it has not responded for %v; the terminal shows where it was", limit)
}

// Moved tells dev where the window is, if that has changed.
func (h *Host) Moved(window Window) {
	if window != h.window {
		h.window = window
		h.Send(Message{Kind: Moved, Window: &window})
	}
}

// Windowed reports whether the game has a window.
func (h *Host) Windowed() bool { return h.window != Window{} }

// ReportDifference tells dev that the run has left the last build's between two ticks, in a list of
// fields. It returns a line for the window, which names only the likeliest.
func (h *Host) ReportDifference(first, last int64, likeliest, list string) string {
	from := fmt.Sprintf("tick %d", first)
	if first < last {
		from = fmt.Sprintf("a tick between %d and %d", first, last)
	}
	h.Send(Message{Kind: Differs, Tick: first, Text: fmt.Sprintf("The run differs from the last build's from %s, in:%s", from, list)})
	return fmt.Sprintf("Differs from %s, in %s", from, likeliest)
}

// WatchFile has dev take a change to a file as an edit. If that fails, the game plays on unwatched.
func WatchFile(path string) {
	if list, err := os.OpenFile(os.Getenv(ReadsVar), os.O_WRONLY|os.O_APPEND, 0); err == nil {
		_, _ = list.WriteString(path + "\n")
		_ = list.Close()
	}
}

// ReplaceFile writes a file of a run, so that a process that dies leaves the old one or the new.
func ReplaceFile(path string, data []byte) error {
	if err := os.WriteFile(path+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
