package blend

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/evenstep/evenstep/internal/blendtag"
	"github.com/evenstep/evenstep/internal/walk"
)

// plan says where a type's tagged numbers are, and which of its parts lead to more.
// It also holds the objects of that type, so that each number is blended in one loop.
type plan struct {
	planKey
	fields  []*field
	columns []column // those of all the fields
	vectors *vectors // the same columns, or nil
	links   []*link
	id      []idPart

	// speculative is set if only an interface could bring a tag into the type.
	speculative bool

	objects
}

type planKey struct {
	typ       *walk.Type
	options   options // of a tagged pointer, slice, array or map that holds the type
	byAddress bool    // the objects are pointed to, and are known by their addresses
}

// field is a tagged field, with a column for each number in it.
type field struct {
	options
	columns []column
}

func (f *field) edited() bool { return slices.ContainsFunc(f.columns, column.edited) }

// link is a pointer, a slice, an array, a map or an interface that can lead to a tag.
type link struct {
	offset uintptr
	typ    *walk.Type
	elem   *plan // nil for an interface, and for a map in which only the keys lead on
	key    *plan // of a map whose keys lead on

	rows, rowsBefore   []row       // of a slice or an array, by the index of its owner
	boxes, boxesBefore map[int]box // of an interface, by the index of its owner
	lastHeld           *heldType   // of an interface
	maps               map[unsafe.Pointer]*trackedMap
}

// longestInlineArray is the length up to which a tagged array is one value, as a vector is.
const longestInlineArray = 16

// planner makes the plan for each type once.
type planner struct {
	reach  *reach
	plans  map[planKey]*plan
	all    []*plan
	err    error
	failed map[string]bool // the fields that err names
}

func newPlanner() planner {
	return planner{reach: newReach(), plans: map[planKey]*plan{}, failed: map[string]bool{}}
}

// planFor returns nil for a type that cannot lead to a tag.
func (pl *planner) planFor(key planKey) *plan {
	if !key.options.tagged() && !pl.reach.leadsToTag(key.typ) {
		return nil
	}
	if known := pl.plans[key]; known != nil {
		return known
	}
	p := &plan{planKey: key, speculative: !key.options.tagged() && !pl.reach.declared.leadsToTag(key.typ)}
	p.newcomers = map[unsafe.Pointer]struct{}{}
	pl.plans[key] = p
	pl.all = append(pl.all, p)
	p.id = pl.findID(key.typ, 0)
	if key.options.tagged() {
		pl.addField(p, key.typ, 0, key.options)
	} else {
		pl.addPart(p, key.typ, 0, nil)
	}
	p.vectors = vectorsOf(p.columns)
	return p
}

func (pl *planner) fail(parent *walk.Type, f walk.Field, cause error) {
	name := fieldName(parent, f)
	if !pl.failed[name] {
		pl.failed[name] = true
		pl.err = errors.Join(pl.err, fmt.Errorf("blend: %s has the tag %q: %w", name, f.Options, cause))
	}
}

func fieldName(parent *walk.Type, f walk.Field) string {
	if parent.Go.Name() == "" {
		return "struct{...}." + f.Name
	}
	return parent.Go.String() + "." + f.Name
}

// addField adds a value that a blend tag applies to.
func (pl *planner) addField(p *plan, t *walk.Type, offset uintptr, o options) {
	if isCollection(t) {
		pl.addLink(p, t, offset, o)
		return
	}
	f := &field{options: o}
	p.fields = append(p.fields, f)
	pl.addPart(p, t, offset, f)
}

// isCollection reports whether a tag on a t applies to each of the values that it leads to.
func isCollection(t *walk.Type) bool {
	return t.Kind == walk.Pointer || t.Kind == walk.Slice || t.Kind == walk.Map || t.Kind == walk.Array && t.Len > longestInlineArray
}

// addPart adds the value at an offset. The tagged field that it is part of may be nil.
func (pl *planner) addPart(p *plan, t *walk.Type, offset uintptr, within *field) {
	switch {
	case within != nil && isNumber(t):
		c := newColumn(t, offset, within.wrap)
		within.columns = append(within.columns, c)
		p.columns = append(p.columns, c)
	case within != nil && t.Kind == walk.Array && isCollection(t):
		pl.addLink(p, t, offset, within.options)
	case within != nil && t.Kind == walk.Array:
		for i := range t.Len {
			pl.addPart(p, t.Elem(), offset+uintptr(i)*t.Elem().Size, within)
		}
	case within == nil && !pl.reach.leadsToTag(t):
	case t.Kind == walk.Struct:
		pl.addStruct(p, t, offset, within)
	case pl.reach.leadsToTag(t):
		pl.addLink(p, t, offset, options{})
	}
}

func (pl *planner) addStruct(p *plan, t *walk.Type, offset uintptr, within *field) {
	for _, f := range t.Fields {
		if !blendtag.AsksForBlending(f.Options) {
			if f.Options != blendtag.ID && pl.reach.mayRead(t, f) {
				pl.addPart(p, f.Type, offset+f.Offset, within)
			}
			continue
		}
		o, err := parseOptions(fieldName(t, f), f.Options)
		if err == nil {
			err = checkType(f.Type, o)
		}
		if err != nil {
			pl.fail(t, f, err)
			continue
		}
		pl.addField(p, f.Type, offset+f.Offset, o)
	}
}

func (pl *planner) addLink(p *plan, t *walk.Type, offset uintptr, o options) {
	l := &link{offset: offset, typ: t}
	p.links = append(p.links, l)
	if t.Kind == walk.Interface {
		l.boxes, l.boxesBefore = map[int]box{}, map[int]box{}
		return
	}
	l.elem = pl.planFor(planKey{typ: t.Elem(), options: o, byAddress: t.Kind == walk.Pointer})
	if t.Kind == walk.Map {
		l.maps = map[unsafe.Pointer]*trackedMap{}
		if isReference(t.Key()) {
			l.key = pl.planFor(planKey{typ: t.Key()})
		}
	}
}

func isNumber(t *walk.Type) bool {
	return t.Kind == walk.Int || t.Kind == walk.Uint || t.Kind == walk.Float
}

// checkType returns why a tag cannot apply to a t, if it cannot.
func checkType(t *walk.Type, o options) error {
	inner := t
	for seen := map[*walk.Type]bool{}; isCollection(inner) && !seen[inner]; inner = inner.Elem() {
		seen[inner] = true
	}
	hasIntegers := holds(inner, walk.Int) || holds(inner, walk.Uint)
	switch {
	case !hasIntegers && !holds(inner, walk.Float):
		return fmt.Errorf("a %v holds no number to blend", t.Go)
	case hasIntegers && o.angle:
		return errors.New("an angle in radians is a float; for an integer, give the steps in a turn, as in wrap=360")
	case hasIntegers && o.wrap != float64(int64(o.wrap)):
		return errors.New("an integer can only wrap at a whole number")
	}
	return nil
}

// holds reports whether a tag on a t would apply to a number of that kind.
func holds(t *walk.Type, kind walk.Kind) bool {
	if t.Kind == walk.Array {
		return holds(t.Elem(), kind)
	}
	return t.Kind == kind || t.Go.PkgPath() != "sync/atomic" && slices.ContainsFunc(t.Fields, func(f walk.Field) bool {
		return !f.Skipped && f.Options != blendtag.ID && holds(f.Type, kind)
	})
}
