package netplay

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
)

// tapped shows each packet that is sent.
type tapped struct {
	Transport
	tap func(to int, packet []byte)
}

func (t tapped) Send(to int, packet []byte) error {
	t.tap(to, packet)
	return t.Transport.Send(to, packet)
}

// tappedTable is a match of two, with all that has been sent to each.
func tappedTable(t testing.TB) (tb *table, sent *[2][][]byte) {
	sent = new([2][][]byte)
	return newTable(t, 2, Conditions{Delay: 30 * ms}, func(_ int, c *Config[duel, pad]) {
		c.Transport = tapped{c.Transport, func(to int, packet []byte) { sent[to] = append(sent[to], bytes.Clone(packet)) }}
	}), sent
}

func TestBadPacketsChangeNothing(t *testing.T) {
	clean, foreign := tappedTable(t)
	clean.run(3 * time.Second)
	tb, sent := tappedTable(t)
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(packets [][]byte) []byte { return bytes.Clone(packets[random.IntN(len(packets))]) }
	tb.run(500 * ms)
	for range 25 {
		for to := range 2 {
			damaged, cut := pick(sent[to]), pick(sent[to])
			damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
			old := pick(sent[to][:len(sent[to])-4])
			long := append(pick(sent[to]), make([]byte, 70_000)...)
			for _, packet := range [][]byte{nil, damaged, cut[:random.IntN(len(cut))], old, long, pick(foreign[to]), foreign[to][0], pick(sent[1-to])} {
				for _, from := range []int{1 - to, to, -1} {
					tb.network.inboxes[to].push(0, from, packet)
				}
			}
		}
		tb.run(100 * ms)
	}
	tb.agree(140)
	for address, p := range tb.peers {
		want := clean.peers[address]
		if !reflect.DeepEqual(p.confirmed, want.confirmed) || !slices.Equal(p.events, want.events) || p.Stats().RoundTrip != want.Stats().RoundTrip {
			t.Errorf("peer %d has %q and %+v, want %q and %+v", address, p.events, p.Stats(), want.events, want.Stats())
		}
	}
}

func TestHellosFromManyAddressesTakeBoundedRoom(t *testing.T) {
	tb := newTable(t, 2, Conditions{}, nil)
	tb.run(time.Second)
	s := tb.peers[0].session
	for from := 2; from < 200; from++ {
		s.receiveHello(from, greeting{Identity: s.identity, Player: nobody})
	}
	if len(s.links) != 1+MaxSpectators {
		t.Errorf("the host has %d links", len(s.links))
	}
	tb.run(4 * time.Second)
	if len(s.links) != 1 {
		t.Errorf("the host kept %d links", len(s.links))
	}
}

// FuzzPacket gives a peer any body under a valid checksum, before play or during it.
func FuzzPacket(f *testing.F) {
	tb, sent := tappedTable(f)
	tb.run(700 * ms)
	for to, packets := range sent {
		for i, packet := range packets {
			f.Add(packet[:len(packet)-checksumSize], to == host, uint8(i*2))
		}
	}
	f.Add([]byte{kindRequest, traceDocument, 0, 1, 0}, false, uint8(50))
	f.Add(append([]byte{kindDesync}, `{"Tick":3,"Field":"x"}`...), false, uint8(50))
	f.Fuzz(func(t *testing.T, packet []byte, toHost bool, frames uint8) {
		tb, _ := tappedTable(t)
		tb.run(time.Duration(frames%64) * frame)
		from, to := 0, 1
		if toHost {
			from, to = 1, 0
		}
		key := directed(tb.peers[1].session.links[0].key, !toHost)
		if len(packet) > 0 && packet[0] <= kindAnswer {
			key = greetingKey
		}
		tb.network.inboxes[to].push(0, from, seal(bytes.Clone(packet), key))
		tb.run(400 * ms)
		for _, p := range tb.peers {
			if stats := p.Stats(); stats.Predicted > len(p.sim.played) || p.mostTicks > 34 || len(p.log.final[from].starts) > MaxPacket {
				t.Errorf("%d ticks in a frame, and %+v", p.mostTicks, stats)
			}
		}
	})
}

