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
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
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

// Build compiles a main package. What the compiler says goes to log as it is.
func Build(ctx context.Context, pkg string, log io.Writer) (Site, error) {
	game := gotool.For(pkg, "")
	goTool := func(args ...string) (string, error) {
		cmd := exec.CommandContext(ctx, "go", args...)
		cmd.Dir, cmd.Env, cmd.Stderr = game.Dir, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), log
		out, err := cmd.Output()
		if errors.As(err, new(*exec.ExitError)) {
			err = errors.Join(ctx.Err(), fmt.Errorf("%s did not build", pkg))
		}
		return strings.TrimSpace(string(out)), err
	}
	about, err := goTool("list", "-f", "{{.Name}} {{.Dir}}", "--", game.Target)
	if err != nil {
		return nil, err
	}
	name, folder, _ := strings.Cut(about, " ")
	if name != "main" || strings.Contains(about, "\n") {
		return nil, fmt.Errorf("%s is not one main package; name the folder of the game's main function", pkg)
	}
	tempDir, err := os.MkdirTemp("", "evenstep-web")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(tempDir) //nolint:errcheck // It is only a temporary folder.
	program := filepath.Join(tempDir, "game.wasm")
	root, err := goTool("env", "GOROOT") // of the toolchain that this module chose
	if err != nil {
		return nil, err
	}
	pruning, err := pruningFlags(goTool, game.Target, root, tempDir)
	if err != nil {
		return nil, err
	}
	if _, err := goTool(slices.Concat([]string{"build", "-trimpath", "-ldflags=-s", "-o", program}, pruning, []string{"--", game.Target})...); err != nil {
		return nil, err
	}
	return assemble(filepath.Base(folder), program, filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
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
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Embedder-Policy", "require-corp")
		h.Set("Cache-Control", "no-store")
		// Not from the machine's own table, which on Windows can be wrong.
		h.Set("Content-Type", map[string]string{".html": "text/html; charset=utf-8", ".js": "text/javascript", ".gz": "application/gzip"}[path.Ext(name)])
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	}
}
