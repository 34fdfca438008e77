package replay

import (
	"slices"
	"strings"

	"github.com/evenstep/evenstep/internal/suspects"
)

// Track compares the fields of a state with those that [Recorder.Track] recorded, if it
// did. Call it before each tick. [Player.Check] then returns a [*FieldDivergence], up to
// half a second of ticks after the one that differs, so call [Player.Finish] if the game
// ends before the recording does.
//
// A field that only one of the two builds has is not compared.
func (p *Player) Track(state any) error {
	if p.format == 1 || p.reported != nil {
		return nil
	}
	p.fields.log.hasher.IgnoreAliases = p.format == 2
	return p.fields.log.beforeTick(state)
}

// fieldChecker reads the blocks of fields, and compares a playback with them.
type fieldChecker struct {
	log      fieldLog
	summary  blockSummary
	compared bool // some field has been

	// As recorded.
	numbers  map[string]int // of the fields, by name
	lastName string
	recorded []recordedField
	byTick   []byte // of the block being played; empty if it has no fields
}

type recordedField struct {
	sum       uint16 // in the block being played
	ignored   bool
	mayDiffer bool // it is still compared, since a tick is exact only if each field was
}

// readBlock reports whether the payload makes sense.
func (c *fieldChecker) readBlock(payload []byte, format int) bool {
	r := payloadReader{rest: payload}
	var added []string
	for range r.number(uint64(maxFields - len(c.recorded))) {
		shared := r.number(uint64(len(c.lastName)))
		c.lastName = c.lastName[:shared] + string(r.bytes(maxFieldName-shared))
		c.numbers[c.lastName] = len(c.recorded)
		c.recorded = append(c.recorded, recordedField{})
		added = append(added, c.lastName)
	}
	if format == 2 {
		c.markRetiredFields(added)
	}
	c.byTick = append(c.byTick[:0], r.bytes(maxPayload)...)

	for i := range c.recorded {
		c.recorded[i].sum = 0
	}
	for i := 0; len(r.rest) > 0 && !r.failed; i++ {
		code := r.number(2 * maxFields)
		i += int(code >> 1)
		if i >= len(c.recorded) {
			return false
		}
		if code&fieldIgnored != 0 {
			c.recorded[i].ignored = true
		} else {
			c.recorded[i].sum = r.uint16()
		}
	}
	return !r.failed
}

// markRetiredFields is for format 2. There, a world's Bodies and Rules2 hold a solver's inner
// state, which cannot be compared, and its tile art, which is only drawn, has another hash.
func (c *fieldChecker) markRetiredFields(names []string) {
	for _, name := range names {
		field := &c.recorded[c.numbers[name]]
		field.ignored = c.isInWorld(name, "Bodies") || c.isInWorld(name, "Rules2")
		field.mayDiffer = strings.HasSuffix(name, ".Look.Art.art")
	}
}

// isInWorld reports whether a name is under a field of a world, which is known by its Overlaps.
func (c *fieldChecker) isInWorld(name, field string) bool {
	path := strings.TrimPrefix(name, "len(")
	for end := range len(path) {
		if strings.HasPrefix(path[end:], field) {
			if _, found := c.numbers["len("+path[:end]+"Overlaps)"]; found {
				return true
			}
		}
	}
	return false
}

func (c *fieldChecker) active() bool { return c.log.state != nil && len(c.byTick) > 0 }

// recordedAs returns what the recording has for one of the playback's fields.
func (c *fieldChecker) recordedAs(field int) (sum uint16, ok bool) {
	number, known := c.numbers[c.log.fields[field].name]
	if !known {
		return 0, false
	}
	return c.recorded[number].sum, !c.recorded[number].ignored && !c.log.fields[field].ignored
}

// compareBlock returns the fields that differ, and ignores them from now on. It also returns
// the first tick within the block that may differ. That tick is exact unless its recorded hash
// may cover a field that was not compared.
func (c *fieldChecker) compareBlock() (names []string, tick int, exact bool) {
	changes := c.log.changes
	c.log.summarise(&c.summary, len(c.byTick), func(field int) bool {
		_, ok := c.recordedAs(field)
		return ok
	})
	uncompared := 0 // of the fields that changed in the recording
	for _, field := range c.recorded {
		if field.sum != 0 {
			uncompared++
		}
	}
	var differing []int
	for i, sum := range c.summary.byField {
		recorded, ok := c.recordedAs(i)
		if !ok {
			continue
		}
		c.compared = true
		if recorded != 0 {
			uncompared--
		}
		if recorded == shortSum(sum) {
			continue
		}
		c.log.fields[i].ignored = true
		if c.recorded[c.numbers[c.log.fields[i].name]].mayDiffer {
			uncompared++
		} else {
			differing = append(differing, i)
		}
	}
	for tick < len(c.byTick)-1 && c.byTick[tick] == byte(c.summary.byTick[tick]) {
		tick++
	}
	return c.causeFirst(differing, changes, tick), tick, uncompared == 0
}

// causeFirst names fields that differ. A recording does not say since when each has, so those
// that the playback changed in the first tick that differs count as the earliest.
func (c *fieldChecker) causeFirst(differing []int, changes []fieldChange, firstTick int) []string {
	if len(differing) == 0 {
		return nil
	}
	early := map[int]bool{}
	for _, change := range changes {
		if change.tick == firstTick {
			early[change.field] = true
		}
	}
	var fields []suspects.Field
	for _, field := range differing {
		fields = append(fields, suspects.Field{Path: c.log.fields[field].name, Late: !early[field]})
	}
	return suspects.Order(fields)
}

// missingTypes returns the paths, such as "stack[*].(main.play)", of the types that an interface
// has held in the recording and never in the playback. None of their fields can be compared.
func (c *fieldChecker) missingTypes() (names []string) {
	tracked := map[string]bool{}
	for _, field := range c.log.fields {
		tracked[field.name] = !field.ignored
	}
	for name, number := range c.numbers {
		_, known := tracked[name]
		dot := strings.LastIndex(name, ".(")
		if !known && !c.recorded[number].ignored && dot >= 0 && strings.HasSuffix(name, ")") && tracked[name[:dot]] {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
