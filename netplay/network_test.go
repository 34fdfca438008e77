package netplay

import (
	"testing"
	"time"
)

func TestTheNetworkDoesWhatItsConditionsSay(t *testing.T) {
	const packets = 4000
	network := must(NewNetwork(Conditions{Delay: 30 * ms, Jitter: 10 * ms, Loss: 0.2, Repeat: 0.1, Reorder: 0.1}))
	sender, receiver := network.Transport(0), network.Transport(1)
	seen := map[int]bool{}
	arrived, late := 0, 0
	for now := range packets + 100 {
		if now < packets {
			must(0, sender.Send(1, []byte{byte(now), byte(now >> 8)}))
		}
		for _, packet, ok := receiver.Receive(); ok; _, packet, ok = receiver.Receive() {
			sent := int(packet[0]) | int(packet[1])<<8
			seen[sent] = true
			arrived++
			if age := now - sent; age >= 80 && age <= 90 {
				late++
			} else if age < 30 || age > 40 {
				t.Fatalf("a packet took %d ms", age)
			}
		}
		network.Advance(ms)
	}
	if repeats := arrived - len(seen); len(seen) < 3100 || len(seen) > 3300 || repeats < 260 || repeats > 380 || late < 290 || late > 410 {
		t.Errorf("%d packets arrived, with %d repeats and %d late", len(seen), repeats, late)
	}
}

func TestDegradingOnePeerDelaysBothWays(t *testing.T) {
	tb := newTable(t, 2, Conditions{}, func(address int, c *Config[duel, pad]) {
		if address == 1 {
			c.Conditions = Conditions{Delay: 60 * ms, Loss: 0.1}
		}
	})
	tb.run(3 * time.Second)
	tb.agree(100)
	if got := tb.peers[0].Stats().RoundTrip; got < 120*ms || got > 120*ms+4*time.Second/60 {
		t.Errorf("the round trip is %v", got)
	}
}
