package replay

import "encoding/binary"

// Track makes the recording hold short hashes of each field of a state, which is a
// pointer, so that a playback can say which fields differ. Call it before each tick, and
// [Player.Track] in the playback. Fields tagged `evenstep:"-"` or `steptest:"-"` are left
// out, and so is any field that changes between two ticks. A state with more fields than fit,
// which is tens of thousands, gives an error once; the recording can go on. Nil ends the
// tracking for good.
func (r *Recorder) Track(state any) error {
	if state == nil {
		r.fields.log = fieldLog{}
		return nil
	}
	return r.fields.log.beforeTick(state)
}

// fieldWriter makes the payloads of the blocks of fields.
type fieldWriter struct {
	log     fieldLog
	summary blockSummary
	ignored []bool // for each field that has been declared, as last written
}

func (w *fieldWriter) appendBlock(out []byte, ticks int) []byte {
	fields := w.log.fields
	out = binary.AppendUvarint(out, uint64(len(fields)-len(w.ignored)))
	for i := len(w.ignored); i < len(fields); i++ {
		shared := 0
		if i > 0 {
			shared = commonPrefix(fields[i-1].name, fields[i].name)
		}
		out = binary.AppendUvarint(out, uint64(shared))
		out = appendText(out, fields[i].name[shared:])
		w.ignored = append(w.ignored, false)
	}

	w.log.summarise(&w.summary, ticks, func(int) bool { return true })
	out = binary.AppendUvarint(out, uint64(ticks))
	for _, sum := range w.summary.byTick {
		out = append(out, byte(sum))
	}

	next := 0
	for i, field := range fields {
		skipped := uint64(i - next)
		switch sum := shortSum(w.summary.byField[i]); {
		case field.ignored != w.ignored[i]:
			w.ignored[i] = true
			out = binary.AppendUvarint(out, skipped<<1|fieldIgnored)
		case sum != 0:
			out = binary.AppendUvarint(out, skipped<<1)
			out = binary.LittleEndian.AppendUint16(out, sum)
		default:
			continue
		}
		next = i + 1
	}
	return out
}

func commonPrefix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
