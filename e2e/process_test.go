package e2e

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience is how long anything may take to happen on a slow machine.
const patience = 30 * time.Second

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually waits until ok holds.
func eventually(t testing.TB, what string, ok func() bool) {
	t.Helper()
	eventuallyWithin(t, patience, what, ok)
}

func eventuallyWithin(t testing.TB, limit time.Duration, what string, ok func() bool) {
	t.Helper()
	for end := time.Now().Add(limit); !ok(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("timed out waiting for %s", what)
		}
	}
}

// output runs a program to its end and returns what it printed.
func output(t testing.TB, env []string, name string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s%s", name, strings.Join(args, " "), err, out, &stderr)
	}
	return out
}

// programsVariable names the folder of the programs that the tests have built.
const programsVariable = "EVENSTEP_E2E_PROGRAMS"

func TestMain(m *testing.M) {
	programs, err := os.MkdirTemp("", "evenstep-e2e")
	if err := errors.Join(err, os.Setenv(programsVariable, programs)); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := os.RemoveAll(programs); err != nil {
		log.Fatal(err)
	}
}

// build compiles a main package with no cgo, and returns the program's path. Tests share that
// file, since the go command does not link a program again that is up to date.
func build(t testing.TB, dir string, env ...string) string {
	t.Helper()
	source, err := filepath.Abs(dir)
	must(t, err)
	key := sha256.Sum256(fmt.Append(nil, source, env))
	program := filepath.Join(os.Getenv(programsVariable), hex.EncodeToString(key[:8]), filepath.Base(dir))
	output(t, append(env, "CGO_ENABLED=0"), "go", "build", "-C", dir, "-o", program, ".")
	return program
}

// transcript collects what a running program prints.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// process is a program that runs until it ends or the test does.
type process struct {
	*transcript
	cmd   *exec.Cmd
	ended chan struct{}
	err   error
}

func start(t testing.TB, env []string, name string, args ...string) *process {
	t.Helper()
	p := &process{transcript: new(transcript), cmd: exec.CommandContext(t.Context(), name, args...), ended: make(chan struct{})}
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = append(os.Environ(), env...), p.transcript, p.transcript
	p.cmd.Cancel = func() error { return p.cmd.Process.Signal(syscall.SIGTERM) }
	p.cmd.WaitDelay = 5 * time.Second
	must(t, p.cmd.Start())
	go func() {
		p.err = p.cmd.Wait()
		close(p.ended)
	}()
	t.Cleanup(func() {
		<-p.ended
		if t.Failed() {
			text := p.String()
			t.Logf("%s printed:\n%s", filepath.Base(name), text[max(len(text)-1500, 0):])
		}
	})
	return p
}

// endsCleanly waits for the program to exit with status 0.
func (p *process) endsCleanly(t testing.TB) {
	t.Helper()
	select {
	case <-p.ended:
		must(t, p.err)
	case <-time.After(patience):
		t.Fatal("the program did not end")
	}
}
