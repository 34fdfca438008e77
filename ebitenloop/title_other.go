//go:build !js

package ebitenloop

import "github.com/hajimehoshi/ebiten/v2"

func setTitle(title string) { ebiten.SetWindowTitle(title) }
