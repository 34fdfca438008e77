package report

import (
	"io"
	"slices"
	"time"

	"github.com/evenstep/evenstep/internal/page"
)

// WriteHTML writes one page: the files side by side, and then each over time.
func WriteHTML(w io.Writer, files []File) error {
	overview := page.Section{Heading: "Overview", Text: []string{legend}, Table: [][]string{append([]string{"file"}, heading()[1:]...)}}
	tails := page.Chart{XLabel: "one frame in this many is slower", YLabel: "frame time, ms", LogX: true, FromZero: true}
	shares := page.Chart{XLabel: "frame time in ms, up to the slowest p99", YLabel: "share of frames, %", FromZero: true}
	var widest float64
	for _, f := range files {
		widest = max(widest, 1.1*f.Streams[0].P99)
	}
	var sections []page.Section
	for _, f := range files {
		s := f.Streams[0]
		overview.Table = append(overview.Table, append([]string{f.File}, s.row()[1:]...))
		tails.Series = append(tails.Series, page.Tail(f.File, s.frames, time.Millisecond))
		shares.Series = append(shares.Series, s.distribution(f.File, widest))
		section := page.Section{Heading: f.File, Badge: f.Format, Text: f.notes(), Table: [][]string{heading()}, Charts: []page.Chart{s.overTime()}}
		for _, s := range f.Streams {
			section.Table = append(section.Table, s.row())
		}
		sections = append(sections, section)
	}
	overview.Charts = []page.Chart{shares, tails}
	return page.Page{Title: "Frame times", Sections: slices.Insert(sections, 0, overview)}.Write(w)
}

func (s Stream) overTime() page.Chart {
	line, marks := page.Series{Name: s.name()}, page.Series{Name: "stutter", Marks: true}
	// A point for each run of frames, at its quickest and at its slowest.
	run, seconds, next := len(s.frames)/4000+1, 0.0, 0
	for i, d := range s.frames {
		p := page.Point{X: seconds, Y: ms(d)}
		if i%run == 0 {
			line.Points = append(line.Points, p, p)
		}
		low, high := &line.Points[len(line.Points)-2], &line.Points[len(line.Points)-1]
		low.Y, high.Y = min(low.Y, p.Y), max(high.Y, p.Y)
		if next < len(s.stutters) && s.stutters[next] == i {
			marks.Points, next = append(marks.Points, p), next+1
		}
		seconds += d.Seconds()
	}
	chart := page.Chart{XLabel: "seconds", YLabel: "frame time, ms", FromZero: true, Series: []page.Series{line, marks}}
	if s.Sampled {
		chart.XLabel = "seconds of the sampled frames alone"
	}
	return chart
}

func (s Stream) distribution(name string, widest float64) page.Series {
	const bins = 160
	series := page.Series{Name: name, Points: make([]page.Point, bins)}
	for i := range series.Points {
		series.Points[i].X = (float64(i) + 0.5) * widest / bins
	}
	for _, d := range s.frames {
		if bin := ms(d) / widest * bins; bin < bins {
			series.Points[int(bin)].Y += 100 / float64(len(s.frames))
		}
	}
	return series
}
