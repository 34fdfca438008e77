package main

import (
	"strings"
	"testing"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
)

// coast plays a voyage to its end, from a height above the first pad, with the engine off.
func coast(t *testing.T, gravity string, altitude float64, velocity motion.Vec) *voyage {
	t.Helper()
	c := config()
	c.Settings = gravity
	v := new(voyage)
	a := evenstep.Must(app.New(c, v))
	evenstep.Must(a, a.Step(input.Sample{}))
	ship := v.World.Get(v.ship)
	ship.Pos.Y = v.terrain.pads[0].y - legs - altitude
	ship.Vel = velocity
	for !v.over {
		evenstep.Must(a, a.Step(input.Sample{}))
	}
	return v
}

func TestTheGaugeAndTheResultAgreeNearTheSafeSpeed(t *testing.T) {
	landings := map[bool]int{}
	for speed := 40.0; speed < 46; speed += 0.1 {
		v := coast(t, "40", 3, motion.V(0, speed))
		landed := v.points > 0
		landings[landed]++
		shown := strings.TrimPrefix(v.speed.Text, "Speed ")
		if landed != (v.speed.Color == green()) || landed != (shown <= "45") || !landed && !strings.Contains(v.reason, shown) {
			t.Errorf("from %.1f: the gauge says %q in %v, with %d points and %q", speed, v.speed.Text, v.speed.Color, v.points, v.reason)
		}
	}
	if len(landings) != 2 {
		t.Errorf("the landings were all alike: %v", landings)
	}
}

func TestAShipThatFliesAwayIsToldSo(t *testing.T) {
	if v := coast(t, "0", 300, motion.V(0, -200)); v.reason != "You flew too far away" {
		t.Errorf("the reason is %q", v.reason)
	}
}

func TestAShipOffTheScreenHasAMarkerOnIt(t *testing.T) {
	screen := motion.Rect{Max: motion.V(width, height)}
	for ship, want := range map[motion.Vec]string{
		{X: 300, Y: 200}: "", {X: 300, Y: -120}: "▲ 120", {X: -50, Y: -9}: "▲ 9", {X: -20, Y: 200}: "◄ 20", {X: 670, Y: 200}: "30 ►",
	} {
		if text, at := marker(ship); text != want || !screen.Contains(at) {
			t.Errorf("a ship at %v has the marker %q at %v; want %q on the screen", ship, text, at, want)
		}
	}
}
