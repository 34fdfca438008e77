package ebitenloop

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/evenstep/evenstep/internal/budget"
)

// RunEbiten takes the place of ebiten.RunGame for a game that was written for it.
// The game's Update is called once for each tick of the loop's clock, and its Draw
// can interpolate by [Loop.Frame]. The game keeps its own Layout and window
// settings, unless the Config sets them. ebiten.TPS and SetTPS still mean the tick
// rate, and inpututil sees each press in exactly one Update; as ever, two taps of a
// key between Updates count as one.
//
// While the clock is paused or at scale 0 there are no ticks. If the game has the
// method UpdatePaused() error, that is called once a frame instead, and can read
// the key that ends the pause. To pause a game that lacks it is an error.
func (l *Loop) RunEbiten(game ebiten.Game) error {
	if game == nil {
		return errors.New("ebitenloop: the game is nil")
	}
	return l.open(newAdapter(l, game))
}

// adapter plays an ebiten.Game on the loop's clock.
//
// Input edges belong to Ebitengine's tick, so each of the game's Updates needs a
// tick of its own. Ebitengine counts a frame's ticks before any callback. So the
// clock advances at the end of Draw, for the frame to come, and the adapter sets
// the TPS at which Ebitengine will run as many ticks as are owed.
type adapter struct {
	loop *Loop
	wrapped
	keys []ebiten.Key

	owed    int           // Updates that are due; below 0 when one was run early
	last    time.Duration // the moment up to which the clock has been told of time
	drawn   time.Duration // when this frame began
	began   time.Duration // when this frame's first Update began
	updates int           // in this frame
	started bool          // the game has had an Update
	tooSlow bool          // this frame's Updates have used up their budget
	err     error         // from Draw, for the next Update to return
}

type pausable interface{ UpdatePaused() error }

func newAdapter(l *Loop, game ebiten.Game) *adapter {
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return &adapter{loop: l, wrapped: wrapped{game}}
}

func (a *adapter) Update() error {
	a.loop.cap.settle()
	if a.err != nil {
		return a.err
	}
	a.loop.opened = true
	if err := a.loop.devices.poll(a.loop.focus.lost()); err != nil {
		return err
	}
	if a.started && (a.owed <= 0 || a.stopped()) {
		if paused, ok := a.Game.(pausable); ok && a.stopped() && a.updates == 0 {
			a.updates++
			return a.call("update", paused.UpdatePaused)
		}
		// Ebitengine forces a tick on a resize, and it must not swallow a press.
		if a.updates > 0 || a.stopped() || !a.hasEdge() {
			return nil
		}
	}
	now := a.loop.source.Now()
	if a.updates == 0 {
		a.began = now
	} else if a.tooSlow = now-a.began >= budget.Ticks && a.behind(now-a.began); a.tooSlow {
		return nil
	}
	a.owed--
	a.updates++
	a.started = true
	err := a.call("tick", a.Game.Update)
	if _, ok := a.Game.(pausable); err == nil && !ok && a.loop.Clock().Paused() {
		return fmt.Errorf("ebitenloop: the game has paused, and could never read a key again; give %T the method UpdatePaused() error", a.Game)
	}
	return err
}

// behind reports whether this frame's Updates took longer than they simulated.
func (a *adapter) behind(spent time.Duration) bool {
	clock := a.loop.Clock()
	return spent.Seconds()*clock.TickRate()*clock.Scale() > float64(a.updates)
}

// stopped reports whether the Updates that are owed must wait. One by StepTick need not.
func (a *adapter) stopped() bool {
	clock, f := a.loop.Clock(), a.loop.frame
	return (clock.Paused() || clock.Scale() == 0) && (!f.Paused || f.Ticks == 0 || a.updates > 0)
}

// hasEdge reports whether a key or a mouse button changed in this tick.
func (a *adapter) hasEdge() bool {
	for button := range ebiten.MouseButtonMax + 1 {
		if inpututil.IsMouseButtonJustPressed(button) || inpututil.IsMouseButtonJustReleased(button) {
			return true
		}
	}
	a.keys = inpututil.AppendJustReleasedKeys(inpututil.AppendJustPressedKeys(a.keys[:0]))
	return len(a.keys) > 0
}

// call runs a part of the game with ebiten.TPS at the tick rate, which games
// divide by, and takes a SetTPS in it for a new tick rate.
func (a *adapter) call(phase string, part func() error) error {
	defer a.loop.config.Profiler.Scope(phase).End()
	clock := a.loop.Clock()
	shown := max(int(math.Round(clock.TickRate())), 1)
	ebiten.SetTPS(shown)
	err := part()
	if set := ebiten.TPS(); set != shown && set > 0 {
		err = errors.Join(err, clock.SetTickRate(float64(set)))
	}
	return err
}

func (a *adapter) Draw(screen *ebiten.Image) {
	l := a.loop
	l.cap.settle()
	if a.owed > 0 {
		l.frame.Alpha = math.Nextafter(1, 0) // the state is behind the clock
	} else if a.owed < 0 {
		l.frame.Alpha = 0
	}
	a.err = errors.Join(a.err, a.call("draw", func() error { a.Game.Draw(screen); return nil }))
	counts := l.beginFrame()
	wait := l.cap.frameDrawn()
	a.advance(l.source.Now()+wait, counts)
}

// advance moves the clock on to the next frame, which begins at the moment given.
func (a *adapter) advance(next time.Duration, counts bool) {
	if !counts {
		a.last, a.drawn = next, next
	}
	a.loop.config.Profiler.EndFrame(a.loop.frame, next-a.drawn)
	a.drawn = next
	// Slow Updates first finish what they owe. The clock then gets all that time
	// at once, and its limit decides what to drop.
	var elapsed time.Duration
	if !a.tooSlow {
		elapsed, a.last = next-a.last, next
	}
	a.loop.frame = a.loop.Clock().Advance(elapsed)
	a.owed += a.loop.frame.Ticks
	a.updates, a.tooSlow = 0, false
	ebiten.SetTPS(a.tpsFor(elapsed))
}

// tpsFor returns a TPS at which a frame of about that length has the ticks owed.
// One too many does no harm, and one too few is made up in the frame after.
func (a *adapter) tpsFor(frame time.Duration) int {
	const mostCaughtUp = 5 * time.Second / 60 // by Ebitengine in one frame
	_, pausable := a.Game.(pausable)
	switch {
	case a.stopped() && !pausable && a.err == nil:
	case a.owed > 1 && !a.stopped():
		if frame <= 0 || frame > mostCaughtUp {
			frame = mostCaughtUp
		}
		return int(math.Ceil((float64(a.owed) + 0.5) / max(frame, time.Millisecond).Seconds()))
	case a.owed == 1 || a.err != nil || pausable && a.stopped():
		return ebiten.SyncWithFPS
	}
	return 0 // input waits for the next tick
}
