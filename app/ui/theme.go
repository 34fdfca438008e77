package ui

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/evenstep/evenstep/app/internal/enlarge"
	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/motion"
)

// Theme is the font, sizes and colours of widgets. The zero Theme suits a screen of 640 by
// 480. For 320 by 180, use a pixel font and a TextSize of 8.
type Theme struct {
	// Font is the bytes of a TTF or OTF file; nil means Go Medium. It is not an asset,
	// since a layout must not change when a file arrives. With a Font, widgets are laid
	// out on whole pixels.
	Font []byte

	TextSize      float64 // in pixels; 0 means 18. Margins, knobs and bars scale with it.
	ControlHeight float64 // of a button or a slider; 0 means twice TextSize

	Text   color.RGBA // zero means nearly white
	Accent color.RGBA // of the focus, and of a bar's filled part; zero means green
	Face   color.RGBA // of a button, which is lighter with the focus; zero means slate blue
	Track  color.RGBA // of a bar's empty part; zero means nearly black
}

// Validate returns an error that names a bad size, or says why the font cannot be read.
func (t Theme) Validate() error {
	const maxSize = 1024
	_, err := sfnt.Parse(t.fontFile())
	if err != nil {
		err = fmt.Errorf("ui: the theme's Font is not a TTF or OTF file: %w", err)
	}
	return errors.Join(err,
		check.Range("ui: the theme's TextSize", t.TextSize, 0, maxSize),
		check.Range("ui: the theme's ControlHeight", t.ControlHeight, 0, maxSize))
}

const (
	defaultTextSize = enlarge.DefaultTextSize
	lineSpacing     = 1.3 // in text sizes
)

func (t *Theme) fontFile() []byte {
	if t.Font == nil {
		return gomedium.TTF
	}
	return t.Font
}

// scaled converts a length from the default theme's pixels to whole pixels of this one.
func (t *Theme) scaled(length float64) float64 {
	return max(math.Round(length*t.textSize()/defaultTextSize), 1)
}

func (t *Theme) textSize() float64      { return cmp.Or(t.TextSize, defaultTextSize) }
func (t *Theme) controlHeight() float64 { return cmp.Or(t.ControlHeight, t.scaled(36)) }
func (t *Theme) margin() float64        { return t.scaled(16) }
func (t *Theme) border() float64        { return t.scaled(2) }
func (t *Theme) knobRadius() float64    { return t.scaled(8) }
func (t *Theme) barWidth() float64      { return t.scaled(160) }

func (t *Theme) text() color.RGBA   { return cmp.Or(t.Text, color.RGBA{234, 238, 246, 255}) }
func (t *Theme) accent() color.RGBA { return cmp.Or(t.Accent, color.RGBA{78, 222, 170, 255}) }
func (t *Theme) face() color.RGBA   { return cmp.Or(t.Face, color.RGBA{44, 53, 76, 255}) }
func (t *Theme) track() color.RGBA  { return cmp.Or(t.Track, color.RGBA{14, 18, 28, 255}) }

// shade multiplies a colour's brightness.
func shade(c color.RGBA, factor float64) color.RGBA {
	channel := func(value uint8) uint8 { return uint8(min(math.Round(float64(value)*factor), float64(c.A))) }
	return color.RGBA{channel(c.R), channel(c.G), channel(c.B), c.A}
}

// measurer measures text. It uses the font's whole-number metrics, so a layout is the same
// on every machine and needs no GPU.
type measurer struct {
	file   []byte // that font was parsed from
	font   *sfnt.Font
	buffer sfnt.Buffer
}

// use parses a font, unless it is the current one. It takes the default for a bad file.
func (m *measurer) use(file []byte) {
	if m.font != nil && len(file) == len(m.file) && (len(file) == 0 || &file[0] == &m.file[0]) {
		return
	}
	parsed, err := sfnt.Parse(file)
	if err != nil {
		parsed, _ = sfnt.Parse(gomedium.TTF) // it is compiled in, and a test parses it
	}
	m.file = file
	m.font = parsed
}

// advance returns the width of a letter, in the font's units.
func (m *measurer) advance(letter rune) int {
	glyph, _ := m.font.GlyphIndex(&m.buffer, letter) // 0, the box, if it lacks the letter
	advance, _ := m.font.GlyphAdvance(&m.buffer, glyph, fixed.Int26_6(m.font.UnitsPerEm()), font.HintingNone)
	return int(advance)
}

func (m *measurer) measure(text string, size float64) motion.Vec {
	em, width, widest, lines := m.font.UnitsPerEm(), 0, 0, 1
	for _, letter := range text {
		if letter == '\n' {
			width, lines = 0, lines+1
			continue
		}
		width += m.advance(letter)
		widest = max(widest, width)
	}
	return motion.V(float64(widest)/float64(em), lineSpacing*float64(lines)).Scale(size)
}

func (u *UI) measureText(text string, size float64) motion.Vec {
	u.measurer.use(u.Theme.fontFile())
	return u.measurer.measure(text, size)
}

// textWidth is for text of the theme's size.
func (u *UI) textWidth(text string) float64 { return u.measureText(text, u.Theme.textSize()).X }
