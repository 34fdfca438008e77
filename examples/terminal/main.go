// Terminal is a loop of one's own, with no graphics: a clock, a pacer, and a ball on
// one line of text. It crosses in 2 seconds at any -fps.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/motion"
)

const columns = 60

func main() {
	fps := flag.Float64("fps", 60, "frames a second")
	length := flag.Duration("for", 6*time.Second, "how long to run")
	flag.Parse()

	clock, err := evenstep.NewClock(evenstep.Config{TickRate: 10})
	if err != nil {
		log.Fatal(err)
	}
	pacer, err := evenstep.NewPacer(evenstep.PacerConfig{FPS: *fps})
	if err != nil {
		log.Fatal(err)
	}
	ball := motion.Bounce{Vel: motion.V(columns/2, 0), Bounds: motion.Rect{Max: motion.V(columns, 0)}}
	var drawn motion.Interpolated[float64]
	hits := 0

	source := evenstep.SystemSource()
	for last := source.Now(); last < *length; {
		now := source.Now()
		frame := clock.Advance(now - last)
		last = now
		for tick := range clock.Ticks() {
			hits += ball.Step(tick.Seconds)
			drawn.Set(ball.Pos.X)
		}
		// Ten ticks a second would jump three columns each. Alpha fills them in.
		x := min(int(drawn.At(frame.Alpha)), columns)
		fmt.Printf("\r|%so%s| %d hits, %3.0f FPS ", strings.Repeat(" ", x), strings.Repeat(" ", columns-x), hits, clock.MeasuredFPS())
		if err := pacer.Wait(context.Background()); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println()
}
