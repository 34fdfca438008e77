package tape

import (
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"io"
	"sync"
)

// Writer writes the part of a file that follows the header. It is safe for concurrent use.
// Only Flush and Close compress or write, so the other methods are quick.
type Writer struct {
	mu      sync.Mutex
	pending []byte
	names   map[string]uint64

	flushMu sync.Mutex
	out     *gzip.Writer
}

// NewWriter returns a writer that appends to w.
func NewWriter(w io.Writer) *Writer {
	return &Writer{names: map[string]uint64{}, out: gzip.NewWriter(w)}
}

// Step begins a step. It does not write the step's Events.
func (w *Writer) Step(step Step) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case step.Kind == Layout && step.Quanta < shortLayout:
		w.pending = append(w.pending, shortLayout|byte(step.Quanta))
	case step.Kind == Layout:
		w.pending = binary.AppendUvarint(append(w.pending, byte(Layout)), step.Quanta)
	case step.Kind == Update:
		w.pending = append(w.pending, shortUpdate|step.Picture&PictureMask)
		w.pending = binary.LittleEndian.AppendUint16(w.pending, step.State)
	case step.Kind != Start:
		w.pending = append(w.pending, byte(step.Kind))
	}
}

// Event adds an event to the latest step.
func (w *Writer) Event(event Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch event.Kind {
	case Answer:
		w.put(Answer, w.number(event.Name), event.Call, uint64(len(event.Data)))
	case Clock:
		w.put(Clock, event.Call, event.Number)
	case Field:
		w.put(Field, w.number(event.Name), event.Number)
	default:
		w.put(event.Kind, uint64(len(event.Data)))
	}
	w.pending = append(w.pending, event.Data...)
}

// File notes a path that the game has touched.
func (w *Writer) File(file File) {
	data, _ := json.Marshal(file) // plain data cannot fail
	w.Event(Event{Kind: fileEvent, Data: data})
}

func (w *Writer) put(kind Kind, numbers ...uint64) {
	w.pending = append(w.pending, byte(kind))
	for _, number := range numbers {
		w.pending = binary.AppendUvarint(w.pending, number)
	}
}

// number returns the number that stands for a name, and writes the name if it is new.
func (w *Writer) number(name string) uint64 {
	number, known := w.names[name]
	if !known {
		number = uint64(len(w.names))
		w.names[name] = number
		w.put(nameEvent, uint64(len(name)))
		w.pending = append(w.pending, name...)
	}
	return number
}

// Flush writes all that has been added, so that it outlasts the process.
func (w *Writer) Flush() error {
	w.flushMu.Lock()
	defer w.flushMu.Unlock()
	w.mu.Lock()
	data := w.pending
	w.pending = nil
	w.mu.Unlock()
	if len(data) == 0 || w.out == nil {
		return nil
	}
	if _, err := w.out.Write(data); err != nil {
		return err
	}
	return w.out.Flush()
}

// Close ends the stream. What is added later is dropped.
func (w *Writer) Close(end End) error {
	data, _ := json.Marshal(end) // plain data cannot fail
	w.Event(Event{Kind: endEvent, Data: data})
	err := w.Flush()
	w.flushMu.Lock()
	defer w.flushMu.Unlock()
	if w.out != nil {
		err = cmp.Or(err, w.out.Close())
		w.out = nil
	}
	return err
}
