package app

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strconv"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/capture"
	"github.com/evenstep/evenstep/ebitenloop"
	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/internal/plain"
	"github.com/evenstep/evenstep/schedule"
)

// Main is [Run] with the standard flags, which it adds to the program's own and parses.
// On an error it exits the process.
//
//	-fps N            cap the frame rate
//	-lag              skip three frames in four at random
//	-frames SCHEDULE  play under a rate, "lag", or a frame-time log
//	-overlay          show the overlay from the start; F3 toggles it
//	-seed N           seed the random source
//	-record FILE      record the run to a new file
//	-replay FILE      play a recording back, and check it
//	-speed X          play that many times as fast
//	-headless         open no window, and play Config.Script on simulated time
//	-ticks N          quit after that many ticks; a headless script has 600 by default
//
// With -record, -replay, -headless or -ticks, it ends by printing "tick=N hash=HEX".
func Main(config Config, first State) {
	o := addFlags(flag.CommandLine, config)
	if flag.Parse(); flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "unexpected argument %q; see -help\n", flag.Arg(0))
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := o.run(ctx, config, first, os.Stdout)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, plain.Lines(err.Error()))
		os.Exit(1)
	}
}

type options struct {
	fps, speed             float64
	lag, overlay, headless bool
	frames, record, replay string
	seed                   uint64
	ticks                  int64
}

func addFlags(flags *flag.FlagSet, config Config) *options {
	o := new(options)
	flags.Float64Var(&o.fps, "fps", config.FPS, "cap the frame rate at `N`; 0 means no cap")
	flags.BoolVar(&o.lag, "lag", false, "skip three frames in four at random")
	flags.StringVar(&o.frames, "frames", "", "play under a `schedule`: a rate, lag, or a frame-time log")
	flags.BoolVar(&o.overlay, "overlay", false, "show the overlay from the start; F3 toggles it")
	flags.Uint64Var(&o.seed, "seed", config.Seed, "seed the random source with `N`; 0 means a new seed, or 1 if headless")
	flags.StringVar(&o.record, "record", "", "record the run to a new `file`")
	flags.StringVar(&o.replay, "replay", "", "play a recorded `file` back, and check it")
	flags.Float64Var(&o.speed, "speed", 1, "play `X` times as fast, from 0.01 to 10")
	flags.BoolVar(&o.headless, "headless", false, "open no window, and play the built-in script or the recording on simulated time")
	flags.Int64Var(&o.ticks, "ticks", 0, "quit after `N` ticks; headless with no recording, 0 means 600")
	return o
}

func (o options) run(ctx context.Context, config Config, first State, out io.Writer) error {
	frames, err := o.schedule()
	if err = errors.Join(err, check.Range("app: -speed", o.speed, 0.01, 10), check.NotNegative("app: -ticks", o.ticks)); err != nil {
		return err
	}
	given := config.Seed
	if config.FPS, config.Seed = o.fps, o.seed; o.headless && o.replay == "" {
		config.Seed, o.ticks = cmp.Or(o.seed, 1), cmp.Or(o.ticks, 600)
	}
	if frames != nil {
		config.Clock.MaxFrame = cmp.Or(config.Clock.MaxFrame, 2*time.Second) // or lag would slow the game
	}
	var a *App
	switch {
	case o.replay == "":
		a, err = newApp(config, first)
	case o.seed != given:
		return errors.New("app: -seed cannot go with -replay, since a recording has its own")
	default:
		var file *os.File
		if file, err = os.Open(o.replay); err == nil {
			defer file.Close() //nolint:errcheck // It was only read.
			a, err = playback(config, first, file)
		}
	}
	if err == nil && o.record != "" {
		err = a.record(o.record)
	}
	if err != nil {
		return err
	}
	a.speed, a.until, a.interrupted = o.speed, o.ticks, ctx.Err
	if o.headless {
		err = a.runHeadless(*cmp.Or(frames, new(schedule.Constant(cmp.Or(o.fps, 60)))))
	} else if err = a.run(o.overlay, frames); errors.Is(err, ebitenloop.ErrNoWindow) {
		err = fmt.Errorf("%w\nwith no display, use -headless", err)
	}
	if errors.Is(err, evenstep.ErrQuit) {
		err = nil
	}
	if err == nil && (o.headless || o.ticks > 0 || o.record != "" || o.replay != "") {
		_, err = fmt.Fprintf(out, "tick=%d hash=%016x\n", a.ticks, a.Hash())
	}
	return err
}

// schedule returns nil if frames are to come as they will.
func (o options) schedule() (*schedule.Schedule, error) {
	var s schedule.Schedule
	switch rate, notRate := strconv.ParseFloat(o.frames, 64); {
	case o.frames == "" && !o.lag:
		return nil, nil
	case o.frames == "" || o.frames == "lag":
		s, o.lag = schedule.Constant(cmp.Or(o.fps, 60)), true
	case notRate == nil:
		s = schedule.Constant(rate)
	default:
		log, err := capture.ReadFile(o.frames)
		if err != nil {
			return nil, fmt.Errorf("app: -frames wants a rate, lag, or a frame-time log: %w", err)
		}
		s = log.Streams[0].Schedule()
	}
	if o.lag {
		s = s.Skip(0.75, 1)
	}
	return &s, s.Err()
}

func (a *App) runHeadless(frames schedule.Schedule) (err error) {
	defer func() { err = a.end(err) }()
	if err = frames.Err(); err == nil && a.player == nil {
		err = a.Input.Push(a.config.Script...)
	}
	for next := frames.Start(); err == nil; {
		err = a.Simulate(next())
	}
	return err
}
