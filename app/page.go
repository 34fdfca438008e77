package app

import (
	"cmp"
	"fmt"
	"io"

	"github.com/evenstep/evenstep"
	"github.com/evenstep/evenstep/app/internal/browser"
	"github.com/evenstep/evenstep/motion"
)

// inPage is the part of an app's host that only a browser has.
type inPage struct {
	page       *browser.Page // nil elsewhere
	kept       *keptRun      // nil unless the page keeps the run
	pageButton motion.Rect   // where the page's button goes, in the screen's coordinates
}

// DownloadRecording gives the player a recording of the run so far, as a browser's download. It
// is for a game's own menu:
//
//	&ui.Button{Text: "Download a recording", OnClick: s.App.DownloadRecording}
//
// The recording holds the save that the run began with. Outside a browser, the window tells the
// player of -record. Like an [App.Effect], it does nothing in a playback.
//
// The file holds the run up to 32 MiB. If hashes take over 0.5 ms a tick, it has all the input but
// fewer hashes, and a playback that differs names no field. After a match that a menu began, it holds
// that match alone. A game with [Config.VariableStep] has no recording.
func (a *App) DownloadRecording() {
	outermost := a.outermost()
	a.Effect(func() error {
		if outermost.page != nil {
			outermost.page.Download()
		} else if outermost.blends {
			outermost.notices.Tell("To make a recording, start the game with -record FILE.")
		}
		return nil
	})
}

// newPlayersApp returns the app of a window whose input is live. In a browser it keeps the run,
// or else shows the recording that this copy of the page was opened for.
func newPlayersApp(config Config, first State) (*App, error) {
	var a *App
	title := cmp.Or(config.Title, defaultTitle)
	page, refused := browser.Open(browser.Game{
		Title: title, Button: config.offersRecording(),
		Ending: func() []byte { return a.keptEnding() },
		Check:  func(file io.Reader) error { return checkRecording(file, title) },
	})
	if page != nil {
		if recording := page.Recording(); recording != nil {
			return newViewingApp(config, &watchRequest{recording: recording, first: first, onClose: page.End})
		}
	}
	a, err := newSavingApp(config, func(config Config) (*App, error) {
		if page == nil || config.VariableStep {
			return newApp(config, first, nest{})
		}
		return newKeepingApp(config, first, &keptRun{store: page, limit: keptLimit, clock: evenstep.SystemSource()})
	})
	if err != nil {
		return nil, err
	}
	if refused != nil {
		a.config.Warn(fmt.Errorf("app: there are no tools to download or open a recording: %w", refused))
	}
	a.page = page
	return a, nil
}

func (c *Config) offersRecording() bool { return !c.VariableStep && !c.NoReportButton }

// newViewingApp returns an empty game that only opens the viewer.
func newViewingApp(config Config, request *watchRequest) (*App, error) {
	config.Network, config.Record, config.PauseUnfocused = Network{}, nil, false
	a, err := newApp(config, new(Scene), nest{})
	if err != nil {
		return nil, err
	}
	a.toWatch = request
	return a, nil
}
