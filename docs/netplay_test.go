package docs

import (
	"path/filepath"
	"regexp"
	"testing"
)

func TestNetplaysChangesFitTheTutorialsGame(t *testing.T) {
	all := pages(t)
	steps, _ := tutorialFolders(t, all["tutorial.md"])
	game := steps[len(steps)-1]
	changes := regexp.MustCompile("(?s)Change `(\\w+\\.go)`:\n\n```diff\n(.*?)```").FindAllStringSubmatch(all["netplay.md"], -1)
	if len(changes) == 0 {
		t.Fatal("netplay.md changes no file")
	}
	for _, change := range changes {
		game[change[1]] = applyDiff(t, game[change[1]], change[2])
	}
	files := map[string]string{}
	for name, code := range game {
		files[filepath.Join("fortwo", name)] = code
	}
	compile(t, overlayFlag(t, files), []string{"./fortwo"})
}
