//go:build !nographics

package app

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/enlarge"
	"github.com/evenstep/evenstep/app/internal/touch"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/netplay"
)

// longMenu is a menu that is taller than a phone, with most of it out of sight in a list.
type longMenu struct {
	Scene
	volume  ui.Slider
	swatch  ui.Custom
	clicks  [16]int
	picked  motion.Vec // within the swatch
	strays  int        // clicks that the state got
	opened  int
	widgets ui.Panel
}

func (o *longMenu) Enter() error {
	o.volume = ui.Slider{Text: "Volume", Step: 0.1}
	o.swatch = ui.Custom{
		Box:    ui.Box{Size: motion.V(100, 12)},
		Draw:   func(p ui.Painter, _, _ bool) { p.Text("Swatch", o.swatch.Area().Center(), 8, color.RGBA{}) },
		OnDrag: func(at motion.Vec) { o.picked = at.Sub(o.swatch.Area().Center()) },
	}
	list := &ui.List{Box: ui.Box{Size: motion.V(190, 60)}, Gap: 3, Children: []ui.Widget{&o.volume, &ui.Rebind{Text: "Jump"}}}
	for i := range o.clicks {
		list.Children = append(list.Children, &ui.Button{Text: fmt.Sprint(i), OnClick: func() { o.clicks[i]++ }})
	}
	o.widgets = ui.Panel{Padding: 7, Children: []ui.Widget{&ui.Button{Text: "More", OnClick: o.open}, &o.swatch, list}}
	o.UI.Add(&o.widgets)
	return nil
}

func (o *longMenu) open() {
	o.opened++
	o.App.Push(newBreather())
}

func (o *longMenu) Tick(evenstep.Tick) error {
	o.strays += o.Input.Presses(ui.Click)
	return nil
}

func phoneConfig() Config { return Config{Width: 320, Height: 180, Theme: ui.Theme{TextSize: 8}} }

// handset plays an app as a phone would. Its points are the screen's, as in events.
type handset struct {
	t    *testing.T
	app  *App
	wait func(frames int)
	seen map[string]motion.Vec // the middle of each text
}

func newHandset(t *testing.T, config Config, first State) *handset {
	h := &handset{t: t, app: evenstep.Must(New(config, first))}
	h.wait = func(frames int) {
		for range frames {
			if err := h.app.Simulate(matchFrame); err != nil {
				t.Fatal(err)
			}
		}
	}
	h.turn(motion.V(375, 667))
	h.wait(2)
	return h
}

// turn does what drawing does for a window of that size.
func (h *handset) turn(window motion.Vec) {
	a, screen := h.app, h.app.screenSize()
	zoom := min(window.X/screen.X, window.Y/screen.Y)
	border := window.Scale(1 / zoom).Sub(screen).Scale(0.5)
	a.touch.window = touch.NewWindow(motion.Rect{Min: border.Scale(-1), Max: screen.Add(border)}, screen, zoom)
	a.menu.display = enlarge.Display{Grid: a.readableGrid(), Room: a.touch.window.Area}
}

func (h *handset) Rect(motion.Rect, color.RGBA) {}

func (h *handset) Text(line string, center motion.Vec, _ float64, _ color.RGBA) {
	h.seen[line] = h.app.menu.menu.Grid().ScreenRect(motion.Rect{Min: center}).Min
}

func (h *handset) look() map[string]motion.Vec {
	h.seen = map[string]motion.Vec{}
	h.app.layOutMenu().Draw(h)
	return h.seen
}

func (h *handset) find(text string) motion.Vec {
	h.t.Helper()
	at, ok := h.look()[text]
	if !ok {
		h.t.Fatalf("%q is not among %v", text, h.seen)
	}
	return at
}

func (h *handset) push(events ...input.Event) {
	if err := h.app.Input.Push(events...); err != nil {
		h.t.Fatal(err)
	}
}

