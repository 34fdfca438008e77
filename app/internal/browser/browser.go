// Package browser adds to a game's web page the tools that download the run's recording and
// open another. They need nothing of the page, so they work in any. It imports no graphics.
package browser

import "io"

// Game is what the page asks of the game.
type Game struct {
	Title  string
	Button bool                  // the page may offer the recording by itself
	Ending func() []byte         // what makes the written recording whole; it may write first
	Check  func(io.Reader) error // why a file cannot be watched
}
