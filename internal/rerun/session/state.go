package session

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"io"
	"math"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/evenstep/evenstep/internal/mix"
	"github.com/evenstep/evenstep/internal/walk"
)

// The time that hashing may add to a tick, on average. Together they are 2% of a tick at 60 Hz.
// A larger state is hashed less often.
const (
	gameBudget      = 230 * time.Microsecond
	variablesBudget = 100 * time.Microsecond
)

// state hashes what a run has done. Each hash covers the whole run so far, so a difference that
// a short hash misses is seen in the next.
type state struct {
	game, variables part
	watched         []variable

	sum     uint64 // of the fields
	picture uint64 // of all drawing
	output  uint32 // of the standard output

	frame frameSum
}

// variable is a package-level variable of the game.
type variable struct {
	name    string
	pointer any
}

// part is the game's value, or its package-level variables.
type part struct {
	root   any
	rename func(field string) string
	hasher walk.FieldHasher
	fields []field

	period int64 // in ticks
	due    int64
	costs  []time.Duration // of the latest hashes
}

type field struct {
	name     string
	nameHash uint64
	sum      uint64
}

// Watch adds a package-level variable to the state. It is only for package initialisation.
func (s *Session) Watch(name string, pointer any) {
	s.state.watched = append(s.state.watched, variable{name, pointer})
}

// SetGame sets the value that RunGame was given.
func (s *Session) SetGame(game any) {
	defer s.runtime.SwapRole(s.runtime.SwapRole(Own))
	if value := reflect.ValueOf(game); value.Kind() != reflect.Pointer || value.IsNil() {
		game = new(game)
	}
	s.state.game = part{root: game, rename: func(field string) string { return field }}
	s.state.variables = variablesPart(s.state.watched)
}

// variablesPart gathers the variables in one struct, so that what they share is hashed once.
func variablesPart(variables []variable) part {
	slices.SortFunc(variables, func(a, b variable) int { return cmp.Compare(a.name, b.name) })
	fields := make([]reflect.StructField, len(variables))
	var pairs []string
	for i, v := range variables {
		// The field's name goes into the hash, so it must not change when another variable is added.
		fields[i] = reflect.StructField{Name: "V" + hex.EncodeToString([]byte(v.name)) + "_", Type: reflect.TypeOf(v.pointer)}
		pairs = append(pairs, fields[i].Name, "var "+v.name)
	}
	root := reflect.New(reflect.StructOf(fields))
	for i, v := range variables {
		root.Elem().Field(i).Set(reflect.ValueOf(v.pointer))
	}
	return part{root: root.Interface(), rename: strings.NewReplacer(pairs...).Replace}
}

// isStream reports whether t is a reader. The audio's goroutine moves those on at its own pace.
func isStream(t *walk.Type) bool {
	return reflect.PointerTo(t.Go).Implements(reflect.TypeFor[io.Reader]()) && !walk.Within(t.Go.PkgPath(), "math/rand")
}

// hashState hashes the parts that are due, or all of them. The caller has the role Own.
func (s *Session) hashState(all bool) {
	s.hashPart(&s.state.game, "game period", gameBudget, all)
	s.hashPart(&s.state.variables, "variables period", variablesBudget, all)
}

func (s *Session) hashPart(p *part, name string, budget time.Duration, now bool) {
	if p.root == nil || s.Tick() < p.due && !now {
		return
	}
	start := time.Now()
	sum := p.hash()
	s.state.sum = mix.Words(s.state.sum, sum)
	s.ask(name, func() { p.choosePeriod(time.Since(start), budget) }, &p.period)
	p.due = s.Tick() + p.period
}

// choosePeriod goes by the quickest of a few hashes, since a slow one may have been interrupted.
func (p *part) choosePeriod(cost, budget time.Duration) {
	const remembered = 4
	p.costs = append(p.costs[max(len(p.costs)-remembered+1, 0):], cost)
	needed := int64(slices.Min(p.costs)/budget) + 1
	switch {
	case len(p.costs) == 1: // the first also describes the types
		p.period = 1
	case needed > p.period || needed == 1 && slices.Min(p.costs) < budget*3/4 || needed <= p.period*2/3:
		p.period = needed
	}
}

// hash updates the fields, and returns their sum. A goroutine of the game may write as it reads.
func (p *part) hash() (sum uint64) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if failure := recover(); failure != nil {
			p.hasher = walk.FieldHasher{}
			p.fields = nil
			sum = uint64(time.Now().UnixNano()) // a state that could not be read equals no other
		}
	}()
	p.hasher.Opaque = isStream
	if err := p.hasher.Update(p.root); err != nil {
		return 0 // it is a handle, which holds no state
	}
	for i := range p.hasher.Len() {
		if i == len(p.fields) {
			name := p.rename(p.hasher.Name(i))
			p.fields = append(p.fields, field{name: name, nameHash: uint64(crc32.ChecksumIEEE([]byte(name)))})
		}
		f := &p.fields[i]
		f.sum = p.hasher.Sum(i)
		if f.sum != 0 {
			sum += mix.Words(f.nameHash, f.sum)
		}
	}
	return sum
}

// shortSums returns 14 bits of the hash of each field, which is two bytes as a varint.
func (t *state) shortSums() map[string]uint64 {
	sums := map[string]uint64{}
	for _, f := range slices.Concat(t.game.fields, t.variables.fields) {
		if f.sum != 0 {
			sums[f.name] = max(mix.Words(0, f.sum)>>50, 1)
		}
	}
	return sums
}

// checkpoint returns the longer hashes that a recording has from time to time: 4 bytes each for the state, the picture and the output.
func (t *state) checkpoint() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, []uint32{uint32(t.sum >> 32), uint32(t.picture >> 32), t.output}) // the type is a valid one
	return data
}

// Drew adds triangles to the hash of the picture. Each vertex has stride numbers.
func (s *Session) Drew(vertices []float32, stride int) {
	if !s.inGame() {
		return
	}
	const used = 8 // the place, the place in the source, and the colour; the rest may be left over
	drawn := len(vertices) / stride
	var sum uint64
	for ; len(vertices) >= stride; vertices = vertices[stride:] {
		for _, value := range vertices[:used] {
			sum = (sum + uint64(math.Float32bits(value))) * 0x9e3779b97f4a7c15
		}
	}
	s.state.picture = mix.Words(s.state.picture, sum)
	s.state.frame.add(sum, drawn)
}

// BeginClear leaves what is drawn until end out of a [Sample]'s picture. Ebitengine clears a
// scratch image only if it reuses one, and that image is as large as any earlier frame needed.
// So two frames that look the same can clear differently.
func (s *Session) BeginClear() (end func()) {
	if !s.inGame() {
		return func() {}
	}
	before := s.state.frame
	return func() { s.state.frame = before }
}

// DrewPixels adds pixels to the hash of the picture.
func (s *Session) DrewPixels(pixels []byte) {
	if s.inGame() {
		s.state.frame.add(0, len(pixels))
		s.state.picture = mix.Words(s.state.picture, uint64(crc32.ChecksumIEEE(pixels)))
	}
}

// Output adds to the hash of the standard output.
func (s *Session) Output(data []byte) {
	if s.inGame() {
		s.state.output = crc32.Update(s.state.output, crc32.IEEETable, data)
	}
}
