package save_test

// These tests hold the library's types to what a save needs of them.

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/internal/enginetick"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/world"
)

type copier func(from, to any) error

func copiers() map[string]copier {
	return map[string]copier{
		"json": func(from, to any) error {
			data, err := json.Marshal(from)
			if err != nil {
				return err
			}
			return json.Unmarshal(data, to)
		},
		"gob": func(from, to any) error {
			var data bytes.Buffer
			if err := gob.NewEncoder(&data).Encode(from); err != nil {
				return err
			}
			return gob.NewDecoder(&data).Decode(to)
		},
	}
}

// parts embeds every type that can be stored whole.
type parts struct {
	evenstep.Timer
	evenstep.Cooldown
	evenstep.Stopwatch
	evenstep.Clock
	motion.Animation
	motion.Follower
	motion.Path
	motion.Spring[motion.Vec]
	motion.Interpolated[motion.Radians]
	input.State
	world.ID
	world.Shape
}

func partsInMidPlay() *parts {
	route := evenstep.Must(motion.NewCatmullRom(motion.V(0, 0), motion.V(10, 3), motion.V(4, 9)))
	p := &parts{
		Timer:     evenstep.Must(evenstep.NewRepeatingTimer(time.Second)),
		Cooldown:  evenstep.Must(evenstep.NewCooldown(time.Second)),
		Animation: evenstep.Must(motion.NewAnimation(motion.PingPong, append(motion.EvenCels(0, 3, time.Second), motion.Cel{Duration: time.Second, Event: "step"})...)),
		Follower:  evenstep.Must(motion.NewFollower(route, 3, motion.Loop)),
		Path:      *route,
		Spring:    evenstep.Must(motion.NewSpring(motion.V(1, 2), 3, 0.5)),
		ID:        evenstep.Must(new(world.World).Spawn(world.Entity{})),
		Shape:     world.Box(3, 5),
	}
	const delta = 1234567891
	p.Timer.Advance(delta)
	p.Timer.SetPaused(true)
	p.Hold(delta)
	p.Stopwatch.Advance(delta)
	p.Clock.Advance(delta)
	p.Animation.Advance(delta / 2)
	p.Animation.Advance(delta)
	p.Follower.Step(0.7)
	p.Spring.Step(motion.Vec{}, 0.1)
	p.Set(1)
	p.Set(2)
	p.Apply(input.Sample{Changes: []input.Change{{Action: "jump", Value: 1}}, Pointer: motion.V(3, 4), LastPressed: input.KeySpace}, delta)
	return p
}

func TestEachTypeComesBackEqual(t *testing.T) {
	for format, copyTo := range copiers() {
		for _, saved := range []*parts{partsInMidPlay(), {}} {
			for field, value := range reflect.ValueOf(saved).Elem().Fields() {
				loaded := reflect.New(field.Type)
				if err := copyTo(value.Interface(), loaded.Interface()); err != nil || !reflect.DeepEqual(loaded.Elem().Interface(), value.Interface()) {
					t.Errorf("%s: %v came back as %.200v (%v); want %.200v", format, field.Type, loaded.Elem(), err, value)
				}
			}
		}
	}
}

// Never write this file again: it stands for the saves that players have.
func TestTheGoldenFormsLoad(t *testing.T) {
	var loaded parts
	if err := json.Unmarshal(evenstep.Must(os.ReadFile("testdata/forms-version-1.json")), &loaded); err != nil || !reflect.DeepEqual(&loaded, partsInMidPlay()) {
		t.Errorf("the loaded values differ (%v)", err)
	}
}

func TestAnAlteredFormIsRefusedOrWorks(t *testing.T) {
	golden := evenstep.Must(os.ReadFile("testdata/forms-version-1.json"))
	for _, at := range regexp.MustCompile(`:\[?(-?\d[\d.e+-]*)`).FindAllSubmatchIndex(golden, -1) {
		for _, odd := range []string{"0", "-1", "9223372036854775807", `"NaN"`} {
			var p parts
			if json.Unmarshal(fmt.Appendf(nil, "%s%s%s", golden[:at[2]], odd, golden[at[3]:]), &p) != nil {
				continue
			}
			p.Timer.Advance(time.Second)
			p.Progress()
			p.Hold(time.Second)
			p.Animation.Advance(time.Second)
			p.Image()
			p.Follower.Step(1)
			p.Facing()
			p.Repeats("jump", time.Second, time.Second)
			if frame := p.Clock.Advance(time.Second); frame.Ticks < 0 || frame.Ticks > 1e8 {
				t.Errorf("with %s at byte %d, a frame has %d ticks", odd, at[2], frame.Ticks)
			}
		}
	}
}

func TestNoTypeHasAMethodThatWouldTakeOverAStructThatEmbedsIt(t *testing.T) {
	types := []reflect.Type{
		reflect.TypeFor[evenstep.Scheduler](), reflect.TypeFor[evenstep.Task](), reflect.TypeFor[evenstep.Sequence](),
		reflect.TypeFor[world.World](), reflect.TypeFor[world.Entity](), reflect.TypeFor[world.Camera](), reflect.TypeFor[motion.Vec](),
	}
	for field := range reflect.TypeFor[parts]().Fields() {
		types = append(types, field.Type)
	}
	for _, typ := range types {
		for method := range reflect.PointerTo(typ).Methods() {
			if regexp.MustCompile(`arshal|^Gob|^IsZero$`).MatchString(method.Name) {
				t.Errorf("%v has the method %s", typ, method.Name)
			}
		}
	}
}

