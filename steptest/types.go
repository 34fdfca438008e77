package steptest

import (
	"reflect"
	"slices"
	"strings"
	"time"
)

// treatment is what the walk does with a type.
type treatment uint8

const (
	walked treatment = iota
	passedOver
	hashed // one value, whose insides would mean nothing to the user
)

func treatmentOf(t reflect.Type) treatment {
	const ours = "github.com/evenstep/evenstep"
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer, reflect.Uintptr:
		return passedOver
	case reflect.Pointer:
		// A graphics library's pointers are handles. Its values, such as vectors, are state.
		if elem := t.Elem(); elem.Kind() != reflect.Pointer && (isGraphics(elem.PkgPath()) || treatmentOf(elem) == passedOver) {
			return passedOver
		}
		return walked
	case reflect.Struct:
	default:
		return walked
	}
	switch pkg, name := t.PkgPath(), t.Name(); {
	case t == reflect.TypeFor[time.Time]() || strings.HasPrefix(pkg, "math/rand"):
		return hashed
	case pkg == ours && !slices.Contains([]string{"Timer", "Cooldown", "Stopwatch", "Scheduler", "task"}, name),
		within(pkg, ours+"/input", ours+"/profile", ours+"/ebitenloop", ours+"/replay"),
		pkg == "sync" || within(pkg, "time", "context", "os", "log", "net", "testing", "reflect", "regexp", "embed"),
		isGraphics(pkg) && containsAny(name, "Texture", "Image", "Shader", "Font", "Face", "Sound", "Music", "Model"):
		return passedOver
	}
	return walked
}

func isGraphics(pkg string) bool {
	return within(pkg, "image", "golang.org/x/image", "github.com/hajimehoshi/ebiten", "github.com/ebitengine",
		"github.com/gen2brain/raylib-go", "github.com/veandco/go-sdl2", "github.com/go-gl/glfw", "github.com/gdamore/tcell")
}

func within(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return pkg == root || strings.HasPrefix(pkg, root+"/") })
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// isTable reports whether v is so long a row of integers, such as a tile map, that
// it is compared as one value.
func isTable(v reflect.Value) bool {
	elem := v.Type().Elem()
	return v.Len() > 1<<14 && elem.Kind() >= reflect.Bool && elem.Kind() <= reflect.Uint32 && elem.Kind() != reflect.Int64
}

// digestOf hashes the integers in v, to as many bits as a float64 holds.
func digestOf(v reflect.Value) float64 { return float64(mixIn(0, v) >> 11) }

func mixIn(hash uint64, v reflect.Value) uint64 {
	switch kind := v.Kind(); {
	case v.CanInt():
		hash ^= uint64(v.Int())
	case v.CanUint():
		hash ^= v.Uint()
	case kind == reflect.Bool && v.Bool():
		hash ^= 1
	case kind == reflect.Struct:
		for i := range v.NumField() {
			hash = mixIn(hash, v.Field(i))
		}
	case kind == reflect.Array || kind == reflect.Slice:
		for i := range v.Len() {
			hash = mixIn(hash, v.Index(i))
		}
	case kind == reflect.Interface || kind == reflect.Pointer && treatmentOf(v.Type().Elem()) == hashed:
		hash = mixIn(hash, v.Elem())
	}
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	return (hash ^ hash>>32 + 1) * golden
}
