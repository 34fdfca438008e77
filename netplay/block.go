package netplay

import "bytes"

// A block is one player's input in a range of ticks, as it goes in a packet:
//
//	block = run... 0
//	run   = ticks edit... 0
//	edit  = length skipped byte...
//
// Each number is a varint. A run's edits turn the input of the tick before it into its own,
// so input that is held costs three bytes however large it is.
type block struct {
	start int64
	runs  []byte
}

// maxBlockTicks bounds the work of writing a block.
const maxBlockTicks = 1024

// appendBlock appends a player's input from start towards end, and returns the tick that it
// reached. The packet grows to at most share bytes, or to limit bytes for a first run.
func appendBlock(packet []byte, log *inputLog, player int, start, end int64, share, limit int) ([]byte, int64) {
	end = min(end, start+maxBlockTicks)
	tick := start
	for tick < end {
		value := log.at(player, tick)
		next := tick + 1
		for next < end && bytes.Equal(value, log.at(player, next)) {
			next++
		}
		longer := appendEdits(appendNumbers(packet, next-tick), log.at(player, tick-1), value)
		if len(longer) > limit {
			break
		}
		packet = longer
		tick = next
		limit = min(limit, share)
	}
	return append(packet, 0), tick
}

func appendEdits(packet, old, value []byte) []byte {
	const editCost = 2 // bytes; a shorter gap is cheaper to send than to skip
	written := 0
	for start := 0; start < len(value); start++ {
		if value[start] == old[start] {
			continue
		}
		end := start + 1
		for i := end; i < len(value) && i <= end+editCost; i++ {
			if value[i] != old[i] {
				end = i + 1
			}
		}
		packet = appendNumbers(packet, int64(end-start), int64(start-written))
		packet = append(packet, value[start:end]...)
		written = end
		start = end
	}
	return append(packet, 0)
}

// run reads a run and makes its edits to value. It returns its ticks, or 0 at the block's end.
func (r *reader) run(value []byte) int64 {
	ticks := r.upTo(maxBlockTicks)
	for ticks > 0 {
		length := r.upTo(int64(len(value)))
		if length == 0 {
			break
		}
		value = value[r.upTo(int64(len(value))-length):]
		value = value[copy(value, r.take(int(length))):]
	}
	return ticks
}

// runs reads and checks the runs of a block. scratch has the size of an input.
func (r *reader) runs(scratch []byte) []byte {
	all := r.rest
	for r.run(scratch) > 0 {
		continue
	}
	return all[:len(all)-len(r.rest)]
}

// addTo makes the block's input final, up to limit. It passes over the ticks that the log has,
// and over a block that would leave a gap.
func (b block) addTo(log *inputLog, player int, limit int64, scratch []byte) {
	if b.start > log.length(player) {
		return
	}
	copy(scratch, log.at(player, b.start-1))
	r := reader{rest: b.runs}
	end := b.start
	for ticks := r.run(scratch); ticks > 0; ticks = r.run(scratch) {
		end += ticks
		log.extend(player, min(end, limit), scratch)
	}
}
