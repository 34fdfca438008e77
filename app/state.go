package app

import (
	"image/color"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/sim"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/world"
)

// State is one screen of a game: a pointer to a struct that embeds [Scene]. An error
// from a hook ends the game; [evenstep.ErrQuit] ends it cleanly.
type State interface {
	Enter() error // it has been put on the stack
	Exit()        // it has been taken off, or the game is ending
	Covered()     // another has been pushed on it
	Resumed()     // it is on top again

	// Tick is the state's logic, and the one place in which to change the game. The
	// tick's Index and Elapsed go by the state's own count, which stands still while
	// the state does. Delta is rounded up to a nanosecond, and Elapsed is exact.
	Tick(evenstep.Tick) error

	// Update runs once a frame, for what is only seen, such as a menu that moves by
	// the frame's RealDelta.
	Update(evenstep.Frame) error

	// Draw draws over the state's world, and under its UI. See [Scene.DrawsLayers].
	Draw(*Canvas)

	// Hash is optional, since a playback compares every field by itself. A game that has
	// one says by it which fields outside its worlds must agree. Any other that differs is
	// then only a warning. See [replay.Hash].
	Hash() uint64

	scene() *Scene
}

// Scene is what every [State] has. Set its fields in Enter, or at any time after.
type Scene struct {
	App   *App // set before Enter
	World world.World
	UI    ui.UI

	// Input is this tick's input. Only the top state gets any: when it is covered, what
	// it held is released, and what is pressed on another state stays there.
	Input input.State `steptest:"-"`

	// Clear is the colour behind the world. Over the states below, a colour that is not
	// opaque tints them.
	Clear color.RGBA

	// DrawsLayers leaves the drawing of the world to the state's Draw, which calls
	// [Canvas.DrawLayers]. It can then draw under the layers and between them.
	DrawsLayers bool

	// TickBelow and DrawBelow let the state under this one run, and be seen. A pause
	// menu sets DrawBelow alone.
	TickBelow, DrawBelow bool

	// NoTouchControls hides [Config.TouchControls] while this state is on top, as a menu does.
	NoTouchControls bool

	// TimeScale slows the game or speeds it up, up to 100. That of the lowest running state
	// counts, so a pause menu over slow motion runs on real time. 0 means 1, unless it ends a
	// fade. The game never runs slower than 0.01, so that ticks still come.
	TimeScale float64

	// Rewind is how far back the player can take the game by holding the action [Rewind],
	// up to ten minutes. That of the top state counts. A rewind skips over a pause, which is
	// a state with a Rewind of 0 that stops this one. Any other tick with a Rewind of 0 on top
	// cannot be undone, and nor can any before it.
	Rewind time.Duration

	_       walk.Unblended
	run     sim.Run
	nested  []*App
	blender stateBlender `evenstep:"-"`
}

func (s *Scene) scene() *Scene { return s }

// HitStop freezes the state for that many ticks after this one, to give weight to a blow. It
// gets no Tick and its world stands still, but its sounds play on. What the player presses
// meanwhile arrives in its next tick. Of two calls in one tick, the longer counts.
//
// A sound with [Sound.Follow] plays on too, so the state's Elapsed falls behind that sound.
func (s *Scene) HitStop(ticks int) { s.run.HitStop = max(s.run.HitStop, ticks) }

// Enter does nothing.
func (*Scene) Enter() error { return nil }

// Exit does nothing.
func (*Scene) Exit() {}

// Covered does nothing.
func (*Scene) Covered() {}

// Resumed does nothing.
func (*Scene) Resumed() {}

// Tick does nothing.
func (*Scene) Tick(evenstep.Tick) error { return nil }

// Update does nothing.
func (*Scene) Update(evenstep.Frame) error { return nil }

// Draw does nothing.
func (*Scene) Draw(*Canvas) {}

// Hash returns 0.
func (*Scene) Hash() uint64 { return 0 }
