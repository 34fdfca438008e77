package steptest

// Cause is why a value depends on the frame rate.
type Cause int

// The causes. Each is inferred from how the value behaves in experiments. Extra frames of one
// nanosecond show PerFrame. Rates from 10 to 2,000 FPS tell StepSize, Truncation and LongFrame
// apart. A second Draw, or a run with none, shows ChangedInDraw.
const (
	Unknown          Cause = iota // the evidence does not say
	PerFrame                      // it follows the number of frames
	StepSize                      // its error shrinks with the step
	Truncation                    // each frame loses a remainder
	LongFrame                     // it is right until frames get long
	Nondeterministic              // the same frames give different results
	ChangedInDraw                 // it depends on how often Case.Draw is called
)

// String returns the cause as it is written in a report, such as "per-frame".
func (c Cause) String() string { return c.text().name }

type causeText struct{ name, meaning, fix string }

func (c Cause) text() causeText {
	switch c {
	case PerFrame:
		return causeText{"per-frame", "it follows the number of frames",
			"Step it in the fixed ticks of evenstep.Clock, or go by time: speed*dt for x += c, motion.Decay for v *= k, motion.Smooth for a lerp, evenstep.Timer for a count."}
	case StepSize:
		return causeText{"step-size", "its error shrinks with the step",
			"Use a closed form (motion.Body for gravity and drag, motion.Smooth for a lerp, evenstep.Timer to keep a remainder), or the fixed ticks of evenstep.Clock if it follows or hits a moving thing."}
	case Truncation:
		return causeText{"truncation", "each frame loses a remainder",
			"Keep the fraction in a float64 (motion.Body) or a time.Duration (evenstep.Stopwatch), and round only to draw."}
	case LongFrame:
		return causeText{"long-frame", "it is right until frames get long",
			"Handle all that a frame spans (evenstep.Timer counts its firings; test the whole path, not its end), or split it into the ticks of evenstep.Clock."}
	case Nondeterministic:
		return causeText{"nondeterministic", "the same frames give different results",
			"Take time from the frame (evenstep.Stopwatch), take random numbers and IDs from a seeded generator, and sort a map's keys before ranging over it. " +
				"With math/rand/v2, keep rand.New(rand.NewPCG(1, 2)) in a field: its global generator cannot be seeded. " +
				"The rand.Seed of math/rand does nothing without GODEBUG=randseednop=0. " +
				"To check the rest of the game first, list these fields in Case.Ignore."}
	case ChangedInDraw:
		return causeText{"changed in Draw", "it depends on how often the game is drawn",
			"Move the change from Draw to Update. If it is only a cache or an FPS counter, list it in Case.Ignore."}
	}
	return causeText{"unknown", "the evidence does not say why",
		"Step it in the fixed ticks of evenstep.Clock, or list it in Case.Ignore if it is meant to differ."}
}
