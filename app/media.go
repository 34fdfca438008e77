//go:build !nographics

package app

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/assets"
	"github.com/evenstep/evenstep/app/internal/audio"
	"github.com/evenstep/evenstep/app/internal/sim"
	"github.com/evenstep/evenstep/app/internal/watch"
)

// media is the watchers that need graphics or sound. A build with the tag nographics has
// another media, which does nothing.
type media struct {
	assets *assets.Store
	audio  audio.Player
	canvas Canvas

	transition shownTransition

	windowed bool
}

func newMedia(config Config) *media {
	store := assets.New(assets.Config{Files: config.Assets, Warn: config.Warn, SheetOf: func(path string) assets.Sheet {
		gap := config.SheetGaps[path]
		return assets.Sheet{Frame: config.Sheets[path], Margin: gap.Margin, Spacing: gap.Spacing}
	}})
	return &media{assets: store, audio: audio.Player{Clips: store, Warn: config.Warn, TickRate: config.Clock.TickRate, Source: evenstep.SystemSource()}}
}

func (m *media) load(path string)       { m.assets.Load(path) }
func (m *media) pollAssets()            { m.assets.Poll() }
func (m *media) waitForAssets() error   { return m.assets.Wait() }
func (m *media) play(effect sim.Effect) { m.audio.Apply(effect) }
func (m *media) endTick()               { m.audio.Update() }
func (m *media) close()                 { m.audio.Close() }

func (m *media) isFullscreen() bool { return m.windowed && ebiten.IsFullscreen() }

// follow is called when a rewind or a seek has put the game at another time.
func (m *media) follow(restored *sim.Effects) {
	m.audio.Restore(restored)
	m.transition.end()
}

func (a *App) keepStep() {
	a.media.audio.KeepStep(a.loop.Clock(), &a.effects.Song, a.tick.Direction == watch.Forwards, !a.config.VariableStep)
}
