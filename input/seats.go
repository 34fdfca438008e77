package input

import (
	"errors"
	"math"
	"slices"

	"github.com/evenstep/evenstep/internal/check"
)

// device is what one player can have to themselves. The first are the gamepads, by number.
type device int

const (
	leftKeys device = Pads + iota
	rightKeys
	touchScreen
	mouse
	deviceCount
)

func (c Control) device() device {
	switch {
	case c >= PadSouth:
		return device((c - PadSouth) / padControls)
	case c == Touch:
		return touchScreen
	case c >= MouseLeft:
		return mouse
	}
	switch c {
	case KeyEscape, KeyBackquote, KeyDigit1, KeyDigit2, KeyDigit3, KeyDigit4, KeyDigit5,
		KeyTab, KeyQ, KeyW, KeyE, KeyR, KeyT, KeyCapsLock, KeyA, KeyS, KeyD, KeyF, KeyG,
		KeyShiftLeft, KeyIntlBackslash, KeyZ, KeyX, KeyC, KeyV, KeyB, KeyControlLeft, KeyMetaLeft, KeyAltLeft, KeySpace:
		return leftKeys
	}
	return rightKeys
}

// seats says which player has each device. It follows the ticks' view of the events.
type seats struct {
	count     int              // of players that the game takes
	owner     [deviceCount]int // player 0 has each device that no other has joined with
	presses   [deviceCount]int // by player 0
	latest    device           // that player 0 pressed
	unplugged [deviceCount]bool

	usedMenuKey bool // player 0 is at the keyboard
}

// SetPlayers lets up to that many players share the devices. Ticks then hold each one's part of
// every action; see [State.Player] and [Roster]. Calling it again sends all but player 0 out.
//
// Player 0 is always in, and has every device that nobody else has. Another player joins by
// pressing a control of [Join] on a gamepad or a half of the keyboard, other than the device
// that player 0 has used most. That press works no action. If a player is away, the newcomer
// takes their place. The left half ends at 5, T, G and B, and has Space.
//
// With several players, a control of the first gamepad stands for that control of every one,
// values go in steps of 1/255, and at most 64 actions can be bound.
func (in *Input) SetPlayers(count int) error {
	if err := errors.Join(check.Range("input: the number of players", float64(count), 1, MaxPlayers), checkActionCount(count, len(in.bindings))); err != nil {
		return err
	}
	if in.seats.count > 1 && count == 1 {
		mix(&in.gathered, in.bindings, new([MaxPlayers]PlayerInput))
	}
	in.seats = seats{count: count, latest: mouse, unplugged: in.seats.unplugged}
	in.ticked.stale, in.framed.stale = true, true
	in.ticked.sharesPads, in.framed.sharesPads = count > 1, count > 1
	return nil
}

func checkActionCount(players, actions int) error {
	if players <= 1 {
		return nil
	}
	return check.Range("input: the number of actions for several players", float64(actions), 0, maxPlayerActions)
}

// seat looks at the event that the ticks' view is about to apply.
func (in *Input) seat(e Event) {
	s, v := &in.seats, &in.ticked
	switch {
	case s.count <= 1 || e.value < pressAbove:
	case e.kind == fingerChanged && v.fingerIndex(e.finger) < 0:
		s.notePress(touchScreen)
	case e.kind == controlChanged && v.wentDown[e.control] == 0 && !v.hidden[e.control]:
		if in.worksJoin(e.control) && s.join(e.control.device()) {
			v.hidden[e.control] = true
			return
		}
		s.noteControl(e.control)
	}
}

func (in *Input) worksJoin(c Control) bool {
	return slices.ContainsFunc(in.bindings, func(b binding) bool {
		return b.action == Join && (slices.Contains(b.controls, c) || slices.Contains(b.controls, c.OnPad(0)))
	})
}

func (s *seats) notePlug(e Event) {
	if e.kind == padPlugged || e.kind == padUnplugged {
		s.unplugged[e.control.device()] = e.kind == padUnplugged
	}
}

func (s *seats) noteControl(c Control) {
	if c != KeyEnter && c != KeyNumpadEnter && c != KeyEscape {
		s.notePress(c.device())
		return
	}
	s.usedMenuKey = true // anyone reaches for these, so they claim neither half
	if s.owner[c.device()] == 0 {
		s.latest = mouse
	}
}

func (s *seats) notePress(d device) {
	s.unplugged[d] = false
	if s.owner[d] != 0 {
		return
	}
	s.latest = d
	if d != mouse { // or clicks would outnumber the keys of the same player, who could then join twice
		s.presses[d]++
	}
}

// join gives a device to a new player, and reports whether it did.
func (s *seats) join(d device) bool {
	if s.owner[d] != 0 || s.isNeededByFirstPlayer(d) || s.presence(0) == Away {
		return false
	}
	for _, vacancy := range []Presence{Away, Absent} {
		for player := 1; player < s.count; player++ {
			if s.presence(player) == vacancy {
				s.give(d, player)
				return true
			}
		}
	}
	return false
}

// isNeededByFirstPlayer reports whether player 0 would have nothing to play with if a newcomer took
// a device. That is the device that player 0 has used most. But an unused half of the keyboard is
// free while player 0 has the other, and an unused gamepad is free once player 0 is at the keyboard.
func (s *seats) isNeededByFirstPlayer(d device) bool {
	hasBothHalves := s.owner[leftKeys] == 0 && s.owner[rightKeys] == 0
	switch {
	case s.presses[d] == 0 && (d == leftKeys || d == rightKeys) && hasBothHalves:
		return false
	case s.presses[d] == 0 && d < Pads && s.usedMenuKey:
		return false
	}
	return s.isUsedMost(d)
}

func (s *seats) isUsedMost(d device) bool {
	for other, presses := range s.presses {
		if presses > s.presses[d] && !s.unplugged[other] {
			return false
		}
	}
	return true
}

func (s *seats) give(d device, player int) {
	if old := slices.Index(s.owner[:], player); old >= 0 {
		s.owner[old] = 0
	}
	s.owner[d] = player
	s.presses[d] = 0
	s.unplugged[d] = false
	if s.latest == d {
		s.latest = device(slices.Index(s.presses[:], slices.Max(s.presses[:])))
	}
}

// deviceOf returns the device that a player uses, or -1 if they have not joined.
func (s *seats) deviceOf(player int) device {
	if player == 0 {
		return s.latest
	}
	return device(slices.Index(s.owner[:], player))
}

func (s *seats) presence(player int) Presence {
	d := s.deviceOf(player)
	switch {
	case d < 0:
		return Absent
	case s.unplugged[d]:
		return Away
	}
	return Here
}

// resolvePlayers is view.resolve for the ticks of several players.
func (in *Input) resolvePlayers(s *State, deadZone float64) {
	v := &in.ticked
	s.InputState.sample.Pointer = v.pointer
	v.stale = false
	var players [MaxPlayers]PlayerInput
	for p := range players {
		players[p].Presence = in.seats.presence(p)
	}
	for i := range min(len(in.bindings), maxPlayerActions) {
		b := &in.bindings[i]
		for d, value := range v.deviceValues(b, b.action == in.capture.action, deadZone, true) {
			held := &players[in.seats.owner[d]].Values[i]
			*held = max(*held, uint8(math.Round(value*255)))
		}
	}
	mix(s, in.bindings, &players)
}
