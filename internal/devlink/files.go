//go:build !js

package devlink

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Scratch returns a folder that lasts as long as this process, or "" if dev is not running it.
func Scratch() string { return os.Getenv(ScratchVar) }

// Watched returns a file system that has dev watch each file that is asked of it. It returns files
// itself if dev is not running this process, or if the files are not in a folder on the disk.
func Watched(files fs.FS) fs.FS {
	if os.Getenv(ReadsVar) == "" || files == nil {
		return files
	}
	top, err := files.Open(".")
	if err != nil {
		return files
	}
	defer top.Close() //nolint:errcheck // It was only read.
	folder, onDisk := top.(*os.File)
	if !onDisk {
		return files
	}
	root, err := filepath.Abs(folder.Name())
	if err != nil {
		return files
	}
	return watchedFS{files: files, root: root}
}

type watchedFS struct {
	files fs.FS
	root  string
}

// Open lists a missing file too, since making it is an edit.
func (w watchedFS) Open(name string) (fs.File, error) {
	WatchFile(filepath.Join(w.root, filepath.FromSlash(name)))
	return w.files.Open(name)
}
