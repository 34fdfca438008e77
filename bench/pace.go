package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/internal/page"
)

// pacing is a way to wait for the next frame. It keeps what it has learnt between
// turns: resume begins one, and returns its wait and what ends it.
type pacing struct {
	name   string
	resume func() (wait, stop func())
}

const tickerName = "time.Ticker"

func pacings(fps float64) []pacing {
	period := time.Duration(1e9 / fps)
	clock := evenstep.SystemSource()
	spinning := func(margin func(left time.Duration) time.Duration) func() (wait, stop func()) {
		return func() (wait, stop func()) {
			deadline := clock.Now()
			return func() {
				deadline += period
				left := deadline - clock.Now()
				time.Sleep(left - margin(left))
				for clock.Now() < deadline { //nolint:revive // It spins.
				}
			}, func() {}
		}
	}
	ours := func(mode evenstep.PaceMode) func() (wait, stop func()) {
		pacer := evenstep.Must(evenstep.NewPacer(evenstep.PacerConfig{FPS: fps, Mode: mode}))
		return func() (wait, stop func()) {
			pacer.Reset()
			return func() { _ = pacer.Wait(context.Background()) }, func() {} // only a context can fail it
		}
	}
	return []pacing{
		{"time.Sleep(period)", func() (wait, stop func()) { return func() { time.Sleep(period) }, func() {} }},
		{tickerName, func() (wait, stop func()) {
			ticker := time.NewTicker(period)
			return func() { <-ticker.C }, ticker.Stop
		}},
		{"sleep, spin 2 ms", spinning(func(time.Duration) time.Duration { return 2 * time.Millisecond })},
		{"sleep 95%, spin 5%", spinning(func(left time.Duration) time.Duration { return left / 20 })},
		{"PaceSleep", ours(evenstep.PaceSleep)},
		{"PaceSpin", ours(evenstep.PaceSpin)},
		{"PaceTimer", ours(evenstep.PaceTimer)},
	}
}

// only returns the methods with the given names, in that order.
func only(methods []pacing, names ...string) []pacing {
	var chosen []pacing
	for _, name := range names {
		chosen = append(chosen, methods[slices.IndexFunc(methods, func(m pacing) bool { return m.name == name })])
	}
	return chosen
}

// working is the most of a frame that a working game is busy for.
const working = 0.6

// pace compares every method on an idle machine.
func pace(o options) error {
	turns := newTurns(o, shortTurn)
	results := measure(pacings(144), 144, 0, turns)
	printHead("Error of the frame interval at 144 FPS", "method", "FPS", "median µs", "p90 µs", "p99 µs", "CPU")
	for _, r := range results {
		fmt.Printf("| %s | %.1f | %s | %s | %s | %.1f%% |\n", r.name, r.fps(),
			micros(r.percentile(50)), micros(r.percentile(90)), micros(r.percentile(99)), r.load())
	}
	turns.report()
	if o.plot == "" {
		return nil
	}
	return plot(o.plot, results)
}

// ratios compares PaceSleep and PaceSpin with the ticker at each rate.
func ratios(o options) error {
	turns := newTurns(o, shortTurn)
	printHead("Ratios to time.Ticker", "", "PaceSleep p90", "PaceSleep p99", "PaceSleep CPU", "PaceSpin p90", "PaceSpin CPU")
	for _, fps := range []float64{60, 144, 240} {
		for _, work := range []float64{0, working} {
			results := measure(only(pacings(fps), tickerName, "PaceSleep", "PaceSpin"), fps, work, turns)
			ticker, sleep, spin := results[0], results[1], results[2]
			fmt.Printf("| %v FPS, %s | %.3f | %.2f | %.2f | %.4f | %.2f |\n", fps, workName(work),
				sleep.over(ticker, 90), sleep.over(ticker, 99), sleep.load()/ticker.load(),
				spin.over(ticker, 90), spin.load()/ticker.load())
		}
	}
	turns.report()
	return nil
}

func workName(work float64) string {
	if work > 0 {
		return "working"
	}
	return "no work"
}

func plot(path string, results []paced) error {
	chart := page.Chart{XLabel: "percentile", YLabel: "error of the frame interval at 144 FPS, µs", FromZero: true}
	for _, r := range results {
		series := page.Series{Name: r.name}
		for n := range 96 {
			series.Points = append(series.Points, page.Point{X: float64(n), Y: float64(r.percentile(n)) / 1e3})
		}
		chart.Series = append(chart.Series, series)
	}
	var svg bytes.Buffer
	if err := chart.WriteSVG(&svg); err != nil {
		return err
	}
	return os.WriteFile(path, svg.Bytes(), 0o666)
}
