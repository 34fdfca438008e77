//go:build !nographics

package app

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/motion"
	"github.com/evenstep/evenstep/netplay"
	"github.com/evenstep/evenstep/netplay/connect"
	"github.com/evenstep/evenstep/save"
	"github.com/evenstep/evenstep/world"
)

const matchFrame = time.Second / 60

// sparring is a game for two. A player who holds "charge" for ten ticks scores, so a guess that
// they still hold it can invent a point.
type sparring struct {
	Scene
	heroes  [2]world.ID
	charges [2]int
	points  int
	hum     Voice
	away    bool

	posted []int `evenstep:"-"` // the points, as each effect read them
	skew   int   `evenstep:"-"`
}

func (s *sparring) Enter() error {
	s.Rewind = time.Second
	for i := range s.heroes {
		s.heroes[i] = evenstep.Must(s.World.Spawn(world.Entity{Pos: motion.V(s.App.Rand.Float64(), 0)}))
	}
	return s.App.ReadSave(&s.points)
}

func (s *sparring) Tick(evenstep.Tick) error {
	for i, id := range s.heroes {
		player := s.Player(i)
		s.away = s.away || player.Away
		s.World.Get(id).Vel.X = 60 * player.Value("run")
		s.charges[i]++
		if !player.Held("charge") {
			s.charges[i] = 0
		}
		if s.charges[i] == 10 {
			s.score()
		}
	}
	if s.Input.Pressed("menu") {
		s.App.Push(newBreather())
	}
	return nil
}

func (s *sparring) score() {
	s.points += 1 + s.skew
	s.HitStop(2)
	s.hum.Stop(0)
	s.hum = s.Play("ramp.wav", Sound{Loop: true})
	s.App.WriteSave(&s.points)
	s.App.Effect(func() error {
		s.posted = append(s.posted, s.points)
		return nil
	})
}

// breather is a pause with one button. Holding "quit" in it for ten ticks quits.
type breather struct {
	Scene
	quitting int
}

func newBreather() *breather {
	b := new(breather)
	b.UI.Add(&ui.Button{Text: "Resume", OnClick: func() { b.App.Pop() }})
	return b
}

func (b *breather) Tick(evenstep.Tick) error {
	b.TimeScale = 0.5
	b.quitting++
	if !b.Input.Held("quit") {
		b.quitting = 0
	}
	if b.quitting == 10 {
		b.App.Quit()
	}
	return nil
}

func sparringConfig(t *testing.T) Config {
	return Config{
		Players: 2, Warn: func(err error) { t.Error(err) }, Assets: fstest.MapFS{"ramp.wav": {Data: rampFile()}},
		Bindings: input.Bindings{"run": {input.KeyD}, "charge": {input.KeyC}, "menu": {input.KeyE}, "quit": {input.KeyQ}, Rewind: {input.KeyR}},
		States:   map[string]func() State{"sparring": func() State { return new(sparring) }},
	}
}

// bout is a match on a simulated network.
type bout struct {
	t       *testing.T
	network *netplay.Network
	apps    [2]*App
	games   [2]*sparring
	errs    [2]error
}

func newBout(t *testing.T, conditions netplay.Conditions, adjust func(player int, config *Config)) *bout {
	b := &bout{t: t, network: evenstep.Must(netplay.NewNetwork(conditions))}
	for player := range b.apps {
		b.join(player, adjust)
	}
	b.play(time.Second)
	return b
}

func (b *bout) seat(player int) Network {
	return Network{Transport: b.network.Transport(player), Seat: connect.Seat{Local: player, Players: 2}}
}

func (b *bout) join(player int, adjust func(player int, config *Config)) {
	config := sparringConfig(b.t)
	config.Network = b.seat(player)
	if adjust != nil {
		adjust(player, &config)
	}
	b.games[player], b.errs[player] = new(sparring), nil
	b.apps[player] = evenstep.Must(newWindowApp(config, b.games[player]))
}

func (b *bout) play(length time.Duration) {
	for range length / matchFrame {
		b.network.Advance(matchFrame)
		for i, a := range b.apps {
			if a != nil && b.errs[i] == nil {
				b.errs[i] = a.Simulate(matchFrame)
			}
		}
	}
}

