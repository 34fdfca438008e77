package report

import (
	"bufio"
	"encoding/json"
	"io"
	"regexp"
	"strings"
)

// How each form of report begins, in every release.
var (
	htmlStart = regexp.MustCompile(`^<!doctype html>\s+<html lang="en">\s+(<meta [^>]*>\s+)+<title>` + title + `</title>`)
	jsonStart = regexp.MustCompile(`^\{\s*"captures":\s*\[\s*\{\s*"file":`)
	textStart = regexp.MustCompile(`^.* \(.*\)\r?\n +(process|file) +frames +FPS +mean +median +p99 `)
)

// IsReport reports whether r holds a report and nothing else, in any version of
// its format. What cannot be read is no report.
func IsReport(r io.Reader) bool {
	const startBytes, maxBytes = 16 << 10, 256 << 20
	in := bufio.NewReaderSize(io.LimitReader(r, maxBytes), startBytes)
	start, _ := in.Peek(startBytes) // a short file gives what it has
	switch {
	case htmlStart.Match(start):
		return endsWith(in, "</html>")
	case textStart.Match(start):
		return endsWith(in, legend)
	case jsonStart.Match(start):
		decoder := json.NewDecoder(in)
		decoder.DisallowUnknownFields()
		var report Report
		return decoder.Decode(&report) == nil && !decoder.More() && len(report.Files) > 0 && len(report.Files[0].Streams) > 0
	}
	return false
}

func endsWith(r io.Reader, end string) bool {
	text, err := io.ReadAll(r)
	return err == nil && strings.HasSuffix(strings.TrimSpace(string(text)), end)
}
