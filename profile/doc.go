// Package profile shows where a game's time goes, frame by frame.
//
//	defer p.Scope("physics").End()
//
// Give a [Profiler] to evenstep.LoopConfig or ebitenloop.Config, and the loop times
// its own phases and ends each frame. In a loop of your own, call
// [Profiler.EndFrame]. Then read [Profiler.Scopes], [Profiler.Frames] and
// [Profiler.Slowest], or export with [Profiler.WriteTrace] and [Profiler.WriteCSV].
// While runtime/trace is on, each scope is also a region in `go tool trace`.
//
// A nil *Profiler is valid, and records nothing. Memory is bounded however long a
// game runs. A Profiler from [New] allocates only in its first 65 frames, and in the
// first 65 scopes of each name.
package profile
