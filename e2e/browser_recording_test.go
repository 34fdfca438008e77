package e2e

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// tools is the root of what package app adds to a page.
const tools = `document.querySelector("evenstep-recording").shadowRoot`

// clickTool clicks the middle of the first such element, once it can be seen.
func (p *page) clickTool(selector string) {
	p.t.Helper()
	element := fmt.Sprintf(`%s.querySelector(%q)`, tools, selector)
	eventually(p.t, selector, func() bool { return p.holds(element + `.checkVisibility()`) })
	box, err := chromedp.Run(p.ctx, chromedp.Evaluate[struct{ X, Y, Width, Height float64 }](element+`.getBoundingClientRect().toJSON()`))
	must(p.t, err)
	p.click(box.X+box.Width/2, box.Y+box.Height/2)
}

func (p *page) drop(file string) {
	p.t.Helper()
	for _, kind := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{file}, DragOperationsMask: 1}
		_, err := chromedp.Call(p.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 300, Y: 100, Data: data})
		must(p.t, err)
	}
}

// testDownloadAndDrop takes the lander in flight, in a window of 600 by 240.
func testDownloadAndDrop(t *testing.T, b *tab) {
	p := &page{tab: b}
	folder := t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	must(t, err)
	p.clickTool("#offer") // the flight waits from here until the viewer closes
	p.clickTool("dialog .download")
	var files []string
	eventually(t, "the download", func() bool {
		files, _ = filepath.Glob(filepath.Join(folder, "Lander-*.replay"))
		return len(files) == 1
	})
	verify := start(t, nil, build(t, "../examples/lander"), "-headless", "-replay", files[0])
	verify.endsCleanly(t)
	if said := verify.String(); said != lastLine(said)+"\n" {
		t.Errorf("on the desktop, the recording gave:\n%s", said)
	}

	letter := filepath.Join(folder, "letter.txt")
	must(t, os.WriteFile(letter, []byte("Dear author"), 0o600))
	p.drop(letter)
	eventually(t, "the refusal", func() bool {
		return p.holds(tools + `.querySelector("#notice").innerText.includes("Cannot open letter.txt: the file is not an Evenstep recording")`)
	})

	p.drop(files[0])
	eventually(t, "the end of the loading bar, which has the timeline's colour", func() bool {
		return p.holds(tools + `.querySelector("iframe")?.contentDocument.getElementById("status")?.hidden === true`)
	})
	eventually(t, "the viewer", func() bool { return playedWidth(p.screenshot("browser-viewer"), image.Rect(0, 136, 600, 188)) > 0 })
	p.click(550, 214) // Close
	eventually(t, "the viewer to close", func() bool { return p.holds(tools + `.querySelector("iframe") == null`) })
	before := gold(p.screenshot(""))
	eventually(t, "the flight to go on", func() bool { return gold(p.screenshot("")) != before })
}
