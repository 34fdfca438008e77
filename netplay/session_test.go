package netplay

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
)

func (tb *table) wantEvents(address int, want ...string) {
	tb.t.Helper()
	if got := tb.peers[address].events; !slices.Equal(got, want) {
		tb.t.Errorf("peer %d saw %q, want %q", address, got, want)
	}
}

func TestPeersKeepStepWhenTheirClocksDiffer(t *testing.T) {
	for _, clock := range []float64{0.95, 1, 1.05} {
		tb := newTable(t, 2, Conditions{Delay: 50 * ms, Jitter: 10 * ms, Loss: 0.05}, nil)
		h, g := tb.peers[0], tb.peers[1]
		g.clock, g.frame = clock, time.Second/144
		tb.run(2 * time.Second)
		g.mostTicks = 0
		before := h.Ticks()
		tb.run(20 * time.Second)
		tb.agree(1200)
		if played, apart := h.Ticks()-before, h.Ticks()-g.Ticks(); played < 1195 || played > 1205 || max(apart, -apart) > 4 {
			t.Errorf("clock %v: the host played %d ticks, and is %d ahead", clock, played, apart)
		}
		if waits := h.Stats().WaitedFrames + g.Stats().WaitedFrames; waits > 0 || g.mostTicks > 1 || math.Abs(g.Stats().Speed*clock-1) > 0.02 {
			t.Errorf("clock %v: %d waits, %d ticks in a frame, %+v", clock, waits, g.mostTicks, g.Stats())
		}
	}
}

func TestInputDelayFollowsTheRoundTripBothWays(t *testing.T) {
	tb := newTable(t, 2, Conditions{}, nil)
	for _, step := range []struct {
		oneWay time.Duration
		want   int
	}{{0, 1}, {125 * ms, 4}, {50 * ms, 2}, {0, 1}} {
		tb.network.medium.conditions.Delay = step.oneWay
		tb.run(3 * time.Second)
		if got := tb.peers[1].Stats(); got.InputDelay != step.want {
			t.Errorf("at %v the delay is %d, want %d: %+v", step.oneWay, got.InputDelay, step.want, got)
		}
	}
	tb.agree(600)
}

func TestEachSampleIsPlayedOnceInOrder(t *testing.T) {
	tb := newTable(t, 2, rough(1), func(_ int, c *Config[duel, pad]) {
		var count float32
		c.Sample = func() pad { count++; return pad{Aim: count} }
	})
	tb.run(3 * time.Second)
	tb.network.medium.conditions = Conditions{}
	tb.run(3 * time.Second)
	tb.agree(280)
	for i, inputs := range tb.peers[0].confirmed {
		if want := (pad{Aim: float32(i + 1)}); inputs[0] != want || inputs[1] != want {
			t.Fatalf("tick %d has %v", i, inputs)
		}
	}
}

func TestTheOthersWaitAndThenPlayOnWithoutAPlayerWhoComesBack(t *testing.T) {
	tb := newTable(t, 4, Conditions{Delay: 20 * ms, Loss: 0.1}, nil)
	tb.run(2 * time.Second)
	tb.peers[2].paused = true
	before := tb.peers[2].Ticks()
	tb.run(2 * time.Second)
	for _, p := range []*peer{tb.peers[0], tb.peers[1], tb.peers[3]} {
		if !p.Stats().Waiting || p.Ticks() > before+15+2 {
			t.Fatalf("a peer went from tick %d to %d: %+v", before, p.Ticks(), p.Stats())
		}
	}
	tb.run(12 * time.Second)
	other := tb.peers[3]
	if last := other.confirmed[len(other.confirmed)-1]; len(other.confirmed) < 700 || last[2] != (pad{}) || other.Present(2) {
		t.Fatalf("tick %d has %v", len(other.confirmed), last)
	}
	back := tb.join(2)
	tb.run(3 * time.Second)
	tb.agree(850)
	tb.everyonePlays()
	if back.mostTicks < 32 || back.mostTicks > 34 {
		t.Errorf("catching up played %d ticks in one frame", back.mostTicks)
	}
	tb.wantEvents(0, "peer 1 joined", "peer 2 joined", "peer 3 joined", "peer 2 dropped", "peer 2 returned")
	tb.wantEvents(3, "peer 0 joined", "peer 1 joined", "peer 2 joined", "peer 2 dropped", "peer 2 returned")
}

