package ebitenloop

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/internal/enginetick"
)

// RunEbiten takes the place of ebiten.RunGame for a game that was written for it.
// The game's Update is called once for each tick of the loop's clock, and its Draw
// sees the fields that have the tags of package blend between their last two ticks.
// It can also interpolate by hand, with [Loop.Frame]. The game keeps its own Layout and window
// settings, unless the Config sets them. ebiten.TPS and SetTPS still mean the tick
// rate, and inpututil sees each press in exactly one Update; as ever, two taps of a
// key between Updates count as one. At ebiten.SyncWithFPS the game gets one Update
// a frame, with no interpolation.
//
// While the clock is paused or at scale 0 there are no ticks. If the game has the
// method UpdatePaused() error, that is called once a frame instead, and can read
// the key that ends the pause. In a game that lacks it, it is an error for Update to
// pause, or to set a scale of 0 that Draw does not end within a second.
//
// The other differences from RunGame are:
//
//   - A frame catches up as much as 250 ms, against RunGame's 83 ms, so the game keeps its
//     speed below 12 FPS.
//   - A TPS, a scale or a pause that Update sets holds from that tick, and not from the next frame.
//   - ebiten.ActualTPS follows the scale, so dividing by it undoes slow motion. Divide by ebiten.TPS.
//   - The loop steers Ebitengine by changing its TPS between frames. On another goroutine,
//     ebiten.TPS may return that value.
//   - At SyncWithFPS, no scale but 0 changes the game's speed.
//   - ebiten.Tick, ActualTPS and the durations of presses also count a few ticks that run no
//     Update: each UpdatePaused, the rest of a frame in which Update slows the game or takes
//     too long, and sometimes a tick after a stall. The clock's TickCount leaves those out.
func (l *Loop) RunEbiten(game ebiten.Game) error {
	if err := l.acceptEbiten(game); err != nil {
		return err
	}
	return l.open(newAdapter(l, game))
}

// acceptEbiten checks a game, and sets up its blending.
func (l *Loop) acceptEbiten(game ebiten.Game) error {
	if game == nil {
		return errors.New("ebitenloop: the game is nil")
	}
	if v := reflect.ValueOf(game); v.Kind() != reflect.Pointer || v.IsNil() {
		return l.blendState(&game) // it may hold pointers to its state
	}
	return l.blendState(game)
}

const (
	// updateBudget is how long a frame's Updates may take, as in Clock.NextTick.
	updateBudget = 40 * time.Millisecond

	// longestFreeze is how long a game that cannot read input at scale 0 may stay there.
	// It allows for a hit-stop that Draw ends.
	longestFreeze = time.Second

	// mostTicksAhead is how far ahead of real time a miscount may put the game.
	mostTicksAhead = 3

	// fastestCatchUp limits the ticks of a frame, as a multiple of those that it is long.
	fastestCatchUp = 2
)

// adapter plays an ebiten.Game on the loop's clock.
//
// Input edges, ebiten.Tick and ebiten.ActualTPS all go by Ebitengine's ticks, so the
// adapter keeps those one to one with the game's Updates. Ebitengine counts a frame's
// ticks before any callback. So the clock advances at the end of Draw, for the frame to
// come, and the adapter sets the TPS at which Ebitengine will run as many ticks as are
// due. A tick too many is borrowed from the next frame, and one too few is run there.
type adapter struct {
	loop *Loop
	wrapped
	tps    sharedTPS
	engine engineClock

	frameStart   time.Duration // when this frame began
	asked        int           // ticks that Ebitengine was asked for in this frame
	updates      int           // calls of Update in this frame
	spent        time.Duration // in those calls
	calledPaused bool          // this frame has called UpdatePaused
	started      bool          // the game has had an Update
	frozen       bool          // an Update set a scale of 0, and no Update can end it
	frozenFor    time.Duration
	err          error // for the next Update to return
}

type pausable interface{ UpdatePaused() error }

