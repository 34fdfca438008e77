package engine

import (
	"cmp"
	"image"
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/evenstep/evenstep/internal/rerun/session"
	"github.com/evenstep/evenstep/internal/rerun/tape"
)

const (
	barHeight = 8 // pixels

	// The most that the viewer plays in one of its own frames, so that its controls still answer.
	maxFrames   = 60
	maxPlayTime = 50 * time.Millisecond

	titlePeriod = 100 * time.Millisecond
)

// viewer shows a replay in a window, with a bar for its timeline.
type viewer struct {
	playback
	controls
	devices session.Input
	wasDown []bool
	size    image.Point

	due      time.Duration // the time in the recording that should be on the screen
	lastDraw time.Time
	shown    string // the title
	titled   time.Time
	over     bool
}

func (e *Engine) runViewer(options *ebiten.RunGameOptions) {
	job := e.session.Job()
	v := &viewer{playback: playback{Engine: e}, devices: e.insides.newInput()}
	v.wasDown = make([]bool, len(v.devices.Buttons))
	v.controls = controls{paused: job.Paused, speed: cmp.Or(job.Speed, 1)}
	if job.Seek > 0 {
		v.seek(job.Seek, e.session.Ticks())
	}
	if !v.ended() {
		e.session.Idle()
		if err := e.insides.RunWindow(v, options); err != nil {
			e.session.Stop(session.Outcome{Message: "cannot show the replay; --headless needs no display and no sound: " + err.Error()})
		}
	}
	v.finish()
}

func (v *viewer) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	v.size = ceil(float64(width)*scale, float64(height)*scale)
	return v.size.X, v.size.Y
}

// Update reads the controls. The steps run in Draw, since the game may set any rate of ticks.
func (v *viewer) Update() error {
	v.insides.ReadInput(&v.devices)
	tick, ticks := v.session.Tick(), v.session.Ticks()
	for i, button := range v.devices.Buttons {
		pressed := button.BothEdges || button.Down && !v.wasDown[i]
		v.wasDown[i] = button.Down
		switch {
		case !pressed:
		case i == int(ebiten.KeyEscape):
			return ebiten.Termination
		case i < v.insides.Keys:
			v.press(ebiten.Key(i), tick, ticks)
		case i == v.insides.Keys+int(ebiten.MouseButtonLeft) && int(v.devices.CursorY) >= v.size.Y-3*barHeight:
			v.seek(int64(v.devices.CursorX/float64(v.size.X)*float64(ticks)), ticks)
		}
	}
	if v.seeking && v.target < tick {
		if job := v.session.Job(); job.Report != "" {
			v.session.Stop(session.Outcome{Restart: v.restart(job)})
		}
		v.seeking = false // no command is there to start the game again
	}
	if v.devices.Closing || v.over && !v.used {
		return ebiten.Termination
	}
	return nil
}

func (v *viewer) Draw(screen *ebiten.Image) {
	v.play()
	screen.Fill(color.Black)
	if picture := cmp.Or(v.final, v.offscreen); picture != nil {
		ebiten.DefaultDrawFinalScreen(screen, picture, placeAboveBar(picture.Bounds().Size(), v.size))
	}
	v.drawStatus(screen)
}

// placeAboveBar centres a picture, as large as fits, in the part of a window that the bar leaves.
func placeAboveBar(picture, window image.Point) ebiten.GeoM {
	width, height := float64(window.X), float64(max(window.Y-barHeight, 1))
	scale := min(width/float64(picture.X), height/float64(picture.Y))
	var geoM ebiten.GeoM
	geoM.Scale(scale, scale)
	geoM.Translate((width-float64(picture.X)*scale)/2, (height-float64(picture.Y)*scale)/2)
	return geoM
}

// play runs the frames that are due. It stops a seek at its tick, even within a frame.
func (v *viewer) play() {
	now := time.Now()
	if !v.paused && !v.lastDraw.IsZero() {
		v.due += time.Duration(float64(now.Sub(v.lastDraw)) * v.speed)
	}
	v.lastDraw = now
	v.session.SetSound(v.paused || v.seeking || v.over, v.seeking || v.speed > 2)
	frames := 0
	for !v.ended() {
		kind, _ := v.session.Next()
		arrived := v.seeking && v.session.Tick() >= v.target
		if arrived && (kind == tape.Layout || kind == tape.Update) {
			v.seeking = false
			v.due = v.session.Time()
			break
		}
		if kind == tape.Layout {
			frames++
		}
		waits := !v.seeking && (v.paused || kind == tape.Layout && v.session.Time() > v.due)
		if waits || kind == tape.Layout && (frames > maxFrames || time.Since(now) > maxPlayTime) {
			break
		}
		v.step()
	}
	v.session.Idle()
	// Neither a long load in the recording nor a slow machine here builds up a debt.
	v.due = max(min(v.due, v.session.Time()+maxPlayTime), v.session.Time()-time.Second/4)
	if v.ended() {
		v.over, v.paused, v.seeking = true, true, false
	}
}

func (v *viewer) drawStatus(screen *ebiten.Image) {
	tick, ticks := v.session.Tick(), v.session.Ticks()
	differs, _ := v.session.Diverged()
	played := color.RGBA{R: 0x4c, G: 0xc9, B: 0xf0, A: 0xff}
	if differs {
		played = color.RGBA{R: 0xf0, G: 0x40, B: 0x40, A: 0xff}
	}
	bar := image.Rect(0, v.size.Y-barHeight, v.size.X, v.size.Y)
	screen.SubImage(bar).(*ebiten.Image).Fill(color.Gray{Y: 0x40})
	bar.Max.X = int(int64(v.size.X) * tick / max(ticks, 1))
	screen.SubImage(bar).(*ebiten.Image).Fill(played)

	if title := v.title(tick, ticks, v.session.Time(), differs); title != v.shown && time.Since(v.titled) > titlePeriod {
		v.shown, v.titled = title, time.Now()
		v.insides.SetTitle(title)
	}
}
