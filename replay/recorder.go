package replay

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/check"
	"github.com/evenstep/evenstep/motion"
)

// Recorder writes a recording. It writes a block about twice in a second of real time,
// so give it a file with no buffer, and a crash loses no more than that.
type Recorder struct {
	w       io.Writer `walk:"unchecked"`
	kind    byte      // of the blocks of ticks
	seconds float64   // of a tick
	fields  fieldWriter
	blocks  blocks
	err     error

	actions map[input.Action]int
	pointer motion.Vec
	target  input.Target
	hash    uint64 // of all states so far

	// Of the block being gathered.
	checks, records []byte
	quiet           int           // ticks since the last record
	written         time.Duration // when the last block was
	payload, out    []byte
}

const blockEvery = 500 * time.Millisecond

// NewRecorder writes the header at once, with the simulation's version and the game's build.
func NewRecorder(w io.Writer, h Header) (*Recorder, error) {
	h.TickRate = cmp.Or(h.TickRate, 60)
	_, err := evenstep.NewClock(evenstep.Config{TickRate: h.TickRate})
	err = errors.Join(err, check.Range("replay: the length of Game", float64(len(h.Game)), 1, maxName))
	err = errors.Join(err, check.Range("replay: the length of Settings", float64(len(h.Settings)), 0, maxSettings))
	err = errors.Join(err, check.Range("replay: the length of Saved", float64(len(h.Saved)), 0, maxSaved))
	if err != nil {
		return nil, err
	}
	r := &Recorder{
		w: w, kind: ticksBlock, seconds: 1 / h.TickRate, blocks: newBlocks(latestFormat),
		actions: map[input.Action]int{}, out: append([]byte(magic), latestFormat),
	}
	r.writeHeader(encodeHeader(h))
	return r, r.err
}

// Record adds a tick: its input, and the hash of the state after it. After an error,
// nothing more is recorded.
func (r *Recorder) Record(tick evenstep.Tick, sample input.Sample, hash uint64) error {
	return r.record(tick, sample, hash, 0)
}

// RecordUnfinished adds a tick with no hash, such as a last one that panicked or failed.
// A playback gets its input, and fails in the same way until the game is fixed.
func (r *Recorder) RecordUnfinished(tick evenstep.Tick, sample input.Sample) error {
	return r.record(tick, sample, 0, unfinished)
}

// RecordRest adds all the input that a player has not given out yet, with no hashes. Call it
// last, when a playback that is being recorded ends early, so that none of the input is lost.
func (r *Recorder) RecordRest(p *Player) error {
	r.flush()
	r.kind = unplayedBlock
	r.fields.log.state = nil
	tick := evenstep.Tick{Seconds: r.seconds, RealElapsed: r.written}
	for r.err == nil {
		if _, err := p.Next(tick); isEnd(err) {
			break
		} else if err != nil {
			return err
		}
		_ = r.record(tick, p.sample, 0, 0) // its error is r.err
	}
	return r.err
}

func (r *Recorder) record(tick evenstep.Tick, sample input.Sample, hash uint64, flags uint64) error {
	if r.err == nil && tick.Seconds != r.seconds {
		r.err = fmt.Errorf("replay: a tick lasts %v s, but the header's TickRate is %v; a recording has one fixed rate", tick.Seconds, 1/r.seconds)
	}
	if r.err != nil {
		return r.err
	}
	r.err = r.addSample(sample, flags)
	if r.err != nil {
		return r.err
	}
	if flags&unfinished == 0 {
		r.err = r.fields.log.afterTick(len(r.checks))
	}
	r.hash = fold(r.hash, hash)
	r.checks = append(r.checks, byte(r.hash))
	full := len(r.checks)+len(r.records)+len(r.fields.log.changes) > maxPayload/4
	if full || (tick.RealElapsed-r.written).Abs() >= blockEvery {
		r.written = tick.RealElapsed
		r.flush()
	}
	return r.err
}

func (r *Recorder) addSample(s input.Sample, flags uint64) error {
	flags |= partsOf(s, r.pointer, r.target)
	r.pointer = s.Pointer
	r.target = s.Target
	if flags == 0 {
		r.quiet++
		return nil
	}
	if err := r.checkSample(s); err != nil {
		return err
	}
	out := binary.AppendUvarint(binary.AppendUvarint(r.records, uint64(r.quiet)), flags)
	if flags&hasChanges != 0 {
		out = binary.AppendUvarint(out, uint64(len(s.Changes)))
		for _, c := range s.Changes {
			out = r.appendChange(out, c)
		}
	}
	for i, v := range []motion.Vec{s.Pointer, s.Motion, s.Wheel} {
		if flags&(hasPointer<<i) != 0 {
			out = appendVec(out, v)
		}
	}
	if flags&hasCarried != 0 {
		out = binary.AppendUvarint(out, uint64(s.Carried))
	}
	if flags&hasLastPressed != 0 {
		out = appendText(out, s.LastPressed.String())
	}
	if flags&hasSecond != 0 {
		out = appendSecond(out, s.Second)
	}
	if flags&hasTarget != 0 {
		out = appendTarget(out, s.Target)
	}
	r.records = out
	r.quiet = 0
	return check.Range("replay: the number of actions", float64(len(r.actions)), 0, maxActions)
}

