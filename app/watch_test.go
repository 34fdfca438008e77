//go:build !nographics

package app

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/viewer"
	"github.com/evenstep/evenstep/ebitenloop"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// cinema opens the viewer at each press of "watch".
type cinema struct {
	Scene
	film    []byte
	first   func() State
	presses int
}

func (c *cinema) Hash() uint64 { return uint64(c.presses) }

func (c *cinema) Tick(evenstep.Tick) error {
	c.presses += c.Input.Presses("other")
	if c.Input.Pressed("watch") {
		return c.App.Watch(c.film, c.first())
	}
	return nil
}

func cinemaConfig() Config {
	return Config{Warn: func(error) {}, Bindings: input.Bindings{
		"watch": {input.KeyW}, "other": {input.KeySpace, input.KeyEscape, input.PadSouth, input.PadEast, input.Touch, input.MouseLeft},
	}}
}

func fountainCinema(ticks int) func() *cinema {
	film := evenstep.Must(io.ReadAll(recordFountain(3, ticks, func(*App) {}).Replay))
	return func() *cinema { return &cinema{film: film, first: func() State { return &fountain{balls: 3} }} }
}

// blindWindow plays a window's frames, and draws nothing.
type blindWindow struct {
	watchHost
	game ebitenloop.Game
	size motion.Vec
}

func newBlindWindow(config Config, first State, size motion.Vec) *blindWindow {
	a := evenstep.Must(newWindowApp(config, first))
	w := &blindWindow{watchHost: watchHost{app: a, window: evenstep.Must(ebitenloop.New(ebitenloop.Config{}))}, size: size}
	a.loop, a.blends, a.media.canvas.app = w.window, true, a
	w.game = w.wrap(ebitenloop.Game{Input: func() error { return a.startOnceLoaded(false) }, Tick: a.fixedTick, Update: a.update, Viewport: a.viewport})
	return w
}

func (w *blindWindow) frame(events ...input.Event) {
	evenstep.Must(w, w.app.Input.Push(events...))
	if w.watching != nil {
		evenstep.Must(w, w.watching.controls.input.Push(events...))
	}
	evenstep.Must(w, w.game.Input())
	clock := w.window.Clock()
	clock.Advance(time.Second / 50)
	for tick := range clock.Ticks() {
		evenstep.Must(w, w.game.Tick(tick))
	}
	evenstep.Must(w, w.game.Update(clock.Frame()))
	w.game.Viewport(motion.Rect{Max: w.size})
}

func (w *blindWindow) frames(count int) {
	for range count {
		w.frame()
	}
}

func (w *blindWindow) press(c input.Control) {
	w.frame(input.Press(0, c))
	w.frame(input.Release(0, c))
}

func (w *blindWindow) tap(at motion.Vec) {
	w.frame(input.Finger(0, 1, at), input.Lift(0, 1))
	w.frame()
}

func (w *blindWindow) click(at motion.Vec) {
	w.frame(input.Move(0, at))
	w.press(input.MouseLeft)
}

func TestEachDeviceCanPauseStepHurrySeekAndCloseTheViewer(t *testing.T) {
	const pause, back, on, slower, faster, leave, seek = 0, 1, 2, 3, 4, 5, 6
	pressing := func(controls ...input.Control) func(*blindWindow, int) {
		return func(w *blindWindow, i int) { w.press(controls[i]) }
	}
	pointing := func(at func(*blindWindow, motion.Vec)) func(*blindWindow, int) {
		return func(w *blindWindow, i int) {
			if i == seek {
				at(w, motion.V(180, 590))
			} else {
				at(w, motion.V(30+60*float64(i), 640))
			}
		}
	}
	newCinema := fountainCinema(200)
	for device, use := range map[string]func(*blindWindow, int){
		"keyboard": pressing(input.KeySpace, input.KeyArrowLeft, input.KeyArrowRight, input.KeyArrowDown, input.KeyArrowUp, input.KeyEscape, input.KeyPageDown),
		"gamepad":  pressing(input.PadSouth.OnPad(1), input.PadLeft, input.PadRight, input.PadDown, input.PadUp, input.PadEast, input.PadRightBumper),
		"mouse":    pointing((*blindWindow).click),
		"touch":    pointing((*blindWindow).tap),
	} {
		game := newCinema()
		w := newBlindWindow(cinemaConfig(), game, motion.V(360, 667))
		w.press(input.KeyW)
		w.frames(10)
		shown, outerTicks := w.watching.shown, w.app.TickCount()
		use(w, pause)
		paused := shown.ticksShown()
		w.frames(10)
		expect := func(what string, holds bool) {
			if !holds {
				t.Errorf("%s: %s failed; it is at tick %d, after a pause at %d, at speed %v", device, what, shown.ticksShown(), paused, shown.speed)
			}
		}
		expect("pausing", paused > 5 && shown.ticksShown() == paused)
		use(w, on)
		expect("a step on", shown.ticksShown() == paused+1)
		use(w, back)
		expect("a step back", shown.ticksShown() == paused)
		use(w, faster)
		expect("hurrying", shown.speed == 2)
		use(w, slower)
		expect("slowing", shown.speed == 1)
		use(w, seek)
		expect("seeking", shown.ticksShown() >= paused+10)
		expect("holding the game", w.app.TickCount() == outerTicks)
		named := map[string]viewer.Device{"gamepad": viewer.Gamepad, "touch": viewer.Touchscreen}[device]
		expect("naming its controls", w.watching.controls.viewer.Device == named)
		use(w, leave)
		w.frames(3)
		expect("closing", w.watching == nil && shown.closed && w.app.TickCount() > outerTicks)
		expect("keeping its presses from the game", game.presses == 0 && !game.Input.Held("watch"))
	}
}

