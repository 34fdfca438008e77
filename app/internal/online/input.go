package online

import (
	"math"
	"slices"
	"time"

	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// Input is what a player sends for one tick. What lasts only a tick is sent as a running total, so
// a guess that repeats the last input invents no turn of the wheel and no key.
type Input struct {
	input.PlayerInput
	Pointer [2]int16 // in whole pixels
	Target  input.Target
	Wheel   [2]int16 // in wheelSteps; it wraps round
	Presses uint8    // of any control; it wraps round
	Pressed uint16   // the latest control
}

const (
	wheelSteps = 32 // in one notch
	down       = math.MaxUint8
	// maxOwed bounds the presses that wait for ticks of their own.
	maxOwed = 2
)

// sampler turns this machine's input into its player's.
type sampler struct {
	tick int64 // the next to read
	last Input
	down [len(input.PlayerInput{}.Values)]bool
	owed [len(input.PlayerInput{}.Values)]int // presses that have not been sent
}

// next gives each press a tick that is down, after one that is up, however short the press was.
func (s *sampler) next(sample input.Sample, own input.Player, actions []input.Action) Input {
	in := &s.last
	in.Presence = input.Here
	for i, action := range actions {
		s.owed[i] = min(s.owed[i]+own.Presses(action), maxOwed)
		in.Values[i] = uint8(math.Round(own.Value(action) * down))
		switch {
		case s.owed[i] == 0:
			s.down[i] = own.Held(action)
		case s.down[i]:
			in.Values[i] = 0
			s.down[i] = false
		default:
			if in.Values[i] <= down/2 {
				in.Values[i] = down
			}
			s.down[i] = true
			s.owed[i]--
		}
	}
	in.Target = sample.Target
	in.Pointer = [2]int16{toInt16(sample.Pointer.X), toInt16(sample.Pointer.Y)}
	in.Wheel[0] += toInt16(sample.Wheel.X * wheelSteps)
	in.Wheel[1] += toInt16(sample.Wheel.Y * wheelSteps)
	if sample.LastPressed != 0 {
		in.Presses++
		in.Pressed = uint16(sample.LastPressed)
	}
	return *in
}

func toInt16(x float64) int16 { return int16(min(max(math.Round(x), math.MinInt16), math.MaxInt16)) }

// mixer makes of all players' input the sample that they would give at one machine.
type mixer struct {
	names *input.Input `evenstep:"-"` // has the actions, and no controls
	click int          // the index of ui.Click among them

	mixed   input.State
	players [input.MaxPlayers]input.PlayerInput // as they were last mixed
	last    [input.MaxPlayers]Input
	joined  [input.MaxPlayers]bool
	pointer int // the player who has it
	presser int // the player whose control was the latest LastPressed
}

// bind takes actions in the order of their names.
func (m *mixer) bind(actions []input.Action) (err error) {
	bindings := input.Bindings{}
	for _, action := range actions {
		bindings[action] = nil
	}
	m.click = slices.Index(actions, ui.Click)
	m.names, err = input.New(bindings)
	return err
}

func (m *mixer) mix(inputs []Input, delta time.Duration) input.Sample {
	var players [input.MaxPlayers]input.PlayerInput
	for p, in := range inputs {
		players[p] = in.PlayerInput
		m.joined[p] = m.joined[p] || in.Presence == input.Here
		if m.joined[p] && in.Presence != input.Here {
			players[p].Presence = input.Away
		}
	}
	var sample input.Sample
	if players != m.players { // mixing costs a tenth of a small game's tick
		m.players = players
		m.names.Mix(&m.mixed, players, delta)
		sample = m.mixed.Sample()
	}
	for p, in := range inputs {
		last := &m.last[p]
		if in.Presence != input.Here || last.Presence != input.Here {
			continue
		}
		// There is one pointer. It goes to whoever moves or clicks, but not in the middle of another's click.
		if (in.Pointer != last.Pointer || m.clicks(&in)) && !m.clicks(&m.last[m.pointer]) {
			m.pointer = p
		}
		if p == m.pointer {
			sample.Motion = toVec(in.Pointer).Sub(toVec(last.Pointer))
		}
		turn := [2]int16{in.Wheel[0] - last.Wheel[0], in.Wheel[1] - last.Wheel[1]}
		sample.Wheel = sample.Wheel.Add(toVec(turn).Scale(1.0 / wheelSteps))
		if in.Presses != last.Presses {
			sample.LastPressed = input.Control(in.Pressed)
			m.presser = p
		}
	}
	copy(m.last[:], inputs)
	sample.Pointer = toVec(m.last[m.pointer].Pointer)
	sample.Target = m.last[m.pointer].Target
	return sample
}

func (m *mixer) clicks(in *Input) bool { return in.Values[m.click] > 0 }

func toVec(v [2]int16) motion.Vec { return motion.V(float64(v[0]), float64(v[1])) }
