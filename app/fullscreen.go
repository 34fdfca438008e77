package app

import "github.com/evenstep/evenstep/app/ui"

// FullscreenCheckbox returns a row for a settings screen. It is ticked while the game fills the
// monitor, even if the player came or left by F11 or through the browser, and a click switches
// that. The window is no part of the game, so do not read its Checked. In a match, it switches
// only the window of the player who clicks.
func (a *App) FullscreenCheckbox(text string) *ui.Checkbox {
	return &ui.Checkbox{Text: text, Follows: a.media.isFullscreen, OnChange: func(bool) {
		if a.Top().scene().UI.Remote {
			return
		}
		a.Effect(func() error {
			a.media.setFullscreen(!a.media.isFullscreen())
			return nil
		})
	}}
}
