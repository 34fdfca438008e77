package page

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// Chart plots series against two axes.
type Chart struct {
	XLabel, YLabel string
	LogX           bool // X is a logarithm to base 10, and is labelled as the number
	FromZero       bool // the Y axis includes 0
	Series         []Series
}

// Series is a line, or a set of marks. A point that is not finite breaks the line.
type Series struct {
	Name   string
	Points []Point // in order of X
	Marks  bool
}

// Point is a place in the chart's own units.
type Point struct{ X, Y float64 }

func (p Point) finite() bool { return math.Abs(p.X) < 1e300 && math.Abs(p.Y) < 1e300 }

// WriteSVG writes the chart as a picture of its own.
func (c Chart) WriteSVG(w io.Writer) error { return render(w, "chart", c.Layout()) }

// The plot's place in the picture.
const (
	width, left, right = 960, 64, 940
	top, bottom        = 28, 268
)

// Drawing is a chart in pixels, as the template reads it.
type Drawing struct {
	Chart
	Width, Height int
	Grid          string
	Labels        []label
	Lines         []line
}

type label struct {
	X, Y         int
	Anchor, Text string
}

type line struct {
	Name, Path, Color, Dash string
	Width                   float64
}

// Layout places the chart's parts.
func (c Chart) Layout() Drawing {
	x, y := axis{lo: math.Inf(1), hi: math.Inf(-1), from: left, to: right}, axis{lo: math.Inf(1), hi: math.Inf(-1), from: bottom, to: top}
	for _, s := range c.Series {
		for _, p := range s.Points {
			if p.finite() {
				x.include(p.X)
				y.include(p.Y)
			}
		}
	}
	if c.FromZero {
		y.include(0)
	}
	d := Drawing{Chart: c, Width: width}
	d.drawAxes(&x, &y)
	legend := Point{left, bottom + 56}
	for i, s := range c.Series {
		colors := [...]string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#1c2333"}
		l := line{Name: s.Name, Color: colors[i%len(colors)], Dash: "none", Width: 1.5, Path: s.path(x, y)}
		if i/len(colors)%2 == 1 {
			l.Dash = "5 4"
		}
		room := 44 + 7*float64(len([]rune(s.Name)))
		if legend.X+room > width && legend.X > left {
			legend = Point{left, legend.Y + 18}
		}
		if s.Marks {
			l.Width, l.Path = 6, l.Path+fmt.Sprintf("M%.0f %.0fh0", legend.X+12, legend.Y-4)
		} else {
			l.Path += fmt.Sprintf("M%.0f %.0fh20", legend.X, legend.Y-4)
		}
		d.Lines, d.Labels = append(d.Lines, l), append(d.Labels, label{int(legend.X) + 26, int(legend.Y), "start", s.Name})
		legend.X += room
	}
	d.Height = int(legend.Y) + 10
	return d
}

func (d *Drawing) drawAxes(x, y *axis) {
	for _, v := range y.ticks(5, true, 0) {
		d.Grid += fmt.Sprintf("M%d %.1fH%d", left, y.pixel(v), right)
		d.Labels = append(d.Labels, label{left - 8, int(y.pixel(v)) + 4, "end", strconv.FormatFloat(v, 'g', 6, 64)})
	}
	smallest := 0.0
	if d.LogX {
		smallest = 1
	}
	for _, v := range x.ticks(10, d.LogX, smallest) {
		at := x.pixel(v)
		if d.LogX {
			v = math.Pow(10, v)
		}
		d.Grid += fmt.Sprintf("M%.1f %dV%d", at, top, bottom)
		d.Labels = append(d.Labels, label{int(at), bottom + 16, "middle", strconv.FormatFloat(v, 'g', 6, 64)})
	}
	d.Labels = append(d.Labels, label{(left + right) / 2, bottom + 34, "middle", d.XLabel})
}

// path keeps the lowest and the highest point of each column of pixels, so a long
// series stays small and loses no spike.
func (s Series) path(x, y axis) string {
	var b strings.Builder
	command := "M"
	for rest := s.Points; len(rest) > 0; {
		if !rest[0].finite() {
			command, rest = "M", rest[1:]
			continue
		}
		lowest, highest, n := 0, 0, 1
		for ; n < len(rest) && rest[n].finite() && int(x.pixel(rest[n].X)) == int(x.pixel(rest[0].X)); n++ {
			if rest[n].Y < rest[lowest].Y {
				lowest = n
			} else if rest[n].Y > rest[highest].Y {
				highest = n
			}
		}
		for _, i := range []int{min(lowest, highest), max(lowest, highest)}[:min(n, 2)] {
			fmt.Fprintf(&b, "%s%.1f %.1f", command, x.pixel(rest[i].X), y.pixel(rest[i].Y))
			if s.Marks {
				b.WriteString("h0")
			} else {
				command = "L"
			}
		}
		rest = rest[n:]
	}
	return b.String()
}

// axis maps the values from lo to hi onto the pixels from from to to.
type axis struct{ lo, hi, from, to float64 }

func (a *axis) include(v float64) { a.lo, a.hi = min(a.lo, v), max(a.hi, v) }

func (a axis) pixel(v float64) float64 { return a.from + (v-a.lo)/(a.hi-a.lo)*(a.to-a.from) }

// ticks returns about count round values. With widen, the axis grows to end on two.
func (a *axis) ticks(count float64, widen bool, smallestStep float64) (values []float64) {
	if a.lo > a.hi {
		a.lo, a.hi = 0, 1
	}
	if size := max(math.Abs(a.hi), 1e-9); a.hi-a.lo < 1e-9*size {
		a.lo, a.hi = a.lo-size/2, a.hi+size/2
	}
	rough := max((a.hi-a.lo)/count, smallestStep)
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, times := range []float64{2, 2.5, 2} {
		if step < rough {
			step *= times
		}
	}
	first, last := math.Ceil(a.lo/step), math.Floor(a.hi/step)
	if widen {
		first, last = math.Floor(a.lo/step), math.Ceil(a.hi/step)
		a.lo, a.hi = first*step, last*step
	}
	for i := first; i <= last; i++ {
		values = append(values, i*step+0) // adding 0 turns -0 into 0
	}
	return values
}
