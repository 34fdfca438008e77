package e2e

import (
	"fmt"
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// gameScreen finds browsergame by its colour.
func gameScreen(shot image.Image) image.Rectangle {
	return extent(shot, shot.Bounds(), color.RGBA{0, 80, 160, 255})
}

func (s *staticSite) testPhone(t *testing.T) {
	const pixelRatio = 2
	p := s.play(t, s.secure+"/game/?fps=10", chromedp.EmulateScale(pixelRatio))
	for _, phone := range []struct {
		name          string
		width, height int64
		orientation   chromedp.EmulateViewportOption
		screen        image.Rectangle // in the page's pixels
	}{
		{"upright", 300, 640, chromedp.EmulatePortrait, image.Rect(0, 245, 300, 395)},
		{"sideways", 640, 300, chromedp.EmulateLandscape, image.Rect(20, 0, 620, 300)},
	} {
		p.do(chromedp.EmulateViewport(phone.width, phone.height, phone.orientation, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(pixelRatio)))
		want := image.Rectangle{phone.screen.Min.Mul(pixelRatio), phone.screen.Max.Mul(pixelRatio)}
		eventually(t, "the screen to fit a phone held "+phone.name, func() bool { return gameScreen(p.screenshot("phone-"+phone.name)) == want })
		p.clearConsole()
		at := phone.screen.Min.Add(phone.screen.Size().Div(5))
		p.tap(float64(at.X), float64(at.Y))
		p.expect("point 40,20\nlift\n")
	}
	p.pinch()
	p.run(`dispatchEvent(new Event("blur"))`) // the page's own cover takes the touches now
	p.pinch()
	if !p.holds(`visualViewport.scale == 1 && visualViewport.pageTop == 0 && visualViewport.pageLeft == 0`) {
		t.Error("two fingers zoomed or scrolled the page")
	}
}

func (p *page) pinch() {
	kind := input.DispatchTouchEventTypeTouchStart
	for gap := 20.0; gap <= 110; gap += 30 {
		p.touch(kind, &input.TouchPoint{X: 300 - gap, Y: 150 - gap, ID: new(0.0)}, &input.TouchPoint{X: 300 + gap, Y: 150, ID: new(1.0)})
		kind = input.DispatchTouchEventTypeTouchMove
	}
	p.touch(input.DispatchTouchEventTypeTouchEnd)
}

func (s *staticSite) testIframe(t *testing.T) {
	s.write(t, "outer.html", []byte(`<!doctype html><body style="margin: 0"><iframe src="game/?fps=20" width="200" height="100" style="border: 0"></iframe>`))
	p := s.visit(t, s.secure+"/outer.html")
	p.do(chromedp.EmulateViewport(300, 150))
	invites := func() bool { return p.holds(`/click to play/i.test(frames[0].document.body?.innerText)`) }
	clickToPlay := func(shot string) {
		eventually(t, "the invitation", invites)
		p.screenshot(shot)
		p.clearConsole()
		p.click(30, 30)
		eventually(t, "the game", func() bool { return !invites() && !gameScreen(p.screenshot("")).Empty() })
		p.press("r", "KeyR", 0)
		p.expect("key\n")
		if strings.Contains(p.console(), "point") {
			t.Error("the click on the invitation reached the game")
		}
	}
	clickToPlay("iframe-start")
	if !strings.Contains(p.console(), "started") {
		t.Error("the game ran before it had the keys")
	}
	p.click(250, 120) // on the outer page
	clickToPlay("iframe-unfocused")
}

func (s *staticSite) testManualsIframe(t *testing.T) {
	manual, err := os.ReadFile("../docs/browser.md")
	must(t, err)
	snippet := regexp.MustCompile(`(?s)<iframe.*?</iframe>`).Find(manual)
	s.write(t, "manual.html", append([]byte(`<!doctype html><meta name="viewport" content="width=device-width">`), snippet...))
	p := s.visit(t, s.secure+"/manual.html")
	for _, phone := range []image.Point{{375, 667}, {667, 375}} {
		p.do(chromedp.EmulateViewport(int64(phone.X), int64(phone.Y), chromedp.EmulateMobile))
		const fits = `(box => box.right <= %d && box.bottom <= %d && Math.min(box.width, box.height) > 320)(document.querySelector("iframe").getBoundingClientRect())`
		eventually(t, fmt.Sprint("the frame to fit ", phone), func() bool { return p.holds(fmt.Sprintf(fits, phone.X, phone.Y)) })
	}
}

func (s *staticSite) testEnding(t *testing.T) {
	p := s.play(t, s.secure+"/game/?fps=20")
	p.do(chromedp.EmulateViewport(375, 340)) // with room for the offer of the recording too
	if !p.holds(`document.title == "<b>Game</b> 2"`) {
		t.Error("the tab does not have the game's title")
	}
	for _, ending := range []struct{ key, code, words string }{{"q", "KeyQ", "has ended"}, {"p", "KeyP", "failed"}} {
		p.run(`window.uncaught = 0; onerror = onunhandledrejection = () => { uncaught++ }`)
		p.click(350, 320) // fullscreen needs a gesture
		p.run(`await document.querySelector("canvas").requestFullscreen()`)
		p.press(ending.key, ending.code, 0)
		eventually(t, "the end", func() bool { return p.holds(fmt.Sprintf(`document.body.innerText.includes(%q)`, ending.words)) })
		p.click(350, 320)
		p.press("r", "KeyR", 0)
		p.run(`dispatchEvent(new Event("resize")); await new Promise(done => setTimeout(done, 150))`) // for the timers that Go left
		if !p.holds(`uncaught == 0`) {
			t.Errorf("the page throws once the game %s", ending.words)
		}
		p.clearConsole()
		button, err := chromedp.Run(p.ctx, chromedp.Evaluate[struct{ X, Y, Width, Height float64 }](`again.getBoundingClientRect().toJSON()`))
		must(t, err)
		eventually(t, "the game to start again", func() bool { // a click may be lost while the browser leaves fullscreen
			p.click(button.X+button.Width/2, button.Y+button.Height/2)
			return strings.Contains(p.console(), "started")
		})
	}
}

func (s *staticSite) testMissingFiles(t *testing.T) {
	says := func(url, words string) {
		p := s.visit(t, url)
		eventually(t, words, func() bool { return p.holds(fmt.Sprintf(`document.body.innerText.includes(%q)`, words)) })
	}
	for _, missing := range []string{"wasm_exec.js", "game.wasm.gz"} {
		folder := filepath.Join(s.root, "no-"+missing)
		must(t, os.CopyFS(folder, os.DirFS(filepath.Join(s.root, "game"))))
		must(t, os.Remove(filepath.Join(folder, missing)))
		says(s.secure+"/no-"+missing+"/", missing+" did not load")
	}
	for _, broken := range []string{"<!doctype html>A host's own page for a missing file", "\x1f\x8b\x08 cut short"} {
		s.write(t, "no-game.wasm.gz/game.wasm.gz", []byte(broken))
		says(s.secure+"/no-game.wasm.gz/", "game.wasm.gz is not")
	}
	says("file://"+filepath.Join(s.root, "game", "index.html"), "over HTTP")
}

// Some hosts take a name that ends in .gz to mean an encoding, so that the browser unpacks the file.
func (s *staticSite) testEncodingHost(t *testing.T) {
	files := http.FileServer(http.Dir(s.root))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".gz") {
			w.Header().Set("Content-Encoding", "gzip")
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.play(t, server.URL+"/game/?fps=10")
}

func (s *staticSite) testOpeningAFile(t *testing.T) {
	p := s.play(t, s.secure+"/game/?fps=10")
	p.run(`fs.open("hero.png", 0, 0, error => console.log(error.code))`) // as os.Open does
	p.expect("cannot open hero.png, since a browser has no files")
	p.expect("ENOSYS")
}
