package main

import (
	"context"
	"fmt"
	"net"

	"github.com/evenstep/evenstep/cmd/evenstep/internal/site"
)

type webCommand struct {
	Package string `arg:"" optional:"" default:"." help:"The game's main package, as a folder or an import path."`
	Out     string `placeholder:"DIR" help:"Write a static site to this folder, and do not serve."`
	Port    uint16 `default:"8080" help:"The port on 127.0.0.1; 0 picks a free one."`
}

func (w *webCommand) Run(ctx context.Context, c console) error {
	fmt.Fprintln(c.err, "Building for the browser...")
	built, err := site.Build(ctx, w.Package)
	if err != nil {
		return err
	}
	if w.Out != "" {
		if err := built.Write(w.Out); err != nil {
			return err
		}
		_, err := fmt.Fprintf(c.out, "Wrote the site to %s. Serve it over HTTP; a browser does not load wasm from a file.\n", w.Out)
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", w.Port))
	if err != nil {
		return fmt.Errorf("%w; choose another with --port", err)
	}
	fmt.Fprintf(c.out, "Serving on http://%s/ until Ctrl-C\n", listener.Addr())
	return serve(ctx, listener, built)
}
