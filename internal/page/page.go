// Package page writes self-contained HTML pages of tables and charts. They have no
// scripts and load nothing, and all text goes through html/template.
package page

import (
	_ "embed"
	"html/template"
	"io"
)

// Page is a title and its sections.
type Page struct {
	Title    string
	Sections []Section
}

// Section is a heading, with whichever of its other parts are set.
type Section struct {
	Heading string
	Badge   string
	Text    []string
	Table   [][]string // the first row is the head
	Charts  []Chart
}

//go:embed page.html
var layout string

// Write writes the page.
func (p Page) Write(w io.Writer) error { return render(w, "page", p) }

func render[T any](w io.Writer, name string, data T) error {
	t, err := template.New("page").Parse(layout)
	if err != nil {
		return err
	}
	return t.ExecuteTemplate(w, name, data)
}
