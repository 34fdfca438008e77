package aseprite

import (
	"fmt"
	"slices"

	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// Sheet is a loaded sprite sheet. It never changes, so any number of entities can share one,
// and a snapshot of a game that keeps a *Sheet does not copy it. What plays is in each entity.
//
// Frames count from 1, as on Aseprite's timeline. The tag "" is all the frames, in a loop.
//
// A save cannot hold a Sheet. Loading a save copies each entity's Animation and Look.Art, so compare
// those with SameAs and Equal, and not with ==.
type Sheet struct {
	_ walk.IsConstant

	path     string // stands for the sheet in a hash
	contents `evenstep:"-"`
}

type contents struct {
	image    string
	art      world.TileArt // a frame's ID is its number
	frames   []frame
	tags     map[string]*tag
	tagNames []string
	slices   []slice
	pivots   []sliceKey // none means the centre of the canvas
}

// Image returns the path of the sheet's image, for a game to preload.
func (s *Sheet) Image() string { return s.image }

// Tags returns the names of the tags, in the order of the file.
func (s *Sheet) Tags() []string { return slices.Clone(s.tagNames) }

// Look returns a look that shows frame 1. Set its Cel to show another.
func (s *Sheet) Look() world.Look { return world.Look{Art: s.art, Cel: 1} }

// Play shows a tag on an entity, by setting its Animation and Look.Art. The tag loops, unless it
// has a repeat count: then it stays on its last frame, and Animation.Done reports that.
//
// If the entity has that tag already, even one that is done, Play changes and allocates nothing,
// so call it in every tick. To begin again, call Animation.Restart. A nil entity, which
// [world.World.Get] gives for a dead ID, is ignored. It is an error if no one tag has the name.
func (s *Sheet) Play(e *world.Entity, name string) error {
	t, err := s.tag(name)
	if err == nil {
		s.show(e, &t.usual)
	}
	return err
}

// PlayOnce is [Sheet.Play], but a tag with no repeat count ends too: after one pass, or for a
// ping-pong after one pass each way.
func (s *Sheet) PlayOnce(e *world.Entity, name string) error {
	t, err := s.tag(name)
	if err == nil {
		s.show(e, &t.once)
	}
	return err
}

// Playing reports whether an entity shows a tag, and has not come to its end. Tags with the
// same frames, direction and repeat count are one tag to it, as they are to [Sheet.Play].
func (s *Sheet) Playing(e *world.Entity, name string) bool {
	t := s.tags[name]
	return t != nil && e != nil && (s.shows(e, &t.usual) || s.shows(e, &t.once)) && !e.Animation.Done()
}

func (s *Sheet) tag(name string) (*tag, error) {
	switch t := s.tags[name]; {
	case t == nil:
		return nil, fmt.Errorf("aseprite: %s has no tag %q; its tags are %.40q", s.path, name, s.tagNames)
	case t.ambiguous:
		return nil, fmt.Errorf("aseprite: %s has more than one tag %q; give each a name of its own", s.path, name)
	default:
		return t, nil
	}
}

func (s *Sheet) show(e *world.Entity, animation *motion.Animation) {
	if e != nil && !s.shows(e, animation) {
		e.Look.Art, e.Animation = s.art, new(*animation)
	}
}

// shows compares contents and not pointers, since a loaded save has copies.
func (s *Sheet) shows(e *world.Entity, animation *motion.Animation) bool {
	return e.Animation != nil && e.Animation.SameAs(animation) && e.Look.Art.Equal(s.art)
}
