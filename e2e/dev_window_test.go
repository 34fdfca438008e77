package e2e

import (
	"image"
	"strconv"
	"strings"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

func TestDevOpensEachBuildAsTheLastWindowWas(t *testing.T) {
	d := newDesktop(t)
	p := newProject(t, build(t, "../cmd/evenstep"))
	p.env = append(p.env, d.env...)
	p.start()
	d.xdotool("getactivewindow", "windowsize", "--sync", "500", "333")
	d.checkNextWindow(t, func() {
		p.set("speed", "1 // the same")
		p.expect("resumed")
	})
}

// checkNextWindow gives the focus to an editor, and rebuilds the game that had it. The new window
// must have the old one's size from the start, and must never have the focus.
func (d *desktop) checkNextWindow(t *testing.T, rebuild func()) {
	t.Helper()
	x, err := xgb.NewConnDisplay(strings.TrimPrefix(d.env[0], "DISPLAY="))
	must(t, err)
	defer x.Close()
	root := xproto.Setup(x).DefaultScreen(x).Root
	game, err := strconv.Atoi(d.xdotool("getactivewindow"))
	must(t, err)
	old, err := xproto.GetGeometry(x, xproto.Drawable(game)).Reply()
	must(t, err)

	editor, err := xproto.NewWindowId(x)
	must(t, err)
	must(t, xproto.CreateWindowChecked(x, 0, editor, root, 0, 0, 50, 50, 0, xproto.WindowClassInputOutput, 0, 0, nil).Check())
	must(t, xproto.MapWindowChecked(x, editor).Check())
	d.xdotool("windowactivate", "--sync", strconv.Itoa(int(editor)), "sleep", "1") // for the game to tell dev
	must(t, xproto.ChangeWindowAttributesChecked(x, editor, xproto.CwEventMask, []uint32{xproto.EventMaskFocusChange}).Check())
	must(t, xproto.ChangeWindowAttributesChecked(x, root, xproto.CwEventMask, []uint32{xproto.EventMaskSubstructureNotify}).Check())

	rebuild()
	_, err = xproto.GetInputFocus(x).Reply() // which follows every earlier event
	must(t, err)
	sizes := map[xproto.Window]image.Point{}
	var shown []image.Point
	for event, _ := x.PollForEvent(); event != nil; event, _ = x.PollForEvent() {
		switch e := event.(type) {
		case xproto.FocusOutEvent:
			t.Error("the editor lost the focus")
		case xproto.CreateNotifyEvent:
			sizes[e.Window] = image.Pt(int(e.Width), int(e.Height))
		case xproto.ConfigureNotifyEvent:
			sizes[e.Window] = image.Pt(int(e.Width), int(e.Height))
		case xproto.ReparentNotifyEvent:
			if e.Parent != root { // the window manager frames it, to show it
				shown = append(shown, sizes[e.Window])
			}
		}
	}
	if want := image.Pt(int(old.Width), int(old.Height)); len(shown) != 1 || shown[0] != want {
		t.Errorf("windows opened at the sizes %v; want one at %v", shown, want)
	}
}
