package evenstep

import (
	"cmp"
	"math"
	"time"

	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/internal/outside"
)

// Follow keeps game time in step with an outside clock, such as a song or a server. It
// gives what that clock reads at the start of the frame that [Clock.Advance] is about to
// begin. Under a [Loop], call it from [Game.Input].
//
// [Frame.Elapsed] converges on the readings by changes of speed. It never goes back, and
// ticks keep their length. The speed stays within 2% of normal while the gap is under
// 28 ms. A larger gap, as after a hitch, is closed within three seconds, or at the speed
// of [Config.CatchUp] if that keeps the hitch's time. A game that is ahead never slows to less
// than a quarter of normal speed.
//
// Readings may be jittery, stepped, rare or missing. One that repeats the last counts as
// missing, so pause the clock when the song pauses. A paused clock ignores readings. Under
// a scale, the outside clock is expected to run at that scale.
//
// The caller must correct for a steady delay. For example, a reading that is given in a tick
// is a frame old when it is used. A position that moves in steps shorter than a frame makes
// the game lag by half a step.
//
// A reading that is more than a second from the expected one is a jump, as in a seek or on
// joining late. So is falling ten seconds behind. Game time does not make up a jump: it
// keeps step at a new distance, which [Clock.Following] reports.
func (c *Clock) Follow(position time.Duration) {
	f := &c.ClockState.ready().follower
	f.Active = true
	f.Reading = min(max(position, -outside.Farthest), outside.Farthest)
	f.HasReading = true
}

// StopFollowing lets game time run by itself again, and forgets the outside clock.
func (c *Clock) StopFollowing() { c.ClockState.follower = follower{} }

// FollowStatus reports the jumps of the clock that a [Clock] follows.
type FollowStatus struct {
	Jump   time.Duration // the jump that the latest frame found, or 0; negative is backwards
	Offset time.Duration `walk:"unchecked"` // the sum of all jumps; add it to game time to get the outside clock's time
}

// Following returns the status as of the latest frame. It is zero for a clock that
// follows nothing.
func (c *Clock) Following() FollowStatus {
	f := &c.ClockState.follower
	if !f.Started {
		return FollowStatus{}
	}
	return FollowStatus{Jump: f.Jump, Offset: f.Offset}
}

const (
	smallestJump = time.Second      // more than any buffer or usable network delays a reading
	longestLag   = 10 * time.Second // of real time; making up more would take 8 times the speed

	gentleChange = 0.019 // of speed; too small to see
	slowestSpeed = 0.25  // a game that is ahead slows down, but never freezes
	closingTime  = 1.5   // seconds, for a gap that gentleChange would take longer over
	settlingTime = 0.2   // seconds; the time constant in which the last of a gap decays
)

// follower steers game time towards an estimate of the outside clock. Its fields are part
// of the stored form of a Clock.
type follower struct {
	Active  bool // Follow has been called
	Started bool // Estimate has had a reading

	Reading    time.Duration // for the next frame
	HasReading bool

	Estimate     outside.Estimate
	Jump, Offset time.Duration

	Scale     float64 // of the latest frame; 0 in a pause
	Change    float64 // of speed in the latest frame: 0.01 is 1% fast
	MaxChange float64 // that the gap now being closed allows
}

// steer takes in the frame's reading, and returns the real time that the frame should
// simulate in place of its RealDelta.
func (c *clockState) steer() time.Duration {
	f, frame := &c.follower, &c.frame
	hasReading := f.HasReading
	f.HasReading = false
	f.Jump = 0
	scale := c.scaler.factor
	if frame.Paused || c.scaler.num == 0 {
		f.Scale = 0
		return frame.RealDelta
	}

	// Where game time is bound with no steering. The backlog will be simulated in any case.
	unsteered := outside.Add(frame.Elapsed-c.borrowed, (frame.RealDelta.Seconds()+frame.Backlog.Seconds())*scale)
	switch {
	case f.Started:
		f.Estimate.Advance(frame.Measured.Seconds() * scale)
	case hasReading:
		f.Estimate = outside.NewEstimate(unsteered)
		f.Started = true
	default:
		return frame.RealDelta
	}
	if scale != f.Scale {
		f.Estimate.Doubt() // the outside clock did not change its speed at the very same moment
		f.Scale = scale
	}
	if hasReading {
		f.Jump = f.Estimate.Observe(f.Reading, frame.Measured.Seconds()*scale, smallestJump)
		f.Offset = outside.Sum(f.Offset, f.Jump)
	}

	gap := f.Estimate.Position - f.Offset - unsteered
	if gap.Abs() > smallestJump && gap.Abs().Seconds() > longestLag.Seconds()*scale {
		f.Jump += gap
		f.Offset = outside.Sum(f.Offset, gap)
		f.MaxChange = 0
		gap = 0
	}
	f.chooseSpeed(gap.Seconds()/scale, frame.RealDelta.Seconds())
	change := time.Duration(math.Round(float64(frame.RealDelta) * f.Change))
	return min(frame.RealDelta+change, c.config.MaxFrame)
}

// chooseSpeed sets Change for a frame. The gap and the frame's length are in real seconds.
func (f *follower) chooseSpeed(gap, length float64) {
	wanted := gap / max(settlingTime, length)
	// The limit holds until the gap is nearly closed, so a large one closes at an even speed.
	f.MaxChange = max(min(f.MaxChange, math.Abs(wanted)), math.Abs(gap)/closingTime, gentleChange)
	f.Change = max(min(wanted+f.Estimate.Drift, f.MaxChange), -f.MaxChange, slowestSpeed-1)
}

// realTimeFor stretches a wait that assumes normal speed, so that it ends no sooner than
// game time has passed by that much, even if the next frame is a little slower.
func (f *follower) realTimeFor(wait time.Duration) time.Duration {
	return time.Duration(float64(wait) / (min(1+f.Change, 1) - gentleChange))
}

// check returns an error if a stored follower is one that no readings could give.
func (f *follower) check() error {
	return cmp.Or(
		check.Duration("Reading", f.Reading, -outside.Farthest, outside.Farthest),
		check.Duration("Offset", f.Offset, -outside.Farthest, outside.Farthest),
		check.Range("Change", f.Change, slowestSpeed-1, math.MaxFloat64),
		f.Estimate.Check(),
	)
}
