package evenstep

import (
	"time"

	"github.com/evenstep/evenstep/internal/mix"
)

const (
	maxCursors = 16
	maxSteps   = 1 << 24 // that one Advance may reach or pass over
)

// cursor is a place in one script: the whole one, a round of a loop, or a branch. Its fields are
// stored as they are, so they keep their names and their meanings.
type cursor struct {
	Waiting stepKind `json:",omitzero"` // the step that is under way
	Ended   bool     `json:",omitzero"`

	// Of a cursor other than the first. Branch counts from 1, so it is 0 in one that is not in use.
	Parent, Branch uint8 `json:",omitzero"`

	BetweenRounds, RoundTookTime bool          `json:",omitzero"` // of a loop that is under way
	Length, Spent                time.Duration `json:",omitzero"` // of a timed step that is under way

	Done    uint32  `json:",omitzero"` // how many steps are
	Shape   uint32  `json:",omitzero"` // a hash of their kinds, with that of the one under way
	Answers answers `json:",omitzero"`
}

// stepKind is stored, so the constants keep their values.
type stepKind uint8

const (
	noStep stepKind = iota
	doStep
	waitStep
	overStep
	untilStep
	ifStep
	labelStep
	loopStep
	allStep
	firstStep
	stepKinds
)

func (k stepKind) isTimed() bool { return k == waitStep || k == overStep }

// answers is a list of yes and no. It is a value, and allocates only once in 64 answers.
type answers struct {
	Older string `json:",omitzero"` // a digit for each
	Bits  uint64 `json:",omitzero"` // the latest, from the lowest bit up
	Count uint8  `json:",omitzero"` // of Bits
}

func (a *answers) add(yes bool) {
	if a.Count == 64 {
		var digits [64]byte
		for i := range digits {
			digits[i] = '0' + byte(a.Bits>>i&1)
		}
		*a = answers{Older: a.Older + string(digits[:])}
	}
	if yes {
		a.Bits |= 1 << a.Count
	}
	a.Count++
}

// at is false past the end.
func (a *answers) at(i int) bool {
	if i < len(a.Older) {
		return a.Older[i] == '1'
	}
	return a.Bits>>(i-len(a.Older))&1 == 1
}

// scriptRun is one Advance or Skip.
type scriptRun struct {
	scriptPass
	active, skipping bool
	inCall           bool // a function of the game's is running
	leaving          bool // the panic under way is leave's

	// An Advance runs the script once for each moment at which a step ends.
	firstPass, lastPass, timePassed bool

	steps      int32 // reached or passed over
	timedSteps int32 // that have ended, and took some time

	endless [maxCursors]bool // by cursor: a Skip has taken its script past a Loop
}

// scriptPass is how far a run from the top of one cursor's script has got.
type scriptPass struct {
	cursor       uint8
	passed       uint32
	shape        uint32
	answersGiven int
}

// runScript runs a cursor's script until it ends, or until a step leaves it.
func (s *Steps) runScript(index uint8, script func(*Steps)) {
	outer := s.run.scriptPass
	defer func() {
		if s.run.leaving {
			s.run.leaving = false
			_ = recover()
		}
		s.run.scriptPass = outer
	}()
	s.run.scriptPass = scriptPass{cursor: index}
	script(s)
	c := &s.cursors[index]
	if s.run.passed != c.Done || s.run.shape != c.Shape || c.Waiting != noStep {
		s.stop(scriptChanged)
	}
	c.Ended = true
}

// leave ends the run of the innermost script. It has to be a panic, since the script is ordinary
// Go: what comes after a step that is not done must not run, and may be a loop with no end.
func (s *Steps) leave() {
	s.run.leaving = true
	panic("evenstep: a script has reached a step that is not done; only its Sequence may recover from this")
}

func (s *Steps) stop(cause failure) {
	s.fail(cause)
	s.leave()
}

// leaveIfStopped is for after the game's code or another script has run.
func (s *Steps) leaveIfStopped() {
	if !s.run.active || s.failure != noFailure {
		s.leave()
	}
}

func (s *Steps) countStep() {
	s.run.steps++
	if s.run.steps > maxSteps {
		s.fail(neverWaits)
	}
}

// reach returns the cursor if the script has come to its place, and nil for a step that is done.
// Detail is what else must stay the same about the step.
func (s *Steps) reach(kind stepKind, detail uint64) *cursor {
	if s.run.inCall {
		s.stop(calledFromAStep)
	}
	s.countStep()
	s.leaveIfStopped()
	pass, c := &s.run.scriptPass, &s.cursors[s.run.cursor]
	before := pass.shape
	pass.shape = uint32(mix.Words(uint64(before)<<8|uint64(kind), detail))
	pass.passed++
	switch {
	case pass.passed <= c.Done:
		return nil
	case c.Waiting == noStep && before != c.Shape, c.Waiting != noStep && (pass.shape != c.Shape || kind != c.Waiting):
		s.stop(scriptChanged)
	}
	c.Waiting, c.Shape = kind, pass.shape
	return c
}

func (s *Steps) reachTimed(kind stepKind, d time.Duration) *cursor {
	begun := s.cursors[s.run.cursor].Waiting != noStep
	c := s.reach(kind, 0)
	if c != nil && !begun {
		c.Length = max(d, 0)
	}
	return c
}

func (s *Steps) finish(c *cursor) {
	if c.Length > 0 {
		s.run.timedSteps++
	}
	s.dropChildren(s.run.cursor)
	*c = cursor{Parent: c.Parent, Branch: c.Branch, Done: c.Done + 1, Shape: c.Shape, Answers: c.Answers}
}

// call runs a function of the game's, which may not call a step.
func (s *Steps) call(f func()) {
	s.run.inCall = true
	f()
	s.run.inCall = false
	s.leaveIfStopped()
}

func (s *Steps) ask(question func() bool) (answer bool) {
	s.call(func() { answer = question() })
	return answer
}

// recall returns the script's next remembered answer.
func (s *Steps) recall() bool {
	s.run.answersGiven++
	return s.cursors[s.run.cursor].Answers.at(s.run.answersGiven - 1)
}

// findChild returns the cursor of a branch of the step under way, counted from 0.
func (s *Steps) findChild(branch int) (child uint8, found bool) {
	for i := range s.highest + 1 {
		if c := &s.cursors[i]; int(c.Branch) == branch+1 && c.Parent == s.run.cursor {
			return i, true
		}
	}
	return 0, false
}

func (s *Steps) addChild(branch int) uint8 {
	child := uint8(1)
	for s.cursors[child].Branch != 0 {
		child++
		if child == maxCursors {
			s.stop(tooManyBranches)
		}
	}
	s.cursors[child] = cursor{Parent: s.run.cursor, Branch: uint8(branch + 1)}
	s.run.endless[child] = false
	s.highest = max(s.highest, child)
	return child
}

func (s *Steps) runChild(child uint8, script func(*Steps)) {
	if !s.cursors[child].Ended {
		s.runScript(child, script)
		s.leaveIfStopped()
	}
}

func (s *Steps) dropChildren(parent uint8) {
	for i := range s.highest + 1 {
		if c := &s.cursors[i]; c.Branch != 0 && c.Parent == parent {
			*c = cursor{}
			s.dropChildren(i)
		}
	}
	for s.highest > 0 && s.cursors[s.highest].Branch == 0 {
		s.highest--
	}
}
