// Package steptest finds frame-rate bugs in any game. It plays the game under many
// frame schedules on simulated time, and names each variable that differs and why.
//
//	func TestFrameRate(t *testing.T) {
//		steptest.Check(t, steptest.Case[*Game]{
//			New:   NewGame,
//			Frame: (*Game).Update,
//			For:   5 * time.Second,
//		})
//	}
//
// The game need use nothing else of Evenstep. Its whole state is compared, with
// unexported fields, at many instants that all runs share; a frame that would pass
// such an instant, or an event, is cut in two there. Plain data is state, whichever
// package declares it. Handles (functions, channels, locks, files, textures and the
// like) and Evenstep's own clocks and input are passed over, and the report lists
// them. Fields tagged `steptest:"-"` or `evenstep:"-"` are left out.
//
// [CheckRewind] takes the same case, and finds state that package snapshot cannot put back.
//
// [Check] reads two environment variables. EVENSTEP_SCHEDULE names the one schedule
// to compare with the first, and EVENSTEP_HTML names a folder for a page that plots
// each failure. The pages are TestName.html, TestName.2.html and so on. The test's next run
// removes them, and touches no other file.
//
// # How values are compared
//
// By default only rounding passes. For a float64 that is about a millionth of the value's range.
// For a float32 it is as much as its sums can have drifted, so a small fault that begins late in a
// long play can pass. NaN equals NaN.
//
// A difference must also survive a second pass, in which the instants and the events move by about
// 3 ms at most. So a game's own tick accumulator, or an angle that wraps, raises no false alarm.
// The instants are about 30 to 200 ms apart, and further in a play of over 50 s.
//
// A time.Time, a random generator and the pixels of an image.RGBA each count as one value. So does
// a table of over 16,384 booleans or integers, unless they are int64, uint64 or uintptr. A
// world.World counts as its gravity, its camera and its entities by name, as in
// World.Entities["spark"][2].Pos.X. Package-level variables are not compared, and New must reset them.
//
// # Goroutines
//
// The checker holds a struct's sync.Mutex or sync.RWMutex while it reads that struct and what is
// below it. List any other shared state in [Case.Ignore]. A background loader's progress differs
// between runs, so ignore its results too, or wait for it in New.
//
// If a lock stays held for a tenth of [Case.Timeout], the checker reads the struct without it. A
// map in that struct is then an error, since reading a map during a write would end the process.
package steptest
