// Package world holds a game's entities, moves them on ticks, collides them and
// says where to draw them between ticks. It has no graphics, so it runs in tests
// and on servers.
//
// Y points down, angles are in radians and speeds are in units a second. The same
// calls give the same bits on every CPU, and a step allocates nothing once the
// world has reached its size. A World is not safe for concurrent use.
//
// # By task
//
//   - Making and finding things: [World.Spawn], [World.Get], [World.All], [World.Remove].
//   - Reading and changing a large world: [World.Copy], [World.Copies], [World.Set].
//   - Running a tick: [World.Step], or [World.Move] and then [World.Collide].
//   - Walls, platforms and balls: [Body], [World.OnGround], [World.Touching].
//   - Levels: [NewTiles], [Ramp].
//   - Pickups and damage: [World.Events].
//   - Looking around: [World.Raycast], [World.AppendOverlapping].
//   - Drawing: [World.AppendSprites], [World.SortByY], [Look], [NewTileArt], [NewShader], [World.Flash], [Camera], [World.Viewport], [World.Teleport].
//   - The game's own data, and sparks: [Data], [Entity.Lifetime], [World.Emit].
//   - Replays: [World.Hash].
//   - Seeing what collides: [World.Colliders], [World.Contacts].
//
// Bodies are circles, upright boxes and ramps. Rigid-body rotation and joints are
// out of scope.
//
// # Collision
//
//   - Shapes that only touch do not collide, so a body slides over the seams of tiles.
//     Overlaps under a millionth of a unit do not count.
//   - Where a body ends up depends neither on the order of spawning nor on distant bodies.
//   - Within a tick, a body goes in straight lines between impacts. After 24 impacts,
//     it stays where it is until the next tick.
//   - A dynamic body that begins a tick inside another is pushed out. One that is buried
//     deeper than one layer of tiles may stay there.
//   - A dynamic body whose shape or scale grows stays on its ground.
//
// # Crowds and heaps
//
// Dynamic bodies in a heap or a crowd may overlap by up to a tenth of the smaller one's width.
// None enters a static body. Two bodies do not bounce off each other while the game keeps
// replacing the Vel of both.
//
// More than eight dynamic bodies that are spawned or teleported to one place are set side by
// side in their first tick, within the walls around that place. If the walls leave too little
// room, the bodies stay inside each other, and a tick costs by the square of their number.
// Fewer bodies push each other apart, unless a crowd presses them against a wall.
//
// # Sleep
//
// A dynamic body that has been still for half a second falls asleep, with the bodies that it
// touches. A sleeper moves, makes events and touches things as if it had stayed awake.
//
// A heap is the exception, since balls with no friction would roll about in one for minutes.
// A body in a heap has a little rolling resistance. After three seconds there, it ignores a push
// that would move it at less than five times its width a second. A body that falls on a heap
// may stop with no effect on the heap, unless it is heavier than the body that it hits. A heap
// of up to 1,000 bodies is still within ten seconds, unless it is crammed into too little room.
//
// # Cost
//
// A step, a hash and a snapshot pass over an entity that is not changing. One with a Lifetime is
// always changing. An entity with no body, path, animation, parent or child, and whose pointer was
// never taken, moves for little more than a loop over a slice costs.
//
// A snapshot copies changed entities in blocks of 32. It copies more the first time, after a
// load, and when the world outgrows its memory. snapshot.Hash reads every dynamic body, and does
// not cover the order of spawning. snapshot.Diff does cover that order. Diff, steptest and a
// recording's hashes of fields read every entity.
package world

// A map of the source. World (world.go) keeps its state apart from its scratch. step.go runs
// a tick.
//
//	store              the entities                store.go, hierarchy.go, jump.go, transform.go
//	fastPath           moves simple entities       fastpath.go
//	integrator         moves all the others        integrator.go
//	restingSet         what a step passes over     resting.go
//	keptPointers       finds writes to those       pointers.go
//	storeChanges       what a snapshot passes over changes.go, summary.go, digest.go
//	Tiles              a layer of tiles            tiles.go
//	TileArt            how tiles look              tileart.go, tileart_stored.go
//	ySorter            orders a layer's sprites    sort.go
//	bodyStep           joins entities to bodies    bodystep.go, bodies.go
//	queries            rays, overlaps, Touching    query.go, touching.go
//	stored form        saving and loading          stored.go, stored_physics.go, save.go, load.go
//	internal/physics   collides bodies; its doc.go lists its stages
//	internal/geom      tests pairs of shapes
//
// Recordings depend on the exact bits of every result, so the order of floating-point
// operations must not change. Write a product that feeds a sum with mul.