func newAdapter(l *Loop, game ebiten.Game) *adapter {
	a := &adapter{loop: l, wrapped: wrapped{game}, tps: sharedTPS{clock: l.Clock(), last: ebiten.TPS()}}
	// A rate that was given to the loop holds, unless SetTPS was called after New.
	rateUnchanged := l.Clock().TickRate() == l.atNew.tickRate
	if rateUnchanged && (l.atNew.rateFromTPS || ebiten.TPS() != l.atNew.tps) {
		a.err = a.tps.take(ebiten.TPS())
	}
	return a
}

func (a *adapter) Update() error {
	a.loop.cap.waitForFrame()
	a.loop.opened = true
	a.engine.ticked()
	a.fail(a.tps.notice())
	if a.err != nil {
		return a.err
	}
	if err := a.loop.devices.poll(a.loop.focus.lost()); err != nil {
		return err
	}
	if a.takeTick() {
		return a.runTick()
	}
	if game, ok := a.Game.(pausable); ok && a.stopped() && a.updates == 0 && !a.calledPaused {
		a.calledPaused = true
		defer a.loop.config.Profiler.Scope("update").End()
		return a.call(game.UpdatePaused)
	}
	return nil
}

// takeTick reports whether this tick of Ebitengine's is one of the game's.
func (a *adapter) takeTick() bool {
	clock := a.loop.Clock()
	if a.tps.game() <= 0 && !a.stopped() {
		return a.updates == 0
	}
	if _, ok := clock.NextTick(a.spent); ok {
		return true
	}
	if !a.mayBorrow() {
		return false
	}
	enginetick.Borrow(&clock.ClockState)
	return true
}

// mayBorrow reports whether to run a tick of Ebitengine's that is not due. Only a
// frame's first tick holds input, so a later one can be skipped.
func (a *adapter) mayBorrow() bool {
	if a.stopped() {
		return !a.started // Ebitengine promises an Update before the first Draw
	}
	if a.updates == 0 {
		return true // forced, as by a resize
	}
	if a.loop.Clock().Frame().Ticks < a.asked {
		return false // an Update has slowed the game, or the budget has run out
	}
	// Ebitengine has counted too many. Do not get far ahead of real time.
	return float64(a.updates-a.asked) < mostTicksAhead+a.ticksIn(a.loop.source.Now()-a.frameStart)
}

// ticksIn returns the number of ticks that fall due in a length of real time.
func (a *adapter) ticksIn(realTime time.Duration) float64 {
	clock := a.loop.Clock()
	return realTime.Seconds() * clock.TickRate() * clock.Scale()
}

func (a *adapter) runTick() error {
	clock := a.loop.Clock()
	a.updates++
	a.started = true
	began := a.loop.source.Now()
	defer a.loop.config.Profiler.Scope("tick").End()
	err := a.call(a.Game.Update)
	if err == nil {
		err = a.loop.blendTick()
	}
	a.spent += a.loop.source.Now() - began
	if err != nil {
		enginetick.End(&clock.ClockState)
		return err
	}
	if a.canPause() {
		return nil
	}
	if clock.Paused() {
		return a.stuck("has paused")
	}
	a.frozen = clock.Scale() == 0
	a.frozenFor = 0
	return nil
}

// stopped reports whether game time stands still.
func (a *adapter) stopped() bool {
	clock := a.loop.Clock()
	return clock.Paused() || clock.Scale() == 0
}

func (a *adapter) canPause() bool {
	_, ok := a.Game.(pausable)
	return ok
}

func (a *adapter) stuck(how string) error {
	return fmt.Errorf("ebitenloop: the game %s, and could never read a key again; give %T the method UpdatePaused() error", how, a.Game)
}

// fail keeps the first error, for the next Update to return.
func (a *adapter) fail(err error) { a.err = cmp.Or(a.err, err) }

// call runs a method of the game with ebiten.TPS at the tick rate, which games
// divide by, and takes a SetTPS in it for a new tick rate.
func (a *adapter) call(method func() error) error {
	a.fail(a.tps.notice())
	defer a.tps.set(a.tps.last)
	a.tps.set(a.tps.game())
	err := method()
	a.fail(a.tps.notice())
	return err
}

