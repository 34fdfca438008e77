package summary

import (
	"go/types"
	"strings"

	"github.com/evenstep/evenstep/internal/vet/names"
)

// engine is a library that is known by its import path, and whose source is not read.
type engine int

const (
	noEngine engine = iota
	ebitengine
	raylib
	pixel
	sdl
	glfw
	evenstep
)

func engineAt(path string) engine {
	under := func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") }
	last := path[strings.LastIndexByte(path, '/')+1:]
	switch {
	case strings.Contains(path+"/", "/examples/"), strings.Contains(path, "/cmd/"), strings.Contains(path, "/testdata/"):
		return noEngine
	case under("github.com/hajimehoshi/ebiten"):
		return ebitengine
	case under("github.com/faiface/pixel"), under("github.com/gopxl/pixel"):
		return pixel
	case under("github.com/go-gl/glfw"):
		return glfw
	case under("github.com/evenstep/evenstep"):
		return evenstep
	case last == "raylib" && strings.Contains(strings.ToLower(path), "raylib-go"), last == "raygui":
		return raylib
	case last == "sdl" && strings.Contains(path, "-sdl"), under("github.com/veandco/go-sdl2"):
		return sdl
	}
	return noEngine
}

// IsEngine reports whether a package is part of an engine, and so needs no summary.
func IsEngine(path string) bool { return engineAt(path) != noEngine }

func engineOf(object types.Object) engine { return engineAt(pathOf(object)) }