func TestEveryPeerGetsTheFirstStartEvenAHostThatRestarts(t *testing.T) {
	first := strings.Repeat("a save, ", 2000)
	start := first
	tb := newTable(t, 3, rough(3), func(_ int, c *Config[duel, pad]) {
		c.Start = []byte(start)
		start = "another"
		c.OnStart = func(g *duel, start []byte) error { g.Seed += string(start); return nil }
		c.Hash = func(g *duel) uint64 { return g.Sum }
	})
	tb.run(4 * time.Second)
	tb.join(0)
	tb.join(3)
	tb.run(8 * time.Second)
	tb.agree(300)
	tb.everyonePlays()
	for address, p := range tb.peers {
		if p.game.Seed != first {
			t.Errorf("peer %d started with %.20q", address, p.game.Seed)
		}
	}
	tb.wantEvents(1, "peer 0 joined", "peer 2 joined", "peer 0 dropped", "peer 0 returned")
}

func TestASpectatorNeverGuessesAndNeverHoldsUpThePlayers(t *testing.T) {
	tb := newTable(t, 2, Conditions{Delay: 30 * ms, Loss: 0.05}, nil)
	tb.run(5 * time.Second)
	spectator := tb.join(2)
	tb.run(3 * time.Second)
	tb.agree(440)
	spectator.paused = true
	tb.run(5 * time.Second)
	spectator.paused = false
	tb.run(3 * time.Second)
	tb.agree(920)
	if got := spectator.Stats(); got.Rollbacks > 0 || got.Predicted > 0 || tb.peers[0].Stats().WaitedFrames > 0 {
		t.Errorf("%+v, and the host has %+v", got, tb.peers[0].Stats())
	}
}

func TestNobodyWaitsForAPeerThatSaysGoodbye(t *testing.T) {
	tb := newTable(t, 3, Conditions{Delay: 20 * ms, Loss: 0.2}, nil)
	h, g := tb.peers[0], tb.peers[1]
	tb.run(2 * time.Second)
	tb.peers[2].Close()
	tb.run(time.Second)
	tb.wantEvents(1, "peer 0 joined", "peer 2 joined", "peer 2 left")
	h.Close()
	tb.run(time.Second)
	if !errors.Is(h.err, ErrEnded) || !errors.Is(g.err, ErrEnded) || h.Stats().WaitedFrames > 0 || g.Confirmed() < h.Confirmed() || g.Ticks() != g.Confirmed() {
		t.Errorf("the host ended with %v at %d, and the guest with %v at %d", h.err, h.Confirmed(), g.err, g.Confirmed())
	}
}

func TestTheHandshakeSaysWhatDiffers(t *testing.T) {
	for want, edit := range map[string]func(*identity){
		`another game: the host has netplay.duel, and the guest has \x1b[2J`: func(id *identity) { id.Name = "\x1b[2J" },
		"another build: the host has one, and the guest has two":             func(id *identity) { id.Build = "two" },
		"another tick rate: the host has 60, and the guest has 59.94":        func(id *identity) { id.TickRate = 59.94 },
		"another simulation version":                                         func(id *identity) { id.Simulation++ },
		"another protocol version":                                           func(id *identity) { id.Protocol++ },
		"another number of players":                                          func(id *identity) { id.Players++ },
		"another type of input":                                              func(id *identity) { id.Input++ },
	} {
		tb := newTable(t, 2, rough(4), func(_ int, c *Config[duel, pad]) { c.Build = "one" })
		h, g := tb.peers[0], tb.peers[1]
		edit(&g.session.identity)
		tb.run(2 * time.Second)
		if !errors.Is(g.err, ErrRefused) || !strings.Contains(g.err.Error(), want) || len(h.events) != 1 || !strings.Contains(h.events[0], want) {
			t.Errorf("the guest got %v and the host %q, want %s", g.err, h.events, want)
		}
		tb.join(1).session.identity.Build = ""
		tb.run(2 * time.Second)
		tb.agree(30)
	}
}

