package app

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/online"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/mix"
	"github.com/evenstep/evenstep/internal/plain"
	"github.com/evenstep/evenstep/netplay"
	"github.com/evenstep/evenstep/netplay/connect"
)

// headlessPatience is how long a match with no window stands still before it gives up. In a
// window, that is for the player to decide.
const headlessPatience = time.Minute

// networking is the part of an app's host that plays matches.
type networking struct {
	match            *match // nil unless the app is connected
	matchErr         error  // what stopped the latest
	notices          online.Notices
	hidesMatchNotice bool
}

// match is an app's connection to a match, from the first packet to the last.
type match struct {
	app    *App
	how    Network
	conn   *connect.Conn // nil with a Network.Transport
	seat   connect.Seat
	driver *online.Driver // nil until there is a seat

	fromMenu bool       // a local game began it, and goes on after it
	local    *localGame // that game, while the match is on
	begun    bool       // the simulation is the match's
	leaving  bool
	stopped  bool // it has failed, and the window stays open to say why

	ownKeys   input.Bindings // a guest's, to put back after this tick; nil unless it has read a save
	lastFrame time.Time
	refused   map[string]bool // the features that the player has been told are off
}

func (a *App) openMatch(how Network) error {
	fromMenu := a.started
	err := how.validate(a.config)
	switch {
	case err != nil:
		return err
	case a.nest.parent != nil:
		return errors.New("app: a nested simulation cannot host or join a match")
	case a.dev != nil || underDev():
		return errors.New("app: a game cannot host or join a match under dev")
	case fromMenu && how.Host && how.State == "":
		return errors.New("app: the host must name the match's first state, in the Network's State")
	}
	conn, err := how.open(a.config.Players)
	if err != nil {
		return err
	}
	a.match = &match{app: a, how: how, conn: conn, fromMenu: fromMenu, refused: map[string]bool{}}
	a.matchErr = nil
	a.hidesMatchNotice = how.NoNotice
	if conn != nil && how.Host {
		fmt.Printf("invitation: %s\n", shareInvitation(conn.Invitation()))
	}
	return nil
}

// matchDrives reports whether the ticks are the match's to play, and not the clock's.
func (a *App) matchDrives() bool { return a.match != nil && (a.match.begun || !a.match.fromMenu) }

// alphaIn returns a frame's progress towards the next tick.
func (a *App) alphaIn(frame evenstep.Frame) float64 {
	if a.match == nil || !a.match.begun {
		return frame.Alpha
	}
	return a.match.driver.Match().Alpha()
}

// advanceMatch runs a frame of the match, if there is one.
func (a *App) advanceMatch(frame evenstep.Frame) error {
	m := a.match
	if m == nil || m.stopped || frame.Paused {
		a.notices.Advance(frame.RealDelta, nil)
		return nil
	}
	defer a.Profiler.Scope("netplay").End()
	err := m.advance(m.elapsed(frame))
	switch {
	case err == nil:
		return nil
	case !errors.Is(err, evenstep.ErrQuit):
		a.noteMatchEnd(m.how, err)
	}
	switch {
	case m.fromMenu && m.failedInGame(err):
		return err
	case m.fromMenu:
		return a.leaveMatch()
	case a.blends && a.quitAt == 0 && a.matchErr != nil && !m.failedInGame(err):
		m.stopped = true
		m.log(err.Error())
		return nil
	case errors.Is(err, netplay.ErrEnded):
		m.log(online.DescribeEnd(err))
		return evenstep.ErrQuit
	}
	return err
}

// failedInGame reports whether an error is a hook's, which ends the game as it would a local one.
func (m *match) failedInGame(err error) bool {
	return m.driver != nil && m.driver.FailedInGame() && !errors.Is(err, evenstep.ErrQuit)
}

func (a *App) noteMatchEnd(how Network, err error) {
	a.matchErr = err
	a.hidesMatchNotice = how.NoNotice
	a.notices.Tell(online.DescribeEnd(err))
}

// elapsed returns a frame's real time. The other players do not stop for [Config.PauseUnfocused].
func (m *match) elapsed(frame evenstep.Frame) time.Duration {
	if !m.app.blends {
		return frame.RealDelta
	}
	last := m.lastFrame
	m.lastFrame = time.Now()
	if frame.RealDelta == 0 && !last.IsZero() {
		return m.lastFrame.Sub(last)
	}
	return frame.RealDelta
}

