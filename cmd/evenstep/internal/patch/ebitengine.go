package patch

import "strings"

func editEbitengine(e *editor) {
	for _, file := range strings.Fields(`run.go input.go window.go monitor.go graphics.go audio/audio.go
		internal/ui/image.go internal/hook/hook.go internal/inputstate/inputstate.go`) {
		e.use(file, Hooks)
	}
	editLoop(e)
	editQuestions(e)
	editImages(e)
	editAudio(e)
}

// editLoop hands the game, its input and its count of ticks to package engine.
func editLoop(e *editor) {
	e.add("evenstep.go", "ebiten")
	e.add("internal/inputstate/evenstep.go", "inputstate")
	e.rename("run.go", "RunGameWithOptions")
	e.replace("gameforui.go", "inputstate.Get().Update(", "inputstate.EvenstepLive.Update(")
	e.replace("internal/ui/context.go", "hook.RunBeforeUpdateHooks()", "error(nil)")
	for _, file := range []string{"run.go", "internal/inputstate/inputstate.go"} {
		e.replace(file, "ui.Get().Tick()", "evenstep.Session.Tick()")
	}
}

// editQuestions records each function whose result depends on the machine.
func editQuestions(e *editor) {
	for file, names := range map[string]string{
		"run.go": `ActualFPS ActualTPS IsFocused IsFullscreen CursorMode FPSMode IsVsyncEnabled ScreenSize ScreenSizeInFullscreen`,
		"input.go": `KeyName GamepadSDLID GamepadName GamepadAxisCount GamepadAxisValue GamepadButtonCount
			IsGamepadButtonPressed StandardGamepadAxisValue StandardGamepadButtonValue IsStandardGamepadButtonPressed
			IsStandardGamepadLayoutAvailable IsStandardGamepadAxisAvailable IsStandardGamepadButtonAvailable`,
		"window.go": `WindowPosition WindowSize WindowSizeLimits WindowResizingMode IsWindowResizable IsWindowDecorated
			IsWindowVisible IsWindowFloating IsWindowMaximized IsWindowMinimized IsWindowMousePassthrough`,
		"monitor.go": `MonitorType.Name MonitorType.DeviceScaleFactor MonitorType.Size`,
		"image.go":   `MaxImageSize`,
	} {
		for name := range strings.FieldsSeq(names) {
			e.ask(file, name)
		}
	}
	e.use("image.go", Hooks)
	e.rename("input.go", "AppendGamepadIDs")
	e.rename("monitor.go", "Monitor")
	e.rename("monitor.go", "AppendMonitors")
	e.prologue("graphics.go", "ReadDebugInfo",
		`defer func() { evenstep.Session.Ask("GraphicsLibrary", func() {}, &$1.GraphicsLibrary) }()`)

	// A replay's window belongs to the viewer.
	const notInReplay = "if evenstep.Session.Viewing() { return }"
	e.prologue("monitor.go", "SetMonitor", notInReplay)
	for _, name := range strings.Fields("SetCursorMode SetFullscreen SetFPSMode") {
		e.prologue("run.go", name, notInReplay)
	}
	for _, name := range strings.Fields("SetWindowTitle MinimizeWindow RestoreWindow") {
		e.prologue("window.go", name, notInReplay)
	}
	e.prologue("run.go", "RunOnMainThread", "if evenstep.Headless { $1(); return }")
}

// editImages hashes what the game draws, and stops it short of the GPU if there is no display.
func editImages(e *editor) {
	const (
		file  = "internal/ui/image.go"
		leave = "if evenstep.Headless { return }; defer evenstep.Session.Resume(evenstep.Session.Suspend())"
	)
	e.replace(file, "type Image struct {", "type Image struct { EvenstepDiscard bool;")
	e.prologue(file, "Image.drawTriangles", "evenstep.Session.Drew($2, graphics.VertexFloatCount); if i.EvenstepDiscard { return }; "+leave)
	e.prologue(file, "Image.Fill", "if $4 == 0 { defer evenstep.Session.BeginClear()() }")
	e.prologue(file, "Image.WritePixels", "evenstep.Session.DrewPixels($1); "+leave)
	e.prologue(file, "Image.Deallocate", leave)
	e.change(file, "Image.ReadPixels", func(f function) string {
		return f.insert(f.Name.Pos(), realPrefix) + `
func (i *Image) ReadPixels(pixels []byte, region image.Rectangle) {
	evenstep.Session.AskPixels(pixels, func() { i.evenstepRealReadPixels(pixels, region) })
}
`
	})
}

// editAudio records what the game learns from its players, and keeps a replay quiet while it seeks.
func editAudio(e *editor) {
	const file = "audio/audio.go"
	e.replace(file, "type Player struct {", "type Player struct { evenstepID int;")
	e.replace(file, "&Player{p: pi}", "&Player{p: pi, evenstepID: evenstep.Session.NewPlayer()}")
	e.ask(file, "Context.IsReady")
	e.ask(file, "Player.IsPlaying", "p.evenstepID")
	e.ask(file, "Player.Position", "p.evenstepID")
	e.ask(file, "Player.Volume", "p.evenstepID")
	for _, name := range strings.Fields("Pause PauseAndStopReading SetPosition Rewind Close") {
		e.prologue(file, "Player."+name, "defer evenstep.Session.Resume(evenstep.Session.Suspend())")
	}
	e.prologue(file, "Player.Play", "if evenstep.Session.Seeking() { return }; defer evenstep.Session.Resume(evenstep.Session.Suspend())")
	e.prologue("internal/hook/hook.go", "ResumeAudio", "if evenstep.Session.Muted() { return SuspendAudio() }")
}
