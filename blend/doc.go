// Package blend draws a game between its last two ticks, so that it moves smoothly on a
// display of any rate. Tag the fields that hold positions, and change nothing else:
//
//	type ship struct {
//		pos     motion.Vec `evenstep:"blend"`
//		heading float64    `evenstep:"blend,angle"`
//	}
//
// Package ebitenloop then blends the game by itself. In a loop of your own, make a
// [Blender], call its Tick after each tick, and draw inside its Draw.
//
// The tags are:
//
//	evenstep:"blend"           a number, or every number in a struct or an array
//	evenstep:"blend,angle"     in radians, the short way round
//	evenstep:"blend,wrap=640"  the short way round a range of that length
//	evenstep:"blend,jump=50"   a larger change in one tick is a teleport
//	evenstep:"id"              tells apart the elements of a slice of values
//	evenstep:"-"               is not looked into
//
// A tag on a pointer, a slice or a map applies to each value in it. A tag may have angle or
// wrap, but not both. On a vector, jump measures the length of the change, and wrap gives every
// component the same range, so tag X and Y separately if their ranges differ. Integers are
// rounded to the nearest value.
//
// # Which object is which
//
// An object is blended only if it is found in both of the last two ticks. It is recognised:
//
//   - behind a pointer, by its address;
//   - in a map, by its key, as long as the map is the same one;
//   - in an array, a field or an interface, by its place;
//   - in a slice of values, by its id, which is an integer, a string, a pointer or a struct of those;
//   - in a slice with no ids, by its index. That slice is not blended in a tick in which its length
//     or its address changes, or its elements land where others were, as after a sort.
//
// Wherever an object is kept, a change of its id makes it another object. That suits a pool
// whose slots are used again.
//
// # What is read
//
// Tags are found on unexported fields too, and through pointers, slices, maps and interfaces.
// They are not found in package-level variables, closures, channels, a sync.Map or an atomic.Value.
//
// Only the state whose type can lead to a tag is read, so untagged tiles cost nothing. For an
// interface, every type in the program that implements it is considered. No other goroutine may
// write what is read. A map beside a mutex is taken to be shared, and is not searched for tags
// behind interfaces.
//
// A collection that leads to over 16,384 values, with no tag behind any of its interfaces, is
// searched at 256 values a tick until its length changes. A tagged object that is put in it is
// blended from the tick in which it is found.
//
// A tagged value that an interface holds directly is replaced by an equal copy, which allocates
// when the value changes.
package blend
