// Package render draws worlds, rectangles and text with Ebitengine. It knows nothing of states.
package render

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/evenstep/evenstep/app/internal/assets"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// Config sets up a [Renderer].
type Config struct {
	Assets   *assets.Store
	Size     motion.Vec // of the screen
	PixelArt bool
	Theme    ui.Theme
	Warn     func(error)
}

// Renderer holds what drawing keeps from frame to frame.
type Renderer struct {
	Config
	builtInFont, themeFont      *text.GoTextFaceSource
	square, disc, blank, broken *ebiten.Image
	sprites                     []world.Sprite // of each open Scene, the innermost last
	tiles                       tileBatch
	shading                     shading
	warned                      bool // of a NaN
}

// New returns a renderer.
func New(config Config) *Renderer {
	const radius = 64
	r := &Renderer{
		Config: config, shading: shading{uniforms: map[string]any{}},
		square: ebiten.NewImage(1, 1), disc: ebiten.NewImage(2*radius, 2*radius),
		blank: ebiten.NewImage(1, 1), broken: ebiten.NewImage(32, 32),
	}
	r.square.Fill(color.White)
	vector.FillCircle(r.disc, radius, radius, radius-0.5, color.White, true)
	r.broken.Fill(color.RGBA{255, 0, 255, 255})
	vector.FillRect(r.broken, 16, 0, 16, 16, color.Black, false)
	vector.FillRect(r.broken, 0, 16, 16, 16, color.Black, false)

	r.builtInFont, _ = text.NewGoTextFaceSource(bytes.NewReader(gomedium.TTF)) // it is compiled in
	r.themeFont = r.builtInFont
	if config.Theme.Font == nil {
		return r
	}
	if font, err := text.NewGoTextFaceSource(bytes.NewReader(config.Theme.Font)); err != nil {
		config.Warn(fmt.Errorf("app: the theme's Font cannot be drawn: %w", err))
	} else {
		r.themeFont = font
	}
	return r
}

// Frame returns an image and one frame of it, or a stand-in for both.
func (r *Renderer) Frame(path string, cel int) (sheet, frame *ebiten.Image) {
	sheet, frame, failed := r.Assets.Frame(path, cel)
	if sheet == nil {
		return r.standIn(failed), r.standIn(failed)
	}
	return sheet, frame
}

func (r *Renderer) tileSource(tile *world.TileImage) (*ebiten.Image, image.Rectangle) {
	sheet, failed := r.Assets.Tileset(tile.Image, tile.Region, tile.ColorKey)
	if sheet == nil {
		return r.standIn(failed), r.standIn(failed).Bounds()
	}
	return sheet, tile.Region
}

func (r *Renderer) standIn(failed bool) *ebiten.Image {
	if failed {
		return r.broken
	}
	return r.blank
}

// Font returns an asset at a size, or the theme's font in its place.
func (r *Renderer) Font(path string, size float64) *text.GoTextFace {
	face := &text.GoTextFace{Source: r.themeFont, Size: size}
	if path != "" {
		face.Source = cmp.Or(r.Assets.Font(path), r.themeFont)
	}
	return face
}

// BuiltInFont is for the runtime's own tools, whose letters a game's font may lack.
func (r *Renderer) BuiltInFont(size float64) *text.GoTextFace {
	return &text.GoTextFace{Source: r.builtInFont, Size: size}
}

// Rect fills an area.
func (r *Renderer) Rect(screen *ebiten.Image, area motion.Rect, ink color.RGBA) {
	var op ebiten.DrawImageOptions
	op.GeoM.Scale(area.Size().X, area.Size().Y)
	op.GeoM.Translate(area.Min.X, area.Min.Y)
	op.ColorScale.ScaleWithColor(ink)
	screen.DrawImage(r.square, &op)
}

// Text draws lines that are centred on a point's Y, and each start on a whole pixel.
func Text(screen *ebiten.Image, face *text.GoTextFace, lines string, at motion.Vec, align ui.Align, ink color.RGBA) {
	metrics := face.Metrics()
	spacing := math.Round(1.3 * face.Size)
	baseline := at.Y + (metrics.HAscent-metrics.HDescent-spacing*float64(strings.Count(lines, "\n")))/2
	var op text.DrawOptions
	op.ColorScale.ScaleWithColor(ink)
	for line := range strings.SplitSeq(lines, "\n") {
		left := at.X - text.AdvanceAt(line, len(line), face)*float64(1+align)/2
		op.GeoM.Reset()
		op.GeoM.Translate(math.Floor(left+0.5), math.Floor(baseline+0.5)-math.Floor(metrics.HAscent))
		text.Draw(screen, line, face, &op)
		baseline += spacing
	}
}