func pathOf(object types.Object) string {
	if fn, isFunc := object.(*types.Func); object == nil || isFunc && fn == nil || object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

func oneOf(name, list string) bool { return strings.Contains(" "+list+" ", " "+name+" ") }

// isType reports whether t is, or points to, an engine's type of that name.
func isType(t types.Type, e engine, name string) bool {
	named := namedOf(t)
	return named != nil && named.Obj().Name() == name && engineOf(named.Obj()) == e
}

// outsideValue returns what a function of an engine or of the standard library
// gives, or "" for a result that depends on the arguments alone.
func outsideValue(fn *types.Func) Node {
	name, e, path := fn.Name(), engineOf(fn), pathOf(fn)
	switch {
	case readsWallClock(fn), e != noEngine && oneOf(name, "GetTime GetTicks GetTicks64 GetTicksNS GetPerformanceCounter"):
		return Clock
	case e == raylib && name == "GetFrameTime", e == evenstep && name == "SpeedFactor":
		return Delta
	case readsMeasuredRate(fn):
		return Rate
	case (strings.Contains(path, "math") || e != noEngine) && oneOf(name, "Exp Exp2 Expm1 Pow"):
		return Exponential
	case path == "iter" && oneOf(name, "Pull Pull2"):
		return Coroutine
	case e == noEngine:
		return ""
	case names.Event(name), names.Has(name, "repeat* typed"), strings.HasSuffix(name, "PressDuration"), strings.HasSuffix(path, "raygui"),
		e == raylib && names.Has(name, "pressed released detected resized"), e == evenstep && oneOf(name, "Pressed Released Presses"),
		oneOf(name, "PollEvent WaitEvent AppendInputChars InputChars"):
		return Event
	case names.Has(name, "pressed down held") || oneOf(name, "GetKey GetKeyboardState GetMouseButton"):
		return Held
	case names.Has(name, "mouse cursor wheel touch"):
		return Mouse
	}
	return ""
}

func readsWallClock(fn *types.Func) bool {
	return pathOf(fn) == "time" && oneOf(fn.Name(), "Now Since Until")
}

func readsMeasuredRate(fn *types.Func) bool {
	return engineOf(fn) == ebitengine && oneOf(fn.Name(), "ActualTPS ActualFPS CurrentTPS CurrentFPS") ||
		engineOf(fn) == raylib && fn.Name() == "GetFPS"
}

func isRandom(fn *types.Func) bool { return oneOf(pathOf(fn), "math/rand math/rand/v2") }

func readsGlobalRandom(fn *types.Func) bool {
	return isRandom(fn) && fn.Signature().Recv() == nil && !names.Has(fn.Name(), "new seed")
}

func isSchedulerMethod(fn *types.Func, list string) bool {
	receiver := fn.Signature().Recv()
	return receiver != nil && isType(receiver.Type(), evenstep, "Scheduler") && oneOf(fn.Name(), list)
}

// advancesEvenstepValue reports whether a method moves a timer, a tween or the like on in time.
func advancesEvenstepValue(fn *types.Func, receiver types.Type) bool {
	return engineOf(fn) == evenstep && oneOf(fn.Name(), "Step Advance") && !isType(receiver, evenstep, "Clock") && !isType(receiver, evenstep, "Loop")
}

func readsPress(fn *types.Func) bool {
	return engineOf(fn) == ebitengine && fn.Pkg().Name() == "inpututil" && names.Has(fn.Name(), "just") &&
		names.Has(fn.Name(), "pressed released")
}

// presentsFrame reports whether a function is called once in each frame of an engine's loop.
func presentsFrame(fn *types.Func) bool {
	receiver := fn.Signature().Recv()
	switch engineOf(fn) {
	case raylib:
		return oneOf(fn.Name(), "WindowShouldClose EndDrawing")
	case pixel:
		return receiver != nil && isType(receiver.Type(), pixel, "Window") && oneOf(fn.Name(), "Update Closed SwapBuffers")
	case sdl:
		return oneOf(fn.Name(), "Present RenderPresent GLSwap UpdateSurface")
	case glfw:
		return oneOf(fn.Name(), "SwapBuffers ShouldClose")
	case evenstep:
		return receiver != nil && isType(receiver.Type(), evenstep, "Clock") && fn.Name() == "Advance"
	}
	return false
}

// fieldValue returns what a field of one of Evenstep's types holds, or "".
func fieldValue(owner types.Type, field string) Node {
	if !isType(owner, evenstep, "Frame") && !isType(owner, evenstep, "Tick") {
		return ""
	}
	if oneOf(field, "Delta RealDelta Measured Seconds Ticks") {
		return Delta
	}
	return Clock
}

// fieldHook returns the hook that a field of one of Evenstep's Game types or widgets is, or 0.
func fieldHook(owner types.Type, field string) Hook {
	if named := namedOf(owner); named != nil && engineOf(named.Obj()) == evenstep && named.Obj().Pkg().Name() == "ui" && names.Has(field, "on") {
		return Widget
	}
	if !isType(owner, evenstep, "Game") {
		return 0
	}
	return map[string]Hook{"Input": EvenstepUpdate, "Tick": EvenstepTick, "Update": EvenstepUpdate, "Draw": EvenstepDraw}[field]
}

// argumentHook returns the hook that the functions given to fn are, or 0.
func argumentHook(fn *types.Func) Hook {
	isDonburi := strings.HasSuffix(pathOf(fn), "/donburi/ecs")
	switch {
	case engineOf(fn) == ebitengine && fn.Name() == "Run", isDonburi && fn.Name() == "AddSystem":
		return EbitenUpdate
	case isDonburi && fn.Name() == "AddRenderer":
		return EbitenDraw
	case isSchedulerMethod(fn, "After Every"):
		return Scheduled
	}
	return 0
}

// methodRoots notes the hooks of a type that is an ebiten.Game or an app.State.
func (b *builder) methodRoots(t types.Type, methods map[string]*types.Func) {
	add := func(hook Hook, name string) {
		if method := methods[name]; method != nil {
			b.root(hook, funcNode(method))
		}
	}
	takesScreen := func(name string) bool {
		method := methods[name]
		return method != nil && method.Signature().Params().Len() == 1 &&
			isType(method.Signature().Params().At(0).Type(), ebitengine, "Image")
	}
	update, layout := methods["Update"], methods["Layout"]
	isGame := update != nil && layout != nil && layout.Signature().Results().Len() == 2 &&
		(takesScreen("Update") || takesScreen("Draw") && update.Signature().Params().Len() == 0)
	if isGame {
		add(EbitenUpdate, "Update")
		add(EbitenDraw, "Draw")
	}
	scene, _, _ := types.LookupFieldOrMethod(t, true, nil, "Scene")
	if field, ok := scene.(*types.Var); ok && field.Embedded() && isType(field.Type(), evenstep, "Scene") {
		add(EvenstepTick, "Tick")
		add(StateTick, "Tick")
		add(StateEnter, "Enter")
		add(EvenstepUpdate, "Update")
		add(EvenstepDraw, "Draw")
	}
}
