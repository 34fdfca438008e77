// Package vet offers the checks of "evenstep vet" as analysers, for go vet and
// golangci-lint. They point at the lines of a game that depend on the frame rate.
// docs/vet.md lists the rules.
//
// # Which code runs once a frame
//
// The rules follow calls from these entry points, through helpers, methods, closures, interfaces
// and packages:
//
//   - Ebitengine 1 and 2: Update runs at a fixed rate, except under SyncWithFPS. Draw runs once a frame.
//   - Evenstep's Game types and app.State: Tick runs at a fixed rate. Input, Update and Draw run once a frame.
//   - A loop on a Clock: the inner loop on Ticks or NextTick runs at a fixed rate, and the loop that
//     calls Advance once a frame.
//   - donburi: systems run at a fixed rate, and renderers once a frame.
//   - raylib, pixel, SDL and GLFW: the loop that shows frames runs once a frame.
//   - No engine: a loop that measures its own delta runs once a frame. That holds even if the loop
//     sleeps, unless the delta only sets the length of the sleep.
//
// A loop is capped if the game calls SetTargetFPS, or if the loop waits for a ticker or sleeps for
// more than 2 ms. Vsync is no cap, since displays differ.
//
// The rules for playback and rewind read Evenstep's ticks, with the callbacks of widgets and of a
// Scheduler that a tick advances. They do not read an Ebitengine Update under RunEbiten.
// global-random and map-order also read a State's Enter, where levels are made.
//
// # What each rule leaves alone
//
//   - draw-state: caches, layout, a running maximum, locals, scratch values that are reset, an FPS
//     counter, and a step that waits for a time.
//   - misplaced-press: held keys, and Draw under SyncWithFPS.
//   - wall-clock: profiling, logging and seeding.
//   - measured-rate: printing a rate, and ebiten.TPS.
//   - constant-step: a single step on an event, mouse motion, and a value that a delta reaches.
//   - frame-friction: a bounce, and forms with exp or pow.
//   - whole-milliseconds: a single conversion, and a threshold.
//   - timer-reset: a restart, a clamp, and a count of whole ticks.
//   - capped-step: a step with a delta.
//   - global-state: caches, scratch values that each tick resets, a count that is only logged, and
//     a variable that a field points to.
//   - global-random: a number that only goes to a sound, a log or a field tagged `evenstep:"-"`.
//   - map-order: a sum of integers, a maximum, a delete, a change to each element, keys that are
//     then sorted, and a search by ==. It does not follow a list that a function returns unsorted.
//   - captured-state: a variable that is made and used up within the tick.
//
// The rules rely partly on English names, such as vel and fps, to tell a position from a score and
// profiling from play. They treat a field as one value for all objects of its type. So a field that
// a delta reaches anywhere counts as scaled everywhere.
//
// # Under go vet and golangci-lint
//
// The analysers need type information. Under go vet, -evenstep.strict adds the rules that are off
// by default. These tools read one package at a time, which has four effects:
//
//   - A finding is reported with the package that holds the game's loop, though its line may be in
//     a package that this one imports. So name all of your packages.
//   - Nothing says that no loop was found.
//   - A module that is replaced by a folder is not read.
//   - SyncWithFPS is missed if it is set in a package that imports the game's package.
package vet