// partsOf returns the flags of the parts of a sample that have to be written.
func partsOf(s input.Sample, lastPointer motion.Vec, lastTarget input.Target) (flags uint64) {
	add := func(flag uint64, present bool) {
		if present {
			flags |= flag
		}
	}
	add(hasChanges, len(s.Changes) > 0)
	add(hasPointer, !sameBits(s.Pointer, lastPointer))
	add(hasMotion, !sameBits(s.Motion, s.Pointer.Sub(lastPointer)))
	add(hasWheel, !sameBits(s.Wheel, motion.Vec{}))
	add(hasCarried, s.Carried != 0)
	add(hasLastPressed, s.LastPressed != 0)
	add(hasSecond, s.Second != input.SecondFinger{})
	add(hasTarget, s.Target != lastTarget)
	return flags
}

func appendTarget(out []byte, target input.Target) []byte {
	code := uint64(target.Widget) << targetShift
	if target.Enlarged {
		code |= targetEnlarged
	}
	if target.Tentative {
		code |= targetTentative
	}
	return binary.AppendUvarint(out, code)
}

func appendSecond(out []byte, finger input.SecondFinger) []byte {
	var flags byte
	if finger.Down {
		flags |= secondDown
	}
	if finger.Landed {
		flags |= secondLanded
	}
	if finger.Lifted {
		flags |= secondLifted
	}
	return appendVec(append(out, flags), finger.Pos)
}

// checkSample refuses what a player would.
func (r *Recorder) checkSample(s input.Sample) error {
	err := errors.Join(check.Range("replay: the number of changes in a tick", float64(len(s.Changes)), 0, maxChanges),
		check.Finite("replay: the sum of the pointer, its motion and the wheel", s.Pointer.Len()+s.Motion.Len()+s.Wheel.Len()))
	err = errors.Join(err, check.Range("replay: the sample's Carried", float64(s.Carried), 0, float64(len(s.Changes))))
	err = errors.Join(err, check.Finite("replay: the second finger's place", s.Second.Pos.Len()))
	if s.LastPressed != 0 {
		_, nameErr := s.LastPressed.MarshalText()
		err = errors.Join(err, nameErr)
	}
	for _, c := range s.Changes {
		err = errors.Join(err, check.Range("replay: an action's value", c.Value, 0, 1),
			check.Range("replay: the length of an action's name", float64(len(c.Action)), 0, maxName))
	}
	return err
}

func (r *Recorder) appendChange(out []byte, c input.Change) []byte {
	number, known := r.actions[c.Action]
	if !known {
		number = len(r.actions)
		r.actions[c.Action] = number
	}
	how := toValue
	if c.Value == 0 || c.Value == 1 {
		how = int(c.Value)
	}
	out = binary.AppendUvarint(out, uint64(number<<2|how))
	if !known {
		out = appendText(out, string(c.Action))
	}
	if how == toValue {
		out = appendFloat(out, c.Value)
	}
	return out
}

func (r *Recorder) flush() {
	if len(r.checks) == 0 {
		return
	}
	if r.fields.log.state != nil {
		r.payload = r.fields.appendBlock(r.payload[:0], len(r.checks))
		r.write(fieldsBlock, r.payload)
	}
	r.payload = append(binary.AppendUvarint(r.payload[:0], uint64(len(r.checks))), r.checks...)
	r.payload = append(binary.AppendUvarint(r.payload, r.hash), r.records...)
	r.write(r.kind, r.payload)
	r.checks = r.checks[:0]
	r.records = r.records[:0]
	r.quiet = 0
}

func (r *Recorder) write(kind byte, payload []byte) {
	if r.w == nil {
		return
	}
	r.out = r.blocks.append(r.out, kind, payload)
	if _, err := r.w.Write(r.out); err != nil {
		r.w, r.err = nil, fmt.Errorf("replay: %w", err)
	}
	r.out = r.out[:0]
}

// Ending writes the ticks that are waiting, and returns the bytes that would mark the end. A copy
// of what has been written, with those after it, is a whole recording. The recorder goes on.
func (r *Recorder) Ending() []byte {
	r.flush()
	blocks := r.blocks
	return blocks.append(nil, endBlock, nil)
}

// Close writes the ticks that are left, and marks the end. It does not close the
// writer, and returns the first error that there has been.
func (r *Recorder) Close() error {
	r.flush()
	r.write(endBlock, nil)
	err := r.err
	r.w, r.err = nil, cmp.Or(err, errors.New("replay: the recorder is closed"))
	return err
}
