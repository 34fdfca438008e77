package snapshot_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/internal/walk"
	"github.com/evenstep/evenstep/snapshot"
	"github.com/evenstep/evenstep/world"
)

//nolint:unused // The walker reads the fields.
type stats struct {
	flag     bool
	hp, mana int
	ammo     [2]int
}

type party struct {
	health, other []int
	members       []stats
	leader        stats
	target        *int
}

func newParty() *party {
	p := &party{health: make([]int, 3), other: make([]int, 2), members: make([]stats, 2)}
	p.target = &p.health[0]
	return p
}

func TestEqualValuesThatAreSharedDifferentlyDiffer(t *testing.T) {
	const first = "points to health[0]"
	for want, change := range map[snapshot.Difference]func(*party){
		{Field: "target", A: first, B: "points to health[1]"}:          func(p *party) { p.target = &p.health[1] },
		{Field: "target", A: first, B: "points to other[0]"}:           func(p *party) { p.target = &p.other[0] },
		{Field: "target", A: first, B: "points to leader.mana"}:        func(p *party) { p.target = &p.leader.mana },
		{Field: "target", A: first, B: "points to members[1].ammo[1]"}: func(p *party) { p.target = &p.members[1].ammo[1] },
		{Field: "target", A: first, B: "not shared"}:                   func(p *party) { p.health = append(p.health, 0)[:3] },
		{Field: "other", A: "not shared", B: "starts at health[1]"}:    func(p *party) { p.other = p.health[1:] },
		{Field: "other", A: "not shared", B: "starts at leader.ammo[0]"}: func(p *party) {
			p.other = p.leader.ammo[:]
		},
	} {
		a, b, twin := newParty(), newParty(), newParty()
		change(b)
		change(twin)
		got, err := snapshot.Diff(a, b)
		if err != nil || !slices.Equal(got, []snapshot.Difference{want}) || hash(t, a) == hash(t, b) || hash(t, b) != hash(t, twin) {
			t.Errorf("got %v, %v; want %v, and a hash that only its twin has", got, err, want)
		}
	}
}

func TestAPointerIntoAWorldNamesItsEntity(t *testing.T) {
	type game struct {
		world  world.World
		target *float64
	}
	aimedAt := func(which int, lookAtAll bool) *game {
		g := new(game)
		ids := []world.ID{evenstep.Must(g.world.Spawn(world.Entity{})), evenstep.Must(g.world.Spawn(world.Entity{}))}
		if lookAtAll {
			g.world.Get(ids[1-which])
		}
		g.target = &g.world.Get(ids[which]).Pos.Y
		return g
	}
	a, b := aimedAt(0, false), aimedAt(1, false)
	got, err := snapshot.Diff(a, b)
	want := snapshot.Difference{Field: "target", A: "points to world[slot 0].Pos.Y", B: "points to world[slot 1].Pos.Y"}
	if err != nil || !slices.Equal(got, []snapshot.Difference{want}) || hash(t, a) == hash(t, b) || hash(t, a) != hash(t, aimedAt(0, true)) {
		t.Errorf("got %v, %v; want %v, and a hash for each target", got, err, want)
	}
}

// aliased has only zeros, so two of them differ in nothing but what they share.
type aliased struct {
	rows     [2][]int
	byKey    map[int][]int
	pointers [2]*int
}

func newAliased(seed uint64) *aliased {
	r := rand.New(rand.NewPCG(seed, 0))
	arrays := [2][]int{make([]int, 3), make([]int, 3)}
	row := func() []int { return arrays[r.IntN(2)][r.IntN(2):][:2] }
	g := &aliased{rows: [2][]int{row(), row()}, byKey: map[int][]int{0: row(), 1: row()}}
	g.pointers = [2]*int{&row()[0], &row()[0]}
	return g
}

// future numbers each cell by writing through every way to it, and returns what each way reads.
func (g *aliased) future() (read []int) {
	cells := g.pointers[:]
	for _, row := range [][]int{g.rows[0], g.rows[1], g.byKey[0], g.byKey[1]} {
		cells = append(cells, &row[0], &row[1])
	}
	for i, cell := range cells {
		*cell = i
	}
	for _, cell := range cells {
		read = append(read, *cell)
	}
	return read
}

func TestHashesAgreeJustWhenTheGamesGoOnAlike(t *testing.T) {
	const games = 80
	alike := 0
	for i := range uint64(games) {
		for j := range i + 1 {
			a, b := newAliased(i), newAliased(j)
			differences, err := snapshot.Diff(a, b)
			check(t, err)
			sameHash := hash(t, a) == hash(t, b)
			want := slices.Equal(a.future(), b.future())
			if sameHash != want || (differences == nil) != want {
				t.Fatalf("games %d and %d: go on alike: %v; same hash: %v; differences: %v", i, j, want, sameHash, differences)
			}
			if want {
				alike++
			}
		}
	}
	if alike == games {
		t.Error("no two different seeds made games that are alike")
	}
}

// Recordings in format 2 are verified by these sums, so they must not change.
func TestSumsAreThoseOfFormat2(t *testing.T) {
	type item struct {
		tags  []string
		owner *item
	}
	owner := &item{tags: []string{"a"}}
	plain := struct {
		items  [][]item
		byName map[string][]*item
		bytes  []byte
		owner  *item
	}{[][]item{{{owner: owner}}, {{tags: []string{"b", "c"}}}}, map[string][]*item{"x": {owner, {}}, "y": {owner}}, []byte("xyz"), owner}
	shared := newGraph(1)
	shared.play(500)

	total := func(h walk.FieldHasher, root any) (sum uint64) {
		check(t, h.Update(root))
		for i := range h.Len() {
			sum += h.Sum(i) * uint64(len(h.Name(i)))
		}
		return sum
	}
	got := []uint64{hash(t, &plain), total(walk.FieldHasher{}, &plain), total(walk.FieldHasher{IgnoreAliases: true}, shared)}
	if want := []uint64{0x35c96c3ad54ce826, 0xbdd687f3f21ddf0e, 0x4de57d92be6bb40f}; !slices.Equal(got, want) {
		t.Errorf("got %#x; want %#x", got, want)
	}
}

// counted counts how often it is hashed or compared.
type (
	counted struct {
		_     walk.Hooks[counted, countViews]
		views *int
	}
	countViews struct{}
)

func (countViews) View(c *counted) any {
	*c.views++
	return new(struct{})
}

func TestASharedSliceIsReadOnce(t *testing.T) {
	const units = 100
	views := 0
	team := slices.Repeat([]counted{{views: &views}}, units)
	holders := slices.Repeat([][]counted{team}, units)
	hash(t, &holders)
	_, err := snapshot.Diff(&holders, &holders)
	if err != nil || views != 3*units {
		t.Errorf("%d units were read %d times, %v; want once by Hash, and once in each game by Diff", units, views, err)
	}
}

func TestTheDiffOfALinkedListGrowsWithItsLength(t *testing.T) {
	type link struct {
		value int
		next  *link
	}
	allocated := func(length int) uint64 {
		var a, b *link
		for range length {
			a, b = &link{1, a}, &link{2, b}
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		differences, err := snapshot.Diff(a, b)
		runtime.ReadMemStats(&after)
		if err != nil || len(differences) != length || differences[1].Field != "next.value" || !strings.Contains(differences[length-1].Field, " more).next") {
			t.Fatalf("got %d differences, %v; want %d in order, with long paths cut short", len(differences), err, length)
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	if short, long := allocated(200), allocated(1600); long > 16*short {
		t.Errorf("8 times the links took %d times the memory", long/short)
	}
}
