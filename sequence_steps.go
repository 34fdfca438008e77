package evenstep

import (
	"time"

	"github.com/evenstep/evenstep/internal/mix"
)

// Steps is what a script is written with; see [Sequence]. A script within a script is a plain
// call of a function that takes the same Steps. A method returns only once its step is done.
type Steps sequenceState

// Do calls a function once.
func (s *Steps) Do(do func()) {
	if c := s.reach(doStep, 0); c != nil {
		s.finish(c)
		s.call(do)
	}
}

// Wait lets time pass. The duration is the one given when the step is reached. Time that is
// left over goes to the next step.
func (s *Steps) Wait(d time.Duration) {
	c := s.reachTimed(waitStep, d)
	if c == nil {
		return
	}
	if c.Spent < c.Length {
		s.leave()
	}
	s.finish(c)
}

// Over is a Wait that calls a function in each Advance, with the share of the time that has
// passed. The last call has exactly 1.
func (s *Steps) Over(d time.Duration, set func(progress float64)) { s.Ease(d, nil, set) }

// Ease is Over along a curve, such as those of package motion/ease. A nil curve is a straight line.
func (s *Steps) Ease(d time.Duration, curve func(float64) float64, set func(progress float64)) {
	c := s.reachTimed(overStep, d)
	if c == nil {
		return
	}
	if c.Spent >= c.Length {
		s.finish(c)
		s.call(func() { set(1) })
		return
	}
	if s.run.lastPass || s.run.timePassed && c.Spent > 0 {
		progress := float64(c.Spent) / float64(c.Length)
		if curve != nil {
			progress = curve(progress)
		}
		s.call(func() { set(progress) })
	}
	s.leave()
}

// Until waits for a condition. It asks when it is reached, at the start of each Advance, and
// whenever a step of another branch ends. It takes no time of its own, so two in a row on one
// press of a key both pass.
func (s *Steps) Until(ready func() bool) {
	c := s.reach(untilStep, 0)
	if c == nil {
		return
	}
	if !s.run.skipping && !s.ask(ready) {
		s.leave()
	}
	s.finish(c)
}

// If asks a question once, when it is reached, and gives the same answer from then on. Use it for
// each branch that depends on the game, since the game moves on while the script waits.
func (s *Steps) If(condition func() bool) bool {
	if c := s.reach(ifStep, 0); c != nil {
		c.Answers.add(s.ask(condition))
		s.finish(c)
	}
	return s.recall()
}

// Label names the steps that follow it, so that the sequence notices if others take their place.
// See [Sequence.Err].
func (s *Steps) Label(name string) {
	var hash uint64
	for i := range len(name) {
		hash = mix.Words(hash, uint64(name[i]))
	}
	if c := s.reach(labelStep, hash); c != nil {
		s.finish(c)
	}
}

// Loop plays a script again and again. Each round costs the same, whereas Go's own loop is passed
// over from its first round. After a round with no Wait or Over, the next begins in the next Advance.
func (s *Steps) Loop(round func(*Steps)) {
	s.While(func() bool { return true }, round)
	s.run.endless[s.run.cursor] = true // only a Skip gets here
}

// While is a Loop that asks a question before each round, and ends at the first no.
func (s *Steps) While(condition func() bool, round func(*Steps)) {
	c := s.reach(loopStep, 0)
	if c == nil {
		return
	}
	for {
		child, begun := s.findChild(0)
		if !begun {
			if c.BetweenRounds && !s.run.firstPass {
				s.leave()
			}
			c.BetweenRounds, c.RoundTookTime = false, false
			if !s.ask(condition) {
				break
			}
			child = s.addChild(0)
		}
		timedBefore := s.run.timedSteps
		s.runChild(child, round)
		c.RoundTookTime = c.RoundTookTime || s.run.timedSteps != timedBefore
		if !s.cursors[child].Ended {
			s.leave()
		}
		if s.run.skipping {
			break
		}
		s.dropChildren(s.run.cursor)
		if !c.RoundTookTime {
			c.BetweenRounds = true
			s.leave()
		}
	}
	s.finish(c)
}

// All plays several scripts at once, until all have ended. At one moment, they go in order.
func (s *Steps) All(scripts ...func(*Steps)) {
	c := s.reach(allStep, uint64(len(scripts)))
	if c == nil {
		return
	}
	ended, endless, _ := s.runBranches(scripts)
	if ended < len(scripts) {
		s.leave()
	}
	if endless > 0 {
		s.run.endless[s.run.cursor] = true
	}
	s.finish(c)
}

// First plays several scripts at once, until one has ended, and returns its index. The others
// stop where they are. With no scripts it returns 0 at once.
func (s *Steps) First(scripts ...func(*Steps)) (winner int) {
	if c := s.reach(firstStep, uint64(len(scripts))); c != nil {
		ended, endless, first := s.runBranches(scripts)
		switch {
		case ended > endless || len(scripts) == 0:
		case ended < len(scripts):
			s.leave()
		default:
			s.run.endless[s.run.cursor] = true
		}
		for range first {
			c.Answers.add(true)
		}
		c.Answers.add(false)
		s.finish(c)
	}
	for s.recall() {
		winner++
	}
	return winner
}

// runBranches returns how many of the scripts have ended, how many of those only a Skip could
// end, and the first of the others.
func (s *Steps) runBranches(scripts []func(*Steps)) (ended, endless, first int) {
	for branch, script := range scripts {
		child, begun := s.findChild(branch)
		if !begun {
			child = s.addChild(branch)
		}
		s.runChild(child, script)
		if s.cursors[child].Ended {
			if s.run.endless[child] {
				endless++
			} else if ended == endless {
				first = branch
			}
			ended++
		}
	}
	return ended, endless, first
}
