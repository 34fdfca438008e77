package app

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/online"
	"github.com/evenstep/evenstep/app/internal/sim"
	"github.com/evenstep/evenstep/app/internal/watch"
	"github.com/evenstep/evenstep/app/ui"
	"github.com/evenstep/evenstep/input"
	"github.com/evenstep/evenstep/snapshot"
	"github.com/evenstep/evenstep/world"
)

// matchGame is an app as an [online.Game].
type matchGame struct {
	app   *App
	match *match
}

// Begin gives the app a new simulation, which starts from the host's seed, settings and saves.
func (g matchGame) Begin(start online.Start) ([]input.Action, error) {
	a, m := g.app, g.match
	first := a.first
	switch {
	case start.State != "" && a.config.States[start.State] == nil:
		return nil, fmt.Errorf("app: the host has begun with the state %q, which Config.States lacks", start.State)
	case start.State != "":
		first = a.State(start.State)
	case m.fromMenu:
		return nil, errors.New("app: the host has begun with the game's first state, so join with the flag -join")
	}
	saved, err := decodeSaves(start.Saved)
	if err != nil {
		return nil, err
	}
	switch {
	case m.fromMenu:
		m.local, err = a.suspend(m.seat.Local == 0)
	case m.seat.Local != 0 && len(saved)+len(a.saving.initial) > 0:
		m.ownKeys, err = a.keysFromOwnSaves()
	}
	if err != nil {
		return nil, err
	}
	m.begun = true
	if m.seat.Local != 0 {
		a.saving.slots = slotWriters{} // the game is the host's, and must not reach this player's slots
	}
	a.config.Seed, a.config.Settings, a.config.Saved = start.Seed, string(start.Settings), start.Saved
	a.config.Record = cmp.Or(m.how.Record, a.config.Record)
	a.saving.initial, a.written = saved, nil
	a.seededPCG.Seed(start.Seed, 0)
	a.Rand = a.seededRand
	a.sim = sim.Sim[State]{Config: a.sim.Config}
	a.first = first
	a.started = false
	a.Push(first)
	if err := a.startRecording(start.State); err != nil {
		return nil, err
	}
	err = a.start()
	m.restoreOwnKeys()
	bindings := a.Input.Bindings()
	delete(bindings, Rewind) // or a playback of the match would rewind
	return slices.Sorted(maps.Keys(bindings)), err
}

// ReadInput gives all of the machine's devices to its one player. A script is written for every
// player, so each peer plays its own part of that.
func (g matchGame) ReadInput(tick int64) (input.Sample, input.Player) {
	a, m := g.app, g.match
	all, sample := a.readInput(a.sim.Config.Rate.Tick(a.played + tick))
	if all.Held(Rewind) {
		a.notices.Tell("Rewind is off in a match.")
		m.refuse("Rewind")
	}
	if !a.blends && !m.fromMenu && len(a.config.Script) > 0 {
		return sample, all.Player(m.seat.Local)
	}
	return sample, all.AnyPlayer()
}

func (g matchGame) Play(tick evenstep.Tick, sample input.Sample) error {
	g.app.Input.SetLastPressed(sample.LastPressed)
	if top := g.app.Top(); top != nil {
		menu := &top.scene().UI
		menu.Remote = !g.worksMenuHere(menu, sample)
	}
	defer g.match.restoreOwnKeys()
	return g.app.simulate(tick, sample)
}

// worksMenuHere reports whether it is this machine's player who chooses from a menu in a tick.
func (g matchGame) worksMenuHere(menu *ui.UI, sample input.Sample) bool {
	local := g.match.seat.Local
	if menu.Waiting() {
		return g.match.driver.Presser() == local
	}
	return slices.ContainsFunc(sample.Changes, func(c input.Change) bool {
		return c.Action == ui.Accept.Of(local) && c.Value > 0 || c.Action == ui.Click.Of(local)
	})
}

func (g matchGame) Show() error {
	if !g.app.blends {
		return nil
	}
	return g.app.tickBlenders()
}

func (g matchGame) Recording() bool { return g.app.recording.active() }

// Record leaves a tick that fails unfinished, as a local run does.
func (g matchGame) Record(tick evenstep.Tick, sample input.Sample) {
	g.app.recording.beginTick(tick, sample)
	if err := g.Play(tick, sample); err == nil || errors.Is(err, evenstep.ErrQuit) {
		_ = recorder{g.app}.After(nil) // it returns no error
	}
}

func (g matchGame) OwnHash() (hash uint64, ok bool) {
	if !g.app.hasOwnHash() {
		return 0, false
	}
	return g.app.Hash(), true
}

func (g matchGame) AppendWorlds(worlds []*world.World) []*world.World {
	for _, state := range g.app.sim.Stack() {
		worlds = append(worlds, &state.scene().World)
		for _, nested := range state.scene().nested {
			worlds = matchGame{app: nested}.AppendWorlds(worlds)
		}
	}
	return worlds
}

func (g matchGame) Deliver(effect sim.Effect) { g.app.deliver(effect) }
func (g matchGame) Resync()                   { g.app.media.follow(g.app.effects) }

// localGame is a game that stands still while a match is on.
type localGame struct {
	config   Config
	sim      sim.Sim[State]
	rand     *rand.Rand
	pcg      rand.PCG
	saves    saves
	slots    slotWriters
	hosts    bool // the match's saves are its own
	loops    []sim.Effect
	song     sim.Song
	watchers []watch.Watcher

	// before is a guest's game as the match began. The match's states may read the host's save
	// into a value that they share with the local ones, which would later write it to the guest's.
	before snapshot.Of[App]
}

func (a *App) suspend(hosts bool) (*localGame, error) {
	if a.keepsOnly() {
		_ = a.recording.close() // the match is kept in its place
	} else if a.recording.active() {
		a.config.Warn(errors.Join(errors.New("app: the recording ends where the match begins; Network.Record records the match"), a.recording.close()))
	}
	if a.rechecker != nil {
		a.rechecker.open = nil
	}
	a.recording.onClose = nil
	a.config.Record = nil
	local := &localGame{
		config: a.config, sim: a.sim, rand: a.Rand, pcg: *a.seededPCG, watchers: a.watchers,
		saves: a.saving.initial.with(a.written), slots: a.saving.slots, hosts: hosts,
		loops: a.effects.Loops, song: a.effects.Song,
	}
	if !hosts {
		if err := local.before.Take(a); err != nil {
			return nil, err
		}
	}
	a.effects.Loops, a.effects.Song = nil, sim.Song{}
	a.media.follow(a.effects)
	return local, nil
}

// resume exits the match's states, and goes back to the local game.
func (a *App) resume(local *localGame) error {
	err := a.recording.close()
	a.sim.Close()
	a.deliverEffects()
	if local.hosts {
		local.saves = local.saves.with(a.written)
	} else {
		a.saving.slots = local.slots
		err = errors.Join(err, local.before.Restore(a))
	}
	a.config, a.sim, a.watchers = local.config, local.sim, local.watchers
	a.Rand, *a.seededPCG = local.rand, local.pcg
	a.saving.initial, a.written = local.saves, nil
	a.effects.Loops, a.effects.Song = local.loops, local.song
	a.effects.LastVoice = a.effects.Issued()
	a.started = true
	a.media.follow(a.effects)
	a.rewinder.forget()
	a.rewinder.handTo(new(input.State)) // what it held was let go during the match
	return err
}
