package ebitenloop

import "syscall/js"

// watch notes each time that the tab is hidden or shown, until stop is called.
// A hidden tab gets no frames, so the next frame spans the whole absence.
func (f *focus) watch() (stop func()) {
	document := js.Global().Get("document")
	if !document.Truthy() {
		return func() {}
	}
	changed := js.FuncOf(func(js.Value, []js.Value) any {
		f.returned.Store(true)
		return nil
	})
	document.Call("addEventListener", "visibilitychange", changed)
	return func() {
		document.Call("removeEventListener", "visibilitychange", changed)
		changed.Release()
	}
}
