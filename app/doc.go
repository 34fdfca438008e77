// Package app is a small 2D runtime in which nothing depends on the frame rate. It
// owns the window, input, audio, clock and profiler, and runs a stack of states.
//
// A state is a struct that embeds [Scene], which gives it a world, a UI, its input and
// hooks that do nothing. It overrides the hooks that it needs:
//
//	type game struct{ app.Scene }
//
//	func (g *game) Enter() error               { /* spawn things in g.World */ }
//	func (g *game) Tick(t evenstep.Tick) error { /* read g.Input */ }
//
//	func main() { app.Main(app.Config{Title: "Game"}, new(game)) }
//
// # By task
//
//   - Changing screens: [App.Push], [App.Pop], [App.Replace].
//   - Saving: [Config.Save], [App.ReadSave], [App.WriteSave], [Config.Slots], [App.SaveError].
//   - Posting a score, or anything else that a playback must not do: [App.Effect].
//   - A replay, a ghost or an attract mode inside the game: [Scene.Nest].
//   - Playing over a network: [Config.Players] and the flags of [Main], or [App.Connect] and [App.Match].
//   - Tests: [New], [App.Simulate], [App.Top], [TestReplay].
//   - A server: [New] and [App.Step], built with -tags nographics.
//
// # Order
//
// States never call systems. In every tick, for each state that is running, from the
// lowest up:
//
//  1. UI interaction, for the top state
//  2. the state's Tick
//  3. gravity, movement and path following
//  4. UI layout
//  5. propagation of transforms, collision, and trigger events, which the next Tick reads
//
// Then come the changes of state that were asked for, and then audio. Once a frame,
// each state that is running gets Update. Drawing polls for the assets that have
// arrived, clears, and for each visible state draws its world, its Draw and its UI.
// Each of these is a scope of the profiler: ui, state, movement, paths, layout, transforms,
// collision, triggers and audio in a tick, and assets, scene and "state draw" in a frame.
//
// # Input between states
//
// A covered state's actions are released, and the state on top starts with none held. After a Pop or
// a Replace, the top state holds what is still down, with no press, so a hero walks on. A key that
// chose from a menu is not held in the next state. A click on a widget works none of the game's
// actions, and the second half of a double click does not reach the widgets of a state that the first opened.
//
// # How a game ends
//
// A quit, a closed window, Ctrl-C, SIGTERM, SIGHUP, and an error or a panic in a hook all run the
// Exit hooks and leave a whole recording. A state whose Enter failed gets no Exit.
//
// A game that hangs is ended by a second signal, or 5 s after the first. Its stack traces are
// printed and its recording is whole, but no Exit runs. After os.Exit, SIGKILL or a panic on another
// goroutine, no Exit runs and the recording lacks about its last half second. Closing a browser's
// tab runs no Exit either.
package app
