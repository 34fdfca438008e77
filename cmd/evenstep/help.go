package main

// Kong prints these texts under a command's --help. They hold the rules that the manual leaves out.

func (*vetCommand) Help() string {
	return `It reads your own modules, and those that go.mod replaces by a folder. GOOS and GOFLAGS come from the environment.
It names any package that does not type-check, and checks the others.

--json prints {"findings":[{"file","line","rule","message"}]}, with "errors" if something was not checked.

--fix rewrites float64(d.Milliseconds()) / 1000 as d.Seconds(). In Ebitengine's Update, it rewrites a division by
ebiten.ActualTPS() as one by float64(ebiten.TPS()). It only reports an expression that has a comment inside it, or is under a
//line directive.

Summaries of packages are kept in evenstep/vet in your cache folder, which is safe to delete.`
}

func (*recordCommand) Help() string {
	return `The game runs in the working folder, as under go run. Only its owner can read the recording. A kill loses at most half a second of it.

The recording holds keys, typed text, the mouse, touches and pads; the window and the monitors; the order of Layout, Update and
Draw, with ActualFPS and ActualTPS; the clock, to within a millisecond, and the time zone; the state of sound players; and the pixels
that At and ReadPixels gave. Reading a whole screen in each frame makes a large recording. Each recording has a fresh seed for
math/rand and for the order of maps, which holds from the first init.

If main or a method of the game starts a goroutine, the next method waits until that goroutine has ended or blocked. So loading
repeats, though a loading screen may not show. These waits are limited to 4 seconds, plus 2% of the time played.

The recording has the hash of each file that the game reads. If the game also writes the file, and the file is at most 1 MiB, the
recording keeps it as it was.

The build lays changes over Go's runtime and Ebitengine, and changes no file of the game, of Go or of the module cache. Workspaces
and replace lines work. A vendor folder is passed over for the module cache. The built games and a copy of Ebitengine are kept in
evenstep/record in your cache folder, which is safe to delete.`
}

func (*replayCommand) Help() string {
	return `The state that is compared is all that the value given to RunGame and the game's package-level variables lead to. Images, players,
readers and other handles are left out. So are the variables of closures, and fields tagged evenstep:"-". The standard output is
compared only if the source is unchanged and has a line that may not repeat.

A large state is not checked on every tick, so that recording stays cheap. The message then gives a range of ticks. Fields are
named at the next checkpoint, which comes every 30 ticks or later. The viewer's bar turns red if the run differs. The viewer closes at the
end, unless you have used a control.

The game's writes through package os go to a temporary folder, and the game cannot start programs or make symbolic links. Cgo and
direct system calls reach the real files.

The program from --build reads the recording from its present path. On amd64, it has the game's own packages without optimisation.`
}

func (*checkCommand) Help() string {
	return `Each Update gets its recorded input, random numbers and clock at every rate. Only the number of frames changes, with ActualFPS and
ActualTPS. The state is compared at every other tick, or less often above 60 TPS. A tick that is compared is told of 60 FPS, so a label
that copies ActualFPS is no fault.

A field that only Update writes must be the same in every run. A field that Draw or Layout writes may be a cache, so it counts only
if the picture differs too, in more than a call of Clear. Tag a field evenstep:"-" if it is meant to differ.

All the frames after one tick get the same random numbers and clock, so a shake or a pulse is no fault. If Draw uses a rand.Rand of the
game's, or the generator that rand.Seed sets, only the fields of Update are compared. Movement by the wall clock is not found, and
evenstep vet points at that.

The exit status is 0 if no field depends on the rate, and 1 if one does or the runs end differently. It is 2 if two runs at one rate
differ, no state was seen, the run ends early, or the game uses SyncWithFPS.

For a game on app, it takes that game's own recording. It runs Tick and Update, and no Draw.`
}

func (*devCommand) Help() string {
	return `A run keeps the seed, the settings and the saves that it began with. Each package and set of game flags has a run of its own, in
evenstep/dev in your cache folder. With no terminal to ask on, dev goes on with a kept run. Quitting from within the game ends the run.

Play pauses when the window loses the focus. A rewind drops the input that it undoes, and keeps the settings of a pause that it
crosses. After an edit, a second player must press their button to join again. A build that is replaced ends without its Exit hooks.

A loop has sound but no effects, and cannot put back a package-level variable. Its line of dots follows the camera's Target or,
with none, the first dynamic body. A box marks where the previous build was at this tick.

Builds are compared in the fields that both have, apart from those that are tagged evenstep:"-" or change between ticks. In a long
run of a large game, the message may give a range of ticks.

Among the game's flags, -ticks N pauses on that tick. -headless plays the built-in script up to -ticks and prints tick=N hash=HEX,
and does so again after each edit. -replay FILE starts a run with the recording's input, and pauses at its end. -record, -frame-log and
-tick-profile do nothing.

A game that is not on app cannot start programs. Its run is compared with the last build that played all of its input. Catching up
has keys, the mouse and touches, and otherwise only what the previous code asked for. So an added call of ebiten.WindowSize gets zeros until
the game has caught up. Among such a game's flags, -replay FILE starts a run from a file of evenstep record, with the flags that it holds.
The first comparison is then with the recording, and gives a range of ticks.`
}