func TestAStructKeepsItsOwnFieldsAndThoseThatItEmbeds(t *testing.T) {
	type one struct {
		evenstep.Timer
		Score int
	}
	type two struct {
		world.ID
		world.Entity
		HP int
	}
	type level struct {
		world.World
		Score int
	}
	p := partsInMidPlay()
	entity := world.Entity{Parent: p.ID, Path: &p.Follower, Animation: &p.Animation, Look: world.Look{Shape: p.Shape}}
	for format, copyTo := range copiers() {
		for _, saved := range []any{&one{p.Timer, 3}, &two{p.ID, entity, 3}, p} {
			loaded := reflect.New(reflect.TypeOf(saved).Elem()).Interface()
			if err := copyTo(saved, loaded); err != nil || !reflect.DeepEqual(loaded, saved) {
				t.Errorf("%s: a %T came back changed (%v)", format, saved, err)
			}
		}
		saved, loaded := &level{Score: 3}, new(level)
		evenstep.Must(saved.Spawn(world.Entity{Name: "hero"}))
		if err := copyTo(saved, loaded); err != nil || loaded.Score != 3 || loaded.Hash() != saved.Hash() {
			t.Errorf("%s: a level came back changed (%v)", format, err)
		}
	}
}

func TestOddNumbersInPrivateStateComeBack(t *testing.T) {
	for format, copyTo := range copiers() {
		for _, number := range []float64{math.Copysign(0, -1), math.Inf(1), math.NaN()} {
			var saved, loaded motion.Interpolated[float64]
			saved.Set(number)
			if err := copyTo(saved, &loaded); err != nil || fmt.Sprint(loaded.Value()) != fmt.Sprint(number) {
				t.Errorf("%s: %v came back as %v (%v)", format, number, loaded.Value(), err)
			}
		}
	}
}

func TestALoadedClockGivesTheSameFrames(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		clock := evenstep.Must(evenstep.NewClock(evenstep.Config{CatchUp: float64(2 * r.IntN(2))}))
		for step := range 100 {
			var loaded evenstep.Clock
			if err := copiers()["json"](clock, &loaded); err != nil || loaded != *clock {
				t.Fatalf("seed %d, step %d: the clock came back changed (%v)", seed, step, err)
			}
			switch r.IntN(10) {
			case 0:
				_ = clock.SetScale(r.Float64())
			case 1:
				_ = clock.SetTickRate(float64(1 + r.IntN(300)))
			case 2:
				clock.SetPaused(r.IntN(2) == 0)
				clock.StepTick()
			case 3:
				enginetick.Borrow(&clock.ClockState)
			case 4, 5:
				clock.NextTick(0)
			case 6: // a tick changes the rate
				clock.Advance(time.Second / 5)
				clock.NextTick(0)
				_ = clock.SetTickRate(float64(1 + r.IntN(300)))
				clock.NextTick(0)
			default:
				clock.Advance(time.Duration(r.IntN(4e8)))
			}
		}
	}
}

func TestFunctionsAreRefusedByNameOnlyWhileTheyWait(t *testing.T) {
	for format, copyTo := range copiers() {
		var tasks evenstep.Scheduler
		task := evenstep.Must(tasks.After(time.Second, func(time.Duration) {}))
		for name, value := range map[string]any{"evenstep.Scheduler": &tasks, "evenstep.Task": &task} {
			if err := copyTo(value, value); err == nil || !strings.Contains(err.Error(), "cannot save "+name) {
				t.Errorf("%s: got %v; want an error that names %s", format, err, name)
			}
		}
		tasks.Advance(time.Second)
		if err := errors.Join(copyTo(&tasks, &tasks), copyTo(&task, &task)); err != nil {
			t.Errorf("%s: once they have finished, got %v", format, err)
		}
	}
}

// These two files stand for the saves that players have. What they lack stays as the game has
// set it up.
func TestStoredSavesLoadAndKeepTheDefaultsThatTheyLack(t *testing.T) {
	p := partsInMidPlay()
	game := struct {
		evenstep.Timer
		Dash        evenstep.Cooldown
		Watch       evenstep.Stopwatch
		Tasks       evenstep.Scheduler
		Task        evenstep.Task
		Clock       *evenstep.Clock
		Walk        motion.Animation
		Guard       motion.Follower
		Route       *motion.Path
		Fade, Tween struct{}
		Pos         motion.Interpolated[motion.Vec]
		Spring      motion.Spring[float64]
		Input       input.State
		Hero        world.ID
		Crate       world.Entity
		World       world.World
		Label       ui.Label
		Score       int
	}{Timer: p.Timer, Dash: p.Cooldown, Guard: p.Follower}
	decoder := json.NewDecoder(bytes.NewReader(evenstep.Must(os.ReadFile("testdata/released.json"))))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&game)
	guard := p.Follower
	guard.Speed, guard.Travelled = 2, 3
	if err != nil || game.Timer != p.Timer || game.Dash != p.Cooldown || game.Guard != guard ||
		game.Spring.Pos != 4 || game.Crate.Name != "crate" || game.World.Gravity.Y != 900 || game.Score != 12 {
		t.Errorf("the JSON loaded wrongly (%v)", err)
	}

	var small struct {
		motion.Follower
		Spring motion.Spring[motion.Vec]
		Label  ui.Label
		Score  int
	}
	small.Follower = p.Follower
	err = gob.NewDecoder(bytes.NewReader(evenstep.Must(os.ReadFile("testdata/released.gob")))).Decode(&small)
	if err != nil || small.Follower != guard || small.Spring.Pos != motion.V(4, 5) || small.Label.Text != "hi" || small.Score != 12 {
		t.Errorf("the gob loaded as %+v (%v)", small, err)
	}
}
