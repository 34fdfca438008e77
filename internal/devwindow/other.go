//go:build !linux || android

package devwindow

// shownOnCreation is false where Ebitengine itself waits for the first frame.
const shownOnCreation = false

func declineFocus() error { return nil }
