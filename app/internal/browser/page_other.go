//go:build !js

package browser

// Page is never opened outside a browser.
type Page struct{}

// Open returns nil.
func Open(Game) (*Page, error) { return nil, nil } //nolint:nilnil // Having no page is no failure.

// Recording returns nil.
func (*Page) Recording() []byte { return nil }

// Write keeps nothing.
func (*Page) Write(data []byte) (int, error) { return len(data), nil }

// Reset does nothing.
func (*Page) Reset() {}

// Download does nothing.
func (*Page) Download() {}

// PlaceButton does nothing.
func (*Page) PlaceButton(Button) {}

// CoversGame returns false.
func (*Page) CoversGame() bool { return false }

// End does nothing.
func (*Page) End(bool) {}
