package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gamebuild"
	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
	"github.com/evenstep/evenstep/internal/rerun/session"
	"github.com/evenstep/evenstep/internal/rerun/tape"
)

type replayCommand struct {
	File    string `arg:"" help:"A recording."`
	Package string `arg:"" help:"The game's main package, as a folder or an import path."`

	Headless bool   `help:"Play at full speed, with no display and no sound."`
	Build    string `placeholder:"OUT" help:"Write a program that plays the recording, for a debugger, and do not run it."`
	Tags     string `placeholder:"LIST" help:"Build with these tags."`
}

func (r *replayCommand) Run(ctx context.Context, c console) error {
	recording, err := readRecording(r.File)
	if err != nil {
		return err
	}
	game, err := gamebuild.Load(ctx, gotool.For(r.Package, r.Tags))
	if err != nil {
		return err
	}
	defer game.Close()
	launch, err := recording.launch(game, r.Headless)
	if err != nil {
		return err
	}
	if r.Build != "" {
		return r.buildStandalone(ctx, c, game, launch)
	}
	program, err := buildGame(ctx, c, game)
	if err != nil {
		return err
	}
	if game.OnApp {
		return runOnApp(ctx, program, launch.Header.Args)
	}
	result, err := program.Launch(ctx, launch)
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case result.Outcome == nil:
		return fmt.Errorf("the game ended with %v before the replay could be judged", result.State)
	case !result.Outcome.OK:
		return errors.New(result.Outcome.Message)
	}
	c.note(result.Outcome.Message)
	return nil
}

// recording is a tape, or else a file that only a game on app can read.
type recording struct {
	tape.Summary
	file   string
	isTape bool
}

func readRecording(file string) (recording, error) {
	summary, err := tape.Summarize(file)
	if errors.Is(err, tape.ErrNotTape) {
		return recording{file: file}, nil
	}
	return recording{summary, file, true}, err
}

// launch returns how to start the game, if the recording is of its kind.
func (r recording) launch(game *gamebuild.Game, headless bool) (gamebuild.Launch, error) {
	path, err := filepath.Abs(r.file)
	switch {
	case err != nil:
	case r.isTape && (game.OnApp || r.Header.Build.Package != game.Identity.Package):
		err = fmt.Errorf("%s is a recording of %s, and not of %s", r.file, r.Header.Build.Package, game.Identity.Package)
	case game.OnApp:
		r.Header.Args = []string{"-replay", path, fmt.Sprint("-headless=", headless)}
	case !r.isTape:
		err = fmt.Errorf("cannot read %s: %w of a game such as %s", r.file, tape.ErrNotTape, game.Identity.Package)
	}
	return gamebuild.Launch{Header: r.Header, Job: session.Job{Play: path, Headless: headless}}, err
}

func (r *replayCommand) buildStandalone(ctx context.Context, c console, game *gamebuild.Game, launch gamebuild.Launch) error {
	// The go command writes over a file only if that is a program or is empty.
	if err := game.Build(ctx, r.Build, &launch); err != nil {
		return err
	}
	c.note(game.Notes...)
	c.note(fmt.Sprintf("wrote %s, which plays %s", r.Build, launch.Job.Play))
	return nil
}
