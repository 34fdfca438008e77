package capture

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// layout says where a format keeps things. A column that it lacks is -1.
type layout struct {
	format    string
	separator byte
	columns   int

	time, wait, displayed  int // the frame time is time + wait
	process, id, swapChain int
	dropped, fps           int

	unit       float64 // of time, in ms; 0 if the file does not say
	cumulative bool

	counter    int // the frame's number
	ticks      int // that the frame ran
	recordType int // Afterburner's code for what a row holds

	timestamp      int
	timestampUnits []float64 // that it may be in, in ms
}

const (
	listFormat        = "list"
	mangoHudFormat    = "MangoHud"
	afterburnerFormat = "MSI Afterburner"
	evenstepFormat    = "Evenstep"
)

func listLayout(separator byte) layout {
	return layout{
		format: listFormat, separator: separator, columns: 1,
		wait: -1, displayed: -1, process: -1, id: -1, swapChain: -1, dropped: -1, fps: -1, counter: -1, ticks: -1, recordType: -1, timestamp: -1,
	}
}

// names are a header's cells, in lower case, with only their letters and digits.
type names []string

func namesIn(line []byte, separator byte) (all names) {
	const longestHeader = 1 << 16
	cells, _ := splitCells(nil, line[:min(len(line), longestHeader)], separator)
	seconds := strings.NewReplacer(" (s)", "seconds", " (S)", "seconds", "[s]", "seconds") // not a plural
	for _, cell := range cells {
		all = append(all, strings.Map(func(r rune) rune {
			switch {
			case r == 'µ' || r == 'μ':
				return 'u'
			case unicode.IsLetter(r) || unicode.IsDigit(r):
				return unicode.ToLower(r)
			}
			return -1
		}, seconds.Replace(string(cell))))
	}
	return all
}

// find returns the column of the first name that there is.
func (n names) find(wanted ...string) int {
	for _, name := range wanted {
		if i := slices.Index(n, name); i >= 0 {
			return i
		}
	}
	return -1
}

func (n names) has(wanted ...string) bool { return n.find(wanted...) >= 0 }

// layoutOf reads a line as a header.
func layoutOf(line []byte, separator byte) (l layout, ok bool) {
	n := namesIn(line, separator)
	l = listLayout(separator)
	l.columns, l.unit = len(n), 1
	l.counter = n.find("frame", "framenumber", "frameindex", "framecount")
	l.fps = n.find("fps", "framerate", "frameratefps")
	l.timestamp, l.timestampUnits = timestampColumn(n)
	l.process, l.id, l.swapChain, l.dropped = n.find("application"), n.find("processid"), n.find("swapchainaddress"), n.find("dropped")
	switch {
	case n.has("02", "2") && n.has("framerate") && bytes.ContainsRune(line, ':'):
		l.format, l.time, l.recordType = afterburnerFormat, n.find("framerate"), n.find("02", "2")
	case n.has("msbetweenpresents"):
		l.format, l.time, l.displayed = presentMonKind(n), n.find("msbetweenpresents"), n.find("msbetweendisplaychange")
	case n.has("frametime") && (l.id >= 0 || n.has("displayedtime", "cpubusy")):
		l.format, l.time, l.displayed = "PresentMon 2.x", n.find("frametime"), n.find("displayedtime")
	case n.has("cpubusy") && n.has("cpuwait"):
		l.format, l.time, l.wait, l.displayed = "PresentMon 2.x", n.find("cpubusy"), n.find("cpuwait"), n.find("displayedtime")
	case n.has("frametime") && n.has("fps"):
		l.format, l.time = mangoHudFormat, n.find("frametime")
	case n.has("framems"):
		l.format, l.time = evenstepFormat, n.find("framems")
		l.ticks = n.find("ticks")
	case n.has("frame") && n.has("timems"):
		l.format, l.time, l.cumulative = "FRAPS", n.find("timems"), true
	default:
		l.time, l.unit = listColumn(n)
	}
	return l, l.time >= 0
}

