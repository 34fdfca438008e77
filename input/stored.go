package input

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/internal/stored"
	"github.com/evenstep/evenstep/motion"
)

// storedState is the stored form of a State. Package stored has the rules that it keeps.
type storedState struct {
	stored.Header
	Before, Now            time.Duration  `json:",omitzero"` // the step's two ends
	Pointer, Motion, Wheel stored.Vec     `json:",omitzero"`
	Changes                []storedChange `json:",omitempty"`
	Carried                int            `json:",omitzero"`
	LastPressed            int            `json:",omitzero"` // a Control's number, as in a recording
	Second                 SecondFinger   `json:",omitzero"`
	Target                 Target         `json:",omitzero"`
	Actions                []storedAction `json:",omitempty"`
}

type storedChange struct {
	Action stored.Text
	Value  stored.Float
}

type storedAction struct {
	Name                  stored.Text
	Value                 stored.Float
	Presses, Releases     int           `json:",omitzero"`
	PressedAt, ReleasedAt time.Duration `json:",omitzero"`
	Held, Buffered        bool          `json:",omitzero"`
}

func (s stepState) MarshalJSON() ([]byte, error) {
	form := storedState{
		Before: s.before, Now: s.now, Carried: s.sample.Carried, LastPressed: int(s.sample.LastPressed), Second: s.sample.Second,
		Pointer: stored.Vec(s.sample.Pointer), Motion: stored.Vec(s.sample.Motion), Wheel: stored.Vec(s.sample.Wheel), Target: s.sample.Target,
	}
	for _, c := range s.changes.all() {
		form.Changes = append(form.Changes, storedChange{Action: stored.Text(c.Action), Value: stored.Float(c.Value)})
	}
	for i := range s.actions.count {
		a := s.actions.read(i)
		form.Actions = append(form.Actions, storedAction{
			Name: stored.Text(a.name), Value: stored.Float(a.value), Presses: a.presses, Releases: a.releases,
			PressedAt: a.pressedAt, ReleasedAt: a.releasedAt, Held: a.held, Buffered: a.buffered,
		})
	}
	return stored.Marshal("input.State", &form)
}

func (s *stepState) UnmarshalJSON(data []byte) error {
	return stored.Unmarshal("input.State", data, s.load)
}

func (s stepState) GobEncode() ([]byte, error)   { return s.MarshalJSON() }
func (s *stepState) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }

func (s *stepState) load(form *storedState) error {
	if err := cmp.Or(
		check.Duration("Before", form.Before, 0, form.Now),
		check.Range("Carried", float64(form.Carried), 0, float64(len(form.Changes))),
	); err != nil {
		return err
	}
	last := Control(form.LastPressed)
	if form.LastPressed != 0 && (int(last) != form.LastPressed || !last.valid()) {
		return fmt.Errorf("LastPressed is %d, which is no control", form.LastPressed)
	}
	loaded := stepState{before: form.Before, now: form.Now, sample: Sample{
		Pointer: motion.Vec(form.Pointer), Motion: motion.Vec(form.Motion), Wheel: motion.Vec(form.Wheel),
		Carried: form.Carried, LastPressed: last, Second: form.Second, Target: form.Target,
	}}
	for _, c := range form.Changes {
		if err := check.Range("the Value of a change", float64(c.Value), 0, 1); err != nil {
			return err
		}
		loaded.changes.add(Change{Action: Action(c.Action), Value: float64(c.Value)})
	}
	for _, a := range form.Actions {
		if err := cmp.Or(
			check.Range("Value", float64(a.Value), 0, 1),
			check.Range("Presses", float64(a.Presses), 0, math.MaxInt32),
			check.Range("Releases", float64(a.Releases), 0, math.MaxInt32),
		); err != nil {
			return fmt.Errorf("action %q: %w", a.Name, err)
		}
		*loaded.actions.write(loaded.actions.add(Action(a.Name))) = actionState{
			name: Action(a.Name), value: float64(a.Value), presses: a.Presses, releases: a.Releases,
			pressedAt: a.PressedAt, releasedAt: a.ReleasedAt, held: a.Held, buffered: a.Buffered,
		}
	}
	*s = loaded
	return nil
}
