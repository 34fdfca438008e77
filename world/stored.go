package world

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"time"

	"github.com/evenstep/evenstep/internal/fade"
	"github.com/evenstep/evenstep/internal/stored"
	"github.com/evenstep/evenstep/motion"
)

// These are the stored forms of a world and its parts. Package stored has the rules that
// they keep. To store something new, add a field whose zero value means what a save without
// it meant, and fill it in save.go and load.go.

// Limits of a stored world. A chain of parents costs a step far more than its length.
const (
	maxStoredSlots = 1 << 20
	maxStoredDepth = 256
)

type storedWorld struct {
	stored.Header

	// Every slot is in exactly one of these three, so their lengths add up to the number of slots.
	Entities storedEntities `json:",omitempty"` // in order of spawning
	Removed  []storedID     `json:",omitempty"` // since the latest step
	Unused   []storedID     `json:",omitempty"` // the last is used first

	// Entities name these by their place, from 1, so that what was shared stays shared.
	Routes     []motion.Follower       `json:",omitempty"` // each gives a path and a mode
	Followers  []storedFollower        `json:",omitempty"`
	Animations []motion.Animation      `json:",omitempty"`
	Grids      stored.List[storedGrid] `json:",omitempty"`
	Arts       []storedArt             `json:",omitempty"`

	Jumped []storedID    `json:",omitempty"`
	Events []storedEvent `json:",omitempty"`

	Flashes []storedFlash `json:",omitempty"` // in order of slot

	CameraBefore, CameraAfter stored.Vec    `json:",omitzero"`
	CameraPlaced              bool          `json:",omitzero"`
	Zoom                      fade.Watch    `json:",omitzero"`
	Seconds                   stored.Float  `json:",omitzero"`
	Elapsed                   time.Duration `json:",omitzero"`
	Collided                  bool          `json:",omitzero"`

	SortedLayers []int `json:",omitempty"`

	Physics *storedPhysics `json:",omitempty"`

	storedWorldVersion1
}

// LatestVersion is for package stored.
func (*storedWorld) LatestVersion() int { return 2 }

type storedEntity struct {
	ID       storedID
	Name     stored.Text   `json:",omitzero"`
	Tag      int           `json:",omitzero"`
	Lifetime time.Duration `json:",omitzero"`

	Pos, Vel, Accel                                  stored.Vec   `json:",omitzero"`
	Angle, Scale, Spin, Drag, MaxSpeed, GravityScale stored.Float `json:",omitzero"`
	Parent                                           storedID     `json:",omitzero"`
	Follower, Animation, Tiles                       int          `json:",omitzero"`
	FacePath                                         bool         `json:",omitzero"`
	Body                                             storedBody
	Look                                             storedLook

	// What the world remembers about it.
	Children         []storedID `json:",omitempty"` // as last accepted, the latest first
	Before, After    storedPose
	Zeros            zeroHistory `json:",omitzero"`
	Resting, Touched bool        `json:",omitzero"` // see restingSet
	storedEntityVersion1
}

type storedEntities []storedEntity

// UnmarshalJSON stops at the limit, so that a longer list does not fill the memory.
func (list *storedEntities) UnmarshalJSON(data []byte) error {
	return stored.DecodeEach(data, func(e storedEntity) error {
		if e.ID == (storedID{}) {
			return errors.New("an entity has no ID")
		}
		*list = append(*list, e)
		return checkSlotCount(len(*list))
	})
}

type storedBody struct {
	Kind                         Kind   `json:",omitzero"`
	Trigger, OneWay, DropThrough bool   `json:",omitzero"`
	Steered                      bool   `json:",omitzero"`
	Layer, Mask                  uint32 `json:",omitzero"`
	storedShape
	Bounce, Friction, Mass stored.Float `json:",omitzero"`
}

type storedLook struct {
	Image, Label stored.Text `json:",omitzero"`
	Cel, Layer   int         `json:",omitzero"`
	storedShape
	Color                  color.RGBA   `json:",omitzero"`
	FlipX, FlipY, Hidden   bool         `json:",omitzero"`
	Repeat                 Repeat       `json:",omitzero"`
	Art                    int          `json:",omitzero"`
	Shader                 shaderState  `json:",omitzero"`
	Pivot, Scale, Parallax stored.Vec   `json:",omitzero"`
	Feet                   stored.Float `json:",omitzero"`
}

