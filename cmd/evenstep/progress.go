package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
)

// showProgress reports the share done, from 0 to 1, until stop is called: as a
// bar on a terminal, and elsewhere as a line a second. Quick work shows nothing.
func showProgress(w io.Writer, label string, done func() float64) (stop func()) {
	const width = 30
	terminal, every := isTerminal(w), time.Second
	if terminal {
		every = 200 * time.Millisecond
	}
	ticker, stopped := time.NewTicker(every), make(chan struct{})
	var shown sync.WaitGroup
	shown.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-ticker.C:
			}
			share := min(max(done(), 0), 1)
			if filled := int(share * width); terminal {
				fmt.Fprintf(w, "\r%s [%s%s] %3.0f%%", label, strings.Repeat("#", filled), strings.Repeat(" ", width-filled), 100*share)
			} else {
				fmt.Fprintf(w, "%s: %.0f%%\n", label, 100*share)
			}
		}
	})
	return func() {
		ticker.Stop()
		close(stopped)
		if shown.Wait(); terminal {
			fmt.Fprintf(w, "\r%s\r", strings.Repeat(" ", len(label)+width+8))
		}
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
