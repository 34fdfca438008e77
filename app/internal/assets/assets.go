// Package assets loads images, fonts, shaders and sounds in the background. Only drawing and audio
// see what has arrived, so when it arrives cannot change the simulation.
package assets

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/evenstep/evenstep/app/internal/imagefile"
	"github.com/evenstep/evenstep/app/internal/kage"
	"github.com/evenstep/evenstep/app/internal/sound"
)

// Config sets up a [Store].
type Config struct {
	Files   fs.FS
	SheetOf func(name string) Sheet
	Warn    func(error)
}

// Store holds a game's assets by their paths. Each begins to load when it is first asked for.
type Store struct {
	Config
	all      map[string]*asset
	pending  []*asset
	errs     []error       // one for each asset that has failed
	decoders chan struct{} // a token for each file being decoded
}

type asset struct {
	path   string
	loaded chan struct{} // closed once the fields below are set
	ready  bool          // the game's goroutine has seen that

	head atomic.Pointer[sound.Clip] // the start of a long sound, while the rest is decoded

	failure error  // the first thing found wrong with it
	warning string // the last one given for its path, which a retry does not repeat

	decoded image.Image
	font    *text.GoTextFaceSource
	clip    *sound.Clip
	shader  *ebiten.Shader
	program *kage.Program // of that shader
	err     error

	image  *ebiten.Image                // made when it is first drawn
	frames []*ebiten.Image              // of a sprite sheet
	keyed  map[color.RGBA]*ebiten.Image // copies in which that colour is clear
}

// New returns an empty store.
func New(config Config) *Store {
	return &Store{Config: config, all: map[string]*asset{}, decoders: make(chan struct{}, 2)}
}

// get returns an asset, and begins to load it if it is new.
func (s *Store) get(name string) *asset {
	if a := s.all[name]; a != nil {
		return a
	}
	return s.start(name)
}

// Want begins to load an asset that is new.
func (s *Store) Want(name string) { s.get(name) }

// Load begins to load an asset that is new, or whose file could not be loaded before.
func (s *Store) Load(name string) {
	old := s.get(name)
	if !old.ready || old.err == nil {
		return
	}
	s.errs = slices.DeleteFunc(s.errs, func(err error) bool { return errors.Is(err, old.failure) })
	retry := s.start(name)
	retry.warning = old.warning
}

func (s *Store) start(name string) *asset {
	a := &asset{path: name, loaded: make(chan struct{})}
	s.all[name] = a
	s.pending = append(s.pending, a)
	go func() {
		s.decoders <- struct{}{}
		a.err = a.read(s.Files, s.newYield())
		a.head.Store(nil)
		<-s.decoders
		close(a.loaded)
	}()
	return a
}

func (a *asset) read(files fs.FS, yield func()) error {
	if files == nil {
		return errors.New("Config.Assets is nil")
	}
	data, err := fs.ReadFile(files, a.path)
	if err != nil {
		return err
	}
	switch extension := strings.ToLower(path.Ext(a.path)); extension {
	case ".png", ".jpg", ".jpeg":
		a.decoded, err = imagefile.Decode(data)
	case ".ttf", ".otf":
		a.font, err = decodeFont(data)
	case ".kage":
		a.shader, a.program, err = CompileShader(data)
	case ".wav", ".ogg", ".mp3":
		a.clip, err = sound.Decode(data, func(head *sound.Clip) {
			a.head.Store(head)
			yield()
		})
	default:
		err = fmt.Errorf("the extension %q is not supported; convert an image to png or jpg, a font to ttf or otf, and a sound to wav, ogg or mp3, and name a shader .kage", extension)
	}
	return err
}

// Clip returns a sound, or nil if it is loading or has failed. Unless whole is set, the start
// of a long sound will do while the rest is decoded.
func (s *Store) Clip(name string, whole bool) (clip *sound.Clip, failed bool) {
	a := s.get(name)
	switch {
	case !a.ready && !whole:
		return a.head.Load(), false
	case !a.ready:
		return nil, false
	case a.clip == nil:
		s.fail(a, errors.New("it is not a sound"))
	}
	return a.clip, a.clip == nil
}

// Poll notes the assets that have arrived, and warns of those that failed.
func (s *Store) Poll() {
	waiting := s.pending[:0]
	for _, a := range s.pending {
		select {
		case <-a.loaded:
			a.ready = true
			if a.err != nil {
				s.fail(a, a.err)
			}
		default:
			waiting = append(waiting, a)
		}
	}
	s.pending = waiting
}

// fail reports the first thing that is wrong with an asset.
func (s *Store) fail(a *asset, cause error) {
	if a.failure != nil {
		return
	}
	a.failure = fmt.Errorf("app: asset %q: %w", a.path, cause)
	s.errs = append(s.errs, a.failure)
	if message := a.failure.Error(); message != a.warning {
		a.warning = message
		s.Warn(a.failure)
	}
}

// Progress returns the share of the assets asked for that have loaded or failed.
func (s *Store) Progress() float64 {
	if len(s.pending) == 0 {
		return 1
	}
	return 1 - float64(len(s.pending))/float64(len(s.all))
}

// Wait blocks until nothing is loading, and returns an error for each asset that has failed.
func (s *Store) Wait() error {
	for _, a := range s.pending {
		<-a.loaded
	}
	s.Poll()
	return errors.Join(s.errs...)
}