func TestAGamesRecordingVerifiesAfterRandomUseOfTheViewer(t *testing.T) {
	controls := []input.Control{input.KeyW, input.KeySpace, input.KeyEscape, input.KeyArrowLeft, input.KeyArrowUp, input.KeyPageDown, input.KeyHome}
	newCinema := fountainCinema(100)
	var recording bytes.Buffer
	config := cinemaConfig()
	config.Record = &recording
	w := newBlindWindow(config, newCinema(), motion.V(640, 480))
	random := rand.New(rand.NewPCG(3, 3))
	viewers := map[*watching]bool{}
	for range 1500 {
		w.frame(input.Analog(0, controls[random.IntN(len(controls))], float64(random.IntN(2))))
		viewers[w.watching] = true
	}
	evenstep.Must(w, w.app.Close())

	config.Record, config.Replay = nil, &recording
	playback, err := New(config, newCinema())
	for err == nil {
		err = playback.Step(input.Sample{})
	}
	if !errors.Is(err, evenstep.ErrQuit) || playback.Hash() != w.app.Hash() || len(viewers) < 10 {
		t.Errorf("after %d viewers, the playback ended with %v", len(viewers), err)
	}
}

// doomed panics in its tick 20.
type doomed struct{ fountain }

func (d *doomed) Tick(t evenstep.Tick) error {
	err := d.fountain.Tick(t)
	if t.Index == 20 {
		panic("out of water")
	}
	return err
}

func TestAPanicInTheViewerStopsItsTimelineAndSparesTheGame(t *testing.T) {
	game := fountainCinema(100)()
	game.first = func() State { return &doomed{fountain{balls: 3}} }
	var warned error
	config := cinemaConfig()
	config.Warn = func(err error) { warned = errors.Join(warned, err) }
	w := newBlindWindow(config, game, motion.V(640, 480))
	w.press(input.KeyW)
	w.frames(40)
	if at := w.watching.shown.ticksShown(); at != 20 || !strings.Contains(warned.Error(), "out of water") {
		t.Fatalf("it is at tick %d, and has warned of %v", at, warned)
	}
	w.press(input.KeyArrowLeft)
	if at := w.watching.shown.ticksShown(); at != 19 || strings.Contains(warned.Error(), "after a seek") {
		t.Errorf("a step back went to tick %d, and warned of %v", at, warned)
	}
	w.press(input.KeyEscape)
	if w.watching != nil || w.app.closed {
		t.Error("the game did not go on")
	}
}

func TestWatchSaysWhyARecordingDoesNotOpen(t *testing.T) {
	empty := func(title string) []byte {
		var recording bytes.Buffer
		a := evenstep.Must(New(Config{Title: title, Record: &recording}, new(Scene)))
		evenstep.Must(a, a.Close())
		return recording.Bytes()
	}
	a := evenstep.Must(New(Config{Title: "Mine"}, new(Scene)))
	for want, recording := range map[string][]byte{
		"is empty": nil, "not an Evenstep recording": []byte("Dear author"), "cut short": empty("Mine")[:20],
		`"Other", not "Mine"`: empty("Other"), "no ticks": empty("Mine"),
	} {
		if err := a.Watch(recording, new(Scene)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}
