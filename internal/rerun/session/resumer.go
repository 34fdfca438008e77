package session

import (
	"cmp"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/evenstep/evenstep/internal/devlink"
	"github.com/evenstep/evenstep/internal/rerun/tape"
)

// Resumer is the source under `evenstep dev`. It plays the kept run, and then records the player.
// It writes both parts to a new tape with this build's hashes, which takes the kept one's place
// once it holds all the input that is wanted.
type Resumer struct {
	*Session
	*devlink.Host

	kept   *player   // nil for a new run
	writer *recorder // of the new tape
	files  *devFiles
	from   source // of answers: kept, and then writer

	saving    sync.Mutex
	tape      *os.File // nil until the first save
	committed bool

	agreed   int64 // the latest tick whose fields were those of the kept tape
	Differs  string
	stepKind tape.Kind
}

func newResumer(s *Session) (*Resumer, error) {
	host, err := devlink.Connect()
	if err != nil {
		return nil, err
	}
	r := &Resumer{Session: s, Host: host}
	r.writer = &recorder{Session: s, out: tape.NewWriter(tapeFile{r}), started: time.Now()}
	r.from = r.writer
	go r.watch()
	path, header, err := KeptTape(r.Plan.Dir)
	var saves map[string]tape.File
	if err == nil && header.Seed == s.job.Dev.Seed {
		s.job.Play = path
		r.kept, err = newPlayer(s)
		if err != nil {
			return nil, err
		}
		r.kept.summary.End = new(tape.End) // or the clock would run on in its last step, as for a recording that was killed
		s.player, r.from, saves = r.kept, r.kept, r.kept.summary.Files
	}
	r.files, err = newDevFiles(s.job.Scratch, saves, r.writer.out)
	if r.kept != nil {
		r.copyEvents()
	}
	return r, err
}

// Resumer returns nil unless `evenstep dev` runs the game.
func (s *Session) Resumer() *Resumer {
	r, _ := s.source.(*Resumer)
	return r
}

// Viewing reports whether the window belongs to the viewer of a replay, and not to the game.
func (s *Session) Viewing() bool { return s.job.Play != "" && s.job.Dev == nil }

// Shadowed reports whether the game is kept from changing the player's files.
func (s *Session) Shadowed() bool { return s.job.Record == "" }

// Fresh reports whether the run is a new one.
func (r *Resumer) Fresh() bool { return r.kept == nil }

// Landing returns the tick to which the kept run is to be played.
func (r *Resumer) Landing() int64 {
	if r.kept == nil {
		return 0
	}
	ticks := r.kept.summary.Ticks
	if limit := r.Plan.Limit; limit != nil {
		return min(ticks, *limit)
	}
	return min(ticks, cmp.Or(r.mark(), ticks))
}

// Land follows the last step of catching up. Input after that step stays kept until the player goes on.
func (r *Resumer) Land() error {
	if r.kept != nil {
		r.Idle()
	}
	return r.save(r.kept == nil || r.Tick() == r.kept.summary.Ticks)
}

// GoOn hands the game to the player, after a landing or a pause, for which the clock has stood still.
func (r *Resumer) GoOn() {
	defer r.runtime.SwapRole(r.runtime.SwapRole(Own))
	if r.Replaying() {
		r.kept.endStep()
		r.from, r.player = r.writer, nil
	}
	r.writer.started = time.Now().Add(-r.Time())
}

func (r *Resumer) begin(kind tape.Kind) {
	r.stepKind = kind
	r.Beats.Add(1)
	r.writer.nextCheckpoint = 0 // one for each tick, so that the next build can name the first that differs
	if !r.Replaying() {
		r.writer.begin(kind)
		return
	}
	r.kept.begin(kind)
	step := r.kept.step
	if kind == tape.Update {
		r.writer.writeCheckpoint()
		r.compareFields()
		step.State, step.Picture = uint16(r.state.sum), uint8(r.state.picture)
	}
	r.writer.out.Step(step)
	r.copyEvents()
}

func (r *Resumer) copyEvents() {
	for _, event := range r.kept.step.Events {
		if event.Kind == tape.Answer || event.Kind == tape.Clock {
			r.writer.out.Event(event)
		}
	}
}

// compareFields tells dev of the first difference from the kept tape, in a field that both builds have.
// A tape from `evenstep record` has the fields of only some ticks.
func (r *Resumer) compareFields() {
	if r.Differs != "" || r.kept.fieldsTick != r.Tick() {
		return
	}
	var fields []string
	for name, sum := range r.writer.fields {
		if old := r.kept.fields[name]; old != 0 && old != sum {
			fields = append(fields, name)
		}
	}
	if len(fields) == 0 {
		game := &r.state.game
		r.agreed = game.due - game.period
		return
	}
	slices.SortFunc(fields, shortestFirst)
	r.Differs = r.ReportDifference(min(r.agreed+1, r.Tick()), r.Tick(), fields[0], List(fields))
}

func (r *Resumer) answer(q *question, live func() []byte) { r.from.answer(q, live) }

func (r *Resumer) readClock() { r.from.readClock() }

func (r *Resumer) path(name string, access Access, byGame bool) string {
	return r.files.resolve(name, access, byGame)
}

func (r *Resumer) end(end tape.End) Outcome {
	switch {
	case end.Elsewhere || r.stepKind == tape.Start:
		_ = r.Flush()
	case end.Status != 0:
		r.Fail("") // the cause is in the output
	default:
		r.Quit()
	}
	return Outcome{}
}

// Guard runs some steps, and ends the process if one of them hangs.
func (r *Resumer) Guard(steps func()) {
	r.Busy.Store(true)
	steps()
	r.Busy.Store(false)
}

// watch keeps the input on the disk, and notices a hang.
func (r *Resumer) watch() {
	r.Fail(r.AwaitHang(func() { _ = r.Flush() }))
	r.Stop(Outcome{})
}

// Fail tells dev where a new process can land, which is before the tick of the latest step.
func (r *Resumer) Fail(cause string) {
	tick := r.Tick()
	if r.stepKind != tape.Update || !r.Busy.Load() {
		tick--
	}
	if tick >= 0 {
		r.Send(devlink.Message{Kind: devlink.Failing, Tick: tick, Text: cause, Live: !r.Replaying()})
	}
	_ = r.Flush() // but a tick that fails again replaces no kept input
}

// Quit is for a game that has asked to end. That ends the run, if the player has made it ask.
func (r *Resumer) Quit() {
	if r.Replaying() {
		r.Fail("it quits in that tick")
	} else {
		r.Send(devlink.Message{Kind: devlink.Ended, Fresh: true})
	}
}
