package dev

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// watchGame returns a watcher of a module with one package, which is given its events by hand.
func watchGame(t *testing.T) (w *watcher, root string) {
	t.Helper()
	if runtime.GOOS == "js" {
		t.Skip("there is no file system to watch")
	}
	root = t.TempDir()
	game := sources{dir: root, root: root, packages: []string{root}, files: []string{filepath.Join(root, "go.mod")}, trees: []string{filepath.Join(root, "assets")}}
	w, err := newWatcher(game, []string{filepath.Dir(write(t, filepath.Join(root, "data", "old.txt"), ""))}, write(t, filepath.Join(t.TempDir(), "reads"), ""))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.notify.Close() })
	return w, root
}

func TestOnlyTheGamesSourcesStartABuild(t *testing.T) {
	w, root := watchGame(t)
	write(t, w.reads, filepath.Join(root, "loaded.png")+"\n"+filepath.Join(root, "half"))
	w.isEdit(fsnotify.Event{Name: w.reads, Op: fsnotify.Write})
	for name, want := range map[string]bool{
		"main.go": true, "go.mod": true, "assets/new/hero.PNG": true, "loaded.png": true, "data/new.txt": true,
		"main_test.go": false, "main.go~": false, ".#main.go": false, "other/other.go": false,
		"screenshot.png": false, "scores.json": false, "assets/log.txt": false, "half": false,
	} {
		if got := w.isEdit(fsnotify.Event{Name: filepath.Join(root, name), Op: fsnotify.Write}); got != want {
			t.Errorf("a change to %s starts a build: %v, want %v", name, got, want)
		}
	}
}

func TestAMissingPackageIsNoticedInANewFolder(t *testing.T) {
	w, root := watchGame(t)
	write(t, filepath.Join(root, "new", "deep", "boss.go"), "")
	made := fsnotify.Event{Name: filepath.Join(root, "new"), Op: fsnotify.Create}
	if w.isEdit(made) {
		t.Error("a package that the game does not need started a build")
	}
	w.broken = true
	if !w.isEdit(made) {
		t.Error("a package that a broken game may need started no build")
	}
}

func TestAnEditToANewImportDuringItsBuildIsNotLost(t *testing.T) {
	w, root := watchGame(t)
	began := time.Now().Add(time.Minute)
	file := write(t, filepath.Join(root, "boss", "boss.go"), "")
	if err := os.Chtimes(file, time.Time{}, began.Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	if !w.setSources(sources{packages: []string{root, filepath.Dir(file)}}, began) {
		t.Error("no build was started")
	}
}

func TestACrashIsToldByTheGamesOwnLines(t *testing.T) {
	const output = "score: 3\npanic: boom\n\ngoroutine 1 [running]:\npanic({0x1, 0x2})\n\t/go/runtime/panic.go:7 +0x1\n" +
		"main.(*boss).Tick(0x1)\n\t/game/boss.go:12 +0x2f\ngithub.com/evenstep/evenstep/app.(*App).step()\n\t/evenstep/app/step.go:9 +0x3\n"
	if got, want := crashIn(output), "panic: boom\n/game/boss.go:12"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := crashIn("score: 3\n\tat a.go:1\n"); got != "" {
		t.Errorf("got %q for output with no crash", got)
	}
}
