package main

import (
	"encoding/json"
	"fmt"
	"image"

	"github.com/evenstep/evenstep"
)

// tag is an animation whose frames each last some milliseconds.
type tag struct {
	name         string
	milliseconds int
	frames       []pixels
}

// asepriteSprite is a sprite on a square canvas.
type asepriteSprite struct {
	size  int
	pivot image.Point
	tags  []tag
}

type object = map[string]any

// export returns the PNG and the JSON that Aseprite would, with trimmed frames in one row.
func (s asepriteSprite) export(name string) (sheet, data []byte) {
	var frames, tags []object
	img := image.NewNRGBA(image.Rect(0, 0, 64*s.size, s.size))
	width := 0
	for _, t := range s.tags {
		tags = append(tags, object{"name": t.name, "from": len(frames), "to": len(frames) + len(t.frames) - 1, "direction": "forward"})
		for _, frame := range t.frames {
			trimmed := frame.bounds(s.size)
			place := trimmed.Sub(trimmed.Min).Add(image.Pt(width, 0))
			frame.moved(width-trimmed.Min.X, -trimmed.Min.Y).paint(img, place)
			width = place.Max.X + 1
			frames = append(frames, object{
				"filename": fmt.Sprintf("%s %d.aseprite", name, len(frames)), "duration": t.milliseconds, "rotated": false, "trimmed": true,
				"frame": jsonRect(place), "spriteSourceSize": jsonRect(trimmed), "sourceSize": object{"w": s.size, "h": s.size},
			})
		}
	}
	pivot := object{"frame": 0, "bounds": jsonRect(image.Rect(0, 0, s.size, s.size)), "pivot": object{"x": s.pivot.X, "y": s.pivot.Y}}
	data = evenstep.Must(json.MarshalIndent(object{"frames": frames, "meta": object{
		"image": name + ".png", "format": "RGBA8888", "size": object{"w": width, "h": s.size}, "scale": "1",
		"frameTags": tags, "slices": []object{{"name": "pivot", "keys": []object{pivot}}},
	}}, "", " "))
	return encodePNG(img.SubImage(image.Rect(0, 0, width, s.size))), append(data, '\n')
}

func jsonRect(r image.Rectangle) object {
	return object{"x": r.Min.X, "y": r.Min.Y, "w": r.Dx(), "h": r.Dy()}
}

// bounds returns the part of a square canvas that is not clear.
func (p pixels) bounds(size int) (bounds image.Rectangle) {
	for y := range size {
		for x := range size {
			if p(x, y) != 0 {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}
