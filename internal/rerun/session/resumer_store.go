package session

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/evenstep/evenstep/internal/devlink"
	"github.com/evenstep/evenstep/internal/rerun/tape"
)

// The files in a run's folder, beside the tapes. A tape is never renamed, since it may be open.
const (
	keptFile = "kept" // the name of the tape that holds the run
	markFile = "mark" // a tick
)

// KeptTape returns the tape of the run that is kept in a folder.
func KeptTape(dir string) (path string, header tape.Header, err error) {
	name, err := os.ReadFile(filepath.Join(dir, keptFile))
	if err != nil {
		return "", header, err
	}
	path = filepath.Join(dir, string(name))
	file, err := os.Open(path)
	if err != nil {
		return "", header, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	reader, err := tape.NewReader(file)
	if err != nil {
		return "", header, err
	}
	return path, reader.Header, nil
}

// SetKeptTape makes a copy of a recording the run that is kept in a folder. No game may be using the folder.
func SetKeptTape(dir, recording string) error {
	name := newTapeName()
	if err := copyFile(filepath.Join(dir, name), recording); err != nil {
		return err
	}
	if err := os.RemoveAll(filepath.Join(dir, markFile)); err != nil {
		return err
	}
	return devlink.ReplaceFile(filepath.Join(dir, keptFile), []byte(name))
}

func newTapeName() string { return strconv.FormatInt(time.Now().UnixNano(), 36) + ".rec" }

// tapeFile writes to a resumer's tape, which is made only when there is a reason to.
type tapeFile struct{ *Resumer }

func (t tapeFile) Write(data []byte) (int, error) { return t.tape.Write(data) }

// save writes the new tape so far. With commit, it becomes the kept run.
func (r *Resumer) save(commit bool) (err error) {
	defer r.runtime.SwapRole(r.runtime.SwapRole(Own)) // or the files would be shadowed
	r.saving.Lock()
	defer r.saving.Unlock()
	if r.tape == nil {
		path := filepath.Join(r.Plan.Dir, newTapeName())
		if err := tape.Create(path, *r.job.Dev); err != nil {
			return err
		}
		r.tape, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
	}
	if err := r.writer.out.Flush(); err != nil || !commit || r.committed {
		return err
	}
	if err := r.replace(keptFile, filepath.Base(r.tape.Name())); err != nil {
		return err
	}
	r.committed = true
	r.sweep()
	return nil
}

// sweep removes the other tapes, once this one is the kept run.
func (r *Resumer) sweep() {
	entries, _ := os.ReadDir(r.Plan.Dir)
	for _, entry := range entries {
		path := filepath.Join(r.Plan.Dir, entry.Name())
		if filepath.Ext(path) == ".rec" && path != r.tape.Name() || entry.Name() == markFile && r.kept == nil {
			_ = os.Remove(path) // the next sweep tries again
		}
	}
}

func (r *Resumer) replace(name, text string) error {
	defer r.runtime.SwapRole(r.runtime.SwapRole(Own))
	return devlink.ReplaceFile(filepath.Join(r.Plan.Dir, name), []byte(text))
}

// Commit makes the steps so far the kept run, in place of any input after them.
func (r *Resumer) Commit() error { return r.save(true) }

// Flush writes what is new of a tape that is the kept run. After a failure, each later write fails too.
func (r *Resumer) Flush() error {
	r.saving.Lock()
	defer r.saving.Unlock()
	if !r.committed {
		return nil
	}
	return r.writer.out.Flush()
}

// Keep writes the steps so far to a new file, as a recording.
func (r *Resumer) Keep(path string) error {
	defer r.runtime.SwapRole(r.runtime.SwapRole(Own))
	if err := r.save(false); err != nil {
		return err
	}
	r.saving.Lock()
	defer r.saving.Unlock()
	return copyFile(path, r.tape.Name())
}

// SetMark has each later build land on a tick; 0 clears the mark.
func (r *Resumer) SetMark(tick int64) error { return r.replace(markFile, itoa(tick)) }

func (r *Resumer) mark() int64 {
	text, _ := os.ReadFile(filepath.Join(r.Plan.Dir, markFile))
	tick, _ := strconv.ParseInt(string(text), 10, 64) // 0 if there is none
	return tick
}

// devFiles gives a game the saves that its run began with, and all other files as they are now.
type devFiles struct {
	*shadow
	notes *fileNotes
}

func newDevFiles(scratch string, recorded map[string]tape.File, out *tape.Writer) (*devFiles, error) {
	notes := newFileNotes(out)
	saves := map[string]tape.File{}
	for key, file := range recorded {
		if file.Kept {
			saves[key] = file
			notes.notes[absolute(filepath.FromSlash(key))] = &fileNote{File: file, access: Write}
			out.File(file)
		}
	}
	files, err := newShadow(scratch, saves)
	return &devFiles{files, notes}, err
}

func (f *devFiles) resolve(name string, access Access, byGame bool) string {
	path := absolute(name)
	if byGame || access == Write {
		f.notes.note(name, access)
	}
	to := f.shadow.resolve(name, access, byGame)
	if access != Read || !byGame || isSpecial(path) {
		return to
	}
	if describeFile(path).Mode.IsDir() {
		f.fillFolder(path)
	} else if to == name || describeFile(to).Missing {
		devlink.WatchFile(path)
	}
	return to
}

// fillFolder adds the entries that the game has not touched to a folder's twin, which it is about to list.
func (f *devFiles) fillFolder(path string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.twinned[path] || describeFile(f.twin(path)).Missing {
		return
	}
	f.check(path, f.makeFolder(path, slices.DeleteFunc(listFolder(path), func(entry tape.File) bool {
		_, known := f.twinned[filepath.Join(path, entry.Path)]
		return known
	})))
}
