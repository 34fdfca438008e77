package main

import (
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app"
	"github.com/evenstep/evenstep/examples/internal/playtest"
)

// lightSnow has few flakes, so that a long play is quick.
type lightSnow struct{ snowfall }

func (s *lightSnow) Enter() error {
	err := s.snowfall.Enter()
	count := 0
	for id := range s.World.All() {
		count++
		if count > 50 {
			s.World.Remove(id)
		}
	}
	return err
}

func game() playtest.Game {
	return playtest.Game{Config: config(), First: func() app.State { return new(lightSnow) }, Length: 2 * time.Second}
}

func TestRandomPlaysVerifyUnderOtherSchedules(t *testing.T) { game().RecordAndVerify(t, nil) }

func TestARestoredGameGoesOnBitForBit(t *testing.T) { game().GoBackAndCompare(t) }

// planted is the game with a bug in one tick.
type planted struct {
	lightSnow
	at    int64
	plant func(*snowfall)
}

func (p *planted) Tick(t evenstep.Tick) error {
	if t.Index == p.at {
		p.plant(&p.snowfall)
	}
	return p.snowfall.Tick(t)
}

func TestAPlantedDifferenceIsNamed(t *testing.T) {
	first := func(at int64, plant func(*snowfall)) app.State { return &planted{at: at, plant: plant} }
	playtest.FindPlanted(t, config(), first, map[string]func(*snowfall){
		".wind.Value": func(s *snowfall) { s.wind.Value++ },
		".Gravity.X":  func(s *snowfall) { s.World.Gravity.X = 1 },
		".Clear.R":    func(s *snowfall) { s.Clear.R++ },
	})
}

func TestALoadedGameGoesOnExactly(t *testing.T) {
	playtest.SaveAndCompare(t, game(), 2, func(s *lightSnow) []any { return []any{&s.World, &s.wind.Value} })
}
