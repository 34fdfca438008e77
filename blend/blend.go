package blend

import (
	"errors"
	"fmt"
	"log"
	"reflect"
	"slices"
	"unsafe"

	"github.com/evenstep/evenstep/internal/walk"
)

// Blender blends the tagged fields of one game. Get one from [New]. It is not safe for
// concurrent use, and no other goroutine may use the tagged state while it runs.
type Blender struct {
	_ walk.IsHandle

	// Warn is told, once for each field, that a draw function has changed a tagged
	// field. If it is nil, the warning goes to the standard logger.
	Warn func(error)

	game      unsafe.Pointer
	root      *plan // nil if the game can hold no tags
	planner   planner
	finder    finder
	teleports teleports
	warned    map[string]bool
	drawing   bool
}

// New returns a Blender for the state that game points to, which it takes as the latest
// tick. The error names each field that has a bad tag.
func New(game any) (*Blender, error) {
	v := reflect.ValueOf(game)
	if v.Kind() != reflect.Pointer {
		return nil, fmt.Errorf("blend: the game is a %T; want a pointer", game)
	}
	if v.IsNil() {
		return nil, errors.New("blend: the game is nil; want a pointer to its state")
	}
	b := &Blender{game: v.UnsafePointer(), planner: newPlanner(), warned: map[string]bool{}}
	b.finder = finder{planner: &b.planner, heldTypes: map[unsafe.Pointer]*heldType{}, openRows: map[openRow]bool{}}
	b.root = b.planner.planFor(planKey{typ: walk.TypeOf(v.Type().Elem()), byAddress: true})
	b.Tick()
	if err := b.Err(); err != nil {
		return nil, err
	}
	return b, nil
}

// Err returns the bad tags found since [New], in types that have turned up behind an
// interface. Those fields are not blended. Package ebitenloop ends the game with this error.
func (b *Blender) Err() error { return b.planner.err }

// Tick notes where everything is. Call it after each tick.
func (b *Blender) Tick() {
	if b.root == nil || b.drawing {
		return
	}
	b.finder.find(b.root, b.game)
	for _, p := range b.planner.all {
		p.readNumbers()
	}
	b.teleports.apply(b.planner.all)
	b.teleports.clear()
}

// Teleport keeps things from being blended in this tick, so that they appear at their new
// places. Each is a pointer to an object or to one field; what that points to in turn is
// still blended. With no argument, or with the game itself, nothing is blended in this tick.
// An element of a slice is known by its address, so call Teleport after sorting or compacting
// the slice. The error is for an argument that is not a pointer.
func (b *Blender) Teleport(things ...any) error {
	if len(things) == 0 {
		b.teleports.everything = true
	}
	for _, thing := range things {
		v := reflect.ValueOf(thing)
		if v.Kind() != reflect.Pointer {
			return fmt.Errorf("blend: cannot teleport a %T; want a pointer to it", thing)
		}
		if b.root == nil {
			continue
		}
		if v.UnsafePointer() == b.game && v.Type().Elem() == b.root.typ.Go {
			b.teleports.everything = true
		}
		b.teleports.add(v.UnsafePointer(), v.Type().Elem().Size())
	}
	return nil
}

// Draw calls draw with each tagged field set between its last two ticks: at the earlier
// one if alpha is 0, and at the later one if it is 1. Afterwards, even if draw panics, the
// fields hold their exact bits again. What draw writes to other fields stays.
//
// If draw sorts, shortens or appends to a slice of tagged values, each element still gets its
// own values back. Values of that type are not blended again, and [Blender.Warn] is told.
//
// Alpha may go down as well as up between calls. A field that has changed since the last
// Tick is drawn as it is.
func (b *Blender) Draw(alpha float64, draw func()) {
	if b.root == nil || b.drawing {
		draw()
		return
	}
	if !(alpha < 1) { // or NaN
		alpha = 1
	}
	b.teleports.apply(b.planner.all)
	b.loadMaps()
	for _, p := range b.planner.all {
		p.show(max(alpha, 0))
	}
	b.storeMaps()
	b.drawing = true
	defer b.restore()
	draw()
}

func (b *Blender) restore() {
	b.drawing = false
	b.loadMaps()
	// Backwards, since a number that is reached in two ways has been set twice.
	for _, p := range slices.Backward(b.planner.all) {
		p.restore()
	}
	for _, p := range b.planner.all {
		p.followMovedElements()
	}
	b.storeMaps()
	for _, p := range b.planner.all {
		b.warnOfEdits(p)
	}
}

func (b *Blender) loadMaps() {
	for _, m := range b.finder.mapsWithNumbers {
		m.load()
	}
}

func (b *Blender) storeMaps() {
	for _, m := range b.finder.mapsWithNumbers {
		m.store()
	}
}

func (b *Blender) warnOfEdits(p *plan) {
	for _, f := range p.fields {
		if !p.movedInDraw && !f.edited() || b.warned[f.name] {
			continue
		}
		b.warned[f.name] = true
		err := fmt.Errorf("blend: Draw changed %s, which is tagged, so the change was undone; make it in a tick", f.name)
		if p.movedInDraw {
			err = fmt.Errorf("blend: Draw moved the elements of a []%v, so %s is no longer blended; sort, add and remove them in a tick", p.typ.Go, f.name)
		}
		if b.Warn != nil {
			b.Warn(err)
		} else {
			log.Print(err)
		}
	}
}
