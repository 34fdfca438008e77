// Package plain keeps text from users' files from being taken for commands.
package plain

import (
	"strconv"
	"strings"
	"unicode"
)

// Text returns s with each character that a terminal would act on, or that would
// reorder the line, written as an escape.
func Text(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}

// Lines is [Text] for a message of several lines.
func Lines(s string) string {
	lines := strings.Split(s, "\n")
	for i := range lines {
		lines[i] = Text(lines[i])
	}
	return strings.Join(lines, "\n")
}
