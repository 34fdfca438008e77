package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/netplay"
	"github.com/evenstep/evenstep/netplay/connect"
)

// Network says how to host or join a match. The game reads each peer as a [Player].
//
// In a match:
//   - The actions are those bound by the end of the first Enter.
//   - Keys that a guest binds in a tick in which it reads the host's save are put back. A guest who
//     joins by [Config.Network] gets its own saved keys from a trial Enter of the first state, which is undone.
//   - There is one pointer, which goes to whoever moves it.
//   - A quit or a hook's error ends the game only once its tick is confirmed.
//   - An entity or a camera that a rollback moves is drawn sliding to its place for about 0.1 s.
//   - [Rewind] and [Sound.Follow] are off, and [Config.Warn] is told.
//   - A recording has the confirmed ticks.
//   - With -headless, each peer plays its own player's part of [Config.Script], on real time.
//
// A page's address takes the flags host, relay, players, watch, net-delay and net-loss, and an
// invitation after its "#".
type Network struct {
	// Host opens a match, and Join is the invitation to one. With both, a host whose game was
	// killed takes its match up again.
	Host bool
	Join string

	Watch bool // with Join, as a spectator

	// These are the host's. State is the id in [Config.States] with which the match begins, and
	// may be empty in [Config.Network]. Players is how many to wait for; 0 means [Config.Players].
	State   string
	Players int

	// Listen, Public and Relay are as in [connect.Config]. With none, only this machine can join.
	Listen, Public, Relay string

	// Delay is added to each packet in each direction, and Loss is the share of them that is lost.
	Delay time.Duration
	Loss  float64

	// Transport and Seat take the place of Host and Join, for a network of your own or a [netplay.Network].
	Transport netplay.Transport
	Seat      connect.Seat

	// Record, if not nil, gets a recording of the match in place of [Config.Record].
	Record io.Writer

	// NoNotice stops the window from telling the player of the match. Set it if the game shows
	// [MatchStatus.Notice] itself.
	NoNotice bool
}

func (n Network) isSet() bool { return n.Host || n.Join != "" || n.Transport != nil }

func (n Network) validate(c Config) error {
	switch {
	case !n.isSet():
		return errors.New("app: the Network has no Host, Join or Transport")
	case c.Players < 2:
		return errors.New("app: a match needs a game for several players; set Config.Players")
	case c.VariableStep:
		return errors.New("app: a game with VariableStep cannot play over a network, since its ticks differ on every machine")
	case c.Replay != nil:
		return errors.New("app: a playback cannot host or join a match")
	case n.Watch && n.Host:
		return errors.New("app: the host cannot be a spectator")
	case !n.Host && (n.Players != 0 || n.Listen != "" || n.Public != "" || n.Relay != ""):
		return errors.New("app: only the host chooses the players, the address or the relay; a guest needs just the invitation")
	case n.State != "" && c.States[n.State] == nil:
		return fmt.Errorf("app: the Network's State is %q, which Config.States lacks", n.State)
	}
	return errors.Join(
		check.Range("app: the match's players", float64(cmp.Or(n.Players, c.Players)), 2, float64(c.Players)),
		check.Duration("app: the added delay", n.Delay, 0, time.Second),
		check.Range("app: the added loss", n.Loss, 0, 1),
	)
}

// open returns nil for a Network that has a Transport.
func (n Network) open(players int) (*connect.Conn, error) {
	switch {
	case n.Transport != nil:
		return nil, nil
	case n.Host:
		return connect.Host(connect.Config{Players: cmp.Or(n.Players, players), Listen: n.Listen, Public: n.Public, Relay: n.Relay, Invitation: n.Join})
	case n.Watch:
		return connect.Watch(n.Join)
	}
	return connect.Join(n.Join)
}

// Connect hosts or joins a match from a local game, as from its menu. It is an [App.Effect]. The
// local game goes on until every player is there, and then stands still under the match. It goes on
// again when the match quits or stops. [App.Match] has the invitation, and any error.
//
// A guest's local game comes back as it was, with its volumes and with any value that it shares
// with the match's states. To bring a result out of the match, tag that field `evenstep:"-"`.
func (a *App) Connect(how Network) {
	a.Effect(func() error {
		if a.match != nil {
			return errors.New("the game is connected already; call Disconnect first")
		}
		if err := a.openMatch(how); err != nil {
			a.noteMatchEnd(how, err)
		}
		return nil
	})
}

// Disconnect gives up waiting for a match, or leaves one. It is an [App.Effect], so from a tick of
// the match it takes every peer out.
func (a *App) Disconnect() {
	a.Effect(func() error {
		if a.match != nil {
			a.match.leaving = true
		}
		return nil
	})
}

// MatchStatus is how a match is going on this machine.
type MatchStatus struct {
	Invitation string // while it is connected; treat it as a password
	Playing    bool
	Local      int    // this machine's player, while it is playing; -1 for a spectator
	Notice     string // what the game is waiting for, or what has just happened, in English
	Err        error  // what stopped the latest match, unless that was a quit
	Stats      netplay.Stats
}

// Match returns the status of the match. It differs between machines, so read it in Draw.
func (a *App) Match() MatchStatus {
	m := a.match
	if m == nil {
		return MatchStatus{Notice: a.notices.Text(nil), Err: a.matchErr}
	}
	status := MatchStatus{Invitation: m.invitation(), Playing: m.begun, Local: m.seat.Local, Notice: m.notice(), Err: a.matchErr}
	if m.seat.Spectator() && m.driver != nil {
		status.Local = -1
	}
	if m.driver != nil {
		status.Stats = m.driver.Match().Stats()
	}
	return status
}
