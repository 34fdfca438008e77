// Command evenstep finds the lines of a game that depend on the frame rate, runs a game through
// edits, records, replays and checks it, shows the Evenstep demo, reports on frame-time logs, builds games
// for the browser, and relays their matches.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/evenstep/evenstep/internal/plain"
	"github.com/evenstep/evenstep/vet"
)

// commands is the command line, as kong parses it.
type commands struct {
	Check  checkCommand  `cmd:"" help:"Play a recording at four frame rates, and name the first field that depends on the rate."`
	Demo   demoCommand   `cmd:"" help:"Race three wheels that should each lap in 6 seconds, in a window or in the terminal."`
	Dev    devCommand    `cmd:"" help:"Run a game, and after each edit build it again and land on the same tick."`
	Doctor doctorCommand `cmd:"" help:"Measure the clock, the pacer and the display on this machine, and say what to set."`
	Relay  relayCommand  `cmd:"" help:"Forward packets between the players of networked games, for browsers and players behind NAT."`
	Record recordCommand `cmd:"" help:"Run any Ebitengine game, unchanged, and record the run."`
	Replay replayCommand `cmd:"" help:"Play a recording again, and check that the run is the same."`
	Report reportCommand `cmd:"" help:"Report on frame-time logs."`
	Vet    vetCommand    `cmd:"" help:"Point at the lines of a Go game that depend on the frame rate."`
	Web    webCommand    `cmd:"" help:"Build a game for the browser, and serve it on this machine."`

	Version kong.VersionFlag `help:"Print the version and exit."`
}

// console is where a command writes.
type console struct {
	out io.Writer // results
	err io.Writer // progress and errors
}

// Exit statuses.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusUnchecked   = 2
	statusBeyondLimit = 3
	statusInterrupted = 130
)

func main() {
	if isVetTool(os.Args[1:]) {
		unitchecker.Main(vet.Analyzers()...)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], console{out: os.Stdout, err: os.Stderr})
	stop()
	os.Exit(status)
}

// run runs a command line, and returns its exit status.
func run(ctx context.Context, args []string, c console) int {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	exitStatus := -1 // until --help or --version sets it
	parser := kong.Must(new(commands), kong.Name("evenstep"),
		kong.Description("Tools for games that play the same at every frame rate."),
		kong.Vars{"version": "evenstep " + version()}, kong.Writers(c.out, c.err),
		kong.Groups{"limits": "Limits on each file's first stream; beyond one, the exit status is 3:"},
		kong.Exit(func(status int) { exitStatus = status }),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(c))
	command, err := parser.Parse(args)
	if exitStatus >= 0 {
		return exitStatus
	}
	if err != nil {
		c.printError(err)
		fmt.Fprintln(c.err, `Run "evenstep --help" for the commands and their flags.`)
		return statusUsage
	}
	err = command.Run()
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		return statusInterrupted
	}
	if errors.Is(err, errFindings) {
		return statusFailed
	}
	c.printError(err)
	if errors.As(err, new(uncheckedError)) {
		return statusUnchecked
	}
	if errors.As(err, new(limitError)) {
		return statusBeyondLimit
	}
	return statusFailed
}

// note prints lines that are no result. It escapes control characters, as they may hold the names of users' files.
func (c console) note(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(c.err, "evenstep:", plain.Lines(line))
	}
}

func (c console) printError(err error) { c.note(err.Error()) }

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version + " " + info.GoVersion
	}
	return "(unknown)"
}

func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
