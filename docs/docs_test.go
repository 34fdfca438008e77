// Package docs has only tests, which keep the manual true to the code.
package docs

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/testutil/needs"
)

func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob("*.md")
	all := map[string]string{}
	for _, path := range append(paths, "../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return all
}

// watchSources lists every folder of the module. The cache of go test sees only what the
// test itself reads, so it would otherwise keep a pass after the code had changed.
func watchSources(t *testing.T) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(".."), ".", func(path string, entry fs.DirEntry, err error) error {
		if path == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func goTool(t *testing.T, args ...string) string {
	t.Helper()
	needs.Go(t)
	watchSources(t)
	out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, out)
	}
	return string(out)
}

// overlayFlag returns a flag that makes the go command see these files, by their paths in
// this folder.
func overlayFlag(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	write := func(name string, data []byte) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	replace := map[string]string{}
	for path, text := range files {
		pretended, _ := filepath.Abs(path)
		replace[pretended] = write(fmt.Sprint(len(replace)), []byte(text))
	}
	list, _ := json.Marshal(map[string]map[string]string{"Replace": replace})
	return "-overlay=" + write("overlay.json", list)
}

// compile does not link, as go build would: that takes a second for each program.
func compile(t *testing.T, overlay string, packages []string) {
	t.Helper()
	goTool(t, append([]string{"list", "-export", overlay}, packages...)...)
}

func TestEveryGoBlockCompiles(t *testing.T) {
	all := pages(t)
	delete(all, "tutorial.md") // its blocks make one package, which its own test builds
	files := map[string]string{}
	var packages []string
	passedOver := 0
	for path, text := range all {
		for i, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(text, -1) {
			if path == "crowds.md" && strings.Contains(block[1], `"codeberg.org/anaseto/gruid/paths"`) {
				passedOver++ // go.mod does not have gruid, so e2e/pathfinding_test.go compiles this block
				continue
			}
			name := fmt.Sprint(strings.TrimSuffix(filepath.Base(path), ".md"), i+1)
			files[filepath.Join(name, "block.go")] = block[1]
			files[filepath.Join(name, "assets", "file")] = "" // for //go:embed assets
			packages = append(packages, "./"+name)
		}
	}
	if passedOver != 1 {
		t.Errorf("%d blocks import gruid; want the one that e2e compiles", passedOver)
	}
	if len(packages) < 2 {
		t.Fatal("the manual has", len(packages), "blocks")
	}
	compile(t, overlayFlag(t, files), packages)
}

// anchors returns what may follow the # in a link to a page, as GitHub makes it from each heading.
func anchors(page string) (names []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

func TestEveryLinkLeadsToItsFileAndHeading(t *testing.T) {
	code := regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	link := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	for path, text := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(match[1], filepath.Base(path)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if page, _ := os.ReadFile(target); match[2] != "" && !slices.Contains(anchors(string(page)), match[2]) {
				t.Errorf("%s: %s has no heading %q", path, target, match[2])
			}
		}
	}
}

func TestEveryNameExists(t *testing.T) {
	sources := map[string]string{"evenstep": "", "ui": "app/ui", "ease": "motion/ease"}
	for _, pkg := range strings.Fields("app blend capture detmath ebitenloop input motion netplay profile replay save schedule snapshot steptest tiled vet world") {
		sources[pkg] = pkg
	}
	for pkg, dir := range sources {
		sources[pkg] = goTool(t, "doc", "-all", "../"+dir)
	}
	for path, text := range pages(t) {
		for _, name := range regexp.MustCompile(`\b([a-z]+)\.([A-Z]\w*)`).FindAllStringSubmatch(text, -1) {
			if doc, ours := sources[name[1]]; ours && !regexp.MustCompile(`(?m)^(func |type |var |const |\t)`+name[2]+`\b`).MatchString(doc) {
				t.Errorf("%s: there is no %s", path, name[0])
			}
		}
	}
}

func TestTheReadmesFailureIsARealOne(t *testing.T) {
	example, err := os.ReadFile("../steptest/example_test.go")
	shown := regexp.MustCompile("(?s)```text\n(y: .*?)```").FindStringSubmatch(pages(t)["../README.md"])
	if err != nil || shown == nil {
		t.Fatal("it is missing: ", err)
	}
	for line := range strings.Lines(shown[1]) {
		if !strings.Contains(string(example), "// "+strings.TrimSuffix(line, "\n")) {
			t.Errorf("the example does not print %q", line)
		}
	}
}

func TestPackagesBelowEbitenloopImportNoGraphics(t *testing.T) {
	below := strings.Fields(".. ../blend ../detmath ../motion/... ../input ../schedule ../profile ../capture ../replay ../save ../snapshot ../netplay ../world ../tiled ../steptest ../app/ui ../examples/server")
	if deps := goTool(t, append([]string{"list", "-deps"}, below...)...); strings.Contains(deps, "ebiten") || !strings.Contains(deps, "evenstep/world") {
		t.Errorf("they import:\n%s", deps)
	}
}

func TestTheCoreAndAServersBuildOfAppImportNoGraphicsOrSound(t *testing.T) {
	for _, args := range [][]string{{"../app/internal/sim"}, {"-tags", "nographics", "../app", "../examples/walker"}} {
		deps := goTool(t, append([]string{"list", "-deps"}, args...)...)
		if regexp.MustCompile(`ebiten|/oto\b|internal/sound`).MatchString(deps) || !strings.Contains(deps, "evenstep/world") {
			t.Errorf("%v import:\n%s", args, deps)
		}
	}
}
