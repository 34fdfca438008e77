// Command evenstep shows the Evenstep demo.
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
)

type commands struct {
	Demo demoCommand `cmd:"" help:"Race three wheels that should each lap in 6 seconds, in a window or in the terminal."`

	Version kong.VersionFlag `help:"Print the version and exit."`
}

// console is where a command writes: results to out, and all else to log.
type console struct{ out, log io.Writer }

// Exit statuses.
const (
	statusFailed      = 1
	statusUsage       = 2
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
		kong.Exit(func(status int) { exited = status }),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(c))
	command, err := parser.Parse(args)
	if exited >= 0 {
		return exited
	}
	if err != nil {
		fmt.Fprintf(c.log, "evenstep: %v\nRun \"evenstep --help\" for the commands and their flags.\n", err)
		return statusUsage
	}
	switch err := command.Run(); {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		return statusInterrupted
	default:
		fmt.Fprintf(c.log, "evenstep: %v\n", err)
		return statusFailed
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version + " " + info.GoVersion
	}
	return "(unknown)"
}
