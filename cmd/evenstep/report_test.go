package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
)

const hostile = "<script>\x1b[2J"

// writeLog writes a vsynced PresentMon log with a 300 ms hitch about every 2 s.
func writeLog(t testing.TB, rows int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "log.csv")
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	out := bufio.NewWriter(file)
	fmt.Fprintln(out, "Application,ProcessID,SwapChainAddress,Runtime,SyncInterval,PresentFlags,Dropped,TimeInSeconds,msInPresentAPI,"+
		"msBetweenPresents,AllowsTearing,PresentMode,msUntilRenderComplete,msUntilDisplayed,msBetweenDisplayChange")
	for i := range rows {
		shown := 1000 / 59.95
		if i%103 == 102 {
			shown *= 18
		}
		fmt.Fprintf(out, "%s,7,0x0000019D7EF5E390,DXGI,1,0,0,%.14f,0.37230000000000,%.14f,0,Hardware: Legacy Flip,0.32520000000000,14.16300000000000,%.14f\n",
			hostile, float64(i)/60, shown+float64(i%3-1)/2, shown)
	}
	fmt.Fprintln(out, "other.exe,8,0x1,DXGI,1,0,0,0,0,50.0,0,x,0,0,0\nother.exe,8,0x1,DXGI,1,0,0,0,0,NA,0,x,0,0,0")
	if err := out.Flush(); err != nil || file.Close() != nil {
		t.Fatal(err)
	}
	return path
}

func TestReportSaysWhatItSeesAndKeepsNamesAsText(t *testing.T) {
	log := writeLog(t, 1030)
	text, _, status := invoke(t, "report", log, "--tick-rate", "30", "--frame-limit", "0.2s")
	for _, want := range []string{
		"Vsynced at 59.95 Hz", "a hitch every 2 s", "At 30 ticks a second: 0.55 ticks a frame and at most 6", "200 ms drops 1002.0 ms",
		"Skipped 1 row with no frame time", `<script>\x1b[2J`,
	} {
		if status != 0 || !strings.Contains(text, want) {
			t.Errorf("status %d, and no %q in:\n%s", status, want, text)
		}
	}
	if page, _, _ := invoke(t, "report", "--html", log, log); strings.Contains(page, "<script") || strings.Count(page, "<svg") != 4 {
		t.Errorf("the page has a script, or lacks a chart:\n%.3000s", page)
	}
}

func TestReportAsJSON(t *testing.T) {
	text, _, _ := invoke(t, "report", "--json", "--process", "OTHER", writeLog(t, 50))
	var got struct {
		Captures []struct {
			Format  string
			Streams []map[string]any
		}
	}
	if err := json.Unmarshal([]byte(text), &got); err != nil || got.Captures[0].Format != "PresentMon 1.x" {
		t.Fatalf("%v in %s", err, text)
	}
	for key, want := range map[string]any{
		"process": "other.exe", "frames": 1.0, "mean_ms": 50.0, "median_ms": 50.0, "p99_ms": 50.0, "max_ms": 50.0, "avg_fps": 20.0, "low_1_fps": 20.0,
	} {
		if value := got.Captures[0].Streams[0][key]; value != want {
			t.Errorf("%s is %v, want %v", key, value, want)
		}
	}
}

func TestReportsExitStatus(t *testing.T) {
	log := writeLog(t, 500)
	for flags, want := range map[string]int{
		"--max-p99 20 --max-frame 400ms --min-fps 30 --min-low 3 --max-stutters 4": 0,
		"--max-p99 17": statusBeyondLimit, "--max-frame 100": statusBeyondLimit, "--min-fps 60": statusBeyondLimit,
		"--min-low 30": statusBeyondLimit, "--max-stutters 0": statusBeyondLimit,
		"missing.csv --max-p99 1": statusFailed, "--process nobody": statusFailed,
		"--max-p99 NaN": statusUsage, "--tick-rate 0": statusUsage, "--json --html": statusUsage, "--out " + log: statusUsage,
	} {
		if _, complaint, status := invoke(t, append([]string{"report", log}, strings.Fields(flags)...)...); status != want || strings.Contains(complaint, "\x1b") {
			t.Errorf("%s: status %d, want %d; %q", flags, status, want, complaint)
		}
	}
}

func TestTheDemoPlaysUnderALog(t *testing.T) {
	log := writeLog(t, 200)
	synctest.Test(t, func(t *testing.T) {
		if text, complaint, _ := invoke(t, "demo", "--headless", "--frames", log); strings.Count(text, " 6.000 s") != 2 || !strings.Contains(text, "log.csv") {
			t.Errorf("%s%s", text, complaint)
		}
	})
}

// BenchmarkReport reports on a million rows, beside only reading their lines.
func BenchmarkReport(b *testing.B) {
	log := writeLog(b, 1_000_000)
	b.Run("read-lines", func(b *testing.B) {
		for b.Loop() {
			file, err := os.Open(log)
			for lines := bufio.NewScanner(file); err == nil && lines.Scan(); {
				err = lines.Err()
			}
			if err != nil || file.Close() != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("report", func(b *testing.B) {
		for b.Loop() {
			if run(b.Context(), []string{"report", log}, console{io.Discard, io.Discard}) != 0 {
				b.Fatal("it failed")
			}
		}
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-OS")
	})
}
