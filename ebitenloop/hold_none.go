//go:build js || android || ios || nintendosdk || playstation5

package ebitenloop

// mainThreadHold does nothing where the main thread cannot be held.
type mainThreadHold struct{}

func (*mainThreadHold) start(func()) (stop func()) { return func() {} }

func (*mainThreadHold) request() {}
