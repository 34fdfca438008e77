package capture

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// splitCells appends the cells of a line, without their padding and outer quotes.
// It reports whether a quote is still open at the end. Unlike encoding/csv it copies
// nothing, which is what lets a million rows be read in a second.
func splitCells(cells [][]byte, line []byte, separator byte) (_ [][]byte, open bool) {
	if bytes.IndexByte(line, '"') < 0 {
		for i := bytes.IndexByte(line, separator); i >= 0; i = bytes.IndexByte(line, separator) {
			cells, line = append(cells, line[:i]), line[i+1:]
		}
		return append(cells, line), false
	}
	start := 0
	for i := 0; i <= len(line); i++ {
		if i == len(line) || line[i] == separator {
			cells, start = append(cells, line[start:i]), i+1
		} else if line[i] == '"' && len(bytes.TrimLeft(line[start:i], ` ="`)) == 0 {
			if i = closingQuote(line, i); i < 0 {
				return append(cells, line[start:]), true
			}
		}
	}
	return cells, false
}

func closingQuote(line []byte, opening int) int {
	for i := opening + 1; i < len(line); i++ {
		if line[i] == '"' {
			if i+1 == len(line) || line[i+1] != '"' {
				return i
			}
			i++
		}
	}
	return -1
}

// bare returns a cell's text, without padding or quotes.
func bare(cell []byte) []byte {
	if cell = bytes.TrimSpace(cell); len(cell) > 0 && cell[len(cell)-1] == 0 {
		cell = bytes.TrimRight(cell, "\x00")
	}
	if n := len(cell); n > 1 && cell[n-1] == '"' && (cell[0] == '"' || n > 2 && string(cell[:2]) == `="`) {
		cell = bytes.TrimSpace(cell[bytes.IndexByte(cell, '"')+1 : n-1])
		if bytes.IndexByte(cell, '"') >= 0 {
			cell = bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`))
		}
	}
	return cell
}

// numbers reads a column of numbers, written in any one locale's way.
type numbers struct {
	decimal byte // the mark that the column has shown, or 0
	buffer  []byte
}

// parse returns NaN for what is not a number. It fails on a number whose marks
// contradict the column's.
func (n *numbers) parse(cell []byte) (float64, error) {
	cell = bytes.TrimPrefix(cell, []byte("'")) // a spreadsheet's sign for text
	if len(cell) == 0 || len(cell) > 64 || cell[0] > '9' {
		return math.NaN(), nil
	}
	decimal, err := n.decimalIn(cell)
	if err != nil {
		return 0, err
	}
	if decimal >= 0 && cell[decimal] == '.' {
		// Trailing zeros, of which PresentMon writes ten, make ParseFloat slow.
		if value, err := strconv.ParseFloat(string(bytes.TrimRight(cell, "0")), 64); err == nil && !bytes.ContainsAny(cell, "eE_") {
			return value, nil
		}
	}
	n.buffer = n.buffer[:0]
	for i, r := range string(cell) {
		switch {
		case i == decimal:
			n.buffer = append(n.buffer, '.')
		case r == '.' || r == ',' || r == ' ' || r == '\'' || r == '\u00a0' || r == '\u202f' || r == '’':
			if digitsAt(cell, i+len(string(r))) != 3 || decimal >= 0 && i > decimal {
				return math.NaN(), nil // such as a date
			}
		default:
			n.buffer = append(n.buffer, byte(min(r, '~')))
		}
	}
	value, err := strconv.ParseFloat(string(n.buffer), 64)
	if err != nil {
		return math.NaN(), nil //nolint:nilerr // The row is skipped, and counted.
	}
	return value, nil
}

// decimalIn returns the index of a number's decimal mark, or -1.
func (n *numbers) decimalIn(cell []byte) (int, error) {
	last := max(bytes.LastIndexByte(cell, '.'), bytes.LastIndexByte(cell, ','))
	if last < 0 || bytes.IndexByte(cell, cell[last]) != last {
		return -1, nil // a mark that repeats is for thousands
	}
	switch {
	case n.decimal == 0:
		n.decimal = cell[last]
	case n.decimal != cell[last] && digitsAt(cell, last+1) == 3 && cell[0] != '0':
		// A four-digit frame time is rare, and a stray mark is not: do not guess.
		if bytes.IndexByte(cell, n.decimal) < 0 {
			return 0, fmt.Errorf("%q could be a decimal or thousands, as the rows above use %q for decimals; save the file without thousands separators", cell, n.decimal)
		}
	}
	return last, nil
}

func digitsAt(cell []byte, i int) int {
	return len(cell[i:]) - len(bytes.TrimLeft(cell[i:], "0123456789"))
}