func TestADesyncNamesItsTickAndFieldOnEveryPeer(t *testing.T) {
	for seed := range uint64(18) {
		players, bad := 2+int(seed%3), int64(seed*7)
		culprit := int(seed/3) % players
		tb := newTable(t, players, rough(seed), func(address int, c *Config[duel, pad]) {
			c.Tick = func(g *duel, tick evenstep.Tick, inputs []pad) {
				playDuel(g, tick, inputs)
				g.Sum += uint64(g.Score)
				if address == culprit && tick.Index == bad {
					g.Score++
				}
			}
		})
		tb.run(7 * time.Second)
		for address, p := range tb.peers {
			got, ok := errors.AsType[*DesyncError](p.err)
			if !ok || !errors.Is(p.err, ErrDesync) || got.Tick != bad || !got.Exact || got.Field != "Score" || culprit != 0 && got.Peer != culprit {
				t.Errorf("seed %d: peer %d got %v, want tick %d", seed, address, p.err, bad)
			}
		}
	}
}

func TestADesyncThatDoesNotRepeatStillNamesItsField(t *testing.T) {
	for want, after := range map[string]time.Duration{"before tick 0: Score differs": 0, "or earlier: Score differs": time.Second} {
		tb := newTable(t, 2, Conditions{}, func(_ int, c *Config[duel, pad]) { c.Sample = func() pad { return pad{} } })
		tb.run(after)
		tb.peers[1].game.Score++
		tb.run(2 * time.Second)
		for _, p := range tb.peers {
			if p.err == nil || !strings.Contains(p.err.Error(), want) {
				t.Errorf("got %v, want %s", p.err, want)
			}
		}
	}
}

func TestAGamesOwnHashMayLeaveAFieldOut(t *testing.T) {
	tb := newTable(t, 2, rough(5), func(address int, c *Config[duel, pad]) {
		c.Game.Score = address
		c.Hash = func(g *duel) uint64 { return g.Sum }
		c.Tick = func(g *duel, tick evenstep.Tick, inputs []pad) {
			playDuel(g, tick, inputs)
			if tick.Index == 100 {
				g.Sum += uint64(address)
			}
		}
	})
	tb.run(6 * time.Second)
	if err := tb.peers[1].err; err == nil || err.Error() != "netplay: desync at tick 100: Sum differs between the host and peer 1" {
		t.Error(err)
	}
}

func TestASpectatorsDesyncEndsOnlyItsOwnMatch(t *testing.T) {
	tb := newTable(t, 2, rough(6), nil)
	tb.run(5 * time.Second)
	spectator := tb.join(2)
	spectator.game.Score++
	tb.run(5 * time.Second)
	if !errors.Is(spectator.err, ErrDesync) || !strings.Contains(spectator.err.Error(), "Score") {
		t.Error(spectator.err)
	}
	tb.peers = tb.peers[:2]
	tb.agree(500)
}

func TestTextFromAPeerStaysText(t *testing.T) {
	g := newTable(t, 2, Conditions{}, nil).peers[1]
	g.session.receiveDesync(appendJSON(nil, &DesyncError{Field: "a\x1b[2J\nb"}))
	if err := g.Advance(frame, pad{}); err == nil || strings.ContainsAny(err.Error(), "\x1b\n") {
		t.Errorf("%q", err)
	}
}

func TestASpectatorAgreesWithAHostThatRestarts(t *testing.T) {
	tb := newTable(t, 2, Conditions{Delay: 20 * ms}, nil)
	tb.join(2)
	tb.run(time.Second)
	for range 200 { // only the spectator hears the host's last input
		tb.run(ms)
		*tb.network.inboxes[1] = queue{}
	}
	tb.join(0)
	tb.run(4 * time.Second)
	tb.agree(150)
}
