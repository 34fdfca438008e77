package dev

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// watcher tells when a file of the game has changed. It watches folders, since a watch on a file
// is lost when an editor renames another over it.
type watcher struct {
	notify    *fsnotify.Watcher
	extra     []string // files and folders that the user has named
	reads     string   // the file in which games list what they load
	readsSeen int64    // bytes of it

	sources   sources
	listedFor time.Time // when the build that they are of began
	loaded    map[string]bool
	broken    bool  // the game does not build, so it may need a file that is not among its sources yet
	failure   error // the latest, until it has been reported
}

func newWatcher(sources sources, extra []string, reads string) (*watcher, error) {
	w := &watcher{reads: reads, loaded: map[string]bool{}, sources: sources}
	for _, path := range extra {
		path, err := filepath.Abs(path)
		if err == nil {
			_, err = os.Stat(path)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot watch: %w", err)
		}
		w.extra = append(w.extra, path)
	}
	var err error
	w.notify, err = fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch the game's files: %w", err)
	}
	w.add(filepath.Dir(reads))
	for _, path := range w.extra {
		w.add(filepath.Dir(path))
		w.addTree(path)
	}
	w.addTree(sources.root)
	w.setSources(sources, time.Now())
	return w, nil
}

// mayHideEdit takes an error from the system, and reports whether events have been lost.
func (w *watcher) mayHideEdit(err error) bool {
	if errors.Is(err, fsnotify.ErrEventOverflow) {
		return true
	}
	w.failure = fmt.Errorf("watching the game's files: %w", err)
	return false
}

func (w *watcher) isEdit(event fsnotify.Event) bool {
	path := filepath.Clean(event.Name)
	switch {
	case event.Op == fsnotify.Chmod:
		return false
	case path == w.reads:
		w.readLoaded()
		return false
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		// Files may have been put in a new folder before it was watched.
		return event.Has(fsnotify.Create) && w.wantsFolder(path) && slices.ContainsFunc(w.addTree(path), w.counts)
	}
	return w.counts(path)
}

// counts reports whether a change to a file is a change to the game.
func (w *watcher) counts(path string) bool {
	s := &w.sources
	switch {
	case w.loaded[path] || slices.Contains(s.files, path) || slices.Contains(w.extra, path):
		return true
	case isIgnored(filepath.Base(path)):
		return false
	case isCode(path):
		return slices.Contains(s.packages, filepath.Dir(path)) || w.broken
	case isAsset(path) && (w.broken || isInAny(s.trees, path)):
		return true
	}
	return isInAny(w.extra, path)
}

// wantsFolder reports whether a new folder may come to hold a file that counts.
func (w *watcher) wantsFolder(dir string) bool {
	for path := range w.loaded {
		if isInAny([]string{dir}, path) {
			return true
		}
	}
	return !isIgnored(filepath.Base(dir)) && isInAny(slices.Concat(w.extra, w.sources.trees, w.sources.packages, []string{w.sources.root}), dir)
}

// setSources takes the sources of a build that began at some time. It reports whether a file that
// did not count until now has changed since then.
func (w *watcher) setSources(sources sources, began time.Time) (edited bool) {
	if began.Before(w.listedFor) {
		return false
	}
	old := w.sources
	w.sources = sources
	w.listedFor = began

	var added []string
	for _, dir := range sources.packages {
		w.add(dir)
		if !slices.Contains(old.packages, dir) {
			entries, _ := os.ReadDir(dir)
			for _, entry := range entries {
				added = append(added, filepath.Join(dir, entry.Name()))
			}
		}
	}
	for _, file := range sources.files {
		w.add(filepath.Dir(file))
		if !slices.Contains(old.files, file) {
			added = append(added, file)
		}
	}
	return slices.ContainsFunc(added, func(file string) bool {
		info, err := os.Stat(file)
		return err == nil && info.ModTime().After(began) && w.counts(file)
	})
}

// readLoaded watches the files that games have listed since the last call.
func (w *watcher) readLoaded() {
	file, err := os.Open(w.reads)
	if err != nil {
		return
	}
	defer file.Close() //nolint:errcheck // It was only read.
	data, _ := io.ReadAll(io.NewSectionReader(file, w.readsSeen, 1<<40))
	data = data[:bytes.LastIndexByte(data, '\n')+1]
	w.readsSeen += int64(len(data))
	for line := range strings.Lines(string(data)) {
		path := strings.TrimSuffix(line, "\n")
		w.loaded[path] = true
		w.add(filepath.Dir(path))
	}
}

// add watches a folder, if there is one.
func (w *watcher) add(dir string) {
	if err := w.notify.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fsnotify.ErrClosed) {
		w.failure = fmt.Errorf("cannot watch %s: %w", dir, err)
	}
}

// addTree watches a folder and those in it, and returns their files.
func (w *watcher) addTree(root string) (files []string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // the go command cannot read it either
		case !entry.IsDir():
			files = append(files, path)
		case path != root && isIgnored(entry.Name()):
			return fs.SkipDir
		default:
			w.add(path)
		}
		return nil
	})
	return files
}

func isInAny(dirs []string, path string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return strings.HasPrefix(path, dir+string(filepath.Separator)) })
}

// isIgnored is true of the names that the go command passes over, and of editors' own files.
func isIgnored(name string) bool {
	return strings.ContainsAny(name[:1], "._#") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, "_test.go") || name == "node_modules"
}

func isCode(path string) bool {
	return slices.Contains([]string{".go", ".s", ".c", ".h", ".cc", ".cpp", ".m", ".syso"}, filepath.Ext(path))
}

func isAsset(path string) bool {
	const kinds = ".tmx .tsx .tx .tmj .tsj .tj .png .jpg .jpeg .gif .bmp .webp .ase .aseprite .wav .ogg .mp3 .ttf .otf .kage"
	return slices.Contains(strings.Fields(kinds), strings.ToLower(filepath.Ext(path)))
}