func (h *handset) tap(at motion.Vec) {
	h.push(input.Finger(0, 1, at), input.Lift(0, 1))
	h.wait(3)
}

func (h *handset) drag(from, by motion.Vec) {
	for step := range 5 {
		h.push(input.Finger(0, 1, from.Add(by.Scale(float64(step)/4))))
		h.wait(1)
	}
	h.push(input.Lift(0, 1))
	h.wait(2)
}

// workLongMenu scrolls from the slider, sets it, and taps a row that the list on the screen hides.
func (h *handset) workLongMenu() {
	h.drag(h.find("Volume").Add(motion.V(100, 0)), motion.V(0, -40))
	h.drag(h.find("Volume"), motion.V(0, 40))
	h.drag(h.find("Volume"), motion.V(160-h.find("Volume").X, 0))
	h.turn(motion.V(667, 375))
	h.drag(h.find("1"), motion.V(0, -400))
	h.tap(h.find("15"))
}

func expectWorked(t *testing.T, o *longMenu) {
	t.Helper()
	if o.volume.Value != 0.5 || o.clicks != [16]int{15: 1} || o.strays != 0 || o.opened != 0 {
		t.Errorf("the volume is %v and the clicks are %v, with %d strays and %d openings", o.volume.Value, o.clicks, o.strays, o.opened)
	}
}

func TestAFingerWorksAnEnlargedMenu(t *testing.T) {
	o := new(longMenu)
	h := newHandset(t, phoneConfig(), o)
	if _, ok := h.look()["Jump"]; ok {
		t.Error("a row for a key is shown")
	}
	h.drag(h.find("Volume").Add(motion.V(100, 0)), motion.V(0, -40))
	if o.volume.Value != 0 {
		t.Errorf("a scroll set the slider to %v", o.volume.Value)
	}
	h.tap(h.find("Swatch"))
	if o.picked.Len() > 0.01 {
		t.Errorf("a tap in the middle of a Custom is at %v from there", o.picked)
	}
	h.workLongMenu()
	expectWorked(t, o)
	if last := o.widgets.Children[2].(*ui.List); last.Scroll == 0 {
		t.Error("the list on the screen does not show the row that was tapped")
	}
}

func TestAFingerThatSlidesOffAnEnlargedButtonDoesNotClickIt(t *testing.T) {
	o := new(longMenu)
	h := newHandset(t, phoneConfig(), o)
	h.turn(motion.V(667, 375))
	h.drag(h.find("0"), motion.V(150, 0))
	if o.clicks[0] != 0 {
		t.Error("it was clicked")
	}
}

func TestAScrollSurvivesThePictureMovingUnderTheFinger(t *testing.T) {
	h := newHandset(t, phoneConfig(), new(longMenu))
	from, shift := h.find("1"), motion.V(40, 0)
	h.push(input.Finger(0, 1, from))
	h.wait(2)
	window := &h.app.touch.window.Area
	*window = motion.Rect{Min: window.Min.Add(shift), Max: window.Max.Add(shift)}
	h.app.menu.display = enlarge.Display{Grid: h.app.readableGrid(), Room: *window}
	h.wait(2)
	h.push(input.Finger(0, 1, from.Add(shift).Add(motion.V(0, -30))))
	h.wait(2)
	if moved := from.Y - h.find("1").Y; moved < 28 || moved > 32 {
		t.Errorf("it scrolled by %v; want 30", moved)
	}
}

func TestTheSecondHalfOfADoubleTapMissesTheNextEnlargedMenu(t *testing.T) {
	o := new(longMenu)
	h := newHandset(t, phoneConfig(), o)
	h.tap(h.find("More"))
	h.tap(h.find("Resume"))
	if h.app.Top() == State(o) {
		t.Fatal("the second tap counted")
	}
	h.wait(60)
	h.tap(h.find("Resume"))
	if h.app.Top() != State(o) {
		t.Error("a later tap did not count")
	}
}

