package rewind

import "github.com/evenstep/evenstep/internal/walk"

// Fields finds the fields in which two states of a game differ. The zero value is ready.
type Fields struct{ hasher walk.FieldHasher }

// Sums returns a hash of each field of the state that root leads to.
func (f *Fields) Sums(root any) ([]uint64, error) {
	err := f.hasher.Update(root)
	sums := make([]uint64, f.hasher.Len())
	for field := range sums {
		sums[field] = f.hasher.Sum(field)
	}
	return sums, err
}

// Differing returns the paths of the fields whose hashes differ from an earlier result of Sums.
func (f *Fields) Differing(root any, earlier []uint64) (paths []string, err error) {
	if err := f.hasher.Update(root); err != nil {
		return nil, err
	}
	earlier = append(earlier, make([]uint64, f.hasher.Len()-len(earlier))...) // for fields met only now
	for field, sum := range earlier {
		if f.hasher.Sum(field) != sum {
			paths = append(paths, f.hasher.Name(field))
		}
	}
	return paths, nil
}

// check is for the first undo in a segment, which has to play all but its last step again. It
// plays that one too, and compares the result with the present. A field that changes once a frame
// differs there as well, so it names only those that a second playing changes again.
func (h *History) check(game Game, s *segment) error {
	if !s.unchecked {
		return nil
	}
	s.unchecked = false
	fields, err := h.playAndCompare(game, s)
	if fields != nil {
		fields, err = h.playAndCompare(game, s)
	}
	if fields != nil {
		game.Differs(fields)
	}
	return err
}

// playAndCompare plays a whole segment again, and returns the fields that then differ from the present.
func (h *History) playAndCompare(game Game, s *segment) ([]string, error) {
	present, err := h.fields.Sums(game.Root)
	if err != nil {
		return nil, err
	}
	for i := range h.waypoints {
		h.waypoints[i].taken = false
	}
	if err := h.goBefore(game, s, len(s.steps)); err != nil {
		return nil, err
	}
	return h.fields.Differing(game.Root, present)
}
