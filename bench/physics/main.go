// Physics times package world beside Box2D 3.2 and Chipmunk 7, and beside itself at other
// sizes. It prints Markdown tables, and fails if a scene does not behave as it should in
// any engine.
//
// It needs cgo, and Debian's g++ and libchipmunk-dev:
//
//	go run -C bench/physics .
//
// That leaves Box2D out, since Debian 12 has only version 2.4. To add it, name a folder in
// which a release build of Box2D 3.2, with BOX2D_AVX2 on, is installed as a static library:
//
//	CGO_CFLAGS="-O2 -I$BOX2D/include" CGO_LDFLAGS="-L$BOX2D/lib" go run -C bench/physics -tags box2d .
//
// # Timing
//
// The time is the thread's CPU time, read every six ticks. All scenes take turns, once in each
// round. Each run of a scene does the same work, so the least time of each six ticks counts.
// A peer's tick includes one cgo call. Building a scene is not timed.
//
// # Scenes
//
// No body turns, in any engine. Lengths are in pixels.
//
//   - The gas is circles and boxes of 8 that fill a tenth of a room, with no gravity and a
//     bounce of 1.
//   - A pile is bodies of 10 with a friction of 0.3, dropped in staggered rows under a gravity
//     of 900. That of 1,000 is 32 rows deep, and that of 10,000 is ten times as wide. From 0.4 to
//     0.7 s it has landed, and no engine has put it to sleep. From 0 to 4 s, each engine gains
//     from whatever sleep it reaches.
//   - Chasers are circles of 12 with no gravity. Each tick gives each one a speed of 80 towards
//     one point, and that is timed too.
//   - In the level, half the bodies slide along a floor and half bounce along it. The peers have
//     no tiles, so they get one box for each run of tiles in a row.
//
// Each run is checked. Bodies must stay in their room, a gas must collide and keep its energy, a
// pile must fall, chasers must gather, and a body in the level must keep its speed.
//
// # Peers
//
// The manual's figures are of Box2D's commit 617d32ab, built with -O3 and AVX2. It runs on one
// thread with four sub-steps, and with its default sleep and continuous collision. It works in
// metres, at 32 pixels each.
//
// Chipmunk is Debian's. It has its default 10 iterations, and sleeps after half a second. It runs
// with its tree and with its spatial hash, and the quicker counts. It does not sweep, so the
// walls are thick.
package main

import (
	"flag"
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	rounds := flag.Int("rounds", 3, "how many times to run each scene")
	flag.Parse()
	if *rounds < 1 {
		log.Fatalf("-rounds is %d; want 1 or more", *rounds)
	}

	var trials suite
	peers := planPeers(&trials)
	ratios := planRatios(&trials)
	if err := trials.run(*rounds); err != nil {
		log.Fatal(err)
	}
	peers.print(os.Stdout)
	printRatios(os.Stdout, ratios)
}
