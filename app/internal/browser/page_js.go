package browser

import (
	_ "embed"
	"fmt"
	"io"
	"strings"
	"syscall/js"
)

//go:embed page.js
var script string

// Page is the tools in the page. One that has a [Page.Recording] has no other method but End.
type Page struct {
	tools  js.Value
	button Button // as last placed
}

// Open adds the tools to the page. It returns nil where there is no page, as under Node.
func Open(game Game) (page *Page, err error) {
	if !js.Global().Get("document").Truthy() {
		return nil, nil //nolint:nilnil // Having no page is no failure.
	}
	defer func() {
		if cause := recover(); cause != nil { // package js panics with what a script throws
			err = fmt.Errorf("the page refused their script; its Content-Security-Policy must allow 'unsafe-eval': %v", cause)
		}
	}()
	tools := js.Global().Get("Function").New("game", script).Invoke(map[string]any{
		"title":  game.Title,
		"button": game.Button,
		"alive":  js.FuncOf(func(js.Value, []js.Value) any { return true }),
		"ending": js.FuncOf(func(js.Value, []js.Value) any {
			ending := game.Ending()
			array := js.Global().Get("Uint8Array").New(len(ending))
			js.CopyBytesToJS(array, ending)
			return array
		}),
		"check": js.FuncOf(func(_ js.Value, args []js.Value) any {
			if err := game.Check(&arrayReader{rest: args[0]}); err != nil {
				return strings.TrimPrefix(err.Error(), "replay: ")
			}
			return ""
		}),
	})
	return &Page{tools: tools}, nil
}

// arrayReader reads a Uint8Array, so that a large file is refused without a copy of it.
type arrayReader struct{ rest js.Value }

func (r *arrayReader) Read(p []byte) (int, error) {
	if r.rest.Length() == 0 {
		return 0, io.EOF
	}
	n := js.CopyBytesToGo(p, r.rest)
	r.rest = r.rest.Call("subarray", n)
	return n, nil
}

// Recording returns the file that this copy of the page was opened to show, or nil.
func (p *Page) Recording() []byte {
	array := p.tools.Get("recording")
	if !array.Truthy() {
		return nil
	}
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// Write adds to the recording that the player can download.
func (p *Page) Write(data []byte) (int, error) {
	return js.CopyBytesToJS(p.tools.Call("grow", len(data)), data), nil
}

// Reset empties that recording.
func (p *Page) Reset() { p.tools.Call("reset") }

// Download gives it to the player as a file.
func (p *Page) Download() { p.tools.Call("download") }

// PlaceButton moves, shows or hides the button that offers it.
func (p *Page) PlaceButton(button Button) {
	if button != p.button {
		p.button = button
		p.tools.Call("placeButton", button.Shown, button.Area.Min.X, button.Area.Min.Y)
	}
}

// CoversGame reports whether the tools' dialog or their viewer is open.
func (p *Page) CoversGame() bool { return p.tools.Call("coversGame").Bool() }

// End says that the game is over. After a failure the page offers the recording. A copy that
// shows a [Page.Recording] is closed.
func (p *Page) End(failed bool) { p.tools.Call("end", failed) }
