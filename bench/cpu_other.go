//go:build !unix && !windows

package main

import "time"

// cpuTime is not known here, so the tables' CPU columns mean nothing.
func cpuTime() time.Duration { return 0 }
