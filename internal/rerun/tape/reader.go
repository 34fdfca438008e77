package tape

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// maxData is the most bytes that one event holds, which is the pixels of the largest image.
const maxData = 1 << 30

// Reader reads a recording step by step.
type Reader struct {
	Header Header

	in    *bufio.Reader
	err   error // the first, after which all reads give zeros
	names []string
	next  Step
	done  bool
	files map[string]File
	end   *End
}

// NewReader reads the header.
func NewReader(r io.Reader) (*Reader, error) {
	buffered := bufio.NewReaderSize(r, maxHeader)
	header, err := readHeader(buffered)
	if err != nil {
		return nil, err
	}
	stream, err := gzip.NewReader(buffered)
	reader := &Reader{Header: header, err: err, files: map[string]File{}}
	if err == nil {
		reader.in = bufio.NewReader(stream)
	}
	return reader, nil
}

// Next returns the next step, beginning with Start. After the last, it returns io.EOF.
func (r *Reader) Next() (Step, error) {
	if r.done {
		return Step{}, io.EOF
	}
	step := r.next
	for r.err == nil {
		first := r.byte()
		if first < byte(Answer) || first >= shortUpdate {
			r.next = r.step(first)
			if r.err == nil {
				return step, nil
			}
		} else if event, ok := r.event(Kind(first)); ok && r.err == nil {
			step.Events = append(step.Events, event)
		}
	}
	r.done = true
	if !errors.Is(r.err, io.EOF) && !errors.Is(r.err, io.ErrUnexpectedEOF) {
		return step, fmt.Errorf("it is damaged: %w", r.err)
	}
	return step, nil
}

func (r *Reader) step(first byte) Step {
	switch kind := Kind(first); {
	case first >= shortLayout:
		return Step{Kind: Layout, Quanta: uint64(first - shortLayout)}
	case first >= shortUpdate:
		low := r.byte()
		high := r.byte()
		return Step{Kind: Update, Picture: first & PictureMask, State: uint16(high)<<8 | uint16(low)}
	case kind == Layout:
		return Step{Kind: Layout, Quanta: r.number()}
	case kind == Draw, kind == FinalDraw, kind == Return:
		return Step{Kind: kind}
	}
	r.fail(fmt.Errorf("a step has the unknown kind %d", first))
	return Step{}
}

// event reads one event, and reports whether it belongs in a step's list.
func (r *Reader) event(kind Kind) (Event, bool) {
	switch kind {
	case Answer:
		return Event{Kind: kind, Name: r.name(), Call: r.number(), Data: r.data()}, true
	case Clock:
		return Event{Kind: kind, Call: r.number(), Number: r.number()}, true
	case Field:
		return Event{Kind: kind, Name: r.name(), Number: r.number()}, true
	case Checkpoint:
		return Event{Kind: kind, Data: r.data()}, true
	case nameEvent:
		r.names = append(r.names, string(r.data()))
	case fileEvent:
		var file File
		r.fail(json.Unmarshal(r.data(), &file))
		if r.err == nil {
			r.files[file.Path] = file
		}
	case endEvent:
		var end End
		r.fail(json.Unmarshal(r.data(), &end))
		if r.err == nil {
			r.end = &end
		}
	default:
		r.fail(fmt.Errorf("an event has the unknown kind %d", kind))
	}
	return Event{}, false
}

func (r *Reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *Reader) byte() byte {
	b, err := r.in.ReadByte()
	r.fail(err)
	return b
}

func (r *Reader) number() uint64 {
	number, err := binary.ReadUvarint(r.in)
	r.fail(err)
	return number
}

func (r *Reader) name() string {
	number := r.number()
	if number >= uint64(len(r.names)) {
		r.fail(fmt.Errorf("name %d is not defined", number))
		return ""
	}
	return r.names[number]
}

func (r *Reader) data() []byte {
	length := r.number()
	if length > maxData {
		r.fail(fmt.Errorf("an event has %d bytes", length))
	}
	if r.err != nil {
		return nil
	}
	data := make([]byte, length)
	_, err := io.ReadFull(r.in, data)
	r.fail(err)
	return data
}

// Summary is what a replay must know of a recording before it begins.
type Summary struct {
	Header Header
	Ticks  int64
	Files  map[string]File
	End    *End // nil if the process was interrupted or killed, or was still running
	CutOff bool // the file ends in the middle of a write, so it has lost a part
}

// Summarize reads a whole file, and so finds any damage.
func Summarize(path string) (Summary, error) {
	file, err := os.Open(path)
	if err != nil {
		return Summary{}, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	summary, err := summarize(file)
	if err != nil {
		return Summary{}, fmt.Errorf("cannot read %s: %w", path, err)
	}
	summary.CutOff = summary.End == nil && !endsInFlush(file)
	return summary, nil
}

// endsInFlush reports whether a file ends in the empty block that each flush of a gzip stream writes.
func endsInFlush(file io.ReadSeeker) bool {
	const marker = "\x00\x00\xff\xff"
	if _, err := file.Seek(-int64(len(marker)), io.SeekEnd); err != nil {
		return false
	}
	last, err := io.ReadAll(file)
	return err == nil && string(last) == marker
}

func summarize(file io.Reader) (Summary, error) {
	r, err := NewReader(file)
	if err != nil {
		return Summary{}, err
	}
	summary := Summary{Header: r.Header, Files: r.files}
	for !r.done {
		step, err := r.Next()
		if err != nil {
			return Summary{}, err
		}
		if step.Kind == Update {
			summary.Ticks++
		}
	}
	summary.End = r.end
	return summary, nil
}
