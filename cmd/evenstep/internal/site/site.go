// Package site builds a game for the browser, and serves or writes the result.
package site

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/gotool"
)

// Site is the files of a built game, by name. They are in memory, so nothing else can
// be served.
type Site map[string][]byte

//go:embed index.html
var indexTemplate string

// generatorTag marks a page that Write made, and so may replace.
const generatorTag = `<meta name="generator" content="evenstep web">`

// Build compiles a main package.
func Build(ctx context.Context, pkg string) (Site, error) {
	tool := gotool.For(pkg, "")
	tool.Env = []string{"GOOS=js", "GOARCH=wasm"}
	tool.Flags = []string{"-trimpath", "-ldflags=-s"} // and with the stamp of version control
	packages, err := tool.List(ctx)
	if err != nil {
		return nil, err
	}
	env, err := tool.Settings(ctx)
	if err != nil {
		return nil, err
	}
	tempDir, err := os.MkdirTemp("", "evenstep-web")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(tempDir) //nolint:errcheck // It is only a temporary folder.
	pruning, err := pruningFlags(packages, env, tempDir)
	if err != nil {
		return nil, err
	}
	tool.Flags = append(tool.Flags, pruning...)
	program := filepath.Join(tempDir, "game.wasm")
	if _, err := tool.Run(ctx, tool.OnTarget("build", "-o", program)...); err != nil {
		return nil, err
	}
	return assemble(titleOf(packages.Main()), program, filepath.Join(env.GOROOT, "lib", "wasm", "wasm_exec.js"))
}

// assemble reads the files into a site, and adds the page that loads them.
func assemble(title, programFile, loaderFile string) (Site, error) {
	program, err := os.ReadFile(programFile)
	if err != nil {
		return nil, err
	}
	loader, err := os.ReadFile(loaderFile)
	if err != nil {
		return nil, err
	}
	// The page unpacks the game itself, since many hosts compress nothing.
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(program)
	if err := errors.Join(err, packer.Close()); err != nil {
		return nil, err
	}
	var page bytes.Buffer
	layout := template.Must(template.New("").Parse(indexTemplate))
	err = layout.Execute(&page, map[string]any{"Title": title, "Size": len(program)})
	return Site{"index.html": page.Bytes(), "game.wasm.gz": packed.Bytes(), "wasm_exec.js": loader}, err
}

// Write puts the site in a folder. It does not write over a page that is not its own.
func (s Site) Write(dir string) error {
	page := filepath.Join(dir, "index.html")
	if old, err := os.ReadFile(page); err == nil && !bytes.Contains(old, []byte(generatorTag)) {
		return fmt.Errorf("%s was not written by evenstep web; choose another folder", page)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, data := range s {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// ServeHTTP serves the site, with the cross-origin isolation headers that a browser
// requires before it gives a page its high-resolution clock.
func (s Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	host, _, _ := net.SplitHostPort(r.Host)
	data, built := s[name]
	switch {
	case host != "127.0.0.1" && host != "localhost" && r.Host != "127.0.0.1" && r.Host != "localhost":
		// With DNS rebinding, another site's page can reach loopback under that site's name.
		http.Error(w, "this server answers only to localhost", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		http.Error(w, "only GET is served", http.StatusMethodNotAllowed)
	case !built:
		http.NotFound(w, r)
	default:
		h := w.Header()
		// With these two headers Chromium's clock steps by 5 µs, and not by 100. A game plays the same without them.
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Embedder-Policy", "require-corp")
		h.Set("Cache-Control", "no-store")
		// Not from the machine's own table, which on Windows can be wrong.
		h.Set("Content-Type", map[string]string{".html": "text/html; charset=utf-8", ".js": "text/javascript", ".gz": "application/gzip"}[path.Ext(name)])
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	}
}
