// Command evenstep shows the Evenstep demo, reports on frame-time logs, and builds
// games for the browser.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/evenstep/evenstep/internal/plain"
)

type commands struct {
	Demo   demoCommand   `cmd:"" help:"Race three wheels that should each lap in 6 seconds, in a window or in the terminal."`
	Report reportCommand `cmd:"" help:"Report on frame-time logs."`
	Web    webCommand    `cmd:"" help:"Build a game for the browser, and serve it on this machine."`

	Version kong.VersionFlag `help:"Print the version and exit."`
}

// console is where a command writes: results to out, and all else to log.
type console struct{ out, log io.Writer }

// Exit statuses.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusBeyondLimit = 3
	statusInterrupted = 130
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := run(ctx, os.Args[1:], console{out: os.Stdout, log: os.Stderr})
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, c console) int {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	exited := -1 // by --help or --version
	parser := kong.Must(new(commands), kong.Name("evenstep"),
		kong.Description("Tools for games that play the same at every frame rate."),
		kong.Vars{"version": "evenstep " + version()}, kong.Writers(c.out, c.log),
		kong.Groups{"limits": "Limits on each file's first stream; beyond one, the exit status is 3:"},
		kong.Exit(func(status int) { exited = status }),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(c))
	command, err := parser.Parse(args)
	if exited >= 0 {
		return exited
	}
	if err != nil {
		c.complain(err)
		fmt.Fprintln(c.log, `Run "evenstep --help" for the commands and their flags.`)
		return statusUsage
	}
	if err = command.Run(); err == nil {
		return 0
	} else if errors.Is(err, context.Canceled) {
		return statusInterrupted
	}
	c.complain(err)
	if errors.As(err, new(limitError)) {
		return statusBeyondLimit
	}
	return statusFailed
}

// complain prints an error, which may hold the names of users' files.
func (c console) complain(err error) {
	fmt.Fprintln(c.log, "evenstep:", plain.Lines(err.Error()))
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version + " " + info.GoVersion
	}
	return "(unknown)"
}
