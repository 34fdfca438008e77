// Package internal holds the source of the packages that `evenstep record` builds into a game.
// The installed command has no checkout beside it, and the game need not require this module.
package internal

import "embed"

// Source has the Go files of those packages.
//
//go:embed devlink/*.go devwindow/*.go mix/*.go walk/*.go rerun/tape/*.go rerun/session/*.go rerun/engine/*.go
var Source embed.FS
