package e2e

import (
	"fmt"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// staticSite is browsergame, as "evenstep web --out" wrote it into the folder "game" of a
// plain file server, and a Chromium whose sound goes to a sound server of the test's own.
type staticSite struct {
	root     string // the folder that is served
	secure   string // its address on 127.0.0.1, which a browser trusts
	insecure string // its address under a name, as on a local network
	soundEnv []string
	browser  *tab
}

// TestAStaticSite has one build and one browser for all its parts, since each takes seconds.
func TestAStaticSite(t *testing.T) {
	s := &staticSite{root: t.TempDir(), soundEnv: startSoundServer(t)}
	output(t, nil, build(t, "../cmd/evenstep"), "web", "browsergame", "--out", filepath.Join(s.root, "game"))
	server := httptest.NewServer(http.FileServer(http.Dir(s.root)))
	t.Cleanup(server.Close)
	s.secure, s.insecure = server.URL, strings.Replace(server.URL, "127.0.0.1", "game.test", 1)
	s.browser = openTab(t, "about:blank", 200, 100, chromedp.Env(s.soundEnv...), chromedp.Flag("mute-audio", false),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP game.test 127.0.0.1"))

	t.Run("Input", s.testInput)
	t.Run("TheFirstClickIsHeard", func(t *testing.T) { s.testFirstSound(t, s.secure, (*page).click) })
	t.Run("TheFirstTapIsHeardOnPlainHTTP", func(t *testing.T) { s.testFirstSound(t, s.insecure, (*page).tap) })
	t.Run("SoundWaitsInAHiddenTab", s.testHiddenSound)
	t.Run("FramesGoOnWhileMusicLoads", s.testLongSounds)
	t.Run("OnAPhone", s.testPhone)
	t.Run("InAnIframe", s.testIframe)
	t.Run("TheManualsIframeFitsAPhone", s.testManualsIframe)
	t.Run("AnEndedGameIsQuietAndStartsAgain", s.testEnding)
	t.Run("AMissingFileIsNamed", s.testMissingFiles)
	t.Run("OnAHostThatSendsGzipAsAnEncoding", s.testEncodingHost)
	t.Run("OpeningAFileIsExplained", s.testOpeningAFile)
}

func (s *staticSite) write(t *testing.T, name string, data []byte) {
	t.Helper()
	path := filepath.Join(s.root, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, data, 0o600))
}

// page is the site's tab, as one test uses it.
type page struct {
	*tab
	skipped int // bytes of the console that came before
}

// visit loads a page into a viewport of 200 by 100, which is the size of the game's screen.
func (s *staticSite) visit(t *testing.T, url string, options ...chromedp.EmulateViewportOption) *page {
	p := &page{tab: &tab{transcript: s.browser.transcript, t: t, ctx: s.browser.ctx}}
	p.do(chromedp.Navigate("about:blank"), chromedp.EmulateViewport(200, 100, append(options, chromedp.EmulateTouch)...))
	p.clearConsole()
	p.do(chromedp.Navigate(url))
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the console has:\n%.1500s", p.console())
		}
	})
	return p
}

// play visits the game, and waits until it runs.
func (s *staticSite) play(t *testing.T, url string, options ...chromedp.EmulateViewportOption) *page {
	p := s.visit(t, url, options...)
	p.expect("started")
	return p
}

// part returns the same page for a subtest, with a clear console.
func (p *page) part(t *testing.T) *page {
	return &page{tab: &tab{transcript: p.transcript, t: t, ctx: p.ctx}, skipped: len(p.String())}
}

func (p *page) console() string { return p.String()[p.skipped:] }
func (p *page) clearConsole()   { p.skipped = len(p.String()) }

func (p *page) expect(text string) {
	p.t.Helper()
	eventually(p.t, fmt.Sprintf("%q", text), func() bool { return strings.Contains(p.console(), text) })
}

// holds evaluates a condition in JavaScript. That does not count as a user's gesture.
func (p *page) holds(condition string) bool {
	p.t.Helper()
	ok, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](condition, chromedp.EvalAwaitPromise))
	must(p.t, err)
	return ok
}

// run runs statements in JavaScript, which may use await.
func (p *page) run(script string) {
	p.t.Helper()
	p.holds("(async () => {" + script + "; return true })()")
}

func (p *page) screenshot(name string) image.Image {
	p.t.Helper()
	data, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	must(p.t, err)
	return decodeShot(p.t, name, data)
}