func (b *bout) push(player int, events ...input.Event) {
	if err := b.apps[player].Input.Push(events...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *bout) hold(player int, key input.Control, frames int) {
	b.push(player, input.Press(0, key))
	b.play(time.Duration(frames) * matchFrame)
	b.push(player, input.Release(0, key))
}

func (b *bout) wantRunning() {
	b.t.Helper()
	if err := errors.Join(b.errs[:]...); err != nil {
		b.t.Fatal(err)
	}
}

func slowNetwork() netplay.Conditions { return netplay.Conditions{Delay: 100 * time.Millisecond} }

func TestAMashedMatchEndsAlikeAndItsRecordingsVerify(t *testing.T) {
	const ticks = 400
	for seed := range uint64(4) {
		var recordings [2]bytes.Buffer
		conditions := netplay.Conditions{Delay: 70 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.1, Seed: seed}
		b := &bout{t: t, network: evenstep.Must(netplay.NewNetwork(conditions))}
		for player := range b.apps {
			b.join(player, func(_ int, c *Config) {
				c.Record, c.Warn = &recordings[player], func(error) {}
			})
			b.apps[player].quitAt = ticks
		}
		random := rand.New(rand.NewPCG(seed, 0))
		keys := []input.Control{input.KeyD, input.KeyC, input.KeyC, input.KeyC, input.KeyE, input.KeyEnter, input.KeyEnter, input.KeyR}
		var rollbacks int64
		for i := 0; i < 1000 && slices.Contains(b.errs[:], nil); i++ {
			rollbacks = max(rollbacks, b.apps[0].Match().Stats.Rollbacks)
			b.hold(random.IntN(2), keys[random.IntN(len(keys))], 1+random.IntN(16))
		}
		if rollbacks == 0 || len(b.games[0].posted) == 0 {
			t.Errorf("seed %d: %d rollbacks and the points %v; want some of each", seed, rollbacks, b.games[0].posted)
		}
		for player, a := range b.apps {
			if !errors.Is(b.errs[player], evenstep.ErrQuit) || a.played != ticks || a.Hash() != b.apps[0].Hash() {
				t.Fatalf("seed %d: player %d ended at tick %d with %v and the hash %x; want %x", seed, player, a.played, b.errs[player], a.Hash(), b.apps[0].Hash())
			}
			for i, points := range b.games[player].posted {
				if points != i+1 || len(b.games[player].posted) != b.games[player].points {
					t.Fatalf("seed %d: player %d posted %v; want each of %d points once", seed, player, b.games[player].posted, b.games[player].points)
				}
			}
			if played := playMatchBack(t, &recordings[player], new(sparring)); played.Hash() != a.Hash() {
				t.Errorf("seed %d: player %d's recording ends on another hash", seed, player)
			}
		}
	}
}

func TestAKeptMatchVerifiesWhileItGoesOn(t *testing.T) {
	b := &bout{t: t, network: evenstep.Must(netplay.NewNetwork(slowNetwork()))}
	b.join(0, nil)
	var file bytes.Buffer
	config := sparringConfig(t)
	config.Network = b.seat(1)
	b.apps[1] = evenstep.Must(newKeepingApp(config, new(sparring), &keptRun{store: &file, limit: keptLimit, clock: new(hashClock)}))
	b.play(time.Second)
	b.hold(0, input.KeyD, 60)
	ending := b.apps[1].keptEnding()
	if played := playMatchBack(t, bytes.NewBuffer(slices.Concat(file.Bytes(), ending)), new(sparring)); played.played < 30 {
		t.Errorf("the recording has %d ticks", played.played)
	}
	b.play(time.Second)
	b.wantRunning()
}

func playMatchBack(t *testing.T, recording *bytes.Buffer, first State) *App {
	t.Helper()
	config := sparringConfig(t)
	config.Replay = recording
	a := evenstep.Must(New(config, first))
	var err error
	for err == nil {
		err = a.Simulate(100 * time.Millisecond)
	}
	if !errors.Is(err, evenstep.ErrQuit) {
		t.Error(err)
	}
	return a
}

func TestAGuessedQuitEndsNothing(t *testing.T) {
	b := newBout(t, netplay.Conditions{Delay: 200 * time.Millisecond}, nil)
	b.hold(1, input.KeyE, 1)
	b.play(time.Second)
	b.hold(1, input.KeyQ, 16) // eight ticks, in slow motion
	b.play(2 * time.Second)
	b.wantRunning()
	b.hold(1, input.KeyQ, 30)
	b.play(2 * time.Second)
	if !errors.Is(b.errs[0], evenstep.ErrQuit) || !errors.Is(b.errs[1], evenstep.ErrQuit) || b.apps[0].played != b.apps[1].played {
		t.Errorf("a real quit gave %v, at the ticks %d and %d", b.errs, b.apps[0].played, b.apps[1].played)
	}
}

func TestAGuestCanClickAMenuThatTheHostOpened(t *testing.T) {
	b := newBout(t, slowNetwork(), nil)
	b.hold(0, input.KeyE, 0) // shorter than a tick
	b.play(time.Second)
	if _, ok := b.apps[1].Top().(*breather); !ok {
		t.Fatal("the guest has no menu")
	}
	ticks := b.apps[0].TickCount()
	b.play(time.Second)
	if got := b.apps[0].TickCount() - ticks; got < 27 || got > 33 {
		t.Errorf("a second at half speed had %d ticks", got)
	}
	b.push(1, input.Move(0, motion.V(320, 240)))
	b.hold(1, input.MouseLeft, 4)
	b.play(time.Second)
	b.wantRunning()
	if b.apps[0].Top() != State(b.games[0]) {
		t.Error("the host still has the menu")
	}
}

func TestOnlyTheHostsSaveIsPlayedAndWritten(t *testing.T) {
	var slots [2]save.Slot
	b := newBout(t, slowNetwork(), func(player int, c *Config) {
		slots[player] = save.Slot{Game: "sparring", Dir: t.TempDir()}
		c.Save = slots[player]
		if err := save.Write(c.Save, 100*(player+1)); err != nil {
			t.Fatal(err)
		}
	})
	b.hold(1, input.KeyC, 8) // the host guesses a point
	b.play(time.Second)
	b.hold(1, input.KeyC, 12)
	b.play(time.Second)
	b.wantRunning()
	for player, want := range []int{101, 200} {
		err := b.apps[player].Close()
		if got := evenstep.Must(save.Load[int](slots[player])); err != nil || got != want || !slices.Equal(b.games[player].posted, []int{101}) {
			t.Errorf("player %d posted %v and has the save %d, with %v; want %d", player, b.games[player].posted, got, err, want)
		}
	}
}

func TestAGuestWhoComesBackRepeatsNoEffect(t *testing.T) {
	b := newBout(t, slowNetwork(), nil)
	b.hold(1, input.KeyC, 12)
	b.play(time.Second)
	b.apps[1] = nil
	for _, want := range []string{"Waiting for player 2", "Player 2 has dropped"} {
		b.play(2 * time.Second)
		if got := b.apps[0].Match().Notice; !strings.Contains(got, want) {
			t.Errorf("the notice is %q; want %q", got, want)
		}
	}
	b.join(1, nil)
	b.play(3 * time.Second)
	b.hold(1, input.KeyC, 12)
	b.play(time.Second)
	b.wantRunning()
	if !slices.Equal(b.games[0].posted, []int{1, 2}) || !slices.Equal(b.games[1].posted, []int{2}) || !b.games[1].away {
		t.Errorf("they posted %v and %v, and away is %v", b.games[0].posted, b.games[1].posted, b.games[1].away)
	}
}

func TestADesyncNamesTheGamesField(t *testing.T) {
	b := newBout(t, slowNetwork(), nil)
	b.games[1].skew = 1
	b.hold(0, input.KeyC, 12)
	b.play(4 * time.Second)
	for _, err := range b.errs {
		if desync, ok := errors.AsType[*netplay.DesyncError](err); !ok || !strings.HasPrefix(desync.Field, "stack") || !strings.HasSuffix(desync.Field, "points") {
			t.Errorf("got %v; want a desync in the points", err)
		}
	}
}

func TestACorrectionIsEasedOnlyOnTheScreen(t *testing.T) {
	b := newBout(t, slowNetwork(), nil)
	w, hero, easing := &b.games[0].World, b.games[0].heroes[1], &b.apps[0].match.driver.Easing
	b.push(1, input.Press(0, input.KeyD))
	var jump, drawnJump float64
	for range 60 {
		before := w.WorldPos(hero).X
		drawnBefore := before + easing.Shift(w, hero).X
		b.play(matchFrame)
		jump = max(jump, w.WorldPos(hero).X-before)
		drawnJump = max(drawnJump, w.WorldPos(hero).X+easing.Shift(w, hero).X-drawnBefore)
	}
	b.wantRunning()
	if jump < 4 || drawnJump > jump/2 || easing.Active() {
		t.Errorf("the hero jumped by %.1f, and by %.1f on the screen; still shifted: %v", jump, drawnJump, easing.Active())
	}
}

// lobby connects when "menu" is pressed.
type lobby struct {
	Scene
	how     Network `evenstep:"-"`
	running bool
}

func (l *lobby) Tick(evenstep.Tick) error {
	l.running = l.Input.Held("run")
	if l.Input.Pressed("menu") {
		l.App.Connect(l.how)
	}
	return nil
}

func TestAMatchFromAMenuComesBackToIt(t *testing.T) {
	b := &bout{t: t, network: evenstep.Must(netplay.NewNetwork(slowNetwork()))}
	var recording bytes.Buffer
	lobbies := [2]*lobby{{how: b.seat(0)}, {how: b.seat(1)}}
	lobbies[0].how.State = "sparring"
	lobbies[1].how.Record = &recording
	for player, saved := range []string{"100", "200"} {
		config := sparringConfig(t)
		config.Saved = []byte(saved)
		b.apps[player] = evenstep.Must(New(config, lobbies[player]))
		b.push(player, input.Press(0, input.KeyD))
		b.hold(player, input.KeyE, 3)
		if status := b.apps[player].Match(); status.Playing || !strings.Contains(status.Notice, "Waiting") {
			t.Errorf("player %d has the status %+v before the match", player, status)
		}
	}
	b.play(2 * time.Second)
	b.push(0, input.Release(0, input.KeyD))
	b.push(1, input.Release(0, input.KeyD))
	b.hold(1, input.KeyC, 12)
	b.play(time.Second)
	b.hold(0, input.KeyE, 5)
	b.hold(0, input.KeyQ, 60)
	b.play(time.Second)
	b.wantRunning()
	for player, want := range []int{101, 200} {
		a, points := b.apps[player], 0
		if err := errors.Join(a.ReadSave(&points), a.Match().Err); err != nil || points != want || a.Top() != State(lobbies[player]) || lobbies[player].running {
			t.Errorf("player %d is in a %T with the save %d and %v, running: %v", player, a.Top(), points, err, lobbies[player].running)
		}
	}
	var points int
	if err := playMatchBack(t, &recording, new(lobby)).ReadSave(&points); err != nil || points != 101 {
		t.Errorf("the recording ends with %d points, and %v", points, err)
	}
}

func TestAGuestGetsTheLargestStartWhole(t *testing.T) {
	b := newBout(t, netplay.Conditions{}, func(player int, c *Config) {
		if player == 0 {
			c.Settings = strings.Repeat("\xff", 700<<10)
		}
	})
	b.play(13 * time.Second) // netplay sends about 80 KB a second
	b.wantRunning()
	if got := b.apps[1].Settings(); got != b.apps[0].Settings() {
		t.Errorf("the guest has %d bytes of settings", len(got))
	}
}

func TestABadNetworkIsRefusedByName(t *testing.T) {
	for want, adjust := range map[string]func(*Config){
		"Config.Players": func(c *Config) { c.Players = 1 },
		"VariableStep":   func(c *Config) { c.VariableStep = true },
		"players is 3":   func(c *Config) { c.Network.Players = 3 },
		"loss":           func(c *Config) { c.Network.Loss = 5 },
		`"nowhere"`:      func(c *Config) { c.Network.State = "nowhere" },
		"only the host":  func(c *Config) { c.Network = Network{Join: "x", Listen: ":1"} },
		"no invitation":  func(c *Config) { c.Network = Network{Join: "x"} },
	} {
		config := sparringConfig(t)
		config.Network.Host = true
		adjust(&config)
		if _, err := New(config, new(sparring)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want an error with %q", err, want)
		}
	}
}
