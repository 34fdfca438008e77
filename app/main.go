package app

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/capture"
	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/internal/plain"
	"github.com/evenstep/evenstep/replay"
	"github.com/evenstep/evenstep/schedule"
)

// Main is [Run] with the standard flags, which it adds to the program's own and parses.
// On an error it exits the process.
//
//	-fps N              cap the frame rate
//	-lag                skip three frames in four at random
//	-frames SCHEDULE    play under a rate, "lag", or a frame-time log
//	-overlay            show the overlay from the start; F3 toggles it
//	-seed N             seed the random generator
//	-record FILE        record the run to a new file
//	-replay FILE        play a recording back and check it, in a viewer that can pause and seek
//	                    with -record, write it again with today's hashes; both may name one file
//	-frame-log FILE     write the time of each frame to a new file, for `evenstep report`
//	-tick-profile FILE  write a CPU profile to a new file, and list the slowest ticks
//	-speed X            play that many times as fast
//	-headless           open no window, and play Config.Script on simulated time
//	-ticks N            quit after that many ticks; a headless script has 600 by default
//
// A game for several players also has -host, -join and a flag for each other setting of a [Network].
//
// With -record, -replay, -headless or -ticks, it ends by printing "tick=N hash=HEX". A
// headless run then plays a few of its ticks again, and fails if the game has state that a
// snapshot cannot restore.
func Main(config Config, first State) {
	o := addFlags(flag.CommandLine, config)
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "unexpected argument %q; see -help\n", flag.Arg(0))
		os.Exit(2)
	}
	if err := o.run(config, first, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, plain.Lines(err.Error()))
		os.Exit(1)
	}
}

// laggingMaxFrame is the longest frame under a schedule, whose lag would otherwise slow the game.
const laggingMaxFrame = 2 * time.Second

type options struct {
	fps, speed             float64
	lag, overlay, headless bool
	frames, record, replay string
	frameLog, tickProfile  string
	seed                   uint64
	ticks                  int64
	network                Network
}

func addFlags(flags *flag.FlagSet, config Config) *options {
	o := &options{network: config.Network}
	if config.Players > 1 {
		addNetworkFlags(flags, &o.network)
	}
	flags.Float64Var(&o.fps, "fps", config.FPS, "cap the frame rate at `N`; 0 means no cap")
	flags.BoolVar(&o.lag, "lag", false, "skip three frames in four at random")
	flags.StringVar(&o.frames, "frames", "", "play under a `schedule`: a rate, lag, or a frame-time log")
	flags.BoolVar(&o.overlay, "overlay", false, "show the overlay from the start; F3 toggles it")
	flags.Uint64Var(&o.seed, "seed", config.Seed, "seed the random generator with `N`; 0 means a new seed, or 1 if headless")
	flags.StringVar(&o.record, "record", "", "record the run to a new `file`")
	flags.StringVar(&o.replay, "replay", "", "play a recorded `file` back, and check it; with -record, write it again with today's hashes")
	flags.Float64Var(&o.speed, "speed", 1, "play `X` times as fast, from 0.01 to 10")
	flags.BoolVar(&o.headless, "headless", false, "open no window, and play the built-in script or the recording on simulated time")
	flags.Int64Var(&o.ticks, "ticks", 0, "quit after `N` ticks; headless with no recording, 0 means 600")
	flags.StringVar(&o.frameLog, "frame-log", "", "write the time of each frame to a new `file`, for evenstep report")
	flags.StringVar(&o.tickProfile, "tick-profile", "", "write a CPU profile to a new `file`, and list the slowest ticks")
	return o
}

func (o options) run(config Config, first State, out io.Writer) error {
	frames, err := o.schedule()
	err = errors.Join(err, check.Range("app: -speed", o.speed, 0.01, 10), check.NotNegative("app: -ticks", o.ticks))
	if err != nil {
		return err
	}
	if o.frameLog != "" && o.headless {
		return errors.New("app: -frame-log cannot go with -headless, whose frame times are simulated; use -tick-profile")
	}
	if o.replay != "" && o.seed != config.Seed {
		return errors.New("app: -seed cannot go with -replay, since a recording has its own")
	}
	config.Network, err = o.networkFor(config)
	if err != nil {
		return err
	}
	config.FPS = o.fps
	config.Seed = o.seed
	if o.headless && o.replay == "" && config.Replay == nil {
		config.Seed = cmp.Or(o.seed, 1)
		o.ticks = cmp.Or(o.ticks, 600)
	}
	if frames != nil {
		config.Clock.MaxFrame = cmp.Or(config.Clock.MaxFrame, laggingMaxFrame)
	}
	if underDev() {
		return o.runUnderDev(config, first, frames, out)
	}
	var record *recordFile
	if o.record != "" {
		record, err = createRecordFile(o.record, o.replay)
		if err != nil {
			return fmt.Errorf("app: cannot record: %w", err)
		}
		defer record.cleanUp()
	}
	a, err := o.play(config, first, frames, record)
	if a == nil {
		return err
	}
	reported := o.report(a, err, record, out)
	return errors.Join(a.rechecker.check(err), reported)
}

