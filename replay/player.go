package replay

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/version"
)

// Player reads a recording, a block at a time. Beside the header it holds a few MB at most,
// whatever the file claims.
type Player struct {
	Header Header

	// Simulation and Build name the code that made the recording: the version of Evenstep's
	// simulation, and the game's build. Build is empty if that is not known.
	Simulation int
	Build      string

	// ByFields makes Check compare the fields of [Player.Track] in place of the hash. Set it
	// before the first tick, if the game now works out its hash in another way than it did.
	ByFields bool

	format int    `walk:"unchecked"`
	cause  string // of a divergence, should there be one
	r      *bufio.Reader
	blocks blocks
	buffer []byte
	err    error

	actions    []input.Action
	sample     input.Sample
	state      input.State
	ticks      int64 // given out
	checked    int64
	unfinished bool   // the latest tick was, when it was recorded
	hash       uint64 // of the playback's states so far
	fields     fieldChecker
	diverged   *Divergence // found, but not returned until the end of the block can name its fields
	reported   error       // the divergence that has been returned

	// Of the block being played.
	checks   []byte // the first is for the latest tick
	unplayed bool   // the recorded game had ended before it
	lastHash uint64
	records  payloadReader
	quiet    int // ticks until the next record, or -1 if there is none
}

// NewPlayer reads the header, and refuses a recording of any game but the one named.
func NewPlayer(r io.Reader, game string) (*Player, error) {
	p := &Player{r: bufio.NewReader(r), fields: fieldChecker{numbers: map[string]int{}}}
	format, err := readFormat(p.r)
	if err != nil {
		return nil, err
	}
	p.format = format
	p.blocks = newBlocks(format)
	if err := p.readHeader(); err != nil {
		return nil, err
	}
	if p.Header.Game != game {
		return nil, fmt.Errorf("replay: the recording is of the game %q, not %q", p.Header.Game, game)
	}
	var build string
	if p.Build != "" {
		build = version.Build() // now, since a later go build may replace the executable
	}
	p.cause = p.causeOfDifference(build)
	return p, nil
}

// fail ends the playback, with an error that names the cause.
func (p *Player) fail(cause error) error {
	switch {
	case errors.Is(cause, io.ErrUnexpectedEOF):
		p.err = fmt.Errorf("replay: %w after %d ticks", ErrCut, p.ticks)
	case errors.As(cause, new(corrupt)):
		p.err = fmt.Errorf("replay: the recording is corrupt after %d ticks: %w", p.ticks, cause)
	default:
		p.err = fmt.Errorf("replay: %w", cause)
	}
	return p.err
}

// Next returns the recorded input for a tick, in the place of [input.Input.Tick]. After
// the last it returns io.EOF, or an error that wraps [ErrCut].
func (p *Player) Next(tick evenstep.Tick) (*input.State, error) {
	if p.err == nil && tick.Seconds != 1/p.Header.TickRate {
		p.err = fmt.Errorf("replay: the recording has %v ticks a second, and the game %v; set the clock from the header", p.Header.TickRate, 1/tick.Seconds)
	}
	if len(p.checks) > 1 {
		p.checks = p.checks[1:]
	} else if p.err == nil {
		p.readBlock()
	}
	if p.err != nil {
		return nil, p.err
	}
	p.sample = input.Sample{Changes: p.sample.Changes[:0], Pointer: p.sample.Pointer, Target: p.sample.Target}
	p.unfinished = false
	if p.quiet == 0 {
		p.readRecord()
	} else if p.quiet > 0 {
		p.quiet--
	}
	if p.records.failed || len(p.checks) == 1 && p.quiet >= 0 {
		return nil, p.fail(corrupt("a tick's input makes no sense"))
	}
	p.ticks++
	p.state.Apply(p.sample, tick.Delta)
	return &p.state, nil
}

func (p *Player) readBlock() {
	p.fields.byTick = p.fields.byTick[:0]
	kind, payload, err := p.blocks.read(p.r, p.buffer)
	if err == nil && kind == fieldsBlock && p.format > 1 && p.fields.readBlock(payload, p.format) {
		kind, payload, err = p.blocks.read(p.r, payload)
	}
	p.buffer = payload
	p.records = payloadReader{rest: payload}
	p.checks = p.records.bytes(maxPayload)
	p.lastHash = p.records.number(math.MaxUint64)
	p.unplayed = kind == unplayedBlock
	fieldTicks := len(p.fields.byTick)
	switch {
	case err != nil:
		_ = p.fail(err)
	case kind == endBlock:
		p.err = io.EOF
	case kind != ticksBlock && !p.unplayed || len(p.checks) == 0 || fieldTicks > 0 && fieldTicks != len(p.checks):
		_ = p.fail(corrupt("a block makes no sense"))
	}
	p.readQuiet()
}

func (p *Player) readQuiet() {
	p.quiet = -1
	if len(p.records.rest) > 0 {
		p.quiet = int(p.records.number(maxPayload))
	}
}

func (p *Player) readRecord() {
	f, s := &p.records, &p.sample
	flags := f.number(allFlags)
	p.unfinished = flags&unfinished != 0
	if flags&hasChanges != 0 {
		for range f.number(maxChanges) {
			s.Changes = append(s.Changes, p.readChange())
		}
	}
	if flags&hasPointer != 0 {
		before := s.Pointer
		s.Pointer = f.vec()
		s.Motion = s.Pointer.Sub(before)
	}
	if flags&hasMotion != 0 {
		s.Motion = f.vec()
	}
	if flags&hasWheel != 0 {
		s.Wheel = f.vec()
	}
	if flags&hasCarried != 0 {
		s.Carried = int(f.number(uint64(len(s.Changes))))
	}
	if flags&hasLastPressed != 0 && s.LastPressed.UnmarshalText(f.bytes(maxName)) != nil {
		f.failed = true
	}
	if flags&hasSecond != 0 {
		bits := f.number(secondDown | secondLanded | secondLifted)
		s.Second = input.SecondFinger{Pos: f.vec(), Down: bits&secondDown != 0, Landed: bits&secondLanded != 0, Lifted: bits&secondLifted != 0}
	}
	if flags&hasTarget != 0 {
		code := f.number(math.MaxUint16<<targetShift | targetEnlarged | targetTentative)
		s.Target = input.Target{Enlarged: code&targetEnlarged != 0, Tentative: code&targetTentative != 0, Widget: uint16(code >> targetShift)}
	}
	p.readQuiet()
}

func (p *Player) readChange() (c input.Change) {
	f := &p.records
	code := f.number(uint64(min(len(p.actions), maxActions-1)<<2 | toValue))
	if number := int(code >> 2); number == len(p.actions) {
		p.actions = append(p.actions, input.Action(f.bytes(maxName)))
	}
	c = input.Change{Action: p.actions[code>>2], Value: float64(code & 3)}
	if code&3 == toValue {
		c.Value = f.float()
	}
	f.failed = f.failed || c.Value < 0 || c.Value > 1
	return c
}
