package evenstep

import (
	"context"
	"fmt"
	"time"

	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/internal/ratio"
)

// PaceMode chooses how a [Pacer] waits. No mode holds an OS thread while it sleeps.
type PaceMode int

const (
	// PaceSleep is the default. It uses the OS's most precise sleep and never spins.
	//
	// On Linux it holds a timerfd until [Loop.Run] returns, the latest wait's context ends
	// or the pacer is garbage collected. It waits as PaceTimer does if the process already has
	// 64 timerfds, 512 descriptors or a quarter of its limit. So do all but about four calls
	// of Run in a process with 1,000 goroutines. Other systems always use Go's timers.
	PaceSleep PaceMode = iota
	// PaceSpin sleeps, then spins for as long as this machine tends to wake
	// late. It gives the steadiest frames for some more CPU. It acts as PaceSleep if
	// the config sets a Source, which may be too coarse to spin on.
	PaceSpin
	// PaceTimer uses Go's timers alone, which are good to about a millisecond.
	// It holds no file descriptor.
	PaceTimer
)

// PacerConfig sets up a [Pacer]. The zero value is a pacer that never waits.
type PacerConfig struct {
	FPS    float64 // frames a second, from 0.001 to 100,000; 0 means no cap
	Mode   PaceMode
	Source Source `walk:"unchecked"` // nil means SystemSource()
}

// Pacer holds a loop to a frame rate. It aims to end frame k at k/FPS after it was
// made, so the error of one wait never adds to the next. It makes up for a late frame
// by shortening the next ones a little. After a stall of 40 ms, or of a period if that
// is longer, it starts counting afresh and makes up nothing. No frame is shorter than
// half a period, unless the OS's timer is too coarse to reach the cap without such frames.
//
// A machine so busy that nearly every sleep ends late can be mistaken for a coarse timer,
// except on Linux at up to 400 FPS. On macOS a sleep may end late, since the system groups
// timers to save power, and App Nap slows a hidden, silent game further.
//
// The zero Pacer has no cap. A Pacer is not safe for concurrent use.
type Pacer struct {
	waiter waiter `walk:"unchecked"`
	fps    float64
	rate   ratio.Rate

	origin time.Duration // when frame 0 began
	frame  int64
	began  time.Duration // when the current frame began

	wakes   wakeHistory
	excused time.Duration // a coarse timer's lateness, which is made up on top of maxLag
}

// maxLag is the most time that a pacer makes up, if its period is shorter. A busy machine
// keeps a thread waiting for a few scheduler ticks, of 4 to 10 ms each. More is a stall.
const maxLag = 40 * time.Millisecond

// NewPacer returns a pacer whose first frame begins now.
func NewPacer(config PacerConfig) (*Pacer, error) {
	if config.Mode < PaceSleep || config.Mode > PaceTimer {
		return nil, fmt.Errorf("evenstep: Mode is %d; want PaceSleep, PaceSpin or PaceTimer", config.Mode)
	}
	p := &Pacer{waiter: newWaiter(config.Source, config.Mode)}
	p.Reset()
	if err := p.SetFPS(config.FPS); err != nil {
		return nil, err
	}
	return p, nil
}

// SetFPS changes [PacerConfig.FPS], from the current frame on.
func (p *Pacer) SetFPS(fps float64) error {
	if fps == p.fps {
		return nil
	}
	if fps != 0 {
		if err := check.Range("evenstep: FPS", fps, minRate, maxRate); err != nil {
			return fmt.Errorf("%w, or 0", err)
		}
		p.rate = ratio.Hertz(fps)
	}
	if p.waiter.source == nil {
		p.Reset()
	}
	p.fps = fps
	p.restart(p.began)
	return nil
}

// FPS returns the cap, or 0 if there is none.
func (p *Pacer) FPS() float64 { return p.fps }

// Reset begins a frame now, and counts later deadlines from it.
func (p *Pacer) Reset() {
	if p.waiter.source == nil {
		p.waiter = newWaiter(nil, PaceSleep)
	}
	p.restart(p.waiter.source.Now())
}

func (p *Pacer) restart(at time.Duration) {
	p.origin = at
	p.began = at
	p.frame = 0
	p.excused = 0
}

// scheduled returns when the current frame would end if no frame were late.
func (p *Pacer) scheduled() time.Duration { return p.origin + p.rate.Time(p.frame+1) }

// deadline returns when the current frame ends.
func (p *Pacer) deadline() time.Duration {
	period := p.rate.Time(1)
	if p.waiter.mayBeCoarse(period) && p.wakes.needsShortFrames(period) {
		return p.scheduled()
	}
	return max(p.scheduled(), p.began+period-p.mostToMakeUp(period))
}

// lag returns how long after its scheduled time the current frame began.
func (p *Pacer) lag() time.Duration { return p.began - p.origin - p.rate.Time(p.frame) }

// mostToMakeUp returns by how much the current frame may fall short of the period.
// To make up a late frame at once would give a second uneven frame, so the lag is
// spread over many. A coarse timer adds lag in every frame, and leaves no time for that.
func (p *Pacer) mostToMakeUp(period time.Duration) time.Duration {
	if p.waiter.mayBeCoarse(period) && p.wakes.suspectsTimer() {
		return period / 2
	}
	return min(max(p.lag()/8, period/16), period/2)
}

// Remaining returns how long Wait would wait if it were called now.
func (p *Pacer) Remaining() time.Duration {
	if p.fps == 0 {
		return 0
	}
	now := p.waiter.source.Now()
	if now < p.began {
		return p.rate.Time(1)
	}
	return max(p.deadline()-now, 0)
}

// Wait blocks until the current frame's deadline, and begins the next frame. If
// ctx ends first it returns ctx's error, and the deadline stands.
func (p *Pacer) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if p.fps == 0 {
		p.Reset()
		return nil
	}
	now := p.waiter.source.Now()
	if now < p.began { // the source stepped back
		p.restart(now)
	}
	deadline := p.deadline()
	if now < deadline {
		var err error
		now, err = p.waiter.wait(ctx, now, deadline)
		if err != nil {
			return err
		}
		p.noteWake(now, deadline)
	}
	p.beginFrame(now)
	return nil
}

// beginFrame begins the next frame, and gives up the lag that is too much to make up.
func (p *Pacer) beginFrame(now time.Duration) {
	period := p.rate.Time(1)
	limit := max(maxLag, period) + p.excused
	if overrun := now - p.began - period; overrun >= limit {
		p.restart(now)
		return
	}
	p.frame++
	p.began = now
	p.origin += max(p.lag()-limit, 0)
}

// noteWake decides how much of a wake's lateness to make up.
func (p *Pacer) noteWake(now, deadline time.Duration) {
	period := p.rate.Time(1)
	if !p.waiter.mayBeCoarse(period) {
		return
	}
	p.excused = p.wakes.add(now-deadline, period)
	if p.wakes.suspectsTimer() {
		p.excused += deadline - p.scheduled() // what earlier sleeps left to make up
	}
}
