package ebitenloop

import "syscall/js"

// setTitle names the tab, which Ebitengine does not do. It keeps a title that a page's author wrote.
func setTitle(title string) {
	document := js.Global().Get("document")
	if !document.Truthy() {
		return
	}
	generated := document.Call("querySelector", `meta[name="generator"][content="evenstep web"]`).Truthy()
	if generated || document.Get("title").String() == "" {
		document.Set("title", title)
	}
}
