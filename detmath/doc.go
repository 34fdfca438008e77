// Package detmath has the functions of package math that a simulation needs, in
// forms that give the same bits on every CPU.
//
// Go's math.Exp, Pow and Sin differ between processors, and that is enough to
// break a replay. These use only the operations that IEEE 754 defines exactly.
// math.Sqrt, Abs, Floor, Round and Mod are already the same everywhere. Special
// values are treated as in package math.
//
// One more thing varies: on some CPUs the compiler fuses x + v*dt into a single
// operation that rounds differently. Write x + float64(v*dt) to prevent it.
package detmath

// series returns c[0] + c[1]*x + c[2]*x² and so on.
func series(x float64, c ...float64) float64 {
	sum := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		sum = c[i] + float64(x*sum)
	}
	return sum
}
