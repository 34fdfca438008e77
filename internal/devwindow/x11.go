//go:build linux && !android

package devwindow

import (
	"errors"
	"os"
	"unsafe"

	"github.com/ebitengine/purego"
)

// shownOnCreation is true on X11, where Ebitengine shows a window as soon as it has made it.
// That is before the window has its size, and before [declineFocus] can reach it.
const shownOnCreation = true

// Constants of Xlib.
const (
	xaCardinal      = 6
	propModeReplace = 0
	success         = 0
)

// xlib is a connection to the X server. A uint stands for C's unsigned long: a window, an atom
// or an item of a 32-bit property.
type xlib struct {
	display uintptr

	openDisplay       func(name *byte) uintptr
	closeDisplay      func(display uintptr) int32
	grabServer        func(display uintptr) int32
	defaultRootWindow func(display uintptr) uint
	internAtom        func(display uintptr, name string, onlyIfExists int32) uint
	queryTree         func(display uintptr, window uint, root, parent *uint, children **uint, count *uint32) int32
	changeProperty    func(display uintptr, window, property, kind uint, format, mode int32, items *uint, count int32) int32
	free              func(data *uint) int32
	getWindowProperty func(display uintptr, window, property uint, offset, length int, remove int32, wanted uint,
		kind *uint, format *int32, count, bytesLeft *uint, items **uint) int32
}

// declineFocus asks the window manager not to focus this process's hidden window when it is shown.
// InitUnfocused only keeps Ebitengine from asking for the focus, and a window manager gives it to
// a new window unasked. The way to decline is a _NET_WM_USER_TIME of 0, as the EWMH defines it.
func declineFocus() error {
	x, err := openXlib()
	if err != nil {
		return err
	}
	defer x.closeDisplay(x.display) // which sends the change, and ends the grab

	// Xlib ends the process if asked about a window that has gone, so none may go meanwhile.
	x.grabServer(x.display)
	windows := x.windowsOf(os.Getpid())
	if len(windows) == 0 {
		return errors.New("the X server has no window of this process")
	}
	userTime := x.internAtom(x.display, "_NET_WM_USER_TIME", 0)
	for _, window := range windows {
		x.changeProperty(x.display, window, userTime, xaCardinal, 32, propModeReplace, new(uint), 1)
	}
	return nil
}

func openXlib() (*xlib, error) {
	library, err := purego.Dlopen("libX11.so.6", purego.RTLD_LAZY)
	if err != nil {
		return nil, err
	}
	x := new(xlib)
	purego.RegisterLibFunc(&x.openDisplay, library, "XOpenDisplay")
	purego.RegisterLibFunc(&x.closeDisplay, library, "XCloseDisplay")
	purego.RegisterLibFunc(&x.grabServer, library, "XGrabServer")
	purego.RegisterLibFunc(&x.defaultRootWindow, library, "XDefaultRootWindow")
	purego.RegisterLibFunc(&x.internAtom, library, "XInternAtom")
	purego.RegisterLibFunc(&x.queryTree, library, "XQueryTree")
	purego.RegisterLibFunc(&x.changeProperty, library, "XChangeProperty")
	purego.RegisterLibFunc(&x.free, library, "XFree")
	purego.RegisterLibFunc(&x.getWindowProperty, library, "XGetWindowProperty")
	x.display = x.openDisplay(nil)
	if x.display == 0 {
		return nil, errors.New("the X server refuses a second connection")
	}
	return x, nil
}

// windowsOf returns a process's windows among the root's children, where one is until it is shown.
func (x *xlib) windowsOf(pid int) (windows []uint) {
	var children *uint
	var count uint32
	x.queryTree(x.display, x.defaultRootWindow(x.display), new(uint), new(uint), &children, &count)
	defer x.free(children)
	owner := x.internAtom(x.display, "_NET_WM_PID", 0)
	for _, window := range unsafe.Slice(children, count) {
		if x.cardinal(window, owner) == uint(pid) {
			windows = append(windows, window)
		}
	}
	return windows
}

// cardinal returns the number in a window's property, or 0 if it has none.
func (x *xlib) cardinal(window, property uint) uint {
	var items *uint
	var count uint
	var format int32
	if x.getWindowProperty(x.display, window, property, 0, 1, 0, xaCardinal, new(uint), &format, &count, new(uint), &items) != success {
		return 0
	}
	defer x.free(items)
	if format != 32 || count == 0 {
		return 0
	}
	return *items
}
