package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"
	"unicode/utf8"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/internal/check"
)

// Transport carries packets between peers. A player's number is their address, and a
// spectator has any higher one. A packet has at most [MaxPacket] bytes.
type Transport interface {
	// Send may lose, repeat and reorder packets. It must not keep the slice. A packet that
	// gets an error counts as lost; see [Stats.SendError].
	Send(to int, packet []byte) error
	// Receive never blocks. The packet need only last until the next Receive.
	Receive() (from int, packet []byte, ok bool)
}

const (
	// MaxPacket is the most bytes that a match gives to [Transport.Send] at once.
	MaxPacket = 1200
	// MaxPlayers is the most players in a match.
	MaxPlayers = 4
	// MaxSpectators is the most spectators that a host serves at once.
	MaxSpectators = 16
	// NoDelay is the [Config.InputDelay] that plays local input in the next tick.
	NoDelay = -1

	host          = 0 // the host's address
	maxNameLength = 80
	maxStartSize  = 1 << 20
)

// Config sets up a [Match]. It needs Game, Tick, Players, Local and Transport. The functions
// in it are called from [Match.Advance], and must not call that or [Match.Close].
type Config[G, I any] struct {
	// Game is the state, as package snapshot sees it. It must start the same on every peer,
	// including one that joins late or comes back, and only Tick and OnStart may change it.
	Game *G
	// Tick plays one tick, with one input for each player. A player who is gone has the zero
	// input. It may be called several times for one tick, and must not keep the slice.
	Tick func(game *G, tick evenstep.Tick, inputs []I)
	// Players is from 2 to 4. Local is this peer's player, and counts from 0.
	Players, Local int
	Transport      Transport
	// Conditions are applied to what Transport sends and to what it receives, so one peer
	// that sets them adds twice the delay to the round trip.
	Conditions Conditions

	// Spectator makes this peer watch. It plays only confirmed ticks, and ignores Local.
	Spectator bool

	// TickRate is in ticks a second, from 1 to 1,000. Zero means 60.
	TickRate float64
	// Name tells this game from others, in at most 80 characters. Empty means the name of G.
	Name string
	// Build tells versions of the game apart, in at most 80 characters. Empty means the commit
	// that go build stamped, which is the same for a browser and a desktop. A peer with no
	// build at all may play with any other.
	Build string

	// Start is what the host tells every peer before the first tick, such as a seed, settings
	// or a save, in at most 1 MiB. A guest's is ignored.
	Start []byte
	// OnStart is called once on every peer, before its first tick, with the host's Start.
	// A host that comes back to a match gets the Start that the match began with.
	OnStart func(game *G, start []byte) error

	// InputDelay is how many ticks pass before local input is played, up to 60. More delay
	// makes rollbacks shorter. Zero adapts it to the round trip, from one tick to 67 ms.
	InputDelay int
	// MaxPrediction is how many ticks the game may run ahead of another player's input before
	// it waits, up to 250. Zero means the ticks of 250 ms.
	MaxPrediction int
	// Timeout is how long a player may be silent before they are dropped, from 1 s to an hour.
	// The others wait for that long. Zero means 3 s, which outlasts most lapses of Wi-Fi.
	Timeout time.Duration

	// Sample, if set, gives the local input in place of the argument of Advance. It is called
	// once for each tick of local input, so a tap in a frame with no tick can be kept for it.
	Sample func() I
	// OnConfirm is called once for each tick, in order, when it can no longer be undone. The
	// game may be at a later tick by then. It must not keep the slice.
	OnConfirm func(tick evenstep.Tick, inputs []I)
	// BeforeRollback is called before the game is put back. The tick with the index from, and
	// all after it, are about to be played again.
	BeforeRollback func(from int64)
	// AfterRollback is called when those ticks have been played.
	AfterRollback func()
	// Hash, if set, is compared between peers in place of snapshot.Hash.
	Hash func(game *G) uint64
}

// withDefaults fills in the zero fields and checks the others.
func (c Config[G, I]) withDefaults() (Config[G, I], error) {
	c.TickRate = cmp.Or(c.TickRate, 60)
	if err := check.Range("netplay: TickRate", c.TickRate, 1, 1000); err != nil {
		return c, err
	}
	c.MaxPrediction = cmp.Or(c.MaxPrediction, int(math.Ceil(c.TickRate/4)))
	c.Timeout = cmp.Or(c.Timeout, 3*time.Second)
	if c.Spectator {
		c.Local = 0
	}
	return c, errors.Join(
		required("Game", c.Game != nil),
		required("Tick", c.Tick != nil),
		required("Transport", c.Transport != nil),
		inRange("Players", c.Players, 2, MaxPlayers),
		inRange("Local", c.Local, 0, max(c.Players-1, 0)),
		inRange("the length of Name", utf8.RuneCountInString(c.Name), 0, maxNameLength),
		inRange("the length of Build", utf8.RuneCountInString(c.Build), 0, maxNameLength),
		inRange("the length of Start", len(c.Start), 0, maxStartSize),
		inRange("InputDelay", c.InputDelay, NoDelay, 60),
		inRange("MaxPrediction", c.MaxPrediction, 1, 250),
		check.Duration("netplay: Timeout", c.Timeout, time.Second, time.Hour),
		c.Conditions.check(),
	)
}

func required(field string, set bool) error {
	if set {
		return nil
	}
	return fmt.Errorf("netplay: %s is nil", field)
}

func inRange(field string, value, lo, hi int) error {
	if value >= lo && value <= hi {
		return nil
	}
	return fmt.Errorf("netplay: %s is %d; want %d to %d", field, value, lo, hi)
}
