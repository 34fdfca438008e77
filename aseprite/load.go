package aseprite

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/evenstep/evenstep/internal/devlink"
	"github.com/evenstep/evenstep/world"
)

// Load reads the JSON of an exported sprite sheet. It does not open the image. Give it the file
// system that the game's images come from, because the sheet names its image by a path in that.
//
// An error names the frame, tag or slice at fault, and counts each from 1. A file may have up to
// 32 MB and 65,536 frames, and its tags may play up to 262,144 frames in all before they end or loop.
func Load(fsys fs.FS, name string) (*Sheet, error) {
	if fsys == nil {
		return nil, fmt.Errorf("aseprite: the file system for %s is nil", name)
	}
	sheet := &Sheet{path: path.Clean(name)}
	file, err := readExport(devlink.Watched(fsys), sheet.path)
	if err == nil {
		sheet.image = imagePath(sheet.path, file.Meta.Image)
		err = sheet.load(file)
	}
	if err != nil {
		return nil, fmt.Errorf("aseprite: %s: %w", name, err)
	}
	return sheet, nil
}

// imagePath finds the image from the JSON's own path. Aseprite names no image if the JSON was
// exported alone, and early versions wrote a path on the artist's machine.
func imagePath(jsonPath, image string) string {
	if image == "" {
		return strings.TrimSuffix(jsonPath, path.Ext(jsonPath)) + ".png"
	}
	image = strings.ReplaceAll(image, `\`, "/")
	if path.IsAbs(image) || strings.Contains(image, ":/") {
		image = path.Base(image)
	}
	return path.Join(path.Dir(jsonPath), image)
}

func (c *contents) load(file *export) error {
	for _, part := range []func(*export) error{c.loadFrames, c.loadTags, c.loadSlices} {
		if err := part(file); err != nil {
			return err
		}
	}
	return c.makeArt()
}

func (c *contents) loadFrames(file *export) error {
	var keys []string
	err := decodeEach(file.Frames, "frame", func(key string, exported *exportedFrame) error {
		f, err := exported.frame(file.Meta.Size)
		c.frames, keys = append(c.frames, f), append(keys, key)
		return err
	})
	if err != nil {
		return err
	}
	if len(c.frames) == 0 {
		return errors.New("it has no frames; want the JSON Data that Export Sprite Sheet writes")
	}
	c.frames = inOrderOfKeys(c.frames, keys)
	return nil
}

func (c *contents) loadTags(file *export) error {
	c.tags = map[string]*tag{}
	var played int64
	err := decodeEach(file.Meta.FrameTags, "tag", func(_ string, exported *exportedTag) error {
		p, err := exported.playback(len(c.frames))
		if err != nil {
			return err
		}
		played += p.length()
		if played > maxPlayed {
			return fmt.Errorf("with it, the tags play more than %d frames; lower a repeat count", maxPlayed)
		}
		if earlier := c.tags[exported.Name]; earlier != nil {
			earlier.ambiguous = true
			return nil
		}
		t, err := p.tag(c.frames)
		c.tags[exported.Name], c.tagNames = &t, append(c.tagNames, exported.Name)
		return err
	})
	if err == nil && len(c.tags) > 0 {
		err = c.checkOneSprite()
	}
	if err != nil || c.tags[""] != nil {
		return err
	}
	whole, err := playback{last: len(c.frames) - 1}.tag(c.frames)
	c.tags[""] = &whole
	return err
}

// checkOneSprite refuses a sheet of several sprites, where the canvases show it. Aseprite counts
// a tag's frames within its own sprite, and does not say which sprite that is.
func (c *contents) checkOneSprite() error {
	for i, f := range c.frames {
		if f.canvas != c.frames[0].canvas {
			return fmt.Errorf("frame %d has another sourceSize than frame 1, so the tags are of several sprites; export each to a sheet of its own", i+1)
		}
	}
	return nil
}

func (c *contents) loadSlices(file *export) error {
	err := decodeEach(file.Meta.Slices, "slice", func(_ string, exported *exportedSlice) error {
		s, err := exported.slice()
		c.slices = append(c.slices, s)
		return err
	})
	c.pivots = pivotKeys(c.slices)
	return err
}

func (c *contents) makeArt() (err error) {
	tiles := make(map[uint32]world.TileImage, len(c.frames))
	for i, f := range c.frames {
		if !f.region.Empty() {
			tiles[uint32(i+1)] = f.tile(c.image, c.pivotOf(i))
		}
	}
	c.art, err = world.NewTileArt(tiles, world.TileOrder{})
	return err
}
