// Package budget is the one limit on how long a frame's ticks may go on, for every loop.
package budget

import "time"

// Ticks leaves room for one more slow tick and a draw at 10 FPS.
const Ticks = 40 * time.Millisecond
