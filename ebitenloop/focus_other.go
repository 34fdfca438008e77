//go:build !js

package ebitenloop

func (*focus) watch() (stop func()) { return func() {} }
