package input_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/input"
)

func twoPlayers(t *testing.T, events ...input.Event) *input.Input {
	in := evenstep.Must(input.New(input.Bindings{input.Join: {input.PadStart}, "fire": {input.PadSouth, input.Touch}}))
	if err := in.SetPlayers(2); err != nil {
		t.Fatal(err)
	}
	return evenstep.Must(in, in.Push(events...))
}

func TestWhoIsInFollowsTheDevices(t *testing.T) {
	start := func(pad int) input.Event { return input.Press(0, input.PadStart.OnPad(pad)) }
	for name, c := range map[string]struct {
		events []input.Event
		want   input.Roster
	}{
		"the first pad is player 0's": {[]input.Event{start(1)}, input.Roster{input.Here}},
		"a pad joins a finger":        {[]input.Event{input.Press(0, input.Touch), start(0)}, input.Roster{input.Here, input.Here}},
		"a full game takes no more":   {[]input.Event{start(0), start(1), start(2)}, input.Roster{input.Here, input.Here}},
		"player 0 is away":            {[]input.Event{start(0), input.Unplug(0, 0)}, input.Roster{input.Away}},
		"player 0 takes another pad":  {[]input.Event{start(0), input.Unplug(0, 0), start(1)}, input.Roster{input.Here}},
		"a pad replaces a lost one":   {[]input.Event{start(0), start(1), input.Unplug(0, 1), start(2)}, input.Roster{input.Here, input.Here}},
	} {
		var roster input.Roster
		roster.Apply(twoPlayers(t, c.events...).Tick(evenstep.Tick{}).Sample())
		if roster != c.want {
			t.Errorf("%s: the roster is %v; want %v", name, roster, c.want)
		}
	}
}

func TestATickOfTwoPlayersDoesNotAllocate(t *testing.T) {
	in := twoPlayers(t, input.Press(0, input.PadStart), input.Press(0, input.PadStart.OnPad(1)))
	fire := input.PadSouth.OnPad(1)
	allocations := testing.AllocsPerRun(100, func() {
		evenstep.Must(in, in.Push(input.Press(0, fire), input.Release(0, fire)))
		s := in.Tick(evenstep.Tick{})
		if !s.Player(1).Take("fire", 0) || s.Player(0).Pressed("fire") {
			t.Fatal("the tap did not go to player 1 alone")
		}
		in.Frame(evenstep.Frame{})
	})
	if allocations > 0 {
		t.Errorf("a tick makes %v allocations", allocations)
	}
}

func TestTooManyActionsForSeveralPlayersAreRefused(t *testing.T) {
	in := twoPlayers(t)
	var err error
	for n := range 63 {
		err = in.Bind(input.Action(strings.Repeat("a", n+1)), input.KeyA)
	}
	if err == nil || !strings.Contains(err.Error(), "65") {
		t.Errorf("the 65th action gave %v", err)
	}
}

func TestAShiftJoinsUnlessPlayerZeroNeedsItsHalf(t *testing.T) {
	left, right := input.KeyShiftLeft, input.KeyShiftRight
	for _, c := range []struct {
		pressed []input.Control
		want    int
	}{
		{[]input.Control{left}, 2},
		{[]input.Control{right}, 2},
		{[]input.Control{input.KeyEnter, right}, 2},
		{[]input.Control{input.KeyEnter, input.PadStart}, 2},
		{[]input.Control{input.KeyEnter, left, right}, 2},
		{[]input.Control{input.KeyA, left}, 1},
		{[]input.Control{input.PadSouth, left, right}, 3},
	} {
		in := evenstep.Must(input.New(input.Bindings{input.Join: {left, right, input.PadStart}}))
		evenstep.Must(in, in.SetPlayers(3))
		for _, control := range c.pressed {
			evenstep.Must(in, in.Push(input.Press(0, control)))
		}
		var roster input.Roster
		roster.Apply(in.Tick(evenstep.Tick{}).Sample())
		if got := slices.Index(roster[:], input.Absent); got != c.want {
			t.Errorf("after %v, %d players are in; want %d", c.pressed, got, c.want)
		}
	}
}
