package netplay

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/internal/fixedtick"
	"github.com/evenstep/evenstep/internal/mix"
	"github.com/evenstep/evenstep/snapshot"
)

const (
	ms    = time.Millisecond
	frame = time.Second / 60
)

type pad struct {
	X    int8
	fire bool
	Aim  float32
}

// duel is a game in which every input changes all later states.
type duel struct {
	Seed  string
	Score int
	Shots []int64
	Sum   uint64
}

func playDuel(g *duel, tick evenstep.Tick, inputs []pad) {
	for _, in := range inputs {
		g.Sum = mix.Words(g.Sum, uint64(int64(in.X)+int64(in.Aim*1000)+int64(tick.Delta)))
		if in.fire {
			g.Shots = append(g.Shots[:len(g.Shots)%5], tick.Index)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// peer is a match with its player, its own frames and its own clock.
type peer struct {
	*Match[duel, pad]
	game      duel
	frame     time.Duration
	clock     float64 // its seconds in a true second
	last      time.Duration
	paused    bool
	err       error
	input     pad
	changeAt  time.Duration
	hashes    []uint64 // after each tick, as it was last played
	confirmed [][]pad
	events    []string
	mostTicks int // in one Advance
}

type table struct {
	t       testing.TB
	network *Network
	random  *rand.Rand
	now     time.Duration
	players int
	peers   []*peer
	edit    func(address int, config *Config[duel, pad])
}

func newTable(t testing.TB, players int, conditions Conditions, edit func(int, *Config[duel, pad])) *table {
	tb := &table{t: t, network: must(NewNetwork(conditions)), random: rand.New(rand.NewPCG(conditions.Seed, 1)), players: players, edit: edit}
	for address := range players {
		tb.join(address)
	}
	return tb
}

// join starts a peer, in place of any that had the address.
func (tb *table) join(address int) *peer {
	p := &peer{frame: frame, clock: 1, last: tb.now}
	config := Config[duel, pad]{
		Game: &p.game, Tick: playDuel, Players: tb.players, Local: address, Spectator: address >= tb.players,
		Transport: tb.network.Transport(address),
		OnConfirm: func(tick evenstep.Tick, inputs []pad) {
			if tick.Index != int64(len(p.confirmed)) {
				tb.t.Fatalf("tick %d was confirmed after %d others", tick.Index, len(p.confirmed))
			}
			p.confirmed = append(p.confirmed, slices.Clone(inputs))
		},
	}
	if tb.edit != nil {
		tb.edit(address, &config)
	}
	play := config.Tick
	config.Tick = func(g *duel, tick evenstep.Tick, inputs []pad) {
		play(g, tick, inputs)
		if again := tick.Index < int64(len(p.hashes)); again != p.Replaying() {
			tb.t.Fatalf("Replaying is %v in tick %d of %d", !again, tick.Index, len(p.hashes))
		} else if !again {
			p.hashes = append(p.hashes, 0)
		}
		if tick.Index >= p.Confirmed() {
			p.hashes[tick.Index] = must(snapshot.Hash(g))
		}
	}
	p.Match = must(New(config))
	if address == len(tb.peers) {
		tb.peers = append(tb.peers, nil)
	}
	tb.peers[address] = p
	return p
}

// run gives each peer its frames, with input that changes ten times a second on average.
func (tb *table) run(d time.Duration) {
	for end := tb.now + d; tb.now < end; {
		next := end
		for _, p := range tb.peers {
			if !p.paused && p.err == nil {
				next = min(next, max(p.last+p.frame, tb.now))
			}
		}
		tb.network.Advance(next - tb.now)
		tb.now = next
		for _, p := range tb.peers {
			if !p.paused && p.err == nil && tb.now >= p.last+p.frame {
				tb.advance(p)
			}
		}
	}
}

func (tb *table) advance(p *peer) {
	if tb.now >= p.changeAt {
		p.changeAt = max(p.changeAt, tb.now-2*frame) + time.Duration(30+tb.random.IntN(141))*ms
		p.input = pad{X: int8(1 + tb.random.IntN(9)), fire: tb.random.IntN(2) == 0, Aim: tb.random.Float32()}
	}
	before := p.Ticks()
	p.err = p.Advance(time.Duration(float64(tb.now-p.last)*p.clock), p.input)
	p.last = tb.now
	p.mostTicks = max(p.mostTicks, int(p.Ticks()-before))
	for _, event := range p.Events() {
		p.events = append(p.events, event.String())
	}
}

// agree checks that every peer has confirmed the same input, for at least so many ticks, and
// went through the states of a local run of that input.
func (tb *table) agree(ticks int) {
	tb.t.Helper()
	longest := slices.MaxFunc(tb.peers, func(a, b *peer) int { return len(a.confirmed) - len(b.confirmed) })
	local := duel{Seed: longest.game.Seed}
	var hashes []uint64
	for i, inputs := range longest.confirmed {
		playDuel(&local, fixedtick.NewRate(60).Tick(int64(i)), inputs)
		hashes = append(hashes, must(snapshot.Hash(&local)))
	}
	for address, p := range tb.peers {
		n := len(p.confirmed)
		if p.err != nil || n < ticks || int64(n) != p.Confirmed() {
			tb.t.Fatalf("peer %d confirmed %d ticks, want %d: %v, %q, %+v", address, n, ticks, p.err, p.events, p.Stats())
		}
		if !slices.EqualFunc(p.confirmed, longest.confirmed[:n], slices.Equal) || !slices.Equal(p.hashes[:n], hashes[:n]) {
			tb.t.Fatalf("peer %d differs from a local run", address)
		}
	}
}

// everyonePlays checks that each player's input reached the latest confirmed tick.
func (tb *table) everyonePlays() {
	tb.t.Helper()
	confirmed := tb.peers[0].confirmed
	if last := confirmed[len(confirmed)-1]; slices.Contains(last, pad{}) {
		tb.t.Fatalf("tick %d has the input %v", len(confirmed)-1, last)
	}
}

func rough(seed uint64) Conditions {
	return Conditions{Delay: 40 * ms, Jitter: 20 * ms, Loss: 0.2, Repeat: 0.1, Reorder: 0.1, Seed: seed}
}

// EVENSTEP_MATCHES sets how many matches are played.
func TestSeededMatchesEndAsALocalRunDoes(t *testing.T) {
	matches, err := strconv.Atoi(os.Getenv("EVENSTEP_MATCHES"))
	if err != nil {
		matches = 12
	}
	for seed := range uint64(matches) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 2))
			conditions := rough(seed)
			conditions.Delay = time.Duration(min(random.IntN(160), 125)) * ms
			conditions.Jitter = time.Duration(random.IntN(40)) * ms
			tb := newTable(t, 2+int(seed%3), conditions, nil)
			for _, p := range tb.peers {
				p.frame = time.Second / time.Duration([]int{30, 60, 60, 75, 144}[random.IntN(5)])
				p.clock = 0.99 + 0.02*random.Float64()
			}
			tb.run(6 * time.Second)
			victim := random.IntN(tb.players)
			switch seed % 4 {
			case 1:
				tb.join(victim)
			case 2:
				tb.peers[victim].paused = true
				tb.run(time.Duration(random.IntN(6000)) * ms)
				tb.peers[victim].paused = false
			case 3:
				tb.join(tb.players)
			}
			tb.run(9 * time.Second)
			tb.agree(400)
			tb.everyonePlays()
		})
	}
}

func TestAPeerSendsLittleAndHardlyWaits(t *testing.T) {
	const seconds, overhead = 60, 28 + 16 // UDP and IP, and a transport's authentication
	for _, c := range []struct{ players, fps int64 }{{2, 60}, {2, 144}, {4, 60}} {
		tb := newTable(t, int(c.players), Conditions{Delay: 50 * ms, Jitter: 5 * ms, Loss: 0.05}, nil)
		for _, p := range tb.peers {
			p.frame = time.Second / time.Duration(c.fps)
		}
		tb.run(seconds * time.Second)
		tb.agree(59 * 60)
		for address, p := range tb.peers {
			stats := p.Stats()
			rate := (stats.BytesSent + overhead*stats.PacketsSent) / seconds
			t.Logf("%+v, peer %d: %d bytes a second, %+v", c, address, rate, stats)
			hostOfMany := address == host && c.players > 2 // it sends each guest the input of three
			if rate >= 4000 && !hostOfMany || stats.WaitedFrames*100 >= stats.Frames || stats.Rollbacks == 0 {
				t.Fail()
			}
		}
	}
}
