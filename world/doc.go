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
//   - Reading a large world: [World.Copy], [World.Copies].
//   - Running a tick: [World.Step], or [World.Move] and then [World.Collide].
//   - Walls, platforms and balls: [Body], [World.OnGround].
//   - Pickups and damage: [World.Events].
//   - Looking around: [World.Raycast], [World.AppendOverlapping].
//   - Drawing: [World.AppendSprites], [Camera], [World.Eye], [World.Teleport].
//   - Replays: [World.Hash].
//
// Bodies are circles and upright boxes of equal mass. Rigid-body rotation and
// joints are out of scope.
package world
