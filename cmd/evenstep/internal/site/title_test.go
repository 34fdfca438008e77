package site

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
)

func TestThePageHasTheGamesTitleAsTextBeforeItRuns(t *testing.T) {
	const head = `package main
import ("github.com/evenstep/evenstep/app"; "github.com/evenstep/evenstep/ebitenloop"; "github.com/hajimehoshi/ebiten/v2")
const name = "Moon"
`
	dir := filepath.Join(t.TempDir(), "folder")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(dir, "main.go")
	for body, want := range map[string]string{
		`app.Main(app.Config{Width: 320, Title: "Lander"}, nil)`:          "Lander",
		`_, _ = ebitenloop.New(ebitenloop.Config{Title: name + "!"})`:     "Moon!",
		`ebiten.SetWindowTitle(name)`:                                     "Moon",
		`_ = app.Config{Title: "</title><b>R&D"}`:                         "&lt;/title&gt;&lt;b&gt;R&amp;D",
		`name := string(rune(len(os.Args))); _ = app.Config{Title: name}`: "folder",
		`_, _ = app.Config{Title: "One"}, app.Config{Title: "Two"}`:       "folder",
		`_ = struct{ Title string }{Title: "Level 1"}`:                    "folder",
	} {
		if err := os.WriteFile(file, []byte(head+"func main() {"+body+"}"), 0o600); err != nil {
			t.Fatal(err)
		}
		title := titleOf(gotool.Package{Dir: dir, GoFiles: []string{"main.go"}})
		site, err := assemble(title, file, file)
		if page := string(site["index.html"]); err != nil || !strings.Contains(page, "<title>"+want+"</title>") || !strings.Contains(page, "Loading "+want+"<") {
			t.Errorf("%s: the title is %q, with the error %v; want %q on the page", body, title, err, want)
		}
	}
}
