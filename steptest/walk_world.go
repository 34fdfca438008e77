package steptest

import (
	"reflect"

	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

// worldView is a world as the game sees it. How the world stores an entity depends on
// when the game looked at it, which may differ between runs and changes nothing.
type worldView struct {
	Gravity  motion.Vec
	Camera   world.Camera
	Entities map[string][]world.Entity // by name, in the order of spawning
}

// walkWorld walks an addressable [world.World].
func (w *walker) walkWorld(n *node, v reflect.Value) {
	actual := (*world.World)(v.Addr().UnsafePointer()) // Interface refuses an unexported field
	view := &worldView{actual.Gravity, actual.Camera, map[string][]world.Entity{}}
	for _, e := range actual.Copies() {
		view.Entities[e.Name] = append(view.Entities[e.Name], e)
	}
	w.views = append(w.views, view)
	w.walkStruct(n, reflect.ValueOf(view).Elem())
}
