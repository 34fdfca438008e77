package ui_test

import (
	"fmt"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/ui"
)

// A dialogue of two lines, for a player who presses once a second. In a game, a Label with this
// Typewriter shows the line, and the loop's body is the state's Tick.
func ExampleTypewriter_Say() {
	var (
		script evenstep.Sequence
		line   ui.Typewriter
	)
	for tick := 1; !script.Done(); tick++ {
		pressed := func() bool { return tick%50 == 0 } // in a game, Input.Pressed(ui.Accept)
		if pressed() {
			fmt.Println(line.Shown())
		}
		script.Advance(20*time.Millisecond, func(s *evenstep.Steps) {
			line.Say(s, "The bridge is out.", pressed)
			line.Say(s, "You could try the caves.", pressed)
		})
	}
	// Output:
	// The bridge is out.
	// You could try the caves.
}
