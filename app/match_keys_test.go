//go:build !nographics

package app

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/netplay"
	"github.com/evenstep/evenstep/save"
)

type preferences struct {
	Keys   input.Bindings
	Volume float64
}

// keyed is a screen that applies the saved preferences. It shares the volume with other screens.
type keyed struct {
	Scene
	volume  *float64
	how     Network `evenstep:"-"`
	entered int
	runs    [2]int
}

func (k *keyed) Enter() error {
	k.entered++
	var saved preferences
	err := k.App.ReadSave(&saved)
	*k.volume = saved.Volume
	for action, controls := range saved.Keys {
		err = errors.Join(err, k.App.Input.Bind(action, controls...))
	}
	k.App.FadeGroup("", *k.volume, 0)
	k.UI.Add(&ui.Rebind{Action: "run", Input: k.App.Input, OnChange: k.store})
	return err
}

func (k *keyed) store() { k.App.WriteSave(preferences{k.App.Input.Bindings(), *k.volume}) }

func (k *keyed) Tick(evenstep.Tick) error {
	for i := range k.runs {
		if k.Player(i).Pressed("run") {
			k.runs[i]++
		}
	}
	switch {
	case k.Input.Pressed("menu"):
		k.App.Connect(k.how)
	case k.Input.Pressed("charge"):
		k.App.Replace(&keyed{volume: k.volume})
	case k.Input.Pressed("quit"):
		k.App.Quit()
	}
	return nil
}

func (k *keyed) Exit() { k.store() }

// newKeyedBout has a host who runs with H, and a guest who has saved a key unless that is 0.
func newKeyedBout(t *testing.T, fromMenu bool, guestsKey input.Control) (*bout, [2]save.Slot) {
	b := &bout{t: t, network: evenstep.Must(netplay.NewNetwork(slowNetwork()))}
	var slots [2]save.Slot
	for player, key := range []input.Control{input.KeyH, guestsKey} {
		slots[player] = save.Slot{Game: "keyed", Dir: t.TempDir()}
		if key != 0 {
			if err := save.Write(slots[player], preferences{input.Bindings{"run": {key}}, float64(player+1) / 4}); err != nil {
				t.Fatal(err)
			}
		}
		first := &keyed{volume: new(float64), how: b.seat(player)}
		config := sparringConfig(t)
		config.Save = slots[player]
		config.States["keyed"] = func() State { return &keyed{volume: first.volume} }
		if fromMenu {
			first.how.State = "keyed"
		} else {
			config.Network = first.how
		}
		b.apps[player] = evenstep.Must(newWindowApp(config, first))
		if fromMenu {
			b.hold(player, input.KeyE, 3)
		}
	}
	b.play(time.Second)
	return b, slots
}

func (b *bout) tap(player int, key input.Control) {
	b.hold(player, key, 3)
	b.play(time.Second / 2)
}

func (b *bout) wantPlaying() {
	b.t.Helper()
	b.wantRunning()
	if status := b.apps[1].Match(); !status.Playing {
		b.t.Fatal("the guest is not in the match: ", status.Err)
	}
}

func TestAGuestPlaysWithItsOwnKeys(t *testing.T) {
	for name, c := range map[string]struct {
		fromMenu    bool
		saved, want input.Control
	}{
		"by the flag":          {false, input.KeyG, input.KeyG},
		"by the flag, no save": {false, 0, input.KeyD},
		"from a menu":          {true, input.KeyG, input.KeyG},
		"from a menu, no save": {true, 0, input.KeyD},
	} {
		t.Run(name, func(t *testing.T) {
			b, _ := newKeyedBout(t, c.fromMenu, c.saved)
			for range 2 { // in the first state, and in one that a tick enters
				b.tap(0, input.KeyH)
				b.tap(1, c.want)
				b.tap(1, c.want)
				b.tap(1, input.KeyH)
				b.wantPlaying()
				for player, a := range b.apps {
					if top := a.Top().(*keyed); top.runs != [2]int{1, 2} || top.entered != 1 {
						t.Errorf("player %d saw the runs %v in a state entered %d times; want [1 2] and once", player, top.runs, top.entered)
					}
				}
				b.tap(0, input.KeyC)
			}
		})
	}
}

func TestAMatchLeavesAGuestsSettingsItsOwn(t *testing.T) {
	for _, fromMenu := range []bool{false, true} {
		b, slots := newKeyedBout(t, fromMenu, input.KeyG)
		b.tap(0, input.KeyEnter) // the host rebinds, which saves on every peer
		b.tap(0, input.KeyJ)
		b.play(time.Second)
		b.wantPlaying()
		b.tap(0, input.KeyQ)
		if volume := b.apps[1].volumes()[""]; fromMenu && volume != 0.5 {
			t.Errorf("the guest's menu has the volume %v; want 0.5", volume)
		}
		for player, key := range []input.Control{input.KeyJ, input.KeyG} {
			err := b.apps[player].Close() // the menu saves as it exits
			got := evenstep.Must(save.Load[preferences](slots[player]))
			if err != nil || !slices.Equal(got.Keys["run"], []input.Control{key}) || got.Volume != float64(player+1)/4 {
				t.Errorf("from a menu: %v; player %d has saved %v and the volume %v, with %v", fromMenu, player, got.Keys["run"], got.Volume, err)
			}
		}
	}
}
