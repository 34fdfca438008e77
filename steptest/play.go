package steptest

import (
	"fmt"
	"runtime/debug"
	"time"

	"github.com/evenstep/evenstep/schedule"
)

// plan is one run of a game.
type plan struct {
	schedule schedule.Schedule
	instants []time.Duration // at which to look; the first is 0, and the last ends the run
	every    bool            // look at each instant, whatever that does to the frames
	delay    time.Duration   // added to the time of each event
	tail     []time.Duration // the end of each frame is played as frames of these lengths

	undrawn bool                                 // Case.Draw is left out
	drawBy  func(draw func(), now func() moment) // if set, it is called in place of Case.Draw
}

// moment is a run as it stands at one of its instants.
type moment struct {
	instant int
	at      time.Duration
	frames  int // so far
	game    any
	state   any  // the game, or what Observe returned
	broken  bool // the invariant has failed
}

// outcome is what a whole run showed, apart from its moments.
type outcome struct {
	longest  time.Duration // frame
	broken   error         // the invariant's first failure
	brokenAt time.Duration
}

// player is a run under way.
type player[G any] struct {
	*Case[G]
	plan
	outcome
	look     func(moment)
	watchdog *watchdog

	game           G
	now            time.Duration
	frames         int
	length         time.Duration // of the latest frame
	event, instant int           // the next of each
	whole          int           // frames since the last look
}

// play makes a run. The error is for a panic in the game.
func (c *Case[G]) play(p plan, watchdog *watchdog, look func(moment)) (_ outcome, err error) {
	r := player[G]{Case: c, plan: p, look: look, watchdog: watchdog}
	defer watchdog.begin(call{})
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("steptest: the game panicked at %v under schedule %q: %v\n%s", r.now, p.schedule, failure, debug.Stack())
		}
	}()
	r.begin("New")
	r.game = c.New()
	r.observe()
	r.fireEvents()
	var previous time.Duration
	for next := p.schedule.Start(); r.instant < len(p.instants); {
		length := next()
		// Looking cuts a frame in two. Leave most whole, and every hitch, or the
		// faults of long frames would never show.
		r.playFrame(length, p.every || r.whole >= 2 && length <= 2*previous+time.Millisecond)
		previous = length
	}
	return r.outcome, nil
}

// playFrame plays a frame of the schedule, cut at each event and each look.
func (r *player[G]) playFrame(length time.Duration, mayCut bool) {
	last := len(r.instants) - 1
	end := r.now + min(length, r.instants[last]-r.now)
	r.whole++
	for {
		stop := end
		if r.event < len(r.Events) {
			stop = min(stop, r.nextEventAt())
		}
		for !mayCut && r.instants[r.instant] < stop {
			r.instant++
		}
		r.advance(min(stop, r.instants[r.instant]) - r.now)
		r.fireEvents()
		if r.now == r.instants[r.instant] {
			r.observe()
			mayCut = r.every
		}
		if r.now == end {
			return
		}
	}
}

func (r *player[G]) advance(d time.Duration) {
	var tail time.Duration
	for _, part := range r.tail {
		tail += part
	}
	if d <= tail {
		r.frame(d)
		return
	}
	r.frame(d - tail)
	for _, part := range r.tail {
		r.frame(part)
	}
}

func (r *player[G]) frame(d time.Duration) {
	r.now += d
	r.frames++
	r.length, r.longest = d, max(r.longest, d)
	r.begin("Frame")
	r.Frame(r.game, d)
	switch {
	case r.Draw == nil || r.undrawn:
	case r.drawBy != nil:
		r.drawBy(r.draw, r.moment)
	default:
		r.draw()
	}
	if r.Invariant != nil && r.broken == nil {
		r.begin("Invariant")
		r.broken, r.brokenAt = r.Invariant(r.game), r.now
	}
}

// begin tells the watchdog what is about to be called.
func (r *player[G]) begin(name string) {
	r.watchdog.begin(call{name: name, schedule: &r.schedule, frame: r.frames, at: r.now, length: r.length})
}

// nextEventAt returns when the next event happens. One that the plan would move past
// its end happens at the end.
func (r *player[G]) nextEventAt() time.Duration {
	at := r.Events[r.event].At + r.delay
	if r.delay > 0 {
		return min(at, r.instants[len(r.instants)-1])
	}
	return at
}

func (r *player[G]) fireEvents() {
	for ; r.event < len(r.Events) && r.nextEventAt() <= r.now; r.event++ {
		r.begin("an event's Do")
		r.Events[r.event].Do(r.game)
	}
}

func (r *player[G]) draw() {
	r.begin("Draw")
	r.Draw(r.game)
}

func (r *player[G]) observe() {
	r.look(r.moment())
	r.instant, r.whole = r.instant+1, 0
}

func (r *player[G]) moment() moment {
	m := moment{instant: r.instant, at: r.now, frames: r.frames, game: r.game, state: r.game, broken: r.broken != nil}
	if r.Observe != nil {
		r.begin("Observe")
		m.state = r.Observe(r.game)
	}
	r.begin("the reading of the state")
	return m
}
