package capture

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// table reads the rows of a log in text.
type table struct {
	*builder
	layout
	lines *lines

	cells   [][]byte
	joined  []byte // a row of several lines
	columns []numbers
	width   int // of the last row that was a frame

	// A short row is whole if another follows, and otherwise may have been cut.
	doubtful     []byte
	doubtfulLine int

	previous     float64 // the last cumulative time
	microseconds int     // MangoHud's rows in µs, less those in ms
	from, to     float64 // MangoHud's elapsed ns
	unitsGiven   bool
}

func (b *builder) readTable(lines *lines) error {
	l, skip, err := findHeader(lines.head)
	if err != nil {
		return cmp.Or(lines.err(), err)
	}
	b.Format, lines.number = l.format, skip
	if slices.ContainsFunc(lines.head[:skip], isCapFrameXComment) && l.id >= 0 {
		b.Format = "CapFrameX CSV"
	}
	t := table{builder: b, layout: l, lines: lines, columns: make([]numbers, l.columns), previous: math.NaN(), from: math.NaN()}
	for line, ok := lines.next(); ok; line, ok = lines.next() {
		if err := t.readRow(line); err != nil {
			return fmt.Errorf("line %d: %w", lines.number, err)
		}
	}
	if t.doubtful != nil {
		t.skip(tooFewCells, t.doubtfulLine)
	}
	if err := lines.err(); err != nil || b.frames == 0 {
		return err
	}
	return t.finish(b.order[0])
}

func isCapFrameXComment(line []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(line, `" `), []byte("//")) && bytes.IndexByte(line, '=') > 0
}

const tooFewCells = "too few cells"

func (t *table) readRow(line []byte) error {
	if !hasText(line) {
		return nil
	}
	if whole := t.doubtful; whole != nil {
		t.doubtful, t.width = nil, 0
		if err := t.readRow(whole); err != nil {
			return err
		}
	}
	if err := t.split(line); err != nil {
		return err
	}
	if needed := max(t.time, t.wait, t.id, t.swapChain, t.fps); needed >= len(t.cells) {
		t.skip(tooFewCells, t.lines.number)
		return nil
	} else if needed == len(t.cells)-1 && len(t.cells) < t.width {
		t.doubtful, t.doubtfulLine = bytes.Join(t.cells, []byte{t.separator}), t.lines.number
		return nil
	}
	ms, err := t.frameTime()
	switch id := t.text(t.id); {
	case err != nil:
		return err
	case t.cumulative && t.frames == 0 && len(t.Skipped) == 0 && math.IsInf(ms, -1):
		return nil // the first time only starts the first frame
	case !isFrameTime(ms):
		t.skip(noFrameTime, t.lines.number)
		return nil
	case t.id >= 0 && digitsAt(bytes.TrimLeft(id, "'"), 0) == 0:
		t.skip("no process ID", t.lines.number)
		return nil
	case t.id < 0 && t.isTotal():
		t.skip("a total in place of a frame", t.lines.number)
		return nil
	}
	s, err := t.stream(t.text(t.process), t.text(t.id), t.text(t.swapChain))
	if err != nil {
		return err
	}
	if t.displayed >= 0 {
		shown, _ := t.number(t.displayed) // no figure of a report rests on it
		if dropped := t.text(t.dropped); string(dropped) == "1" || bytes.EqualFold(dropped, []byte("true")) {
			shown = 0
		}
		s.addDisplayed(shown)
	}
	t.width = len(t.cells)
	return t.add(s, ms)
}

// split fills in the cells, and takes more lines while a quoted cell goes on.
func (t *table) split(line []byte) error {
	var open bool
	if t.cells, open = splitCells(t.cells[:0], line, t.separator); open {
		first := t.lines.number
		t.joined = append(t.joined[:0], line...)
		for open {
			more, ok := t.lines.next()
			if !ok && t.lines.number == first+1 {
				t.cells = append(t.cells[:len(t.cells)-1], nil) // the file was cut inside it
				break
			} else if !ok || t.lines.number > first+100 {
				t.lines.number = first
				return errors.New("a quote is opened and never closed")
			}
			t.joined = append(append(t.joined, ' '), more...)
			t.cells, open = splitCells(t.cells[:0], t.joined, t.separator)
		}
	}
	if extra := t.cells[min(t.layout.columns, len(t.cells)):]; t.separator == ',' && slices.ContainsFunc(extra, startsWithDigit) &&
		!slices.ContainsFunc(t.cells, isDecimal) {
		return errors.New("there are more cells than the header has, as when commas separate both cells and decimals; save the file with semicolons, or with decimal points")
	}
	return nil
}

func startsWithDigit(cell []byte) bool { return digitsAt(bare(cell), 0) > 0 }

func isDecimal(cell []byte) bool { return startsWithDigit(cell) && bytes.ContainsAny(cell, ".,") }

// isTotal recognises a spreadsheet's row of sums or averages.
func (t *table) isTotal() bool {
	first := t.text(0)
	return t.counter >= 0 && !startsWithDigit(t.text(t.counter)) || len(first) > 0 && first[0] > '9' && slices.ContainsFunc([]string{"total", "sum", "average", "mean", "avg"}, func(word string) bool {
		return len(first) >= len(word) && bytes.EqualFold(first[:len(word)], []byte(word))
	})
}

func (t *table) text(column int) []byte {
	if column < 0 || column >= len(t.cells) {
		return nil
	}
	return bare(t.cells[column])
}

func (t *table) number(column int) (float64, error) { return t.columns[column].parse(t.text(column)) }

// frameTime returns the row's frame time in ms, or NaN.
func (t *table) frameTime() (float64, error) {
	if t.format == listFormat && t.layout.columns == 1 {
		value, unit, _ := listValue(&t.columns[0], t.cells[0])
		t.unitsGiven = t.unitsGiven || unit != 0
		return value * cmp.Or(unit, t.unit, 1), nil
	}
	value, err := t.number(t.time)
	switch {
	case t.wait >= 0:
		wait, waitErr := t.number(t.wait)
		return value + wait, cmp.Or(err, waitErr)
	case t.fps >= 0:
		return t.mangoHudTime(value), err
	case t.cumulative && math.IsNaN(t.previous) && !math.IsNaN(value):
		t.previous = value
		return math.Inf(-1), err
	case t.cumulative:
		if whole := math.Round(1000 * value); value < t.previous && whole > t.previous && whole < t.previous+1000 {
			value = whole // time cannot go back, so the mark in "1,003" was for thousands
		}
		since := value - t.previous
		if since > 0 && !t.isTotal() {
			t.previous = value
		}
		return since, err
	}
	return value * cmp.Or(t.unit, 1), err
}

// finish makes the checks that need the whole of a one-stream log.
func (t *table) finish(s *Stream) error {
	if t.format == listFormat {
		return t.checkList(s)
	}
	s.Sampled = t.fps >= 0 && t.isSampled(s)
	return nil
}