func (m *match) advance(elapsed time.Duration) error {
	a := m.app
	if m.leaving {
		return evenstep.ErrQuit
	}
	if err := m.takeSeat(); err != nil || m.driver == nil {
		return err
	}
	err := m.driver.Advance(elapsed, a.loop.Clock().Scale())
	for _, event := range m.driver.Match().Events() {
		m.tell(m.driver.Describe(event))
	}
	a.notices.Advance(elapsed, m.driver)
	if m.begun {
		a.media.endTick()
	}
	if m.leaving { // before the host's leaving is taken for a fault
		return evenstep.ErrQuit
	}
	stalled := a.notices.Stalled() > time.Second
	if a.blends && a.matchDrives() && (!m.begun || m.seat.Spectator() || stalled) {
		a.Input.Tick(a.sim.Config.Rate.Tick(0)) // what is pressed now is not kept for later
	}
	if err == nil && !a.blends && a.notices.Stalled() > headlessPatience && m.driver.Match().Stats().Waiting {
		return fmt.Errorf("app: the match has waited %v for another player", headlessPatience)
	}
	return err
}

// takeSeat makes the driver, once the connection has a seat.
func (m *match) takeSeat() error {
	a := m.app
	transport, seat, seated := m.how.Transport, m.how.Seat, true
	if m.conn != nil {
		if err := m.conn.Err(); err != nil {
			return err
		}
		transport = m.conn
		seat, seated = m.conn.Seat()
	}
	if m.driver != nil || !seated {
		return nil
	}
	m.seat = seat
	config := online.Config{
		Game: matchGame{a, m}, Root: a, Effects: a.effects, Profiler: a.Profiler, Name: a.config.Title, TickRate: a.config.Clock.TickRate,
		Transport: transport, Seat: seat, Conditions: netplay.Conditions{Delay: m.how.Delay, Loss: m.how.Loss},
		MaxShift: a.screenSize().Len() / 4, Ticks: a.quitAt,
	}
	if seat.Local == 0 {
		config.Start = online.Start{Seed: a.config.Seed, State: m.how.State, Settings: []byte(a.config.Settings), Saved: a.Saved()}
	}
	if m.fromMenu {
		config.Start.Seed = cmp.Or(mix.Words(a.config.Seed, uint64(a.played)), 1)
		config.Ticks = 0
	}
	driver, err := online.New(config)
	if err != nil {
		return err
	}
	m.driver = driver
	return nil
}

// leaveMatch ends the connection, and goes back to the local game if there is one.
func (a *App) leaveMatch() (err error) {
	m := a.match
	if m == nil {
		return nil
	}
	var ticks int64
	if m.driver != nil {
		ticks, err = m.driver.Close()
	}
	if m.conn != nil {
		err = errors.Join(err, m.conn.Close())
	}
	a.match = nil
	switch {
	case m.local != nil:
		return errors.Join(err, a.resume(m.local))
	case m.fromMenu:
	case m.begun:
		a.played = ticks
	case a.recording.onClose != nil: // there is a file, and no recording in it
		err = errors.Join(err, a.recording.onClose(0))
	}
	if m.stopped && !errors.Is(a.matchErr, netplay.ErrEnded) {
		return errors.Join(a.matchErr, err)
	}
	return err
}

func (m *match) invitation() string {
	if m.conn == nil {
		return ""
	}
	return m.conn.Invitation()
}

func (m *match) notice() string {
	switch a := m.app; {
	case m.stopped:
		return online.DescribeEnd(a.matchErr)
	case m.begun:
		return a.notices.Text(m.driver)
	case m.driver == nil && m.how.Host:
		return "Opening the match."
	case m.driver == nil:
		return "Connecting to the host."
	case m.seat.Local != 0:
		return "Waiting for the match to begin."
	}
	return fmt.Sprintf("%s\nWaiting for players. %s\n%s", m.app.notices.Text(nil), invitationHint, m.invitation())
}

func (m *match) tell(news string) {
	m.app.notices.Tell(news)
	m.log(news)
}

func (m *match) log(line string) {
	if m.conn != nil {
		fmt.Fprintln(os.Stderr, plain.Text(line))
	}
}

// refuse tells the author, once, of a feature that a match goes without.
func (m *match) refuse(feature string) {
	if !m.refused[feature] {
		m.refused[feature] = true
		m.app.config.Warn(fmt.Errorf("app: %s is off in a match, whose time is shared by all its players", feature))
	}
}
