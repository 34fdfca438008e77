package blend

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/evenstep/evenstep/internal/blendtag"
	"github.com/evenstep/evenstep/internal/mix"
	"github.com/evenstep/evenstep/internal/walk"
)

// idPart is an integer, a string or a pointer in a field that is tagged as an id.
type idPart struct {
	offset uintptr
	typ    *walk.Type
}

// findID returns the parts of a struct's id. If it has none of its own, that of the first
// struct in it serves, such as one that it embeds.
func (pl *planner) findID(t *walk.Type, offset uintptr) []idPart {
	var own, inner []idPart
	for _, f := range t.Fields {
		switch {
		case f.Options == blendtag.ID && own != nil:
			pl.fail(t, f, errors.New("the struct already has an id"))
		case f.Options == blendtag.ID:
			own = idParts(f.Type, offset+f.Offset)
			if own == nil {
				pl.fail(t, f, fmt.Errorf("a %v cannot be an id; want an integer, a string or a pointer, or a struct or an array of them", f.Type.Go))
			}
		case inner == nil && !f.Skipped:
			inner = pl.findID(f.Type, offset+f.Offset)
		}
	}
	if own != nil {
		return own
	}
	return inner
}

// idParts returns nil for a type that cannot be an id.
func idParts(t *walk.Type, offset uintptr) []idPart {
	if t.Kind == walk.Int || t.Kind == walk.Uint || t.Kind == walk.Bool || t.Kind == walk.Pointer || t.Kind == walk.String {
		return []idPart{{offset, t}}
	}
	members := t.Fields
	for i := range t.Len {
		members = append(members, walk.Field{Type: t.Elem(), Offset: uintptr(i) * t.Elem().Size})
	}
	var parts []idPart
	for _, member := range members {
		more := idParts(member.Type, offset+member.Offset)
		if more == nil {
			return nil
		}
		parts = append(parts, more...)
	}
	return parts
}

// readID returns an object's id as one number. It is exact for one integer, and a hash otherwise.
func readID(parts []idPart, object unsafe.Pointer) uint64 {
	id := walk.ScalarBits(parts[0].typ, unsafe.Add(object, parts[0].offset))
	for _, part := range parts[1:] {
		id = mix.Words(id, walk.ScalarBits(part.typ, unsafe.Add(object, part.offset)))
	}
	return id
}
