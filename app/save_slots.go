package app

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/evenstep/evenstep/internal/savefile"
	"github.com/evenstep/evenstep/internal/savevalue"
	"github.com/evenstep/evenstep/save"
)

// slotWriters takes an app's saves to the player's slots, and knows what to tell the player.
type slotWriters struct {
	writers  map[string]*savefile.Writer // nil unless the app may touch the slots
	failures map[string]error            // of each slot's latest write
	news     string                      // for the player, while newsLeft is above 0
	newsLeft time.Duration
}

// newWindowApp returns the app for a window: one that can seek in its playback, or else one
// that has the player's saves.
func newWindowApp(config Config, first State) (*App, error) {
	if underDev() {
		return newDevApp(config, first, options{})
	}
	if config.Replay != nil {
		return newSeekableApp(config, first)
	}
	return newPlayersApp(config, first)
}

// newSavingApp gives the player's saves to the app that create makes.
func newSavingApp(config Config, create func(Config) (*App, error)) (*App, error) {
	var slots slotWriters
	loaded, problems := slots.open(config)
	if len(config.Saved) == 0 {
		config.Saved = loaded.encode()
	}
	a, err := create(config)
	if err != nil {
		return nil, err
	}
	for _, problem := range problems {
		a.config.Warn(problem)
	}
	a.saving.slots = slots
	return a, nil
}

// open returns the best save that each slot has, and what was wrong with the latest ones.
func (s *slotWriters) open(config Config) (loaded saves, problems []error) {
	if config.Save == (save.Slot{}) {
		return nil, nil
	}
	loaded = saves{}
	s.writers = map[string]*savefile.Writer{}
	for _, name := range append([]string{mainSlot}, config.Slots...) {
		writer, saved, problem := savefile.Open(config.slot(name))
		s.writers[name] = writer
		if saved.Data != "" {
			loaded[name] = saved
		}
		switch {
		case problem == nil:
		case saved.Data != "":
			s.tell("The latest save is damaged.\nThe one before it was loaded.")
			problems = append(problems, fmt.Errorf("app: starting from the save before the latest: %w", problem))
		default:
			s.tell("The save could not be loaded.")
			problems = append(problems, fmt.Errorf("app: starting with no save: %w", problem))
		}
	}
	return loaded, problems
}

// write stores a save, unless encoding it has failed.
func (s *slotWriters) write(name string, saved savefile.Save, err error, warn func(error)) {
	var note string
	if writer := s.writers[name]; writer != nil && err == nil {
		note, err = writer.Write(saved)
	}
	delete(s.failures, name)
	if err != nil {
		if s.failures == nil {
			s.failures = map[string]error{}
		}
		s.failures[name] = fmt.Errorf("app: writing the save: %w", err)
		warn(s.failures[name])
	}
	if note != "" {
		s.tell("Saved. Another save was there,\nand it has been kept too.")
		warn(fmt.Errorf("app: wrote the save; %s", note))
	}
}

// noteDefaults gives an empty slot the value that the game starts with.
func (s *slotWriters) noteDefaults(name string, value any) {
	if writer := s.writers[name]; writer != nil {
		if data, err := savevalue.Encode(value); err == nil {
			writer.SetDefaults(string(data))
		}
	}
}

func (s *slotWriters) noteUnread(name string) {
	if writer := s.writers[name]; writer != nil {
		writer.MarkUnread()
	}
}

func (s *slotWriters) failure() (err error) {
	if len(s.failures) == 0 {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(s.failures)) {
		err = errors.Join(err, s.failures[name])
	}
	return err
}

func (s *slotWriters) tell(news string) {
	s.news = news
	s.newsLeft = 8 * time.Second
}

// notice returns what the window says of the saves in a frame of that length, or "".
func (s *slotWriters) notice(elapsed time.Duration) string {
	s.newsLeft = max(s.newsLeft-elapsed, 0)
	switch err := s.failure(); {
	case errors.Is(err, save.ErrConflict):
		return "Not saved: another copy of the game has saved.\nRestart to load that, or save again to replace it."
	case err != nil:
		return "The game could not be saved."
	case s.newsLeft > 0:
		return s.news
	}
	return ""
}
