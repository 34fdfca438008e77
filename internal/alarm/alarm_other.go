//go:build !linux

package alarm

import "time"

// Alarm does nothing here. Go's own timers already use the OS's best sleep: a
// kevent timeout in nanoseconds on macOS and the BSDs, and a high-resolution
// waitable timer on Windows.
type Alarm struct{}

// Set does nothing.
func (*Alarm) Set(time.Duration) {}
