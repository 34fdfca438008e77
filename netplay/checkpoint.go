package netplay

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/snapshot"
)

// A checkpoint is a state whose hash the peers compare. Number n is the game after n times
// checkpointGap ticks. Its snapshot is kept for a while, so that a desync can be traced.
const (
	checkpointsPerSecond = 3 // a hash costs as much as one to three ticks
	keptCheckpoints      = 6 // enough for a guest's hash to reach the host, and a request to come back
)

// checkpointDue reports whether the game is at a checkpoint. A peer that is far behind passes
// them over, since the host no longer has those to compare.
func (s *simulation[G, I]) checkpointDue() bool {
	return s.tick%s.checkpointGap == 0 && s.log.known()-s.tick <= keptCheckpoints*s.checkpointGap
}

// keepCheckpoint adds one that has been confirmed.
func (s *simulation[G, I]) keepCheckpoint(c *savedState[G]) error {
	if len(s.checkpoints) == keptCheckpoints {
		s.spare = append(s.spare, s.checkpoints[0])
		s.checkpoints = slices.Delete(s.checkpoints, 0, 1)
	}
	s.checkpoints = append(s.checkpoints, c)
	if c.hashed {
		return nil
	}
	game := s.config.Game
	if err := s.present.Take(game); err != nil {
		return err
	}
	return errors.Join(c.state.Restore(game), s.hashInto(c), s.present.Restore(game))
}

func (s *simulation[G, I]) hashInto(c *savedState[G]) (err error) {
	c.hash, err = s.hash()
	c.hashed = true
	return err
}

func (s *simulation[G, I]) hash() (uint32, error) {
	if s.config.Hash != nil {
		return fold(s.config.Hash(s.config.Game)), nil
	}
	hash, err := snapshot.Hash(s.config.Game)
	return fold(hash), err
}

func fold(hash uint64) uint32 { return uint32(hash ^ hash>>32) }

// checkpoint returns nil unless that checkpoint is confirmed and still kept.
func (s *simulation[G, I]) checkpoint(number int64) *savedState[G] {
	for _, c := range s.checkpoints {
		if c.tick/s.checkpointGap == number {
			return c
		}
	}
	return nil
}

// latestCheckpoint returns the latest that is confirmed. Its number is -1 if there is none.
func (s *simulation[G, I]) latestCheckpoint() (number int64, hash uint32) {
	if len(s.checkpoints) == 0 {
		return -1, 0
	}
	latest := s.checkpoints[len(s.checkpoints)-1]
	return latest.tick / s.checkpointGap, latest.hash
}

func (s *simulation[G, I]) checkpointHash(number int64) (hash uint32, ok bool) {
	if c := s.checkpoint(number); c != nil {
		return c.hash, true
	}
	return 0, false
}

// trace plays again from one checkpoint to another, and hashes each field after each tick.
// It ends with the later checkpoint as it was first played, in case the fault does not
// repeat. It leaves the game as it found it.
func (s *simulation[G, I]) trace(from, to int64) (t trace, err error) {
	game, last := s.config.Game, s.checkpoint(to)
	if last == nil {
		return t, nil
	}
	if err := s.present.Take(game); err != nil {
		return t, err
	}
	s.replaying = true
	var fields walk.FieldHasher
	record := func(ticks int64) {
		hash, hashErr := s.hash()
		err = errors.Join(err, hashErr, fields.Update(game))
		state := tracedState{Ticks: ticks, Hash: hash}
		for i := range fields.Len() {
			state.Sums = binary.LittleEndian.AppendUint32(state.Sums, fold(fields.Sum(i)))
		}
		t.States = append(t.States, state)
	}
	if first := s.checkpoint(from); first != nil {
		err = first.state.Restore(game)
		record(from * s.checkpointGap)
		for tick := from * s.checkpointGap; tick < to*s.checkpointGap; tick++ {
			s.config.Tick(game, s.rate.Tick(tick), s.inputsAt(tick))
			record(tick + 1)
		}
	}
	err = errors.Join(err, last.state.Restore(game))
	record(to * s.checkpointGap)
	for i := range fields.Len() {
		t.Fields = append(t.Fields, fields.Name(i))
	}
	s.replaying = false
	return t, errors.Join(err, s.present.Restore(game))
}
