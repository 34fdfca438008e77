// Package input turns device events into per-tick actions, so that no press is
// lost in a frame with no tick, or doubled in a frame with several.
//
// Make an [Input] with named actions. Feed it [Event] values, from a script or
// from devices; package ebitenloop does that for you. Then read a [State] from
// [Input.Tick] in each tick, and one from [Input.Frame] in code that runs once a
// frame, such as a menu. Each of the two sees every edge once, in order.
package input
