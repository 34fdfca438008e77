package dev

import (
	"errors"
	"os"
	"sync/atomic"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/internal/devlink"
)

// Host is a game's connection to dev. It tells dev on which tick the game has failed or hung.
type Host struct {
	*devlink.Host

	// The watchdog reads these too.
	inStep   atomic.Bool
	live     atomic.Bool // the latest tick had the player's own input
	ready    atomic.Bool
	position atomic.Int64
}

// Connect greets dev, and waits for its plan. From then on the process ends if dev does.
func Connect() (*Host, error) {
	link, err := devlink.Connect()
	if err != nil {
		return nil, err
	}
	h := &Host{Host: link}
	go func() {
		h.fail(h.AwaitHang(func() {}))
		os.Exit(1)
	}()
	return h, nil
}

func (h *Host) beginStep(position int64, live bool) {
	h.Beats.Add(1)
	h.position.Store(position)
	h.live.Store(live)
	h.inStep.Store(true)
}

func (h *Host) endStep(position int64) {
	h.position.Store(position)
	h.inStep.Store(false)
}

// fail tells dev where a new process could land. A build that fails outside a tick before it has
// been played has no such place.
func (h *Host) fail(cause string) {
	m := devlink.Message{Kind: devlink.Failing, Tick: h.position.Load(), Text: cause, Live: h.live.Load()}
	switch {
	case h.inStep.Load():
		h.Send(m)
	case h.ready.Load() && m.Tick > 0:
		m.Tick--
		h.Send(m)
	}
}

// Guard runs a part of the game, and tells dev if that fails, panics, hangs or quits.
func (s *Session) Guard(part func() error) (err error) {
	h := s.host
	h.Beats.Add(1)
	h.Busy.Store(true)
	returned := false
	defer func() {
		h.Busy.Store(false)
		if returned && err == nil {
			return
		}
		if s.ready {
			s.saveTrace()
		}
		switch quit := errors.Is(err, evenstep.ErrQuit); {
		case !returned:
			h.fail("") // the runtime prints the panic
		case !quit:
			h.fail(err.Error())
		case h.inStep.Load() && (!s.live || !s.ready):
			h.fail("it now quits in that tick")
		case h.Windowed():
			h.Send(devlink.Message{Kind: devlink.Ended, Fresh: h.inStep.Load()})
		}
	}()
	err = part()
	returned = true
	return err
}