func presentMonKind(n names) string {
	switch {
	case n.has("motherboard"):
		return "OCAT"
	case n.has("resolution") && n.has("gpu"):
		return "FrameView"
	case n.has("presentruntime", "msbetweenappstart"):
		return "PresentMon 2.x"
	}
	return "PresentMon 1.x"
}

// listColumn finds a column such as "frame time (µs)", and its unit.
func listColumn(n names) (column int, unit float64) {
	units := map[string]float64{"": 0, "ms": 1, "milliseconds": 1, "s": 1e3, "seconds": 1e3, "us": 1e-3, "ns": 1e-6}
	for i, name := range n {
		for _, stem := range []string{"frametimes", "frametime", "deltatime", "delta", "dt", ""} {
			suffix, isStem := strings.CutPrefix(name, stem)
			if unit, isUnit := units[suffix]; isStem && isUnit && (stem != "" || len(n) == 1 && suffix != "") {
				return i, unit
			}
		}
	}
	return -1, 0
}

// findHeader returns the layout of a file, and how many lines come before its rows.
func findHeader(head [][]byte) (l layout, lineCount int, err error) {
	// A title can look like the header of a list, so a tool's own header comes first.
	list, listAt := layout{}, 0
	for i, line := range head {
		for _, separator := range []byte(",;\t|") {
			switch l, ok := layoutOf(line, separator); {
			case ok && l.format != listFormat:
				return singleColumn(l, line), i + 1, nil
			case ok && (listAt == 0 || listAt == i+1 && l.columns > list.columns):
				list, listAt = l, i+1
			}
		}
	}
	if slices.ContainsFunc(head, isAfterburnerTitle) {
		return layout{}, 0, errors.New("it is an MSI Afterburner log with no Framerate column; tick Framerate under Settings, Monitoring, and record again")
	}
	if err := nonLogError(head); err != nil && listAt == 0 {
		return layout{}, 0, err
	}
	if list.columns > 1 {
		return list, listAt, nil
	}
	// With one column, a comma is a decimal mark.
	l = listLayout('\n')
	l.unit = list.unit
	for _, line := range head[listAt:min(len(head), listAt+20)] {
		if value, _, _ := new(numbers).parseTime(listCell(line)); !math.IsNaN(value) {
			return l, listAt, nil // a title cannot be told from a bad row, so it is counted as one
		}
	}
	first := strings.TrimSpace(string(head[slices.IndexFunc(head, hasText)]))
	return layout{}, 0, fmt.Errorf("the format is unknown: it begins %.60q; %s", first, expected)
}

// singleColumn removes the separator of a one-column header, which every separator fits.
func singleColumn(l layout, line []byte) layout {
	if l.columns == 1 && !bytes.ContainsAny(line, ",;\t|") {
		l.separator = '\n'
	}
	return l
}

func hasText(line []byte) bool { return len(bytes.TrimLeft(line, " \t,;\"|")) > 0 }

// nonLogError names the files that people send in place of a log.
func nonLogError(head [][]byte) error {
	if !slices.ContainsFunc(head, hasText) {
		return errors.New("the file is empty; " + expected)
	}
	for _, line := range head[:min(len(head), 20)] {
		for _, separator := range []byte(",;\t") {
			switch n := namesIn(line, separator); {
			case n.has("averagefps") && n.has("1minfps", "97percentilefps"):
				return errors.New("it is a MangoHud summary, which holds no frames; want the log beside it, without _summary in its name")
			case n.has("avgfps", "averagefps", "1lowfps") || n.has("frames") && n.has("avg"):
				return errors.New("it is a summary, as FrameView, OCAT and FRAPS write, and holds no frames; want the log with a row for each frame")
			case n.has("fps", "framerate", "frameratefps") && !bytes.ContainsAny(line, "0123456789"): // with a number, it is a title
				return errors.New("it holds frames a second, not frame times; want the log with a row for each frame")
			}
		}
	}
	return nil
}
