// Package devwindow lets each build under `evenstep dev` take over the last one's window.
package devwindow

import (
	"fmt"
	"os"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/internal/devlink"
)

// Window is this build's window.
type Window struct {
	host   *devlink.Host
	hidden bool // until the first frame
	frames int
}

// Prepare is called before the window opens, to put it where the last one was.
func Prepare(host *devlink.Host) *Window {
	w := &Window{host: host}
	last := host.Plan.Window
	if last == nil {
		return w
	}
	w.hidden = shownOnCreation && ebiten.IsWindowVisible()
	if w.hidden {
		ebiten.SetWindowVisible(false)
	}
	ebiten.SetFullscreen(last.Fullscreen && !w.hidden) // which would show it
	place(*last)
	return w
}

// Frame is called in each frame. It shows the window in the first, and tells dev where it is.
func (w *Window) Frame() {
	const every = 5 // frames, since each question waits for the main thread
	if last := w.host.Plan.Window; last != nil && w.frames == 0 {
		w.open(*last)
	}
	if w.frames%every == 2 {
		w.report()
	}
	w.frames++
}

func (w *Window) open(last devlink.Window) {
	if !ebiten.IsFullscreen() {
		place(last) // again, since a loop sets its own size as it starts
	}
	if !w.hidden {
		return
	}
	if !last.Focused {
		if err := declineFocus(); err != nil {
			fmt.Fprintln(os.Stderr, "evenstep: the new window may take the focus:", err)
		}
	}
	ebiten.SetWindowVisible(true)
	place(last) // some window managers pass over the place of a hidden window
	ebiten.SetFullscreen(last.Fullscreen)
}

func place(last devlink.Window) {
	if monitors := ebiten.AppendMonitors(nil); last.Monitor >= 0 && last.Monitor < len(monitors) {
		ebiten.SetMonitor(monitors[last.Monitor])
	}
	if !last.Fullscreen {
		ebiten.SetWindowSize(last.Width, last.Height)
	}
	ebiten.SetWindowPosition(last.X, last.Y)
}

func (w *Window) report() {
	now := devlink.Window{Fullscreen: ebiten.IsFullscreen(), Focused: ebiten.IsFocused()}
	now.X, now.Y = ebiten.WindowPosition()
	now.Width, now.Height = ebiten.WindowSize()
	now.Monitor = slices.Index(ebiten.AppendMonitors(nil), ebiten.Monitor())
	w.host.Moved(now)
}