func TestTheLargestInputsFitInPackets(t *testing.T) {
	type input [maxInputSize]byte
	network := must(NewNetwork(Conditions{Delay: 10 * ms, Loss: 0.05}))
	var matches []*Match[int, input]
	for player := range MaxPlayers {
		matches = append(matches, must(New(Config[int, input]{
			Game: new(int), Players: MaxPlayers, Local: player,
			Tick: func(sum *int, _ evenstep.Tick, inputs []input) {
				for i := range inputs {
					*sum = (*sum*31 + int(inputs[i][i]) + int(inputs[i][maxInputSize-1])) % 1_000_003
				}
			},
			Transport: tapped{network.Transport(player), func(_ int, packet []byte) {
				if len(packet) > MaxPacket {
					t.Fatalf("a packet has %d bytes", len(packet))
				}
			}},
		})))
	}
	random := rand.NewChaCha8([32]byte{})
	var local input
	for i := range 120 {
		if i%6 == 0 {
			must(random.Read(local[:]))
		}
		network.Advance(frame)
		for _, m := range matches {
			if err := m.Advance(frame, local); err != nil {
				t.Fatal(err)
			}
		}
	}
	if got := matches[3].Confirmed(); got < 80 {
		t.Errorf("%d ticks were confirmed", got)
	}
}

func TestInputHasTheSameBytesOnEveryCPU(t *testing.T) {
	type input struct {
		on bool
		N  int
		_  int16
		A  [2]struct{ x int16 }
		F  float64
	}
	c := must(newCodec[input]())
	in := input{on: true, N: -2, A: [2]struct{ x int16 }{{1}, {-1}}, F: math.Inf(1)}
	encoded := make([]byte, c.size)
	c.encode(encoded, &in)
	var out input
	c.decode(&out, encoded)
	if want := "\x01\xfe\xff\xff\xff\xff\xff\xff\xff\x01\x00\xff\xff\x00\x00\x00\x00\x00\x00\xf0\x7f"; string(encoded) != want || out != in {
		t.Errorf("%v became %q and then %v", in, encoded, out)
	}
}

func TestABadConfigNamesItsCause(t *testing.T) {
	type named struct{ Keys [2]struct{ Name string } }
	_, text := newCodec[named]()
	_, large := newCodec[[1 << 20]int]()
	_, fields := New(Config[duel, pad]{Players: 5, Local: 7, Timeout: ms, Conditions: Conditions{Repeat: 2}})
	_, network := NewNetwork(Conditions{Loss: 20})
	for want, err := range map[string]error{
		"Keys[*].Name is a string": text, "more than 1000 bytes": large, "Loss is 20": network,
		"Game is nil": fields, "Players is 5; want 2 to 4": fields, "Local is 7": fields, "Timeout is 1ms": fields, "Repeat is 2": fields,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzBlock reads any bytes as a block, and checks that what it took in survives being sent on.
func FuzzBlock(f *testing.F) {
	f.Add([]byte{3, 2, 1, 7, 8, 0, 200, 1, 1, 0, 9, 1, 4, 5, 0, 0})
	f.Fuzz(func(t *testing.T, data []byte) {
		const size = 8
		first, second, scratch := newInputLog(1, nobody, size, 0), newInputLog(1, nobody, size, 0), make([]byte, size)
		r := reader{rest: data}
		runs := r.runs(scratch)
		if r.failed {
			return
		}
		block{runs: runs}.addTo(first, 0, 3*maxBlockTicks, scratch)
		for start := int64(0); start < first.length(0); {
			runs, end := appendBlock(nil, first, 0, start, first.length(0), 20, 20)
			block{start: start, runs: runs}.addTo(second, 0, end, scratch)
			start = end
		}
		if !reflect.DeepEqual(first.final, second.final) {
			t.Errorf("%v became %v", first.final, second.final)
		}
	})
}