// show is call for a method that returns no error.
func (a *adapter) show(method func()) {
	a.fail(a.call(func() error {
		method()
		return nil
	}))
}

// LayoutF is the first call of a frame.
func (a *adapter) LayoutF(outsideWidth, outsideHeight float64) (width, height float64) {
	a.engine.frameBegan(a.loop.source.Now(), ebiten.TPS())
	a.show(func() { width, height = a.wrapped.LayoutF(outsideWidth, outsideHeight) })
	return width, height
}

func (a *adapter) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	a.show(func() { a.wrapped.DrawFinalScreen(screen, offscreen, geoM) })
}

func (a *adapter) Draw(screen *ebiten.Image) {
	l := a.loop
	l.cap.waitForFrame()
	a.endTicks()
	scope := l.config.Profiler.Scope("draw")
	l.drawBlended(func() { a.show(func() { a.Game.Draw(screen) }) })
	scope.End()
	counts := l.beginFrame()
	wait := l.cap.frameDrawn()
	now := l.source.Now()
	a.advance(now+wait, counts)
	a.askForTicks(a.engine.frameDrawn(now, wait))
}

// endTicks settles the frame that Draw sees.
func (a *adapter) endTicks() {
	l := a.loop
	due := l.frame.Ticks
	unclocked := a.tps.game() <= 0
	// The clock of a game with no tick rate runs on, and its ticks go unused.
	for more := unclocked; more; {
		_, more = l.Clock().NextTick(0)
	}
	enginetick.End(&l.Clock().ClockState)
	l.frame = l.Clock().Frame()
	// Show the latest state. If Ebitengine ran none of the ticks, an alpha of 0 would
	// move things backwards.
	if unclocked || due > 0 && l.frame.Ticks == 0 {
		l.frame.Alpha = math.Nextafter(1, 0)
	}
}

// advance moves the clock on to the next frame, which begins at the moment given.
// If counts is false, the time since this frame began was not play.
func (a *adapter) advance(next time.Duration, counts bool) {
	l := a.loop
	var elapsed time.Duration
	if counts {
		elapsed = next - a.frameStart
	}
	l.config.Profiler.EndFrame(l.frame, elapsed)
	l.frame = l.Clock().Advance(elapsed)
	a.frozen = a.frozen && l.Clock().Scale() == 0
	if a.frozen {
		a.frozenFor += l.frame.RealDelta
		if a.frozenFor > longestFreeze {
			a.fail(a.stuck("has set a scale of 0"))
		}
	}
	a.frameStart = next
}

// askForTicks sets up the coming frame, which Ebitengine should measure at that length.
func (a *adapter) askForTicks(length time.Duration) {
	a.asked = a.ticksToAsk(length)
	a.tps.set(a.engine.tpsFor(a.asked, length))
	a.updates = 0
	a.spent = 0
	a.calledPaused = false
}

// ticksToAsk returns the number of ticks that Ebitengine should run in the coming frame.
func (a *adapter) ticksToAsk(length time.Duration) int {
	if a.err != nil || a.stopped() && a.canPause() {
		return 1
	}
	if tps := a.tps.game(); tps <= 0 && !a.stopped() {
		away := a.loop.config.PauseUnfocused && a.loop.focus.lost()
		if tps == 0 || away {
			return 0
		}
		return 1
	}
	// A short frame would need a huge TPS to catch up at once, and would run hundreds
	// of ticks if it turned out long.
	ticks := min(a.loop.frame.Ticks, int(fastestCatchUp*a.ticksIn(length))+1)
	// Of Updates that are slower than real time, ask for no more than the budget allows.
	if a.ticksIn(a.spent) > float64(a.updates) {
		return min(ticks, int(updateBudget*time.Duration(a.updates)/a.spent)+1)
	}
	return ticks
}
