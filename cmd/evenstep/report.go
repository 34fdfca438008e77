package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/capture"
	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/internal/report"
)

type reportCommand struct {
	Files   []string `arg:"" name:"file" help:"Logs of PresentMon, OCAT, FrameView, CapFrameX, MangoHud, FRAPS or Evenstep, or lists of frame times in ms."`
	JSON    bool     `xor:"form" help:"Print JSON."`
	HTML    bool     `xor:"form" help:"Print a self-contained page with charts."`
	Out     string   `short:"o" placeholder:"FILE" help:"Write to a file, not to standard output."`
	Process string   `placeholder:"NAME" help:"Report on one process, by name or ID."`

	TickRate   float64      `default:"60" help:"Say what this many ticks a second would do under the log."`
	FrameLimit milliseconds `default:"250" help:"Say what this frame limit, in ms, would drop."`

	MaxP99      *milliseconds `group:"limits" placeholder:"MS" name:"max-p99" help:"The longest 99th percentile that passes."`
	MaxFrame    *milliseconds `group:"limits" placeholder:"MS" help:"The longest frame that passes."`
	MaxStutters *uint         `group:"limits" placeholder:"N" help:"The most stutters that pass."`
	MinFPS      *float64      `group:"limits" placeholder:"FPS" help:"The lowest average FPS that passes."`
	MinLow      *float64      `group:"limits" placeholder:"FPS" help:"The lowest 1% low that passes."`
}

// milliseconds is a flag that is a number of them, or a duration such as 0.5s.
type milliseconds float64

func (m *milliseconds) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if d, durationErr := time.ParseDuration(string(text)); durationErr == nil {
		value, err = float64(d)/1e6, nil
	}
	if err != nil || !(value > 0 && value < 1e12) {
		return fmt.Errorf("%q is not a time above 0; want milliseconds, as 16.7 or 16.7ms", text)
	}
	*m = milliseconds(value)
	return nil
}

// limitError is a log that was read, and is beyond a limit.
type limitError string

func (e limitError) Error() string { return string(e) }

func (r *reportCommand) clock() evenstep.Config {
	return evenstep.Config{TickRate: r.TickRate, MaxFrame: time.Duration(r.FrameLimit * 1e6)}
}

// Validate is called by kong, before any file is read.
func (r *reportCommand) Validate() error {
	_, err := evenstep.NewClock(r.clock())
	for flag, value := range map[string]*float64{"--tick-rate": &r.TickRate, "--min-fps": r.MinFPS, "--min-low": r.MinLow} {
		if value != nil {
			err = errors.Join(err, check.Positive(flag, *value))
		}
	}
	out, _ := os.Stat(r.Out)
	for _, path := range r.Files {
		if in, _ := os.Stat(path); out != nil && in != nil && os.SameFile(in, out) {
			return fmt.Errorf("--out is %s, which is one of the logs", path)
		}
	}
	return err
}

// Run reports on the files that can be read, even if others cannot.
func (r *reportCommand) Run(ctx context.Context, c console) error {
	var files []report.File
	var unread, beyond error
	for _, path := range r.Files {
		log, err := readCapture(ctx, path, r.Process, c)
		if err != nil {
			unread = errors.Join(unread, err)
			continue
		}
		file, err := report.New(path, log, r.clock())
		if err != nil {
			return err
		}
		files, beyond = append(files, file), errors.Join(beyond, r.checkLimits(file))
	}
	if len(files) > 0 && ctx.Err() == nil {
		unread = errors.Join(unread, r.write(c.out, files))
	}
	if unread != nil && beyond != nil {
		return errors.Join(unread, errors.New(beyond.Error())) // a failure to read sets the status
	}
	return errors.Join(unread, beyond)
}

func (r *reportCommand) write(stdout io.Writer, files []report.File) error {
	var out bytes.Buffer
	var err error
	switch {
	case r.JSON:
		err = writeJSON(&out, map[string][]report.File{"captures": files})
	case r.HTML:
		err = report.WriteHTML(&out, files)
	default:
		out.WriteString(report.Text(files))
	}
	if err != nil {
		return err
	}
	if r.Out != "" {
		return os.WriteFile(r.Out, out.Bytes(), 0o666)
	}
	_, err = out.WriteTo(stdout)
	return err
}

func (r *reportCommand) checkLimits(f report.File) (err error) {
	s := f.Streams[0]
	fail := func(format string, got, limit float64) {
		err = errors.Join(err, limitError(f.File+": "+fmt.Sprintf(format, got, limit)))
	}
	if r.MaxP99 != nil && s.P99 > float64(*r.MaxP99) {
		fail("p99 is %.3f ms, above --max-p99 %v", s.P99, float64(*r.MaxP99))
	}
	if r.MaxFrame != nil && s.Max > float64(*r.MaxFrame) {
		fail("the longest frame is %.3f ms, above --max-frame %v", s.Max, float64(*r.MaxFrame))
	}
	if r.MaxStutters != nil && uint(s.Stutters) > *r.MaxStutters {
		fail("the count of stutters is %v, above --max-stutters %v", float64(s.Stutters), float64(*r.MaxStutters))
	}
	if r.MinFPS != nil && s.FPS < *r.MinFPS {
		fail("the average is %.2f FPS, below --min-fps %v", s.FPS, *r.MinFPS)
	}
	if r.MinLow != nil && s.Low1 < *r.MinLow {
		fail("the 1%% low is %.2f FPS, below --min-low %v", s.Low1, *r.MinLow)
	}
	return err
}

// watchedFile counts what is read, and stops when its context ends.
type watchedFile struct {
	*os.File
	ctx  context.Context
	read atomic.Int64
}

func (f *watchedFile) Read(p []byte) (int, error) {
	if err := f.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := f.File.Read(p)
	f.read.Add(int64(n))
	return n, err
}

// readCapture reads a log with progress shown, and keeps one process if one is named.
func readCapture(ctx context.Context, path, process string, c console) (capture.Capture, error) {
	file, err := os.Open(path)
	if err != nil {
		return capture.Capture{}, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	info, err := file.Stat()
	if err != nil {
		return capture.Capture{}, err
	}
	watched := &watchedFile{File: file, ctx: ctx}
	stop := showProgress(c.log, "Reading", func() float64 { return float64(watched.read.Load()) / float64(max(info.Size(), 1)) })
	log, err := capture.Read(watched)
	if stop(); err == nil && process != "" {
		log.Streams, err = log.Process(process)
	}
	if err != nil {
		return capture.Capture{}, fmt.Errorf("%s: %w", path, err)
	}
	return log, nil
}
