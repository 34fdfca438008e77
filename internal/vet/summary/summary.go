// Package summary reduces a package to what the rules of evenstep vet need: its calls,
// its loops, the flow of its values, and the lines that would be wrong at some rate.
//
// A summary does not know at what rate its code runs, as that depends on the callers. It
// is plain data, so that go vet can hand it to the packages that import this one.
package summary

import "strings"

// Package is the summary of one package.
type Package struct {
	Path     string
	Funcs    []*Func
	Types    []Methods
	Roots    []Root
	Flows    []Flow
	Used     []Node // read by more than their own update or a print
	Reported []Node // what figures such as an FPS are computed from
	Printed  []Node
	Shared   []Node // package-level variables to which the state may point
	Aliases  []Node // package-level variables that may point into the state
	Comments []Comment

	SyncsWithFPS bool // ties Ebitengine's Update to the display
	SetsTPS      bool // gives Ebitengine some other tick rate
	CapsFPS      bool // asks the engine for a frame rate
}

// Node names a variable, a field of any value of its type, a parameter, a function or
// its result. It is the same in every package.
type Node string

// Name returns the node's name in the source.
func (n Node) Name() string { return string(n[strings.LastIndexByte(string(n), ':')+1:]) }

// IsStored reports whether the node is a field or a package's variable.
func (n Node) IsStored() bool { return strings.HasPrefix(string(n), storedPrefix) }

const storedPrefix = "stored:"

// Values that come from outside the program.
const (
	Clock       Node = "clock"       // the time of day, or an engine's running time
	Delta       Node = "delta"       // the length of a frame or a tick
	Rate        Node = "rate"        // a measured number of frames or ticks a second
	Event       Node = "event"       // true for one frame
	Held        Node = "held"        // true while a key is down
	Mouse       Node = "mouse"       // a pointer's position or movement
	Exponential Node = "exponential" // the result of exp or pow
	Coroutine   Node = "coroutine"   // a result of iter.Pull
)

// Flow says that a value is computed from others.
type Flow struct {
	To   Node
	From []Node
	Kind FlowKind
}

// FlowKind is the way in which one value depends on another.
type FlowKind int

// The kinds of flow.
const (
	Assigned    FlowKind = iota // to = from
	Accumulated                 // to += from, where to outlasts the call
	Chosen                      // if from { to = 1 }
)

// Position is a place in a source file.
type Position struct {
	File         string
	Line, Column int
}

// Comment is an //evenstep:ignore comment, at the line that it speaks of.
type Comment struct {
	File      string
	Line      int
	HasReason bool
}

// Methods is a named type's methods, by name and signature.
type Methods map[string]Node

// Root says that an engine calls some functions.
type Root struct {
	Hook  Hook
	Funcs []Node // functions, or variables that hold them
}

// Hook is the part that a function plays in an engine's loop.
type Hook int

// The hooks.
const (
	EbitenUpdate Hook = iota + 1
	EbitenDraw
	EvenstepTick
	EvenstepUpdate
	EvenstepDraw
	StateTick // of an app.State, and so also an EvenstepTick
	StateEnter
	Scheduled // a callback of an evenstep.Scheduler
	Widget    // a callback of a widget, which runs in a State's tick
)

// Func is a function, a function literal, or the body of a loop that may be a game loop.
type Func struct {
	ID     Node
	Name   string
	Params []Node // the receiver, or "" if there is none, and then the parameters

	Conditions  []Condition
	Calls       []Call
	Steps       []Step
	Readings    []Reading
	Effects     []Effect
	TimerResets []TimerReset
	Resets      []Node // overwritten in every call
	Refills     []Node // slices and maps that are emptied or replaced in every call
	CallsParams []int

	Reads    []Node // package-level variables, and those of outer functions
	Writes   []Write
	Pulls    []Write // calls of a function value that may come from iter.Pull
	MapLoops []MapLoop

	IsLoop        bool
	Presents      bool // shows a frame, or asks whether the window was closed
	Waits         bool // sleeps, or waits for a ticker
	MeasuresDelta bool
	TimesRounds   bool // a loop that measures its delta in every round
	RunsScheduler bool
	WaitsFor      []Node // what the length of a sleep is computed from
}

// Guard is the innermost condition on a statement: an index into Func.Conditions plus
// one, or 0 for a statement that always runs.
type Guard int

// Condition is one test that must pass for a statement to run.
type Condition struct {
	Outer   Guard
	Kind    ConditionKind
	From    []Node
	Negated bool // the statement runs when the test fails
	IsCall  bool
	IsExit  bool // of an early return
	IsSign  bool // compares a float or a duration with 0
}

// ConditionKind is what the form of a test says about how often it passes.
type ConditionKind int

// The kinds of condition.
const (
	Steady     ConditionKind = iota // a flag or a mode, which holds for many frames
	Comparison                      // of numbers: a range, or a moment of contact
	Once                            // an event, or a test that its own body makes false
)

// Storage says where a value lives. The zero Storage outlasts every frame.
type Storage struct {
	Owner   Node // the function that declares it
	IsParam bool // it is wherever Owner's parameter points
	Param   int
	Global  Node // the package-level variable that holds it, if that is known
}

// Call is a call of a function, an interface's method or a function value.
type Call struct {
	At        Position
	Guard     Guard
	Static    Node
	Method    string   // of an interface
	Interface []string // all of that interface's methods
	Value     []Node
	OfParam   bool  // the value is a parameter, so each caller calls what it passes
	Result    Node  // unless it is static
	Args      []Arg // indexed as Func.Params is
	Iterates  bool  // by its name, it calls the functions that it is given

	IsDiscarded bool // it only logs or plays a sound, or its result only goes there
}

// Arg is an argument of a call.
type Arg struct {
	From    []Node
	Storage Storage
	IsFunc  bool
}

// Step is a statement that computes a value from its own old value.
type Step struct {
	At      Position
	Guard   Guard
	Kind    StepKind
	Target  string // as written
	Node    Node
	Parts   []Node // a write to any of these overwrites the target
	Storage Storage
	IsFloat bool

	Amount     string // what is added, or the factor, as written
	From       []Node // of the amount
	IsConstant bool
	Constant   float64
}

// StepKind is the form of a step.
type StepKind int

// The kinds of step.
const (
	Add      StepKind = iota // x += amount
	Scale                    // x *= amount
	Approach                 // x += (goal - x) * amount
	Flip                     // x = -x, or x = !x
)

// Reading is an expression that is only right at some rates.
type Reading struct {
	At    Position
	Guard Guard
	Kind  ReadingKind
	Text  string
	Node  Node   // its result
	From  []Node // what a Truncation truncates
	Edit  *Edit  // a certain fix, if there is one
}

// ReadingKind is what a reading reads.
type ReadingKind int

// The kinds of reading.
const (
	Press ReadingKind = iota
	WallClock
	MeasuredRate
	Truncation
	GlobalRandom // whose result is not discarded
)

// Edit replaces the source from Start up to End.
type Edit struct {
	Start, End Position
	Text       string
}

// Effect is a way in which values reach the game's state.
type Effect struct {
	Kind    EffectKind
	From    []Node
	Node    Node   // what is written
	Target  string // as written
	Storage Storage
}

// EffectKind is the form of an effect.
type EffectKind int

// The kinds of effect.
const (
	Writes   EffectKind = iota // state = from
	Advances                   // state += from
	Decides                    // if from { change the state }
)

// TimerReset is the assignment in "if timer >= period { timer = 0 }".
type TimerReset struct {
	At             Position
	Node           Node
	Target, Period string
}
