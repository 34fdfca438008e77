package ebitenloop

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/profile"
)

// Overlay shows a graph of frame times with the budget line, the rates of frames and
// ticks, and the costliest scopes. Put it in [Config], or use [Overlay.Wrap] on a game
// that does not run on a [Loop]. It is drawn at the window's own resolution.
type Overlay struct {
	_ walk.IsHandle

	Key   input.Control // the key that shows and hides it; 0 means F3
	Shown bool

	// Budget is the frame time at which the line is drawn. Zero means that of the
	// loop's cap, or of 60 FPS.
	Budget time.Duration

	// NoBlend has tagged fields drawn as the last tick left them, to compare. While the
	// overlay is shown F4 switches it, or F5 if Key is F4. A program with no tags has no such key.
	NoBlend bool

	// Collision, if not nil, says whether the game draws its collision shapes. While the overlay
	// is shown F2 switches it, or F1 if Key is F2. Package app sets it, and does the drawing.
	Collision *bool

	// Note is up to two lines of 37 letters, in the place of the last scopes. Package app sets it in a match.
	Note string
}

// Wrap returns a game for ebiten.RunGame that has the overlay, and whose Update and
// Draw are timed by a profiler. If that is nil, it makes its own.
func (o *Overlay) Wrap(game ebiten.Game, profiler *profile.Profiler) ebiten.Game {
	if profiler == nil {
		profiler = profile.New(nil)
	}
	return o.over(&timed{wrapped: wrapped{game}, profiler: profiler, source: evenstep.SystemSource()}, profiler, func() float64 { return 0 }, false)
}

func (o *Overlay) over(game ebiten.Game, profiler *profile.Profiler, fps func() float64, blends bool) ebiten.Game {
	return &overlaid{wrapped: wrapped{game}, Overlay: o, panel: newPanel(profiler), fps: fps, keys: keyTable(), blends: blends}
}

// overlaid is a game with the overlay on top.
type overlaid struct {
	wrapped
	*Overlay
	panel *panel
	image *ebiten.Image
	fps   func() float64 // the cap
	keys  []key

	blends       bool    // the game is on a Loop, and has tags to blend
	outsideWidth float64 // of the window, in device-independent pixels
}

func (o *overlaid) LayoutF(outsideWidth, outsideHeight float64) (width, height float64) {
	o.outsideWidth = max(outsideWidth, 1)
	return o.wrapped.LayoutF(outsideWidth, outsideHeight)
}

func (o *overlaid) blendKey() ebiten.Key {
	if o.Key == input.KeyF4 {
		return ebiten.KeyF5
	}
	return ebiten.KeyF4
}

func (o *overlaid) collisionKey() ebiten.Key {
	if o.Key == input.KeyF2 {
		return ebiten.KeyF1
	}
	return ebiten.KeyF2
}

func (o *overlaid) Update() error {
	toggle := cmp.Or(o.Key, input.KeyF3)
	i := slices.IndexFunc(o.keys, func(k key) bool { return k.control == toggle })
	if i < 0 {
		return fmt.Errorf("ebitenloop: the overlay's Key is %v; want a key of the keyboard", o.Key)
	}
	if inpututil.IsKeyJustPressed(o.keys[i].key) {
		o.Shown = !o.Shown
	}
	if o.Shown && o.blends && inpututil.IsKeyJustPressed(o.blendKey()) {
		o.NoBlend = !o.NoBlend
	}
	if o.Shown && o.Collision != nil && inpututil.IsKeyJustPressed(o.collisionKey()) {
		*o.Collision = !*o.Collision
	}
	return o.Game.Update()
}

func (o *overlaid) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	o.wrapped.DrawFinalScreen(screen, offscreen, geoM)
	if !o.Shown {
		return
	}
	if o.image == nil {
		o.image = ebiten.NewImage(panelWidth, panelHeight)
	}
	o.panel.paint(cmp.Or(max(o.Budget, 0), time.Duration(float64(time.Second)/cmp.Or(o.fps(), 60))))
	o.panel.paintNote(o.Note)
	if o.blends {
		o.panel.paintSwitch(0, o.blendKey().String()+": blending", !o.NoBlend)
	}
	if o.Collision != nil {
		o.panel.paintSwitch(1, o.collisionKey().String()+": collision", *o.Collision)
	}
	o.image.WritePixels(o.panel.Pix)
	var op ebiten.DrawImageOptions
	scale := panelScale(screen.Bounds().Size(), float64(screen.Bounds().Dx())/o.outsideWidth)
	if scale < 1 {
		op.Filter = ebiten.FilterLinear
	}
	op.GeoM.Translate(margin, margin)
	op.GeoM.Scale(scale, scale)
	screen.DrawImage(o.image, &op)
}

// panelScale returns a whole scale that suits a window and its monitor, or a fraction if the
// window is too small for the panel.
func panelScale(window image.Point, density float64) float64 {
	const heightPerScale = 640
	width, height := float64(window.X), float64(window.Y)
	fits := min(width/(panelWidth+2*margin), height/(panelHeight+2*margin))
	if fits < 1 {
		return fits
	}
	return math.Floor(min(max(height/heightPerScale, math.Round(density), 1), fits))
}

// timed is a game that is profiled on Ebitengine's own loop.
type timed struct {
	wrapped
	profiler *profile.Profiler
	source   evenstep.Source
	frame    evenstep.Frame
	last     time.Duration
}

func (t *timed) Update() error {
	defer t.profiler.Scope("tick").End()
	t.frame.Ticks++
	return t.Game.Update()
}

func (t *timed) Draw(screen *ebiten.Image) {
	scope := t.profiler.Scope("draw")
	t.Game.Draw(screen)
	scope.End()
	now := t.source.Now()
	if t.frame.Index > 0 {
		t.profiler.EndFrame(t.frame, now-t.last)
	}
	t.frame = evenstep.Frame{Index: t.frame.Index + 1}
	t.last = now
}
