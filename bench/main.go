// Command bench compares Evenstep's pacing and smoothing with their peers, all within
// one run, and prints tables in Markdown.
//
//	go run ./bench [flags] [pace] [ratios] [busy] [servers] [smooth]
//
// Each name is one table, and with no names it prints them all. Run it on a machine that
// is doing nothing else. On Linux it repeats the turns of pacing that other programs
// disturbed, and says how many it had to keep.
//
// Methods take turns in rotation: of 0.4 s on an idle machine, and of 2 s for busy and servers.
// A working frame is busy for up to 60% of its period, at random, and the CPU time leaves that
// work out. The busy table starts two spinning processes a core, unless -hogs says otherwise.
//
// The smooth table gives the p95 of the animation error after the first 120 frames. Its floor is
// the error of a method that knew the period and every missed refresh. Snapping is told the
// nearest whole rate. The real streams are the Windows compositor's, in the logs under -captures,
// and package displaysim generates the others.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"
	"time"
)

type options struct {
	each     time.Duration
	patience time.Duration
	hogs     int
	captures string
	plot     string
}

func main() {
	var o options
	flag.DurationVar(&o.each, "each", 4*time.Second, "how long to run each method, for each table")
	flag.DurationVar(&o.patience, "patience", 20*time.Second, "how long to spend repeating disturbed turns, for each table")
	flag.IntVar(&o.hogs, "hogs", 2*runtime.NumCPU(), "how many spinning processes to start for the busy table")
	flag.StringVar(&o.captures, "captures", os.Getenv("EVENSTEP_CAPTURES"), "a `folder` of PresentMon logs to smooth")
	flag.StringVar(&o.plot, "plot", "", "write a plot of the pacing at 144 FPS to this SVG `file`")
	flag.Parse()
	parts := map[string]func(options) error{"pace": pace, "ratios": ratios, "busy": busy, "servers": servers, "smooth": smooth}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"pace", "ratios", "busy", "servers", "smooth"}
	}
	fmt.Printf("%s %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, name := range names {
		if parts[name] == nil {
			log.Fatalf("there is no table %q; want pace, ratios, busy, servers or smooth", name)
		}
		if err := parts[name](o); err != nil {
			log.Fatal(err)
		}
	}
}

func printHead(title string, columns ...string) {
	fmt.Printf("\n%s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func micros(d time.Duration) string {
	if d < 10*time.Microsecond {
		return fmt.Sprintf("%.1f", float64(d)/1e3)
	}
	return fmt.Sprintf("%.0f", float64(d)/1e3)
}
