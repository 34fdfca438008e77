package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gamebuild"
	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
	"github.com/evenstep/evenstep/cmd/evenstep/internal/ratecheck"
	"github.com/evenstep/evenstep/internal/plain"
)

type checkCommand struct {
	File    string `arg:"" help:"A recording."`
	Package string `arg:"" help:"The game's main package, as a folder or an import path."`

	Tags string `placeholder:"LIST" help:"Build with these tags."`
}

func (k *checkCommand) Run(ctx context.Context, c console) error {
	result, err := k.check(ctx, c)
	switch {
	case err != nil:
		return uncheckedError{err}
	case result.Verdict == ratecheck.Unchecked:
		return uncheckedError{errors.New(result.Message)}
	}
	_, err = fmt.Fprintln(c.out, plain.Lines(result.Message))
	if result.Verdict == ratecheck.Dependent {
		return errFindings
	}
	return err
}

func (k *checkCommand) check(ctx context.Context, c console) (result ratecheck.Result, err error) {
	recording, err := readRecording(k.File)
	if err != nil {
		return result, err
	}
	game, err := gamebuild.Load(ctx, gotool.For(k.Package, k.Tags))
	if err != nil {
		return result, err
	}
	defer game.Close()
	launch, err := recording.launch(game, true)
	if err != nil {
		return result, err
	}
	program, err := buildGame(ctx, c, game)
	if err != nil {
		return result, err
	}
	runner := ratecheck.Runner{Program: program.Path, Recording: launch.Job.Play, Temp: game.Temp}
	if game.OnApp {
		return runner.OnApp(ctx)
	}
	return runner.Patched(ctx, recording.Summary)
}
