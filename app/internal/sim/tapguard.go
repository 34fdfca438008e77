package sim

import (
	"slices"
	"strings"
	"time"

	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
)

// These are in real time.
const (
	afterTap     = time.Second            // longer than the gap between a slow player's taps
	afterHold    = 300 * time.Millisecond // in which a player who was only holding a key may tap it again
	afterRequest = 250 * time.Millisecond // in which a press may open its menu, as after a hit-stop
)

// tapGuard suspends a menu that opens under a player who is tapping, until the taps stop.
//
// A tap is a press that would work a menu: one of a menu's actions, or a finger on a touch button.
// A menu that the player asks for is not suspended. The guard knows the request as the press of an
// action that has had no use in play, since "pause" opens a menu each time and "jump" does not.
type tapGuard struct {
	quietIn   time.Duration // until the player no longer counts as tapping
	requestIn time.Duration // until the latest request lapses
	suspends  bool          // the top state is a menu, and takes no input

	// What the player has pressed since a menu was last live.
	played   []input.Action
	tapped   []input.Action  // those of played that taps pressed
	controls []input.Control // that made the taps; 0 is a finger
}

// guardedTick is what the guard sees of a tick.
type guardedTick struct {
	input           *input.State
	delta           time.Duration // in real time
	wasMenu, isMenu bool          // the top state, before the tick and after it
	sameState       bool          // is on top after it
	onWidget        bool          // the pointer was, as on a pause button over the game
}

func (g *tapGuard) update(t guardedTick) {
	g.quietIn = max(g.quietIn-t.delta, 0)
	g.requestIn = max(g.requestIn-t.delta, 0)
	switch {
	case !t.wasMenu:
		g.watchPlay(t)
		g.suspends = g.requestIn == 0
	case g.suspends && g.tapsAgain(t.input):
		g.quietIn = afterTap
	case !t.sameState && pressesAny(t.input, anyAction): // as when Escape leaves a suspended menu
		g.suspends = false
	}
	g.suspends = g.suspends && t.isMenu && g.quietIn > 0
	if t.isMenu && !g.suspends {
		*g = tapGuard{played: g.played[:0], tapped: g.tapped[:0], controls: g.controls[:0]}
	}
}

// watchPlay notes the taps and the requests of a tick in which no menu was on top.
func (g *tapGuard) watchPlay(t guardedTick) {
	in := t.input
	wasQuiet := g.quietIn == 0
	isNew := func(action input.Action) bool { return !slices.Contains(g.played, action) }
	isNewInMenus := func(action input.Action) bool { return isNew(action) && worksMenus(action) }
	pressed := pressesAny(in, anyAction)
	tap := pressesAny(in, worksMenus) || pressed && in.Sample().LastPressed == 0

	opensMenu := t.isMenu && (pressesAny(in, isNew) || pressed && wasQuiet)
	mayOpenMenu := pressesAny(in, isNew) && !pressesAny(in, isNewInMenus)
	clicksWidget := t.onWidget && in.Released(ui.Click) || in.Sample().Second.Lifted
	switch {
	case opensMenu, mayOpenMenu, clicksWidget:
		g.requestIn = afterRequest
	case tap:
		g.requestIn = 0
	}

	if tap {
		g.quietIn = afterTap
		g.controls = with(g.controls, in.Sample().LastPressed)
	}
	if slices.ContainsFunc(g.tapped, in.Held) {
		g.quietIn = max(g.quietIn, afterHold)
	}
	for _, c := range in.Sample().Changes {
		if !isPress(in, c) || !t.sameState { // a key that skips a scene may be the pause key too
			continue
		}
		g.played = with(g.played, c.Action)
		if tap {
			g.tapped = with(g.tapped, c.Action)
		}
	}
}

// tapsAgain reports whether a press on a suspended menu is one more of the same taps. Any other,
// such as Enter, is meant for the menu, and must not make the player wait longer.
func (g *tapGuard) tapsAgain(in *input.State) bool {
	sample := in.Sample()
	if !pressesAny(in, worksMenus) && !sample.Second.Landed {
		return false
	}
	return slices.Contains(g.controls, sample.LastPressed) ||
		pressesAny(in, func(action input.Action) bool { return !worksMenus(action) && slices.Contains(g.tapped, action) })
}

func anyAction(input.Action) bool { return true }

func worksMenus(action input.Action) bool {
	switch action {
	case ui.Accept, ui.Click, ui.Left, ui.Right, ui.Up, ui.Down:
		return true
	}
	return false
}

func pressesAny(in *input.State, wanted func(input.Action) bool) bool {
	return slices.ContainsFunc(in.Sample().Changes, func(c input.Change) bool { return isPress(in, c) && wanted(c.Action) })
}

// isPress leaves out each player's own part of an action, and their presence.
func isPress(in *input.State, c input.Change) bool {
	isPart := strings.Contains(string(c.Action), "@")
	return !isPart && in.Pressed(c.Action)
}

func with[T comparable](set []T, item T) []T {
	if slices.Contains(set, item) {
		return set
	}
	return append(set, item)
}

// beginGuardedTick notes what the guard needs from before a tick.
func (s *Sim[S]) beginGuardedTick(delta time.Duration, sample input.Sample) guardedTick {
	if len(s.stack) == 0 {
		return guardedTick{input: &s.down}
	}
	menu := s.Config.SceneOf(s.Top()).UI
	return guardedTick{
		input: &s.down, delta: time.Duration(float64(delta) / s.latestTimeScale()), wasMenu: menu.IsMenu(),
		onWidget: onWidget(menu, sample),
	}
}

// endGuardedTick suspends the top state's menu for the next tick, or lets it work.
func (s *Sim[S]) endGuardedTick(t guardedTick, oldTop S) {
	t.isMenu = s.Config.SceneOf(s.Top()).UI.IsMenu()
	t.sameState = s.Top() == oldTop
	s.guard.update(t)
	for _, state := range s.stack {
		s.Config.SceneOf(state).UI.Suspended = s.guard.suspends && state == s.Top()
	}
}
