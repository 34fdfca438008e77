// Package rect compares rectangles, for the packages that place things in a window.
package rect

import "github.com/evenstep/evenstep/motion"

// Overlap reports whether two rectangles reach into each other. Edges that meet do not count.
func Overlap(a, b motion.Rect) bool { return Near(a, b, 0) }

// Near reports whether two rectangles are less than a gap apart.
func Near(a, b motion.Rect, gap float64) bool {
	return a.Min.X < b.Max.X+gap && b.Min.X < a.Max.X+gap && a.Min.Y < b.Max.Y+gap && b.Min.Y < a.Max.Y+gap
}

// SharedSize returns the size of the part that two rectangles share. It is 0 along an axis on
// which they are apart.
func SharedSize(a, b motion.Rect) motion.Vec {
	width := min(a.Max.X, b.Max.X) - max(a.Min.X, b.Min.X)
	height := min(a.Max.Y, b.Max.Y) - max(a.Min.Y, b.Min.Y)
	return motion.V(max(width, 0), max(height, 0))
}
