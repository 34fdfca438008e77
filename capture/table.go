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
	shortRow     []byte
	shortRowLine int

	previous    float64 // the last cumulative time
	firstNumber float64 // of the first frame, in a log with ticks
	unitsGiven  bool
	unitVotes   int // MangoHud's rows in µs, less those in ms

	pointsMayBeThousands bool // in the frame times, as they are in other columns

	evidence     map[*Stream]*rowEvidence
	clockSeconds float64 // the last time of day, counted on past midnight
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
	t := table{builder: b, layout: l, lines: lines, columns: make([]numbers, l.columns), previous: math.NaN()}
	t.evidence = map[*Stream]*rowEvidence{}
	t.chooseDecimalMarks(lines.head[skip:])
	for line, ok := lines.next(); ok; line, ok = lines.next() {
		if err := t.readRow(line); err != nil {
			return fmt.Errorf("line %d: %w", lines.number, err)
		}
	}
	if t.shortRow != nil {
		t.skip(tooFewCells, t.shortRowLine)
	}
	if err := lines.err(); err != nil || b.frames == 0 {
		return err
	}
	return t.finish()
}

func isCapFrameXComment(line []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(line, `" `), []byte("//")) && bytes.IndexByte(line, '=') > 0
}

const tooFewCells = "too few cells"

func (t *table) readRow(line []byte) error {
	if !hasText(line) {
		return nil
	}
	if whole := t.shortRow; whole != nil {
		t.shortRow, t.width = nil, 0
		if err := t.readRow(whole); err != nil {
			return err
		}
	}
	if err := t.split(line); err != nil {
		return err
	}
	if t.format == afterburnerFormat && !t.readAfterburnerRecord() {
		return nil
	}
	needed := max(t.time, t.wait, t.id, t.swapChain)
	if t.format == mangoHudFormat {
		needed = max(needed, t.fps)
	}
	if needed >= len(t.cells) {
		t.skip(tooFewCells, t.lines.number)
		return nil
	}
	if needed == len(t.cells)-1 && len(t.cells) < t.width {
		t.shortRow, t.shortRowLine = bytes.Join(t.cells, []byte{t.separator}), t.lines.number
		return nil
	}
	ms, err := t.frameTime()
	switch id := t.text(t.id); {
	case err != nil:
		return err
	case t.cumulative && t.frames == 0 && len(t.Skipped) == 0 && math.IsInf(ms, -1):
		return nil // the first time only starts the first frame
	case ms > float64(maxFrameTime.Milliseconds()) && !math.IsInf(ms, 1):
		t.skip("a frame time of over a day, as when a spreadsheet drops the decimal point", t.lines.number)
		return nil
	case math.IsNaN(ms) && t.format != afterburnerFormat && t.hasUnreadableTime():
		t.skip("a frame time that is neither a number nor a number with s, ms, µs or ns", t.lines.number)
		return nil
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
		shown, _ := t.milliseconds(t.displayed) // no figure of a report rests on it
		if dropped := t.text(t.dropped); string(dropped) == "1" || bytes.EqualFold(dropped, []byte("true")) {
			shown = 0
		}
		s.addDisplayed(shown)
	}
	t.addTicks(s)
	t.width = len(t.cells)
	t.gatherEvidence(s, ms)
	return t.add(s, ms)
}

// addTicks notes the ticks of the row's frame. Once a frame or its count is missing, no later
// tick has a known number, so the stream keeps none.
func (t *table) addTicks(s *Stream) {
	if t.ticks < 0 {
		return
	}
	frame, err := t.number(t.counter)
	if err != nil {
		frame = math.NaN()
	}
	ticks, _ := t.number(t.ticks)
	if t.frames == 0 {
		t.firstNumber = frame
	}
	isCount := ticks >= 0 && ticks <= math.MaxInt32 && ticks == math.Trunc(ticks)
	if isCount && frame == float64(len(s.Frames)) && len(s.Ticks) == len(s.Frames) {
		s.Ticks = append(s.Ticks, int(ticks))
	} else {
		s.Ticks = nil
	}
}

// split fills in the cells, and takes more lines while a quoted cell goes on.
func (t *table) split(line []byte) error {
	var open bool
	t.cells, open = splitCells(t.cells[:0], line, t.separator)
	if open {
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

func startsWithDigit(cell []byte) bool { return digitsAt(unquote(cell), 0) > 0 }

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
	return unquote(t.cells[column])
}

// number returns NaN for a column that the log lacks.
func (t *table) number(column int) (float64, error) {
	if column < 0 {
		return math.NaN(), nil
	}
	return t.columns[column].parse(t.text(column))
}

// milliseconds reads a cell that is in ms, unless it names another unit.
func (t *table) milliseconds(column int) (float64, error) {
	value, unit, err := t.columns[column].parseTime(t.text(column))
	return value * cmp.Or(unit, millisecond), err
}

// frameTime returns the row's frame time in ms, or NaN.
func (t *table) frameTime() (float64, error) {
	if t.format == afterburnerFormat {
		fps, err := t.number(t.time)
		return 1e3 / fps, err
	}
	cell := t.text(t.time)
	if t.format == listFormat && t.layout.columns == 1 {
		cell = listCell(t.cells[0])
	}
	value, unit, err := t.columns[t.time].parseTime(cell)
	t.unitsGiven = t.unitsGiven || unit != 0
	ms := value * cmp.Or(unit, t.unit, millisecond)
	switch {
	case t.wait >= 0:
		wait, waitErr := t.milliseconds(t.wait)
		return ms + wait, cmp.Or(err, waitErr)
	case t.format == mangoHudFormat && unit == 0:
		return t.mangoHudTime(value), err
	case t.cumulative && math.IsNaN(t.previous) && !math.IsNaN(ms):
		t.previous = ms
		return math.Inf(-1), err
	case t.cumulative:
		if whole := math.Round(1000 * ms); ms < t.previous && whole > t.previous && whole < t.previous+1000 {
			ms = whole // time cannot go back, so the mark in "1,003" was for thousands
		}
		since := ms - t.previous
		if since > 0 && !t.isTotal() {
			t.previous = ms
		}
		return since, err
	}
	return ms, err
}

// hasUnreadableTime reports whether the frame time's cell has digits, and yet is no time.
// In a list, such a line is more likely a title.
func (t *table) hasUnreadableTime() bool {
	cell := t.text(t.time)
	value, _, _ := t.columns[t.time].parseTime(cell)
	return t.layout.columns > 1 && math.IsNaN(value) && bytes.ContainsAny(cell, "0123456789")
}

// finish makes the checks that need the whole log.
func (t *table) finish() error {
	if t.format == listFormat {
		if err := t.checkList(t.order[0]); err != nil {
			return err
		}
	}
	if err := t.checkDecimalPoints(); err != nil {
		return err
	}
	if t.ticks >= 0 {
		t.order[0].Startup = startupFrames(t.order[0], t.firstNumber)
	}
	for _, s := range t.order {
		var err error
		s.Sampled, err = t.isSampled(s)
		if err != nil {
			return err
		}
	}
	return nil
}
