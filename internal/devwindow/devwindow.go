// Package devwindow lets each build under `evenstep dev` take over the last one's window.
package devwindow

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/internal/devlink"
)

// Restore puts the window where the last one was.
func Restore(last devlink.Window) {
	if monitors := ebiten.AppendMonitors(nil); last.Monitor >= 0 && last.Monitor < len(monitors) {
		ebiten.SetMonitor(monitors[last.Monitor])
	}
	ebiten.SetFullscreen(last.Fullscreen)
	if !last.Fullscreen {
		ebiten.SetWindowSize(last.Width, last.Height)
	}
	ebiten.SetWindowPosition(last.X, last.Y)
}

// Report is called in each frame, and tells dev where the window is.
func Report(host *devlink.Host, frame int) {
	const every = 5 // frames, since each question waits for the main thread
	if frame%every != 2 {
		return
	}
	now := devlink.Window{Fullscreen: ebiten.IsFullscreen(), Focused: ebiten.IsFocused()}
	now.X, now.Y = ebiten.WindowPosition()
	now.Width, now.Height = ebiten.WindowSize()
	now.Monitor = slices.Index(ebiten.AppendMonitors(nil), ebiten.Monitor())
	host.Moved(now)
}
