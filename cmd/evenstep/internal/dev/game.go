package dev

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/evenstep/evenstep/internal/devlink"
)

// game is one process of a game.
type game struct {
	program, scratch string
	plan             devlink.Plan
	retries          int // of the same program, that led to this process

	outbox chan devlink.Message
	kill   context.CancelFunc
	gone   chan struct{} // closed once the process has ended
	output tail          // to be read only once the process has ended

	// How far it has got.
	greeted, begun, closed bool
	readyAt                time.Time
	holding, held          bool // Hold has been sent, and answered
	holds                  int
	progress               devlink.Message
	progressShown          time.Time
	failure                *devlink.Message
}

// launch starts a process. Its messages, and then its end, come to the supervisor in order.
func (s *supervisor) launch(ctx context.Context, program string, plan devlink.Plan) (*game, error) {
	scratch, err := s.store.newScratch()
	if err != nil {
		return nil, err
	}
	gameIn, toGame, inErr := os.Pipe()
	fromGame, gameOut, outErr := os.Pipe()
	defer closeAll(gameIn, gameOut)
	if err := errors.Join(inErr, outErr); err != nil {
		closeAll(toGame, fromGame)
		return nil, err
	}

	const mostUnread = 256 // messages, for a game that has stopped reading
	alive, kill := context.WithCancel(ctx)
	plan.Dir = s.store.runDir()
	g := &game{
		program: program, scratch: scratch, plan: plan,
		outbox: make(chan devlink.Message, mostUnread), kill: kill, gone: make(chan struct{}),
	}
	cmd := command(alive, program, s.Args...)
	cmd.Stdout = io.MultiWriter(&g.output, s.Output)
	cmd.Stderr = cmd.Stdout
	pipes, err := passPipes(cmd, gameIn, gameOut)
	cmd.Env = append(os.Environ(), devlink.PipesVar+"="+pipes, devlink.ScratchVar+"="+scratch, devlink.ReadsVar+"="+s.store.reads())
	cmd.Env = append(cmd.Env, s.builder.environ(s.from, plan.Dir, scratch)...)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		closeAll(toGame, fromGame)
		return nil, err
	}

	link := devlink.New(fromGame, toGame)
	s.workers.Go(func() {
		for {
			select {
			case m := <-g.outbox:
				link.Send(m)
			case <-g.gone:
				closeAll(toGame)
				return
			}
		}
	})
	exit := make(chan error, 1)
	s.workers.Go(func() {
		err := cmd.Wait()
		if errors.Is(err, exec.ErrWaitDelay) {
			err = nil
		}
		_ = cmd.Cancel() // for the game's own children
		kill()
		close(g.gone)
		exit <- err
	})
	s.workers.Go(func() {
		for m, ok := link.Receive(); ok; m, ok = link.Receive() {
			s.post(ctx, func() { s.hear(ctx, g, m) })
		}
		closeAll(fromGame)
		err := <-exit
		s.post(ctx, func() { s.exited(ctx, g, err) })
	})
	return g, nil
}

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close() // a pipe has nothing to flush
	}
}

// send never blocks. It does nothing for a nil game.
func (g *game) send(m devlink.Message) {
	if g == nil {
		return
	}
	select {
	case g.outbox <- m:
	default:
	}
}

// stop ends the process and waits for that. Its Exit hooks do not run, since the run goes on.
func (g *game) stop() {
	g.kill()
	<-g.gone
}

// cause says why the process has ended.
func (g *game) cause(exit error) string {
	if g.failure != nil && g.failure.Text != "" {
		return g.failure.Text
	}
	output := string(g.output)
	if crash := crashIn(output); crash != "" {
		return crash
	}
	const shown = 4
	lines := strings.Split(strings.TrimSpace(output), "\n")
	last := strings.Join(lines[max(len(lines)-shown, 0):], "\n")
	if exit == nil {
		exit = errors.New("exit status 0")
	}
	return strings.TrimSpace(fmt.Sprintf("the game has ended (%v)\n%s", exit, last))
}

// crashIn returns the message of a panic or a fatal error in a Go program's output, with the
// first lines of its stack that are outside the runtime and the library. It returns "" if there is none.
func crashIn(output string) string {
	const places = 3
	var found []string
	var function string
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		place, isPlace := strings.CutPrefix(line, "\t")
		switch {
		case strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: "):
			found = []string{line}
		case found == nil || len(found) > places:
		case !isPlace:
			function = line
		case strings.Contains(place, ".go:") && !isLibrary(function):
			place, _, _ = strings.Cut(place, " +0x")
			found = append(found, place)
		}
	}
	return strings.Join(found, "\n")
}

func isLibrary(function string) bool {
	function = strings.TrimPrefix(function, "created by ")
	for _, prefix := range []string{"runtime.", "panic(", "github.com/evenstep/evenstep", "github.com/hajimehoshi/", "golang.org/x/"} {
		if strings.HasPrefix(function, prefix) {
			return true
		}
	}
	return false
}

// tail keeps the end of a process's output.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const kept = 128 << 10 // bytes; a fatal error prints every goroutine after its message
	*t = append(*t, p...)
	if len(*t) > 2*kept {
		*t = slices.Delete(*t, 0, len(*t)-kept)
	}
	return len(p), nil
}
