package main

import (
	"image/color"
	"math"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/tiled"
	"github.com/evenstep/evenstep/world"
)

const (
	controlsHint = "${left} and ${right} to run · ${jump} to jump · ${pause} to pause"
	rewindHint   = "Hold ${app.rewind} to turn back time"
)

// level is the rules of the game. It depends on its map and its input alone, so a recording
// of it can run beside it as a ghost.
type level struct {
	app.Scene
	tiles      *tiled.Map
	spawned    tiled.Spawned
	slimes     []world.ID
	fox        fox
	checkpoint motion.Vec
	respawnIn  time.Duration // above 0 while the fox is down
	signs      world.Data[string]
	hint       string        // in which ${jump} stands for that action's control
	hintLeft   time.Duration // of running; a player who stops can read for ever
	result     run
	finished   bool
	ghost      *app.App `evenstep:"-"` // only drawn
}

func (l *level) Enter() (err error) {
	l.spawned, err = l.tiles.Spawn(&l.World, giveBody)
	if err != nil {
		return err
	}
	for id, object := range l.spawned.Objects() {
		l.signs.Set(&l.World, id, object.Properties.String("text", ""))
		if object.Class == "slime" {
			l.slimes = append(l.slimes, id)
		}
	}
	hero := l.spawned.Find("hero")
	l.checkpoint = l.World.Get(hero).Pos
	l.World.Camera = world.Camera{Target: hero, HalfLife: 120 * ms, Offset: motion.V(24, 4), DeadZone: motion.V(12, 24), Bounds: l.tiles.Bounds(), Snap: true}
	l.DrawsLayers = true
	l.say(controlsHint)
	return l.fox.spawn(&l.World, hero)
}

// giveBody says how each class of the map's objects collides. Lifts are marked in the map.
func giveBody(object *tiled.Object, e *world.Entity) {
	switch object.Class {
	case "hero":
		e.Body, e.GravityScale = world.Body{Kind: world.Dynamic, Shape: world.Box(8, 14)}, 1
		e.Look = world.Look{}
	case "slime", "bat", "coin", "goal":
		e.Body = world.Body{Trigger: true, Shape: world.Circle(6)}
	case "checkpoint", "sign":
		e.Body = world.Body{Trigger: true, Shape: world.Box(40, 96)}
	case "spikes", "spring": // these fill only the bottom of their tile
		e.Body = world.Body{Trigger: true, Shape: world.Box(12, 6)}
		e.Pos.Y += 5
		e.Look.Pivot.Y = 5.0 / 16
	}
}

func (l *level) Tick(t evenstep.Tick) error {
	if l.finished {
		return nil
	}
	l.result.Time = t.Elapsed
	if l.respawnIn > 0 {
		l.waitToRespawn(t.Delta)
		return nil
	}
	if l.Input.Axis("left", "right") != 0 {
		l.hintLeft -= t.Delta
	}
	for _, event := range l.World.Events() {
		if touches := event.Kind == world.Enter || event.Kind == world.Stay; touches && event.B == l.fox.body && l.respawnIn == 0 {
			l.meet(event.A)
		}
	}
	if l.World.Get(l.fox.body).Pos.Y > l.tiles.Bounds().Max.Y-20 {
		l.hurt()
	}
	if l.respawnIn == 0 && !l.finished {
		l.fox.move(&l.Scene, t)
	}
	for _, id := range l.slimes {
		if e := l.World.Get(id); e != nil {
			e.Look.FlipX = math.Abs(e.Path.Facing()) < math.Pi/2
		}
	}
	return nil
}

func (l *level) meet(id world.ID) {
	thing, _ := l.World.Copy(id)
	body := l.World.Get(l.fox.body)
	switch thing.Name {
	case "coin":
		l.result.Coins++
		l.celebrate(thing.Pos, gold(), "assets/coin.wav")
		l.World.Remove(id)
	case "slime", "bat":
		if body.Vel.Y <= 0 || body.Pos.Y > thing.Pos.Y-3 {
			l.hurt()
			return
		}
		l.fox.launch(&l.World, 0.8)
		l.HitStop(4)
		l.celebrate(thing.Pos, color.RGBA{240, 72, 106, 255}, "assets/stomp.wav")
		l.World.Remove(id)
	case "spikes":
		l.hurt()
	case "spring":
		if body.Vel.Y >= 0 {
			l.fox.launch(&l.World, 1.5)
			l.celebrate(thing.Pos, white(), "assets/spring.wav")
		}
	case "sign":
		if l.hint != rewindHint || l.hintLeft <= 0 { // the fox comes back beside a sign
			l.say(*l.signs.Get(&l.World, id))
		}
	case "checkpoint":
		l.checkpoint = thing.Pos
		thing.Body.Trigger = false
		thing.Look.Cel++           // the next tile is the raised flag
		_ = l.World.Set(id, thing) // it is as valid as it was
		l.celebrate(thing.Pos, color.RGBA{63, 197, 216, 255}, "assets/flag.wav")
	case "goal":
		l.finished = true
		body.Vel.X = 0
		l.celebrate(thing.Pos, gold(), "assets/win.wav")
		l.World.Remove(id)
	}
}

func (l *level) say(hint string) {
	l.hint = hint
	l.hintLeft = 3 * time.Second
}

func (l *level) hurt() {
	l.say(rewindHint)
	body := l.World.Get(l.fox.body)
	body.Vel, body.GravityScale = motion.Vec{}, 0
	l.World.Get(l.fox.sprite).Look.Color = color.RGBA{255, 80, 80, 255}
	l.respawnIn = 600 * ms
	l.HitStop(10)
	l.World.ShakeCamera(4, 300*ms)
	l.celebrate(body.Pos, color.RGBA{245, 138, 60, 255}, "assets/hurt.wav")
}

func (l *level) waitToRespawn(delta time.Duration) {
	l.respawnIn = max(l.respawnIn-delta, 0)
	look := &l.World.Get(l.fox.sprite).Look
	look.Hidden = l.respawnIn > 0
	if l.respawnIn == 0 {
		look.Color = color.RGBA{}
		l.World.Get(l.fox.body).GravityScale = 1
		l.World.Teleport(l.fox.body, l.checkpoint)
	}
}

// celebrate plays a sound, and throws a ring of sparks.
func (l *level) celebrate(at motion.Vec, ink color.RGBA, sound string) {
	l.Play(sound, app.Sound{Group: "sounds"})
	for i := range 10 {
		vel := motion.Heading(float64(i) * math.Pi / 5).Scale(float64(70 + 40*(i%2)))
		spark := world.Particle{Pos: at, Vel: vel, Drag: 5, Lifetime: 450 * ms, Fade: true, Look: world.Look{Shape: world.Box(2, 2), Color: ink}}
		_ = l.World.Emit(spark) // its fields are all in range
	}
}

// Draw puts the ghost over the map, whose layers are below 0, and under the fox.
func (l *level) Draw(c *app.Canvas) {
	c.DrawLayers(math.MinInt, -1)
	c.DrawGhost(l.ghost, 0.45, func(s world.Sprite) bool { return s.Name == "fox" })
	c.DrawLayers(0, math.MaxInt)
}
