package app

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode
	_ "image/png"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/evenstep/evenstep/internal/sound"
)

// assets loads files in the background. What has arrived is seen only by drawing and
// by audio, so when it arrives cannot change the simulation.
type assets struct {
	files   fs.FS
	warn    func(error)
	all     map[string]*asset
	pending []*asset
	errs    []error
	turns   chan struct{} // a token for each file being decoded
	loading sync.WaitGroup
}

type asset struct {
	path   string
	loaded chan struct{} // closed once the fields below are set
	ready  bool          // the game's goroutine has seen that
	warned bool

	picture image.Image
	font    *text.GoTextFaceSource
	clip    *sound.Clip
	err     error

	image *ebiten.Image // made when it is first drawn
	cels  []*ebiten.Image
}

func newAssets(config Config) *assets {
	return &assets{files: config.Assets, warn: config.Warn, all: map[string]*asset{}, turns: make(chan struct{}, 2)}
}

// get returns an asset, and begins to load it if it is new.
func (all *assets) get(name string) *asset {
	a := all.all[name]
	if a == nil {
		a = &asset{path: name, loaded: make(chan struct{})}
		all.all[name], all.pending = a, append(all.pending, a)
		all.loading.Go(func() {
			all.turns <- struct{}{}
			a.err = a.load(all.files)
			<-all.turns
			close(a.loaded)
		})
	}
	return a
}

func (a *asset) load(files fs.FS) (err error) {
	const largestSide = 8192 // pixels; GPUs refuse more
	if files == nil {
		return errors.New("Config.Assets is nil")
	}
	data, err := fs.ReadFile(files, a.path)
	if err != nil {
		return err
	}
	switch extension := strings.ToLower(path.Ext(a.path)); extension {
	case ".png", ".jpg", ".jpeg":
		size, _, err := image.DecodeConfig(bytes.NewReader(data))
		if err == nil && (min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > largestSide) {
			err = fmt.Errorf("it is %d by %d pixels; want 1 to %d on a side", size.Width, size.Height, largestSide)
		}
		if err == nil {
			a.picture, _, err = image.Decode(bytes.NewReader(data))
		}
		return err
	case ".ttf", ".otf":
		a.font, err = text.NewGoTextFaceSource(bytes.NewReader(data))
	case ".wav", ".ogg", ".mp3":
		a.clip, err = sound.Decode(data)
	default:
		err = fmt.Errorf("its extension is %q; want png, jpg, ttf, otf, wav, ogg or mp3", extension)
	}
	return err
}

// takeUp notes the assets that have arrived, and warns of those that failed.
func (all *assets) takeUp() {
	waiting := all.pending[:0]
	for _, a := range all.pending {
		select {
		case <-a.loaded:
			if a.ready = true; a.err != nil {
				all.fail(a, a.err)
			}
		default:
			waiting = append(waiting, a)
		}
	}
	all.pending = waiting
}

// fail reports the first thing that is wrong with an asset.
func (all *assets) fail(a *asset, cause error) {
	if !a.warned {
		a.warned = true
		all.errs = append(all.errs, fmt.Errorf("app: asset %q: %w", a.path, cause))
		all.warn(all.errs[len(all.errs)-1])
	}
}

func (all *assets) progress() float64 {
	if len(all.pending) == 0 {
		return 1
	}
	return 1 - float64(len(all.pending))/float64(len(all.all))
}

func (all *assets) wait() []error {
	all.loading.Wait()
	all.takeUp()
	return all.errs
}