func TestKeysScrollAnEnlargedMenuToTheFocus(t *testing.T) {
	h := newHandset(t, phoneConfig(), new(longMenu))
	h.push(input.Press(0, input.PadUp), input.Release(0, input.PadUp))
	h.wait(3)
	h.find("15")
	if !h.app.menu.sawKeys {
		t.Error("the gamepad went unnoticed")
	}
}

func TestASecondFingerWorksAnEnlargedButtonOverPlay(t *testing.T) {
	clicks, game := 0, &Scene{UI: ui.UI{PointerOnly: true}}
	game.UI.Add(&ui.Button{Box: ui.Box{Anchor: motion.V(1, -1)}, Text: "II", OnClick: func() { clicks++ }})
	h := newHandset(t, phoneConfig(), game)
	steering := motion.V(315, 5) // where the button is on the screen
	h.tap(steering)
	h.push(input.Finger(0, 2, steering))
	h.wait(2)
	h.tap(h.find("II"))
	if clicks != 1 || game.Input.Pointer() != steering || !game.Input.Held(ui.Click) {
		t.Errorf("%d clicks, and the pointer is at %v", clicks, game.Input.Pointer())
	}
}

func TestRandomFingersOnAPhoneReplayWithNoPhone(t *testing.T) {
	for seed := range uint64(4) {
		var recording bytes.Buffer
		config, o := phoneConfig(), new(longMenu)
		config.Record = &recording
		h := newHandset(t, config, o)
		random := rand.New(rand.NewPCG(seed, 0))
		anywhere := func() motion.Vec {
			window := h.app.touch.window.Area
			return window.Min.Add(motion.V(random.Float64()*window.Size().X, random.Float64()*window.Size().Y))
		}
		for range 150 {
			switch random.IntN(8) {
			case 0:
				h.turn([]motion.Vec{{X: 375, Y: 667}, {X: 667, Y: 375}}[random.IntN(2)])
			case 1:
				h.push(input.Finger(0, 2, anywhere()))
			case 2, 3:
				h.push(input.Lift(0, 2))
				h.drag(anywhere(), anywhere().Scale(random.Float64()-0.5))
			case 4:
				if at, ok := h.look()["Resume"]; ok {
					h.tap(at)
				}
			default:
				h.tap(anywhere())
			}
			h.look() // drawing must change nothing
		}
		if err := h.app.Close(); err != nil || o.clicks == [16]int{} {
			t.Fatalf("seed %d: the error is %v, and the clicks are %v", seed, err, o.clicks)
		}

		config.Record, config.Replay = nil, &recording
		again := new(longMenu)
		desktop := evenstep.Must(New(config, again))
		var err error
		for err == nil {
			err = desktop.Step(input.Sample{})
		}
		if !errors.Is(err, evenstep.ErrQuit) || desktop.Hash() != h.app.Hash() || again.clicks != o.clicks {
			t.Errorf("seed %d: the playback ended with %v and the clicks %v; want %v", seed, err, again.clicks, o.clicks)
		}
	}
}

func TestAPhoneAndADesktopShareAMenuInAMatch(t *testing.T) {
	b := &bout{t: t, network: evenstep.Must(netplay.NewNetwork(slowNetwork()))}
	var menus [2]*longMenu
	for player := range b.apps {
		config := phoneConfig()
		config.Players, config.Network = 2, b.seat(player)
		menus[player] = new(longMenu)
		b.apps[player] = evenstep.Must(newWindowApp(config, menus[player]))
	}
	b.play(time.Second)
	h := &handset{t: t, app: b.apps[1], wait: func(frames int) { b.play(time.Duration(frames) * matchFrame) }}
	h.turn(motion.V(375, 667))
	h.workLongMenu()
	b.play(time.Second)
	b.wantRunning()
	for _, o := range menus {
		expectWorked(t, o)
	}
}
