package report

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/evenstep/evenstep/internal/plain"
)

const legend = "Times are in ms. A low is the FPS of the slowest 1% or 0.1% of frames, as in FrameView; PresentMon and MangoHud call 1000/p99 the 1% low."

func heading() []string {
	return []string{"process", "frames", "FPS", "mean", "median", "p99", "max", "1% low", "0.1% low", "1000/p99", "stutters"}
}

func (s Stream) row() []string {
	return append([]string{s.name()}, strings.Fields(fmt.Sprintf("%d %.1f %.2f %.2f %.2f %.2f %.1f %.1f %.1f %d",
		s.Frames, s.FPS, s.Mean, s.Median, s.P99, s.Max, s.Low1, s.Low01, s.P99FPS, s.Stutters))...)
}

// Text lays the files out for a terminal. The words are about each one's first stream.
func Text(files []File) string {
	var b strings.Builder
	for _, f := range files {
		fmt.Fprintf(&b, "%s (%s)\n", plain.Text(f.File), f.Format)
		table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', tabwriter.AlignRight)
		fmt.Fprintln(table, strings.Join(heading(), "\t")+"\t")
		for _, s := range f.Streams {
			row := s.row()
			row[0] = plain.Text(row[0])
			fmt.Fprintln(table, strings.Join(row, "\t")+"\t")
		}
		_ = table.Flush() // a Builder never fails
		b.WriteString("\n")
		if len(f.Streams) > 1 {
			fmt.Fprintf(&b, "  Of %s; --process picks another:\n", plain.Text(f.Streams[0].name()))
		}
		for _, note := range f.notes() {
			fmt.Fprintf(&b, "  %s\n", note)
		}
		b.WriteString("\n")
	}
	return b.String() + legend + "\n"
}

func (f File) notes() []string { return slices.Concat(f.Streams[0].Notes, f.Skipped) }
