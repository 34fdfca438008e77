// Package snapshot treats a game's state as a value, with no code of the game's own.
//
//   - To copy the state and put it back: [Of].
//   - To rewind: [History].
//   - To check that two runs or two peers agree: [Hash].
//   - To name the field in which they do not: [Diff].
//   - To see what is not copied: [LeftAlone].
//
// The state is all that can be reached from one pointer, exported or not, with slices up to
// their capacity. Images, audio players, files, connections, loggers, profilers, locks, channels
// and what a closure has captured are left alone. A sync.Once is restored.
//
// A field tagged `evenstep:"-"` is never copied, restored, hashed or compared. One tagged
// `steptest:"-"` is copied and restored, but not hashed or compared.
//
// Call these functions between ticks, and not between a world's Move and Collide. No other
// goroutine may write the state during a call. Another may read data that never changes, since
// Restore writes only what differs. Give a game that has a world to one call at a time.
package snapshot
