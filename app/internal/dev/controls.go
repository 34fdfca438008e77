package dev

import (
	"fmt"

	"github.com/evenstep/evenstep/internal/devlink"
)

// Command is something that the player asks of dev.
type Command uint8

// The commands, with their keys.
const (
	GoOn          Command = iota // any other key
	CutShort                     // Escape, while a build is catching up; at other times it is GoOn
	SetMark                      // F5
	ClearMark                    // Shift+F5
	ToggleLoop                   // F6
	KeepRecording                // F7
	FromLastSave                 // F8, twice
	StartAfresh                  // F9, twice
	Leave                        // the window has lost the focus, so the player is in their editor
)

const keysHint = "F5 mark   F6 loop   F7 record   F8 from save   F9 new run"

// Do carries out a command.
func (s *Session) Do(command Command) error {
	switch {
	case command == CutShort && s.mode == catchingUp:
		s.cut = true
	case command == CutShort && s.held:
		s.host.Send(devlink.Message{Kind: devlink.CutShort})
	case command == FromLastSave:
		s.restart(devlink.LastSave, "F8 again drops this run, and starts from its last save")
	case command == StartAfresh:
		s.restart(devlink.Afresh, "F9 again drops this run, and starts a new one")
	case !s.ready || s.held:
	case command == GoOn || command == CutShort:
		s.mode = playing
	case command == Leave && s.mode == playing:
		s.mode = paused
	case command == SetMark:
		s.setMark()
	case command == ClearMark:
		s.clearMark()
	case command == ToggleLoop:
		return s.toggleLoop()
	case command == KeepRecording:
		s.keepRecording()
	}
	return nil
}

// restart needs its key twice, since the run is then gone.
func (s *Session) restart(from devlink.Origin, warning string) {
	if s.panel.news != warning {
		s.panel.tell(warning)
		return
	}
	s.host.Send(devlink.Message{Kind: devlink.WantRestart, From: from})
}

func (s *Session) setMark() {
	position := s.game.Position()
	s.check(s.run.setMark(position, s.run.loop))
	s.takeSnapshot()
	s.panel.tell(fmt.Sprintf("Each edit lands on tick %d. Shift+F5 clears the mark.", position))
}

func (s *Session) clearMark() {
	s.check(s.run.setMark(noMark, false))
	if s.mode == looping {
		s.mode = paused
	}
	s.panel.tell("The mark is cleared.")
}

func (s *Session) takeSnapshot() {
	s.snapshotAt = s.game.Position()
	if err := s.game.TakeSnapshot(); err != nil {
		s.snapshotAt = noMark
		s.game.Warn(fmt.Errorf("dev cannot loop from the mark: %w", err))
	}
}

func (s *Session) canLoop() bool {
	return s.run.mark != noMark && s.snapshotAt == s.run.mark && s.run.mark < s.run.Len()
}

func (s *Session) toggleLoop() error {
	switch {
	case s.mode == looping:
		s.mode = paused
	case s.canLoop():
		s.mode = looping
	default:
		s.panel.tell("To loop, set a mark with F5 and play on from it.")
		return nil
	}
	s.check(s.run.setMark(s.run.mark, s.mode == looping))
	return s.goToMark()
}

func (s *Session) goToMark() error {
	s.live = false
	s.tracer.stale = true
	return s.game.RestoreSnapshot()
}

func (s *Session) keepRecording() {
	ticks := s.run.Len()
	if s.panel.why != "" {
		ticks = s.game.Position() // this build cannot play the rest
	}
	s.host.Send(devlink.Message{Kind: devlink.WantRecording, Tick: ticks})
}

// Poll takes the messages that dev has sent.
func (s *Session) Poll() {
	for len(s.host.Inbox) > 0 {
		s.Wait()
	}
}

// Wait waits for one message from dev, and takes it.
func (s *Session) Wait() {
	switch m := <-s.host.Inbox; m.Kind {
	case devlink.Hold:
		s.held = true
		s.panel.tell("") // the build is done
		s.saveTrace()
		s.host.Send(devlink.Message{Kind: devlink.Held})
	case devlink.Release:
		s.held = false
		s.panel.progress = devlink.Message{}
		if s.mode == playing && s.host.Windowed() {
			s.mode = paused // the player's hands may have left the keys
		}
	case devlink.Progress:
		s.panel.progress = m
	case devlink.CutShort:
		s.cut = true
	case devlink.Problem:
		s.panel.problem = m.Text
		s.panel.tell("")
	case devlink.Status:
		s.panel.tell(m.Text)
	}
}

// GoOnUnattended plays on after the landing, as a game with no player does, unless it has landed short.
func (s *Session) GoOnUnattended() {
	if position := s.game.Position(); position == s.run.Len() && position < s.StopAt && s.host.Plan.Why == "" {
		s.mode = playing
	}
}

// DropLastTick is for a game with no player that has quit. The next build stops short of the quit.
func (s *Session) DropLastTick() {
	s.check(s.run.undo(min(s.step, s.run.Len()), false))
	s.mode = paused
}
