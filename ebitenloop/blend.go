package ebitenloop

import (
	"errors"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/blend"
)

// Teleport keeps things from being blended in this tick, as [blend.Blender.Teleport] does.
// With no argument it applies to the whole game.
func (l *Loop) Teleport(things ...any) error {
	if l.blender == nil {
		return errors.New("ebitenloop: nothing to teleport; call Teleport from a game under RunEbiten, or from a Game that has a State")
	}
	return l.blender.Teleport(things...)
}

// blendState sets up the blending of a state, which may be nil.
func (l *Loop) blendState(state any) error {
	if state == nil {
		return nil
	}
	blender, err := blend.New(state)
	if err != nil {
		return err
	}
	l.blender = blender
	return blender.Teleport() // many games put things in place in their first tick
}

// blendTick follows each tick.
func (l *Loop) blendTick() error {
	if l.blender == nil {
		return nil
	}
	l.blender.Tick()
	return l.blender.Err()
}

// withBlendTick returns tick followed by blendTick.
func (l *Loop) withBlendTick(tick func(evenstep.Tick) error) func(evenstep.Tick) error {
	if l.blender == nil || tick == nil {
		return tick
	}
	return func(t evenstep.Tick) error {
		if err := tick(t); err != nil {
			return err
		}
		return l.blendTick()
	}
}

// drawBlended calls draw with the tagged fields between their last two ticks.
func (l *Loop) drawBlended(draw func()) {
	if overlay := l.config.Overlay; l.blender == nil || overlay != nil && overlay.NoBlend {
		draw()
		return
	}
	l.blender.Draw(l.frame.Alpha, draw)
}
