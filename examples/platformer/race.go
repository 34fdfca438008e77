package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image/color"
	"os"
	"strings"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// race runs a level, and records it, beside the ghost of the best run.
type race struct {
	app.Scene
	game      *game
	number    int // of the level, from 0
	level     level
	ghost     *app.App
	recording bytes.Buffer // a rewind takes it back too, so a ghost shows no mistake that was undone
	scored    bool
}

func (r *race) Enter() error {
	r.Rewind = 6 * time.Second
	r.level.tiles = r.game.maps[r.number]
	if best := r.game.Best[r.number].Recording; best != "" && r.game.Ghost {
		// A ghost that does not start is from another version of the game, and is left out.
		replay := base64.NewDecoder(base64.StdEncoding, strings.NewReader(best))
		r.ghost, _ = r.Nest(&level{tiles: r.level.tiles}, app.Nested{Replay: replay, Silent: true})
		r.level.ghost = r.ghost
	}
	_, err := r.Nest(&r.level, app.Nested{Record: &r.recording})
	return err
}

func (r *race) Tick(evenstep.Tick) error {
	if r.ghost != nil {
		_ = r.ghost.Step(input.Sample{}) // it vanishes when it ends, for any reason
	}
	if err := r.level.App.Step(r.Input.Sample()); err != nil {
		return err
	}
	switch {
	case r.scored: // the result is showing, over the last of the sparks
	case r.level.finished:
		return r.score()
	case r.Input.Pressed("pause"):
		r.showPause()
	}
	return nil
}

func (r *race) score() error {
	err := r.level.App.StopRecording()
	r.scored = true
	if best := &r.game.Best[r.number]; best.Time == 0 || r.level.result.Time < best.Time {
		*best = r.level.result
		best.Recording = base64.StdEncoding.EncodeToString(r.recording.Bytes())
		r.game.store(r.App)
	}
	r.showResult()
	return err
}

func (r *race) Draw(c *app.Canvas) {
	const coinFrame = 12
	c.DrawApp(r.level.App)
	if c.Rewinding {
		c.Rect(motion.Rect{Max: motion.V(width, height)}, color.RGBA{20, 30, 70, 90})
		c.Text("<<", motion.V(width/2, 24), 16, white())
	}
	c.Rect(motion.Rect{Min: motion.V(4, 4), Max: motion.V(72, 19)}, shade())
	c.Sprite(world.Look{Image: sprites, Cel: coinFrame}, motion.V(12, 11))
	c.AlignedText(fmt.Sprint(r.level.result.Coins), motion.V(20, 12), ui.AlignLeft, 8, gold())
	c.AlignedText(seconds(r.level.result.Time), motion.V(68, 12), ui.AlignRight, 8, white())
	needless := r.level.hint == controlsHint && c.Touchscreen() // touch controls have their names on them
	if r.level.hintLeft > 0 && !needless {
		c.Hint(os.Expand(r.level.hint, func(action string) string { return c.ControlName(input.Action(action)) }))
	}
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }
