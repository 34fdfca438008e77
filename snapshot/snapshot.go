package snapshot

import "github.com/evenstep/evenstep/internal/walk"

// Of is the state of a game at one moment. The zero value is ready. Use one again, and
// it does not allocate, and copies only the parts of a world that have changed.
// Do not copy one that is in use.
type Of[T any] struct {
	_     walk.IsHandle // a snapshot is no part of the state that holds it
	saved walk.Snapshot
}

// Take copies the game's state, in place of what the snapshot held. The error is for a
// nil game, or one that is not plain data, such as a file.
func (s *Of[T]) Take(game *T) error { return s.saved.Take(game) }

// Restore puts the state back into the game that it was taken from. It works in place,
// so each pointer and closure names the same object as it did then. Snapshots of one
// game may be restored in any order, and as often as wanted.
//
// It allocates when it refills a sync.Map, or a map whose values have a lock or an
// `evenstep:"-"` field.
func (s *Of[T]) Restore(game *T) error { return s.saved.Restore(game) }

// Hash returns a hash of the game's state. It is the same on every CPU, and depends on neither
// addresses nor the order of maps. It does depend on the names of fields and types.
// It guards against accidents, not cheats.
func Hash[T any](game *T) (uint64, error) { return walk.Hash(game) }

// Difference is a value that is not the same in two games, as text.
type Difference struct {
	Field string // such as "enemies[2].pos.X"
	A, B  string // such as "3" and "4", "len 2", "nil" or "absent"
}

// Diff lists the values that differ between two games, in the order of their fields.
// It looks at all that [Hash] does, but of a world's solver it sees only each body's sleep and ground.
// Numbers must match in every bit, so 0 differs from -0, but all NaNs are alike. A slice is read up
// to its length, and a nil slice or map equals an empty one.
//
// Sharing counts too, since a write through one pointer shows through another. Games with equal
// values differ if a pointer leads to another element, or if two slices share an array in only one.
// The middle of a path of over 48 steps is left out.
func Diff[T any](a, b *T) ([]Difference, error) {
	found, err := walk.Diff(a, b)
	var differences []Difference
	for _, d := range found {
		differences = append(differences, Difference(d))
	}
	return differences, err
}

// LeftAlone lists the fields whose contents a snapshot of the game does not hold, in
// sorted order, such as "enemies[*].sprite (*ebiten.Image)".
func LeftAlone[T any](game *T) ([]string, error) { return walk.LeftAlone(game) }