type storedPose struct {
	Pos          stored.Vec   `json:",omitzero"`
	Angle, Scale stored.Float `json:",omitzero"`
}

type storedFollower struct {
	Route            int
	Speed, Travelled stored.Float
}

type storedEvent struct {
	Kind        EventKind
	A, B        storedID
	Pos, Normal stored.Vec   `json:",omitzero"`
	Speed       stored.Float `json:",omitzero"`
	Tile        [2]int       `json:",omitzero"` // the column and the row
}

type storedShape struct {
	HalfSize stored.Vec   `json:",omitzero"`
	Radius   stored.Float `json:",omitzero"`
	Rise     storedRise   `json:",omitzero"`
	Ceiling  bool         `json:",omitzero"`
}

// storedRise is [Shape.Rise].
type storedRise int8

func (r *storedRise) UnmarshalJSON(data []byte) error {
	rise, err := strconv.Atoi(string(data))
	if err != nil || rise < -1 || rise > 1 {
		return fmt.Errorf("a shape's Rise is %.40q; want -1, 0 or 1", data)
	}
	*r = storedRise(rise)
	return nil
}

func (s shapeState) stored() storedShape {
	return storedShape{HalfSize: stored.Vec(s.half), Radius: stored.Float(s.radius), Rise: storedRise(s.rise), Ceiling: s.ceiling}
}

func (s storedShape) shape() Shape {
	return Shape{shapeState{half: motion.Vec(s.HalfSize), radius: float64(s.Radius), rise: int8(s.Rise), ceiling: s.Ceiling}}
}

// storedID is a slot's number and its generation.
type storedID [2]uint32

func (id ID) stored() storedID { return storedID{uint32(id.index()), id.generation()} }

// id returns the zero ID, or one that an entity could have had in a world with so many slots.
func (s storedID) id(slots int) (ID, error) {
	if s != (storedID{}) && (uint64(s[0]) >= uint64(slots) || s[1]%2 == 0) {
		return ID{}, fmt.Errorf("ID %v is not possible; want a slot below %d and an odd generation", s, slots)
	}
	return newID(int32(s[0]), s[1]), nil
}

type storedLoneID struct {
	stored.Header
	ID storedID
}

func (s idState) MarshalJSON() ([]byte, error) {
	return stored.Marshal("world.ID", &storedLoneID{ID: ID{s}.stored()})
}

func (s *idState) UnmarshalJSON(data []byte) error {
	return stored.Unmarshal("world.ID", data, func(form *storedLoneID) error {
		id, err := form.ID.id(math.MaxInt32)
		if err != nil {
			return err
		}
		*s = id.IDState
		return nil
	})
}

func (s idState) GobEncode() ([]byte, error)   { return s.MarshalJSON() }
func (s *idState) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }

type storedLoneShape struct {
	stored.Header
	storedShape
}

func (s shapeState) MarshalJSON() ([]byte, error) {
	return stored.Marshal("world.Shape", &storedLoneShape{storedShape: s.stored()})
}

func (s *shapeState) UnmarshalJSON(data []byte) error {
	return stored.Unmarshal("world.Shape", data, func(form *storedLoneShape) error {
		*s = form.shape().ShapeState
		return nil
	})
}

func (s shapeState) GobEncode() ([]byte, error)   { return s.MarshalJSON() }
func (s *shapeState) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }

func (s state) MarshalJSON() ([]byte, error) {
	form, err := s.stored()
	if err != nil {
		return nil, fmt.Errorf("cannot save world.World: %w", err)
	}
	return stored.Marshal("world.World", form)
}

func (s *state) UnmarshalJSON(data []byte) error {
	return stored.Unmarshal("world.World", data, func(form *storedWorld) error {
		l := loader{form: form}
		if err := l.load(); err != nil {
			return err
		}
		l.state.entities.takeOverPointers(&s.entities)
		*s = l.state
		return nil
	})
}

func (s state) GobEncode() ([]byte, error)   { return s.MarshalJSON() }
func (s *state) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }
