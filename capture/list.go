package capture

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"
)

// listCell returns the number on a line of a list, with its unit if it has one.
func listCell(line []byte) []byte { return unquote(bytes.Trim(line, " \t,;")) }

// checkList refuses a list that is more likely something else, or in another unit.
func (t *table) checkList(s *Stream) error {
	if i := slices.IndexFunc(t.Skipped, func(skip Skip) bool { return skip.Rows > t.frames }); i >= 0 {
		return fmt.Errorf("the format is unknown: most lines are not numbers, as line %d; %s", t.Skipped[i].FirstLine, expected)
	}
	counting := t.unit == 0 && len(s.Frames) >= 5 && t.columns[0].decimal == ','
	for i, d := range s.Frames {
		counting = counting && d/time.Millisecond == s.Frames[0]/time.Millisecond+time.Duration(i)
	}
	if counting {
		return errors.New(`the lines could be decimals, or a frame's number and its time; add a first line, "frame,frame_ms" or "frametime (ms)"`)
	}
	median := s.Stats().Median
	if median < 20*time.Microsecond && t.unit != 0 {
		return fmt.Errorf("the middle frame time is %v, which is too short to be one; check the unit, and save the file without thousands separators", median)
	}
	if t.unit == 0 && !t.unitsGiven && (median < 100*time.Microsecond || median > time.Second) {
		return fmt.Errorf(`the middle frame time is %v, which hardly means ms; name the unit on the first line, as "frametime (s)", "frametime (ms)" or "frametime (us)"`,
			float64(median)/1e6)
	}
	return nil
}
