package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gamebuild"
	"github.com/evenstep/evenstep/cmd/evenstep/internal/gamerun"
	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
	"github.com/evenstep/evenstep/internal/rerun/session"
	"github.com/evenstep/evenstep/internal/rerun/tape"
)

type recordCommand struct {
	Package string   `arg:"" help:"The game's main package, as a folder or an import path."`
	Flags   []string `arg:"" optional:"" name:"game-flags" help:"The game's own flags, after --."`

	Out  string `short:"o" required:"" placeholder:"FILE" help:"The recording to write, which must not exist."`
	Tags string `placeholder:"LIST" help:"Build with these tags."`
}

func (r *recordCommand) Run(ctx context.Context, c console) error {
	path, err := newFilePath(r.Out)
	if err != nil {
		return err
	}
	game, err := gamebuild.Load(ctx, gotool.For(r.Package, r.Tags))
	if err != nil {
		return err
	}
	defer game.Close()
	program, err := buildGame(ctx, c, game)
	if err != nil {
		return err
	}
	if game.OnApp {
		return runOnApp(ctx, program, append([]string{"-record", path}, r.Flags...))
	}
	header := gamerun.NewHeader(game.Identity, r.Flags)
	if err := tape.Create(path, header); err != nil {
		return err
	}
	result, err := program.Launch(ctx, gamebuild.Launch{Header: header, Job: session.Job{Record: path}})
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	if result.Outcome != nil && !result.Outcome.OK {
		return errors.New(result.Outcome.Message)
	}
	summary, err := tape.Summarize(path)
	if err != nil {
		return err
	}
	c.note(fmt.Sprintf("recorded %d ticks in %s", summary.Ticks, r.Out))
	return endingOf(ctx, result.State)
}

// newFilePath returns the absolute path of a file that is to be written, if there is none yet.
func newFilePath(path string) (string, error) {
	if _, err := os.Lstat(path); err == nil {
		return "", fmt.Errorf("%s exists; remove it, or choose another name", path)
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// buildGame builds a game in the user's cache.
func buildGame(ctx context.Context, c console, game *gamebuild.Game) (gamerun.Program, error) {
	program := gamerun.Program{Path: game.Program(), Out: c.out, Err: c.err}
	err := game.Build(ctx, program.Path, nil)
	if err == nil {
		c.note(game.Notes...)
	}
	return program, err
}

// runOnApp runs a game that records and checks itself, and prints its own messages.
func runOnApp(ctx context.Context, program gamerun.Program, args []string) error {
	state, err := program.Run(ctx, args, nil)
	if err != nil {
		return err
	}
	return endingOf(ctx, state)
}

// endingOf returns nil if a game has ended by itself, and well.
func endingOf(ctx context.Context, state *os.ProcessState) error {
	if ctx.Err() != nil || state.Success() {
		return ctx.Err()
	}
	return fmt.Errorf("the game ended with %v", state)
}
