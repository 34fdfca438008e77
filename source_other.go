//go:build !windows

package evenstep

import "time"

func newSystemSource() Source { return goSource{start: time.Now()} }