// play plays the game to its end. It returns a nil app if the game could not be set up.
func (o options) play(config Config, first State, frames *schedule.Schedule, record *recordFile) (a *App, err error) {
	if record != nil {
		config.Record = record
		defer func() {
			if a == nil {
				err = errors.Join(err, record.close(0))
			}
		}()
	}
	if o.replay != "" {
		file, err := os.Open(o.replay)
		if err != nil {
			return nil, err
		}
		defer file.Close() //nolint:errcheck // It was only read.
		config.Replay = file
	}
	if o.headless {
		a, err = newApp(config, first, nest{})
	} else {
		a, err = newWindowApp(config, first)
	}
	if err != nil {
		return nil, err
	}
	if record != nil {
		a.recording.onClose = record.close
	}
	a.speed = o.speed
	a.quitAt = o.ticks
	if o.headless && o.tickProfile == "" && a.match == nil {
		a.rechecker = newRechecker(a)
	}
	if err := o.startMeasuring(a); err != nil {
		return a, a.end(err)
	}

	defer a.watchSignals()()
	if o.headless {
		return a, a.runHeadless(*cmp.Or(frames, new(schedule.Constant(cmp.Or(o.fps, 60)))))
	}
	return a, withHeadlessHint(a.runWindow(o.overlay, frames))
}

// report prints how a game has ended, and returns the error that the process should exit with.
func (o options) report(a *App, outcome error, record *recordFile, out io.Writer) error {
	onlyDiffers := a.onlyDiffers(outcome)
	if outcome != nil && !errors.Is(outcome, evenstep.ErrQuit) && !onlyDiffers {
		_, _ = io.WriteString(out, a.tickProfile.summary()) // the failure matters more
		return outcome
	}
	summary := a.tickProfile.summary()
	if o.headless || o.ticks > 0 || o.record != "" || o.replay != "" {
		summary = fmt.Sprintf("tick=%d hash=%016x\n%s", a.ticksShown(), a.Hash(), summary)
	}
	_, err := io.WriteString(out, summary)
	switch {
	case o.replay != "" && record != nil:
		return errors.Join(err, finishRewrite(a, record))
	case onlyDiffers && o.replay != "" && errors.As(outcome, new(replay.Divergence)):
		return fmt.Errorf("%w\n%s", outcome, rewriteAdvice(o.replay))
	case onlyDiffers:
		return outcome
	}
	return err
}

// finishRewrite ends -replay with -record, for which a difference is no failure.
func finishRewrite(a *App, record *recordFile) error {
	if err := a.recording.err; err != nil {
		return fmt.Errorf("app: the recording could not be written again: %w", err)
	}
	if err := record.replace(a.playback.over); err != nil {
		return err
	}
	if difference := a.playback.difference; difference != nil {
		a.config.Warn(fmt.Errorf("%w\nthe new recording has the same input, and today's hashes", difference))
	}
	return nil
}

func (o options) startMeasuring(a *App) error {
	if o.frameLog != "" {
		if err := a.startFrameLog(o.frameLog); err != nil {
			return err
		}
	}
	if o.tickProfile != "" {
		return a.startTickProfile(o.tickProfile)
	}
	return nil
}

// schedule returns nil if frames are to come as they will.
func (o options) schedule() (*schedule.Schedule, error) {
	var s schedule.Schedule
	switch rate, notRate := strconv.ParseFloat(o.frames, 64); {
	case o.frames == "" && !o.lag:
		return nil, nil
	case o.frames == "" || o.frames == "lag":
		s = schedule.Constant(cmp.Or(o.fps, 60))
		o.lag = true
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
