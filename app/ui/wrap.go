package ui

import (
	"cmp"
	"iter"
	"math"
	"strings"

	"github.com/evenstep/evenstep/motion"
)

// lines yields each line of a text, with its offset in bytes. A width above 0 wraps the text.
func (u *UI) lines(text string, size, width float64) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		m := &u.measurer
		m.use(u.Theme.fontFile())
		room := math.Inf(1)
		if width > 0 {
			room = width / size * float64(m.font.UnitsPerEm())
		}
		for start, more := 0, true; more; {
			var end, next int
			end, next, more = m.breakLine(text[start:], room)
			if !yield(start, strings.TrimRight(text[start:start+end], " \r")) {
				return
			}
			start += next
		}
	}
}

// breakLine returns where the first line ends, and where the next begins if there is more. Room is
// in the font's units. A line breaks after its last whole word, or inside a word that is too long.
func (m *measurer) breakLine(text string, room float64) (end, next int, more bool) {
	var width, wordStart, letterStart int // each start is 0 until there is a place to break
	hasWord := false
	for i, letter := range text {
		switch letter {
		case '\n':
			return i, i + 1, true
		case '\r':
			continue
		}
		width += m.advance(letter)
		if letter == ' ' {
			if hasWord { // an indent is no place to break
				wordStart = i + 1
			}
			continue
		}
		if hasWord && !isMark(letter) {
			letterStart = i
		}
		hasWord = true
		if at := cmp.Or(wordStart, letterStart); at > 0 && float64(width) > room {
			return at, at, true
		}
	}
	return len(text), len(text), false
}

// measureLines is measureText for the lines that [UI.lines] gives.
func (u *UI) measureLines(text string, size, width float64) motion.Vec {
	widest, count := 0.0, 0
	for _, line := range u.lines(text, size, width) {
		count++
		if width > 0 {
			widest = width
		} else {
			widest = max(widest, u.measureText(line, size).X)
		}
	}
	return motion.V(widest, float64(linePitch(size)*float64(count)))
}

// linePitch is the distance from one line to the next, in whole pixels.
func linePitch(size float64) float64 { return math.Round(lineSpacing * size) }
